//! Which tables are ours. Another program may have put its own in the same schema.

use std::collections::BTreeSet;

use super::{LEDGER, Migrations};
use crate::connection::Dialect;

/// Every table that the migrations create, or rename one to. Some may have been dropped since.
pub(crate) fn own_tables(owners: &[&Migrations], dialect: Dialect) -> BTreeSet<String> {
    let steps = owners.iter().flat_map(|owner| owner.steps);
    let mut tables: BTreeSet<_> = steps.flat_map(|step| named_tables(step.sql(dialect))).collect();
    tables.insert(LEDGER.to_owned());
    tables
}

fn named_tables(sql: &str) -> Vec<String> {
    let code = sql.lines().map(|line| line.split("--").next().unwrap_or_default());
    let words: Vec<&str> = code
        .flat_map(|line| line.split(|it: char| it.is_whitespace() || "();".contains(it)))
        .filter(|word| !word.is_empty())
        .filter(|word| {
            !["if", "not", "exists", "unlogged", "virtual"].iter().any(|it| is(word, it))
        })
        .collect();
    let mut tables = Vec::new();
    for window in words.windows(3) {
        let creates = is(window[0], "create") && is(window[1], "table");
        let renames = is(window[0], "rename") && is(window[1], "to");
        if creates || renames {
            let name = window[2].rsplit('.').next().unwrap_or_default();
            tables.push(match name.strip_prefix('"') {
                Some(quoted) => quoted.trim_end_matches('"').to_owned(),
                None => name.to_lowercase(),
            });
        }
    }
    tables
}

fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

#[cfg(test)]
mod tests {
    #[test]
    fn tables_are_found_however_the_statement_is_written() {
        let sql = "-- create table remark\nCREATE TABLE \"Cards\" (id uuid);
                   create unlogged table if not exists\n public.Notes(id uuid REFERENCES theirs);
                   ALTER TABLE notes RENAME TO memos; ALTER TABLE theirs ADD size bigint";
        assert_eq!(super::named_tables(sql), ["Cards", "notes", "memos"]);
    }
}
