//! The lists as tools: what core asks of this engine.

mod custom;
mod data;
mod export;
pub(crate) mod filter;
mod id;
mod links;
mod order;
mod page;
mod projection;
mod run;
mod save;
mod schema;
mod tools;
mod words;

use areaway_core::__private::{BoxFuture, Engine, Session, Settings, StoredChange, Tool, View};
use areaway_core::Result;
use areaway_core::host::RecordPreview;
use areaway_store::Table;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::operation::Operation;
use crate::shape::field::Verdict;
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
        let mut generated = Vec::new();
        for shape in lists {
            for operation in Operation::ALL {
                if shape.generates(operation, settings) {
                    generated.push(tools::tool(shape, operation, settings));
                }
            }
        }
        Ok(generated)
    }

    fn tables(&self) -> Vec<(&'static str, &'static Table)> {
        let lists = catalog::targets_first().into_iter();
        lists.map(|shape| (shape.domain.name, &shape.table)).collect()
    }

    fn scopes(&self, list: &str, write: bool, settings: &Settings) -> Option<Vec<String>> {
        // All writes have the same scopes.
        let operation = if write { Operation::Update } else { Operation::Query };
        catalog::named(list)?.own_scopes(operation, settings).map(<[String]>::to_vec)
    }

    fn offers(&self, list: &str, view: View<'_>) -> bool {
        catalog::named(list).is_some_and(|shape| shape.exists_for(view))
    }

    fn decisions(&self, view: View<'_>, into: &mut Vec<bool>) {
        for shape in catalog::all() {
            into.push(shape.is_reachable(view));
            for field in &shape.fields {
                for rule in [&field.read, &field.create, &field.update] {
                    if rule.is_some() {
                        into.push(shape.field_verdict(rule, view) == Verdict::Allow);
                    }
                }
                if field.nested {
                    into.push(shape.may_be_nested(view));
                }
            }
        }
    }

    fn can_revert(&self, session: &Session, change: &StoredChange) -> bool {
        history::undo::can_revert(session, change)
    }

    fn announce<'a>(
        &self,
        session: &'a mut Session,
        change: &'a StoredChange,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(history::snapshot::announce(session, change))
    }

    fn put_in_words<'a>(
        &self,
        session: &'a mut Session,
        change: &'a mut RecordPreview,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(words::put_in_words(session, change))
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
