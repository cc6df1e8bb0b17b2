//! What the author says that a change means, and the questions that ask for it.
//!
//! A draft never guesses where a wrong guess would lose data or make some up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::compare::{Conversion, Gap, Retyped, type_in_words};
use crate::{Column, Index, Table, Value};

/// The author's answers. A place is `TABLE`, `TABLE.COLUMN` or `TABLE.COLUMN.CHOICE`.
#[derive(Debug, Default)]
pub struct Intent {
    /// The new name of each place that was renamed.
    pub renames: BTreeMap<String, String>,
    /// The places whose values are to be deleted.
    pub drops: BTreeSet<String>,
    /// For a required column, the value of the rows that have none. `None` says that there will
    /// be no such row; if there is, the migration fails.
    pub fills: BTreeMap<String, Option<Value>>,
}

/// Looks answers up, and knows which ones nothing asked for.
pub(super) struct Answers<'a> {
    pub(super) intent: &'a Intent,
    used: RefCell<BTreeSet<String>>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(intent: &'a Intent) -> Self {
        Self { intent, used: RefCell::default() }
    }

    pub(super) fn new_name(&self, place: &str) -> Option<&'a str> {
        self.used.borrow_mut().insert(format!("--rename {place}"));
        self.intent.renames.get(place).map(String::as_str)
    }

    pub(super) fn drops(&self, place: &str) -> bool {
        self.used.borrow_mut().insert(format!("--drop {place}"));
        self.intent.drops.contains(place)
    }

    /// What a required column holds in the rows that have no value, if that is settled.
    pub(super) fn fill(&self, table: &Table, column: &Column) -> Option<Option<Value>> {
        let place = format!("{}.{}", table.name, column.name);
        self.used.borrow_mut().insert(format!("--fill {place}"));
        if let Some(given) = self.intent.fills.get(&place) {
            return Some(given.clone());
        }
        let default = column.default.clone().filter(|_| takes_one_value_for_all(column))?;
        Some(Some(default))
    }

    /// The answers to questions that did not arise, which are most likely misspelt.
    pub(super) fn unused(&self) -> Vec<String> {
        let Intent { renames, drops, fills } = self.intent;
        let mut given = Vec::new();
        given.extend(renames.keys().map(|place| format!("--rename {place}")));
        given.extend(drops.iter().map(|place| format!("--drop {place}")));
        given.extend(fills.keys().map(|place| format!("--fill {place}")));
        given.retain(|answer| !self.used.borrow().contains(answer));
        given
    }
}

/// A unique field cannot, and a relation's target is in only one of the areas.
fn takes_one_value_for_all(column: &Column) -> bool {
    let is_unique = matches!(column.index, Index::Unique(_));
    let points_into_area = matches!(column.references, Some((_, true)));
    !is_unique && !points_into_area
}

/// Something that only the author knows, with the ways to answer.
#[derive(Debug)]
pub struct Question {
    text: String,
    /// Each option of the command, and what it would do.
    answers: Vec<(String, String)>,
}

impl Question {
    pub(super) fn new(text: String) -> Self {
        Self { text, answers: Vec::new() }
    }

    fn offer(&mut self, option: String, effect: &str) {
        self.answers.push((option, effect.to_owned()));
    }
}

impl std::fmt::Display for Question {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}", self.text)?;
        let width = self.answers.iter().map(|(option, _)| option.len()).max().unwrap_or(0);
        for (option, effect) in &self.answers {
            write!(out, "\n    {option:width$}  {effect}")?;
        }
        Ok(())
    }
}

pub(super) fn about_undeclared_table(table: &str, new_tables: &[&Table]) -> Question {
    let mut question = Question::new(format!("No list has the table `{table}` any more."));
    for new in new_tables {
        question.offer(format!("--rename {table}={}", new.name), "keeps its records");
    }
    question.offer(format!("--drop {table}"), "deletes its records permanently");
    question
}

/// What is still open about one table. `set_aside` are columns that are known to go.
pub(super) fn about(gap: &Gap<'_>, answers: &Answers<'_>, set_aside: &[String]) -> Vec<Question> {
    let table = &gap.table.name;
    let mut questions = Vec::new();
    if gap.wrong_primary_key {
        questions.push(Question::new(format!(
            "The records of `{table}` would move into or out of the areas, or its primary key \
             is wrong. Write that migration by hand."
        )));
    }
    for column in &gap.undeclared_columns {
        let place = format!("{table}.{column}");
        let original = column.strip_suffix("_fold").and_then(|name| gap.found.column(name));
        if original.is_none() && !set_aside.contains(&place) && !answers.drops(&place) {
            questions.push(about_undeclared_column(gap, &place));
        }
    }
    for retyped in &gap.retyped {
        questions.extend(about_retyped(table, retyped, answers));
    }
    for column in gap.missing_columns.iter().chain(&gap.wrong_nullability) {
        let needs_values = !column.declared.nullable && !column.is_folded_copy();
        if needs_values && answers.fill(gap.table, column.declared).is_none() {
            questions.push(about_required(table, column.declared));
        }
    }
    questions
}

fn about_undeclared_column(gap: &Gap<'_>, place: &str) -> Question {
    let mut question = Question::new(format!("No field has the column `{place}` any more."));
    for new in gap.missing_columns.iter().filter(|column| !column.is_folded_copy()) {
        question.offer(format!("--rename {place}={}", new.name), "keeps its values");
    }
    question.offer(format!("--drop {place}"), "deletes its values permanently");
    question
}

fn about_retyped(table: &str, retyped: &Retyped<'_>, answers: &Answers<'_>) -> Vec<Question> {
    let Retyped { column, was, conversion } = retyped;
    let place = format!("{table}.{}", column.name);
    match conversion {
        Conversion::Keep | Conversion::WholeNumberToDecimal => Vec::new(),
        Conversion::Unknown => {
            let now = type_in_words(column);
            let mut question =
                Question::new(format!("`{place}` holds {was}, and is to hold {now}."));
            let effect = "deletes its values, after a marked place where your SQL can convert them";
            question.offer(format!("--drop {place}"), effect);
            vec![question]
        }
        Conversion::ChoicesRemoved(removed) => {
            let open = removed
                .iter()
                .filter(|choice| successor(&place, column, choice, answers).is_none());
            open.map(|choice| about_removed_choice(&place, column, choice)).collect()
        }
    }
}

/// What takes the place of a removed choice, if that is settled.
pub(super) fn successor(
    place: &str,
    column: &Column,
    choice: &str,
    answers: &Answers<'_>,
) -> Option<Value> {
    let place = format!("{place}.{choice}");
    if column.nullable && answers.drops(&place) {
        return Some(Value::Null(column.kind));
    }
    let new = answers.new_name(&place)?;
    column.content.choices().iter().any(|choice| choice == new).then(|| new.into())
}

fn about_removed_choice(place: &str, column: &Column, choice: &str) -> Question {
    let mut question = Question::new(format!("`{place}` no longer has the choice `{choice}`."));
    let others = column.content.choices().join("|");
    question.offer(format!("--rename {place}.{choice}={others}"), "gives its records that choice");
    if column.nullable {
        question.offer(format!("--drop {place}.{choice}"), "leaves its records with none");
    }
    question
}

fn about_required(table: &str, column: &Column) -> Question {
    let place = format!("{table}.{}", column.name);
    let mut question = Question::new(format!(
        "`{place}` is required, and stored records may have no value for it."
    ));
    if takes_one_value_for_all(column) {
        question.offer(format!("--fill {place}=VALUE"), "gives them that value");
    }
    let effect = "fails while there are any; a marked place lets your SQL fill them";
    question.offer(format!("--no-fill {place}"), effect);
    question
}
