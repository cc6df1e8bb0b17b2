//! A REST API as a server.

use areaway_testkit::json;
use areaway_upstream::mock::Mock;
use tempfile::NamedTempFile;

use crate::world::{World, offered, says};

const DOCUMENT: &str = "
openapi: 3.0.3
paths:
  /accounts/{account}/invoices:
    parameters: [{ name: account, in: path, required: true, schema: { type: string } }]
    get:
      operationId: listInvoices
      summary: List invoices
      parameters:
        - { name: page_size, in: query, schema: { type: integer, maximum: 50 } }
        - { name: states, in: query, explode: false, schema: { type: array, items: { type: string } } }
    post:
      operationId: createInvoice
      requestBody:
        content:
          application/json:
            schema:
              required: [net_total]
              properties:
                net_total: { type: number }
                ledger: { type: string }
                payer: { properties: { full_name: { type: string } } }
  /accounts/{account}/invoices/{id}:
    delete:
      operationId: deleteInvoice
      parameters:
        - { name: account, in: path, required: true, schema: { type: string } }
        - { name: id, in: path, required: true, schema: { type: string } }
  /accounts:
    get: { operationId: listAccounts }
";

async fn billing(more: &str) -> (World, Mock, NamedTempFile) {
    let mock = Mock::start().await;
    let document = NamedTempFile::new().unwrap();
    std::fs::write(&document, DOCUMENT).unwrap();
    let section = format!(
        "openapi = '{}'\nbase_url = '{}/v2'\ntenants.$ACME = 'acme'\ntenant_argument = 'account'
         credentials = {{ kind = 'static', secret = 'the-secret' }}\n{more}",
        document.path().display(),
        mock.url()
    );
    let world = World::start(&section).await;
    world.approve(&[]).await;
    world.until_offered().await;
    (world, mock, document)
}

#[tokio::test(flavor = "multi_thread")]
async fn operations_become_tools_that_call_the_api() {
    let (world, mock, _document) =
        billing("[tools.notes_create_invoice]\narguments.ledger = 'L1'").await;
    let bo = &world.bo;
    assert_eq!(
        offered(bo).await,
        ["notes_create_invoice", "notes_delete_invoice", "notes_list_invoices"]
    );
    says(
        &world.review().await.text("areaway").unwrap(),
        "HELD BACK notes_list_accounts: it does not take",
    );

    let listed =
        bo.call("notes_list_invoices", json!({ "pageSize": "5", "states": ["a", "b"] })).await;
    assert_eq!(listed, json!({ "status": 200, "item": {} }));
    let invoice = json!({ "netTotal": 12.5, "payer": { "full_name": "Dana" } });
    let question = bo.ask("notes_create_invoice", invoice.clone()).await;
    assert!(!question.message.contains("L1"), "{}", question.message);
    bo.answer("notes_create_invoice", invoice, &question, true).await.unwrap();

    bo.fail("notes_list_invoices", json!({ "pageSize": 51 })).await;
    bo.fail("notes_list_invoices", json!({ "account": "globex" })).await;
    bo.fail("notes_delete_invoice", json!({ "id": "../../globex/invoices/1" })).await;
    let dry = bo.call("notes_delete_invoice", json!({ "id": "7", "dryRun": true })).await;
    assert_eq!(dry["request"]["path"], "/accounts/acme/invoices/7");

    let [list, create] = mock.received().try_into().unwrap();
    assert_eq!(list.line, "GET /v2/accounts/acme/invoices?page_size=5&states=a,b");
    assert_eq!(list.header("authorization"), Some("Bearer the-secret"));
    assert_eq!(create.line, "POST /v2/accounts/acme/invoices");
    assert_eq!(create.body, r#"{"net_total":12.5,"ledger":"L1","payer":{"full_name":"Dana"}}"#);
}

#[tokio::test(flavor = "multi_thread")]
async fn null_is_sent_where_it_clears_a_field() {
    let (world, mock, document) = billing("refresh_seconds = 1").await;
    let invoice = json!({ "netTotal": 1, "ledger": null, "payer": { "full_name": null } });
    world.bo.call("notes_create_invoice", invoice.clone()).await;

    let as_update = DOCUMENT.replace("post:", "patch:").replace("createInvoice", "updateInvoice");
    std::fs::write(&document, as_update).unwrap();
    world.approve(&[]).await;
    let tools = ["notes_delete_invoice", "notes_list_invoices", "notes_update_invoice"];
    world.until_offered_are(&tools).await;
    world.bo.call("notes_update_invoice", invoice).await;

    let [create, update] = mock.received().try_into().unwrap();
    assert_eq!(create.body, r#"{"net_total":1,"payer":{}}"#);
    assert_eq!(update.body, r#"{"net_total":1,"ledger":null,"payer":{"full_name":null}}"#);
}

#[tokio::test(flavor = "multi_thread")]
async fn include_picks_operations_and_a_changed_path_needs_approval() {
    let (world, _mock, document) =
        billing("include = ['listInvoices', 'delete_*']\nrefresh_seconds = 1").await;
    assert_eq!(offered(&world.bo).await, ["notes_delete_invoice", "notes_list_invoices"]);
    std::fs::write(&document, DOCUMENT.replace("/invoices/{id}", "/customers/{id}")).unwrap();
    world.until_offered_are(&["notes_list_invoices"]).await;
}
