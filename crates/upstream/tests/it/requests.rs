//! What is sent, and what comes back.

use areaway_cli::host::{Exporter, Product};
use areaway_testkit::{Role, json};
use tokio::io::AsyncReadExt;
use tracing_subscriber::prelude::*;

use crate::world::{NO_CREDENTIALS, Socket, World, answer_ok, invoice, only, says};

#[tokio::test(flavor = "multi_thread")]
async fn arguments_stay_values() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let find = json!({
        "text": "a&account=other #é", "states": ["open", "past due"], "tags": ["x,y", "z"],
        "language": "de",
    });
    bo.call("billing_list", find).await;
    let sent = only(&mock);
    let query = "q=a%26account%3Dother%20%23%C3%A9&state=open&state=PAST_DUE&tags=x%2Cy,z";
    assert_eq!(sent.line, format!("GET /v1/acme/invoices?{query}"));
    assert_eq!(sent.header("accept-language"), Some("de"));

    bo.call("billing_list", json!({})).await;
    assert_eq!(only(&mock).line, "GET /v1/acme/invoices");
    for (id, sent) in [("a?b#c", "a%3Fb%23c"), ("{id}@h:1", "%7Bid%7D%40h%3A1"), ("1..2", "1..2")] {
        bo.call("billing_get", json!({ "id": id })).await;
        assert_eq!(only(&mock).line, format!("GET /v1/invoices/{sent}"));
    }
    says(&bo.fail("billing_list", json!({ "language": "de\r\nX: y" })).await, "one line of text");
    assert!(mock.received().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn null_clears_a_field_and_an_absent_one_is_left_alone() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    for change in [json!({}), json!({ "note": null }), json!({ "note": "", "due": "2027-03-04" })] {
        bo.call("billing_amend", change.clone()).await;
        assert_eq!(only(&mock).body, change.to_string());
    }
    says(&bo.fail("billing_amend", json!({ "due": "" })).await, "due");
    says(&bo.fail("billing_amend", json!({ "note": "far too long" })).await, "note");
    assert!(mock.received().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn an_argument_cannot_leave_its_segment() {
    let climbing = ["", " ", ".", "..", "../x", "x/..", "..\\x", "%2e%2E", "..;a", "/x", "..%2fx"];
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    for id in climbing.into_iter().chain(["7/payments", "7%2Fpayments"]) {
        says(&bo.fail("billing_get", json!({ "id": id })).await, "`id` goes into a path");
    }
    assert!(mock.received().is_empty());

    let settings = format!("{NO_CREDENTIALS}\nencoded_slashes = true");
    let (World { bo, .. }, mock) = World::mocked(&settings).await;
    for id in climbing {
        says(&bo.fail("billing_get", json!({ "id": id })).await, "`id` goes into a path");
    }
    bo.call("billing_get", json!({ "id": "2026/7" })).await;
    assert_eq!(only(&mock).line, "GET /v1/invoices/2026%2F7");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_operators_headers_win_over_a_tools() {
    let settings = "credentials = { kind = 'static', secret = 's3cret-key' }
                    tenant_header = 'X-Tenant'
                    headers.X-Api-Version = '2'";
    let (World { bo, .. }, mock) = World::mocked(settings).await;
    bo.call("billing_search", json!({ "text": "other co", "tags": ["a", "b"] })).await;
    let sent = only(&mock);
    assert_eq!((&*sent.line, &*sent.body), ("POST /v1/search", "q=other%20co&tag=a&tag=b"));
    assert_eq!(sent.header("content-type"), Some("application/x-www-form-urlencoded"));
    assert_eq!(sent.header("x-tenant"), Some("acme"));
    assert_eq!(sent.header("authorization"), Some("Bearer s3cret-key"));
    assert_eq!(sent.header("x-api-version"), Some("2"));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_members_of_a_mapped_area_reach_the_upstream() {
    let (World { app, acme, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let unmapped = app.area("Other").await.admin();
    for tool in ["billing_get", "billing_pay"] {
        says(&unmapped.fail(tool, invoice()).await, "[upstreams.billing.tenants]");
        says(&unmapped.in_area(&acme).fail(tool, invoice()).await, "not a member");
    }
    let viewer = acme.join("Vi", Role::Viewer).await.through(&app);
    assert!(viewer.try_call("billing_pay", invoice()).await.is_err());
    // The first replica was started without the section.
    says(&acme.admin().fail("billing_get", invoice()).await, "must add [upstreams.billing] ");
    assert!(mock.received().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn any_answer_becomes_a_result() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let record = json!({ "paid_at": null, "total": 9 });
    let cases = [
        (200, record.clone(), json!({ "status": 200, "item": record })),
        (200, json!([{ "a": 1 }, 2]), json!({ "status": 200, "items": [{"a": 1}, {"value": 2}] })),
        (202, json!("queued"), json!({ "status": 202, "text": "queued" })),
        (204, json!(null), json!({ "status": 204 })),
    ];
    for (status, body, result) in cases {
        mock.answer(status, body);
        assert_eq!(bo.call("billing_get", invoice()).await, result);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_callers_trace_goes_on() {
    const FROM_HEADER: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    const FROM_META: &str = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-00";
    let (World { bo, acme, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let call = async |header: &str, meta| {
        let arguments = json!({ "areaId": acme.id() });
        let params = json!({ "name": "billing_list", "arguments": arguments, "_meta": meta });
        let request = bo.post().header("traceparent", header).header("tracestate", "a=1");
        request.json(&json!({ "method": "tools/call", "params": params })).send().await.unwrap();
        only(&mock)
    };
    let sent = call(FROM_HEADER, json!({})).await;
    assert_eq!(sent.header("traceparent"), Some(FROM_HEADER));
    assert_eq!(sent.header("tracestate"), Some("a=1"));
    let sent = call(FROM_HEADER, json!({ "traceparent": FROM_META, "tracestate": "b\n" })).await;
    assert_eq!((sent.header("traceparent"), sent.header("tracestate")), (Some(FROM_META), None));

    let sent = call("00-not-a-trace", json!({})).await;
    let request = sent.header("x-request-id").unwrap().replace('-', "");
    assert!(sent.header("traceparent").unwrap().starts_with(&format!("00-{request}-")));
    assert_eq!(sent.header("tracestate"), None);
}

// One thread, since the subscriber is this thread's alone.
#[tokio::test]
async fn with_traces_on_the_upstreams_parent_is_the_requests_own_span() {
    const CALLER: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let ((World { bo, acme, .. }, mock), collector) =
        (World::mocked(NO_CREDENTIALS).await, Socket::open().await);
    let exporter = Exporter::start(&collector.url(), Product::default()).unwrap();
    let _subscriber = tracing_subscriber::registry().with(exporter.layer()).set_default();
    let params = json!({ "name": "billing_list", "arguments": { "areaId": acme.id() } });
    let request = bo.post().header("traceparent", CALLER);
    let request = request.header("tracestate", "a=1");
    request.json(&json!({ "method": "tools/call", "params": params })).send().await.unwrap();

    let sent = only(&mock);
    let parts: Vec<_> = sent.header("traceparent").unwrap().split('-').collect();
    assert_eq!([parts[1], parts[3]], [&CALLER[3..35], "01"]);
    assert_ne!(parts[2], &CALLER[36..52]);
    assert_eq!(sent.header("tracestate"), Some("a=1"));

    tokio::task::spawn_blocking(|| exporter.finish());
    let span = u64::from_str_radix(parts[2], 16).unwrap().to_be_bytes();
    let ((mut stream, _), mut export) = (collector.0.accept().await.unwrap(), Vec::new());
    while !export.windows(span.len()).any(|bytes| bytes == span) {
        assert_ne!(stream.read_buf(&mut export).await.unwrap(), 0, "the span was not exported");
    }
    answer_ok(&mut stream).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_whole_number_is_sent_without_a_fraction() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    for (limit, written) in [(10.0, "10"), (-3.0, "-3"), (2.5, "2.5")] {
        bo.call("billing_count", json!({ "id": 42, "limit": limit })).await;
        let sent = only(&mock);
        assert_eq!(sent.line, format!("POST /v1/users/42?limit={written}"));
        assert_eq!(sent.body, format!(r#"{{"range":[42,{written}]}}"#));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_next_page_and_a_location_reach_the_caller_without_the_upstreams_address() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let own = format!("<{}/v1/invoices?limit=2>; rel=\"self\"", mock.url());
    let next = format!("<{}/v1/invoices?after=a%2Cb&tag=x&tag=y>; rel=\"next\"", mock.url());

    mock.answer_with_headers(200, &[("link", &format!("{own}, {next}"))], json!([{ "id": 1 }]));
    let next_page = json!({ "after": "a,b", "tag": ["x", "y"] });
    assert_eq!(
        bo.call("billing_list", json!({})).await,
        json!({ "status": 200, "items": [{ "id": 1 }], "hasMore": true, "nextPage": next_page })
    );

    mock.answer_with_headers(200, &[("link", &own)], json!([]));
    assert_eq!(bo.call("billing_list", json!({})).await, json!({ "status": 200, "items": [] }));

    let location = format!("{}/v1/payments/9", mock.url());
    mock.answer_with_headers(201, &[("location", &location)], json!({}));
    assert_eq!(bo.call("billing_pay", invoice()).await["location"], "/payments/9");
}
