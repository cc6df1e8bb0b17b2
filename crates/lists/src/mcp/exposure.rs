//! What of a list exists for one caller. Schemas and the reading of arguments both ask here.

use std::borrow::Cow;

use areaway_core::__private::{ListSettings, Scalar, Settings, View};

use crate::row::Sight;
use crate::shape::{FieldShape, Operation, Shape, Source};

impl Shape {
    /// What the operator set for this list, or else for all.
    fn setting<'a, T>(
        &self,
        settings: &'a Settings,
        pick: impl Fn(&'a ListSettings) -> Option<T>,
    ) -> Option<T> {
        settings.lists.get(self.key).and_then(&pick).or_else(|| pick(&settings.all_lists))
    }

    fn is_hidden(&self, settings: &Settings) -> bool {
        // What the author hid is plumbing, which configuration cannot bring out.
        self.hidden || self.setting(settings, |set| set.hidden) == Some(true)
    }

    fn is_on_for_list(&self, operation: Operation, settings: &Settings) -> bool {
        let switch = |set: &ListSettings| {
            [set.query, set.create, set.update, set.delete][operation as usize]
        };
        self.setting(settings, switch) != Some(false)
    }

    pub(crate) fn is_switched_off(&self, operation: Operation, settings: &Settings) -> bool {
        let tool = settings.tools.get(&self.tool_name(operation));
        !self.is_on_for_list(operation, settings)
            || tool.is_some_and(|tool| tool.enabled == Some(false))
    }

    /// Whether core is given the tool. It applies `[tools]` itself.
    pub(super) fn generates(&self, operation: Operation, settings: &Settings) -> bool {
        let declared = self.tools[operation as usize] && self.rules[operation as usize].is_some();
        declared && !self.is_hidden(settings) && self.is_on_for_list(operation, settings)
    }

    pub(super) fn has_tool(&self, operation: Operation, settings: &Settings) -> bool {
        self.generates(operation, settings) && !self.is_switched_off(operation, settings)
    }

    pub(super) fn own_scopes<'a>(
        &'a self,
        write: bool,
        settings: &'a Settings,
    ) -> Option<&'a [String]> {
        let pick = |set: &'a ListSettings| {
            if write { &set.write_scopes } else { &set.read_scopes }.as_deref()
        };
        let declared = if write { &self.write_scopes } else { &self.read_scopes };
        let for_this = settings.lists.get(self.key).and_then(pick);
        for_this.or(declared.as_deref()).or_else(|| pick(&settings.all_lists))
    }

    /// The scopes that were named for an operation, by its tool or by the list.
    fn named_scopes<'a>(
        &'a self,
        operation: Operation,
        settings: &'a Settings,
    ) -> Option<&'a [String]> {
        let by_tool = || settings.tools.get(&self.tool_name(operation))?.scopes.as_deref();
        let by_tool = if settings.tools.is_empty() { None } else { by_tool() };
        by_tool.or_else(|| self.own_scopes(operation != Operation::Query, settings))
    }

    pub(crate) fn scopes<'a>(
        &'a self,
        operation: Operation,
        settings: &'a Settings,
    ) -> Cow<'a, [String]> {
        let usual = if operation == Operation::Query { "mcp:read" } else { "mcp:write" };
        self.named_scopes(operation, settings).map_or_else(|| vec![usual.into()].into(), Cow::from)
    }

    pub(crate) fn in_read_scope(&self, view: View<'_>) -> bool {
        view.lacks(&self.scopes(Operation::Query, view.settings)).next().is_none()
    }

    pub(super) fn exists_for(&self, view: View<'_>) -> bool {
        let queryable = self.rules[Operation::Query as usize].is_some();
        queryable && !self.is_hidden(view.settings) && !self.denies(Operation::Query, view)
    }

    /// Whether a relation may lead here.
    pub(crate) fn is_reachable(&self, view: View<'_>) -> bool {
        self.exists_for(view) && self.has_own_read_scopes(view)
    }

    fn has_own_read_scopes(&self, view: View<'_>) -> bool {
        let own = self.named_scopes(Operation::Query, view.settings);
        view.lacks(own.unwrap_or_default()).next().is_none()
    }

    /// What the caller gets of a field, and whether a rule that needs the row may yet deny it.
    pub(crate) fn sight(&self, field: &FieldShape, view: View<'_>) -> (Sight, bool) {
        let permitted = self.permits(&field.read, view, None);
        let exposed = match field.source {
            _ if field.history || matches!(field.scalar, Scalar::Secret) => false,
            Source::Children(relation) => {
                let owner = relation.owner();
                owner.is_reachable(view)
                    && owner.permits(&relation.key().read, view, None) == Some(true)
            }
            Source::Via { relation, field } => {
                self.fields[relation].related().is_some_and(|other| {
                    other.has_own_read_scopes(view)
                        && other.sight(&other.fields[field], view) == (Sight::Shown, false)
                })
            }
            _ => field.target().is_none_or(|target| target.is_reachable(view)),
        };
        match permitted {
            Some(false) => (Sight::Denied, false),
            _ => (if exposed { Sight::Shown } else { Sight::Unshown }, permitted.is_none()),
        }
    }

    /// The fields and relations that `fields` may name.
    pub(super) fn projectable(&self, view: View<'_>) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.numbered().filter(move |(_, field)| {
            let lookup_of_many = self.is_many(field) && field.children().is_none();
            !lookup_of_many && (field.history || self.sight(field, view).0 == Sight::Shown)
        })
    }

    /// The fields and relations that `where` may name.
    pub(super) fn filterable(&self, view: View<'_>) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.numbered().filter(move |(_, field)| {
            let derived = matches!(field.source, Source::Computed(_) | Source::UserName(_));
            !derived && !field.unfiltered && self.sight(field, view) == (Sight::Shown, false)
        })
    }

    pub(super) fn sortable(&self, view: View<'_>) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.filterable(view).filter(|(_, field)| {
            field.target.is_none()
                && !self.is_many(field)
                && !matches!(field.scalar, Scalar::Json(_))
        })
    }

    /// The fields that `data` may name.
    pub(super) fn writable(
        &self,
        operation: Operation,
        view: View<'_>,
    ) -> impl Iterator<Item = (usize, &FieldShape)> {
        let creating = operation == Operation::Create;
        self.stored().filter(move |(_, field)| {
            let rule = if creating { &field.create } else { &field.update };
            !field.managed
                && (creating || !field.fixed)
                && self.permits(rule, view, None) != Some(false)
                && field.target().is_none_or(|target| target.is_reachable(view))
        })
    }
}

impl FieldShape {
    /// The keys that stand for it: a to-one relation has two.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.target.map(|_| self.value_name.as_str()).into_iter().chain([self.name.as_str()])
    }

    /// Whether `data` must have it when creating.
    pub(super) fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }
}
