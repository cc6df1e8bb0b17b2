use areaway_testkit::{Failure, TestApp, json};

use crate::fixture::{World, create, definition, get, item};

#[tokio::test]
async fn case_08_a_tool_that_is_switched_off_or_unlisted_cannot_be_called() {
    let config = "[all_lists]\ndelete = false\n[lists.part]\ndelete = true\ncreate = false\n\
                  [tools.list_team_update]\nenabled = false";
    let World { ada, .. } = World::with(config).await;
    let unknown = ada.try_call("list_none_query", json!({})).await.unwrap_err().to_string();

    for tool in ["list_item_delete", "list_part_create", "list_team_update", "list_loan_delete"] {
        assert_eq!(definition(&ada, tool).await, None);
        let refused = ada.try_call(tool, json!({})).await.unwrap_err().to_string();
        assert_eq!(refused.replace(tool, "list_none_query"), unknown);
    }
    assert!(definition(&ada, "list_part_delete").await.is_some());
}

#[tokio::test]
async fn a_hidden_list_takes_its_relations_and_its_custom_tools_with_it() {
    let World { app, ada, .. } = World::new().await;
    let team = create(&ada, "team", json!({ "name": "Ops" })).await;
    let id = create(&ada, "item", json!({ "label": "a", "teamId": team })).await;
    let ada = ada.through(&app.replica_with("[lists.team]\nhidden = true").await);

    assert!(!ada.tool_names().await.iter().any(|name| name.contains("team")));
    assert!(!json!(ada.tools().await).to_string().contains("teamId"));
    assert!(matches!(ada.try_call("team_count", json!({})).await, Err(Failure::Rpc { .. })));
    assert_eq!(get(&ada, "item", &id).await.get("teamId"), None);
    assert!(
        ada.fail("list_item_query", json!({ "fields": { "team": {} } }))
            .await
            .contains("unknown key")
    );
}

#[tokio::test]
async fn a_lists_own_scopes_gate_its_tools_and_the_relations_into_it() {
    let World { app, bo, .. } = World::new().await;
    let lent = json!({ "data": { "itemId": item(&bo, "a").await } });
    let usual = bo.with_scopes(&["mcp:read", "mcp:write"]);
    let through = json!({ "where": { "loans": { "some": {} } } });

    assert!(usual.fail("list_loan_create", lent.clone()).await.contains("`loans:write`"));
    assert!(
        usual.fail("list_item_query", through.clone()).await.contains("where.loans: unknown key")
    );
    bo.with_scopes(&["loans:write"]).call("list_loan_create", lent).await;
    let found = bo.with_scopes(&["mcp:read", "loans:read"]).call("list_item_query", through).await;
    assert_eq!(found["items"][0]["label"], "a");

    let config = "[lists.team]\nread_scopes = ['teams']\n[lists.loan]\nread_scopes = []";
    let usual = usual.through(&app.replica_with(config).await);
    assert!(usual.fail("team_count", json!({})).await.contains("`teams`"));
    usual.with_scopes(&[]).call("list_loan_query", json!({})).await;
}

#[tokio::test]
async fn an_unknown_name_in_the_configuration_stops_the_server() {
    for (config, name) in [
        ("[lists.tem]\nhidden = true", "lists.tem"),
        ("[tools.nope]\nenabled = false", "tools.nope"),
        ("[lists.team]\nhide = true", "hide"),
    ] {
        let refusal = TestApp::builder().config(config).try_start().await.err().unwrap();
        assert!(refusal.contains(name), "{refusal}");
    }
}
