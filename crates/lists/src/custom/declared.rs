//! The custom fields that the owners of a list's records declare.

use std::collections::BTreeMap;

use areaway_core::__private::{BoxFuture, Problems, Rules, Session, child};
use areaway_core::{Error, Result, fold};
use uuid::Uuid;

use super::index::{Entry, Form};
use super::{CustomKey, CustomKind, plain};
use crate::condition::Condition;
use crate::load::Load;
use crate::shape::Shape;

/// What a key means to the owners that compare its values in the same way.
pub(crate) struct Meaning {
    pub(crate) key: CustomKey,
    pub(crate) owners: Vec<Uuid>,
}

pub(crate) struct Declarations {
    /// The owners' list.
    owner: &'static Shape,
    /// By the plain form of the key. One key has several meanings if its owners disagree on its type.
    meanings: BTreeMap<String, Vec<Meaning>>,
}

impl Declarations {
    /// What the matching owners declare. The future is boxed, since every load may come here.
    pub(crate) fn load<'a>(
        session: &'a mut Session,
        shape: &'static Shape,
        owners: Condition,
    ) -> BoxFuture<'a, Result<Self>> {
        Box::pin(async move {
            let has_none = || Error::internal(format!("`{}` has no custom fields", shape.key));
            let custom = shape.custom.ok_or_else(has_none)?;
            let owner = shape.fields[custom.owner].target().ok_or_else(has_none)?;
            let rows = Load::new(owner, owners, Rules::Skip).rows(session).await?;
            let mut declarations = Self { owner, meanings: BTreeMap::new() };
            for row in rows {
                let id = row.id();
                for key in (custom.keys)(row)? {
                    declarations.add(id, key);
                }
            }
            Ok(declarations)
        })
    }

    fn add(&mut self, owner: Uuid, key: CustomKey) {
        let meanings = self.meanings.entry(plain(&key.key)).or_default();
        let form = Form::of(&key.kind);
        match meanings.iter().position(|meaning| Form::of(&meaning.key.kind) == form) {
            Some(at) => meanings[at].include(owner, key.kind),
            None => meanings.push(Meaning { key, owners: vec![owner] }),
        }
    }

    /// Each meaning of a key. If it has none, that is a problem with the object at `path`.
    pub(crate) fn meanings(&self, key: &str, path: &str, problems: &mut Problems) -> &[Meaning] {
        if let Some(meanings) = self.meanings.get(&plain(key)) {
            return meanings;
        }
        if self.meanings.is_empty() {
            let noun = &self.owner.noun;
            let problem = format!("unknown key; declare it as a custom field of the {noun} first");
            problems.add(&child(path, key), problem);
        } else {
            let keys = self.meanings.values().map(|meanings| meanings[0].key.key.as_str());
            problems.unknown_key(path, key, keys);
        }
        &[]
    }
}

impl Meaning {
    pub(crate) fn entry(&self) -> Entry {
        let form = Form::of(&self.key.kind);
        Entry { form, key: self.key.key.clone(), owners: self.owners.clone() }
    }

    /// Comes to take the values of another owner too.
    fn include(&mut self, owner: Uuid, kind: CustomKind) {
        self.owners.push(owner);
        if kind == CustomKind::Text {
            self.key.kind = kind;
        } else if let CustomKind::Choice(own) = &mut self.key.kind
            && let CustomKind::Choice(others) = kind
        {
            own.extend(others);
            own.sort_by_cached_key(|choice| fold(choice));
            own.dedup_by_key(|choice| fold(choice));
        }
    }
}
