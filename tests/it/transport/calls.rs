//! An ordinary `tools/call` is answered in front of rmcp. One with `inputResponses` goes through it.

use areaway_testkit::{Client, TestApp, Value, json};

use super::{modern, send};

/// The status, the type and the body of the answer.
async fn answer(client: &Client, version: &str, params: Value) -> (u16, String, Value) {
    let request = if version == "2026-07-28" {
        modern(client, "tools/call", params, json!({ "elicitation": {} }))
    } else {
        let message = json!({ "id": "a\"b", "method": "tools/call", "params": params });
        client.post().header("mcp-protocol-version", version).json(&message)
    };
    let mut reply = send(request).await;
    // Each question has a state of its own.
    if let Some(state) = reply.body.pointer_mut("/result/requestState") {
        *state = "sealed".into();
    }
    (reply.status, reply.header("content-type").to_owned(), reply.body)
}

#[tokio::test]
async fn the_direct_answer_is_the_one_that_rmcp_gives() {
    let acme = TestApp::start().await.area("Acme").await;
    let ada = acme.admin();
    let notes = "\"structuredContent\":{} é\n".repeat(150) + "!";
    let data = json!({ "name": "Dana", "notes": notes });
    let dana = ada.call("list_contact_create", json!({ "data": data })).await["item"]["id"].take();
    let call = |name: &str, arguments: Value| json!({ "name": name, "arguments": arguments });
    let compare = async |version: &str, params: Value| {
        let direct = answer(&ada, version, params.clone()).await;
        let mut unusual = params;
        unusual["inputResponses"] = json!({});
        assert_eq!(direct, answer(&ada, version, unusual).await, "{version}");
        direct.2
    };

    for version in ["2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"] {
        let small = compare(version, json!({ "name": "auth_whoami" })).await;
        assert_eq!(small["result"]["structuredContent"]["email"], ada.email());

        let query = json!({ "areaId": acme.id(), "fields": { "notes": true } });
        let large = compare(version, call("list_contact_query", query)).await;
        assert_eq!(large["result"]["structuredContent"]["items"][0]["notes"], notes);

        let refused = compare(version, call("auth_whoami", json!({ "odd": 1 }))).await;
        assert_eq!(refused["result"]["isError"], true);

        let unknown = compare(version, call("fly", json!({}))).await;
        assert_eq!(unknown["error"]["code"], -32602);
    }

    let doomed = json!({ "areaId": acme.id(), "where": { "id": dana } });
    let asked = compare("2026-07-28", call("list_contact_delete", doomed)).await;
    assert_eq!(asked["result"]["resultType"], "input_required");
}

#[tokio::test]
async fn a_faulty_request_is_not_answered_directly() {
    let ada = TestApp::start().await.user("Ada").await;
    let bare = || ada.post().body(super::WHOAMI);
    let proper =
        |capabilities| modern(&ada, "tools/call", json!({ "name": "auth_whoami" }), capabilities);
    for request in [
        bare().header("mcp-protocol-version", "1999-01-01"),
        bare().header("mcp-protocol-version", "2026-07-28").header("mcp-method", "tools/call"),
        proper(json!({})).header("mcp-protocol-version", "2025-11-25"),
        proper(json!({})).header("mcp-method", "tools/list"),
        proper(json!({})).header("mcp-name", "area_list"),
        proper(json!("none")),
    ] {
        let described = format!("{request:?}");
        assert_eq!(send(request).await.status, 400, "{described}");
    }
}
