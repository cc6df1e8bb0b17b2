//! What one person can send, within the default limits, to take the server from the others.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::pending;
use std::time::Duration;

use anyhow::{Result, ensure};
use bytes::Bytes;
use futures_util::future::join_all;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::sleep;

use super::caller::Caller;
use super::files;
use super::quiet::Routine;
use crate::data::{self, Size, id};
use crate::issuer::Issuer;
use crate::seed::{
    HEAVY_AREA, HEAVY_CARD, HEAVY_COMPANY, LIGHTER_CARD, OTHER_COMPANY, WORDY_TITLE,
};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Abuse {
    /// 20 requests with 255,000 arrays each.
    ManyValues,
    /// 100 requests that are just within the limit on values.
    AllowedValues,
    /// Four filters that go from cards to their workflow and back, twice.
    DeepFilters,
    /// 150 filters of 90 `contains` each.
    WideFilters,
    /// Four pages of 100 cards with 50 long comments each.
    Projection,
    /// 49 calls a second that each wait 25 seconds.
    Waiting,
    /// 1,000 request heads that never end, with no sign-in.
    Headers,
    /// Deletes and merges records that thousands depend on, then reads the audit log.
    Cascades,
    /// Twelve PUTs to one link that stop short of their end.
    OpenPuts,
    /// Ten PDFs of 1,000 pages.
    Pdfs,
    /// Ten small DOCX files that unpack large.
    Docx,
    /// Twelve files of 50 MB.
    Uploads,
    /// 700 mails while the mail server hangs.
    Mail,
}

/// One person, who is in the large area and is the admin of the one with the heavy records.
pub(super) struct Abuser {
    member: Caller,
    admin: Caller,
    scale: Size,
    told: RefCell<BTreeMap<String, usize>>,
}

impl Abuse {
    /// Those that leave full quotas or queued jobs come last.
    pub(super) const ALL: [Self; 13] = [
        Self::ManyValues,
        Self::AllowedValues,
        Self::DeepFilters,
        Self::WideFilters,
        Self::Projection,
        Self::Waiting,
        Self::Headers,
        Self::Cascades,
        Self::OpenPuts,
        Self::Pdfs,
        Self::Docx,
        Self::Uploads,
        Self::Mail,
    ];

    pub(super) fn felt_in(self) -> Routine {
        match self {
            Self::Pdfs | Self::Docx | Self::Mail => Routine::Papers,
            _ => Routine::Calls,
        }
    }

    /// The message or file that it sends, which is made before the clock starts.
    pub(super) async fn prepare(self, abuser: &Abuser) -> Result<Bytes> {
        let Abuser { member, admin, scale, .. } = abuser;
        let query =
            |list: &str, arguments| member.message(&format!("list_{list}_query"), arguments);
        let arrays =
            |count| query("contact", json!({ "where": { "id": { "in": vec![[0]; count] } } }));
        let rows = scale.0.min(100_000) as usize;
        Ok(match self {
            Self::ManyValues => arrays(255_000),
            Self::AllowedValues => arrays(4_900),
            Self::DeepFilters => {
                let round = |of| json!({ "workflow": { "some": { "cards": { "some": of } } } });
                let filter = round(round(json!({ "title": { "contains": "no such title" } })));
                query("card", json!({ "where": filter }))
            }
            Self::WideFilters => {
                let contains = |n| json!({ "name": { "contains": format!("nobody {n}") } });
                let any: Vec<_> = (0..90).map(contains).collect();
                query("contact", json!({ "where": { "OR": any } }))
            }
            Self::Projection => {
                let wordy = json!({ "title": WORDY_TITLE });
                let fields = json!({ "comments": { "take": 50, "fields": { "text": true } } });
                admin.message(
                    "list_card_query",
                    json!({ "where": wordy, "take": 100, "fields": fields }),
                )
            }
            Self::Waiting => {
                let upload = member.begin_upload("never.pdf").await?;
                member.message("upload_status", json!({ "uploadId": upload.id, "waitSeconds": 25 }))
            }
            Self::Headers => vec![b'x'; 400_000].into(),
            Self::Pdfs => files::pdf(rows / 100),
            Self::Docx => files::docx(rows * 140)?,
            Self::OpenPuts | Self::Uploads => vec![0; rows * 500].into(),
            Self::Cascades | Self::Mail => Bytes::new(),
        })
    }

    /// Sends round after round. It ends only if the abuse is not the one that was meant.
    pub(super) async fn keep_up(self, abuser: &Abuser, stock: &Bytes) -> Result<()> {
        loop {
            self.round(abuser, stock).await?;
            sleep(BETWEEN_ROUNDS).await;
        }
    }

    async fn round(self, abuser: &Abuser, stock: &Bytes) -> Result<()> {
        let Abuser { member, admin, .. } = abuser;
        let send = async |_| member.send(stock.clone()).await.map(drop);
        let file = async |name| member.file(member.upload(name, stock.clone()).await?).await;
        match self {
            Self::ManyValues => abuser.at_once(20, send).await,
            Self::AllowedValues => abuser.at_once(100, send).await,
            Self::DeepFilters | Self::Projection => abuser.at_once(4, send).await,
            Self::WideFilters => abuser.at_once(150, send).await,
            Self::Waiting => {
                let in_time = async |n| {
                    sleep(Duration::from_secs(n) / 49).await;
                    send(n).await
                };
                abuser.at_once(49 * 60, in_time).await
            }
            Self::Headers => {
                // Every other one stays within the limit on headers, and so stays open.
                let length = |n: u64| if n.is_multiple_of(2) { stock.len() } else { 30_000 };
                let head = "POST /api/mcp HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Padding: ";
                abuser.at_once(1000, async |n| stall(member, head, &stock[..length(n)]).await).await
            }
            Self::Cascades => {
                let card = |row| json!({ "where": { "id": id(b'k', row) } });
                let merge = json!({ "keepId": id(b'c', OTHER_COMPANY), "mergeId": id(b'c', HEAVY_COMPANY) });
                abuser.hear(admin.call("list_card_delete", card(HEAVY_CARD)).await)?;
                abuser.hear(admin.call("contact_merge", merge).await)?;
                abuser.hear(admin.call("list_card_delete", card(LIGHTER_CARD)).await)?;
                abuser.hear(admin.call("list_auditEvent_query", json!({})).await)
            }
            Self::OpenPuts => {
                let path = member.begin_upload("endless.bin").await?.path;
                let length = stock.len() + 1;
                let head = format!(
                    "PUT {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n\r\n"
                );
                abuser.at_once(12, async |_| stall(member, &head, stock).await).await
            }
            Self::Pdfs => abuser.at_once(10, async |_| file("long.pdf").await).await,
            Self::Docx => abuser.at_once(10, async |_| file("dense.docx").await).await,
            Self::Uploads => {
                abuser.at_once(12, async |_| member.upload("large.bin", stock.clone()).await).await
            }
            Self::Mail => {
                let approvers: Vec<_> = (100..120).map(data::user).collect();
                let ask = |n: u64| -> Value {
                    json!({ "cardId": id(b'k', n * 2), "tiers": [{ "approverIds": approvers }] })
                };
                abuser.at_once(35, async |n| member.call("approval_request", ask(n)).await).await?;
                pending().await
            }
        }
    }
}

impl Abuser {
    pub(super) fn new(issuer: &Issuer, port: u16, scale: Size) -> Self {
        let user = data::member_of(HEAVY_AREA);
        Self {
            member: Caller::new(issuer, port, user, 0),
            admin: Caller::new(issuer, port, user, HEAVY_AREA),
            scale,
            told: RefCell::default(),
        }
    }

    pub(super) fn told(self) -> BTreeMap<String, usize> {
        self.told.into_inner()
    }

    async fn at_once<T>(&self, count: u64, request: impl AsyncFn(u64) -> Result<T>) -> Result<()> {
        let heard = async |n| self.hear(request(n).await);
        join_all((0..count).map(heard)).await.into_iter().collect()
    }

    fn hear<T>(&self, answer: Result<T>) -> Result<()> {
        let told = answer.map_or_else(|error| error.to_string(), |_| "done".into());
        // Those arrays are no ids, but they are in memory by the time that is found.
        let misses = told.contains("Unknown tool")
            || told.contains("needs the scope")
            || (told.contains("Invalid arguments") && !told.contains("in_values"));
        ensure!(!misses, "the abuse does not reach what it aims at: {told}");
        *self.told.borrow_mut().entry(told.chars().take(140).collect()).or_default() += 1;
        Ok(())
    }
}

/// Sends the start of a request and no more. It ends only when the server gives up on that.
async fn stall(caller: &Caller, head: &str, more: &[u8]) -> Result<()> {
    let mut stream = caller.connect().await?;
    stream.write_all(head.as_bytes()).await?;
    stream.write_all(more).await?;
    let mut status = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut status).await?;
    anyhow::bail!("{}", String::from_utf8_lossy(&status))
}
