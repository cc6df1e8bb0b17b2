//! Custom fields in SQL. Their keys are parameters, so a statement's text depends only on types.

use areaway_core::__private::Rules;
use areaway_core::{Error, Result, fold};
use areaway_store::tree::Expr;
use areaway_store::{Kind, Value};

use super::{Aliased, Compiler, Form};
use crate::condition::{SortKey, Test};
use crate::custom::Custom;
use crate::custom::index::{self, Entry, comparable};

impl Compiler<'_> {
    pub(super) fn custom_test(
        &mut self,
        list: Aliased,
        (entry, test): &(Entry, Test),
        rules: Rules,
    ) -> Result<Expr> {
        let value = self.custom_value(list, entry, rules)?;
        Ok(match test {
            Test::Null => Expr::IsNull(Box::new(value)),
            Test::In(others) | Test::InAnyCase(others) => {
                value.is_in(others.iter().map(comparable).collect())
            }
            Test::Compare(op, other) => value.compare(*op, Expr::Value(comparable(other))),
            Test::Contains(text) => Expr::Contains(Box::new(value), fold(text)),
            Test::StartsWith(text) => value.starts_with(&fold(text)),
            Test::EndsWith(text) => Expr::EndsWith(Box::new(value), fold(text)),
            Test::Asked(_) | Test::Custom(_) => return Err(unresolved()),
        })
    }

    pub(super) fn custom_sort_key(
        &mut self,
        list: Aliased,
        key: &SortKey,
        rules: Rules,
    ) -> Result<Expr> {
        let entry = key.entry().ok_or_else(unresolved)?;
        let Some(relation) = key.through else { return self.custom_value(list, entry, rules) };
        let (parent, picked) = self.parent(list, relation, rules)?;
        let value = self.custom_value(parent, entry, rules)?;
        Ok(value.within(entry.form.kind(), parent.alias, picked))
    }

    /// A column to group by, in which text keeps its letter case.
    pub(crate) fn custom_column(
        &mut self,
        list: Aliased,
        entry: &Entry,
        rules: Rules,
    ) -> Result<(Expr, Kind)> {
        let value = self.custom_value(list, entry, rules)?;
        if entry.form != index::Form::Text {
            return Ok((value, entry.form.kind()));
        }
        let values = list.column(custom_of(list)?.values, Form::Stored)?;
        let as_written = Expr::Member(Box::new(values), entry.key.clone(), Kind::Text);
        let has_value = Expr::IsNull(Box::new(value.clone())).negate();
        // A record that spells the key otherwise gives its folded text.
        Ok((Expr::Coalesce(Box::new(as_written.only_if(has_value)), Box::new(value)), Kind::Text))
    }

    fn custom_value(&mut self, list: Aliased, entry: &Entry, rules: Rules) -> Result<Expr> {
        let custom = custom_of(list)?;
        let owners = entry.owners.iter().copied().map(Value::Uuid).collect();
        let is_declared = list.column(custom.owner, Form::Stored)?.is_in(owners);
        let readable = self.readable(list, custom.values, rules)?;
        let entries = list.column(custom.index, Form::Stored)?;
        let value = Expr::Member(Box::new(entries), entry.form.name(&entry.key), entry.form.kind());
        Ok(value.only_if(is_declared.and(readable)))
    }
}

fn custom_of(list: Aliased) -> Result<Custom> {
    let has_none = || Error::internal(format!("`{}` has no custom fields", list.shape.key));
    list.shape.custom.ok_or_else(has_none)
}

pub(super) fn unresolved() -> Error {
    Error::internal("a custom field has not been looked up")
}
