//! The tools for an area itself.

use areaway_core::AreaSummary;
use areaway_core::prelude::*;

#[output]
struct Areas {
    items: Vec<AreaSummary>,
    /// The server's time, for working out dates.
    now: Timestamp,
}

/// Lists the areas that you are a member of, with your role in each. An area is a company's or a
/// team's own space, and nothing crosses between two. Call this first: other tools take one of
/// these ids as areaId.
#[tool(
    title = "List my areas",
    global = "it is how a caller learns of their areas",
    read_only = true,
    destructive = false,
    idempotent = true,
    open_world = false
)]
async fn area_list(global: &mut Global<Read>) -> Result<Areas> {
    Ok(Areas { items: global.areas().await?, now: global.now() })
}

#[input]
struct Named {
    #[garde(length(chars, min = 1, max = 200))]
    name: String,
}

#[output]
struct OneArea {
    item: AreaSummary,
}

/// Creates an empty area with you as its admin. It does not check whether one of that name exists:
/// see `area_list` first. Add people with `area_member_add`.
#[tool(title = "Create area", global = "the area does not exist yet",
       scopes = ["areas:admin"], self_service = true,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn area_create(global: &mut Global<Write>, input: Named) -> Result<OneArea> {
    Ok(OneArea { item: global.create_area(&input.name).await? })
}

/// Renames an area. Its id, members and records are not changed.
#[tool(title = "Rename area", role = Admin, scopes = ["areas:admin"], confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn area_update(area: &mut Area<Write>, input: Named) -> Result<OneArea> {
    Ok(OneArea { item: area.rename(&input.name).await? })
}
