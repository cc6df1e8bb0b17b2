use areaway_testkit::{Failure, TestApp, Value, json};
use reqwest::Method;

use super::{WHOAMI, modern, send};

#[tokio::test]
async fn each_revision_is_spoken_on_the_one_endpoint_without_a_session() {
    let ada = TestApp::start().await.user("Ada").await;
    for (asked, agreed) in [
        ("2025-03-26", "2025-03-26"),
        ("2025-06-18", "2025-06-18"),
        ("2025-11-25", "2025-11-25"),
        ("2024-11-05", "2025-11-25"),
        ("2099-01-01", "2025-11-25"),
    ] {
        let client = json!({ "name": "test", "version": "1" });
        let params = json!({ "protocolVersion": asked, "capabilities": {}, "clientInfo": client });
        let hello = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params });
        let reply = send(ada.post().json(&hello)).await;
        assert_eq!(reply.body["result"]["protocolVersion"], agreed);
        assert!(reply.body["result"]["instructions"].as_str().unwrap().contains("area_list"));
        assert_eq!(reply.header("mcp-session-id"), "");

        let post = || ada.post().header("mcp-protocol-version", agreed);
        let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
        assert_eq!(send(post().json(&ready)).await.status, 202);
        let result = &send(post().body(WHOAMI)).await.body["result"];
        assert_eq!(result["structuredContent"]["email"], ada.email());
        assert_eq!(result["content"][0]["text"], result["structuredContent"].to_string());
    }

    let found = send(modern(&ada, "server/discover", json!({}), json!({}))).await.body;
    let all = json!(["2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]);
    assert_eq!(found["result"]["supportedVersions"], all);
    let called =
        send(modern(&ada, "tools/call", json!({ "name": "auth_whoami" }), json!({}))).await;
    assert_eq!(called.body["result"]["structuredContent"]["email"], ada.email());
}

#[tokio::test]
async fn bare_curl_works_whatever_headers_it_sends() {
    let ada = TestApp::start().await.user("Ada").await;
    for (name, value) in [
        ("accept", "*/*"),
        ("accept", "application/json"),
        ("accept", ""),
        ("content-type", "application/x-www-form-urlencoded"),
        ("mcp-session-id", "from-before-a-restart"),
    ] {
        let reply = send(ada.post().header(name, value).body(WHOAMI)).await;
        assert_eq!(reply.header("content-type"), "application/json");
        assert_eq!(reply.body["result"]["structuredContent"]["email"], ada.email(), "{name}");
    }
    for body in [r#"{"method":"tools/list","params":{}}"#, r#"{"method":"tools/list"}"#] {
        assert_eq!(
            send(ada.post().body(body)).await.body["result"]["tools"],
            json!(ada.tools().await)
        );
    }
}

#[tokio::test]
async fn a_call_without_an_id_is_carried_out_and_its_arguments_may_be_text() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let arguments = json!({ "areaId": acme.id(), "data": { "name": "Dana" } }).to_string();
    let params = json!({ "name": "list_contact_create", "arguments": arguments });
    let call = json!({ "jsonrpc": "2.0", "method": "tools/call", "params": params });
    let reply = send(acme.admin().post().json(&call)).await;
    assert_eq!(reply.body["result"]["structuredContent"]["item"]["name"], "Dana");
}

#[tokio::test]
async fn arguments_that_are_no_object_are_refused_with_the_reason() {
    let ada = TestApp::start().await.user("Ada").await;
    let call = |arguments| json!({ "name": "auth_whoami", "arguments": arguments });
    let refusal = async |arguments| ada.rpc("tools/call", call(arguments)).await.unwrap_err();

    assert!(ada.rpc("tools/call", call(Value::Null)).await.is_ok());
    insta::assert_snapshot!(refusal(json!([1])).await, @r"
    JSON-RPC error -32602: Invalid arguments; correct these and call again:
    - arguments: must be an object
    ");
    insta::assert_snapshot!(refusal(json!("{a")).await, @r"
    JSON-RPC error -32602: Invalid arguments; correct these and call again:
    - arguments: is text that is not valid JSON: key must be a string at line 1 column 2
    ");
}

#[tokio::test]
async fn the_base_path_works_with_and_without_a_slash_and_only_takes_post() {
    let app = TestApp::builder().config("base_path = 'tools/v1/'").start().await;
    let ada = app.user("Ada").await;
    for path in ["/tools/v1", "/tools/v1/"] {
        let to = |method| app.http().request(method, format!("{}{path}", app.url()));
        assert_eq!(send(to(Method::POST).bearer_auth(ada.token()).body(WHOAMI)).await.status, 200);
        for method in [Method::GET, Method::DELETE] {
            let reply = send(to(method).bearer_auth(ada.token())).await;
            assert_eq!((reply.status, reply.header("allow")), (405, "POST"));
        }
        assert!(send(to(Method::GET)).await.header("www-authenticate").starts_with("Bearer "));
    }
    assert_eq!(send(app.http().post(format!("{}/api/mcp", app.url()))).await.status, 404);
}

#[tokio::test]
async fn a_malformed_message_is_a_json_rpc_error_that_names_the_cause() {
    let ada = TestApp::start().await.user("Ada").await;
    for (body, status, code, cause) in [
        ("", 400, -32700, "not JSON"),
        (r#"{"method":"tools/list""#, 400, -32700, "line 1"),
        (r#"[{"method":"tools/list"}]"#, 400, -32600, "Batches"),
        ("7", 400, -32600, "an object"),
        ("{}", 400, -32600, "`method`"),
        (r#"{"method":"tools/call"}"#, 200, -32602, "parameters for tools/call"),
        (
            r#"{"method":"tools/call","params":{"name":7}}"#,
            200,
            -32602,
            "parameters for tools/call",
        ),
        (
            r#"{"method":"initialize","params":{}}"#,
            200,
            -32602,
            "`protocolVersion`, `capabilities` and `clientInfo`",
        ),
        (r#"{"method":"tools/run"}"#, 200, -32601, "tools/run"),
    ] {
        let reply = send(ada.post().body(body)).await;
        let error = &reply.body["error"];
        assert_eq!((reply.status, &error["code"]), (status, &json!(code)), "{body}: {error}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{body}: {error}");
    }
    let message = "Unknown tool `fly`. `tools/list` names those you can call.".into();
    assert_eq!(ada.try_call("fly", Value::Null).await, Err(Failure::Rpc { code: -32602, message }));
}

#[tokio::test]
async fn a_name_header_that_differs_from_the_body_runs_nothing() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let arguments = json!({ "areaId": acme.id(), "data": { "name": "Dana" } });
    let params = json!({ "name": "list_contact_create", "arguments": arguments });
    let mut request = modern(&acme.admin(), "tools/call", params, json!({})).build().unwrap();
    request.headers_mut().insert("mcp-name", "auth_whoami".parse().unwrap());
    assert_eq!(app.http().execute(request).await.unwrap().status(), 400);
    assert_eq!(acme.admin().call("list_contact_query", json!({})).await["items"], json!([]));
}
