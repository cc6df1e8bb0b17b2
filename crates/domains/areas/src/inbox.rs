//! What is waiting for the caller, gathered from whichever domains are linked.

use areaway_core::prelude::*;

const USUAL_SIZE: u32 = 20;

/// The question that `area_inbox` asks. Subscribe to it to add to the inbox.
#[non_exhaustive]
pub struct InboxWanted {
    /// How many items to answer at most: the oldest that wait for the caller.
    pub limit: u32,
}

impl Event for InboxWanted {
    type Answer = Vec<InboxItem>;
}

/// One thing that waits for the caller.
#[output]
#[non_exhaustive]
pub struct InboxItem {
    /// What it is, such as an approval.
    pub kind: &'static str,
    /// The id to pass to nextTool.
    pub id: Id<()>,
    /// The card that it is about.
    pub card_id: Option<Id<()>>,
    /// What it is about.
    pub title: String,
    /// What is at stake.
    pub value: Option<Decimal>,
    /// The currency of the value.
    pub currency: Option<String>,
    /// When it began to wait.
    pub since: Timestamp,
    /// The tool that deals with it.
    pub next_tool: &'static str,
    /// True if nobody waits for an answer.
    pub only_assigned: Option<bool>,
    /// The name of the person for whom you decide.
    pub standing_in_for: Option<String>,
    /// Its page, for the person.
    url: Option<String>,
}

impl InboxItem {
    /// An item with no card and no value.
    pub fn new<T>(
        kind: &'static str,
        id: Id<T>,
        title: impl Into<String>,
        since: Timestamp,
        next_tool: &'static str,
    ) -> Self {
        Self {
            kind,
            id: Id::from_uuid(id.uuid()),
            card_id: None,
            title: title.into(),
            value: None,
            currency: None,
            since,
            next_tool,
            only_assigned: None,
            standing_in_for: None,
            url: None,
        }
    }

    /// Links it to its page, which is at this path on the server.
    pub fn with_page(self, path: String) -> Self {
        Self { url: Some(path), ..self }
    }
}

#[input]
struct Paging {
    /// Default 20.
    #[garde(range(max = 100))]
    take: Option<u32>,
    /// How many items to skip.
    #[garde(range(max = 1000))]
    skip: Option<u32>,
}

#[output]
struct Inbox {
    items: Vec<InboxItem>,
    has_more: bool,
}

/// Answers "what is waiting for me?" in one area: what you are asked to decide, review or sign,
/// oldest first, then what is only assigned to you. Each item names the tool that deals with it.
#[tool(title = "My inbox", role = Viewer,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn area_inbox(area: &mut Area<Read>, input: Paging) -> Result<Inbox> {
    let skip = input.skip.unwrap_or(0);
    let end = skip + input.take.unwrap_or(USUAL_SIZE);
    let answers = area.emit(&InboxWanted { limit: end + 1 }).await?;
    let mut items: Vec<_> = answers.into_iter().flatten().collect();
    items.sort_by_key(|item| (item.only_assigned == Some(true), item.since, item.id));
    let has_more = items.len() > end as usize;
    let mut items: Vec<_> = items.into_iter().take(end as usize).skip(skip as usize).collect();
    for path in items.iter_mut().filter_map(|item| item.url.as_mut()) {
        path.insert_str(0, area.public_url());
    }
    Ok(Inbox { items, has_more })
}
