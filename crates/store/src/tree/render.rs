//! Turns the tree into a statement for one database.

use std::fmt::Write as _;

use super::{Alias, Expr, Op, Order, Parents, Select, Write};
use crate::connection::Dialect;
use crate::statement::Bind;
use crate::{Column, Error, Kind, Reach, Result, Statement, Table, Value, fold};

pub(crate) struct Render {
    dialect: Dialect,
    reach: Reach,
    sql: String,
    binds: Vec<Bind>,
    area_bind: Option<usize>,
    /// An area table that was met with no area to limit it to.
    unwalled: Option<&'static Table>,
}

macro_rules! put {
    ($render:expr, $($format:tt)*) => {{
        // Writing to a String cannot fail.
        let _ = write!($render.sql, $($format)*);
    }};
}

impl Render {
    pub(crate) fn new(dialect: Dialect, reach: Reach) -> Self {
        let sql = String::with_capacity(512);
        Self { dialect, reach, sql, binds: Vec::new(), area_bind: None, unwalled: None }
    }

    pub(crate) fn select_statement(mut self, select: &Select) -> Result<Statement> {
        self.select(select);
        self.finish()
    }

    pub(crate) fn write_statement(mut self, write: Write<'_>) -> Result<Statement> {
        match write {
            Write::Insert(table, row) => self.insert(table, &[row]),
            Write::InsertAll(table, rows) => self.insert(table, rows),
            Write::Update(table, row) => {
                put!(self, "UPDATE \"{}\" AS t0 SET ", table.name);
                self.each(cells(table, row).skip(1), ", ", |r, (name, value)| {
                    put!(r, "\"{name}\" = ");
                    r.bind(value);
                });
                self.filter(Alias::root(table), &Alias::root(table).id().equals(row[0].clone()));
            }
            Write::Delete(table, id) => self.delete(table, &Alias::root(table).id().equals(id)),
            Write::DeleteAll(table, ids) => {
                let ids = ids.iter().copied().map(Value::Uuid).collect();
                self.delete(table, &Alias::root(table).id().is_in(ids));
            }
        }
        self.finish()
    }

    fn insert(&mut self, table: &'static Table, rows: &[&[Value]]) {
        put!(self, "INSERT INTO \"{}\" (", table.name);
        self.each(cells(table, rows[0]), ", ", |r, (name, _)| put!(r, "\"{name}\""));
        put!(self, "{}) VALUES ", if table.in_area { ", area_id" } else { "" });
        self.each(rows, ", ", |r, row| {
            put!(r, "(");
            r.each(cells(table, row), ", ", |r, (_, value)| r.bind(value));
            if table.in_area {
                put!(r, ", ");
                r.area(table);
            }
            put!(r, ")");
        });
    }

    fn delete(&mut self, table: &'static Table, filter: &Expr) {
        put!(self, "DELETE FROM \"{}\" AS t0", table.name);
        self.filter(Alias::root(table), filter);
    }

    fn finish(self) -> Result<Statement> {
        match self.unwalled {
            None => Ok(Statement { sql: self.sql, binds: self.binds }),
            Some(table) => Err(Error::Statement(format!(
                "`{}` belongs to an area, and this transaction has none",
                table.name
            ))),
        }
    }

    fn select(&mut self, select: &Select) {
        put!(self, "SELECT {}", if select.columns.is_empty() { "1" } else { "" });
        self.each(select.columns.iter().enumerate(), ", ", |r, (at, (column, _))| {
            r.expr(column);
            put!(r, " AS c{at}");
        });
        if let Some(parents) = &select.page_per {
            self.pages(select, parents);
            return self.order(&select.order);
        }
        self.source(select);
        if select.group_by > 0 {
            put!(self, " GROUP BY ");
            self.each(1..=select.group_by, ", ", |r, at| put!(r, "{at}"));
        }
        self.page(select);
    }

    fn page(&mut self, select: &Select) {
        self.order(&select.order);
        if let Some((skip, take)) = select.page {
            put!(self, " LIMIT ");
            self.bind(Value::Int(take));
            put!(self, " OFFSET ");
            self.bind(Value::Int(skip));
        }
    }

    /// A subquery with a limit runs for each parent, so that an index gives its first children
    /// and the others are not read.
    fn pages(&mut self, select: &Select, parents: &Parents) {
        let Alias { table, depth } = select.from;
        let ids = parents.ids.iter().copied().map(Value::Uuid).collect();
        self.binds.push(Bind::Many(Kind::Uuid, ids));
        let ids = self.binds.len();
        match self.dialect {
            Dialect::Postgres => {
                put!(self, " FROM unnest(${ids}) AS parent(value)");
                put!(self, " CROSS JOIN LATERAL (SELECT t{depth}.*");
            }
            // SQLite has no lateral join, so its subquery gives the ids of the rows to join.
            Dialect::Sqlite => {
                put!(self, " FROM json_each(${ids}) AS parent");
                put!(self, " CROSS JOIN \"{}\" AS t{depth}", table.name);
                self.filter(select.from, &select.from.id());
                self.around(" IN (SELECT ", &select.from.id(), "");
            }
        }
        self.source(select);
        self.around(" AND ", &select.from.column(parents.column), " = parent.value");
        self.page(select);
        match self.dialect {
            Dialect::Postgres => put!(self, ") AS t{depth}"),
            Dialect::Sqlite => put!(self, ")"),
        }
    }

    fn source(&mut self, select: &Select) {
        let Alias { table, depth } = select.from;
        let Some(row) = &select.stand_in else {
            put!(self, " FROM \"{}\" AS t{depth}", table.name);
            return self.filter(select.from, &select.filter);
        };
        put!(self, " FROM (SELECT ");
        self.each(cells(table, row), ", ", |r, (name, value)| {
            let collate = r.dialect == Dialect::Postgres && value.kind() == Kind::Text;
            r.bind(value);
            put!(r, "{} AS \"{name}\"", if collate { " COLLATE \"C\"" } else { "" });
        });
        put!(self, ") AS t{depth} WHERE ");
        self.expr(&select.filter);
    }

    fn filter(&mut self, from: Alias, filter: &Expr) {
        put!(self, " WHERE ");
        if from.table.in_area {
            put!(self, "t{}.area_id = ", from.depth);
            self.area(from.table);
            put!(self, " AND ");
        }
        self.expr(filter);
    }

    fn area(&mut self, table: &'static Table) {
        let Reach::Area(area) = self.reach else {
            self.unwalled = Some(table);
            return;
        };
        let at = *self.area_bind.get_or_insert_with(|| {
            self.binds.push(Bind::One(Value::Uuid(area)));
            self.binds.len()
        });
        put!(self, "${at}");
    }

    fn order(&mut self, order: &[Order]) {
        put!(self, "{}", if order.is_empty() { "" } else { " ORDER BY " });
        self.each(order, ", ", |r, Order { key, descending }| {
            // Without the clause an index can be read backwards, so it is left out where it can be.
            let required = matches!(key, Expr::Key(from, at) if !from.table.columns[*at].nullable);
            r.around("", key, if *descending { " DESC" } else { "" });
            put!(r, "{}", if required { "" } else { " NULLS LAST" });
        });
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Always(value) => put!(self, "{}", if *value { "TRUE" } else { "FALSE" }),
            Expr::Value(value) => self.bind(value.clone()),
            Expr::Column(from, at) | Expr::Key(from, at) => {
                let Column { name, folded, .. } = &from.table.columns[*at];
                let suffix = if *folded && matches!(expr, Expr::Key(..)) { "_fold" } else { "" };
                put!(self, "t{}.\"{name}{suffix}\"", from.depth);
            }
            Expr::And(parts) | Expr::Or(parts) => {
                put!(self, "(");
                let word = if matches!(expr, Expr::And(_)) { " AND " } else { " OR " };
                self.each(parts, word, Self::expr);
                put!(self, ")");
            }
            // `NOT EXISTS` is never null, and planners know it as an anti-join.
            Expr::Not(inner) if matches!(**inner, Expr::Exists(_)) => {
                self.around("(NOT ", inner, ")");
            }
            Expr::Not(inner) => self.around("((", inner, ") IS NOT TRUE)"),
            Expr::IsNull(inner) => self.around("(", inner, " IS NULL)"),
            Expr::Compare(left, op, right) => {
                let op = match op {
                    Op::Eq => " = ",
                    Op::Lt => " < ",
                    Op::Lte => " <= ",
                    Op::Gt => " > ",
                    Op::Gte => " >= ",
                };
                self.around("(", left, op);
                self.around("", right, ")");
            }
            Expr::In(inner, values) => {
                self.around("(", inner, "");
                let kind = values.first().map_or(Kind::Text, Value::kind);
                self.binds.push(Bind::Many(kind, values.clone()));
                let at = self.binds.len();
                match self.dialect {
                    Dialect::Postgres => put!(self, " = ANY(${at}))"),
                    Dialect::Sqlite => put!(self, " IN (SELECT value FROM json_each(${at})))"),
                }
            }
            // Without `IS TRUE` a planner may make a join of it, and run the select for each row.
            Expr::Among(inner, select) => {
                self.around("((", inner, " IN (");
                self.select(select);
                put!(self, ")) IS TRUE)");
            }
            Expr::OnChildren(inner) => match self.dialect {
                Dialect::Postgres => self.expr(inner),
                Dialect::Sqlite => self.around("((", inner, ") IS TRUE)"),
            },
            Expr::Contains(inner, text) => self.like(inner, text, "%"),
            Expr::EndsWith(inner, text) => self.like(inner, text, ""),
            Expr::Exists(select) | Expr::Scalar(select) => {
                put!(self, "{}(", if matches!(expr, Expr::Exists(_)) { "EXISTS " } else { "" });
                self.select(select);
                put!(self, ")");
            }
            Expr::When(condition, value) => {
                self.around("CASE WHEN ", condition, " THEN ");
                self.around("", value, " END");
            }
            Expr::Coalesce(first, second) => {
                self.around("COALESCE(", first, ", ");
                self.around("", second, ")");
            }
            Expr::Selected(at) => put!(self, "c{at}"),
            Expr::Count => put!(self, "COUNT(*)"),
            Expr::Sum(inner) => self.around("CAST(SUM(", inner, ") AS BIGINT)"),
        }
    }

    fn like(&mut self, inner: &Expr, text: &str, tail: &str) {
        let literal = text.replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_");
        self.around("(", inner, " LIKE ");
        self.bind(Value::Text(format!("%{literal}{tail}")));
        put!(self, " ESCAPE '\\')");
    }

    fn around(&mut self, before: &str, expr: &Expr, after: &str) {
        self.sql.push_str(before);
        self.expr(expr);
        self.sql.push_str(after);
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        between: &str,
        mut render: impl FnMut(&mut Self, T),
    ) {
        for (at, item) in items.into_iter().enumerate() {
            self.sql.push_str(if at == 0 { "" } else { between });
            render(self, item);
        }
    }

    fn bind(&mut self, value: Value) {
        self.binds.push(Bind::One(value));
        put!(self, "${}", self.binds.len());
    }
}

/// A row's columns by name, with the folded copies.
fn cells<'a>(table: &'a Table, row: &'a [Value]) -> impl Iterator<Item = (String, Value)> + 'a {
    table.columns.iter().zip(row).flat_map(|(column, value)| {
        let folded = column.folded.then(|| match value {
            Value::Text(text) => (column.key_name(), Value::Text(fold(text))),
            other => (column.key_name(), other.clone()),
        });
        std::iter::once((column.name.clone(), value.clone())).chain(folded)
    })
}
