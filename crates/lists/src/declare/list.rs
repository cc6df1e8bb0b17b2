//! Describes a list.

use std::any::TypeId;
use std::marker::PhantomData;

use areaway_core::__private::{Domain, Rules, Scalar, Session};
use areaway_core::{FieldType, Id};
use areaway_store::{Column, Content, Table};
use heck::ToTitleCase;
use jiff::Timestamp;

use super::field::FieldBuilder;
use super::hooks::{self, AfterWrite, BeforeDelete, BeforeWrite};
use crate::catalog::resolve::Declaration;
use crate::custom::{Custom, CustomValues, DeclaresCustom, ValuesField};
use crate::event::Deleting;
use crate::field::Field;
use crate::list::{Cells, List};
use crate::operation::Operation;
use crate::record::Record;
use crate::relation::Ref;
use crate::rule::{CreateRule, IntoOperationRule, Nobody};
use crate::shape::field::{FieldShape, Source};
use crate::shape::{OperationShape, Shape};
use crate::values::Json;

pub struct ListBuilder<L> {
    declaration: Declaration,
    list: PhantomData<L>,
}

impl<L: List> ListBuilder<L> {
    pub fn new(
        key: &'static str,
        table: &str,
        description: &'static str,
        domain: &'static Domain,
    ) -> Self {
        let table = Table {
            name: table.into(),
            in_area: true,
            columns: Vec::new(),
            revision: domain.migrations.steps.len(),
        };
        let shape = Shape {
            position: 0,
            rust_type: TypeId::of::<L>(),
            key,
            noun: key.to_title_case().to_lowercase(),
            description,
            domain,
            global: None,
            fields: Vec::new(),
            table,
            referrers: Vec::new(),
            operations: Default::default(),
            update_managed: None,
            visible_with: None,
            managed: false,
            hidden: false,
            read_scopes: None,
            write_scopes: None,
            is_join: false,
            custom: None,
            check: None,
            before_write: None,
            bulk_updates: false,
            announce_saved: Box::new(|session, saved| {
                Box::pin(hooks::announce_saved::<L>(session, saved, None))
            }),
            announce_deleting: Box::new(|session, removal| {
                Box::pin(hooks::announce_deleting::<L>(session, removal, None))
            }),
            has_deletion_listeners: Session::has_subscribers::<Deleting<L>>,
        };
        Self { declaration: Declaration { shape, references: Vec::new() }, list: PhantomData }
            .field(FieldBuilder::<L, Id<()>>::new("id", "id", "").managed())
            .field(FieldBuilder::<L, Timestamp>::new("createdAt", "created_at", "").managed())
            .field(FieldBuilder::<L, Timestamp>::new("updatedAt", "updated_at", "").managed())
    }

    fn set(mut self, change: impl FnOnce(&mut Shape)) -> Self {
        change(&mut self.declaration.shape);
        self
    }

    fn set_for(self, operation: Operation, change: impl FnOnce(&mut OperationShape)) -> Self {
        self.set(|shape| change(&mut shape.operations[operation as usize]))
    }

    pub fn table(self, name: &str) -> Self {
        self.set(|shape| shape.table.name = name.into())
    }

    pub fn global(self, reason: &'static str) -> Self {
        self.set(|shape| {
            shape.global = Some(reason);
            shape.table.in_area = false;
        })
    }

    pub fn hidden(self, hidden: bool) -> Self {
        self.set(|shape| shape.hidden = hidden)
    }

    pub fn managed(self) -> Self {
        self.set(|shape| shape.managed = true)
    }

    pub fn bulk_updates(self) -> Self {
        self.set(|shape| shape.bulk_updates = true)
    }

    pub fn tools(mut self, names: &[&str]) -> Self {
        for operation in Operation::ALL {
            self = self.set_for(operation, |it| it.no_tool = !names.contains(&operation.name()));
        }
        self
    }

    pub fn read_scopes(self, scopes: &[&str]) -> Self {
        self.set(|shape| shape.read_scopes = Some(owned(scopes)))
    }

    pub fn write_scopes(self, scopes: &[&str]) -> Self {
        self.set(|shape| shape.write_scopes = Some(owned(scopes)))
    }

    pub fn query_note(self, note: &'static str) -> Self {
        self.set_for(Operation::Query, |it| it.note = note)
    }

    pub fn create_note(self, note: &'static str) -> Self {
        self.set_for(Operation::Create, |it| it.note = note)
    }

    pub fn update_note(self, note: &'static str) -> Self {
        self.set_for(Operation::Update, |it| it.note = note)
    }

    pub fn delete_note(self, note: &'static str) -> Self {
        self.set_for(Operation::Delete, |it| it.note = note)
    }

    pub fn query<M>(self, rule: impl IntoOperationRule<L, M>) -> Self {
        self.set_for(Operation::Query, |it| it.rule = Some(rule.into_rule()))
    }

    pub fn create<M>(self, rule: impl CreateRule<M> + IntoOperationRule<L, M>) -> Self {
        self.set_for(Operation::Create, |it| it.rule = Some(rule.into_rule()))
    }

    pub fn update<M>(self, rule: impl IntoOperationRule<L, M>) -> Self {
        self.set_for(Operation::Update, |it| it.rule = Some(rule.into_rule()))
    }

    pub fn update_managed<M>(self, rule: impl IntoOperationRule<L, M>) -> Self {
        self.set(|shape| shape.update_managed = Some(rule.into_rule()))
    }

    pub fn delete<M>(self, rule: impl IntoOperationRule<L, M>) -> Self {
        self.set_for(Operation::Delete, |it| it.rule = Some(rule.into_rule()))
    }

    pub fn visible_with<P: List, T: FieldType<Present = Ref<P>>>(
        self,
        parent: Field<L, T>,
    ) -> Self {
        self.set(|shape| shape.visible_with = Some(parent.position))
    }

    pub fn custom<P: DeclaresCustom>(
        self,
        values: ValuesField<L>,
        owner: Field<L, Ref<P>>,
    ) -> Self {
        let custom = Custom {
            values: values.position,
            // `finish` adds that field.
            index: 0,
            owner: owner.position,
            keys: |row| Ok(Record::<P>::whole(row)?.custom_keys()),
        };
        self.set(|shape| shape.custom = Some(custom))
    }

    pub fn before_write(mut self, hook: BeforeWrite<L>) -> Self {
        self.declaration.shape.before_write = Some(Box::new(move |session, pending| {
            Box::pin(hooks::before_write(session, pending, hook))
        }));
        self
    }

    pub fn after_write(mut self, hook: AfterWrite<L>) -> Self {
        self.declaration.shape.announce_saved = Box::new(move |session, saved| {
            Box::pin(hooks::announce_saved(session, saved, Some(hook)))
        });
        self
    }

    pub fn before_delete(mut self, hook: BeforeDelete<L>) -> Self {
        let shape = &mut self.declaration.shape;
        shape.has_deletion_listeners = || true;
        shape.announce_deleting = Box::new(move |session, removal| {
            Box::pin(hooks::announce_deleting(session, removal, Some(hook)))
        });
        self
    }

    /// The garde rules that no schema can state. `check` gives the path and message of each broken one.
    pub fn garde(mut self, check: fn(L) -> Vec<(String, String)>) -> Self {
        self.declaration.shape.check = Some(Box::new(move |row| {
            let record = L::from_cells(Cells { row, rules: Rules::Skip })?;
            Some(check(record))
        }));
        self
    }

    pub fn field<T>(mut self, builder: FieldBuilder<L, T>) -> Self {
        let (mut field, column_name, references) = builder.finish();
        let Declaration { shape, references: all_references } = &mut self.declaration;
        if let Some(name) = column_name {
            field.source = Source::Stored(shape.table.columns.len());
            shape.table.columns.push(column(name, &field));
        }
        shape.fields.push(field);
        all_references.push(references);
        self
    }

    pub fn finish(mut self) -> Declaration {
        let shape = &mut self.declaration.shape;
        let Some(custom) = &mut shape.custom else { return self.declaration };
        custom.index = shape.fields.len();
        let index =
            FieldBuilder::<L, Option<Json<CustomValues>>>::new("customIndex", "custom_index", "");
        self.field(index.managed().rebuilt().read(Nobody)).declaration
    }
}

fn column(name: &str, field: &FieldShape) -> Column {
    let id_of = match field.scalar {
        Scalar::Id(of) => Some(of),
        _ => None,
    };
    Column {
        content: content(field),
        default: field.default.as_ref().map(|default| default()),
        nullable: field.optional,
        folded: field.is_folded(),
        secret: field.is_secret(),
        id_of,
        ..Column::new(name, field.scalar.kind())
    }
}

fn content(field: &FieldShape) -> Content {
    match field.scalar {
        Scalar::Decimal => Content::Decimal,
        Scalar::Email => Content::Email,
        Scalar::Secret => Content::Secret,
        Scalar::Select => match serde_json::from_value(field.schema["enum"].clone()) {
            Ok(names) => Content::Choice(names),
            Err(_) => Content::Currency,
        },
        _ => Content::Plain,
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}
