//! Reads rows, and works out what the caller may see of each.

use areaway_core::__private::{Scalar, Session, View};
use areaway_core::{Error, Result};
use areaway_store::tree::{Expr, Order, Parents, Select};
use areaway_store::{Kind, Value};
use uuid::Uuid;

use crate::compile::{At, Compiler};
use crate::filter::Condition;
use crate::row::{Row, Sight};
use crate::shape::{FieldShape, ID, Operation, Relation, Shape, Source};

#[derive(Clone)]
pub(crate) struct Load {
    pub(crate) shape: &'static Shape,
    pub(crate) filter: Condition,
    /// Whether rows that the caller may not query are loaded too, marked as such.
    pub(crate) lifted: bool,
    /// A further rule that the rows must pass, unless lifted.
    pub(crate) also: Option<Operation>,
    /// Each field, and whether it is descending.
    pub(crate) order: Vec<(usize, bool)>,
    pub(crate) page: Option<(i64, i64)>,
    /// A relation, and those of its targets that each get a page.
    pub(crate) page_per: Option<(usize, Vec<Uuid>)>,
    pub(crate) counts: Vec<(Relation, Condition)>,
    /// Spares the lookups of other fields, and their columns if no rule or function needs them.
    pub(crate) only: Option<Vec<usize>>,
    /// Cells to judge in place of the table's rows.
    pub(crate) stand_in: Option<Vec<Value>>,
}

/// A yes or no about each row.
#[derive(Clone, Copy)]
enum Flag {
    Always(bool),
    Column(usize),
}

/// Where in a selected row everything is.
struct Layout {
    wanted: Vec<bool>,
    cells: Vec<Option<usize>>,
    /// For each field, whether its target is visible, if it is a relation.
    reachable: Vec<Flag>,
    visible: Flag,
    first_count: usize,
}

impl Load {
    pub(crate) fn new(shape: &'static Shape, filter: Condition, lifted: bool) -> Self {
        Self {
            shape,
            filter,
            lifted,
            also: None,
            order: Vec::new(),
            page: None,
            page_per: None,
            counts: Vec::new(),
            only: None,
            stand_in: None,
        }
    }

    pub(crate) fn by_id(shape: &'static Shape, id: Uuid, lifted: bool) -> Self {
        Self::new(shape, Condition::is(ID, id.into()), lifted)
    }

    /// The matching rows, with no columns yet.
    pub(crate) fn select(&self, compiler: &mut Compiler<'_>) -> Result<Select> {
        let at = At::root(self.shape);
        let (mut filter, mut allowed) = (Expr::Always(false), Vec::new());
        if !self.lifted {
            allowed.push(compiler.require_visible(at)?);
            allowed.extend(self.also.map(|operation| compiler.rule(at, operation)).transpose()?);
        }
        if !self.filter.has_unknown() {
            filter = compiler.condition(at, &self.filter, !self.lifted)?;
        }
        Ok(Select::new(at.alias, Expr::all([filter].into_iter().chain(allowed))))
    }

    pub(crate) async fn count(&self, session: &mut Session) -> Result<i64> {
        let mut select = self.select(&mut Compiler::new(session.view()))?;
        select.columns.push((Expr::Count, Kind::Int));
        let rows = session.tx()?.select(&select).await?;
        Ok(rows.into_iter().flatten().map(integer).sum())
    }

    pub(crate) async fn exists(&self, session: &mut Session) -> Result<bool> {
        let mut select = self.select(&mut Compiler::new(session.view()))?;
        select.page = Some((0, 1));
        Ok(!session.tx()?.select(&select).await?.is_empty())
    }

    /// The ids of at most this many matching rows, in no order.
    pub(crate) async fn ids(&self, session: &mut Session, most: usize) -> Result<Vec<Uuid>> {
        let mut select = self.select(&mut Compiler::new(session.view()))?;
        select.columns.push((select.from.id(), Kind::Uuid));
        select.page = Some((0, most.try_into().unwrap_or(i64::MAX)));
        let rows = session.tx()?.select(&select).await?;
        Ok(rows.iter().flatten().filter_map(Value::uuid).collect())
    }

    pub(crate) async fn first(mut self, session: &mut Session) -> Result<Option<Row>> {
        self.page = Some((self.page.map_or(0, |(skip, _)| skip), 1));
        Ok(self.rows(session).await?.pop())
    }

    pub(crate) async fn rows(&self, session: &mut Session) -> Result<Vec<Row>> {
        let (select, layout) = self.plan(session.view())?;
        if matches!(select.filter, Expr::Always(false)) {
            return Ok(Vec::new());
        }
        let selected = session.tx()?.select(&select).await?;
        let (shape, view) = (self.shape, session.view());
        // A read tool has had its scopes checked; a write's result is a read that has not.
        let in_scope = !session.may_write() || shape.in_read_scope(view);
        let standing: Vec<_> = shape.fields.iter().map(|field| shape.sight(field, view)).collect();
        let computed = shape.numbered().filter_map(|(at, field)| match &field.source {
            Source::Computed(compute) if layout.wanted[at] => Some((at, compute)),
            _ => None,
        });
        let computed: Vec<_> = computed.collect();
        let mut rows = Vec::with_capacity(selected.len());
        for mut selected in selected {
            let holds = |flag: Flag, selected: &[Value]| match flag {
                Flag::Always(value) => value,
                Flag::Column(at) => selected[at] == Value::Bool(true),
            };
            let cells = shape.fields.iter().zip(&layout.cells).map(|(field, at)| match at {
                Some(at) => std::mem::replace(&mut selected[*at], field.null()),
                None => field.null(),
            });
            let mut row = Row::new(shape, cells.collect());
            (row.visible, row.in_scope) = (holds(layout.visible, &selected), in_scope);
            let sight = shape.numbered().map(|(at, field)| {
                let by_row = || {
                    layout.wanted[at] && shape.permits(&field.read, view, Some(&row)) == Some(true)
                };
                match standing[at] {
                    _ if !holds(layout.reachable[at], &selected) => Sight::Denied,
                    (sight, needs_row) if !needs_row || by_row() => sight,
                    _ => Sight::Denied,
                }
            });
            row.sight = sight.collect();
            row.counts = selected.drain(layout.first_count..).map(integer).collect();
            for (at, compute) in &computed {
                row.cells[*at] = compute(&row)?;
            }
            rows.push(row);
        }
        rows.iter().for_each(|row| session.mention(shape.key, row.id()));
        Ok(rows)
    }

    /// For each field, whether it is asked for. A computed one may rest on any other.
    fn wanted(&self) -> Vec<bool> {
        let computed = |at: &usize| matches!(self.shape.fields[*at].source, Source::Computed(_));
        let only = self.only.as_ref().filter(|only| !only.iter().any(computed));
        (0..self.shape.fields.len()).map(|at| only.is_none_or(|only| only.contains(&at))).collect()
    }

    fn needs_whole_rows(&self, wanted: &[bool], view: View<'_>) -> bool {
        let by_row = |field: &FieldShape| self.shape.permits(&field.read, view, None).is_none();
        self.shape.numbered().any(|(at, field)| wanted[at] && (field.history || by_row(field)))
    }

    fn plan(&self, view: View<'_>) -> Result<(Select, Layout)> {
        let (shape, at, mut compiler) = (self.shape, At::root(self.shape), Compiler::new(view));
        let mut select = self.select(&mut compiler)?;
        let columns = &mut select.columns;
        let (mut cells, wanted) = (Vec::with_capacity(shape.fields.len()), self.wanted());
        let parent = self.page_per.as_ref().map(|(field, _)| *field);
        let whole = self.needs_whole_rows(&wanted, view);
        for (number, field) in shape.numbered() {
            let value = match field.source {
                Source::Stored(column) if whole || wanted[number] || parent == Some(number) => {
                    Some(at.alias.column(column))
                }
                Source::Via { .. } | Source::UserName(_)
                    if wanted[number] && !shape.is_many(field) =>
                {
                    Some(compiler.value(at, number, true, false)?)
                }
                _ => None,
            };
            cells.push(value.is_some().then_some(columns.len()));
            columns.extend(value.map(|value| (value, field.scalar.kind())));
        }
        let mut flag = |condition: Expr| match condition {
            Expr::Always(value) => Flag::Always(value),
            condition => {
                columns.push((condition, Kind::Bool));
                Flag::Column(columns.len() - 1)
            }
        };
        let reachable = shape.numbered().map(|(number, field)| match field.scalar {
            Scalar::Id(_) if number != ID && !wanted[number] => Ok(Flag::Always(false)),
            _ => compiler.target_visible(at, number).map(&mut flag),
        });
        let reachable = reachable.collect::<Result<_>>()?;
        let visible = flag(if self.lifted { compiler.visible(at)? } else { Expr::Always(true) });
        let first_count = columns.len();
        for (relation, matching) in &self.counts {
            columns.push((compiler.count(at, *relation, matching)?, Kind::Int));
        }
        let tie_breaker = self.order.iter().all(|(field, _)| *field != ID).then_some((ID, false));
        for (field, descending) in self.order.iter().copied().chain(tie_breaker) {
            select
                .order
                .push(Order { key: compiler.value(at, field, !self.lifted, true)?, descending });
        }
        select.page = self.page;
        if let Some((field, ids)) = &self.page_per {
            let column = shape.fields[*field].column();
            let column = column.ok_or_else(|| Error::internal("a relation is not stored"))?;
            select.page_per = Some(Parents { column, ids: ids.clone() });
            select.filter = select.filter.on_children();
        }
        select.stand_in = self.stand_in.as_deref().map(|cells| shape.table_row(cells));
        Ok((select, Layout { wanted, cells, reachable, visible, first_count }))
    }
}

pub(crate) fn integer(cell: Value) -> i64 {
    match cell {
        Value::Int(number) => number,
        _ => 0,
    }
}
