//! The entrance for the operator's command that hands over a leaver's work.
//!
//! It runs the tool that an area's admin would call, so that both keep the same rules.

use std::sync::Arc;

use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::arguments::Arguments;
use super::call::{Outcome, ToolHandler};
use super::operation::{Channel, Elicitation, Offer, Operation, Place, ToolCall};
use super::{Gate, pipeline};
use crate::actor::Actor;
use crate::directory::OPERATOR;
use crate::relay::Relay;
use crate::{Caller, Id, Role};

/// The name of the tool that hands over a member's work. The domain that has it registers this.
pub struct HandOverTool(pub &'static str);

inventory::collect!(HandOverTool);

/// Whose work goes to whom, in one area.
#[derive(Clone, Copy, Debug)]
pub struct OperatorHandOver {
    /// The area's id.
    pub area: Uuid,
    /// Who leaves.
    pub from: Uuid,
    /// Who takes over.
    pub to: Uuid,
    /// Whether only to find out what it would do.
    pub dry_run: bool,
}

impl OperatorHandOver {
    fn arguments(self) -> Map<String, Json> {
        let mut arguments = Map::new();
        arguments.insert("areaId".into(), self.area.to_string().into());
        arguments.insert("fromUserId".into(), self.from.to_string().into());
        arguments.insert("toUserId".into(), self.to.to_string().into());
        arguments.insert("dryRun".into(), self.dry_run.into());
        arguments
    }
}

impl Gate {
    /// Hands over work as the operator, who is in no area. Their command is the yes.
    pub async fn hand_over(&self, wanted: OperatorHandOver) -> Outcome {
        let shared = &self.0;
        let registry = self.offered();
        let tool = inventory::iter::<HandOverTool>().next();
        let Some(entry) = tool.and_then(|tool| registry.entry(tool.0)) else {
            return Outcome::UnknownTool;
        };
        let call = ToolCall {
            entry,
            offer: Offer::Offered,
            arguments: Arguments::read(entry, wanted.arguments(), &shared.settings().limits),
            channel: Channel::Unattended,
            elicitation: Elicitation::default(),
            response: None,
            relay: Relay::default(),
        };

        // The jobs that send the mails need a user, and the operator is none.
        let successor = Id::from_uuid(wanted.to);
        let mut caller = Caller::tokenless(successor, OPERATOR.into(), Some(Role::Admin));
        Arc::make_mut(&mut caller.identity).scopes.clone_from(&entry.scopes);
        let actor = Actor::System { on_behalf_of: caller, name: Some(OPERATOR) };

        let place = Place::Area { id: wanted.area, least_role: Role::Admin };
        let rights = entry.tool.annotations.rights();
        let mut handler = ToolHandler::new(&call);
        let mut operation = Operation::new(shared, &entry.tool.name, place, rights, &mut handler);
        operation.call = Some(&call);
        let request = operation.request;
        let ended = pipeline::run_to_end(shared, actor, operation).await;
        Outcome::of(ended, request)
    }
}
