//! Turns conditions and rules into SQL.
//!
//! Where `ruled` is true, the caller's rules apply: an unreadable field is null, and a relation
//! leads only to records that they may query. Within a rule's own filter they do not apply.

use areaway_core::__private::{MEMBERS, USERS, View};
use areaway_core::{Error, Result, refuse};
use areaway_store::tree::{Alias, Expr, Op};
use areaway_store::{Kind, Value, fold};

use crate::filter::{Condition, Test};
use crate::rules::Decision;
use crate::shape::{FieldShape, Operation, Relation, Shape, Source};

/// One use of a list in a statement.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub(crate) shape: &'static Shape,
    pub(crate) alias: Alias,
}

impl At {
    pub(crate) fn root(shape: &'static Shape) -> Self {
        Self { shape, alias: Alias::root(&shape.table) }
    }

    fn inner(self, shape: &'static Shape) -> Self {
        Self { shape, alias: self.alias.inner(&shape.table) }
    }

    fn target(self, field: usize) -> Result<Self> {
        let target = self.field(field).target().ok_or_else(|| Error::internal("not a relation"))?;
        Ok(self.inner(target))
    }

    fn field(self, at: usize) -> &'static FieldShape {
        &self.shape.fields[at]
    }

    fn column(self, field: usize) -> Result<usize> {
        let (list, field) = (self.shape.key, self.field(field));
        field
            .column()
            .ok_or_else(|| Error::internal(format!("{list}.{} is not stored", field.name)))
    }
}

pub(crate) struct Compiler<'a> {
    view: View<'a>,
    /// The lists whose query rule is being compiled, one within another.
    within: Vec<&'static str>,
    /// Whether the statement keeps only visible rows, so that what follows from it need not be asked.
    root_is_visible: bool,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(view: View<'a>) -> Self {
        Self { view, within: Vec::new(), root_is_visible: false }
    }

    /// [`Self::visible`] for the statement's own rows. Its filter must require the answer.
    pub(crate) fn require_visible(&mut self, root: At) -> Result<Expr> {
        let visible = self.visible(root)?;
        self.root_is_visible = true;
        Ok(visible)
    }

    fn is_known_visible(&self, at: At) -> bool {
        self.root_is_visible && at.alias.depth == 0
    }

    /// Whether the caller may query the record.
    pub(crate) fn visible(&mut self, at: At) -> Result<Expr> {
        if self.within.contains(&at.shape.key) {
            tracing::error!(lists = ?self.within, "query rules refer to each other in a circle");
            refuse!(
                "Access denied: the server's access rules are faulty. Tell your administrator."
            );
        }
        self.within.push(at.shape.key);
        let mut visible = self.rule(at, Operation::Query)?;
        if let Some(parent) = at.shape.visible_with {
            let unset = Expr::IsNull(Box::new(at.alias.column(at.column(parent)?)));
            let unset = if at.field(parent).optional { unset } else { Expr::Always(false) };
            visible = visible.and(Expr::any([unset, self.target_visible(at, parent)?]));
        }
        self.within.pop();
        Ok(visible)
    }

    pub(crate) fn rule(&mut self, at: At, operation: Operation) -> Result<Expr> {
        match at.shape.decide(operation, self.view) {
            Decision::Allow => Ok(Expr::Always(true)),
            Decision::Deny => Ok(Expr::Always(false)),
            Decision::Only(condition) => self.condition(at, &condition, false),
        }
    }

    /// Whether the caller may query the target of a to-one relation, given that it has one.
    pub(crate) fn target_visible(&mut self, at: At, field: usize) -> Result<Expr> {
        let Some(target) = at.field(field).target() else { return Ok(Expr::Always(true)) };
        let implied = at.shape.visible_with == Some(field) && !at.field(field).optional;
        if implied && self.is_known_visible(at) {
            return Ok(Expr::Always(true));
        }
        let inner = at.inner(target);
        Ok(match self.visible(inner)? {
            constant @ Expr::Always(_) => constant,
            visible => Expr::exists(inner.alias, joined(at, field, inner)?.and(visible)),
        })
    }

    pub(crate) fn condition(&mut self, at: At, condition: &Condition, ruled: bool) -> Result<Expr> {
        let mut each = |parts: &[Condition]| -> Result<Vec<_>> {
            parts.iter().map(|part| self.condition(at, part, ruled)).collect()
        };
        Ok(match condition {
            Condition::All(parts) => Expr::all(each(parts)?),
            Condition::Any(parts) => Expr::any(each(parts)?),
            Condition::Not(inner) => self.condition(at, inner, ruled)?.negate(),
            Condition::AsCaller(inner) => self.condition(at, inner, true)?,
            Condition::Field(field, test) => self.test(at, *field, test, ruled)?,
            Condition::Visible => self.visible(at)?,
            Condition::Unknown => Expr::Always(false),
            // Many records share a parent, and asking for each would read the parent's children
            // again each time. So the parents that match are found once.
            Condition::Parent(field, matching)
                if ruled && reads_children(at.field(*field), matching) =>
            {
                let inner = at.target(*field)?;
                let seen = self.seen(inner, ruled, self.always_reads(at, *field))?;
                let matching = seen.and(self.condition(inner, matching, ruled)?);
                at.alias.column(at.column(*field)?).is_id_of(inner.alias, matching)
            }
            Condition::Parent(field, matching) => {
                let (inner, reached) = self.parent(at, *field, ruled)?;
                Expr::exists(inner.alias, reached.and(self.condition(inner, matching, ruled)?))
            }
            Condition::Child(relation, matching) => {
                let (inner, reached) = self.children(at, *relation, ruled)?;
                let matching = self.condition(inner, matching, ruled)?;
                // A rule's own filter may have an index that was made for it.
                let matching = if ruled { matching.on_children() } else { matching };
                Expr::exists(inner.alias, reached.and(matching))
            }
        })
    }

    /// How many of the records that point here match, as the caller sees them.
    pub(crate) fn count(
        &mut self,
        at: At,
        relation: Relation,
        matching: &Condition,
    ) -> Result<Expr> {
        let (inner, key) = (at.inner(relation.owner()), relation.field);
        let implied = inner.shape.visible_with == Some(key) && self.always_reads(inner, key);
        let reached = match implied && self.is_known_visible(at) {
            true => joined(inner, key, at)?.and(self.rule(inner, Operation::Query)?),
            false => self.children(at, relation, true)?.1,
        };
        let matching = reached.and(self.condition(inner, matching, true)?.on_children());
        Ok(Expr::Count.within(Kind::Int, inner.alias, matching))
    }

    /// A field's value, or with `key` what it is sorted by.
    pub(crate) fn value(&mut self, at: At, field: usize, ruled: bool, key: bool) -> Result<Expr> {
        let shape = at.field(field);
        let value = match shape.source {
            Source::Via { relation, field } => {
                let (inner, reached) = self.parent(at, relation, ruled)?;
                self.value(inner, field, ruled, key)?.within(
                    shape.scalar.kind(),
                    inner.alias,
                    reached,
                )
            }
            Source::UserName(of) => return Ok(user_name(at, at.alias.column(at.column(of)?))),
            _ if key => at.alias.key(at.column(field)?),
            _ => at.alias.column(at.column(field)?),
        };
        Ok(value.only_if(self.readable(at, field, ruled)?))
    }

    fn readable(&mut self, at: At, field: usize, ruled: bool) -> Result<Expr> {
        match ruled {
            false => Ok(Expr::Always(true)),
            true if self.always_reads(at, field) => self.target_visible(at, field),
            true => Ok(Expr::Always(false)),
        }
    }

    /// A rule that needs the row cannot run in SQL, so there it counts as a no.
    fn always_reads(&self, at: At, field: usize) -> bool {
        at.shape.permits(&at.field(field).read, self.view, None) == Some(true)
    }

    /// The target of a to-one relation, and the condition that picks it.
    fn parent(&mut self, at: At, field: usize, ruled: bool) -> Result<(At, Expr)> {
        let inner = at.target(field)?;
        let seen = self.seen(inner, ruled, self.always_reads(at, field))?;
        Ok((inner, joined(at, field, inner)?.and(seen)))
    }

    fn children(&mut self, at: At, relation: Relation, ruled: bool) -> Result<(At, Expr)> {
        let inner = at.inner(relation.owner());
        let seen = self.seen(inner, ruled, self.always_reads(inner, relation.field))?;
        Ok((inner, joined(inner, relation.field, at)?.and(seen)))
    }

    fn seen(&mut self, related: At, ruled: bool, key_readable: bool) -> Result<Expr> {
        if ruled && key_readable { self.visible(related) } else { Ok(Expr::Always(!ruled)) }
    }

    fn test(&mut self, at: At, field: usize, test: &Test, ruled: bool) -> Result<Expr> {
        let shape = at.field(field);
        if let Source::Via { relation, field: theirs } = shape.source {
            let present = Condition::Field(theirs, test.clone());
            let present =
                Box::new(if matches!(test, Test::Null) { present.negate() } else { present });
            let through = match at.field(relation).children() {
                Some(relation) => Condition::Child(relation, present),
                None => Condition::Parent(relation, present),
            };
            let found = self.readable(at, field, ruled)?.and(self.condition(at, &through, ruled)?);
            return Ok(if matches!(test, Test::Null) { found.negate() } else { found });
        }
        let column = at.column(field)?;
        let (raw, key) = (at.alias.column(column), at.alias.key(column));
        let folded = |text: &str| if shape.is_folded() { fold(text) } else { text.to_owned() };
        let key_of = |value: &Value| match value {
            Value::Text(text) => Value::Text(folded(text)),
            other => other.clone(),
        };
        let one_of = |column: Expr, mut values: Vec<Value>| match values.len() {
            1 => column.equals(values.remove(0)),
            _ => column.is_in(values),
        };
        // Beside the test and not around the column, so that an index still serves it.
        let readable = self.readable(at, field, ruled)?;
        Ok(readable.clone().and(match test {
            Test::Null => return Ok(Expr::any([Expr::IsNull(Box::new(raw)), readable.negate()])),
            Test::In(values) if shape.is_folded() => {
                one_of(key, values.iter().map(key_of).collect()).and(one_of(raw, values.clone()))
            }
            Test::In(values) => one_of(raw, values.clone()),
            Test::InAnyCase(values) => one_of(key, values.iter().map(key_of).collect()),
            Test::Compare(op, value) => key.compare(*op, Expr::Value(key_of(value))),
            Test::Contains(text) => Expr::Contains(Box::new(key), folded(text)),
            Test::StartsWith(text) => key.starts_with(&folded(text)),
            Test::EndsWith(text) => Expr::EndsWith(Box::new(key), folded(text)),
        }))
    }
}

/// Whether a condition on the target of this relation looks at records that point to that target.
fn reads_children(relation: &FieldShape, condition: &Condition) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().any(|part| reads_children(relation, part))
        }
        Condition::Not(inner) | Condition::AsCaller(inner) => reads_children(relation, inner),
        Condition::Child(..) => true,
        Condition::Field(field, _) => {
            relation.target().is_some_and(|target| target.is_many(&target.fields[*field]))
        }
        // A further parent is judged by itself.
        Condition::Parent(..) | Condition::Visible | Condition::Unknown => false,
    }
}

fn joined(owner: At, field: usize, target: At) -> Result<Expr> {
    Ok(target.alias.id().compare(Op::Eq, owner.alias.column(owner.column(field)?)))
}

/// A member's name in this area, which for someone invited is only their address. Whoever has left
/// keeps their own.
fn user_name(at: At, user: Expr) -> Expr {
    let (users, members) = (at.alias.inner(&USERS), at.alias.inner(&MEMBERS));
    let own = Expr::Coalesce(Box::new(users.column(1)), Box::new(users.column(2)));
    let own = own.within(Kind::Text, users, users.id().compare(Op::Eq, user.clone()));
    if !at.shape.table.in_area {
        return own;
    }
    let here =
        members.column(2).within(Kind::Text, members, members.column(1).compare(Op::Eq, user));
    Expr::Coalesce(Box::new(here), Box::new(own))
}
