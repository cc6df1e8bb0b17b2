//! Reads one operation as a tool: its words, its arguments and where each one goes.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::document::{Document, Entry, entries, items};
use super::schema::{Field, Kind, Reader, type_of};
use super::{prose, render};
use crate::names::{Scope, snake};

pub(super) const JSON: &str = "application/json";
const FORM: &str = "application/x-www-form-urlencoded";
/// `check-annotations` allows 4,000, of which the gate's own arguments take some.
const INPUT_BYTES: usize = 3600;
/// The length of a description and the depth of objects, from the most detail to the least.
const DETAIL: [(usize, usize); 5] = [(240, 4), (120, 4), (60, 3), (60, 1), (30, 0)];
/// They carry credentials, route the request or frame it, so a model never sets them.
const OWN_HEADERS: [&str; 10] = [
    "accept",
    "authorization",
    "connection",
    "content-length",
    "content-type",
    "cookie",
    "host",
    "traceparent",
    "transfer-encoding",
    "x-http-method-override",
];

/// Where a value goes in a request.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// One segment of the path.
    Path,
    /// A query parameter, once for each item of a list.
    Query,
    /// A list in one query parameter, with this between its items.
    Joined(char),
    /// A header.
    Header,
    /// One property of the body.
    Property,
    /// The whole body.
    Body,
}

/// Where the area's tenant id goes.
pub(super) struct Tenant {
    pub(super) place: Place,
    pub(super) wire: String,
    pub(super) is_number: bool,
}

pub(super) struct Tool {
    pub(super) method: &'static str,
    pub(super) path: String,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) arguments: Vec<(Place, Field)>,
    pub(super) tenants: Vec<Tenant>,
    /// Present if there is a body.
    pub(super) media_type: Option<String>,
    pub(super) notes: Vec<String>,
}

impl Tool {
    /// The tool with as much detail as fits, or why there can be none.
    pub(super) fn read(
        document: &Document,
        entry: &Entry,
        area_param: Option<&str>,
    ) -> Result<Self, String> {
        let read = |(doc_chars, max_depth)| {
            Self::in_detail(
                Reader { document, area_param, doc_chars, max_depth, notes: vec![] },
                entry,
            )
        };
        let mut tool = read(DETAIL[0])?;
        for detail in &DETAIL[1..] {
            if !tool.fits() {
                tool = read(*detail)?;
                let depth = detail.1;
                if depth < DETAIL[0].1 {
                    tool.notes
                        .push(format!("leaves objects untyped below level {depth}, to stay small"));
                }
            }
        }
        while !tool.fits() {
            let last = tool.arguments.iter().rposition(|(_, field)| !field.required);
            let (_, field) = tool.arguments.remove(last.ok_or("its arguments are too many")?);
            tool.notes.push(format!("leaves out `{}`: its arguments are too many", field.wire));
        }
        Ok(tool)
    }

    pub(super) fn is_read_only(&self) -> bool {
        self.method == "get"
    }

    pub(super) fn is_idempotent(&self) -> bool {
        ["get", "put", "delete"].contains(&self.method)
    }

    fn fits(&self) -> bool {
        render::schema_bytes(self.arguments.iter().map(|(_, field)| field)) <= INPUT_BYTES
    }

    fn in_detail(mut reader: Reader, entry: &Entry) -> Result<Self, String> {
        let Entry { method, path, operation, item } = *entry;
        if ["head", "options", "trace"].contains(&method) {
            return Err("its method gives a model nothing to read".into());
        } else if operation["deprecated"] == true {
            return Err("it is deprecated".into());
        } else if path.contains(['?', '#']) {
            return Err("its path holds a query or a fragment".into());
        } else if items(&operation["servers"]).chain(items(&item["servers"])).next().is_some() {
            return Err("it has a server of its own".into());
        }
        let answer = answer(&mut reader, operation)?;
        reader.notes.clear();
        let (title, description) = prose::of_operation(entry, answer);
        let (arguments, tenants, notes) = Default::default();
        let path = path.into();
        let mut tool =
            Self { method, path, title, description, arguments, tenants, media_type: None, notes };
        let mut names = Scope::of_fields(&["area_id", "dry_run", "idempotency_key"]);
        for parameter in parameters(reader.document, entry)? {
            tool.add_parameter(&mut reader, parameter, &mut names)?;
        }
        tool.check_path()?;
        let body = reader.document.follow(&operation["requestBody"])?;
        if body.is_object() {
            let added = tool.add_body(&mut reader, body, &mut names);
            // Without its body, a changing request would do something else than it says.
            reader.unless_optional("body", body["required"] == true || method != "get", added)?;
        }
        match reader.area_param {
            Some(name) if tool.tenants.is_empty() => {
                Err(format!("it does not take `{name}`, so it could reach any tenant's data"))
            }
            _ => Ok(Self { notes: reader.notes, ..tool }),
        }
    }

    fn add_parameter(
        &mut self,
        reader: &mut Reader,
        parameter: &Json,
        names: &mut Scope,
    ) -> Result<(), String> {
        let wire = parameter["name"].as_str().ok_or("a parameter has no name")?;
        let location = parameter["in"].as_str().unwrap_or_default();
        if reader.is_area(wire) {
            let place = place(parameter, false).map_err(|why| format!("`{wire}`: {why}"))?;
            self.tenants.push(Tenant { place, wire: wire.into(), is_number: false });
            return Ok(());
        }
        let own_header = location == "header" && OWN_HEADERS.contains(&&*wire.to_lowercase());
        if own_header || (location != "path" && reader.document.is_credential(wire)) {
            reader.note(format!("leaves out `{wire}`: it is not for a model to set"));
            return Ok(());
        }
        let required = parameter["required"] == true || location == "path";
        let read = reader.flat(&parameter["schema"]).and_then(|schema| {
            let kind = reader.kind(&schema, 0).ok().filter(Kind::is_flat);
            let kind = kind.ok_or("it is neither a plain value nor a list of those")?;
            Ok((place(parameter, matches!(kind, Kind::List(..)))?, kind, schema))
        });
        if let Some((place, kind, schema)) = reader.unless_optional(wire, required, read)? {
            let name = names.claim(&snake(wire), &snake(&format!("{location} {wire}")));
            let doc = reader.doc(&parameter["description"], &schema, &kind);
            let field = Field { wire: wire.into(), name, doc, required, nullable: false, kind };
            self.arguments.push((place, field));
        }
        Ok(())
    }

    fn check_path(&self) -> Result<(), String> {
        let arguments = self.arguments.iter().map(|(place, field)| (*place, &field.wire));
        let tenants = self.tenants.iter().map(|tenant| (tenant.place, &tenant.wire));
        let mut rest = self.path.clone();
        for (_, name) in arguments.chain(tenants).filter(|(place, _)| *place == Place::Path) {
            if !rest.contains(&format!("{{{name}}}")) {
                return Err(format!("its path has no place for `{name}`"));
            }
            rest = rest.replace(&format!("{{{name}}}"), "");
        }
        if rest.contains('{') {
            return Err("its path has a place that no parameter fills".into());
        }
        Ok(())
    }

    fn add_body(
        &mut self,
        reader: &mut Reader,
        body: &Json,
        names: &mut Scope,
    ) -> Result<(), String> {
        if self.method == "get" {
            return Err("a GET has none".into());
        }
        let offered = || entries(&body["content"]);
        let chosen = offered().find(|(media_type, _)| is_json(media_type));
        let Some((media_type, content)) = chosen.or(offered().find(|(it, _)| *it == FORM)) else {
            let offered: Vec<_> = offered().map(|(media_type, _)| media_type.as_str()).collect();
            return Err(format!("it is {}, neither JSON nor a form", offered.join(" or ")));
        };
        let mut schema = reader.flat(&content["schema"])?;
        if let Some(properties) = schema.get_mut("properties").and_then(Json::as_object_mut) {
            for wire in Vec::from_iter(properties.keys().filter(|it| reader.is_area(it)).cloned()) {
                let property = reader.flat(&properties.shift_remove(&wire).unwrap_or_default())?;
                let is_number = type_of(&property) == Some("integer");
                self.tenants.push(Tenant { place: Place::Property, wire, is_number });
            }
            for mut field in reader.fields(&schema, 0, names)? {
                if media_type == FORM {
                    field.nullable = false;
                } else if ["patch", "put"].contains(&self.method) {
                    // Few documents say which fields can be cleared, so the API is left to judge.
                    field.let_clear();
                }
                let wire = field.wire.clone();
                let required = field.required;
                let fits = media_type != FORM || field.kind.is_flat();
                let field = fits.then_some(field).ok_or("a form holds no objects".into());
                let field = reader.unless_optional(&wire, required, field)?;
                self.arguments.extend(field.map(|field| (Place::Property, field)));
            }
        } else {
            let kind = reader.kind(&schema, 0)?;
            if media_type == FORM && !matches!(kind, Kind::Object) {
                return Err("it is a form, but no object".into());
            }
            let name = names.claim("body", "request_body");
            let wire = "body".into();
            let doc = reader.doc(&body["description"], &schema, &kind);
            let field = Field { wire, name, doc, required: true, nullable: false, kind };
            self.arguments.push((Place::Body, field));
        }
        self.media_type = Some(if media_type.contains('*') { JSON } else { media_type }.into());
        Ok(())
    }
}

/// The operation's own, and those of its path that it does not replace.
fn parameters<'a>(document: &'a Document, entry: &Entry<'a>) -> Result<Vec<&'a Json>, String> {
    let mut all: Vec<&Json> = Vec::new();
    for parameter in items(&entry.item["parameters"]).chain(items(&entry.operation["parameters"])) {
        let parameter = document.follow(parameter)?;
        all.retain(|other| ["name", "in"].iter().any(|key| other[key] != parameter[key]));
        all.push(parameter);
    }
    Ok(all)
}

fn place(parameter: &Json, is_list: bool) -> Result<Place, String> {
    let style = parameter["style"].as_str();
    let explode = parameter["explode"].as_bool().unwrap_or(style.is_none_or(|it| it == "form"));
    Ok(match (parameter["in"].as_str().unwrap_or_default(), style) {
        ("path", None | Some("simple")) => Place::Path,
        ("header", None | Some("simple")) => Place::Header,
        ("query", None | Some("form" | "spaceDelimited" | "pipeDelimited")) => match style {
            _ if explode || !is_list => Place::Query,
            Some("spaceDelimited") => Place::Joined(' '),
            Some("pipeDelimited") => Place::Joined('|'),
            _ => Place::Joined(','),
        },
        ("path" | "header" | "query", Some(style)) => return Err(format!("its style is {style}")),
        (other, _) => return Err(format!("it goes into a {other}")),
    })
}

fn is_json(media_type: &str) -> bool {
    let bare = media_type.split(';').next().unwrap_or_default().trim();
    bare.ends_with("json") || bare == "*/*"
}

/// Where a success shows in the result, and the names of its properties.
fn answer(reader: &mut Reader, operation: &Json) -> Result<(&'static str, Vec<String>), String> {
    let success = entries(&operation["responses"]).find(|(status, _)| status.starts_with('2'));
    let success = success.and_then(|(_, response)| reader.document.follow(response).ok());
    let content = || entries(&success.unwrap_or(&Json::Null)["content"]);
    let readable = |it: &str| is_json(it) || it.starts_with("text/") || it.ends_with("xml");
    if content().next().is_some() && !content().any(|(media_type, _)| readable(media_type)) {
        return Err("it answers with a file".into());
    }
    let json = content().find(|(media_type, _)| is_json(media_type));
    let schema = json.and_then(|(_, it)| reader.flat(&it["schema"]).ok()).unwrap_or_default();
    let (key, record) = match type_of(&schema) {
        Some("array") => ("items", reader.flat(&schema["items"]).unwrap_or_default()),
        _ => ("an item", schema),
    };
    Ok((key, entries(&record["properties"]).map(|(name, _)| name.clone()).collect()))
}
