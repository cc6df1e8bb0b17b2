//! A deserializer that turns text into whatever the target type asks for.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, IntoDeserializer, Visitor};
use serde_json::{Map, Number, Value as Json};

use super::{Mistake, SecretText};

pub(super) struct Reader(pub(super) Json);

type Result<T> = std::result::Result<T, Mistake>;

impl Reader {
    /// Text that does not convert stays as it is, for the visitor to say what it expected.
    fn converted(self, convert: impl FnOnce(&str) -> Option<Json>) -> Self {
        match self.0.as_str().and_then(|text| convert(text.trim())) {
            Some(converted) => Self(converted),
            None => self,
        }
    }

    /// Reads `{a = 1, b = 2}`.
    fn into_table(self) -> Result<Self> {
        let text = self.0.as_str().map(str::trim);
        let Some(inside) = text.and_then(|text| text.strip_prefix('{')?.strip_suffix('}')) else {
            return Ok(self);
        };
        let mut table = Map::new();
        for entry in items(inside)? {
            let (key, value) =
                entry.split_once('=').ok_or_else(|| Mistake::custom("expected NAME = VALUE"))?;
            table.insert(unquoted(key), unquoted(value).into());
        }
        Ok(Self(table.into()))
    }
}

macro_rules! numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.converted(number).deserialize_any(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Json::Null => visitor.visit_unit(),
            Json::Bool(flag) => visitor.visit_bool(flag),
            Json::String(text) => visitor.visit_string(text),
            Json::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(natural), _) => visitor.visit_u64(natural),
                (None, Some(negative)) => visitor.visit_i64(negative),
                (None, None) => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Json::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Self)).deserialize_any(visitor)
            }
            Json::Object(table) => entries(table).deserialize_any(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let flag = |text: &str| match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true.into()),
            "false" | "no" | "off" | "0" => Some(false.into()),
            _ => None,
        };
        self.converted(flag).deserialize_any(visitor)
    }

    numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_f32 deserialize_f64
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_number() || self.0.is_boolean() {
            return Err(Mistake::custom("expected text; put it in quotes"));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// Reads `[a, b]`, and `a, b` too.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Some(text) = self.0.as_str().map(str::trim) else {
            return self.deserialize_any(visitor);
        };
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let items = items(inside.unwrap_or(text))?;
        Self(items.into_iter().map(unquoted).collect()).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.into_table()?.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut reader = self.into_table()?;
        if let Json::Object(table) = &mut reader.0 {
            read_files(table, fields)?;
        }
        reader.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Json::String(variant) => visitor.visit_enum(variant.into_deserializer()),
            Json::Object(table) => visitor.visit_enum(MapAccessDeserializer::new(entries(table))),
            other => Self(other).deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Mistake> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn entries<'de>(
    table: Map<String, Json>,
) -> MapDeserializer<'de, impl Iterator<Item = (Reader, Reader)>, Mistake> {
    MapDeserializer::new(table.into_iter().map(|(key, value)| (Reader(key.into()), Reader(value))))
}

fn number(text: &str) -> Option<Json> {
    let whole = text.parse::<i64>().map(Number::from);
    whole.or_else(|_| text.parse()).ok().map(Json::Number)
}

/// Replaces each `NAME_file` by `NAME`, unless the type has a field of that name itself.
fn read_files(table: &mut Map<String, Json>, fields: &[&str]) -> Result<()> {
    for field in fields {
        let key = format!("{field}_file");
        if fields.contains(&key.as_str()) {
            continue;
        }
        let Some(path) = table.remove(&key) else { continue };
        if table.contains_key(*field) {
            return Err(Mistake(format!("set `{field}` or `{key}`, not both")));
        }
        let path = path.as_str().ok_or_else(|| Mistake(format!("`{key}` must be a path")))?;
        let text = SecretText::from_file(path.as_ref());
        let text = text.map_err(|why| Mistake(format!("`{key}`: {why}")))?;
        table.insert((*field).into(), text.expose().into());
    }
    Ok(())
}

/// Splits at the commas that are outside quotes and brackets.
fn items(text: &str) -> Result<Vec<&str>> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut quote = None;
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match (quote, character) {
            (Some('"'), '\\') => _ = characters.next(),
            (Some(open), _) if character == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, ',') if depth == 0 => {
                items.push(&text[start..at]);
                start = at + 1;
            }
            (None, _) => {}
        }
    }
    if depth != 0 || quote.is_some() {
        return Err(Mistake::custom("a bracket or quote is not closed"));
    }
    items.push(&text[start..]);
    items.retain(|item| !item.trim().is_empty());
    Ok(items)
}

fn unquoted(item: &str) -> String {
    let item = item.trim();
    let literal = item.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    serde_json::from_str(item).unwrap_or_else(|_| literal.unwrap_or(item).to_owned())
}
