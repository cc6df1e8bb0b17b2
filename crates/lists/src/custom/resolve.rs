//! Looks up the custom fields that a query names.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use areaway_core::__private::{Problems, Session, View, child};
use areaway_core::Result;
use serde_json::Value as Json;

use super::declared::{Declarations, Meaning};
use super::index::Entry;
use crate::catalog;
use crate::condition::{Condition, SortKey, Test};
use crate::load::Load;
use crate::mcp::filter::read_operators;
use crate::shape::Shape;

/// A custom field as a caller named it.
#[derive(Clone, Debug)]
pub struct Named {
    /// The position of its list.
    list: usize,
    /// The path of `custom` in the arguments.
    path: String,
    pub(crate) key: String,
}

/// The custom field of a sort key.
#[derive(Clone, Debug)]
pub(crate) enum CustomSort {
    Asked(Named),
    Known(Entry),
}

impl Named {
    pub(crate) fn new(shape: &Shape, path: &str, key: &str) -> Self {
        Self { list: shape.position, path: path.into(), key: key.into() }
    }

    pub(crate) fn own_path(&self) -> String {
        child(&self.path, &self.key)
    }
}

impl SortKey {
    /// Its custom field, once that has been looked up.
    pub(crate) fn entry(&self) -> Option<&Entry> {
        match &self.custom {
            Some(CustomSort::Known(entry)) => Some(entry),
            _ => None,
        }
    }
}

impl Load {
    /// The same load with its custom fields looked up, or a refusal that says what is wrong.
    pub(crate) async fn resolved(&self, session: &mut Session) -> Result<Cow<'_, Self>> {
        let mut lists = BTreeSet::new();
        find_lists(&self.filter, &mut lists);
        for (_, matching) in &self.counts {
            find_lists(matching, &mut lists);
        }
        for key in &self.order {
            if let Some(CustomSort::Asked(named)) = &key.custom {
                lists.insert(named.list);
            }
        }
        if lists.is_empty() {
            return Ok(Cow::Borrowed(self));
        }

        let declarations = declarations_of(session, lists).await?;
        let view = session.view();
        let problems = Problems::new(&view.settings.limits);
        let mut resolver = Resolver { declarations: &declarations, view, problems, nodes: 0 };
        let mut load = self.clone();
        resolver.condition(&mut load.filter);
        for (_, matching) in &mut load.counts {
            resolver.nodes = 0;
            resolver.condition(matching);
        }
        load.order = self.order.iter().flat_map(|key| resolver.sort_keys(key)).collect();
        resolver.problems.into_result()?;
        Ok(Cow::Owned(load))
    }
}

/// Refuses the keys that no owner declares.
pub(crate) async fn require_declared(session: &mut Session, all: &[Named]) -> Result<()> {
    let lists: BTreeSet<usize> = all.iter().map(|named| named.list).collect();
    let declarations = declarations_of(session, lists).await?;
    let mut problems = Problems::default();
    for named in all {
        declarations[&named.list].meanings(&named.key, &named.path, &mut problems);
    }
    problems.into_result()
}

async fn declarations_of(
    session: &mut Session,
    lists: BTreeSet<usize>,
) -> Result<BTreeMap<usize, Declarations>> {
    let mut all = BTreeMap::new();
    for list in lists {
        let declarations =
            Declarations::load(session, catalog::list(list), Condition::TRUE).await?;
        all.insert(list, declarations);
    }
    Ok(all)
}

/// Adds each list whose custom fields the condition names.
fn find_lists(condition: &Condition, lists: &mut BTreeSet<usize>) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| find_lists(part, lists));
        }
        Condition::Not(inner)
        | Condition::AsCaller(inner)
        | Condition::Parent(_, inner)
        | Condition::Child(_, inner) => find_lists(inner, lists),
        Condition::Field(_, Test::Asked(asked)) => {
            lists.insert(asked.0.list);
        }
        Condition::Field(..) | Condition::Visible | Condition::Unknown => {}
    }
}

/// Visits each [`Condition::Field`].
fn each_field(condition: &mut Condition, visit: &mut dyn FnMut(&mut Condition)) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            for part in parts {
                each_field(part, visit);
            }
        }
        Condition::Not(inner)
        | Condition::AsCaller(inner)
        | Condition::Parent(_, inner)
        | Condition::Child(_, inner) => each_field(inner, visit),
        Condition::Field(..) => visit(condition),
        Condition::Visible | Condition::Unknown => {}
    }
}

struct Resolver<'a> {
    declarations: &'a BTreeMap<usize, Declarations>,
    view: View<'a>,
    problems: Problems,
    /// How many operators the custom fields of one filter have had.
    nodes: usize,
}

impl<'a> Resolver<'a> {
    fn meanings(&mut self, named: &Named) -> &'a [Meaning] {
        let declarations: &'a BTreeMap<usize, Declarations> = self.declarations;
        declarations[&named.list].meanings(&named.key, &named.path, &mut self.problems)
    }

    /// A key that has several types is sorted by one type after the other.
    fn sort_keys(&mut self, key: &SortKey) -> Vec<SortKey> {
        let Some(CustomSort::Asked(named)) = &key.custom else { return vec![key.clone()] };
        let by = |meaning: &Meaning| SortKey {
            custom: Some(CustomSort::Known(meaning.entry())),
            ..key.clone()
        };
        self.meanings(named).iter().map(by).collect()
    }

    fn condition(&mut self, condition: &mut Condition) {
        each_field(condition, &mut |part: &mut Condition| {
            if let Condition::Field(field, Test::Asked(asked)) = &*part
                && let Some(resolved) = self.operators(*field, &asked.0, &asked.1)
            {
                *part = resolved;
            }
        });
    }

    /// Each record is tested by the type that its own owner declares. Where what was written does
    /// not suit that type the field counts as having no value, but it must suit one of the types.
    fn operators(&mut self, field: usize, named: &Named, written: &Json) -> Option<Condition> {
        let owner = catalog::list(named.list).custom?.owner;
        let path = named.own_path();
        let nodes_before = self.nodes;
        let mut resolved: Option<Condition> = None;
        let mut first_failure = None;
        for meaning in self.meanings(named) {
            let mut problems = self.problems.clone();
            let mut nodes = nodes_before;
            let typed = (field, &meaning.key.as_field());
            let read = read_operators(typed, written, &path, self.view, &mut problems, &mut nodes);
            self.nodes = self.nodes.max(nodes);
            let Some(mut own) = read else {
                first_failure.get_or_insert(problems);
                continue;
            };
            aim_at(&mut own, &meaning.entry());
            resolved = Some(match resolved {
                None => own,
                Some(others) => {
                    let is_own = Condition::is_among(owner, &meaning.owners);
                    Condition::Any(vec![is_own.clone().and(own), is_own.negate().and(others)])
                }
            });
        }
        if resolved.is_none()
            && let Some(problems) = first_failure
        {
            self.problems = problems;
        }
        resolved
    }
}

/// Makes the tests of a condition ask about the entry, and not about the whole of `custom`.
fn aim_at(condition: &mut Condition, entry: &Entry) {
    each_field(condition, &mut |part: &mut Condition| {
        if let Condition::Field(_, test) = part {
            *test = Test::Custom(Box::new((entry.clone(), test.clone())));
        }
    });
}
