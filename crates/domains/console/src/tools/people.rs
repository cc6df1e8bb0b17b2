//! The server's people and areas.

use areaway_core::Console;
use areaway_core::host::console::{AreaEntry, Paged, UserDetails, UserEntry};
use areaway_core::prelude::*;

use super::{Done, Search};

/// Lists all of the server's areas by name, with how many members and admins each has. It shows
/// none of their records.
#[tool(title = "List all areas", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_area_list(console: &mut Console<Read>, input: Search) -> Result<Paged<AreaEntry>> {
    console.areas(input.words(), input.skip).await
}

#[input]
struct Find {
    /// Words of a name, an email address or an operator role.
    #[garde(length(chars, max = 200))]
    text: Option<String>,
    /// Only the members of the area with this id, from `console_area_list`.
    area: Option<Id<()>>,
    /// How many to skip, for the next page.
    #[serde(default)]
    skip: u32,
}

/// Finds the server's users, in whatever area. `console_user_get` says more about one.
#[tool(title = "Find users", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_user_list(console: &mut Console<Read>, input: Find) -> Result<Paged<UserEntry>> {
    console.users(input.text.as_deref().unwrap_or_default(), input.area, input.skip).await
}

#[input]
struct Who {
    user_id: UserId,
}

/// Gives one user's status, areas, roles and connected clients. Find the userId with
/// `console_user_list`.
#[tool(title = "Inspect a user", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_user_get(console: &mut Console<Read>, input: Who) -> Result<UserDetails> {
    console.user(input.user_id).await
}

/// Blocks a user from their next call on, in every area, and ends their connections and tokens.
/// Their records are not deleted, and their work is not reassigned.
#[tool(title = "Disable a user", operator = Operator, audit = [user_id],
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn console_user_disable(console: &mut Console<Write>, input: Who) -> Result<Done> {
    console.disable_user(input.user_id).await?;
    Ok(Done {})
}

/// Lets a disabled user in again, with the roles that they had. They must sign in anew.
#[tool(title = "Enable a user", operator = Operator, audit = [user_id],
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn console_user_enable(console: &mut Console<Write>, input: Who) -> Result<Done> {
    console.enable_user(input.user_id).await?;
    Ok(Done {})
}

/// Signs a user out everywhere, and ends their connections and tokens. They can sign in again, and
/// an external provider may do so silently. To keep them out, use `console_user_disable`.
#[tool(title = "Disconnect a user", operator = Operator, audit = [user_id],
       read_only = false, destructive = true, idempotent = false, open_world = false)]
async fn console_user_disconnect(console: &mut Console<Write>, input: Who) -> Result<Done> {
    console.disconnect_user(input.user_id).await?;
    Ok(Done {})
}
