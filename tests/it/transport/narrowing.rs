use areaway_testkit::{Failure, TestApp, json};

use super::{WHOAMI, send};

const LIST: &str = r#"{"method":"tools/list"}"#;

#[tokio::test]
async fn toolsets_and_read_only_narrow_listing_and_calling_alike() {
    let ada = TestApp::start().await.area("Acme").await.admin();
    let create = json!({ "data": { "name": "Dana" } });
    for (query, header, value) in [
        ("toolsets=audit,%20auth", "x-mcp-toolsets", "audit, Auth"),
        ("toolset=audit", "x-mcp-toolsets", "audit"),
        ("readOnly=true", "x-mcp-readonly", "TRUE"),
        ("read_only=1", "x-mcp-readonly", "1"),
    ] {
        let narrowed = ada.narrowed(query);
        let names = narrowed.tool_names().await;
        for (name, listed) in [("auth_whoami", true), ("area_list", true), ("area_update", false)] {
            assert_eq!(names.iter().any(|it| it == name), listed, "{query}: {name}");
        }
        let by_header = send(ada.post().header(header, value).body(LIST)).await;
        assert_eq!(by_header.body["result"]["tools"], json!(narrowed.tools().await));
        let refused = narrowed.try_call("list_contact_create", create.clone()).await;
        assert!(matches!(refused, Err(Failure::Rpc { code: -32602, .. })), "{refused:?}");
    }
    ada.narrowed("toolsets=contacts&readOnly=false").call("list_contact_create", create).await;
}

#[tokio::test]
async fn a_connection_narrowed_to_an_area_reaches_no_other() {
    let app = TestApp::start().await;
    let (acme, other) = (app.area("Acme").await, app.area("Other").await);
    other.add(&acme.admin(), areaway_testkit::Role::Admin).await;
    let ada = acme.admin().narrowed(&format!("area={}", acme.id()));
    ada.call("list_contact_query", json!({})).await;
    ada.in_area(&other).fail("list_contact_query", json!({})).await;
    assert_eq!(ada.call("area_list", json!({})).await["items"].as_array().unwrap().len(), 1);

    let params = json!({ "name": "list_contact_query", "arguments": { "areaId": other.id() } });
    let request = acme.admin().post().header("x-mcp-area", acme.id().to_string());
    let reply = send(request.json(&json!({ "method": "tools/call", "params": params }))).await;
    assert_eq!(reply.body["result"]["isError"], true);
}

#[tokio::test]
async fn narrowing_that_cannot_be_understood_is_refused() {
    let ada = TestApp::start().await.user("Ada").await;
    for (query, cause) in [
        ("toolsets=contact", "contacts"),
        ("readOnly=maybe", "true or false"),
        ("area=acme", "area"),
        ("areaId=acme", "area"),
        ("readOnly=true&readOnly=false", "twice"),
    ] {
        let reply = send(ada.narrowed(query).post().body(WHOAMI)).await;
        assert_eq!(reply.status, 400, "{query}");
        assert!(
            reply.body["error_description"].as_str().unwrap().contains(cause),
            "{}",
            reply.body
        );
    }
}
