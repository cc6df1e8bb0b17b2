//! What rows have to do with each other: which could be the same contract, and which belong to
//! which.

use std::collections::HashMap;
use std::hash::Hash;

use areaway_lists::prelude::*;
use areaway_workflows::Workflow;

use crate::origin::{self, Digest, Keys};
use crate::row::{Property, Row};

/// Stops the walk up a circle of parents, which the rows are later refused for.
const MOST_GENERATIONS: usize = 20;

/// Refuses every row that cannot be told from another, so that the order of rows never decides.
pub(super) fn mark(workflow: Id<Workflow>, rows: &mut [Row]) {
    let keys: Vec<_> = rows.iter().map(|row| Keys::of(workflow, row)).collect();
    let by_reference = twins(&keys, |keys| keys.reference);
    let by_name = twins(&keys, |keys| Some(keys.name));
    let by_file = twins(&keys, |keys| keys.file);
    let by_all = twins(&keys, |keys| Some((keys.name, keys.start, keys.file)));
    let numbers: Vec<_> = rows.iter().map(|row| row.number).collect();

    for (at, row) in rows.iter_mut().enumerate() {
        row.shares_name = by_name[at].is_some();
        row.shares_file = by_file[at].is_some();
        if let Some(other) = by_reference[at] {
            row.problems.push(format!("Row {} has the same reference.", numbers[other]));
        } else if let Some(other) = by_all[at]
            && keys[at].reference.is_none()
            && row.problems.is_empty()
        {
            row.problems.push(format!(
                "Row {} has the same title, counterparty, effective date and file. Remove one, or \
                 tell them apart in a `reference` column.",
                numbers[other]
            ));
        }
    }
}

/// For each row, another that has the same key.
fn twins<K: Eq + Hash>(keys: &[Keys], key: impl Fn(&Keys) -> Option<K>) -> Vec<Option<usize>> {
    let mut twins = vec![None; keys.len()];
    let mut firsts = HashMap::new();
    for (at, own) in keys.iter().enumerate() {
        let Some(own) = key(own) else { continue };
        let first = *firsts.entry(own).or_insert(at);
        if first != at {
            twins[at] = Some(first);
            twins[first] = twins[first].or(Some(at));
        }
    }
    twins
}

/// The rows in their order, except that each comes after the one that it belongs to.
pub(super) fn parents_first(workflow: Id<Workflow>, rows: Vec<Row>) -> Vec<Row> {
    let key = |row: &Row, property| row.get(property).map(|text| origin::key(workflow, &[text]));
    let mut by_reference = HashMap::<Digest, usize>::new();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.problems.is_empty()) {
        by_reference.extend(key(row, Property::Reference).map(|reference| (reference, at)));
    }
    let parent_of = |row: &Row| by_reference.get(&key(row, Property::Parent)?).copied();
    let parents: Vec<Option<usize>> = rows.iter().map(parent_of).collect();

    let mut by_generation = Vec::new();
    for (at, mut row) in rows.into_iter().enumerate() {
        let ancestors = std::iter::successors(parents[at], |parent| parents[*parent]);
        let generation = ancestors.take(MOST_GENERATIONS).count();
        row.has_parent_in_sheet = (1..MOST_GENERATIONS).contains(&generation);
        by_generation.push((generation, row));
    }
    by_generation.sort_by_key(|(generation, _)| *generation);
    by_generation.into_iter().map(|(_, row)| row).collect()
}
