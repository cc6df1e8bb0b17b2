//! Reads rows, and works out what the caller may see of each.

mod layout;

use std::collections::HashMap;

use areaway_core::__private::{Rules, Session, View};
use areaway_core::{Error, Result};
use areaway_store::tree::{Expr, Order, Parents, Select};
use areaway_store::{Kind, Value, batches};
use uuid::Uuid;

use self::layout::Layout;
pub(crate) use self::layout::integer;
use crate::compile::{Aliased, Compiler};
use crate::condition::{Condition, SortKey};
use crate::operation::Operation;
use crate::position::{ID, Relation};
use crate::row::Row;
use crate::shape::{Decision, Shape};

/// How many rows the engine loads or writes at once, where there may be thousands.
pub(crate) const ROWS_AT_ONCE: usize = 512;

/// A query for rows of one list.
#[derive(Clone)]
pub(crate) struct Load {
    pub(crate) shape: &'static Shape,
    pub(crate) filter: Condition,
    /// If skipped, rows that the caller may not query are loaded too, and marked as such.
    pub(crate) rules: Rules,
    /// What the rows must pass besides the query rule, where rules apply.
    pub(crate) write_rule: Decision,
    pub(crate) order: Vec<SortKey>,
    pub(crate) skip: i64,
    pub(crate) take: Option<i64>,
    /// A relation, and those of its targets that each get a page. They must have been loaded in
    /// this transaction and found visible, since that is not asked again.
    pub(crate) page_per: Option<(usize, Vec<Uuid>)>,
    /// For each row, how many of the records that point to it match.
    pub(crate) counts: Vec<(Relation, Condition)>,
    /// Spares the lookups of other fields, and their columns if no rule or function needs them.
    pub(crate) only: Option<Vec<usize>>,
    /// Whether no statement follows, so that the transaction may end with this one.
    pub(crate) is_last: bool,
}

impl Load {
    pub(crate) fn new(shape: &'static Shape, filter: Condition, rules: Rules) -> Self {
        Self {
            shape,
            filter,
            rules,
            write_rule: Decision::Allow,
            order: Vec::new(),
            skip: 0,
            take: None,
            page_per: None,
            counts: Vec::new(),
            only: None,
            is_last: false,
        }
    }

    pub(crate) fn by_id(shape: &'static Shape, id: Uuid, rules: Rules) -> Self {
        Self::new(shape, Condition::is(ID, id.into()), rules)
    }

    pub(crate) fn by_ids(shape: &'static Shape, ids: &[Uuid], rules: Rules) -> Self {
        Self::new(shape, Condition::is_among(ID, ids), rules)
    }

    /// Every row, hidden or not, that points to this record by the relation.
    pub(crate) fn pointing_to(relation: Relation, id: Uuid) -> Self {
        Self::new(relation.owner(), Condition::is(relation.field, id.into()), Rules::Skip)
    }

    pub(crate) fn and(mut self, condition: Condition) -> Self {
        self.filter = self.filter.and(condition);
        self
    }

    /// How many rows to skip and to return, unless all are wanted.
    pub(crate) fn page(&self) -> Option<(i64, i64)> {
        let is_paged = self.skip > 0 || self.take.is_some();
        is_paged.then(|| (self.skip, self.take.unwrap_or(i64::MAX)))
    }

    /// The matching rows, with no columns yet.
    pub(crate) fn select(&self, compiler: &mut Compiler<'_>) -> Result<Select> {
        let root = Aliased::root(self.shape);
        // The rules are compiled first, since the filter's SQL is simpler once they are known.
        let mut allowed = Vec::new();
        if self.rules == Rules::Apply {
            allowed.push(compiler.require_visible(root)?);
            allowed.push(compiler.decision(root, &self.write_rule)?);
        }
        // Not even under a negation may a missing attribute match.
        let filter = if self.filter.has_unknown() {
            Expr::Always(false)
        } else {
            compiler.condition(root, &self.filter, self.rules)?
        };
        Ok(Select::new(root.alias, Expr::all([filter].into_iter().chain(allowed))))
    }

    #[areaway_macros::boxed]
    pub(crate) async fn count(&self, session: &mut Session) -> Result<i64> {
        let load = self.resolved(session).await?;
        let mut select = load.select(&mut Compiler::new(session.view()))?;
        select.columns.push((Expr::Count, Kind::Int));
        let rows = session.tx()?.select(&select).await?;
        Ok(rows.into_iter().flatten().map(integer).sum())
    }

    #[areaway_macros::boxed]
    pub(crate) async fn exists(&self, session: &mut Session) -> Result<bool> {
        let load = self.resolved(session).await?;
        let mut select = load.select(&mut Compiler::new(session.view()))?;
        select.page = Some((0, 1));
        let rows = session.tx()?.select(&select).await?;
        Ok(!rows.is_empty())
    }

    /// The ids of at most this many matching rows, in no order.
    pub(crate) async fn ids(&self, session: &mut Session, most: usize) -> Result<Vec<Uuid>> {
        let load = self.resolved(session).await?;
        let mut select = load.select(&mut Compiler::new(session.view()))?;
        select.columns.push((select.from.id(), Kind::Uuid));
        select.page = Some((0, most.try_into().unwrap_or(i64::MAX)));
        let rows = session.tx()?.select(&select).await?;
        Ok(rows.iter().flatten().filter_map(Value::uuid).collect())
    }

    pub(crate) async fn first(mut self, session: &mut Session) -> Result<Option<Row>> {
        self.take = Some(1);
        Ok(self.rows(session).await?.pop())
    }

    #[areaway_macros::boxed]
    pub(crate) async fn rows(&self, session: &mut Session) -> Result<Vec<Row>> {
        let load = self.resolved(session).await?;
        let (select, layout) = load.plan(session.view())?;
        self.run(session, &select, &layout).await
    }

    pub(crate) async fn rows_by_id(&self, session: &mut Session) -> Result<HashMap<Uuid, Row>> {
        let rows = self.rows(session).await?;
        Ok(rows.into_iter().map(|row| (row.id(), row)).collect())
    }

    async fn run(
        &self,
        session: &mut Session,
        select: &Select,
        layout: &Layout,
    ) -> Result<Vec<Row>> {
        if matches!(select.filter, Expr::Always(false)) {
            return Ok(Vec::new());
        }
        let selected = if self.is_last {
            session.tx()?.select_last(select).await?
        } else {
            session.tx()?.select(select).await?
        };
        let view = session.view();
        // A read tool has had its scopes checked; a write's result is a read that has not.
        let in_scope = !session.may_write() || self.shape.is_in_scope(Operation::Query, view);
        let rows = layout.read(selected, view, in_scope)?;
        session.mention(self.shape.key, rows.iter().map(Row::id));
        Ok(rows)
    }

    fn plan(&self, view: View<'_>) -> Result<(Select, Layout)> {
        let root = Aliased::root(self.shape);
        let mut compiler = Compiler::new(view);
        let parent = self.page_per.as_ref().map(|(field, _)| *field);
        if let Some(field) = parent {
            compiler.assume_visible_parent(field);
        }
        let mut select = self.select(&mut compiler)?;

        let mut layout = Layout::new(self.shape, self.only.as_deref());
        // Pages are told apart by their parent, so its id is read even if nobody asked for it.
        layout.select_fields(&mut select, &mut compiler, view, parent)?;
        layout.select_visibility(&mut select, &mut compiler, self.rules)?;
        for (relation, matching) in &self.counts {
            select.columns.push((compiler.count(root, *relation, matching)?, Kind::Int));
        }

        let is_by_id = |key: &SortKey| key.through.is_none() && key.field == ID;
        let tie_breaker = (!self.order.iter().any(is_by_id)).then(|| SortKey::ascending(ID));
        for key in self.order.iter().cloned().chain(tie_breaker) {
            let descending = key.descending;
            select.order.push(Order { key: compiler.sort_key(root, key, self.rules)?, descending });
        }

        select.page = self.page();
        if let Some((field, ids)) = &self.page_per {
            let column = self.shape.fields[*field].column();
            let column = column.ok_or_else(|| Error::internal("a relation is not stored"))?;
            select.page_per = Some(Parents { column, ids: ids.clone() });
            select.filter = select.filter.on_children();
        }
        Ok((select, layout))
    }
}

/// Makes rows of cells that the table need not hold, such as those of a deleted record, with what
/// the caller may see of each. The rows come in the order of the cells.
pub(crate) async fn judge(
    session: &mut Session,
    shape: &'static Shape,
    all_cells: &[Vec<Value>],
) -> Result<Vec<Row>> {
    let load = Load::new(shape, Condition::TRUE, Rules::Skip);
    let (mut select, mut layout) = load.plan(session.view())?;
    layout.may_be_incomplete = true;
    let mut judged = vec![None; all_cells.len()];
    for round in rounds_of_distinct_ids(all_cells) {
        for batch in batches(&round) {
            select.stand_ins =
                batch.iter().map(|(_, at)| shape.table_row(&all_cells[*at])).collect();
            let places: HashMap<Uuid, usize> = batch.iter().copied().collect();
            for row in load.run(session, &select, &layout).await? {
                let place = places[&row.id()];
                judged[place] = Some(row);
            }
        }
    }
    let judged: Option<Vec<Row>> = judged.into_iter().collect();
    judged.ok_or_else(|| Error::internal("a row that was to be judged is missing"))
}

/// The id and the place of each row. Answers are matched to rows by id, so two states of one record
/// go into different rounds.
fn rounds_of_distinct_ids(all_cells: &[Vec<Value>]) -> Vec<Vec<(Uuid, usize)>> {
    let mut rounds: Vec<Vec<_>> = Vec::new();
    let mut times_seen = HashMap::new();
    for (place, cells) in all_cells.iter().enumerate() {
        let id = cells[ID].uuid().unwrap_or_default();
        let round = times_seen.entry(id).or_insert(0);
        if *round == rounds.len() {
            rounds.push(Vec::new());
        }
        rounds[*round].push((id, place));
        *round += 1;
    }
    rounds
}
