//! What the quiet member does, one request at a time.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use axum::http::Request;
use bytes::Bytes;
use serde_json::json;

use super::caller::Caller;
use super::files;

/// Before each request, which keeps them within the rate limit.
const PAUSE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub(super) enum Routine {
    /// Reads a page of contacts, creates one, and probes `/readyz`.
    Calls,
    /// Uploads a page, files it and waits for its terms, which takes a parser and two jobs.
    Papers,
}

#[derive(Default)]
pub(super) struct Waits {
    each: Vec<Duration>,
    pub(super) errors: Vec<String>,
}

impl Waits {
    pub(super) fn count(&self) -> usize {
        self.each.len()
    }

    pub(super) fn p99_ms(&self) -> f64 {
        let mut sorted = self.each.clone();
        sorted.sort();
        sorted[sorted.len() * 99 / 100].as_secs_f64() * 1e3
    }

    async fn time<T>(&mut self, request: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::time::sleep(PAUSE).await;
        let sent = Instant::now();
        let answer = request.await;
        self.each.push(sent.elapsed());
        answer
    }
}

impl Routine {
    pub(super) async fn warm_up(self, member: &Caller) -> Result<()> {
        self.once(member, &mut Waits::default()).await
    }

    /// On a thread of its own, so that the driver's work for the abuser is not in the waits.
    pub(super) async fn measure(self, member: Caller, length: Duration) -> Result<Waits> {
        let repeat = async move {
            let (started, mut waits) = (Instant::now(), Waits::default());
            while waits.count() == 0 || started.elapsed() < length {
                if let Err(error) = self.once(&member, &mut waits).await {
                    waits.errors.push(error.to_string());
                }
            }
            waits
        };
        let thread = tokio::task::spawn_blocking(move || {
            Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(repeat))
        });
        thread.await?
    }

    async fn once(self, member: &Caller, waits: &mut Waits) -> Result<()> {
        match self {
            Self::Calls => {
                waits.time(member.call("list_contact_query", json!({}))).await?;
                let contact = json!({ "data": { "name": format!("{:x}", fastrand::u64(..)) } });
                waits.time(member.call("list_contact_create", contact)).await?;
                waits.time(member.http(Request::get("/readyz"), Bytes::new())).await?;
            }
            Self::Papers => {
                let upload = waits.time(member.upload("page.pdf", files::pdf(1))).await?;
                let filed = waits.time(member.file(upload)).await?;
                let document = &filed["item"]["id"];
                let start = json!({ "documentId": document });
                waits.time(member.call("extraction_start", start)).await?;
                let get = json!({ "documentId": document, "waitSeconds": 25 });
                let terms = waits.time(member.call("extraction_get", get)).await?;
                ensure!(terms["status"] == "done", "the extraction is {}", terms["status"]);
            }
        }
        Ok(())
    }
}
