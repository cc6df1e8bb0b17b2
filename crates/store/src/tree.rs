//! A small SQL tree for statements that are put together at run time.
//!
//! Rendering adds the transaction's area to every area table in the tree, subqueries included,
//! and fails if there is none. This is the first wall between areas.
//!
//! Logic is two-valued: a comparison with null is false, and its negation is true.

mod render;

pub(crate) use render::Render;
use uuid::Uuid;

use crate::{Kind, Table, Value};

/// One use of a table in a statement.
#[derive(Clone, Copy, Debug)]
pub struct Alias {
    /// The table.
    pub table: &'static Table,
    /// How deep in subqueries it stands, which tells it from every other table in scope.
    pub depth: u16,
}

impl Alias {
    /// The table of an outermost select.
    pub fn root(table: &'static Table) -> Self {
        Self { table, depth: 0 }
    }

    /// The table of a subquery that may refer to this one.
    pub fn inner(self, table: &'static Table) -> Self {
        Self { table, depth: self.depth + 1 }
    }

    /// The id column.
    pub fn id(self) -> Expr {
        self.column(0)
    }

    /// A column, by its position in the table.
    pub fn column(self, at: usize) -> Expr {
        Expr::Column(self, at)
    }

    /// What a column is sorted and matched by: its folded copy if it has one.
    pub fn key(self, at: usize) -> Expr {
        Expr::Key(self, at)
    }
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Op {
    Eq,
    Lt,
    Lte,
    Gt,
    Gte,
}

/// A value or a condition.
#[derive(Clone, Debug)]
pub enum Expr {
    /// A constant condition.
    Always(bool),
    /// A parameter.
    Value(Value),
    /// See [`Alias::column`].
    Column(Alias, usize),
    /// See [`Alias::key`].
    Key(Alias, usize),
    /// All of two or more.
    And(Vec<Expr>),
    /// Any of two or more.
    Or(Vec<Expr>),
    /// False or null.
    Not(Box<Expr>),
    /// Is null.
    IsNull(Box<Expr>),
    /// A comparison.
    Compare(Box<Expr>, Op, Box<Expr>),
    /// One of at least one value, all of one type.
    In(Box<Expr>, Vec<Value>),
    /// Among the values of the select's one column. The select refers to no table outside it, and
    /// runs once for the whole statement.
    Among(Box<Expr>, Box<Select>),
    /// See [`Expr::on_children`].
    OnChildren(Box<Expr>),
    /// Holds this text, taken literally.
    Contains(Box<Expr>, String),
    /// Ends with this text, taken literally.
    EndsWith(Box<Expr>, String),
    /// The select has a row.
    Exists(Box<Select>),
    /// The one column of the select's one row, or null.
    Scalar(Box<Select>),
    /// The second if the first holds, else null.
    When(Box<Expr>, Box<Expr>),
    /// The first, or the second if that is null.
    Coalesce(Box<Expr>, Box<Expr>),
    /// The text or the integer that a JSON object holds under this key, or null.
    Member(Box<Expr>, String, Kind),
    /// The select's own column at this position, to sort groups by.
    Selected(usize),
    /// The number of rows in the group.
    Count,
    /// The sum of an integer over the group.
    Sum(Box<Expr>),
    /// The period in which a value of this kind, a date or a timestamp, falls in UTC.
    Period(Box<Expr>, Kind, Period),
}

/// A stretch of the calendar. As text it sorts in the order of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    /// Such as `2026`.
    Year,
    /// Such as `2026-03`.
    Month,
    /// Such as `2026-03-04`.
    Day,
}

impl Expr {
    /// All of these conditions. Constants are folded away.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions, true, Self::And)
    }

    /// Any of these conditions. Constants are folded away.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions, false, Self::Or)
    }

    /// `neutral` is the constant that changes nothing, and its opposite decides the whole.
    fn join(
        all: impl IntoIterator<Item = Self>,
        neutral: bool,
        node: fn(Vec<Self>) -> Self,
    ) -> Self {
        let mut kept = Vec::new();
        for condition in all {
            match condition {
                Self::Always(value) if value == neutral => {}
                Self::Always(value) => return Self::Always(value),
                other => kept.push(other),
            }
        }
        match kept.len() {
            0 => Self::Always(neutral),
            1 => kept.remove(0),
            _ => node(kept),
        }
    }

    /// This and the other.
    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// The opposite.
    pub fn negate(self) -> Self {
        match self {
            Self::Always(value) => Self::Always(!value),
            other => Self::Not(Box::new(other)),
        }
    }

    /// Compares with another expression.
    pub fn compare(self, op: Op, other: Self) -> Self {
        Self::Compare(Box::new(self), op, Box::new(other))
    }

    /// Equals a value.
    pub fn equals(self, value: impl Into<Value>) -> Self {
        self.compare(Op::Eq, Self::Value(value.into()))
    }

    /// Equals one of the values, if there are any.
    pub fn is_in(self, values: Vec<Value>) -> Self {
        if values.is_empty() { Self::Always(false) } else { Self::In(Box::new(self), values) }
    }

    /// Starts with this text. It is a range, so that an index serves it.
    pub fn starts_with(self, prefix: &str) -> Self {
        let from = self.clone().compare(Op::Gte, Self::Value(prefix.into()));
        // The range ends at the prefix with its last character raised by one. The greatest
        // character cannot be raised, so then the one before it is.
        let mut end = prefix.to_owned();
        while let Some(last) = end.pop() {
            if let Some(next) = (last..=char::MAX).nth(1) {
                end.push(next);
                return from.and(self.compare(Op::Lt, Self::Value(end.into())));
            }
        }
        from
    }

    /// Some row of `from` meets the condition.
    pub fn exists(from: Alias, condition: Self) -> Self {
        match condition {
            Self::Always(false) => condition,
            _ => Self::Exists(Box::new(Select::new(from, condition))),
        }
    }

    /// This is the id of a row of `from` that meets a condition on that row alone.
    pub fn is_id_of(self, from: Alias, condition: Self) -> Self {
        if let Self::Always(false) = condition {
            return condition;
        }
        let mut select = Select::new(from, condition);
        select.columns.push((from.id(), Kind::Uuid));
        Self::Among(Box::new(self), Box::new(select))
    }

    /// Marks a condition on the children of one parent, which are to be found by that parent.
    ///
    /// SQLite has no statistics here. It would as soon find them by an index that serves this
    /// condition, and so read every parent's children for each parent.
    pub fn on_children(self) -> Self {
        match self {
            Self::Always(_) => self,
            other => Self::OnChildren(Box::new(other)),
        }
    }

    /// This value, computed over the rows of `from` that meet the condition.
    pub fn within(self, kind: Kind, from: Alias, condition: Self) -> Self {
        let mut select = Select::new(from, condition);
        select.columns.push((self, kind));
        Self::Scalar(Box::new(select))
    }

    /// This value where the condition holds, and null elsewhere.
    pub fn only_if(self, condition: Self) -> Self {
        match condition {
            Self::Always(true) => self,
            _ => Self::When(Box::new(condition), Box::new(self)),
        }
    }
}

/// One sort key. Nulls go last in either direction.
#[derive(Clone, Debug)]
pub struct Order {
    /// What to sort by.
    pub key: Expr,
    /// Whether the largest comes first.
    pub descending: bool,
}

/// A query on one table.
#[derive(Clone, Debug)]
pub struct Select {
    /// The table.
    pub from: Alias,
    /// Rows to query in place of the table, if any: they were just written, or are now deleted.
    /// See [`batches`](crate::batches).
    pub stand_ins: Vec<Vec<Value>>,
    /// What to return.
    pub columns: Vec<(Expr, Kind)>,
    /// Which rows.
    pub filter: Expr,
    /// How many of the first columns the rows are grouped by.
    pub group_by: usize,
    /// The sort keys.
    pub order: Vec<Order>,
    /// How many rows to skip, and how many to return.
    pub page: Option<(i64, i64)>,
    /// Gives a page for each of several parents, in place of one in all.
    pub page_per: Option<Parents>,
}

/// The records whose children a [`Select`] reads.
#[derive(Clone, Debug)]
pub struct Parents {
    /// The children's column that holds the id of their parent.
    pub column: usize,
    /// The parents' ids, each once.
    pub ids: Vec<Uuid>,
}

impl Select {
    /// All matching rows, with no columns yet.
    pub fn new(from: Alias, filter: Expr) -> Self {
        Self {
            from,
            stand_ins: Vec::new(),
            columns: Vec::new(),
            filter,
            group_by: 0,
            order: Vec::new(),
            page: None,
            page_per: None,
        }
    }

    /// The result, in no order, if all that is asked for is cells of the stand-ins.
    pub(crate) fn answer_without_database(&self) -> Option<Vec<Vec<Value>>> {
        let is_unfiltered = matches!(self.filter, Expr::Always(true)) && self.page.is_none();
        if self.stand_ins.is_empty() || !is_unfiltered {
            return None;
        }
        let answer = |row: &Vec<Value>| {
            let cell = |(column, _): &(Expr, Kind)| match column {
                Expr::Column(_, at) => Some(row[*at].clone()),
                _ => None,
            };
            self.columns.iter().map(cell).collect::<Option<Vec<Value>>>()
        };
        self.stand_ins.iter().map(answer).collect()
    }
}

/// A select that a longer statement reads as if it were a table.
#[derive(Clone, Debug)]
pub struct NamedSelect {
    /// The table's name.
    pub name: String,
    /// A name for each of the select's columns.
    pub columns: Vec<String>,
    /// Its rows.
    pub select: Select,
}

/// A change to a table. A row is a value for each column of its table.
#[derive(Clone, Copy, Debug)]
pub enum Write<'a> {
    /// Adds the row.
    Insert(&'static Table, &'a [Value]),
    /// Stores the row in place of the one with its id.
    Update(&'static Table, &'a [Value]),
    /// Removes the row with this id.
    Delete(&'static Table, Uuid),
    /// Adds these rows, of which there is at least one. See [`batches`](crate::batches).
    InsertAll(&'static Table, &'a [&'a [Value]]),
    /// Gives these columns these values, in the rows with these ids. No column is folded text.
    UpdateAll(&'static Table, &'a [(usize, Value)], &'a [Uuid]),
    /// Removes the rows with these ids.
    DeleteAll(&'static Table, &'a [Uuid]),
}

impl Write<'_> {
    pub(crate) fn rows(self) -> usize {
        match self {
            Self::Insert(..) | Self::Update(..) | Self::Delete(..) => 1,
            Self::InsertAll(_, rows) => rows.len(),
            Self::UpdateAll(_, _, ids) | Self::DeleteAll(_, ids) => ids.len(),
        }
    }
}
