//! The four generated tools of a list.

use areaway_core::__private::{
    Annotations, Behaviour, Confirm, Prepared, Problems, Scope, Settings, Tool, View, prepared,
};
use areaway_core::Role;
use serde_json::{Map, Value as Json, json};

use super::data::{Data, Target};
use super::projection::{QUERY_KEYS, Selection};
use super::{data, run, save, schema};
use crate::shape::{OnDelete, Operation, Shape};

struct Generated(&'static Shape, Operation);

pub(super) fn tool(shape: &'static Shape, operation: Operation, settings: &Settings) -> Tool {
    // The gate only passes these on: they are read here, by what this caller may name.
    let (keys, required): (&[&str], &[&str]) = match operation {
        Operation::Query => (&QUERY_KEYS, &[]),
        Operation::Create => (&["data"], &["data"]),
        Operation::Update => (&["where", "data"], &["where", "data"]),
        Operation::Delete => (&["where"], &["where"]),
    };
    let passed_on: Map<_, _> = keys.iter().map(|&key| (key.to_owned(), json!({}))).collect();
    let noun = &shape.noun;
    Tool {
        name: shape.tool_name(operation),
        title: match operation {
            Operation::Query => format!("Find {noun} records"),
            Operation::Create => format!("Create {noun}"),
            Operation::Update => format!("Update {noun}"),
            Operation::Delete => format!("Delete {noun}"),
        },
        description: description(shape, operation, settings),
        domain: shape.domain,
        annotations: Annotations {
            read_only: operation == Operation::Query,
            destructive: matches!(operation, Operation::Update | Operation::Delete),
            idempotent: operation != Operation::Create,
            open_world: false,
        },
        scope: shape.global.map_or(Scope::Area(Role::Viewer), Scope::Global),
        scopes: None,
        confirm: (operation == Operation::Update).then_some(Confirm::Never),
        list: Some(shape.key),
        remote: false,
        undoable: true,
        self_service: false,
        input: schema::closed(passed_on.into(), required),
        output: (schema::output(shape, operation), false),
        behaviour: Box::new(Generated(shape, operation)),
    }
}

fn description(shape: &'static Shape, operation: Operation, settings: &Settings) -> String {
    let (noun, about) = (&shape.noun, shape.description);
    let query =
        shape.has_tool(Operation::Query, settings).then(|| shape.tool_name(Operation::Query));
    let with_query =
        |text: &str| query.as_ref().map(|name| text.replace("QUERY", name)).unwrap_or_default();
    let parts = match operation {
        Operation::Query => [
            format!("Finds {noun} records, with related records if `fields` names them. {about}"),
            "It changes nothing. While hasMore is true, page on with `skip`.".to_owned(),
        ],
        Operation::Create => [
            format!("Creates one {noun}. {about}"),
            with_query("It does not look for an existing one: check with `QUERY` first."),
        ],
        Operation::Update => [
            format!("Changes the fields in `data` of one {noun}, and leaves the others."),
            with_query("Get the id from `QUERY`."),
        ],
        Operation::Delete => {
            let cascades = shape.referrers.iter().any(|by| by.key().on_delete == OnDelete::Cascade);
            let with = if cascades { ", with the records that belong to it" } else { "" };
            [format!("Deletes one {noun}{with}."), with_query("Get the id from `QUERY`.")]
        }
    };
    let parts = [&parts[0], shape.notes[operation as usize], &parts[1]];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Generated {
    /// `where` and `data`, as far as the tool has them.
    fn read_write(
        &self,
        mut arguments: Map<String, Json>,
        view: View<'_>,
        problems: &mut Problems,
    ) -> (Option<Target>, Option<Data>) {
        let target = arguments.shift_remove("where");
        let target = target.and_then(|written| data::target(self.0, written, problems));
        let data = arguments.shift_remove("data");
        (target, data.and_then(|written| data::read(self.0, self.1, written, view, problems)))
    }
}

impl Behaviour for Generated {
    fn canonical(&self, arguments: Json, settings: &Settings) -> Json {
        let Json::Object(arguments) = arguments else { return arguments };
        let (view, mut problems) =
            (View { caller: None, settings }, Problems::new(&settings.limits));
        let (target, data) = self.read_write(arguments, view, &mut problems);
        // What the caller expects is left out: a retry is the same write, whatever it read since.
        let id = target.map(|target| target.id);
        let named = data
            .unwrap_or_default()
            .values
            .into_iter()
            .map(|(at, cell)| (self.0.fields[at].name.clone(), json!(cell)));
        json!([id, named.collect::<Map<_, _>>()])
    }

    fn offered(&self, view: View<'_>) -> bool {
        self.0.exists_for(view) && !self.0.denies(self.1, view)
    }

    fn advertised(&self, view: View<'_>) -> Option<Json> {
        Some(schema::input(self.0, self.1, view))
    }

    fn prepare(
        &self,
        view: View<'_>,
        arguments: Json,
        problems: &mut Problems,
    ) -> Option<Prepared> {
        let (&Self(shape, operation), Json::Object(arguments)) = (self, arguments) else {
            return None;
        };
        if operation == Operation::Query {
            let selection = Selection::read(shape, arguments, "", view, problems);
            return Some(prepared(move |session| Box::pin(run::query(session, selection))));
        }
        let (target, data) = self.read_write(arguments, view, problems);
        Some(match operation {
            Operation::Delete => {
                let target = target?;
                prepared(move |session| Box::pin(save::delete(session, shape, target)))
            }
            Operation::Update => {
                let (target, data) = target.zip(data)?;
                prepared(move |session| Box::pin(save::update(session, shape, target, data)))
            }
            _ => {
                let values = data?.values;
                prepared(move |session| Box::pin(save::create(session, shape, values)))
            }
        })
    }
}
