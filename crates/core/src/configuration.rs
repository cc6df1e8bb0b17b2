//! Reads the operator's settings into the types that want them.
//!
//! An environment variable is always text, and only the type of its setting knows what that text
//! means: `123` is a number for a port and three digits for a password. So text is converted when
//! a type asks for something else, and never before. No error repeats a value of the wrong type,
//! since it may be a secret.

mod reader;
mod secret;

use std::fmt;

use serde::de::{self, DeserializeOwned, Expected, Unexpected};
use serde_json::Value as Json;

pub use self::secret::SecretText;

/// Reads a table of settings. A key `NAME_file` stands for `NAME`, with the text of that file.
pub fn read_settings<T: DeserializeOwned>(settings: Json) -> Result<T, String> {
    serde_path_to_error::deserialize(reader::Reader(settings)).map_err(|error| {
        match error.path().iter().next() {
            Some(_) => format!("`{}`: {}", error.path(), error.inner()),
            None => error.inner().to_string(),
        }
    })
}

#[derive(Debug)]
struct Mistake(String);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(format!("expected {expected}"))
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(format!("expected {expected}"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        port: u16,
        on: Option<bool>,
        label: String,
        pin: Option<SecretText>,
        ids: Vec<String>,
        sizes: Vec<BTreeMap<String, u8>>,
        ca_file: String,
    }

    #[test]
    fn the_type_decides_what_text_means() {
        let sample: Sample = read_settings(json!({
            "port": " 25", "on": "TRUE", "label": "[true]", "pin": "007",
            "ids": r#"[007, "a,]b", 'c']"#, "sizes": "[{a = 1, b = 2}]", "ca_file": "absent.pem",
        }))
        .unwrap();
        assert_eq!(
            format!("{sample:?}"),
            r#"Sample { port: 25, on: Some(true), label: "[true]", pin: Some([secret]), ids: ["007", "a,]b", "c"], sizes: [{"a": 1, "b": 2}], ca_file: "absent.pem" }"#
        );
        assert_eq!(sample.pin.unwrap().expose(), "007");
        assert_eq!(read_settings::<Sample>(json!({ "ids": "a, b" })).unwrap().ids, ["a", "b"]);
    }

    #[test]
    fn a_mistake_names_the_key_and_never_the_value() {
        for (settings, message) in [
            (json!({ "port": "98765x" }), "`port`: expected u16"),
            (json!({ "port": 98765 }), "`port`: expected u16"),
            (json!({ "pin": 98765 }), "`pin`: expected text; put it in quotes"),
            (json!({ "on": "98765" }), "`on`: expected a boolean"),
            (json!({ "ids": "[98765" }), "`ids`: a bracket or quote is not closed"),
            (json!({ "pin": "98765", "pin_file": "x" }), "set `pin` or `pin_file`, not both"),
        ] {
            assert_eq!(read_settings::<Sample>(settings).unwrap_err(), message);
        }
    }
}
