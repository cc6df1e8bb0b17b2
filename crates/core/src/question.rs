//! What a person is asked to confirm, and what their yes then covers.
//!
//! A call that needs confirming runs twice: as a rehearsal, which gives the question, and after the
//! yes for real. Both runs are reduced to a digest, and the second counts only if they agree.

use std::collections::HashSet;

use crate::ledger::Shown;
use crate::seal::digest_of;
use crate::session::Session;

const MAX_CHANGES_LISTED: usize = 20;

impl Session {
    /// What this attempt has done, as the lines of a question.
    pub(crate) fn question_lines(&self) -> Vec<String> {
        let mut lines = self.work.effects.sentences();
        if let Some(request) = &self.work.withheld {
            lines.push(format!("This will send: {request}"));
        }
        let mut changes: Vec<&Shown> = self.work.shown.iter().collect();
        // Deletions come first, so that the cut below hides them last.
        changes.sort_by_key(|change| change.action != "delete");
        if !changes.is_empty() {
            lines.push("This will:".to_owned());
        }
        for change in changes.iter().take(MAX_CHANGES_LISTED) {
            lines.push(format!("- {} {}", change.action, change.label));
        }
        if changes.len() > MAX_CHANGES_LISTED {
            lines.push(format!("- make {} more changes", changes.len() - MAX_CHANGES_LISTED));
        }
        lines
    }

    /// A digest of the question's lines, and of every row that is deleted, listed or not.
    pub(crate) fn question_digest(&self) -> String {
        let mut lines = self.question_lines().join("\n");
        // A new record has another id in each run.
        let created = self.changes().iter().filter(|change| change.before.is_none());
        let created: HashSet<_> = created.map(|change| change.id()).collect();
        for id in &created {
            lines = lines.replace(&id.to_string(), "");
        }
        let deleted = self.changes().iter().filter(|change| change.after.is_none());
        let mut deleted: Vec<_> = deleted.map(|change| change.id()).collect();
        deleted.retain(|id| !created.contains(id));
        deleted.sort();
        // Keyed, or a caller could test guesses at the hidden rows that a cascade takes.
        self.shared.seal.sign(&["question", &digest_of(&format!("{lines} {deleted:?}"))])
    }
}
