//! Turns the tree into a statement for one database.

use std::fmt::Write as _;

use uuid::Uuid;

use super::{Alias, Expr, NamedSelect, Op, Order, Parents, Period, Select, Write};
use crate::dialect::{Dialect, quoted};
use crate::statement::Bind;
use crate::{Error, Kind, Reach, Result, Statement, Table, Value, fold};

pub(crate) struct Render {
    dialect: Dialect,
    reach: Reach,
    sql: String,
    binds: Vec<Bind>,
    /// The number of the parameter that holds the area, once a table has needed it.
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

    /// What follows a `WITH`. Unless they are `materialized`, the conditions of the longer
    /// statement reach the tables' indexes.
    pub(crate) fn named_selects(
        mut self,
        all: &[NamedSelect],
        materialized: bool,
    ) -> Result<Statement> {
        let how = if materialized { "MATERIALIZED" } else { "NOT MATERIALIZED" };
        self.each(all, ", ", |out, named| {
            put!(out, "{} (", quoted(&named.name));
            out.each(&named.columns, ", ", |out, name| put!(out, "{}", quoted(name)));
            put!(out, ") AS {how} (");
            out.select(&named.select);
            put!(out, ")");
        });
        self.finish()
    }

    pub(crate) fn write_statement(mut self, write: Write<'_>) -> Result<Statement> {
        match write {
            Write::Insert(table, row) => self.insert(table, &[row]),
            Write::InsertAll(table, rows) => self.insert(table, rows),
            Write::Update(table, row) => self.update(table, row),
            Write::UpdateAll(table, values, ids) => self.update_all(table, values, ids),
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
        self.each(cells(table, rows[0]), ", ", |out, (name, _)| put!(out, "\"{name}\""));
        if table.in_area {
            put!(self, ", area_id");
        }
        put!(self, ") VALUES ");
        self.each(rows, ", ", |out, row| {
            put!(out, "(");
            out.each(cells(table, row), ", ", |out, (_, value)| out.bind(value));
            if table.in_area {
                put!(out, ", ");
                out.area(table);
            }
            put!(out, ")");
        });
    }

    fn update(&mut self, table: &'static Table, row: &[Value]) {
        put!(self, "UPDATE \"{}\" AS t0 SET ", table.name);
        let after_id = cells(table, row).skip(1);
        self.each(after_id, ", ", |out, (name, value)| {
            put!(out, "\"{name}\" = ");
            out.bind(value);
        });
        let root = Alias::root(table);
        self.filter(root, &root.id().equals(row[0].clone()));
    }

    fn update_all(&mut self, table: &'static Table, values: &[(usize, Value)], ids: &[Uuid]) {
        put!(self, "UPDATE \"{}\" AS t0 SET ", table.name);
        self.each(values, ", ", |out, (column, value)| {
            put!(out, "\"{}\" = ", table.columns[*column].name);
            out.bind(value.clone());
        });
        let root = Alias::root(table);
        let ids = ids.iter().copied().map(Value::Uuid).collect();
        self.filter(root, &root.id().is_in(ids));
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
        put!(self, "SELECT ");
        if select.columns.is_empty() {
            put!(self, "1");
        }
        self.each(select.columns.iter().enumerate(), ", ", |out, (at, (column, _))| {
            out.expr(column);
            put!(out, " AS c{at}");
        });
        if let Some(parents) = &select.page_per {
            self.page_per_parent(select, parents);
            self.order(&select.order);
            return;
        }
        self.source(select);
        if select.group_by > 0 {
            put!(self, " GROUP BY ");
            self.each(1..=select.group_by, ", ", |out, at| put!(out, "{at}"));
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
    fn page_per_parent(&mut self, select: &Select, parents: &Parents) {
        let Alias { table, depth } = select.from;
        let ids = parents.ids.iter().copied().map(Value::Uuid).collect();
        let ids = self.add_parameter(Bind::Many(Kind::Uuid, ids));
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
        if select.stand_ins.is_empty() {
            put!(self, " FROM \"{}\" AS t{depth}", table.name);
            self.filter(select.from, &select.filter);
            return;
        }
        put!(self, " FROM (");
        self.each(&select.stand_ins, " UNION ALL ", |out, row| out.stand_in(table, row));
        put!(self, ") AS t{depth} WHERE ");
        self.expr(&select.filter);
    }

    fn stand_in(&mut self, table: &Table, row: &[Value]) {
        put!(self, "SELECT ");
        self.each(cells(table, row), ", ", |out, (name, value)| {
            let is_text = value.kind() == Kind::Text;
            out.bind(value);
            // As the table's column has, or the stand-in would compare otherwise than the row.
            if is_text && out.dialect == Dialect::Postgres {
                put!(out, " COLLATE \"C\"");
            }
            put!(out, " AS \"{name}\"");
        });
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
        let at = match self.area_bind {
            Some(at) => at,
            None => self.add_parameter(Bind::One(Value::Uuid(area))),
        };
        self.area_bind = Some(at);
        put!(self, "${at}");
    }

    fn order(&mut self, order: &[Order]) {
        if !order.is_empty() {
            put!(self, " ORDER BY ");
        }
        self.each(order, ", ", |out, Order { key, descending }| {
            out.expr(key);
            if *descending {
                put!(out, " DESC");
            }
            // Without the clause an index can be read backwards, so it is left out where it can be.
            let required = matches!(key, Expr::Key(from, at) if !from.table.columns[*at].nullable);
            if !required {
                put!(out, " NULLS LAST");
            }
        });
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Always(true) => put!(self, "TRUE"),
            Expr::Always(false) => put!(self, "FALSE"),
            Expr::Value(value) => self.bind(value.clone()),
            Expr::Column(from, at) => {
                put!(self, "t{}.\"{}\"", from.depth, from.table.columns[*at].name);
            }
            Expr::Key(from, at) => {
                put!(self, "t{}.\"{}\"", from.depth, from.table.columns[*at].key_name());
            }
            Expr::And(parts) => self.joined(parts, " AND "),
            Expr::Or(parts) => self.joined(parts, " OR "),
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
                let at = self.add_parameter(Bind::Many(kind, values.clone()));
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
            Expr::Exists(select) => {
                put!(self, "EXISTS ");
                self.subquery(select);
            }
            Expr::Scalar(select) => self.subquery(select),
            Expr::When(condition, value) => {
                self.around("CASE WHEN ", condition, " THEN ");
                self.around("", value, " END");
            }
            Expr::Coalesce(first, second) => {
                self.around("COALESCE(", first, ", ");
                self.around("", second, ")");
            }
            Expr::Member(object, key, kind) => self.member(object, key, *kind),
            Expr::Selected(at) => put!(self, "c{at}"),
            Expr::Count => put!(self, "COUNT(*)"),
            Expr::Sum(inner) => self.around("CAST(SUM(", inner, ") AS BIGINT)"),
            Expr::Period(inner, kind, period) => self.period(inner, *kind, *period),
        }
    }

    fn joined(&mut self, parts: &[Expr], operator: &str) {
        put!(self, "(");
        self.each(parts, operator, Self::expr);
        put!(self, ")");
    }

    fn subquery(&mut self, select: &Select) {
        put!(self, "(");
        self.select(select);
        put!(self, ")");
    }

    fn period(&mut self, moment: &Expr, kind: Kind, period: Period) {
        // The day is written out, and cut to the period.
        put!(self, "substr(");
        match (self.dialect, kind) {
            (Dialect::Postgres, Kind::Date) => {
                self.around("to_char(CAST(", moment, " AS timestamp), 'YYYY-MM-DD')");
            }
            (Dialect::Postgres, _) => {
                self.around("to_char((", moment, ") AT TIME ZONE 'UTC', 'YYYY-MM-DD')");
            }
            (Dialect::Sqlite, Kind::Date) => self.expr(moment),
            // Division rounds towards zero, so the count first starts from the year 1.
            (Dialect::Sqlite, _) => {
                self.around("date((", moment, " + 62135596800000000) / 1000000");
                put!(self, " - 62135596800, 'unixepoch')");
            }
        }
        let length = match period {
            Period::Year => "YYYY".len(),
            Period::Month => "YYYY-MM".len(),
            Period::Day => "YYYY-MM-DD".len(),
        };
        put!(self, ", 1, {length})");
    }

    fn member(&mut self, object: &Expr, key: &str, kind: Kind) {
        let key = match self.dialect {
            Dialect::Postgres => key.to_owned(),
            // SQLite takes a path, in which any key can stand as a JSON string.
            Dialect::Sqlite => format!("$.{}", serde_json::Value::from(key)),
        };
        self.around("(CAST(", object, " ->> ");
        self.bind(Value::Text(key));
        match (kind, self.dialect) {
            (Kind::Int, _) => put!(self, " AS BIGINT))"),
            (_, Dialect::Postgres) => put!(self, " AS TEXT) COLLATE \"C\")"),
            (_, Dialect::Sqlite) => put!(self, " AS TEXT))"),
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
            if at > 0 {
                self.sql.push_str(between);
            }
            render(self, item);
        }
    }

    fn bind(&mut self, value: Value) {
        let at = self.add_parameter(Bind::One(value));
        put!(self, "${at}");
    }

    /// Gives the parameter's number.
    fn add_parameter(&mut self, bind: Bind) -> usize {
        self.binds.push(bind);
        self.binds.len()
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
