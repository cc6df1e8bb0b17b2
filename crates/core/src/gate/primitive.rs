//! The entrance for resources, prompts and the completion of their arguments.
//!
//! It finds the entry and the area, and from there on each is a read-only tool's call.

use std::collections::BTreeSet;
use std::time::Instant;

use areaway_store::fold;
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::admit::Admitted;
use super::call::{Call, Outcome};
use super::listing::Lister;
use super::operation::Offer;
use super::{Gate, access};
use crate::actor::Membership;
use crate::directory::people::AreaSummary;
use crate::registry::{Entry, Primitive};
use crate::relay::{Relay, ServerQuestion};
use crate::tool::Scope;
use crate::tool::primitive::suggestions;
use crate::{Code, Error, Result, refuse};

const MOST_AREAS_NAMED: usize = 20;

/// How a client names a resource or a prompt.
#[derive(Clone, Copy, Debug)]
pub enum Reference<'a> {
    /// By a URI, or by the template itself.
    Resource(&'a str),
    /// By its name.
    Prompt(&'a str),
}

/// What the client is to be told of a resource, a prompt or a completion.
#[derive(Debug)]
pub enum Fetched {
    /// MCP's result.
    Done(Json),
    /// There is none.
    Refused {
        /// Why, for a program.
        code: Code,
        /// Why, for a person.
        message: String,
    },
    /// Another server wants something of the person first.
    AskedByServer(ServerQuestion),
}

impl Fetched {
    fn from_error(error: &Error) -> Self {
        let request = Uuid::now_v7();
        if error.refusal().is_none() {
            tracing::error!(%request, %error, "a resource or a prompt failed");
        }
        Self::Refused { code: error.code(), message: error.public(request) }
    }
}

/// Those that fit. One that is hidden from the caller is passed over, as if it did not exist.
fn fitting<'a>(admitted: &'a Admitted, wanted: Reference<'_>) -> Vec<&'a Primitive> {
    let all = admitted.registry.linked().primitives.iter().map(|primitive| &**primitive);
    let fitting = all.filter(|primitive| match (wanted, &primitive.uri) {
        (Reference::Resource(uri), Some(own)) => own.text == uri || own.read(uri).is_some(),
        (Reference::Prompt(name), _) => primitive.prompt_name() == Some(name),
        (Reference::Resource(_), None) => false,
    });
    fitting.filter(|it| access::offer(&it.entry, admitted) == Offer::Offered).collect()
}

/// Other servers choose their own URIs, and one must not answer for another.
fn require_one_owner(admitted: &Admitted, uri: &str) -> Result<()> {
    let fitting = fitting(admitted, Reference::Resource(uri));
    let owners: BTreeSet<_> = fitting.iter().map(|it| it.entry.tool.domain.name).collect();
    if owners.len() > 1 {
        refuse!(
            InvalidArguments,
            "`{}` have this URI. Choose one by adding `?toolsets=NAME` to the server's URL.",
            Vec::from_iter(owners).join("` and `")
        );
    }
    Ok(())
}

pub(super) fn find<'a>(admitted: &'a Admitted, wanted: Reference<'_>) -> Option<&'a Primitive> {
    // The very text wins over a template that fits it, and otherwise the first does.
    fitting(admitted, wanted).into_iter().min_by_key(|primitive| {
        !matches!((wanted, &primitive.uri), (Reference::Resource(uri), Some(own)) if own.text == uri)
    })
}

impl Gate {
    /// MCP's definitions of the resources, templates and prompts that this caller is offered.
    pub fn primitives(&self, admitted: &Admitted) -> Vec<Json> {
        let lister = Lister::new(admitted);
        let all = admitted.registry.linked().primitives.iter();
        all.filter(|it| lister.lists(&it.entry)).map(|it| it.definition.clone()).collect()
    }

    /// Reads a resource.
    #[areaway_macros::boxed]
    pub async fn read_resource(&self, admitted: &Admitted, uri: &str, relay: Relay) -> Fetched {
        let Some(resource) = find(admitted, Reference::Resource(uri)) else {
            let message = "There is no such resource. `resources/list` and \
                           `resources/templates/list` name those that you can read.";
            return Fetched::Refused { code: Code::NotFound, message: message.into() };
        };
        if let Err(error) = require_one_owner(admitted, uri) {
            return Fetched::from_error(&error);
        }
        let variables = resource.uri.as_ref().and_then(|own| own.read(uri)).unwrap_or_default();
        let declared = &resource.entry.tool.input["properties"];
        let mut arguments = Map::new();
        for (name, value) in [("uri".into(), uri.into())].into_iter().chain(variables) {
            if declared.get(&name).is_some() {
                arguments.insert(name, Json::String(value));
            }
        }
        let mut fetched = self.fetch(admitted, &resource.entry, arguments, relay).await;
        if let Fetched::Done(result) = &mut fetched
            && let Some(Json::Array(contents)) = result.get_mut("contents")
        {
            for content in contents.iter_mut().filter_map(Json::as_object_mut) {
                content.entry("uri").or_insert_with(|| uri.into());
                if let Some(mime_type) = resource.definition.get("mimeType") {
                    content.entry("mimeType").or_insert_with(|| mime_type.clone());
                }
            }
        }
        fetched
    }

    /// Gives a prompt's messages.
    #[areaway_macros::boxed]
    pub async fn get_prompt(
        &self,
        admitted: &Admitted,
        name: &str,
        mut arguments: Map<String, Json>,
        relay: Relay,
    ) -> Fetched {
        let Some(prompt) = find(admitted, Reference::Prompt(name)) else {
            let message = "There is no such prompt. `prompts/list` names those that you can use.";
            return Fetched::Refused { code: Code::NotFound, message: message.into() };
        };
        // A client's form sends the fields that were left empty too.
        arguments.retain(|_, value| value.as_str().is_none_or(|text| !text.trim().is_empty()));
        self.fetch(admitted, &prompt.entry, arguments, relay).await
    }

    /// Suggests values for an argument. `given` has the others, as far as they are filled in.
    #[areaway_macros::boxed]
    pub async fn complete(
        &self,
        admitted: &Admitted,
        wanted: Reference<'_>,
        argument: &str,
        typed: &str,
        mut given: Map<String, Json>,
        relay: Relay,
    ) -> Fetched {
        let nothing = || Fetched::Done(suggestions(Vec::new()));
        let Some(primitive) = find(admitted, wanted) else { return nothing() };
        if argument == "areaId" {
            return match self.complete_area(admitted, primitive, typed).await {
                Ok(values) => Fetched::Done(suggestions(values)),
                Err(error) => Fetched::from_error(&error),
            };
        }
        let Some(entry) = &primitive.completion else { return nothing() };
        let area = given.shift_remove("areaId").filter(|area| area != "");
        let mut arguments = Map::new();
        arguments.insert("argument".into(), argument.into());
        arguments.insert("typed".into(), typed.trim().into());
        arguments.insert("given".into(), given.into());
        let is_area_given = area.is_some();
        arguments.extend(area.map(|area| ("areaId".into(), area)));
        match self.fetch(admitted, entry, arguments, relay).await {
            // The person has several areas, and has yet to choose one.
            Fetched::Refused { code: Code::InvalidArguments, .. } if !is_area_given => nothing(),
            fetched => fetched,
        }
    }

    /// Ids for a URI, which should outlast a new name. Names for a prompt, which a person fills in.
    async fn complete_area(
        &self,
        admitted: &Admitted,
        primitive: &Primitive,
        typed: &str,
    ) -> Result<Vec<String>> {
        let typed = fold(typed.trim());
        let areas = self.areas_for(admitted, &primitive.entry).await?;
        let mut values = Vec::new();
        for area in &areas {
            let id = area.id.to_string();
            if !fold(&area.name).contains(&typed) && !id.starts_with(&typed) {
                continue;
            }
            let use_name = primitive.uri.is_none() && named(&areas, &area.name).len() == 1;
            values.push(if use_name { area.name.clone() } else { id });
        }
        Ok(values)
    }

    async fn fetch(
        &self,
        admitted: &Admitted,
        entry: &Entry,
        arguments: Map<String, Json>,
        relay: Relay,
    ) -> Fetched {
        let fetched = Box::pin(self.try_fetch(admitted, entry, arguments, relay)).await;
        fetched.unwrap_or_else(|error| Fetched::from_error(&error))
    }

    async fn try_fetch(
        &self,
        admitted: &Admitted,
        entry: &Entry,
        mut arguments: Map<String, Json>,
        relay: Relay,
    ) -> Result<Fetched> {
        let started = Instant::now();
        let mut admitted = admitted.clone();
        if let Scope::Area(_) = entry.tool.scope {
            let areas = self.areas_for(&admitted, entry).await?;
            let area = choose_area(&admitted, entry, &areas, arguments.get("areaId"))?;
            let joined = areas.iter().find(|summary| summary.id.uuid() == area);
            admitted.looked_up = joined.map(|it| Membership { area, role: Some(it.role) });
            arguments.insert("areaId".into(), json!(area));
        }
        let hung_up = relay.hung_up.clone();
        let call = Call { relay, ..Call::new(&entry.tool.name, arguments) };
        let hung_up = Box::pin(hung_up.cancelled());
        Ok(match self.run_entry(&admitted, entry, Offer::Offered, call, started, hung_up).await {
            Outcome::Done(reply) => Fetched::Done(serde_json::from_str(reply.structured.get())?),
            Outcome::Refused { code, message } => Fetched::Refused { code, message },
            Outcome::AskedByServer(question) => Fetched::AskedByServer(question),
            _ => return Err(Error::internal("an offered read was hidden, or asked to confirm")),
        })
    }

    /// The caller's areas that the connection reaches and the entry exists in.
    async fn areas_for(&self, admitted: &Admitted, entry: &Entry) -> Result<Vec<AreaSummary>> {
        // The pipeline will refuse such a token, which must not learn the areas' names first.
        if !access::missing_scopes(&admitted.registry, entry, &admitted.caller).is_empty() {
            return Ok(Vec::new());
        }
        let user = admitted.caller.id().uuid();
        let mut areas = self.0.directory.areas_of(user, admitted.area).await?;
        areas.retain(|area| entry.areas.contains(area.id.uuid()));
        Ok(areas)
    }
}

fn named<'a>(areas: &'a [AreaSummary], name: &str) -> Vec<&'a AreaSummary> {
    areas.iter().filter(|area| fold(&area.name) == fold(name)).collect()
}

/// A person fills this in, so a name will do, or nothing if there is no choice. The pipeline checks
/// the result as it does any `areaId`, and answers the nil id as an unknown area.
fn choose_area(
    admitted: &Admitted,
    entry: &Entry,
    areas: &[AreaSummary],
    given: Option<&Json>,
) -> Result<Uuid> {
    let given = given.filter(|given| !given.is_null());
    let candidates = match given.map(|given| given.as_str().unwrap_or_default().trim()) {
        Some(text) => match text.parse() {
            Ok(id) => return Ok(id),
            Err(_) => named(areas, text),
        },
        None if admitted.area.is_some() => return Ok(admitted.area.unwrap_or_default()),
        None => areas.iter().collect(),
    };
    match candidates[..] {
        [] => Ok(Uuid::nil()),
        [only] => Ok(only.id.uuid()),
        _ => {
            let shown = candidates.iter().take(MOST_AREAS_NAMED);
            let shown: Vec<_> =
                shown.map(|area| format!("{:?} ({})", area.name, area.id)).collect();
            // Another server's URI has no place for an area.
            let how = if entry.tool.remote && entry.tool.name.starts_with("resource:") {
                "Add"
            } else {
                "Give it as `areaId`, or add"
            };
            let shown = shown.join(", ");
            refuse!(
                InvalidArguments,
                "Choose an area: {shown}. {how} `?area=ID` to the server's URL."
            )
        }
    }
}
