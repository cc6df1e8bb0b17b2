//! Reports: typed diesel selects on the tables of lists.
//!
//! ```
//! use areaway_lists::prelude::*;
//! use areaway_lists::report::prelude::*;
//! # domain! { name: "shop" }
//!
//! /// Something that was sold.
//! #[derive(List)]
//! #[list(query = Role::Member)]
//! pub struct Sale {
//!     pub day: Date,
//!     pub price: Decimal,
//! }
//!
//! async fn by_month(area: &mut Area<Read>) -> Result<Vec<(String, Option<Decimal>)>> {
//!     let sales = Sale::table();
//!     let month = sales.day.month();
//!     area.report(sales.group_by(month).select((month, sum(sales.price))).order_by(month)).await
//! }
//! # fn main() {}
//! ```
//!
//! `docs/reports.md` is the reference.
//!
//! # How the rules hold
//!
//! A [`Table`] is not the list's table in the database. Its name is defined for each report, in a
//! `WITH` clause, as the rows and columns that the caller may read. So no join, subselect or
//! aggregate can reach further. A select that names any other table is refused.

pub(crate) mod column;
mod definition;
mod join;
pub(crate) mod key;
mod sum;
pub(crate) mod table;

use std::marker::PhantomData;

use areaway_core::__private::{BoxFuture, Rules, Session};
use areaway_core::Result;
use areaway_store::report::{Portable, ReportRow};

pub use self::column::{Column, Day, Month, Stored, Year};
use self::definition::{Narrowing, definitions};
pub use self::sum::{Sum, sum};
pub use self::table::{AsTable, Table};
use crate::catalog;
use crate::filter::Filter;
use crate::list::List;
use crate::load::Load;

/// What a file with a report needs: diesel's query methods, and the functions that mean the same on
/// both databases.
pub mod prelude {
    pub use areaway_core::report::Instant;
    pub use diesel::dsl::{case_when, count, count_star, exists, max, min, not};
    pub use diesel::expression_methods::{
        AggregateExpressionMethods as _, BoolExpressionMethods as _, ExpressionMethods as _,
        NullableExpressionMethods as _,
    };
    pub use diesel::query_dsl::{CombineDsl as _, JoinOnDsl as _, QueryDsl as _};

    pub use super::{AsTable as _, sum};
}

/// A select whose rows have the SQL types `S`, and are read as `R`. Await it to get them.
#[must_use = "a report runs only once it is awaited"]
pub struct Report<'a, S, R> {
    session: &'a mut Session,
    rules: Rules,
    select: Box<dyn Portable>,
    narrowings: Vec<Narrowing>,
    row: PhantomData<fn(S) -> R>,
}

impl<'a, S, R> Report<'a, S, R> {
    pub(crate) fn new(session: &'a mut Session, rules: Rules, select: Box<dyn Portable>) -> Self {
        Self { session, rules, select, narrowings: Vec::new(), row: PhantomData }
    }

    /// Leaves in the list's table only the records that match, wherever the select uses it.
    pub fn matching<L: List>(mut self, filter: Filter<L>) -> Self {
        self.narrowings.push(Narrowing { list: catalog::of::<L>(), condition: filter.0 });
        self
    }
}

impl<'a, S: 'static, R: ReportRow<S>> IntoFuture for Report<'a, S, R> {
    type Output = Result<Vec<R>>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        let Self { session, rules, select, mut narrowings, .. } = self;
        Box::pin(async move {
            for narrowing in &mut narrowings {
                let load = Load::new(narrowing.list, narrowing.condition.clone(), rules);
                narrowing.condition = load.resolved(session).await?.into_owned().filter;
            }
            let select = session.tx()?.render(select)?;
            let tables = definitions(&select, &narrowings, rules, session.view())?;
            Ok(session.tx()?.report::<S, R>(select, &tables).await?)
        })
    }
}
