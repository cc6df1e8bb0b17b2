//! A service user works as a member does, but never approves or signs.

use std::time::Duration;

use areaway_core::host::ServiceUser;
use areaway_testkit::{Client, Failure, Role, json};

use super::{Office, asking, assert_has, change, create, id};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A member of the office, which Hana owns.
async fn importer(office: &Office) -> ServiceUser {
    let directory = office.app.directory();
    let service = directory.add_service_user("Importer", office.hana.user_id()).await.unwrap();
    directory.add_member(office.area.id(), service.id, Role::Member).await.unwrap();
    service
}

async fn connect(office: &Office, service: &ServiceUser, lifetime: Duration) -> Client {
    let scopes = office.app.gate().registry().scopes();
    let token = office.app.directory().issue_service_token(service, &scopes, lifetime).await;
    office.app.client(token.unwrap()).in_area(&office.area)
}

async fn is_refused(client: &Client) -> bool {
    let answer = client.try_call("area_list", json!({})).await;
    matches!(answer, Err(Failure::Http { status: 401, .. }))
}

#[tokio::test(flavor = "multi_thread")]
async fn the_audit_shows_a_service_user_as_such_with_the_token_that_it_used() {
    let office = Office::open().await;
    let service = importer(&office).await;
    let script = connect(&office, &service, DAY).await;

    create(&script, "contact", json!({ "name": "Globex" })).await;

    let query = json!({ "where": { "actorId": service.id } });
    let event = office.ada.call("list_auditEvent_query", query).await["items"][0].take();
    let token = office.app.directory().service_tokens().await.unwrap().remove(0);
    assert_eq!(event["actorName"], "Importer (service user)");
    assert_eq!(event["client"], format!("service-token:{}", token.id));
    assert_eq!(event["confirmation"], "unattended");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_service_user_is_never_an_approver_a_signer_a_successor_or_an_admin() {
    let office = Office::open().await;
    let Office { app, ada, bo, farah, .. } = &office;
    let service = importer(&office).await;
    let script = connect(&office, &service, DAY).await;
    let card = office.card().await;
    let document = office.file("Offer", &card).await;
    let tiers = json!([{ "approverIds": [service.id] }]);

    let request = json!({ "cardId": card, "tiers": tiers });
    assert_has(bo.fail("approval_request", request).await, "cannot approve");
    let named = change(&office.contract, json!({ "approvalTiers": tiers }));
    assert_has(ada.fail("list_workflow_update", named).await, "cannot approve");
    let approval = office.request(&card).await;
    let passing = json!({ "approvalId": approval, "toUserId": service.id });
    assert_has(farah.fail("approval_reassign", passing).await, "cannot approve");
    let handing = json!({ "fromUserId": farah.user_id(), "toUserId": service.id });
    assert_has(ada.fail("area_member_hand_over", handing).await, "Name a person");
    let yes = json!({ "approvalId": approval, "decision": "approve" });
    assert_has(script.fail("approval_decide", yes.clone()).await, "not an approver");
    farah.call("approval_decide", yes).await;

    let sending = json!({ "documentId": document, "signers": [{ "userId": service.id }] });
    assert_has(bo.fail("signature_send", sending).await, "cannot sign");
    let promotion = json!({ "userId": service.id, "role": "admin" });
    assert_has(ada.fail("area_member_set_role", promotion).await, "cannot be an admin");
    assert!(app.directory().add_member(office.area.id(), service.id, Role::Admin).await.is_err());
    assert!(app.directory().create_area("Its own", service.id).await.is_err());
}

#[tokio::test(flavor = "multi_thread")]
async fn an_owner_does_not_approve_what_their_service_user_requests() {
    let office = Office::open().await;
    let Office { app, farah, hana, .. } = &office;
    let service = importer(&office).await;
    let script = connect(&office, &service, DAY).await;
    let card = office.card().await;

    assert_has(script.fail("approval_request", asking(&card, hana)).await, "owns the service user");

    let approval = id(&script, "approval_request", asking(&card, farah)).await;
    app.directory().set_service_owner(&service, farah.user_id()).await.unwrap();
    let yes = json!({ "approvalId": approval, "decision": "approve" });
    assert_has(farah.fail("approval_decide", yes).await, "owns the service user");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_token_ends_when_it_expires_or_is_revoked_and_when_its_owner_is_disabled() {
    let office = Office::open().await;
    let directory = office.app.directory();
    let service = importer(&office).await;
    assert!(is_refused(&connect(&office, &service, Duration::ZERO).await).await);
    assert!(directory.issue_service_token(&service, &[], DAY * 367).await.is_err());

    let revoked = connect(&office, &service, DAY).await;
    let token = directory.service_tokens().await.unwrap().remove(0);
    let other = connect(&office, &service, DAY).await;
    directory.revoke_service_token(token.id).await.unwrap();
    assert!(is_refused(&revoked).await);
    other.call("area_list", json!({})).await;

    directory.set_disabled(office.hana.user_id(), true).await.unwrap();
    assert!(is_refused(&other).await);
    assert!(directory.issue_service_token(&service, &[], DAY).await.is_err());
    directory.set_service_owner(&service, office.bo.user_id()).await.unwrap();
    assert!(is_refused(&other).await);
    connect(&office, &service, DAY).await.call("area_list", json!({})).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_exports_link_ends_with_the_token_that_asked_for_it() {
    let office = Office::open().await;
    let directory = office.app.directory();
    let script = connect(&office, &importer(&office).await, DAY).await;
    let page = script.call("list_contact_query", json!({ "export": "csv" })).await;
    let url = page["export"]["url"].as_str().unwrap();
    assert_eq!(office.app.http().get(url).send().await.unwrap().status(), 200);

    let token = directory.service_tokens().await.unwrap().remove(0);
    directory.revoke_service_token(token.id).await.unwrap();

    assert_eq!(office.app.http().get(url).send().await.unwrap().status(), 404);
}
