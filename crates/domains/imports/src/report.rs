//! What is kept and told of an import: how its columns were read, and what became of each row.

use std::collections::{BTreeMap, BTreeSet};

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

    fn rank(&self) -> Rank {
        Rank { is_plain: self.messages.is_empty(), outcome: self.outcome, row: self.row }
    }
}

/// A row's place in a report, which sorts by these fields in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_plain: bool,
    outcome: Outcome,
    row: u32,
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
        reports: Vec<RowReport>,
        skip: Option<u32>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut outline = Outline::default();
        outline.add(&reports)?;
        let mut unfilled = outline.report(status, rows, layout, skip, limits)?;
        unfilled.fill_from(reports);
        Ok(unfilled.finish())
    }
}

/// The place and the bytes of each row's report, which is enough to choose those of one result.
#[derive(Default)]
pub(crate) struct Outline(Vec<(Rank, usize)>);

impl Outline {
    pub(crate) fn add(&mut self, reports: &[RowReport]) -> Result<()> {
        for report in reports {
            self.0.push((report.rank(), serde_json::to_vec(report)?.len()));
        }
        Ok(())
    }

    pub(crate) fn rows(&self) -> usize {
        self.0.len()
    }

    /// Adds up the totals, and chooses the rows after `skip` that fit.
    pub(crate) fn report(
        mut self,
        status: Progress,
        rows: usize,
        layout: Layout,
        skip: Option<u32>,
        limits: &Limits,
    ) -> Result<Unfilled> {
        let count = |outcome| self.0.iter().filter(|(rank, _)| rank.outcome == outcome).count();
        let mut report = Report {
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
        self.0.sort_unstable();
        let mut chosen = BTreeSet::new();
        let mut bytes = serde_json::to_vec(&report)?.len();
        for (at, (rank, size)) in self.0.into_iter().enumerate().skip(skip.unwrap_or(0) as usize) {
            bytes += size;
            if bytes > limits.result_bytes / 2 && !chosen.is_empty() {
                report.next_skip = Some(at);
                break;
            }
            chosen.insert(rank);
        }
        Ok(Unfilled { report, chosen })
    }
}

/// A report that has its totals, and still lacks its items.
pub(crate) struct Unfilled {
    report: Report,
    chosen: BTreeSet<Rank>,
}

impl Unfilled {
    pub(crate) fn fill_from(&mut self, mut reports: Vec<RowReport>) {
        reports.retain(|report| self.chosen.contains(&report.rank()));
        self.report.items.extend(reports);
    }

    pub(crate) fn finish(mut self) -> Report {
        self.report.items.sort_by_key(RowReport::rank);
        self.report
    }
}
