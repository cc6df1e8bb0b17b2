//! The server's tools, who may call them, and switching them off and on.

use areaway_core::Console;
use areaway_core::host::console::{MemberAccess, Paged, Switch, ToolDetails, ToolEntry};
use areaway_core::prelude::*;

use super::{Done, Search};

/// Lists the server's tools and whether each is switched off, whoever may call them.
/// `console_tool_get` says more about one.
#[tool(title = "List all tools", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_tool_list(console: &mut Console<Read>, input: Search) -> Result<Paged<ToolEntry>> {
    Ok(console.tools(input.words(), input.skip))
}

#[input]
struct Named {
    #[garde(length(chars, min = 1, max = 100))]
    name: String,
}

/// Gives one tool's description, hints, input schema, role, scopes and switches.
#[tool(title = "Inspect a tool", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_tool_get(console: &mut Console<Read>, input: Named) -> Result<ToolDetails> {
    console.tool(input.name.trim()).await
}

#[input]
struct Access {
    #[garde(length(chars, min = 1, max = 100))]
    name: String,
    /// An id from `console_area_list`.
    area: Id<()>,
    /// How many to skip, for the next page.
    #[serde(default)]
    skip: u32,
}

/// Says for each member of an area whether they may call a tool there, and if not, why. It takes
/// their token to have the tool's scopes, and knows no attribute that comes from a token.
#[tool(title = "Show who may call a tool", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_tool_access(
    console: &mut Console<Read>,
    input: Access,
) -> Result<Paged<MemberAccess>> {
    console.tool_access(input.name.trim(), input.area, input.skip).await
}

#[input]
struct Switched {
    #[garde(length(chars, min = 1, max = 100))]
    name: String,
    /// An id from `console_area_list`. Without it, the switch for everywhere is meant.
    area: Option<Id<()>>,
}

/// Switches a tool off, everywhere or in one area, from the next call on and on every replica.
/// Calls in progress finish. `console_tool_enable` switches it on again.
#[tool(title = "Switch a tool off", operator = Operator, confirm = false, audit = [name, area],
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn console_tool_disable(console: &mut Console<Write>, input: Switched) -> Result<Done> {
    console.switch_tool(input.name.trim(), input.area, Switch::Off).await?;
    Ok(Done {})
}

/// Reverses one call of `console_tool_disable`. The tool remains off wherever another switch or the
/// configuration says so.
#[tool(title = "Switch a tool on", operator = Operator, audit = [name, area],
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn console_tool_enable(console: &mut Console<Write>, input: Switched) -> Result<Done> {
    console.switch_tool(input.name.trim(), input.area, Switch::On).await?;
    Ok(Done {})
}
