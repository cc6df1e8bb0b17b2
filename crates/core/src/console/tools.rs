//! The tools that are offered, who may call them, and their switches.

use std::sync::Arc;

use areaway_store::sql;
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::{AreaName, PAGE_SIZE, Paged, Words};
use crate::areas::Areas;
use crate::directory::{OperatorEvent, attributes, operator_roles};
use crate::gate::access::role_for;
use crate::gate::admit::ALWAYS_LISTED;
use crate::registry::{Entry, Registry};
use crate::schema::json_size;
use crate::switches::Switches;
use crate::tool::{Scope, Through};
use crate::{
    Caller, CanWrite, Choice, Console, Handle, Id, OperatorRole, Result, Role, UserId, output,
    refuse,
};

/// Another server's title and description may each be as long as a whole result.
const MAX_TITLE_CHARS: usize = 200;
const MAX_DESCRIPTION_CHARS: usize = 2000;
const MOST_AREAS: i64 = 100;

/// A tool in a list.
#[output]
#[derive(Clone, Deserialize)]
pub struct ToolEntry {
    /// What clients call it by.
    pub name: String,
    /// What a person sees.
    pub title: String,
    /// Its domain or server.
    pub toolset: String,
    /// Whether it changes nothing.
    pub read_only: bool,
    /// Whether it is switched off everywhere.
    pub switched_off: bool,
    /// How many areas have it switched off by a switch of their own.
    pub areas_switched_off: usize,
}

/// All about one tool.
#[output]
#[derive(Clone, Deserialize)]
pub struct ToolDetails {
    /// The tool.
    pub tool: ToolEntry,
    /// What a model reads, up to 2,000 characters.
    pub description: String,
    /// Whether it may delete, or do what cannot be taken back.
    pub destructive: bool,
    /// Whether a second call changes nothing more.
    pub idempotent: bool,
    /// Whether it may reach outside the area.
    pub open_world: bool,
    /// Whether it asks the person, whatever its effects.
    pub confirms: bool,
    /// The lowest role that may call it. Absent if it belongs to no area.
    pub role: Option<Role>,
    /// The lowest operator role, if it is only for operators.
    pub operator_role: Option<OperatorRole>,
    /// Whether no token can call it.
    pub page_only: bool,
    /// The scopes that a token needs.
    pub scopes: Vec<String>,
    /// Whether it has a switch.
    pub switchable: bool,
    /// The first 100 areas that have it switched off by a switch of their own.
    pub switched_off_in: Vec<AreaName>,
    /// Absent if it is too large for a result.
    pub input_schema: Option<Map<String, Json>>,
}

/// Whether one member may call a tool.
#[output]
#[derive(Clone, Deserialize)]
pub struct MemberAccess {
    /// Their id.
    pub user_id: UserId,
    /// Their name, or else their email address.
    pub name: String,
    /// Their role in the area.
    pub role: Role,
    /// Absent if they may.
    pub why_not: Option<String>,
}

/// The position of a tool's switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// The tool is offered as usual.
    On,
    /// It is refused.
    Off,
}

type Text = Option<String>;

impl<M> Console<M> {
    /// The tools whose name, title, toolset or description has these words, by name.
    pub fn tools(&self, text: &str, skip: u32) -> Paged<ToolEntry> {
        let words = Words::of(text);
        let switches = &self.caller().identity.switches;
        let found = self.session().registry.linked().entries.iter().filter(|entry| {
            let tool = &entry.tool;
            words.are_in(&[&tool.name, &tool.title, tool.domain.name, &tool.description])
        });
        Paged::after(skip, found.map(|entry| listed(entry, switches)))
    }

    /// One tool.
    pub async fn tool(&mut self, name: &str) -> Result<ToolDetails> {
        let select = "SELECT a.id, a.name FROM tool_switches s JOIN areas a ON a.id = s.area_id
                      WHERE s.tool = $1 ORDER BY a.name, a.id LIMIT $2";
        let areas: Vec<(Uuid, String)> = self.tx()?.all(sql!(select, name, MOST_AREAS)).await?;
        let areas = areas.into_iter().map(|(id, name)| AreaName { id: Id::from_uuid(id), name });

        let session = self.session();
        let entry = find(&session.registry, name)?;
        let info = entry.info(session.settings());
        let room = self.limits().result_bytes / 2;
        let schema = info.definition["inputSchema"].as_object();
        Ok(ToolDetails {
            tool: listed(entry, &self.caller().identity.switches),
            description: info.description.chars().take(MAX_DESCRIPTION_CHARS).collect(),
            destructive: info.annotations.destructive,
            idempotent: info.annotations.idempotent,
            open_world: info.annotations.open_world,
            confirms: info.confirms,
            role: info.role,
            operator_role: info.operator_role,
            page_only: info.page_only,
            scopes: entry.scopes.clone(),
            switchable: is_switchable(entry),
            switched_off_in: areas.collect(),
            input_schema: schema.filter(|schema| json_size(schema) <= room).cloned(),
        })
    }

    /// Whether each member of an area may call the tool there, given a token with its scopes.
    pub async fn tool_access(
        &mut self,
        name: &str,
        area: Id<()>,
        skip: u32,
    ) -> Result<Paged<MemberAccess>> {
        let registry = self.session().registry.clone();
        let entry = find(&registry, name)?;
        self.area_name(area).await?;
        let select = sql!(
            "SELECT m.user_id, m.name, m.role, m.status, u.attributes, u.operator_role,
                 u.operator_groups
             FROM members m JOIN users u ON u.id = m.user_id
             WHERE m.area_id = $1 ORDER BY m.name_fold, m.id LIMIT $2 OFFSET $3",
            area.uuid(),
            PAGE_SIZE as i64 + 1,
            i64::from(skip),
        );
        type Row = (Uuid, String, String, String, Option<Json>, Text, Text);
        let rows: Vec<Row> = self.tx()?.all(select).await?;

        let scopes = registry.scopes();
        let mut members = Vec::new();
        let groups = &self.session().settings().operator_groups;
        for (user, name, role, status, stored_attributes, given, held_groups) in rows {
            let Some(role) = Role::named(&role) else { continue };
            let user_id = Id::from_uuid(user);
            let mut member = Caller::tokenless(user_id, name.clone(), Some(role));
            member.area = Some(area.uuid());
            let identity = Arc::make_mut(&mut member.identity);
            identity.scopes.clone_from(&scopes);
            identity.attributes = attributes::from_column(stored_attributes);
            identity.switches = self.caller().identity.switches.clone();
            identity.operator_role =
                operator_roles::in_force(groups, given.as_deref(), held_groups.as_deref());
            let why_not = match status.as_str() {
                "active" => obstacle(&registry, entry, &member),
                "disabled" => Some("They are disabled.".to_owned()),
                _ => Some("They have not accepted their invitation.".to_owned()),
            };
            members.push(MemberAccess { user_id, name, role, why_not });
        }
        Ok(Paged::first(PAGE_SIZE, members))
    }
}

impl<M: CanWrite> Console<M> {
    /// Sets the switch that a tool has in one area, or the one that it has for everywhere. The tool
    /// is offered only where both are on. Switching it on takes the caller's yes.
    pub async fn switch_tool(
        &mut self,
        name: &str,
        area: Option<Id<()>>,
        to: Switch,
    ) -> Result<()> {
        let place = match area {
            Some(area) => {
                let area_name = self.area_name(area).await?;
                format!("in {area_name:?}")
            }
            None => "everywhere".to_owned(),
        };
        let area = area.map(Id::uuid);
        let select = "SELECT id FROM tool_switches
                      WHERE tool = $1 AND (area_id = $2 OR (area_id IS NULL AND $2 IS NULL))";
        let stored: Option<(Uuid,)> = self.tx()?.one(sql!(select, name, area)).await?;
        match (to, stored) {
            (Switch::Off, Some(_)) => return Ok(()),
            (Switch::Off, None) => {
                require_switch(find(&self.session().registry, name)?, area)?;
                self.forewarn(format!("`{name}` is switched off {place}, from the next call on."));
                let insert = "INSERT INTO tool_switches (id, tool, area_id) VALUES ($1, $2, $3)";
                self.execute(sql!(insert, Uuid::now_v7(), name, area)).await?;
            }
            // The tool itself is not looked up, since its server may have dropped it meanwhile.
            (Switch::On, Some((id,))) => {
                self.require_consent(format!("`{name}` is no longer switched off {place}."));
                self.execute(sql!("DELETE FROM tool_switches WHERE id = $1", id)).await?;
            }
            (Switch::On, None) => {
                refuse!(NotFound, "{name:?} has no switch of its own that is off {place}.");
            }
        }
        let stamp = "INSERT INTO tool_switch_stamps (id, stamp) VALUES (1, $1)
                     ON CONFLICT (id) DO UPDATE SET stamp = $1";
        self.execute(sql!(stamp, Uuid::new_v4())).await?;

        let Some(area) = area else { return Ok(()) };
        let command = format!("switch {} {name}", if to == Switch::On { "on" } else { "off" });
        let event = OperatorEvent { action: "operator.tool_switch", command: &command, user: None };
        self.tell_areas(&Areas::only([area]), event).await
    }
}

fn find<'a>(registry: &'a Registry, name: &str) -> Result<&'a Entry> {
    let Some(entry) = registry.entry(name) else {
        refuse!(
            NotFound,
            "There is no tool {name:?}. It may be turned off in the configuration, or wait for \
             approval."
        );
    };
    Ok(entry)
}

fn listed(entry: &Entry, switches: &Switches) -> ToolEntry {
    let tool = &entry.tool;
    ToolEntry {
        name: tool.name.clone(),
        title: tool.title.chars().take(MAX_TITLE_CHARS).collect(),
        toolset: tool.domain.name.to_owned(),
        read_only: tool.annotations.read_only,
        switched_off: switches.is_off(&tool.name, None),
        areas_switched_off: switches.count_areas(&tool.name),
    }
}

/// Without these, nobody could switch anything on again.
fn is_switchable(entry: &Entry) -> bool {
    !entry.is_for_operators() && !ALWAYS_LISTED.contains(&entry.tool.name.as_str())
}

fn require_switch(entry: &Entry, area: Option<Uuid>) -> Result<()> {
    let name = &entry.tool.name;
    if !is_switchable(entry) {
        refuse!("`{name}` has no switch, since the console and the pages depend on it.");
    }
    if area.is_some() && !matches!(entry.tool.scope, Scope::Area(_)) {
        refuse!(InvalidArguments, "`{name}` belongs to no area. Switch it off everywhere.");
    }
    Ok(())
}

/// Why the gate would refuse an active member. Its own decision settles whether it would.
fn obstacle(registry: &Registry, entry: &Entry, member: &Caller) -> Option<String> {
    let name = &entry.tool.name;
    let switches = &member.identity.switches;
    if member.area.is_some_and(|area| !entry.areas.contains(area)) {
        return Some("Its server does not serve this area.".to_owned());
    }
    let reason = match (role_for(registry, entry, member), entry.tool.scope) {
        (Some(_), Scope::Console(_, Through::PageOnly)) => "Only its page can call it.".to_owned(),
        (Some(needed), _) if member.is(needed) => return None,
        (Some(needed), _) => format!("It needs the role {needed}."),
        _ if switches.is_off(name, None) => "It is switched off everywhere.".to_owned(),
        _ if switches.is_off(name, member.area) => "It is switched off in this area.".to_owned(),
        (None, Scope::Console(needed, _)) => format!("It is for the server's {needed}s."),
        _ if entry.tool.self_service => "Self-service areas are off.".to_owned(),
        _ => "An access rule keeps it from them, whatever their role.".to_owned(),
    };
    Some(reason)
}
