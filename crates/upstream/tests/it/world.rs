//! The server, an area that is mapped to a tenant, and a member of it.

use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};
use areaway_upstream::mock::{Mock, Received};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

pub(crate) const NO_CREDENTIALS: &str = "credentials.kind = 'none'";

pub(crate) struct World {
    pub(crate) app: TestApp,
    pub(crate) acme: TestArea,
    pub(crate) bo: Client,
}

impl World {
    /// `settings` go on the section `[upstreams.billing]`.
    pub(crate) async fn at(url: &str, settings: &str) -> Self {
        let first = TestApp::start().await;
        let acme = first.area("Acme").await;
        let tenant = format!("tenants.{} = 'acme'", acme.id());
        let section = format!("[upstreams.billing]\nbase_url = '{url}'\n{tenant}\n{settings}");
        let app = first.replica_with(section).await;
        let bo = acme.join("Bo", Role::Member).await.through(&app);
        Self { app, acme, bo }
    }

    pub(crate) async fn mocked(settings: &str) -> (Self, Mock) {
        let mock = Mock::start().await;
        (Self::at(&format!("{}/v1/", mock.url()), settings).await, mock)
    }

    /// The outcomes in the area's audit, oldest first.
    pub(crate) async fn audit(&self, tool: &str) -> Vec<String> {
        let query = json!({ "where": { "tool": tool }, "take": 100 });
        let events = self.acme.admin().call("list_auditEvent_query", query).await;
        let events = events["items"].as_array().unwrap().iter();
        events.map(|event| event["outcome"].as_str().unwrap().to_owned()).collect()
    }
}

pub(crate) fn invoice() -> Value {
    json!({ "id": "7" })
}

pub(crate) fn keyed() -> Value {
    json!({ "id": "7", "idempotencyKey": "k" })
}

#[track_caller]
pub(crate) fn only(mock: &Mock) -> Received {
    let [request] = mock.received().try_into().expect("exactly one request");
    request
}

#[track_caller]
pub(crate) fn says(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} should hold {part:?}");
}

/// An upstream whose every byte, and whose silence, a test decides.
pub(crate) struct Socket(pub(crate) TcpListener);

impl Socket {
    pub(crate) async fn open() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").await.unwrap())
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.0.local_addr().unwrap())
    }

    /// Waits until a request has come.
    pub(crate) async fn request(&self) -> TcpStream {
        let (mut stream, _) = self.0.accept().await.unwrap();
        assert!(stream.read(&mut [0; 8192]).await.unwrap() > 0);
        stream
    }
}

pub(crate) async fn answer_ok(stream: &mut (impl AsyncWriteExt + Unpin)) {
    let answer = b"HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 2\r\n\r\n{}";
    stream.write_all(answer).await.unwrap();
    stream.flush().await.unwrap();
}
