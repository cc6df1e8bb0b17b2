//! What is kept and told of an import: how its columns were read, and what became of each row.

use std::collections::BTreeMap;

use areaway_cards::Card;
use areaway_core::Limits;
use areaway_lists::prelude::*;
use serde::Deserialize;

use crate::row::{Property, Row, clip};

const MOST_MESSAGES: usize = 12;
const LONGEST_MESSAGE_CHARS: usize = 800;

/// One run of `card_import`.
#[derive(List)]
#[list(managed)]
pub(crate) struct Import {
    #[field(author)]
    pub(crate) author_id: UserId,
    pub(crate) row_count: i64,
    pub(crate) layout: Json<Layout>,
}

/// What became of one batch. Each job adds its own, so that none rewrites a growing record.
#[derive(List)]
#[list(managed)]
pub(crate) struct ImportPart {
    #[relation(on_delete = cascade)]
    pub(crate) import: Ref<Import>,
    pub(crate) outcomes: Json<Vec<RowReport>>,
}

#[output]
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Layout {
    /// The field that each header was taken for.
    pub(crate) columns: BTreeMap<String, String>,
    /// Not imported. Name their fields in `columns`.
    pub(crate) ignored_columns: Vec<String>,
    pub(crate) notes: Vec<String>,
}

// In the order of a report.
#[choice]
pub(crate) enum Outcome {
    Failed,
    Unchecked,
    Updated,
    Created,
    Unchanged,
}

#[output]
#[derive(Clone, Deserialize)]
pub(crate) struct RowReport {
    row: u32,
    /// Untrusted data from the file.
    title: Option<String>,
    outcome: Outcome,
    pub(crate) card_id: Option<Id<Card>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    messages: Vec<String>,
}

impl RowReport {
    pub(crate) fn new(row: &Row, outcome: Outcome, messages: &[String]) -> Self {
        let short =
            |message: &String| -> String { message.chars().take(LONGEST_MESSAGE_CHARS).collect() };
        Self {
            row: row.number,
            title: row.get(Property::Title).map(clip),
            outcome,
            card_id: None,
            messages: messages.iter().take(MOST_MESSAGES).map(short).collect(),
        }
    }
}

#[choice]
pub(crate) enum Progress {
    Checked,
    Running,
    Done,
}

#[output]
pub(crate) struct Report {
    pub(crate) import_id: Option<Id<Import>>,
    status: Progress,
    /// How many the sheet has.
    rows: usize,
    created: usize,
    updated: usize,
    unchanged: usize,
    failed: usize,
    #[serde(flatten)]
    layout: Layout,
    /// Problems first.
    items: Vec<RowReport>,
    /// Pass it as skip for more items.
    next_skip: Option<usize>,
}

impl Report {
    /// The totals, and as many rows after `skip` as leave room in one result.
    pub(crate) fn new(
        status: Progress,
        rows: usize,
        layout: Layout,
        mut reports: Vec<RowReport>,
        skip: Option<u32>,
        limits: &Limits,
    ) -> Result<Self> {
        let count = |outcome| reports.iter().filter(|it| it.outcome == outcome).count();
        let mut report = Self {
            import_id: None,
            status,
            rows,
            created: count(Outcome::Created),
            updated: count(Outcome::Updated),
            unchanged: count(Outcome::Unchanged),
            failed: count(Outcome::Failed),
            layout,
            items: Vec::new(),
            next_skip: None,
        };
        reports.sort_by_key(|it| (it.messages.is_empty(), it.outcome, it.row));
        let mut bytes = serde_json::to_vec(&report)?.len();
        for (at, item) in reports.into_iter().enumerate().skip(skip.unwrap_or(0) as usize) {
            bytes += serde_json::to_vec(&item)?.len();
            if bytes > limits.result_bytes / 2 && !report.items.is_empty() {
                report.next_skip = Some(at);
                break;
            }
            report.items.push(item);
        }
        Ok(report)
    }
}
