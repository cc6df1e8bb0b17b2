//! The lists as tools: what core asks of this engine.

mod data;
mod exposure;
pub(crate) mod filter;
mod order;
mod page;
mod projection;
mod run;
mod save;
pub(crate) mod schema;
mod tools;

use areaway_core::__private::{BoxFuture, Engine, Session, Settings, StoredChange, Tool, View};
use areaway_core::Result;
use areaway_store::Table;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::shape::Operation;
use crate::{catalog, history};

struct Lists;

inventory::submit!(&Lists as &dyn Engine);

impl Engine for Lists {
    fn tools(&self, settings: &Settings) -> Result<Vec<Tool>, String> {
        let lists = catalog::checked()?;
        if let Some(name) = settings.lists.keys().find(|name| catalog::named(name).is_none()) {
            let real: Vec<_> = lists.iter().map(|shape| shape.key).collect();
            return Err(format!("[lists.{name}] names no list; there are: {}", real.join(", ")));
        }
        let pairs =
            lists.iter().flat_map(|shape| Operation::ALL.map(|operation| (shape, operation)));
        let on = pairs.filter(|(shape, operation)| shape.generates(*operation, settings));
        Ok(on.map(|(shape, operation)| tools::tool(shape, operation, settings)).collect())
    }

    fn tables(&self) -> Vec<(&'static str, &'static Table)> {
        catalog::targets_first()
            .into_iter()
            .map(|shape| (shape.domain.name, &shape.table))
            .collect()
    }

    fn scopes(&self, list: &str, write: bool, settings: &Settings) -> Option<Vec<String>> {
        catalog::named(list)?.own_scopes(write, settings).map(<[String]>::to_vec)
    }

    fn offers(&self, list: &str, view: View<'_>) -> bool {
        catalog::named(list).is_some_and(|shape| shape.exists_for(view))
    }

    fn decisions(&self, view: View<'_>, into: &mut Vec<bool>) {
        for shape in catalog::all() {
            into.push(shape.is_reachable(view));
            let rules =
                shape.fields.iter().flat_map(|field| [&field.read, &field.create, &field.update]);
            let answers =
                rules.filter(|rule| rule.is_some()).map(|rule| shape.permits(rule, view, None));
            into.extend(answers.map(|answer| answer == Some(true)));
        }
    }

    fn announce<'a>(
        &self,
        session: &'a mut Session,
        change: &'a StoredChange,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(history::announce(session, change))
    }

    fn redact<'a>(
        &self,
        session: &'a mut Session,
        result: &'a mut Json,
        mentions: &'a [(String, Uuid)],
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(history::redact::redact(session, result, mentions))
    }
}
