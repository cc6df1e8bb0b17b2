//! A typed query.

use std::marker::PhantomData;

use areaway_core::__private::Session;
use areaway_core::{Decimal, FieldType, Result};
use areaway_store::tree::{self, Expr};
use areaway_store::{Kind, Value};

use crate::compile::{At, Compiler};
use crate::load::{Load, integer};
use crate::{Field, List, Order, Page, Record};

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
        self.load.page = Some((count.into(), self.load.page.map_or(i64::MAX, |(_, take)| take)));
        self
    }

    /// Stops after this many records.
    pub fn take(mut self, count: u32) -> Self {
        self.load.page = Some((self.load.page.map_or(0, |(skip, _)| skip), count.into()));
        self
    }

    /// The records.
    pub async fn all(self) -> Result<Vec<Record<L>>> {
        let rows = self.load.rows(self.session).await?;
        rows.into_iter().map(|row| Record::new(row, self.load.lifted)).collect()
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
        let (at, ruled, mut compiler) =
            (At::root(load.shape), !load.lifted, Compiler::new(session.view()));
        let mut select = load.select(&mut compiler)?;
        for (place, &(field, descending)) in load.order.iter().enumerate() {
            let kind = load.shape.fields[field].scalar.kind();
            select.columns.push((compiler.value(at, field, ruled, false)?, kind));
            select.order.push(tree::Order { key: Expr::Selected(place), descending });
        }
        let summed = Expr::Sum(Box::new(compiler.value(at, sum.at, ruled, false)?));
        select.columns.extend([(Expr::Count, Kind::Int), (summed, Kind::Int)]);
        (select.group_by, select.page) = (load.order.len(), load.page);
        let rows = session.tx()?.select(&select).await?.into_iter().map(|mut cells| {
            let (sum, count) =
                (cells.pop().and_then(Decimal::from_cell), cells.pop().map_or(0, integer));
            let keys = load.order.iter().map(|(field, _)| *field).zip(cells).collect();
            Total { count, sum, keys, list: PhantomData }
        });
        Ok(rows.collect())
    }
}

/// One group of [`Query::totals`].
pub struct Total<L> {
    /// How many records it has.
    pub count: i64,
    /// The sum of their values, unless none has one.
    pub sum: Option<Decimal>,
    keys: Vec<(usize, Value)>,
    list: PhantomData<fn() -> L>,
}

impl<L> Total<L> {
    /// What its records have in a field that they were grouped by.
    pub fn get<T: FieldType>(&self, field: Field<L, T>) -> Option<T::Present> {
        FieldType::from_cell(self.keys.iter().find(|(at, _)| *at == field.at)?.1.clone())
    }
}
