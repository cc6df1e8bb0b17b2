//! What Areaway's own domains do with the audit log.

use areaway_core::__private::BoxFuture;
use areaway_core::{CanDestroy, Handle, Id, Result};
use uuid::Uuid;

use super::field::History;
use super::past::{self, Past};
use super::undo::{self, Undone};
use crate::list::List;

/// Reads and reverts audit events. Every handle has it.
pub trait AuditLog: Handle {
    /// The audited changes of a record, newest first and whoever may see them. It is for upgrades.
    fn past<L: List>(&mut self, id: Id<L>) -> BoxFuture<'_, Result<Vec<Past<L>>>> {
        Box::pin(past::of(self.session_mut(), id))
    }

    /// Reverts an audit event, if the caller has the right to the inverse.
    fn undo<'a>(
        &'a mut self,
        event: Uuid,
        tool: &'a str,
        changes: &'a History,
    ) -> BoxFuture<'a, Result<Vec<Undone>>>
    where
        Self::Mode: CanDestroy,
    {
        undo::undo(self.session_mut(), event, tool, changes)
    }
}

impl<H: Handle> AuditLog for H {}
