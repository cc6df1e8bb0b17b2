//! An ordinary `tools/list` is answered from cached bytes. One with a cursor goes through rmcp.

use areaway_testkit::{Role, TestApp, json};

use super::{modern, send};

#[tokio::test]
async fn the_cached_answer_is_the_one_that_rmcp_gives() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    for caller in [acme.admin(), acme.join("Vi", Role::Viewer).await] {
        for (version, id) in [("2025-03-26", json!(7)), ("2025-11-25", json!("a\"b"))] {
            let list = |params| {
                let body = json!({ "id": id, "method": "tools/list", "params": params });
                send(caller.post().header("mcp-protocol-version", version).json(&body))
            };
            let (cached, general) = (list(json!({})).await, list(json!({ "cursor": "" })).await);
            assert_eq!(cached.body, general.body);
            assert_eq!(cached.header("content-type"), general.header("content-type"));
            assert_eq!(cached.body["result"].as_object().unwrap().len(), 1);
        }
        let list = |params| send(modern(&caller, "tools/list", params, json!({})));
        let cached = list(json!({})).await.body;
        assert_eq!(cached, list(json!({ "cursor": "" })).await.body);
        assert_eq!(cached["result"]["cacheScope"], "private");
        assert_eq!(cached["result"]["ttlMs"], 60_000);
        assert!(caller.tool_names().await.is_sorted());
    }
}

#[tokio::test]
async fn a_faulty_request_is_not_answered_from_the_cache() {
    let ada = TestApp::start().await.user("Ada").await;
    let bare = || ada.post().body(r#"{"method":"tools/list"}"#);
    let proper = |capabilities| modern(&ada, "tools/list", json!({}), capabilities);
    for request in [
        bare().header("mcp-protocol-version", "1999-01-01"),
        bare().header("mcp-protocol-version", "2026-07-28").header("mcp-method", "tools/list"),
        proper(json!({})).header("mcp-protocol-version", "2025-11-25"),
        proper(json!({})).header("mcp-method", "tools/call"),
        proper(json!("none")),
        ada.post().body(r#"{"jsonrpc":"1.0","id":1,"method":"tools/list"}"#),
    ] {
        let described = format!("{request:?}");
        assert_eq!(send(request).await.status, 400, "{described}");
    }
}

#[tokio::test]
async fn each_result_names_the_server_to_a_client_that_never_initializes() {
    let ada = TestApp::start().await.user("Ada").await;
    for (method, params) in [
        ("tools/list", json!({})),
        ("prompts/list", json!({})),
        ("tools/call", json!({ "name": "auth_whoami" })),
        ("tools/call", json!({ "name": "auth_whoami", "arguments": { "odd": 1 } })),
    ] {
        let result = send(modern(&ada, method, params, json!({}))).await.body["result"].take();
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "areaway");
    }
}
