//! What a handler reads and writes records with.

use std::collections::HashMap;

use areaway_core::__private::{BoxFuture, Problems, Rules, Session};
use areaway_core::{CanDestroy, CanWrite, Code, Error, Handle, Id, Result};
use areaway_store::report::{Portable, ReportRow};
use diesel::query_builder::AsQuery;

use crate::condition::Condition;
use crate::filter::{Filter, Where};
use crate::list::{List, Writable};
use crate::load::Load;
use crate::operation::Operation;
use crate::patch::{IntoNew, Patch};
use crate::query::Query;
use crate::record::Record;
use crate::report::Report;
use crate::shape::Shape;
use crate::write::{delete, repoint, save};
use crate::{catalog, mcp};

/// Typed access to every list. Every handle has it, and nothing else can.
///
/// The caller's access rules apply, exactly as in the generated tools, unless the handle is
/// [`unrestricted`](Handle::unrestricted). Hooks, validation, events and the audit apply always.
pub trait Records: Handle {
    /// The record with this id, or a refusal that is the same for a hidden and a missing one.
    fn get<L: List>(&mut self, id: Id<L>) -> BoxFuture<'_, Result<Record<L>>> {
        Box::pin(async move {
            let found = self.find(id).await?;
            found.ok_or_else(|| not_found::<L>(self.session(), ""))
        })
    }

    /// The record with this id, if there is one.
    fn find<L: List>(&mut self, id: Id<L>) -> BoxFuture<'_, Result<Option<Record<L>>>> {
        Box::pin(self.query(L::ID.equals(id)).first())
    }

    /// A record for each of these ids, in their order and in one statement. If one is hidden or
    /// missing, the refusal names its id.
    fn get_all<L: List>(
        &mut self,
        ids: impl IntoIterator<Item = Id<L>>,
    ) -> BoxFuture<'_, Result<Vec<Record<L>>>> {
        let ids: Vec<_> = ids.into_iter().map(|id| id.uuid()).collect();
        Box::pin(async move {
            let (shape, rules) = list_and_rules::<L, Self>();
            let rows = Load::by_ids(shape, &ids, rules).rows_by_id(self.session_mut()).await?;
            let mut records = Vec::new();
            for id in &ids {
                let Some(row) = rows.get(id) else {
                    return Err(not_found::<L>(self.session(), &format!(" as {id}")));
                };
                records.push(Record::new(row.clone(), rules)?);
            }
            Ok(records)
        })
    }

    /// The records that have these ids, in one statement. Hidden and missing ones are left out.
    fn find_all<L: List>(
        &mut self,
        ids: impl IntoIterator<Item = Id<L>>,
    ) -> BoxFuture<'_, Result<ById<L>>> {
        let query = self.query(L::ID.is_in(ids));
        Box::pin(async move {
            let records = query.all().await?;
            Ok(records.into_iter().map(|record| (record.id, record)).collect())
        })
    }

    /// Starts a query.
    fn query<L: List>(&mut self, filter: Filter<L>) -> Query<'_, L> {
        let (shape, rules) = list_and_rules::<L, Self>();
        Query::new(self.session_mut(), Load::new(shape, filter.0, rules))
    }

    /// Runs a typed diesel select on the tables of lists. See [`report`](crate::report).
    fn report<Q, R>(&mut self, select: Q) -> Report<'_, Q::SqlType, R>
    where
        Q: AsQuery<Query: Portable, SqlType: 'static>,
        R: ReportRow<Q::SqlType>,
    {
        Report::new(self.session_mut(), Self::RULES, Box::new(select.as_query()))
    }

    /// Reads a filter that the caller wrote, refusing it as the query tool would. None matches all.
    fn filter<L: List>(&self, written: Option<Where<L>>) -> Result<Filter<L>> {
        let Some(Where(written, _)) = written else { return Ok(Filter::everything()) };
        let view = self.session().view();
        let mut problems = Problems::new(self.limits());
        let read = mcp::filter::read(catalog::of::<L>(), written, "where", view, &mut problems);
        problems.into_result()?;
        Ok(Filter::new(Condition::AsCaller(Box::new(read))))
    }

    /// Adds a record.
    fn create<N, Key>(&mut self, new: N) -> BoxFuture<'_, Result<Record<N::List>>>
    where
        Self::Mode: CanWrite,
        N: IntoNew<List: Writable<Key>>,
    {
        let (shape, rules) = list_and_rules::<N::List, Self>();
        let input = new.into_new().0.input;
        let session = self.session_mut();
        Box::pin(async move {
            let row = save::create(session, shape, input, rules).await?;
            Record::new(row, rules)
        })
    }

    /// Changes a record. A patch that changes nothing writes nothing.
    fn update<L: Writable<Key>, Key>(
        &mut self,
        id: Id<L>,
        patch: Patch<L>,
    ) -> BoxFuture<'_, Result<Record<L>>>
    where
        Self::Mode: CanWrite,
    {
        let (shape, rules) = list_and_rules::<L, Self>();
        let session = self.session_mut();
        Box::pin(async move {
            let row = save::update(session, shape, id.uuid(), patch.input, rules).await?;
            Record::new(row, rules)
        })
    }

    /// Deletes a record, and does to each that points to it what that relation declares.
    fn delete<L: Writable<Key>, Key>(&mut self, id: Id<L>) -> BoxFuture<'_, Result<()>>
    where
        Self::Mode: CanDestroy,
    {
        let (shape, rules) = list_and_rules::<L, Self>();
        delete::delete(self.session_mut(), shape, id.uuid(), rules)
    }

    /// Makes every relation of every list that points to `from` point to `to`.
    ///
    /// The caller must be able to update both, and unless they are an admin to see each record that
    /// points to `from`.
    fn repoint<L: Writable<Key>, Key>(
        &mut self,
        from: Id<L>,
        to: Id<L>,
    ) -> BoxFuture<'_, Result<()>>
    where
        Self::Mode: CanWrite,
    {
        let (shape, rules) = list_and_rules::<L, Self>();
        repoint::repoint(self.session_mut(), shape, from.uuid(), to.uuid(), rules)
    }
}

impl<H: Handle> Records for H {}

type ById<L> = HashMap<Id<L>, Record<L>>;

fn list_and_rules<L: List, H: Handle>() -> (&'static Shape, Rules) {
    let shape = catalog::of::<L>();
    (shape, shape.rules_for_code(H::RULES))
}

/// `which` follows the record's noun.
fn not_found<L: List>(session: &Session, which: &str) -> Error {
    let shape = catalog::of::<L>();
    let mut message = format!("There is no such {}{which}, or you may not see it.", shape.noun);
    let query_tool = shape.tool_name(Operation::Query);
    if session.scopes_of(&query_tool).is_some() {
        message += &format!(" Find it with `{query_tool}`.");
    }
    Error::refused_as(Code::NotFound, message)
}
