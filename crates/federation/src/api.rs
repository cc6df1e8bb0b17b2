//! A REST API as a server: its OpenAPI document gives the tools, and an upstream request calls one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use areaway_core::Result;
use areaway_scaffold::{Operation, Origin, Place, Route};
use areaway_upstream::host::{Parts, Target};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::definition::{Catalogue, Listed};
use crate::digest::digest;
use crate::fault::Fault;
use crate::settings::ServerSettings;
use crate::sync::locked;

pub(crate) struct Api {
    document: PathBuf,
    pub(crate) target: Target,
    /// With the digest of the document that it was made from. A large one takes seconds to convert.
    converted: Mutex<Option<(String, Arc<Catalogue>)>>,
}

impl Api {
    pub(crate) fn new(document: PathBuf, target: Target) -> Self {
        Self { document, target, converted: Mutex::default() }
    }

    pub(crate) async fn read_tools(
        &self,
        server: &str,
        settings: &ServerSettings,
    ) -> Result<Arc<Catalogue>, Fault> {
        let unreadable = |why: String| {
            Fault::Unreached(format!("{} cannot be read: {why}", self.document.display()))
        };
        let text = tokio::fs::read_to_string(&self.document).await;
        let text = text.map_err(|error| unreadable(error.to_string()))?;
        let version = digest(&text);
        if let Some((_, catalogue)) = locked(&self.converted).as_ref().filter(|it| it.0 == version)
        {
            return Ok(catalogue.clone());
        }

        let tenant_argument = settings.tenant_argument.clone();
        let convert = move || Operation::all(&text, tenant_argument.as_deref());
        let converted = tokio::task::spawn_blocking(convert).await;
        let operations = converted
            .map_err(|panic| unreadable(panic.to_string()))?
            .map_err(|error| unreadable(format!("{error:#}")))?;
        let listed = operations.into_iter().map(|Operation { name, id, definition }| Listed {
            name,
            definition,
            alias: id,
        });
        let catalogue = Arc::new(Catalogue::new(server, settings, listed.collect()));
        *locked(&self.converted) = Some((version, catalogue.clone()));
        Ok(catalogue)
    }
}

/// The route in an operation's definition.
pub(crate) fn route(definition: &Json) -> Option<Route> {
    Route::deserialize(&definition["_meta"][Route::KEY]).ok()
}

/// The request for one call. The route is part of the definition, so it too has been approved.
pub(crate) fn request(
    server: &str,
    route: &Route,
    arguments: &Map<String, Json>,
    tenant: &str,
) -> Result<Parts> {
    let mut request = Parts::new(server, route.method.parse()?, &route.path);
    if route.media_type.is_some() {
        request.media_type.clone_from(&route.media_type);
        request.set_body(json!({}));
    }
    for slot in &route.slots {
        let value = match &slot.from {
            Origin::Argument(name) => arguments.get(name).cloned(),
            Origin::Tenant => Some(tenant.into()),
            Origin::TenantNumber => Some(tenant.parse::<i64>()?.into()),
        };
        match slot.place {
            Place::Path => request.add_path(&slot.name, value),
            Place::Query => request.add_query(&slot.name, value),
            Place::Joined(between) => {
                request.add_joined_query(&slot.name, value, &between.to_string());
            }
            Place::Header => request.add_header(&slot.name, value),
            // A null is still there only if the schema takes it.
            Place::Property => request.add_nullable_field(&slot.name, value),
            Place::Body => request.set_body(value),
        }
    }
    Ok(request)
}
