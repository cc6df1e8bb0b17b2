//! Filters that a domain keeps, and applies later as business rules.

use areaway_core::__private::{Problems, View};
use areaway_core::{Handle, Result};
use serde_json::Value as Json;

use crate::filter::Filter;
use crate::list::List;
use crate::{catalog, mcp};

/// Reads a filter in the vocabulary of `L`'s query tool, and names its problems from `path` on.
///
/// It means the same whoever is calling, so it may name fields that the caller cannot read. Check
/// which ones it names before storing it, and run it on an unrestricted handle.
pub fn stored_filter<L: List>(
    handle: &impl Handle,
    written: Json,
    path: &str,
) -> Result<Filter<L>> {
    let view = View { caller: None, ..handle.session().view() };
    let mut problems = Problems::new(handle.limits());
    let condition = mcp::filter::read(catalog::of::<L>(), written, path, view, &mut problems);
    problems.into_result()?;
    Ok(Filter::new(condition))
}
