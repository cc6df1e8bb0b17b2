//! What a client says about itself (RFC 7591), in a registration or in its metadata document.

use serde::Deserialize;
use serde_json::Value;

use super::redirect;
use crate::failure::Failure;

const NAME_CHARS: usize = 80;

#[derive(Deserialize)]
pub(crate) struct Description {
    #[serde(default)]
    pub(crate) redirect_uris: Vec<String>,
    pub(crate) client_name: Option<String>,
    pub(crate) token_endpoint_auth_method: Option<String>,
    pub(crate) scope: Option<String>,
    grant_types: Option<Vec<String>>,
    /// Everything that was sent.
    #[serde(skip)]
    pub(crate) raw: Value,
}

impl Description {
    pub(crate) fn read(raw: Value) -> Result<Self, Failure> {
        let invalid = |text: String| Failure::new("invalid_client_metadata", text);
        if !raw.is_object() {
            return Err(invalid("The client's metadata must be a JSON object.".into()));
        }
        let read = Self::deserialize(&raw)
            .map_err(|error| invalid(format!("The client's metadata is malformed: {error}.")))?;
        let by_code = |grants: &Vec<String>| grants.iter().any(|it| it == "authorization_code");
        if !read.grant_types.as_ref().is_none_or(by_code) {
            let text = "Tokens act for a person: grant_types must include authorization_code.";
            return Err(invalid(text.into()));
        }
        redirect::check_all(&read.redirect_uris)
            .map_err(|text| Failure::new("invalid_redirect_uri", text))?;
        Ok(Self { raw, ..read })
    }

    /// One short line, without the characters that would reorder the sentence around it.
    pub(crate) fn name(&self) -> String {
        let reorders = |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let given = self.client_name.as_deref().unwrap_or_default();
        let words = given.split(|it: char| it.is_whitespace() || it.is_control() || reorders(it));
        let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if line.is_empty() { "Unnamed app".into() } else { line.chars().take(NAME_CHARS).collect() }
    }
}
