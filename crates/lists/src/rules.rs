//! Access rules, and what they decide for a caller.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use areaway_core::__private::View;
use areaway_core::{Caller, Role};

use crate::filter::Condition;
use crate::row::Row;
use crate::shape::{Operation, Shape};
use crate::{Filter, List, Record};

/// What an operation rule answers.
#[non_exhaustive]
pub enum Access<L> {
    /// Every record.
    Allow,
    /// None, and the tool is not listed.
    Deny,
    /// The records that match. A filter that constrains nothing denies.
    Only(Filter<L>),
}

/// The rule that allows every caller.
#[derive(Clone, Copy, Debug)]
pub struct Anyone;

#[doc(hidden)]
pub enum Decision {
    Allow,
    Deny,
    Only(Condition),
}

pub(crate) type OperationRule = Box<dyn Fn(&Caller) -> Decision + Send + Sync>;
type RowRule = dyn Fn(&Caller, &Row) -> bool + Send + Sync;

#[doc(hidden)]
#[derive(Clone)]
pub enum FieldRule {
    ByCaller(Arc<dyn Fn(&Caller) -> bool + Send + Sync>),
    ByRow(Arc<RowRule>),
}

/// `M` only tells the implementations apart.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "this is not an operation rule of `{L}`",
    note = "use a `Role`, `Anyone`, or a `fn(&Caller)` that returns `bool`, `Filter<{L}>` or `Access<{L}>`"
)]
pub trait IntoOperationRule<L, M> {
    fn into_rule(self) -> OperationRule;
}

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a create rule cannot answer a filter, since there is no record yet",
    note = "use a `Role`, `Anyone`, or a `fn(&Caller) -> bool`"
)]
pub trait CreateRule<M> {}

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a field rule answers yes or no",
    note = "use a `Role`, a `fn(&Caller) -> bool` or a `fn(&Caller, &Record<{L}>) -> bool`"
)]
pub trait IntoFieldRule<L, M> {
    fn into_rule(self) -> FieldRule;
}

/// What a rule's function may return.
#[doc(hidden)]
pub trait Answer<L> {
    fn decision(self) -> Decision;
}

impl<L> Answer<L> for bool {
    fn decision(self) -> Decision {
        if self { Decision::Allow } else { Decision::Deny }
    }
}

impl<L> Answer<L> for Filter<L> {
    fn decision(self) -> Decision {
        match self.0.constrains() {
            true => Decision::Only(self.0),
            false => Decision::Deny,
        }
    }
}

impl<L> Answer<L> for Access<L> {
    fn decision(self) -> Decision {
        match self {
            Self::Allow => Decision::Allow,
            Self::Deny => Decision::Deny,
            Self::Only(filter) => filter.decision(),
        }
    }
}

impl<L, A: Answer<L>, F: Fn(&Caller) -> A + Send + Sync + 'static> IntoOperationRule<L, (A,)>
    for F
{
    fn into_rule(self) -> OperationRule {
        Box::new(move |caller| self(caller).decision())
    }
}

impl<L> IntoOperationRule<L, Role> for Role {
    fn into_rule(self) -> OperationRule {
        Box::new(move |caller| Answer::<L>::decision(caller.is(self)))
    }
}

impl<L> IntoOperationRule<L, Anyone> for Anyone {
    fn into_rule(self) -> OperationRule {
        Box::new(|_| Decision::Allow)
    }
}

impl CreateRule<Role> for Role {}
impl CreateRule<Anyone> for Anyone {}
#[diagnostic::do_not_recommend]
impl<F: Fn(&Caller) -> bool> CreateRule<(bool,)> for F {}

impl<L> IntoFieldRule<L, Role> for Role {
    fn into_rule(self) -> FieldRule {
        FieldRule::ByCaller(Arc::new(move |caller| caller.is(self)))
    }
}

impl<L, F: Fn(&Caller) -> bool + Send + Sync + 'static> IntoFieldRule<L, Caller> for F {
    fn into_rule(self) -> FieldRule {
        FieldRule::ByCaller(Arc::new(self))
    }
}

impl<L: List, F> IntoFieldRule<L, (Caller, L)> for F
where
    F: Fn(&Caller, &Record<L>) -> bool + Send + Sync + 'static,
{
    fn into_rule(self) -> FieldRule {
        FieldRule::ByRow(Arc::new(move |caller, row| {
            Record::new(row.clone(), true).is_ok_and(|record| self(caller, &record))
        }))
    }
}

impl Shape {
    pub(crate) fn decide(&self, operation: Operation, view: View<'_>) -> Decision {
        match (view.caller, &self.rules[operation as usize]) {
            (None, _) => Decision::Allow,
            (Some(_), None) => Decision::Deny,
            (Some(caller), Some(rule)) => self.ask(caller, rule).unwrap_or(Decision::Deny),
        }
    }

    pub(crate) fn denies(&self, operation: Operation, view: View<'_>) -> bool {
        matches!(self.decide(operation, view), Decision::Deny)
    }

    /// What a field rule answers, or `None` if that takes a row and none is given.
    pub(crate) fn permits(
        &self,
        rule: &Option<FieldRule>,
        view: View<'_>,
        row: Option<&Row>,
    ) -> Option<bool> {
        let (Some(rule), Some(caller)) = (rule, view.caller) else { return Some(true) };
        let answer = match rule {
            FieldRule::ByCaller(rule) => self.ask(caller, &**rule),
            FieldRule::ByRow(rule) => {
                let row = row?;
                self.ask(caller, |caller| rule(caller, row))
            }
        };
        Some(answer == Some(true))
    }

    /// A rule's answer, or `None` if it panics.
    fn ask<T>(&self, caller: &Caller, rule: impl Fn(&Caller) -> T) -> Option<T> {
        // A global list must answer alike in every area and in the listing.
        let roleless = self.global.map(|_| caller.with_role(None));
        let answer = catch_unwind(AssertUnwindSafe(|| rule(roleless.as_ref().unwrap_or(caller))));
        answer
            .inspect_err(|_| tracing::error!(list = self.key, "a rule panicked, and so denies"))
            .ok()
    }
}
