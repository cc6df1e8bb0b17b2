//! One linked tool, with what the operator, other domains and the gate add to it.

use serde_json::{Value as Json, json};

use crate::domain::Addendum;
use crate::settings::Settings;
use crate::tool::{Confirm, Engine, Scope, Tool, ToolInfo, View};
use crate::{Caller, Choice, Id, Role};

const MAX_KEY_CHARS: usize = 200;

pub(crate) struct Entry {
    /// Its schemas include what the gate adds, and its description what other domains add.
    pub(crate) tool: Tool,
    pub(crate) scopes: Vec<String>,
    pub(crate) confirm: Confirm,
}

impl Entry {
    pub(super) fn new(mut tool: Tool, settings: &Settings, engine: Option<&dyn Engine>) -> Self {
        let set = settings.tools.get(&tool.name).cloned().unwrap_or_default();
        let write = !tool.annotations.read_only;
        let inherited = || engine?.scopes(tool.list?, write, settings);
        let scopes = set.scopes.or(tool.scopes.take()).or_else(inherited);
        let scopes =
            scopes.unwrap_or_else(|| vec![if write { "mcp:write" } else { "mcp:read" }.into()]);
        let usual = if tool.annotations.destructive { Confirm::Ask } else { Confirm::Never };
        let confirm = set.confirm.or(tool.confirm).filter(|_| write).unwrap_or(usual);

        let mut added: Vec<_> =
            inventory::iter::<Addendum>().filter(|a| a.tool == tool.name).collect();
        added.sort_by_key(|addendum| (addendum.domain.name, addendum.sentence));
        for addendum in added {
            tool.description = format!("{} {}", tool.description, addendum.sentence);
        }
        // A dry run stops before the upstream has answered, so it has none of the result.
        if let (true, Some(output)) = (tool.remote && write, tool.output.0.as_object_mut()) {
            output.shift_remove("required");
        }
        let own = tool.input.take();
        tool.input = with_gate_arguments(own, &tool);
        Self { tool, scopes, confirm }
    }

    /// The MCP definition for one caller.
    pub(crate) fn definition(&self, view: View<'_>) -> Json {
        let Tool { name, title, description, annotations, behaviour, .. } = &self.tool;
        let varied = behaviour.advertised(view).map(|own| with_gate_arguments(own, &self.tool));
        json!({
            "name": name,
            "title": title,
            "description": description,
            "inputSchema": varied.as_ref().unwrap_or(&self.tool.input),
            "outputSchema": self.tool.output.0,
            "annotations": {
                "title": title,
                "readOnlyHint": annotations.read_only,
                "destructiveHint": annotations.destructive,
                "idempotentHint": annotations.idempotent,
                "openWorldHint": annotations.open_world,
            },
        })
    }

    pub(super) fn info(&self, settings: &Settings) -> ToolInfo {
        let tool = &self.tool;
        let offered_to = |role: &Role| {
            let anyone =
                Caller::tokenless(Id::from_uuid(uuid::Uuid::nil()), String::new(), Some(*role));
            tool.behaviour.offered(View { caller: Some(&anyone), settings })
        };
        let (role, global_reason) = match tool.scope {
            Scope::Area(floor) => {
                let lowest =
                    Role::ALL.iter().copied().filter(|role| *role >= floor).find(offered_to);
                (lowest.or(Some(floor)), None)
            }
            Scope::Global(reason) => (None, Some(reason)),
        };
        ToolInfo {
            name: tool.name.clone(),
            title: tool.title.clone(),
            description: tool.description.clone(),
            domain: tool.domain.name,
            annotations: tool.annotations,
            role,
            global_reason,
            scopes: self.scopes.clone(),
            confirms: self.confirm != Confirm::Never,
            remote: tool.remote,
            definition: self.definition(View { caller: None, settings }),
        }
    }
}

/// Puts `areaId` before a tool's own arguments, and `dryRun` and `idempotencyKey` after them.
fn with_gate_arguments(mut schema: Json, tool: &Tool) -> Json {
    let Some(properties) = schema.get_mut("properties").and_then(Json::as_object_mut) else {
        return schema;
    };
    if !tool.annotations.read_only {
        let dry_run = json!({ "type": "boolean", "description": "Only show what would change." });
        let key = json!({
            "type": "string",
            "maxLength": MAX_KEY_CHARS,
            "description": "Any unique text. A retry with it acts once.",
        });
        properties.extend([("dryRun".into(), dry_run), ("idempotencyKey".into(), key)]);
    }
    if let Scope::Area(_) = tool.scope {
        let area = json!({ "type": "string", "description": "From `area_list`." });
        properties.shift_insert(0, "areaId".into(), area);
        let own = schema["required"].as_array().cloned().unwrap_or_default();
        schema["required"] = [json!("areaId")].into_iter().chain(own).collect();
    }
    schema
}
