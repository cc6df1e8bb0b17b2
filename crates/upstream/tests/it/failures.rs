//! Upstreams that are failing, busy, slow or too talkative.

use areaway_core::host::Health;
use areaway_testkit::json;
use areaway_upstream::mock::Mock;
use tokio::io::AsyncWriteExt;

use crate::world::{NO_CREDENTIALS, Socket, World, answer_ok, invoice, keyed, only, says};

#[tokio::test(flavor = "multi_thread")]
async fn each_refusal_names_the_way_forward() {
    let settings = "credentials = { kind = 'static', secret = 's3cret-key' }";
    let (World { bo, .. }, mock) = World::mocked(settings).await;
    let cases = [
        (400, "Correct the arguments.", true),
        (401, "this server's credentials", false),
        (403, "does not allow this", true),
        (404, "Check the ids.", true),
        (409, "Read the record again", true),
        (500, "not in your arguments", false),
    ];
    for (status, advice, quoted) in cases {
        mock.answer(status, json!(format!("detail s3cret-key {}", "x".repeat(5000))));
        let text = bo.fail("billing_get", invoice()).await;
        says(&text, &format!("`billing` answered {status}"));
        says(&text, advice);
        assert_eq!(text.contains("detail [secret]"), quoted, "{text}");
        assert!(text.len() < 1000 && !text.contains("s3cret"), "{text}");
        only(&mock);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_idempotent_requests_are_retried() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    for (tool, arguments) in
        [("billing_get", invoice()), ("billing_delete", invoice()), ("billing_search", json!({}))]
    {
        mock.answer(503, json!({}));
        mock.answer(429, json!({}));
        assert_eq!(bo.call(tool, arguments).await["status"], 200);
        assert_eq!(mock.received().len(), 3);
    }
    (0..3).for_each(|_| mock.answer(503, json!({})));
    says(&bo.fail("billing_get", invoice()).await, "503");
    assert_eq!(mock.received().len(), 3);
    for status in [429, 503] {
        mock.answer(status, json!({}));
        bo.fail("billing_pay", invoice()).await;
        only(&mock);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_after_a_lost_answer_leaves_the_outcome_unknown() {
    let (world, mock) = World::mocked(NO_CREDENTIALS).await;
    mock.answer(504, json!({}));
    mock.answer(404, json!({}));
    says(&world.bo.fail("billing_delete", invoice()).await, "may have made the change");
    assert_eq!(world.audit("billing_delete").await, ["attempted", "unknown"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn retry_after_is_waited_for_or_passed_on() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    mock.answer_with_headers(429, &[("retry-after", "1")], json!({}));
    let started = std::time::Instant::now();
    bo.call("billing_get", invoice()).await;
    // A busy machine can only make this truer.
    assert!(started.elapsed().as_secs() >= 1);
    assert_eq!(mock.received().len(), 2);

    let cases =
        [("120", "wait 120 seconds"), ("Fri, 31 Dec 2100 23:59:59 GMT", "asks you to wait")];
    for (asked, told) in cases {
        mock.answer_with_headers(503, &[("retry-after", asked)], json!({}));
        says(&bo.fail("billing_get", invoice()).await, told);
        only(&mock);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_redirect_is_not_followed() {
    let (World { bo, .. }, mock) = World::mocked(NO_CREDENTIALS).await;
    let elsewhere = Mock::start().await;
    mock.answer_with_headers(307, &[("location", elsewhere.url())], json!({}));
    says(&bo.fail("billing_get", invoice()).await, "Redirects are not followed");
    assert!(elsewhere.received().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_upstream_is_given_up() {
    let socket = Socket::open().await;
    let world = World::at(&socket.url(), &format!("{NO_CREDENTIALS}\ntimeout_seconds = 1")).await;
    let (silent, _open) = tokio::join!(world.bo.fail("billing_pay", keyed()), socket.request());
    says(&silent, "did not answer in time (timeout_seconds = 1)");
    says(&silent, "may have made the change");
    assert_eq!(world.audit("billing_pay").await, ["attempted", "unknown"]);

    let stalls = async {
        let mut stream = socket.request().await;
        stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n{").await.unwrap();
        stream
    };
    let (stalled, _open) = tokio::join!(world.bo.fail("billing_get", invoice()), stalls);
    says(&stalled, "did not answer in time");
    assert!(!stalled.contains("may have"), "{stalled}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_broken_connection_is_retried_only_for_a_read() {
    let socket = Socket::open().await;
    let World { bo, .. } = World::at(&socket.url(), NO_CREDENTIALS).await;
    let breaks = async || drop(socket.request().await);
    let (broken, ()) = tokio::join!(bo.fail("billing_pay", invoice()), breaks());
    says(&broken, "broke off");
    says(&broken, "may have made the change");
    let mends = async {
        breaks().await;
        answer_ok(&mut socket.request().await).await;
    };
    assert_eq!(tokio::join!(bo.call("billing_get", invoice()), mends).0["status"], 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_upstream_that_is_down_has_changed_nothing() {
    // Bound but not listening, so that the port stays ours and refuses.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", closed.local_addr().unwrap());
    let world = World::at(&url, NO_CREDENTIALS).await;
    let text = world.bo.fail("billing_pay", keyed()).await;
    says(&text, "cannot be reached");
    assert!(!text.contains("127.0.0.1") && !text.contains("may have"), "{text}");
    assert_eq!(world.audit("billing_pay").await, ["attempted", "failed"]);
    let found = world.app.gate().check_services().await;
    let (_, found) = found.iter().find(|(name, _)| *name == "upstreams").unwrap();
    let Health::Broken(why) = found else { panic!("{found:?}") };
    says(why, "billing cannot be reached");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_oversized_answer_fails_a_read_but_not_a_write() {
    let (world, mock) = World::mocked(&format!("{NO_CREDENTIALS}\nresponse_bytes = 200000")).await;
    for (bytes, limit) in [(300_000, "response_bytes = 200000"), (100_000, "result_bytes = 48000")]
    {
        (0..2).for_each(|_| mock.answer(200, json!({ "pdf": "x".repeat(bytes) })));
        says(&world.bo.fail("billing_get", invoice()).await, limit);
        says(world.bo.call("billing_pay", invoice()).await["note"].as_str().unwrap(), limit);
    }
    assert_eq!(world.audit("billing_pay").await, ["attempted", "done", "attempted", "done"]);

    mock.answer(200, json!(vec![json!({ "text": "x".repeat(1000) }); 100]));
    let page = world.bo.call("billing_list", json!({})).await;
    assert!(page["hasMore"] == true && page["items"].as_array().unwrap().len() < 100);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_endless_answer_is_cut_off() {
    let socket = Socket::open().await;
    let World { bo, .. } = World::at(&socket.url(), NO_CREDENTIALS).await;
    let endless = async {
        let mut stream = socket.request().await;
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
        while stream.write_all(&[b' '; 8192]).await.is_ok() {}
    };
    says(&tokio::join!(bo.fail("billing_get", invoice()), endless).0, "response_bytes = 1048576");
}
