//! Takes credentials out of what a server says. Some quote their headers or their environment.

use reqwest::header::HeaderMap;
use serde_json::Value as Json;

/// A shorter one is no secret, and blanking it would spoil ordinary words.
const MIN_SECRET_BYTES: usize = 8;
const TELLING_WORDS: [&str; 6] = ["token", "key", "secret", "passw", "credential", "authorization"];
/// These tell only as a name's last word: `GITHUB_PAT` is a credential, and `DATA_PATH` is not.
const TELLING_ENDINGS: [&str; 6] = ["pat", "pass", "pwd", "auth", "cookie", "jwt"];

/// Whether a variable or header of this name holds a credential. Others hold paths and the like,
/// which a result may rightly name.
fn names_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    TELLING_WORDS.iter().any(|word| name.contains(word)) || TELLING_ENDINGS.contains(&last_word)
}

/// The credentials among the operator's headers.
pub fn secrets_in_headers(headers: &HeaderMap) -> Vec<String> {
    let secret_headers = headers.iter().filter(|(name, _)| names_secret(name.as_str()));
    // A value may be a list, as of cookies. An item's last word leaves out a scheme such as `Bearer`.
    let values = secret_headers.filter_map(|(_, value)| value.to_str().ok());
    let items = values.flat_map(|value| value.split(';'));
    items.filter_map(|item| item.split_whitespace().next_back()).map(String::from).collect()
}

/// The part of a variable's value that is a credential.
pub fn secret_in<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    if names_secret(name) {
        return Some(value);
    }
    // A URL's password goes with its user, since alone it may be a common word such as `postgres`.
    let (_, rest) = value.split_once("://")?;
    let (login, _) = rest.split('/').next()?.rsplit_once('@')?;
    login.contains(':').then_some(login)
}

/// Replaces each secret in a text.
pub fn blank(text: &mut String, secrets: &[String]) {
    for secret in secrets {
        if secret.len() >= MIN_SECRET_BYTES && text.contains(secret) {
            *text = text.replace(secret, "[secret]");
        }
    }
}

/// Replaces each secret in every text of a value.
pub fn blank_all(value: &mut Json, secrets: &[String]) {
    match value {
        Json::String(text) => blank(text, secrets),
        Json::Array(items) => items.iter_mut().for_each(|item| blank_all(item, secrets)),
        Json::Object(fields) => fields.values_mut().for_each(|field| blank_all(field, secrets)),
        _ => {}
    }
}

/// Replaces each secret in a response's body, also where JSON has escaped some of its characters,
/// as PHP does with `/` and .NET with `+`.
pub(crate) fn blank_body(body: &mut String, secrets: &[String]) {
    blank(body, secrets);
    if secrets.is_empty() || !body.contains('\\') {
        return;
    }
    let Ok(read) = serde_json::from_str::<Json>(body) else { return };
    let mut blanked = read.clone();
    blank_all(&mut blanked, secrets);
    if blanked != read {
        *body = blanked.to_string();
    }
}
