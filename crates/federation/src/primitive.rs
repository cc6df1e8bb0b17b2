//! A server's prompt or resource in the gate's registry, and the request that each use of it makes.

use std::sync::Arc;

use areaway_core::__private::{Behaviour, Prepared, Problems, Produced, Session, View, prepared};
use areaway_core::host::ExternalPrimitive;
use areaway_core::{Code, Error, Result};
use serde_json::{Map, Value as Json, json};

use crate::definition::Definition;
use crate::exchange::{Answer, Exchange, Item};
use crate::fault::{Fault, METHOD_NOT_FOUND};
use crate::kind::Kind;
use crate::offer::PrimitiveOffer;
use crate::server::{Backend, Server};
use crate::settings::Section;

/// From 2026-07-28 on, this is also the code for a resource that does not exist.
const INVALID_PARAMS: i32 = -32602;
const RESOURCE_NOT_FOUND: i32 = -32002;

#[derive(Clone)]
struct Primitive {
    item: Arc<Item>,
    section: Arc<Section>,
    action: Action,
    /// Each of a prompt's arguments, and whether it is required.
    arguments: Arc<[(String, bool)]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Read,
    Get,
    Complete,
}

pub(crate) fn external_primitive(
    server: &Arc<Server>,
    section: &Arc<Section>,
    key: &str,
    definition: &Definition,
    offer: PrimitiveOffer,
) -> ExternalPrimitive {
    let item = Arc::new(Item::new(server, key, definition));
    let declared = offer.definition["arguments"].as_array().into_iter().flatten();
    let arguments = declared
        .map(|it| (it["name"].as_str().unwrap_or_default().to_owned(), it["required"] == true))
        .collect();
    let action = if Kind::of(key).0 == Kind::Prompt { Action::Get } else { Action::Read };
    let primitive = Primitive { item, section: section.clone(), action, arguments };
    let completion = Primitive { action: Action::Complete, ..primitive.clone() };
    ExternalPrimitive {
        definition: offer.definition,
        role: offer.role,
        scopes: offer.scopes,
        areas: server.settings.areas.clone(),
        seconds: primitive.item.gate_seconds(),
        behaviour: Box::new(primitive),
        completion: Some(Box::new(completion)),
    }
}

impl Behaviour for Primitive {
    fn prepare(&self, _: View<'_>, given: Json, problems: &mut Problems) -> Option<Prepared> {
        if self.action == Action::Get {
            self.check_arguments(given.as_object().unwrap_or(&Map::new()), problems);
        }
        let request = match serde_json::from_value(self.request(&given)) {
            Ok(request) => request,
            Err(error) => return problems.fail("", error),
        };
        let this = self.clone();
        Some(prepared(move |session| {
            Box::pin(async move {
                if this.action == Action::Read {
                    this.check_uri(given["uri"].as_str().unwrap_or_default())?;
                }
                this.send(request, session).await
            })
        }))
    }
}

impl Primitive {
    fn check_arguments(&self, given: &Map<String, Json>, problems: &mut Problems) {
        let names = || self.arguments.iter().map(|(name, _)| name.as_str());
        for (name, value) in given {
            if !names().any(|declared| declared == name) {
                problems.unknown_key("", name, names());
            } else if !value.is_string() {
                problems.add(name, "must be text");
            }
        }
        for (name, is_required) in self.arguments.iter() {
            if *is_required && !given.contains_key(name) {
                problems.add(name, "is required");
            }
        }
    }

    fn check_uri(&self, uri: &str) -> Result<()> {
        let (_, own) = Kind::of(&self.item.key);
        if uri == own || self.section.allows_through_template(&self.item.server.name, uri) {
            return Ok(());
        }
        Err(Error::refused_as(Code::NotFound, "There is no such resource."))
    }

    fn request(&self, given: &Json) -> Json {
        let (kind, own) = Kind::of(&self.item.key);
        let (method, params) = match self.action {
            Action::Read => ("resources/read", json!({ "uri": given["uri"] })),
            Action::Get => ("prompts/get", json!({ "name": own, "arguments": given })),
            Action::Complete => {
                let reference = match kind {
                    Kind::Prompt => json!({ "type": "ref/prompt", "name": own }),
                    _ => json!({ "type": "ref/resource", "uri": own }),
                };
                let typed = given["typed"].as_str().unwrap_or_default();
                let argument = json!({ "name": given["argument"], "value": typed });
                let context = json!({ "arguments": given["given"] });
                let params = json!({ "ref": reference, "argument": argument, "context": context });
                ("completion/complete", params)
            }
        };
        json!({ "method": method, "params": params })
    }

    async fn send(
        &self,
        request: rmcp::model::ClientRequest,
        session: &mut Session,
    ) -> Result<Produced> {
        let Backend::Mcp(pool) = &self.item.server.backend else {
            return Err(Error::internal("an API has a prompt or a resource"));
        };
        let caller = self.item.caller(session);
        let answer = Exchange::new(&self.item, pool, &caller, session).run(request).await;
        let result = match answer {
            Ok(Answer::Result(result)) => result,
            Ok(Answer::Question { requests, state }) => {
                return Ok(session.pass_on_question(requests, state));
            }
            Err(Fault::Refused { code: METHOD_NOT_FOUND, .. })
                if self.action == Action::Complete =>
            {
                json!({ "completion": { "values": [] } })
            }
            // The request is at fault, so a client must not be told of an internal error.
            Err(fault @ Fault::Refused { code: INVALID_PARAMS | RESOURCE_NOT_FOUND, .. }) => {
                let code = match self.action {
                    Action::Read => Code::NotFound,
                    Action::Get | Action::Complete => Code::InvalidArguments,
                };
                return Err(Error::refused_as(
                    code,
                    format!("`{}` {fault}", self.item.server.name),
                ));
            }
            Err(fault) => return Err(self.item.refusal(&fault)),
        };
        self.forward(result).map_err(|fault| self.item.refusal(&fault))
    }

    /// Only the content passes. How long a client may keep it, and for whom, is the gateway's to say.
    fn forward(&self, mut result: Json) -> Result<Produced, Fault> {
        let key = match self.action {
            Action::Read => "contents",
            Action::Get => "messages",
            Action::Complete => "completion",
        };
        match result.get_mut(key) {
            Some(content) => Ok(Produced::Whole(json!({ key: content.take() }))),
            None => Err(Fault::Malformed(format!("its answer has no `{key}`"))),
        }
    }
}
