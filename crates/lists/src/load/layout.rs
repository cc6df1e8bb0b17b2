//! Which columns a load selects, and how they become a [`Row`].
//!
//! A selected row holds the fields' values, then the answers to questions of visibility that differ
//! from row to row, then the nested counts.

use areaway_core::__private::{Rules, Scalar, View};
use areaway_core::Result;
use areaway_store::tree::{Expr, Select};
use areaway_store::{Kind, Value};

use crate::compile::{Aliased, Compiler};
use crate::position::ID;
use crate::row::{FieldAccess, Row};
use crate::shape::Shape;
use crate::shape::field::{Source, Verdict};

/// A yes or no about each row.
#[derive(Clone, Copy)]
enum Flag {
    Always(bool),
    Column(usize),
}

impl Flag {
    /// Adds the condition to the select, unless its answer is known without asking.
    fn select(select: &mut Select, condition: Expr) -> Self {
        if let Expr::Always(value) = condition {
            return Self::Always(value);
        }
        select.columns.push((condition, Kind::Bool));
        Self::Column(select.columns.len() - 1)
    }

    fn holds(self, selected: &[Value]) -> bool {
        match self {
            Self::Always(value) => value,
            Self::Column(column) => selected[column] == Value::Bool(true),
        }
    }
}

pub(super) struct Layout {
    shape: &'static Shape,
    /// For each field, whether it is asked for.
    wanted: Vec<bool>,
    /// For each field, the column that holds its value, if that is selected.
    columns: Vec<Option<usize>>,
    /// For each field, whether its target is visible. It holds for a field that is no relation.
    target_visible: Vec<Flag>,
    visible: Flag,
    first_count: usize,
    /// Whether a row may lack what its Rust type requires, as one from before a migration may.
    pub(super) may_be_incomplete: bool,
}

impl Layout {
    pub(super) fn new(shape: &'static Shape, only: Option<&[usize]>) -> Self {
        // A computed field may rest on any other.
        let is_computed = |field: &usize| shape.fields[*field].is_computed();
        let only = only.filter(|only| !only.iter().any(is_computed));
        let is_wanted = |field: usize| only.is_none_or(|only| only.contains(&field));
        Self {
            shape,
            wanted: (0..shape.fields.len()).map(is_wanted).collect(),
            columns: Vec::new(),
            target_visible: Vec::new(),
            visible: Flag::Always(false),
            first_count: 0,
            may_be_incomplete: false,
        }
    }

    /// Selects the wanted fields, and the column of `also`.
    pub(super) fn select_fields(
        &mut self,
        select: &mut Select,
        compiler: &mut Compiler<'_>,
        view: View<'_>,
        also: Option<usize>,
    ) -> Result<()> {
        let root = Aliased::root(self.shape);
        let every_column = self.needs_every_column(view);
        for (position, field) in self.shape.numbered() {
            let wanted = self.wanted[position];
            let value = match field.source {
                Source::Stored(column) if wanted || every_column || also == Some(position) => {
                    root.alias.column(column)
                }
                // Even an unrestricted handle gets a lookup only as the caller sees it.
                Source::Via { .. } | Source::UserName(_)
                    if wanted && !self.shape.is_many(field) =>
                {
                    compiler.value(root, position, Rules::Apply)?
                }
                _ => {
                    self.columns.push(None);
                    continue;
                }
            };
            self.columns.push(Some(select.columns.len()));
            select.columns.push((value, field.scalar.kind()));
        }
        Ok(())
    }

    /// A read rule that takes the row may look at any field of it.
    fn needs_every_column(&self, view: View<'_>) -> bool {
        self.shape.numbered().any(|(position, field)| {
            let takes_row = || self.shape.field_verdict(&field.read, view) == Verdict::DependsOnRow;
            self.wanted[position] && (field.history || takes_row())
        })
    }

    /// Selects whether the caller may query the row, and each record that it points to.
    pub(super) fn select_visibility(
        &mut self,
        select: &mut Select,
        compiler: &mut Compiler<'_>,
        rules: Rules,
    ) -> Result<()> {
        let root = Aliased::root(self.shape);
        for (position, field) in self.shape.numbered() {
            let is_unwanted_id =
                matches!(field.scalar, Scalar::Id(_)) && position != ID && !self.wanted[position];
            let flag = if is_unwanted_id {
                Flag::Always(false)
            } else {
                Flag::select(select, compiler.target_visible(root, position)?)
            };
            self.target_visible.push(flag);
        }
        self.visible = match rules {
            Rules::Apply => Flag::Always(true),
            Rules::Skip => Flag::select(select, compiler.visible(root)?),
        };
        self.first_count = select.columns.len();
        Ok(())
    }

    pub(super) fn read(
        &self,
        selected_rows: Vec<Vec<Value>>,
        view: View<'_>,
        in_scope: bool,
    ) -> Result<Vec<Row>> {
        let shape = self.shape;
        // Whatever is the same in all rows is worked out once, since a list may have many fields.
        let (usual_access, varying) = self.access_by_caller(view);
        let kinds: Vec<Kind> = shape.fields.iter().map(|field| field.scalar.kind()).collect();
        let mut computed_fields = Vec::new();
        for (position, field) in shape.numbered() {
            if let Source::Computed(compute) = &field.source
                && self.wanted[position]
            {
                computed_fields.push((position, compute));
            }
        }

        let mut rows = Vec::with_capacity(selected_rows.len());
        for mut selected in selected_rows {
            let mut row = Row::new(shape.position, self.take_cells(&mut selected, &kinds));
            row.visible = self.visible.holds(&selected);
            row.in_scope = in_scope;
            // The rules are asked while the row still shows nothing, so that none affects another.
            let mut denied = Vec::new();
            for &(position, verdict) in &varying {
                let rule = &shape.fields[position].read;
                let is_allowed = verdict == Verdict::Allow || shape.allows_field(rule, view, &row);
                if !is_allowed || !self.target_visible[position].holds(&selected) {
                    denied.push(position);
                }
            }
            row.access.copy_from_slice(&usual_access);
            for position in denied {
                row.access[position] = FieldAccess::Denied;
            }
            row.counts = selected.drain(self.first_count..).map(integer).collect();
            // Last, since they are computed from what the caller may read.
            for &(position, compute) in &computed_fields {
                row.cells[position] = match compute(&row) {
                    Err(_) if self.may_be_incomplete => Value::Null(kinds[position]),
                    computed => computed?,
                };
            }
            rows.push(row);
        }
        Ok(rows)
    }

    fn take_cells(&self, selected: &mut [Value], kinds: &[Kind]) -> Vec<Value> {
        let cells = kinds.iter().zip(&self.columns).map(|(kind, column)| match column {
            Some(column) => std::mem::replace(&mut selected[*column], Value::Null(*kind)),
            None => Value::Null(*kind),
        });
        cells.collect()
    }

    /// What the caller gets of each field at most, and the fields that a row may still deny.
    fn access_by_caller(&self, view: View<'_>) -> (Vec<FieldAccess>, Vec<(usize, Verdict)>) {
        let mut access = Vec::with_capacity(self.shape.fields.len());
        let mut varying = Vec::new();
        for (position, field) in self.shape.numbered() {
            let verdict = self.shape.field_verdict(&field.read, view);
            let may_be_allowed = match verdict {
                Verdict::Allow => true,
                Verdict::Deny => false,
                Verdict::DependsOnRow => self.wanted[position],
            };
            let target_visible = self.target_visible[position];
            if !may_be_allowed || matches!(target_visible, Flag::Always(false)) {
                access.push(FieldAccess::Denied);
                continue;
            }
            access.push(self.shape.access_if_allowed(field, view));
            if verdict == Verdict::DependsOnRow || matches!(target_visible, Flag::Column(_)) {
                varying.push((position, verdict));
            }
        }
        (access, varying)
    }
}

pub(crate) fn integer(cell: Value) -> i64 {
    match cell {
        Value::Int(number) => number,
        _ => 0,
    }
}
