//! Runs a query tool: one statement for the page, and one for each relation that it asks for.

use std::collections::HashMap;

use areaway_core::__private::Session;
use areaway_core::Result;
use areaway_store::Value;
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::projection::Selection;
use crate::filter::{Condition, Test};
use crate::history;
use crate::load::Load;
use crate::row::Row;
use crate::shape::ID;

pub(super) async fn query(session: &mut Session, selection: Selection) -> Result<Json> {
    let shape = selection.shape;
    let mut load = selection.load(Condition::TRUE);
    for (at, nested) in &selection.relations {
        load.only.get_or_insert_default().push(*at);
        let counted = shape.fields[*at].children().filter(|_| nested.count);
        load.counts.extend(counted.map(|relation| (relation, nested.filter.clone())));
    }
    let mut rows = load.rows(session).await?;
    let has_more = rows.len() as i64 > selection.take;
    rows.truncate(selection.take as usize);
    let mut items = Vec::new();
    for row in &mut rows {
        items.push(selection.project(session, row).await?);
    }

    let (mut truncated, mut counts) = (Vec::new(), 0);
    for (at, nested) in &selection.relations {
        let field = &shape.fields[*at];
        let Some(relation) = field.children() else {
            let key = |row: &Row| row.shown(*at).and_then(Value::uuid);
            let targets = nested.by(session, ID, rows.iter().filter_map(key).collect()).await?;
            for (row, item) in rows.iter().zip(&mut items) {
                let target = key(row).and_then(|id| targets.get(&id)?.first());
                item.extend(target.map(|target| (field.name.clone(), target.clone())));
            }
            continue;
        };
        let parents = rows.iter().filter(|_| nested.rows).map(Row::id).collect();
        let mut pages = nested.by(session, relation.field, parents).await?;
        let cut = pages.values().any(|page| page.len() as i64 > nested.take);
        truncated.extend(cut.then_some(field.name.as_str()));
        for (row, item) in rows.iter().zip(&mut items) {
            let mut page = pages.remove(&row.id()).unwrap_or_default();
            page.truncate(nested.take as usize);
            let value = match (nested.rows, nested.count) {
                (true, false) => page.into(),
                (true, true) => json!({ "items": page, "count": row.counts[counts] }),
                (false, _) => row.counts[counts].into(),
            };
            item.insert(field.name.clone(), value);
        }
        counts += usize::from(nested.count);
    }

    let mut result = Map::new();
    result.insert("items".into(), items.into_iter().map(Json::Object).collect());
    result.insert("hasMore".into(), has_more.into());
    if selection.count {
        result.insert("count".into(), load.count(session).await?.into());
    }
    if !truncated.is_empty() {
        result.insert("truncated".into(), truncated.into());
    }
    Ok(result.into())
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

    /// The projected rows for each of these values of a field: a page of children, or a target.
    async fn by(
        &self,
        session: &mut Session,
        field: usize,
        ids: Vec<Uuid>,
    ) -> Result<HashMap<Uuid, Vec<Json>>> {
        let mut groups = HashMap::<_, Vec<_>>::new();
        if ids.is_empty() {
            return Ok(groups);
        }
        let mut load = self
            .load(Condition::Field(field, Test::In(ids.into_iter().map(Value::Uuid).collect())));
        match field {
            ID => load.page = None,
            _ => load.page_per = Some(field),
        }
        for mut row in load.rows(session).await? {
            let item = self.project(session, &mut row).await?;
            groups
                .entry(row.cells[field].uuid().unwrap_or_default())
                .or_default()
                .push(item.into());
        }
        Ok(groups)
    }

    async fn project(&self, session: &mut Session, row: &mut Row) -> Result<Map<String, Json>> {
        for &at in self.values.iter().filter(|at| self.shape.fields[**at].history) {
            history::present(session, row, at).await?;
        }
        Ok(row.project(self.values.iter().copied()))
    }
}
