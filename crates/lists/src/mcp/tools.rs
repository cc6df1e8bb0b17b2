//! The four generated tools of a list.

use areaway_core::__private::{
    Annotations, Behaviour, BoxFuture, Confirm, Prepared, Problems, Scope, Session, Settings,
    Sheet, Tool, View, prepared,
};
use areaway_core::{Result, Role};
use serde_json::{Map, Value as Json, json};

use super::data::{Data, Form};
use super::id::{self, Target};
use super::projection::{Level, QUERY_KEYS, Selection};
use super::{export, run, save, schema};
use crate::operation::Operation;
use crate::shape::Shape;
use crate::shape::field::OnDelete;

struct Generated {
    shape: &'static Shape,
    operation: Operation,
}

pub(super) fn tool(shape: &'static Shape, operation: Operation, settings: &Settings) -> Tool {
    // The gate only passes these on: they are read here, by what this caller may name.
    let (keys, required): (&[&str], &[&str]) = match operation {
        Operation::Query => (&QUERY_KEYS, &[]),
        Operation::Create => (&["data"], &["data"]),
        Operation::Update => (&["where", "data"], &["where", "data"]),
        Operation::Delete => (&["where"], &["where"]),
    };
    let mut passed_on: Map<_, _> = keys.iter().map(|&key| (key.to_owned(), json!({}))).collect();
    if operation == Operation::Query {
        passed_on.insert(export::KEY.to_owned(), json!({}));
    }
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
        audited: Vec::new(),
        input: schema::closed(passed_on.into(), required),
        output: (schema::output(shape, operation), false),
        behaviour: Box::new(Generated { shape, operation }),
    }
}

fn description(shape: &'static Shape, operation: Operation, settings: &Settings) -> String {
    let noun = &shape.noun;
    let about = shape.description;
    let purpose = match operation {
        Operation::Query => format!("Finds {noun} records. {about}"),
        Operation::Create => format!("Creates one {noun}. {about}"),
        Operation::Update => {
            format!("Changes the fields in `data` of one {noun}, and leaves the others.")
        }
        Operation::Delete if takes_others_along(shape) => {
            format!("Deletes one {noun}, with the records that belong to it.")
        }
        Operation::Delete => format!("Deletes one {noun}."),
    };
    let query = shape.tool_name(Operation::Query);
    let first_step = match operation {
        _ if !shape.has_tool(Operation::Query, settings) => String::new(),
        Operation::Query => String::new(),
        Operation::Create => {
            format!("It does not look for an existing one: check with `{query}` first.")
        }
        Operation::Update | Operation::Delete => format!("Get the id from `{query}`."),
    };
    let mut sentences = vec![purpose.as_str(), shape.operation(operation).note, &first_step];
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}

/// A link is no record to a person, so a join table does not count.
fn takes_others_along(shape: &Shape) -> bool {
    let mut referrers = shape.referrers.iter();
    referrers.any(|by| by.key().on_delete == OnDelete::Cascade && !by.owner().is_join)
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
        let target = target.and_then(|written| id::target(self.shape, written, problems));
        let data = arguments.shift_remove("data").and_then(|written| {
            Form::of_tool(self.shape, self.operation, view).read(written, "data", view, problems)
        });
        (target, data)
    }
}

impl Behaviour for Generated {
    fn canonical(&self, arguments: Json, settings: &Settings) -> Json {
        let Json::Object(arguments) = arguments else { return arguments };
        let view = View { caller: None, settings };
        let mut problems = Problems::new(&settings.limits);
        let (target, data) = self.read_write(arguments, view, &mut problems);
        // What the caller expects is left out: a retry is the same write, whatever it read since.
        let id = target.map(|target| target.id);
        json!([id, data.unwrap_or_default().canonical(self.shape)])
    }

    fn offered(&self, view: View<'_>) -> bool {
        // The gate has found that the list exists for the caller, which takes the query rule.
        self.operation == Operation::Query || !self.shape.denies(self.operation, view)
    }

    fn advertised(&self, view: View<'_>) -> Option<Json> {
        Some(schema::input(self.shape, self.operation, view))
    }

    fn export<'s>(
        &self,
        session: &'s mut Session,
        arguments: Json,
    ) -> BoxFuture<'s, Result<Sheet>> {
        Box::pin(export::sheet(session, self.shape, arguments))
    }

    fn prepare(
        &self,
        view: View<'_>,
        arguments: Json,
        problems: &mut Problems,
    ) -> Option<Prepared> {
        let Json::Object(arguments) = arguments else { return None };
        let shape = self.shape;
        Some(match self.operation {
            Operation::Query => {
                let for_link = export::format_in(&arguments, problems).map(|_| arguments.clone());
                let selection = Selection::read(shape, Level::Top, arguments, "", view, problems);
                match for_link {
                    Some(arguments) => prepared(move |session| {
                        Box::pin(export::query(session, selection, arguments))
                    }),
                    None => prepared(move |session| Box::pin(run::query(session, selection, None))),
                }
            }
            Operation::Create => {
                let (_, data) = self.read_write(arguments, view, problems);
                let data = data?;
                prepared(move |session| Box::pin(save::create(session, shape, data)))
            }
            Operation::Update => {
                let (target, data) = self.read_write(arguments, view, problems);
                let (target, data) = target.zip(data)?;
                prepared(move |session| Box::pin(save::update(session, shape, target, data)))
            }
            Operation::Delete => {
                let (target, _) = self.read_write(arguments, view, problems);
                let target = target?;
                prepared(move |session| Box::pin(save::delete(session, shape, target)))
            }
        })
    }
}
