use areaway_testkit::{Client, TestApp, Value, json};
use jiff::{Timestamp, ToSpan};
use reqwest::Response;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::{HELLO_SHA256, office, status, stored_files};

async fn begin(client: &Client) -> Value {
    client.call("upload_create", json!({ "fileName": "<b>lease.pdf" })).await
}

async fn put(app: &TestApp, upload: &Value, bytes: impl Into<reqwest::Body>) -> Response {
    app.http().put(upload["uploadUrl"].as_str().unwrap()).body(bytes).send().await.unwrap()
}

async fn submit(app: &TestApp, upload: &Value, file_name: &str, content: &str) -> Response {
    submit_accepting("*/*", app, upload, file_name, content).await
}

async fn submit_accepting(
    accept: &str,
    app: &TestApp,
    upload: &Value,
    file_name: &str,
    content: &str,
) -> Response {
    let form = format!(
        "--X\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{file_name}\"\r\n\r\n\
         {content}\r\n--X--\r\n"
    );
    let post = app.http().post(upload["pageUrl"].as_str().unwrap()).header("accept", accept);
    post.header("content-type", "multipart/form-data; boundary=X").body(form).send().await.unwrap()
}

/// Sends a PUT by hand, stops sending, and gives the server's answer.
#[expect(clippy::disallowed_methods, reason = "no HTTP client sends half a request")]
async fn put_raw(app: &TestApp, upload: &Value, header: &str, body: &[u8]) -> String {
    let path = upload["uploadUrl"].as_str().unwrap().strip_prefix(app.url()).unwrap();
    let host = app.url().strip_prefix("http://").unwrap();
    let mut stream = TcpStream::connect(host).await.unwrap();
    let head =
        format!("PUT {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{header}\r\n\r\n");
    stream.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    if header.starts_with("Content-Length") && !body.is_empty() {
        stream.shutdown().await.unwrap();
    }
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.ok();
    answer
}

#[tokio::test]
async fn a_link_survives_being_looked_at_and_takes_one_file() {
    let (app, _, bo) = office("").await;
    let upload = begin(&bo).await;
    for url in [&upload["pageUrl"], &upload["uploadUrl"]] {
        let page = app.http().get(url.as_str().unwrap()).send().await.unwrap();
        assert!(!page.text().await.unwrap().contains("<b>"));
    }
    assert_eq!(status(&bo, &upload).await["status"], "waiting");

    let arrival: Value = put(&app, &upload, "hello").await.json().await.unwrap();
    assert_eq!(arrival["sha256"], HELLO_SHA256);
    assert_eq!(put(&app, &upload, "other").await.status(), 409);
    let progress = status(&bo, &upload).await;
    assert_eq!((&progress["status"], &progress["size"]), (&json!("received"), &json!(5)));
    assert_eq!(std::fs::read(&stored_files(&app)[0]).unwrap(), b"hello");
}

#[tokio::test]
async fn a_finished_upload_can_be_reloaded() {
    let (app, _, bo) = office("").await;
    let upload = begin(&bo).await;

    let answer = submit_accepting("text/html", &app, &upload, "a.txt", "hello").await;

    assert_eq!(answer.status(), 303);
    let shown = format!("{}{}", app.url(), answer.headers()["location"].to_str().unwrap());
    let page = app.http().get(shown).send().await.unwrap();
    assert_eq!(page.status(), 200);
    assert!(page.text().await.unwrap().contains("a.txt has arrived."));
    let again = submit_accepting("text/html", &app, &upload, "b.txt", "other").await;
    assert!(again.text().await.unwrap().contains("a.txt has arrived already"));
}

#[tokio::test]
async fn the_page_keeps_the_persons_file_name_and_ends_a_wait() {
    let (app, _, bo) = office("").await;
    let upload = begin(&bo).await;
    for (name, content, cause) in [("", "", "holds no file"), ("a.txt", "", "is empty")] {
        let page = submit(&app, &upload, name, content).await;
        assert_eq!(page.status(), 400);
        assert!(page.text().await.unwrap().contains(cause));
    }
    let wait =
        bo.call("upload_status", json!({ "uploadId": upload["uploadId"], "waitSeconds": 25 }));
    let (progress, page) = tokio::join!(wait, submit(&app, &upload, "Bail été.txt", "hello"));
    assert_eq!(page.status(), 200);
    assert_eq!(progress["fileName"], "Bail été.txt");
    assert_eq!(progress["sha256"], HELLO_SHA256);
}

#[tokio::test]
async fn of_two_senders_at_once_one_wins() {
    let (app, _, bo) = office("").await;
    for round in 1..=5 {
        let upload = begin(&bo).await;
        let (one, two) = tokio::join!(put(&app, &upload, "one"), put(&app, &upload, "second"));
        let mut statuses = [one.status().as_u16(), two.status().as_u16()];
        let size = if statuses[0] == 200 { 3 } else { 6 };
        statuses.sort();
        assert_eq!(statuses, [200, 409]);
        assert_eq!(status(&bo, &upload).await["size"], size);
        assert_eq!(stored_files(&app).len(), round);
    }
}

#[tokio::test]
async fn an_interrupted_upload_leaves_nothing_and_can_be_sent_again() {
    let (app, _, bo) = office("").await;
    let upload = begin(&bo).await;
    let whole: Vec<u8> = (0..11_000_000_u32).map(|at| (at % 251) as u8).collect();
    put_raw(&app, &upload, "Content-Length: 11000000", &whole[..7_000_000]).await;
    assert_eq!(status(&bo, &upload).await["status"], "waiting");
    assert_eq!(stored_files(&app).len(), 0);

    assert_eq!(put(&app, &upload, whole.clone()).await.status(), 200);
    assert!(std::fs::read(&stored_files(&app)[0]).unwrap() == whole);
}

#[tokio::test]
async fn a_file_past_the_limit_is_refused_whether_announced_or_not() {
    let (app, _, bo) = office("[limits]\nupload_bytes = 5").await;
    let upload = begin(&bo).await;
    let announced = put_raw(&app, &upload, "Content-Length: 6", b"").await;
    let chunked =
        put_raw(&app, &upload, "Transfer-Encoding: chunked", b"6\r\nhello!\r\n0\r\n\r\n").await;
    for answer in [announced, chunked] {
        assert!(
            answer.starts_with("HTTP/1.1 413") && answer.contains("upload_bytes = 5"),
            "{answer}"
        );
    }
    assert_eq!(submit(&app, &upload, "a.txt", "hello!").await.status(), 413);
    assert_eq!(stored_files(&app).len(), 0);
    assert_eq!(submit(&app, &upload, "a.txt", "hello").await.status(), 200);
}

#[tokio::test]
async fn a_wrong_expired_or_rehearsed_link_takes_nothing() {
    let (app, _, bo) = office("").await;
    let expired = begin(&bo).await;
    let wrong = json!({ "uploadUrl": expired["uploadUrl"].as_str().unwrap().replace("s/", "s/A") });
    assert_eq!(put(&app, &wrong, "a").await.status(), 404);
    app.gate().tidy(Timestamp::now() + 61.minutes()).await.unwrap();
    let rehearsed = bo.call("upload_create", json!({ "fileName": "a", "dryRun": true })).await;
    for upload in [expired, rehearsed] {
        assert_eq!(put(&app, &upload, "a").await.status(), 404);
    }
    assert_eq!(stored_files(&app).len(), 0);
}

#[tokio::test]
async fn one_persons_unfiled_uploads_are_limited_in_size_however_they_arrive() {
    let (app, _, bo) = office("[limits]\nunfiled_upload_bytes = 8").await;
    let first = begin(&bo).await;
    let second = begin(&bo).await;
    assert_eq!(put(&app, &first, "hello").await.status(), 200);

    for refused in
        [put(&app, &second, "hello").await, submit(&app, &second, "a.txt", "hello").await]
    {
        assert_eq!(refused.status(), 413);
        assert!(refused.text().await.unwrap().contains("unfiled_upload_bytes = 8"));
    }
    let told = bo.fail("upload_inline", json!({ "fileName": "a.txt", "text": "hello" })).await;
    assert!(told.contains("no room for this file (unfiled_upload_bytes = 8)"), "{told}");
    assert_eq!(stored_files(&app).len(), 1);

    assert_eq!(put(&app, &second, "abc").await.status(), 200);
}

#[tokio::test]
#[expect(clippy::disallowed_methods, reason = "no HTTP client sends half a request")]
async fn a_link_takes_two_transfers_at_once() {
    let (app, _, bo) = office("").await;
    let upload = begin(&bo).await;
    let path = upload["uploadUrl"].as_str().unwrap().strip_prefix(app.url()).unwrap();
    let host = app.url().strip_prefix("http://").unwrap();
    let head = format!(
        "PUT {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: 5\r\nExpect: 100-continue\r\n\r\n"
    );
    let mut open = Vec::new();
    for _ in 0..2 {
        let mut stream = TcpStream::connect(host).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        // The server says this once it has begun to read the body.
        let mut answer = *b"HTTP/1.1 ??? Continue\r\n\r\n";
        stream.read_exact(&mut answer).await.unwrap();
        assert!(answer.starts_with(b"HTTP/1.1 100"));
        open.push(stream);
    }

    let third = put(&app, &upload, "hello").await;
    assert_eq!(third.status(), 429);
    assert!(third.text().await.unwrap().contains("the most is 2 for one link"));

    for mut stream in open {
        stream.shutdown().await.unwrap();
        stream.read_to_end(&mut Vec::new()).await.ok();
    }
    assert_eq!(put(&app, &upload, "hello").await.status(), 200);
}
