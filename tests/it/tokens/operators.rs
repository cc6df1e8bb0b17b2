//! How someone comes by an operator role, and their assistant by its scope.

use areaway_testkit::{OperatorRole, Value, json};

use super::issuer::{Key, Trusted, in_seconds};
use crate::sign_in::actors::{Assistant, Browser, EMAIL, with_ada};

#[tokio::test]
async fn a_group_gives_the_role_and_takes_it_away() {
    let key = Key::new("ES256", "k1");
    let groups = "operator_groups = [{ value = 'platform', role = 'operator' },
                                     { value = 'risk', role = 'auditor' }]";
    let provider = Trusted::start(&[&key], "").await;
    let app = provider.app.replica_with(groups).await;
    for (groups, reads, writes) in [
        (json!(["risk", "platform"]), true, true),
        (json!(["risk"]), true, false),
        (json!([]), false, false),
    ] {
        let claims = provider.claims(json!({ "groups": groups, "scope": "operator" }));
        let tools = app.client(key.sign(&claims)).tool_names().await;
        assert_eq!(tools.contains(&"console_audit_query".into()), reads, "{groups}");
        assert_eq!(tools.contains(&"console_tool_disable".into()), writes, "{groups}");
    }
}

#[tokio::test]
async fn the_scope_is_granted_only_to_an_operator_whose_client_names_it() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let mut browser = Browser::signed_in(&app).await;
    let mut is_granted = async |asked: &str| {
        let code = assistant.code(&mut browser, json!({ "scope": asked })).await;
        let client = app.client(assistant.exchange(&code, json!({})).await.tokens().access);
        let scopes = client.call("auth_whoami", json!({})).await["scopes"].take();
        scopes.as_array().unwrap().contains(&Value::from("operator"))
    };
    assert!(!is_granted("mcp:read operator").await);

    let ada = app.directory().user_by_email(EMAIL).await.unwrap().unwrap();
    app.directory().set_operator_role(ada.id, Some(OperatorRole::Operator)).await.unwrap();
    assert!(!is_granted("openid").await, "it is among the usual ones");
    assert!(is_granted("mcp:read operator").await);
}

#[tokio::test]
async fn a_role_ends_with_the_entry_that_gave_it() {
    let key = Key::new("ES256", "k1");
    let provider = Trusted::start(&[&key], "").await;
    let groups = "operator_groups = [{ value = 'platform', role = 'operator' }]";
    let with_entry = provider.app.replica_with(groups).await;
    let token = |seconds: i64| {
        let claims =
            json!({ "groups": ["platform"], "scope": "operator", "iat": in_seconds(seconds) });
        key.sign(&provider.claims(claims))
    };
    let tool = "console_tool_disable".to_owned();
    assert!(with_entry.client(token(-10)).tool_names().await.contains(&tool));

    // An older token changes nothing that is stored, and nor does one from company sign-in.
    assert!(!provider.app.client(token(-20)).tool_names().await.contains(&tool));

    let groups = "operator_groups = [{ value = 'security', role = 'operator' }]";
    let with_another = provider.app.replica_with(groups).await;
    assert!(!with_another.client(token(-20)).tool_names().await.contains(&tool));
    assert!(with_entry.client(token(-20)).tool_names().await.contains(&tool));
}
