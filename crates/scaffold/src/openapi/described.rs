//! An operation as an MCP tool's definition, for a server that calls the API with no code written.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::document::{Document, Entry};
use super::operation::{Place, Tool};
use super::schema::{Bounds, Field, Kind};
use super::{full_name, prose};
use crate::names::camel;

/// One operation of a document.
pub struct Operation {
    /// Its `operationId` in snake_case, or else its method and path.
    pub name: String,
    /// Its `operationId` as it is written.
    pub id: Option<String>,
    /// Its MCP definition, with its [`Route`] in `_meta`, or why it can have none.
    pub definition: Result<Json, String>,
}

/// How a tool's arguments become a request.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Route {
    /// As the document writes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation_id: Option<String>,
    /// In upper case.
    pub method: String,
    /// With a `{name}` for each value.
    pub path: String,
    /// Present if there is a body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media_type: Option<String>,
    /// Where each value goes.
    pub slots: Vec<Slot>,
}

/// One value of a request.
#[derive(Deserialize, Serialize)]
pub struct Slot {
    /// Where the value comes from.
    pub from: Origin,
    /// Where it goes.
    pub place: Place,
    /// The API's name for it.
    pub name: String,
}

/// Where a request's value comes from.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// The tool's argument of this name.
    Argument(String),
    /// The area's tenant id.
    Tenant,
    /// The same, as a JSON number.
    TenantNumber,
}

impl Route {
    /// Its key in a definition's `_meta`.
    pub const KEY: &str = "areaway/route";
}

impl Operation {
    /// Every operation of an OpenAPI 3.0 or 3.1 document. `area_param` takes the tenant id.
    pub fn all(text: &str, area_param: Option<&str>) -> Result<Vec<Self>> {
        let document = Document::parse(text)?;
        let describe = |entry: &Entry| {
            let name = full_name(entry);
            let tool = Tool::read(&document, entry, area_param);
            let id = entry.operation["operationId"].as_str();
            let definition = tool.map(|tool| definition(&name, id, &tool));
            Self {
                name,
                id: id.map(Into::into),
                definition: definition.map_err(|why| prose::line(&why)),
            }
        };
        Ok(document.entries(&[])?.iter().map(describe).collect())
    }
}

fn definition(name: &str, id: Option<&str>, tool: &Tool) -> Json {
    let arguments = tool.arguments.iter().map(|(_, field)| (camel(&field.name), field));
    json!({
        "name": name,
        "title": tool.title,
        "description": tool.description,
        "inputSchema": object(arguments),
        "annotations": {
            "readOnlyHint": tool.is_read_only(),
            "destructiveHint": !tool.is_read_only(),
            "idempotentHint": tool.is_idempotent(),
            "openWorldHint": true,
        },
        "_meta": { Route::KEY: route(id, tool) },
    })
}

fn route(id: Option<&str>, tool: &Tool) -> Route {
    let tenants = tool.tenants.iter().map(|tenant| Slot {
        from: if tenant.is_number { Origin::TenantNumber } else { Origin::Tenant },
        place: tenant.place,
        name: tenant.wire.clone(),
    });
    let arguments = tool.arguments.iter().map(|(place, field)| Slot {
        from: Origin::Argument(camel(&field.name)),
        place: *place,
        name: field.wire.clone(),
    });
    Route {
        operation_id: id.map(Into::into),
        method: tool.method.to_uppercase(),
        path: tool.path.clone(),
        media_type: tool.media_type.clone(),
        slots: tenants.chain(arguments).collect(),
    }
}

fn object<'a>(fields: impl Iterator<Item = (String, &'a Field)>) -> Json {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for (name, field) in fields {
        let mut property = schema(&field.kind);
        if field.nullable {
            property["type"] = json!([property["type"], "null"]);
            if let Some(Json::Array(values)) = property.get_mut("enum") {
                values.push(Json::Null);
            }
        }
        if !field.doc.is_empty() {
            property["description"] = field.doc.as_str().into();
        }
        if field.required {
            required.push(name.clone());
        }
        properties.insert(name, property);
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

fn schema(kind: &Kind) -> Json {
    const RANGE: [&str; 2] = ["minimum", "maximum"];
    match kind {
        Kind::Text { format, pattern, length } => {
            let mut text = bounded("string", ["minLength", "maxLength"], length);
            if let Some(format) = format {
                text["format"] = json!(format);
            }
            if let Some((pattern, _)) = pattern {
                text["pattern"] = json!(pattern);
            }
            text
        }
        Kind::Integer(range) => bounded("integer", RANGE, range),
        Kind::Number(range) => bounded("number", RANGE, range),
        Kind::Boolean => json!({ "type": "boolean" }),
        Kind::Date => json!({ "type": "string", "format": "date" }),
        Kind::Timestamp => json!({ "type": "string", "format": "date-time" }),
        Kind::Choice(values) => json!({ "type": "string", "enum": values }),
        Kind::List(item, length) => {
            let mut list = bounded("array", ["minItems", "maxItems"], length);
            list["items"] = schema(item);
            list
        }
        // An object goes into the body as it is, so its fields keep the API's names.
        Kind::Struct(fields) => object(fields.iter().map(|field| (field.wire.clone(), field))),
        Kind::Object => json!({ "type": "object" }),
    }
}

fn bounded<T: Serialize>(of_type: &str, keywords: [&str; 2], bounds: &Bounds<T>) -> Json {
    let mut schema = json!({ "type": of_type });
    for (keyword, bound) in keywords.into_iter().zip(bounds) {
        if let Some(bound) = bound {
            schema[keyword] = json!(bound);
        }
    }
    schema
}
