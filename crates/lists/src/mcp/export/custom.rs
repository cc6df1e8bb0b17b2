//! Custom numbers and dates are stored as text, so their cells take the declared type.

use std::collections::HashMap;

use areaway_core::__private::{Cell, Problems, Session};
use areaway_core::{Decimal, Result};
use serde_json::Value as Json;

use super::columns::json_cell;
use crate::condition::Condition;
use crate::custom::CustomKind;
use crate::custom::declared::Declarations;
use crate::mcp::projection::Selection;

/// The declarations, by the position of the list that has the values.
pub(super) struct CustomTypes(HashMap<usize, Declarations>);

impl CustomTypes {
    pub(super) async fn load(session: &mut Session, selection: &Selection) -> Result<Self> {
        let mut shapes = vec![selection.shape];
        shapes.extend(selection.relations.iter().map(|(_, nested)| nested.shape));
        shapes.retain(|shape| shape.custom.is_some());
        let mut by_list = HashMap::new();
        for shape in shapes {
            let declarations = Declarations::load(session, shape, Condition::TRUE).await?;
            by_list.insert(shape.position, declarations);
        }
        Ok(Self(by_list))
    }

    /// A cell for each key.
    pub(super) fn cells(
        &self,
        selection: &Selection,
        values: &Json,
    ) -> Vec<(Option<String>, Cell)> {
        let mut cells = Vec::new();
        for (key, value) in values.as_object().into_iter().flatten() {
            let cell = self.typed(selection, key, value).or_else(|| json_cell(value));
            cells.extend(cell.map(|cell| (Some(key.clone()), cell)));
        }
        cells
    }

    /// There is none where the owners disagree on the key's type.
    fn typed(&self, selection: &Selection, key: &str, value: &Json) -> Option<Cell> {
        let text = value.as_str()?;
        let declarations = self.0.get(&selection.shape.position)?;
        let [meaning] = declarations.meanings(key, "", &mut Problems::default()) else {
            return None;
        };
        match meaning.key.kind {
            CustomKind::Number => Some(Cell::Number(text.parse::<Decimal>().ok()?.to_string())),
            CustomKind::Date => text.parse().ok().map(Cell::Date),
            CustomKind::Text | CustomKind::Boolean | CustomKind::Choice(_) => None,
        }
    }
}
