//! Every linked list, with the references between them looked up and checked.

use std::any::TypeId;
use std::collections::HashSet;
use std::sync::LazyLock;

use areaway_core::__private::Scalar;
use areaway_store::Index;
use serde_json::json;

use crate::List;
use crate::declare::field::Links;
use crate::declare::{Declaration, Declared};
use crate::shape::{FieldShape, Operation, Relation, Shape, Source};

static CATALOG: LazyLock<Result<Vec<Shape>, String>> =
    LazyLock::new(|| resolve(inventory::iter::<Declared>().map(|list| list.0()).collect()));

/// The lists, or what is wrong with their declarations.
pub(crate) fn checked() -> Result<&'static [Shape], String> {
    CATALOG.as_deref().map_err(Clone::clone)
}

pub(crate) fn all() -> &'static [Shape] {
    CATALOG.as_deref().expect("a server with wrong declarations does not start")
}

pub(crate) fn list(at: usize) -> &'static Shape {
    &all()[at]
}

pub(crate) fn position<L: List>() -> usize {
    let found = all().iter().position(|shape| shape.rust_type == TypeId::of::<L>());
    found.expect("the derive registers every list")
}

pub(crate) fn of<L: List>() -> &'static Shape {
    list(position::<L>())
}

pub(crate) fn named(key: &str) -> Option<&'static Shape> {
    all().iter().find(|shape| shape.key == key)
}

/// Each list after those it points to, as far as no circle prevents that.
pub(crate) fn targets_first() -> Vec<&'static Shape> {
    fn visit(at: usize, seen: &mut HashSet<usize>, ordered: &mut Vec<&'static Shape>) {
        if seen.insert(at) {
            list(at).fields.iter().filter_map(|f| f.target).for_each(|to| visit(to, seen, ordered));
            ordered.push(list(at));
        }
    }
    let (mut seen, mut ordered) = (HashSet::new(), Vec::new());
    (0..all().len()).for_each(|at| visit(at, &mut seen, &mut ordered));
    ordered
}

pub(crate) fn resolve(mut declared: Vec<Declaration>) -> Result<Vec<Shape>, String> {
    declared.sort_by_key(|list| list.shape.key);
    let (mut shapes, links): (Vec<_>, Vec<_>) =
        declared.into_iter().map(|list| (list.shape, list.links)).unzip();
    let each_field = || {
        let lists = links.iter().enumerate();
        lists.flat_map(|(list, all)| {
            all.iter().zip(0..).map(move |(l, field)| (Relation { list, field }, *l))
        })
    };
    // Relations first: a lookup may go through an inverse, and an index may name a key's column.
    type Pass = fn(&mut [Shape], Relation, Links) -> Result<(), String>;
    for pass in [relate as Pass, look_up, describe_column] {
        for (at, links) in each_field() {
            pass(&mut shapes, at, links).map_err(|problem| {
                let shape = &shapes[at.list];
                format!("the field `{}.{}` {problem}", shape.key, shape.fields[at.field].name)
            })?;
        }
    }
    shapes.iter_mut().for_each(add_user_names);
    for (at, shape) in shapes.iter().enumerate() {
        check(&shapes, at).map_err(|problem| format!("the list `{}` {problem}", shape.key))?;
    }
    Ok(shapes)
}

fn relate(shapes: &mut [Shape], at: Relation, links: Links) -> Result<(), String> {
    let field = &shapes[at.list].fields[at.field];
    let (Scalar::Id(of), Some(column), None) = (field.scalar, field.column(), links.via) else {
        return Ok(());
    };
    let Some(target) = shapes.iter().position(|shape| shape.rust_type == of) else { return Ok(()) };
    let (to, from_area) = (&shapes[target], shapes[at.list].table.in_area);
    let deletable = to.rules[Operation::Delete as usize].is_some();
    match (from_area, to.table.in_area) {
        (false, true) => return Err("is in a global list, so it cannot point into an area".into()),
        (true, false) if links.inverse.is_some() || deletable => {
            return Err("points to a global list, which cannot look into areas: it can have no \
                        inverse, and its target no delete rule"
                .into());
        }
        _ => {}
    }
    let references = Some((to.table.name.clone(), to.table.in_area));
    let owner = &mut shapes[at.list];
    let (field, column) = (&mut owner.fields[at.field], &mut owner.table.columns[column]);
    (field.target, field.indexed) = (Some(target), true);
    field.value_name += "Id";
    column.name += "_id";
    column.references = references;
    shapes[target].referrers.push(at);
    if let Some(name) = links.inverse {
        let inverse = FieldShape::new(name, Scalar::Integer, json!({}), Source::Children(at));
        shapes[target].fields.push(inverse);
    }
    Ok(())
}

fn look_up(shapes: &mut [Shape], at: Relation, links: Links) -> Result<(), String> {
    let Some((relation_name, field_name)) = links.via else { return Ok(()) };
    let find = |shape: &Shape, name: &str| shape.fields.iter().position(|field| field.name == name);
    let own = &shapes[at.list];
    let through = find(own, relation_name).and_then(|relation| {
        let field = &own.fields[relation];
        Some((relation, &shapes[field.target.or(field.children().map(|key| key.list))?]))
    });
    let (relation, other) =
        through.ok_or(format!("goes via `{relation_name}`, which is no relation"))?;
    let wanted = std::mem::discriminant(&own.fields[at.field].scalar);
    let field = find(other, field_name).filter(|&field| {
        let found = &other.fields[field];
        found.column().is_some()
            && found.target.is_none()
            && std::mem::discriminant(&found.scalar) == wanted
    });
    let field = field.ok_or(format!("needs a stored `{}.{field_name}` of its type", other.key))?;
    let unfiltered = other.fields[field].unfiltered;
    let own = &mut shapes[at.list].fields[at.field];
    (own.source, own.unfiltered) = (Source::Via { relation, field }, unfiltered);
    Ok(())
}

fn describe_column(shapes: &mut [Shape], at: Relation, _: Links) -> Result<(), String> {
    let Shape { fields, table, .. } = &mut shapes[at.list];
    let field = &fields[at.field];
    let Some(column) = field.column() else { return Ok(()) };
    let name_of = |other: usize| fields[other].column().map(|at| table.columns[at].name.clone());
    table.columns[column].index = match field.unique {
        Some(among) => Index::Unique(among.and_then(name_of)),
        None if field.indexed => Index::Plain,
        None => Index::None,
    };
    if matches!(field.scalar, Scalar::User) {
        table.columns[column].references = Some(("users".into(), false));
    }
    Ok(())
}

/// Wherever a row has a user's id it has their name, unless the list keeps that itself.
fn add_user_names(shape: &mut Shape) {
    for at in 0..shape.fields.len() {
        let field = &shape.fields[at];
        let name = format!("{}Name", field.name.strip_suffix("Id").unwrap_or(&field.name));
        let kept =
            |other: &FieldShape| other.name == name || (name == "userName" && other.name == "name");
        if matches!(field.scalar, Scalar::User)
            && field.column().is_some()
            && !shape.fields.iter().any(kept)
        {
            let plain = FieldShape::new(&name, Scalar::Text, json!({}), Source::UserName(at));
            shape.fields.push(FieldShape { read: field.read.clone(), optional: true, ..plain });
        }
    }
}

fn check(shapes: &[Shape], at: usize) -> Result<(), String> {
    let shape = &shapes[at];
    if shapes[..at]
        .iter()
        .any(|other| other.key == shape.key || other.table.name == shape.table.name)
    {
        return Err("has the name or the table of another; rename one".into());
    }
    let mut names = HashSet::new();
    for field in &shape.fields {
        let fresh = names.insert(&field.name)
            && (field.target.is_none() || names.insert(&field.value_name));
        if !fresh {
            return Err(format!("has two fields or inverses named `{}`; rename one", field.name));
        }
    }
    let parent = |list: &usize| shapes[*list].fields[shapes[*list].visible_with?].target;
    if std::iter::successors(parent(&at), parent).take(shapes.len()).any(|list| list == at) {
        return Err(
            "is visible with a list that is in turn visible with it; break the circle".into()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Declared, resolve};
    use crate::prelude::*;

    /// One half of a circle.
    #[derive(List)]
    #[list(visible_with = hen)]
    struct Egg {
        hen: Ref<Hen>,
    }

    /// The other half.
    #[derive(List)]
    #[list(visible_with = egg)]
    struct Hen {
        egg: Ref<Egg>,
    }

    /// It would show an area's records to everyone.
    #[derive(List)]
    #[list(global = "a test")]
    struct Poster {
        nest: Ref<Nest>,
    }

    /// Its inverse takes the name of a field.
    #[derive(List)]
    struct Nest {
        #[relation(inverse = "parent")]
        parent: Option<Ref<Nest>>,
    }

    fn problem(keys: &[&str]) -> String {
        let all = inventory::iter::<Declared>().map(|list| list.0());
        resolve(all.filter(|list| keys.contains(&list.shape.key)).collect()).err().unwrap()
    }

    #[test]
    fn wrong_references_stop_the_server_from_starting() {
        assert!(problem(&["egg", "hen"]).contains("break the circle"));
        assert!(problem(&["poster", "nest"]).contains("`poster.nest` is in a global list"));
        assert!(problem(&["nest"]).contains("two fields or inverses named `parent`"));
    }
}
