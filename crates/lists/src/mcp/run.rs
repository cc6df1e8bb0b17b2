//! Runs a query tool: one statement for the page, and one for each relation that it asks for.

use areaway_core::__private::{Produced, Session};
use areaway_core::Result;
use areaway_store::Value;
use uuid::Uuid;

use super::page::{Item, Page, Related};
use super::projection::Selection;
use crate::filter::{Condition, Test};
use crate::history;
use crate::load::Load;
use crate::row::Row;
use crate::shape::ID;

pub(super) async fn query(session: &mut Session, selection: Selection) -> Result<Produced> {
    let (shape, selection) = (selection.shape, &selection);
    let mut load = selection.load(Condition::TRUE);
    for (at, nested) in &selection.relations {
        load.only.get_or_insert_default().push(*at);
        let counted = shape.fields[*at].children().filter(|_| nested.count);
        load.counts.extend(counted.map(|relation| (relation, nested.filter.clone())));
    }
    let mut rows = load.rows(session).await?;
    let has_more = rows.len() as i64 > selection.take;
    rows.truncate(selection.take as usize);
    selection.present(session, &mut rows).await?;

    let (mut related, mut truncated) = (Vec::new(), Vec::new());
    for (at, nested) in &selection.relations {
        let field = &shape.fields[*at];
        let Some(relation) = field.children() else {
            let targets = rows.iter().filter_map(|row| row.shown(*at)?.uuid()).collect();
            related.push(nested.by(session, ID, targets).await?);
            continue;
        };
        let parents = rows.iter().filter(|_| nested.rows).map(Row::id).collect();
        let pages = nested.by(session, relation.field, parents).await?;
        let cut = pages.values().any(|page| page.len() as i64 > nested.take);
        truncated.extend(cut.then_some(field.name.as_str()));
        related.push(pages);
    }
    let count = if selection.count { Some(load.count(session).await?) } else { None };
    let items = rows.iter().map(|row| Item { selection, row, related: &related }).collect();
    Ok(Produced::Text(serde_json::to_string(&Page { items, has_more, count, truncated })?))
}

impl Selection {
    /// One row more than the page, to learn whether there are more.
    fn load(&self, within: Condition) -> Load {
        Load {
            order: self.order.clone(),
            page: Some((self.skip, self.take + 1)),
            only: Some(self.values.clone()),
            ..Load::new(self.shape, Condition::All(vec![within, self.filter.clone()]), false)
        }
    }

    /// The rows for each of these values of a field: a page of children, or a target.
    async fn by(&self, session: &mut Session, field: usize, mut ids: Vec<Uuid>) -> Result<Related> {
        ids.sort_unstable();
        ids.dedup();
        let mut groups = Related::with_capacity(ids.len());
        if ids.is_empty() {
            return Ok(groups);
        }
        let mut load = self
            .load(Condition::Field(field, Test::In(ids.into_iter().map(Value::Uuid).collect())));
        match field {
            ID => load.page = None,
            _ => load.page_per = Some(field),
        }
        let mut rows = load.rows(session).await?;
        self.present(session, &mut rows).await?;
        for row in rows {
            groups.entry(row.cells[field].uuid().unwrap_or_default()).or_default().push(row);
        }
        Ok(groups)
    }

    async fn present(&self, session: &mut Session, rows: &mut [Row]) -> Result<()> {
        for &at in self.values.iter().filter(|at| self.shape.fields[**at].history) {
            for row in &mut *rows {
                history::present(session, row, at).await?;
            }
        }
        Ok(())
    }
}
