//! A typed query.

use std::marker::PhantomData;

use areaway_core::__private::{Session, Storable};
use areaway_core::{Decimal, FieldType, Result};
use areaway_store::tree::{self, Expr};
use areaway_store::{Kind, Value};

use crate::compile::{Aliased, Compiler};
use crate::field::Field;
use crate::filter::Order;
use crate::list::List;
use crate::load::{Load, integer};
use crate::record::{Page, Record};

/// The records that match a filter, in creation order unless told otherwise.
#[must_use = "a query runs only once it is asked for its records"]
pub struct Query<'a, L> {
    session: &'a mut Session,
    load: Load,
    list: PhantomData<fn() -> L>,
}

impl<'a, L: List> Query<'a, L> {
    pub(crate) fn new(session: &'a mut Session, load: Load) -> Self {
        Self { session, load, list: PhantomData }
    }

    /// Adds a sort key. The id breaks ties.
    pub fn order_by(mut self, order: Order<L>) -> Self {
        self.load.order.push(order.key);
        self
    }

    /// Leaves out the first records.
    pub fn skip(mut self, count: u32) -> Self {
        self.load.skip = count.into();
        self
    }

    /// Stops after this many records.
    pub fn take(mut self, count: u32) -> Self {
        self.load.take = Some(count.into());
        self
    }

    /// The records.
    pub async fn all(self) -> Result<Vec<Record<L>>> {
        let rows = self.load.rows(self.session).await?;
        rows.into_iter().map(|row| Record::new(row, self.load.rules)).collect()
    }

    /// The first record.
    pub async fn first(self) -> Result<Option<Record<L>>> {
        Ok(self.take(1).all().await?.pop())
    }

    /// The first `size` records, and whether there are more.
    pub async fn page(self, size: u32) -> Result<Page<L>> {
        let mut items = self.take(size.saturating_add(1)).all().await?;
        let has_more = items.len() > size as usize;
        items.truncate(size as usize);
        Ok(Page { items, has_more })
    }

    /// How many records match, whatever the paging.
    pub async fn count(self) -> Result<i64> {
        self.load.count(self.session).await
    }

    /// Whether any record matches.
    pub async fn exists(self) -> Result<bool> {
        self.load.exists(self.session).await
    }

    /// Groups the records by the query's sort keys, and counts and sums each group in SQL.
    pub async fn totals<T>(self, sum: Field<L, T>) -> Result<Vec<Total<L>>>
    where
        T: FieldType<Present = Decimal>,
    {
        let Self { session, load, .. } = self;
        let load = load.resolved(session).await?;
        let root = Aliased::root(load.shape);
        let mut compiler = Compiler::new(session.view());
        let mut select = load.select(&mut compiler)?;
        for (column, key) in load.order.iter().enumerate() {
            let kind = load.shape.fields[key.field].scalar.kind();
            select.columns.push(match key.entry() {
                Some(entry) => compiler.custom_column(root, entry, load.rules)?,
                None => (compiler.value(root, key.field, load.rules)?, kind),
            });
            let descending = key.descending;
            select.order.push(tree::Order { key: Expr::Selected(column), descending });
        }
        let summed = compiler.value(root, sum.position, load.rules)?;
        select.columns.push((Expr::Count, Kind::Int));
        select.columns.push((Expr::Sum(Box::new(summed)), Kind::Int));
        select.group_by = load.order.len();
        select.page = load.page();

        let mut totals = Vec::new();
        for mut cells in session.tx()?.select(&select).await? {
            let sum = cells.pop().and_then(Decimal::from_cell);
            let count = cells.pop().map_or(0, integer);
            let mut keyed = load.order.iter().zip(&cells);
            let custom = keyed.find_map(|(key, cell)| key.entry()?.form.text_of(cell));
            let keys = load.order.iter().map(|key| key.field).zip(cells).collect();
            totals.push(Total { count, sum, custom, keys, list: PhantomData });
        }
        Ok(totals)
    }
}

/// One group of [`Query::totals`].
pub struct Total<L> {
    /// How many records it has.
    pub count: i64,
    /// The sum of their values, unless none has one.
    pub sum: Option<Decimal>,
    /// What its records have in the custom field that they were grouped by, as text.
    pub custom: Option<String>,
    keys: Vec<(usize, Value)>,
    list: PhantomData<fn() -> L>,
}

impl<L> Total<L> {
    /// What its records have in a field that they were grouped by.
    pub fn get<T: FieldType>(&self, field: Field<L, T>) -> Option<T::Present> {
        let (_, cell) = self.keys.iter().find(|(position, _)| *position == field.position)?;
        Storable::from_cell(cell.clone())
    }
}
