//! Everything that one attempt has done, in order.
//!
//! This one list is the source of a result's `effects`, a dry run's `changes`, the question that a
//! person is asked, what their yes covers, and the audit event. So these cannot disagree.

use std::collections::HashSet;

use serde_json::Value as Json;
use uuid::Uuid;

use crate::change::{Action, Change, Shown};
use crate::legible::legible;

/// A cascade can have thousands of effects, and a result has a size limit.
const MAX_SENTENCES: usize = 40;

pub(crate) enum Effect {
    /// A row was written.
    Change(Change),
    /// A record was handed out, and the audit log is to say so.
    Fetch(Uuid),
    /// Something that the caller did not ask for or cannot see, in a sentence.
    Notice(String),
    /// The same, for something that must not happen without the person's yes.
    NeedsConsent(String),
    /// A notice, and what a model can do about it. A person is shown only the notice.
    Advised { notice: String, advice: String },
    /// A request that would change something at an upstream.
    Request(Request),
}

/// Whom sentences are for.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    Model,
    Person,
}

pub(crate) struct Request {
    /// What a person is shown of it.
    pub(crate) shown: Json,
    pub(crate) fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It was not sent, since this is a dry run or the person has not agreed to it.
    Withheld,
    /// The upstream has acted on it, or may have.
    Sent,
    /// It is known to have changed nothing.
    Failed,
}

/// Names a change of this attempt.
#[derive(Clone, Copy, Debug)]
pub struct ChangeId(usize);

/// A moment in an attempt, for asking later what has changed since.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

#[derive(Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub(crate) fn add(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    pub(crate) fn add_change(&mut self, change: Change) -> ChangeId {
        let id = ChangeId(self.0.len());
        self.add(Effect::Change(change));
        id
    }

    pub(crate) fn change_mut(&mut self, id: ChangeId) -> &mut Change {
        match &mut self.0[id.0] {
            Effect::Change(change) => change,
            _ => unreachable!("only `add_change` makes an id"),
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.0.len())
    }

    /// Forgets what a rollback to a savepoint has undone.
    pub(crate) fn forget_since(&mut self, mark: Mark) {
        self.0.truncate(mark.0);
    }

    pub(crate) fn notices_since(&self, mark: Mark) -> Vec<String> {
        let notices = self.0[mark.0..].iter().filter_map(|effect| match effect {
            Effect::Notice(notice)
            | Effect::NeedsConsent(notice)
            | Effect::Advised { notice, .. } => Some(legible(notice)),
            _ => None,
        });
        notices.collect()
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes_since(Mark(0))
    }

    pub(crate) fn changes_since(&self, mark: Mark) -> impl Iterator<Item = &Change> {
        self.0[mark.0..].iter().filter_map(|effect| match effect {
            Effect::Change(change) => Some(change),
            _ => None,
        })
    }

    /// The changes that the caller may hear of.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &Shown> {
        self.changes().filter_map(Change::shown)
    }

    /// The same for a list that may be cut, which is to hide deletions last.
    pub(crate) fn shown_deletions_first(&self) -> Vec<&Shown> {
        let mut changes: Vec<&Shown> = self.shown().collect();
        changes.sort_by_key(|change| change.action != Action::Delete);
        changes
    }

    pub(crate) fn fetches(&self) -> impl Iterator<Item = Uuid> {
        self.0.iter().filter_map(|effect| match effect {
            Effect::Fetch(record) => Some(*record),
            _ => None,
        })
    }

    /// What a person is shown of each request that has met this fate.
    pub(crate) fn requests(&self, fate: Fate) -> impl Iterator<Item = &Json> {
        self.0.iter().filter_map(move |effect| match effect {
            Effect::Request(request) if request.fate == fate => Some(&request.shown),
            _ => None,
        })
    }

    pub(crate) fn withheld_request(&self) -> Option<&Json> {
        self.requests(Fate::Withheld).next()
    }

    pub(crate) fn may_have_changed_upstream(&self) -> bool {
        self.requests(Fate::Sent).next().is_some()
    }

    pub(crate) fn settle_last_request(&mut self, fate: Fate) {
        for effect in self.0.iter_mut().rev() {
            if let Effect::Request(request) = effect {
                request.fate = fate;
                return;
            }
        }
    }

    pub(crate) fn need_consent(&self) -> bool {
        self.0.iter().any(|effect| matches!(effect, Effect::NeedsConsent(_)))
    }

    /// Whether an audit event would have a record to name.
    pub(crate) fn touch_records(&self) -> bool {
        self.0.iter().any(|effect| matches!(effect, Effect::Change(_) | Effect::Fetch(_)))
    }

    /// Forgets what a rollback has undone. A request cannot be taken back.
    pub(crate) fn keep_only_requests(&mut self) {
        self.0.retain(|effect| matches!(effect, Effect::Request(_)));
    }

    /// The notices, each once. Those that need consent come first, so that the cut spares them.
    pub(crate) fn sentences(&self, reader: Reader) -> Vec<String> {
        let mut weighty = Vec::new();
        let mut others = Vec::new();
        for effect in &self.0 {
            match effect {
                Effect::NeedsConsent(sentence) => weighty.push(sentence.clone()),
                Effect::Notice(sentence) => others.push(sentence.clone()),
                Effect::Advised { notice, advice } => others.push(match reader {
                    Reader::Model => format!("{notice} {advice}"),
                    Reader::Person => notice.clone(),
                }),
                _ => {}
            }
        }
        let mut seen = HashSet::new();
        let all = weighty.iter().chain(&others);
        let distinct: Vec<_> = all.filter(|sentence| seen.insert(*sentence)).collect();

        let mut listed: Vec<String> =
            distinct.iter().take(MAX_SENTENCES).map(|sentence| legible(sentence)).collect();
        if distinct.len() > MAX_SENTENCES {
            listed.push(format!("There are {} more effects.", distinct.len() - MAX_SENTENCES));
        }
        listed
    }
}
