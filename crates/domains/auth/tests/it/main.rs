//! The auth domain, through an MCP client.

use areaway_testkit::{Role, TestApp, json};
use {areaway_areas as _, areaway_auth as _};

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let ada = app.area("Acme").await.admin();
    ada.call("auth_whoami", json!({})).await;
    ada.call("auth_permissions", json!({})).await;
    app.assert_swept("auth");
}

#[tokio::test]
async fn whoami_tells_the_person_and_the_tokens_scopes() {
    let app = TestApp::start().await;
    let cy = app.user("Cy").await.with_scopes(&["mcp:read"]);

    let expected = json!({ "userId": cy.user_id(), "name": "Cy", "email": cy.email(), "scopes": ["mcp:read"] });
    assert_eq!(cy.call("auth_whoami", json!({})).await, expected);
}

#[tokio::test]
async fn permissions_name_the_role_and_the_scope_that_are_missing() {
    let app = TestApp::start().await;
    let bo = app.area("Acme").await.join("Bo", Role::Member).await.with_scopes(&["mcp:read"]);

    let told = bo.call("auth_permissions", json!({})).await;

    assert_eq!(told["role"], "member");
    assert_eq!(told["allowed"], json!(bo.tool_names().await));
    let denied = told["denied"].as_array().unwrap();
    assert!(told["allowed"].as_array().unwrap().contains(&json!("list_member_query")));
    assert!(denied.contains(
        &json!({ "tool": "area_update", "missingRole": "admin", "missingScopes": ["areas:admin"] })
    ));
}
