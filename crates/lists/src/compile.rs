//! Turns conditions and rules into SQL.
//!
//! Under [`Rules::Apply`] an unreadable field is null, and a relation leads only to records that
//! the caller may query. A rule's own filter is compiled under [`Rules::Skip`].

mod custom;

use areaway_core::__private::{MEMBERS, Rules, USERS, View};
use areaway_core::{Error, Result, refuse};
use areaway_store::tree::{Alias, Expr, Op};
use areaway_store::{Kind, Value, fold};

use crate::condition::{Condition, SortKey, Test};
use crate::operation::Operation;
use crate::position::Relation;
use crate::shape::field::{FieldShape, Source, Verdict};
use crate::shape::{Decision, Shape};

/// One use of a list in a statement.
#[derive(Clone, Copy)]
pub(crate) struct Aliased {
    pub(crate) shape: &'static Shape,
    pub(crate) alias: Alias,
}

impl Aliased {
    pub(crate) fn root(shape: &'static Shape) -> Self {
        Self { shape, alias: Alias::root(&shape.table) }
    }

    /// A list in a subquery of this one.
    fn inner(self, shape: &'static Shape) -> Self {
        Self { shape, alias: self.alias.inner(&shape.table) }
    }

    /// The target of a to-one relation, in a subquery.
    fn target(self, field: usize) -> Result<Self> {
        let target = self.field(field).target().ok_or_else(|| Error::internal("not a relation"))?;
        Ok(self.inner(target))
    }

    fn field(self, position: usize) -> &'static FieldShape {
        &self.shape.fields[position]
    }

    fn column(self, field: usize, form: Form) -> Result<Expr> {
        let field = self.field(field);
        let Some(column) = field.column() else {
            return Err(Error::internal(format!(
                "{}.{} is not stored",
                self.shape.key, field.name
            )));
        };
        Ok(match form {
            Form::Stored => self.alias.column(column),
            Form::Folded => self.alias.key(column),
        })
    }

    /// This list's to-one relation points to `target`.
    fn points_to(self, field: usize, target: Self) -> Result<Expr> {
        Ok(target.alias.id().compare(Op::Eq, self.column(field, Form::Stored)?))
    }
}

/// Which of a text field's two columns is meant. Other fields have only one.
#[derive(Clone, Copy)]
enum Form {
    Stored,
    /// The case-folded copy, which is sorted, matched and indexed.
    Folded,
}

pub(crate) struct Compiler<'a> {
    view: View<'a>,
    /// The lists whose query rule is being compiled, one within another.
    open_rules: Vec<&'static str>,
    /// Whether the statement keeps only visible rows, so that what follows from it need not be asked.
    root_is_visible: bool,
}

/// Operation rules.
impl<'a> Compiler<'a> {
    pub(crate) fn new(view: View<'a>) -> Self {
        Self { view, open_rules: Vec::new(), root_is_visible: false }
    }

    /// [`Self::visible`] for the statement's own rows. Its filter must require the answer.
    pub(crate) fn require_visible(&mut self, root: Aliased) -> Result<Expr> {
        let visible = self.visible(root)?;
        self.root_is_visible = true;
        Ok(visible)
    }

    fn is_known_visible(&self, list: Aliased) -> bool {
        self.root_is_visible && list.alias.depth == 0
    }

    /// Whether the caller may query the record.
    pub(crate) fn visible(&mut self, list: Aliased) -> Result<Expr> {
        if self.open_rules.contains(&list.shape.key) {
            tracing::error!(lists = ?self.open_rules, "query rules refer to each other in a circle");
            refuse!(
                Internal,
                "Access denied: the server's access rules are faulty. Tell your administrator."
            );
        }
        self.open_rules.push(list.shape.key);
        let mut visible = self.query_rule(list)?;
        if let Some(parent) = list.shape.visible_with {
            let has_no_parent = if list.field(parent).optional {
                Expr::IsNull(Box::new(list.column(parent, Form::Stored)?))
            } else {
                Expr::Always(false)
            };
            let parent_is_visible = self.target_visible(list, parent)?;
            visible = visible.and(Expr::any([has_no_parent, parent_is_visible]));
        }
        self.open_rules.pop();
        Ok(visible)
    }

    fn query_rule(&mut self, list: Aliased) -> Result<Expr> {
        let decision = list.shape.decide(Operation::Query, self.view);
        self.decision(list, &decision)
    }

    pub(crate) fn decision(&mut self, list: Aliased, decision: &Decision) -> Result<Expr> {
        match decision {
            Decision::Allow => Ok(Expr::Always(true)),
            Decision::Deny => Ok(Expr::Always(false)),
            Decision::Only(condition) => self.condition(list, condition, Rules::Skip),
        }
    }

    /// Whether the caller may query the target of a to-one relation, given that it has one.
    pub(crate) fn target_visible(&mut self, list: Aliased, field: usize) -> Result<Expr> {
        let Some(target) = list.field(field).target() else { return Ok(Expr::Always(true)) };
        let is_required_parent =
            list.shape.visible_with == Some(field) && !list.field(field).optional;
        if is_required_parent && self.is_known_visible(list) {
            return Ok(Expr::Always(true));
        }
        let target = list.inner(target);
        Ok(match self.visible(target)? {
            constant @ Expr::Always(_) => constant,
            visible => Expr::exists(target.alias, list.points_to(field, target)?.and(visible)),
        })
    }
}

/// Field rules, and the relations that they guard.
impl Compiler<'_> {
    /// A rule that needs the row cannot run in SQL, so there it counts as a no.
    fn always_reads(&self, list: Aliased, field: usize) -> bool {
        list.shape.field_verdict(&list.field(field).read, self.view) == Verdict::Allow
    }

    /// Whether the field's value counts. The id of a hidden record does not.
    fn readable(&mut self, list: Aliased, field: usize, rules: Rules) -> Result<Expr> {
        match rules {
            Rules::Skip => Ok(Expr::Always(true)),
            Rules::Apply if self.always_reads(list, field) => self.target_visible(list, field),
            Rules::Apply => Ok(Expr::Always(false)),
        }
    }

    /// Whether a relation, which is `field` of `owner`, may be followed to the record `to`.
    fn may_follow(
        &mut self,
        owner: Aliased,
        field: usize,
        to: Aliased,
        rules: Rules,
    ) -> Result<Expr> {
        match rules {
            Rules::Skip => Ok(Expr::Always(true)),
            Rules::Apply if self.always_reads(owner, field) => self.visible(to),
            Rules::Apply => Ok(Expr::Always(false)),
        }
    }

    /// The target of a to-one relation, and the condition that picks it.
    fn parent(&mut self, list: Aliased, field: usize, rules: Rules) -> Result<(Aliased, Expr)> {
        let parent = list.target(field)?;
        let allowed = self.may_follow(list, field, parent, rules)?;
        Ok((parent, list.points_to(field, parent)?.and(allowed)))
    }

    /// The records that point here, and the condition that picks them.
    fn children(
        &mut self,
        list: Aliased,
        relation: Relation,
        rules: Rules,
    ) -> Result<(Aliased, Expr)> {
        let children = list.inner(relation.owner());
        let allowed = self.may_follow(children, relation.field, children, rules)?;
        Ok((children, children.points_to(relation.field, list)?.and(allowed)))
    }
}

/// Conditions.
impl Compiler<'_> {
    pub(crate) fn condition(
        &mut self,
        list: Aliased,
        condition: &Condition,
        rules: Rules,
    ) -> Result<Expr> {
        Ok(match condition {
            Condition::All(parts) => Expr::all(self.each(list, parts, rules)?),
            Condition::Any(parts) => Expr::any(self.each(list, parts, rules)?),
            Condition::Not(inner) => self.condition(list, inner, rules)?.negate(),
            Condition::AsCaller(inner) => self.condition(list, inner, Rules::Apply)?,
            Condition::Field(field, test) => self.test(list, *field, test, rules)?,
            Condition::Parent(field, matching) => {
                self.parent_matches(list, *field, matching, rules)?
            }
            Condition::Child(relation, matching) => {
                self.child_matches(list, *relation, matching, rules)?
            }
            Condition::Visible => self.visible(list)?,
            Condition::Unknown => Expr::Always(false),
        })
    }

    fn each(&mut self, list: Aliased, parts: &[Condition], rules: Rules) -> Result<Vec<Expr>> {
        parts.iter().map(|part| self.condition(list, part, rules)).collect()
    }

    fn parent_matches(
        &mut self,
        list: Aliased,
        field: usize,
        matching: &Condition,
        rules: Rules,
    ) -> Result<Expr> {
        // Many records share a parent, and asking for each would read the parent's children again
        // each time. So the parents that match are found once.
        if rules == Rules::Apply && reads_children(list.field(field), matching) {
            let parent = list.target(field)?;
            let allowed = self.may_follow(list, field, parent, rules)?;
            let matching = self.condition(parent, matching, rules)?;
            let key = list.column(field, Form::Stored)?;
            return Ok(key.is_id_of(parent.alias, allowed.and(matching)));
        }
        let (parent, picked) = self.parent(list, field, rules)?;
        let matching = self.condition(parent, matching, rules)?;
        Ok(Expr::exists(parent.alias, picked.and(matching)))
    }

    fn child_matches(
        &mut self,
        list: Aliased,
        relation: Relation,
        matching: &Condition,
        rules: Rules,
    ) -> Result<Expr> {
        let (children, picked) = self.children(list, relation, rules)?;
        let mut matching = self.condition(children, matching, rules)?;
        // A rule's own filter may have an index that was made for it, so it is left unmarked.
        if rules == Rules::Apply {
            matching = matching.on_children();
        }
        Ok(Expr::exists(children.alias, picked.and(matching)))
    }

    fn test(&mut self, list: Aliased, position: usize, test: &Test, rules: Rules) -> Result<Expr> {
        let field = list.field(position);
        // Beside the test and not around the column, so that an index still serves it.
        let readable = self.readable(list, position, rules)?;
        if let Source::Via { relation, field } = field.source {
            return self.test_via(list, (relation, field), test, readable, rules);
        }

        let stored = list.column(position, Form::Stored)?;
        let folded = list.column(position, Form::Folded)?;
        let fold_text = |text: &str| if field.is_folded() { fold(text) } else { text.to_owned() };
        let fold_value = |value: &Value| match value {
            Value::Text(text) => Value::Text(fold_text(text)),
            other => other.clone(),
        };
        let passes = match test {
            Test::Null => {
                return Ok(Expr::any([Expr::IsNull(Box::new(stored)), readable.negate()]));
            }
            // Only the folded copy has an index.
            Test::In(values) if field.is_folded() => {
                let in_any_case = one_of(folded, values.iter().map(fold_value).collect());
                in_any_case.and(one_of(stored, values.clone()))
            }
            Test::In(values) => one_of(stored, values.clone()),
            Test::InAnyCase(values) => one_of(folded, values.iter().map(fold_value).collect()),
            Test::Compare(op, value) => folded.compare(*op, Expr::Value(fold_value(value))),
            Test::Contains(text) => Expr::Contains(Box::new(folded), fold_text(text)),
            Test::StartsWith(text) => folded.starts_with(&fold_text(text)),
            Test::EndsWith(text) => Expr::EndsWith(Box::new(folded), fold_text(text)),
            Test::Custom(custom) => return self.custom_test(list, custom, rules),
            Test::Asked(_) => return Err(custom::unresolved()),
        };
        Ok(readable.and(passes))
    }

    /// Tests `field` of the records that `relation` leads to.
    fn test_via(
        &mut self,
        list: Aliased,
        (relation, field): (usize, usize),
        test: &Test,
        readable: Expr,
        rules: Rules,
    ) -> Result<Expr> {
        // A lookup is also null where there is no record, so ask for a value and negate that.
        let asks_for_null = matches!(test, Test::Null);
        let mut matching = Condition::Field(field, test.clone());
        if asks_for_null {
            matching = matching.negate();
        }
        let related = match list.field(relation).to_many() {
            Some(to_many) => to_many.some(matching),
            None => Condition::Parent(relation, Box::new(matching)),
        };
        let found = readable.and(self.condition(list, &related, rules)?);
        Ok(if asks_for_null { found.negate() } else { found })
    }
}

/// Values.
impl Compiler<'_> {
    /// How many of the records that point here match, as the caller sees them.
    pub(crate) fn count(
        &mut self,
        list: Aliased,
        relation: Relation,
        matching: &Condition,
    ) -> Result<Expr> {
        let children = list.inner(relation.owner());
        // Children that are visible with this very parent need not ask about it again.
        let parent_is_settled = children.shape.visible_with == Some(relation.field)
            && self.always_reads(children, relation.field)
            && self.is_known_visible(list);
        let picked = if parent_is_settled {
            children.points_to(relation.field, list)?.and(self.query_rule(children)?)
        } else {
            self.children(list, relation, Rules::Apply)?.1
        };
        let matching = self.condition(children, matching, Rules::Apply)?.on_children();
        Ok(Expr::Count.within(Kind::Int, children.alias, picked.and(matching)))
    }

    pub(crate) fn value(&mut self, list: Aliased, field: usize, rules: Rules) -> Result<Expr> {
        self.value_in(list, field, rules, Form::Stored)
    }

    pub(crate) fn sort_key(&mut self, list: Aliased, key: SortKey, rules: Rules) -> Result<Expr> {
        if key.custom.is_some() {
            return self.custom_sort_key(list, &key, rules);
        }
        match key.through {
            Some(relation) => self.value_via(list, (relation, key.field), rules, Form::Folded),
            None => self.value_in(list, key.field, rules, Form::Folded),
        }
    }

    fn value_in(&mut self, list: Aliased, field: usize, rules: Rules, form: Form) -> Result<Expr> {
        let value = match list.field(field).source {
            Source::Via { relation, field } => {
                self.value_via(list, (relation, field), rules, form)?
            }
            // It has the read rule of the id, which is applied once the row is loaded.
            Source::UserName(id) => return Ok(user_name(list, list.column(id, Form::Stored)?)),
            _ => list.column(field, form)?,
        };
        Ok(value.only_if(self.readable(list, field, rules)?))
    }

    /// The value of `field` in the record that `relation` points to.
    fn value_via(
        &mut self,
        list: Aliased,
        (relation, field): (usize, usize),
        rules: Rules,
        form: Form,
    ) -> Result<Expr> {
        let (parent, picked) = self.parent(list, relation, rules)?;
        let value = self.value_in(parent, field, rules, form)?;
        Ok(value.within(parent.field(field).scalar.kind(), parent.alias, picked))
    }
}

fn one_of(column: Expr, mut values: Vec<Value>) -> Expr {
    if values.len() == 1 { column.equals(values.remove(0)) } else { column.is_in(values) }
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

/// A member's name in this area, which for someone invited is only their address. Whoever has left
/// keeps their own.
fn user_name(list: Aliased, user: Expr) -> Expr {
    let users = list.alias.inner(&USERS);
    let name_or_email = Expr::Coalesce(Box::new(users.column(1)), Box::new(users.column(2)));
    let is_this_user = users.id().compare(Op::Eq, user.clone());
    let own_name = name_or_email.within(Kind::Text, users, is_this_user);
    if !list.shape.table.in_area {
        return own_name;
    }

    let members = list.alias.inner(&MEMBERS);
    let is_this_member = members.column(1).compare(Op::Eq, user);
    let name_here = members.column(2).within(Kind::Text, members, is_this_member);
    Expr::Coalesce(Box::new(name_here), Box::new(own_name))
}
