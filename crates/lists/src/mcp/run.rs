//! Runs a query tool: one statement for the page, and one for each relation that it asks for.
//!
//! A page whose nested pages could be large is filled a few rows at a time, and no further than the
//! limit on a result's size.

use areaway_core::__private::{Produced, Rules, Session};
use areaway_core::Result;
use uuid::Uuid;

use super::export::Export;
use super::page::{AfterItems, Item, Page, Related};
use super::projection::Selection;
use crate::condition::{Condition, SortKey, Test};
use crate::history::present::present;
use crate::load::Load;
use crate::position::ID;
use crate::row::Row;
use crate::shape::field::ToMany;

/// How many children one statement may load. A full page with the usual nested `take` needs one.
const CHILDREN_AT_ONCE: i64 = 600;

pub(super) async fn query(
    session: &mut Session,
    selection: Selection,
    export: Option<Export>,
) -> Result<Produced> {
    let selection = &selection;
    let load = Load { is_last: selection.takes_one_statement(), ..selection.load_with_relations() };
    let mut rows = load.rows(session).await?;
    let has_more = rows.len() as i64 > selection.take;
    rows.truncate(selection.take as usize);

    let limit = session.settings().limits.result_bytes;
    let mut page = Page::new();
    let mut rest = AfterItems { has_more, count: None, truncated: Vec::new(), export };
    'filling: for rows in rows.chunks_mut(selection.rows_at_once()) {
        selection.present_values(session, rows).await?;
        let related = selection.related(session, rows, &mut rest.truncated).await?;
        for row in &*rows {
            page.add(&Item { selection, row, related: &related })?;
            // The gate takes off what does not fit, and says so.
            if page.item_bytes() > limit {
                break 'filling;
            }
        }
    }
    selection.require_custom_keys(session).await?;
    if selection.count {
        rest.count = Some(load.count(session).await?);
    }
    Ok(Produced::Serialized(page.finish(&rest)?))
}

impl Selection {
    /// One row more than the page, to learn whether there are more.
    pub(super) fn load(&self) -> Load {
        Load {
            order: self.order.clone(),
            skip: self.skip,
            take: Some(self.take + 1),
            only: Some(self.values.clone()),
            ..Load::new(self.shape, self.filter.clone(), Rules::Apply)
        }
    }

    /// The same with the relations' ids and counts.
    pub(super) fn load_with_relations(&self) -> Load {
        let mut load = self.load();
        for (position, nested) in &self.relations {
            load.only.get_or_insert_default().push(*position);
            if nested.count
                && let Some(to_many) = self.shape.fields[*position].to_many()
            {
                load.counts
                    .push((to_many.relation, to_many.on_pointing_rows(nested.filter.clone())));
            }
        }
        load
    }

    /// Whether the page's own rows are all that has to be read.
    fn takes_one_statement(&self) -> bool {
        self.relations.is_empty()
            && self.custom.keys.is_empty()
            && !self.count
            && !self.has_history()
    }

    fn has_history(&self) -> bool {
        self.values.iter().any(|position| self.shape.fields[*position].history)
    }

    pub(super) fn rows_at_once(&self) -> usize {
        let fields = &self.shape.fields;
        // Each row's history takes statements of its own anyway.
        if self.has_history() {
            return 1;
        }
        let mut largest_page = 1;
        for (position, nested) in &self.relations {
            if nested.rows && fields[*position].to_many().is_some() {
                largest_page = largest_page.max(nested.take + 1);
            }
        }
        (CHILDREN_AT_ONCE / largest_page).max(1) as usize
    }

    /// What each relation leads to from these rows. Those with more are added to `truncated`.
    pub(super) async fn related(
        &self,
        session: &mut Session,
        rows: &[Row],
        truncated: &mut Vec<&'static str>,
    ) -> Result<Vec<Related>> {
        let mut related = Vec::new();
        for (position, nested) in &self.relations {
            let field = &self.shape.fields[*position];
            let Some(to_many) = field.to_many() else {
                let targets = rows.iter().filter_map(|row| row.shown(*position)?.uuid()).collect();
                related.push(nested.by_id(session, targets).await?);
                continue;
            };
            let pages = nested.pages(session, to_many, rows).await?;
            let is_cut = pages.values().any(|page| page.len() as i64 > nested.take);
            if is_cut && !truncated.contains(&field.name.as_str()) {
                truncated.push(&field.name);
            }
            related.push(pages);
        }
        Ok(related)
    }

    async fn by_id(&self, session: &mut Session, mut ids: Vec<Uuid>) -> Result<Related> {
        ids.sort_unstable();
        ids.dedup();
        let load = Load::by_ids(self.shape, &ids, Rules::Apply);
        let mut rows = Load { only: Some(self.values.clone()), ..load }.rows(session).await?;
        self.present_values(session, &mut rows).await?;
        Ok(grouped_by(ID, rows))
    }

    /// A page of related rows for each parent.
    async fn pages(
        &self,
        session: &mut Session,
        to_many: ToMany,
        parents: &[Row],
    ) -> Result<Related> {
        if !self.rows {
            return Ok(Related::new());
        }
        let key = to_many.relation.field;
        let visible = parents.iter().filter(|parent| parent.visible);
        let page_per = Some((key, visible.map(Row::id).collect()));
        let load = Load { page_per, ..self.load() };
        if let Some(far_end) = to_many.far_end {
            return self.pages_through_join(session, to_many, far_end, load).await;
        }
        // To a caller who may not read the relation, it is null.
        let readable = Condition::Field(key, Test::Null).negate();
        let mut rows = load.and(readable).rows(session).await?;
        self.present_values(session, &mut rows).await?;
        Ok(grouped_by(key, rows))
    }

    /// The links are paged, by their far ends' fields, and then those ends are loaded.
    async fn pages_through_join(
        &self,
        session: &mut Session,
        to_many: ToMany,
        far_end: usize,
        of_far_ends: Load,
    ) -> Result<Related> {
        let through_join = |key: &SortKey| SortKey { through: Some(far_end), ..key.clone() };
        let mut order: Vec<_> = self.order.iter().map(through_join).collect();
        order.push(SortKey::ascending(far_end));
        let of_links = Load {
            shape: to_many.relation.owner(),
            filter: to_many.on_pointing_rows(self.filter.clone()),
            order,
            only: None,
            ..of_far_ends
        };
        let links = of_links.rows(session).await?;
        let ids = links.iter().filter_map(|link| link.cells[far_end].uuid()).collect();
        let far_ends = self.by_id(session, ids).await?;

        let mut pages = grouped_by(to_many.relation.field, links);
        for page in pages.values_mut() {
            let far_end_of = |link: &Row| far_ends.get(&link.cells[far_end].uuid()?);
            *page = page.iter().filter_map(far_end_of).flatten().cloned().collect();
        }
        Ok(pages)
    }

    pub(super) async fn present_values(
        &self,
        session: &mut Session,
        rows: &mut [Row],
    ) -> Result<()> {
        for &position in &self.values {
            if !self.shape.fields[position].history {
                continue;
            }
            for row in &mut *rows {
                present(session, row, position).await?;
            }
        }
        // Like a history, `custom` is not always shown as it is stored.
        self.narrow_custom(rows);
        Ok(())
    }
}

fn grouped_by(field: usize, rows: Vec<Row>) -> Related {
    let mut groups = Related::with_capacity(rows.len());
    for row in rows {
        let id = row.cells[field].uuid().unwrap_or_default();
        groups.entry(id).or_default().push(row);
    }
    groups
}
