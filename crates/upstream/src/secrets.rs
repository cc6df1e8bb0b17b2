//! Takes credentials out of what a server says. Some quote their headers or their environment.

use std::cmp::Reverse;

use reqwest::header::HeaderMap;
use serde_json::Value as Json;

const BLANK: &str = "[secret]";
/// A shorter secret may be part of an ordinary word or number, so it is blanked only where it
/// stands alone.
const LONG_BYTES: usize = 8;
/// One or two characters stand alone in any text and any Base64, and the gaps would give them away.
const MIN_BYTES: usize = 3;
/// What a setting such as `USE_AUTH` holds, or one that needs no credential.
const SWITCHES: [&str; 6] = ["true", "false", "yes", "off", "none", "null"];
/// A short value is a credential only if its name ends so, or in one of the telling endings.
/// `MAX_TOKENS` and `PROJECT_KEY` hold short values that results rightly name.
const SURE_ENDINGS: [&str; 12] = [
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "credential",
    "credentials",
    "authorization",
    "apikey",
    "accesskey",
    "authkey",
    "secretkey",
];
const TELLING_WORDS: [&str; 6] = ["token", "key", "secret", "passw", "credential", "authorization"];
/// These tell only as a name's last word: `GITHUB_PAT` is a credential, and `DATA_PATH` is not.
const TELLING_ENDINGS: [&str; 6] = ["pat", "pass", "pwd", "auth", "cookie", "jwt"];

/// Whether a variable or header of this name holds a credential. Others hold paths and the like,
/// which a result may rightly name.
fn is_secret(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    if value.len() >= LONG_BYTES {
        let has_word = TELLING_WORDS.iter().any(|word| name.contains(word));
        return has_word || TELLING_ENDINGS.contains(&last_word);
    }
    let joined = name.replace(['_', '-'], "");
    let is_sure = SURE_ENDINGS.iter().any(|ending| joined.ends_with(ending))
        || TELLING_ENDINGS.contains(&last_word)
        || matches!(joined.as_str(), "key" | "xkey");
    is_sure && !SWITCHES.iter().any(|switch| value.eq_ignore_ascii_case(switch))
}

/// The credentials among the operator's headers.
pub fn secrets_in_headers(headers: &HeaderMap) -> Vec<String> {
    let mut secrets = Vec::new();
    for (name, value) in headers {
        // A value may be a list, as of cookies. An item's last word leaves out a scheme such as `Bearer`.
        let items = value.to_str().unwrap_or_default().split(';');
        let words = items.filter_map(|item| item.split_whitespace().next_back());
        secrets.extend(words.filter(|word| is_secret(name.as_str(), word)).map(String::from));
    }
    secrets
}

/// The part of a variable's value that is a credential.
pub fn secret_in<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    if is_secret(name, value) {
        return Some(value);
    }
    // A URL's password goes with its user, since alone it may be a common word such as `postgres`.
    let (_, rest) = value.split_once("://")?;
    let (login, _) = rest.split('/').next()?.rsplit_once('@')?;
    login.contains(':').then_some(login)
}

/// Replaces each secret in a text.
pub fn blank(text: &mut String, secrets: &[String]) {
    let is_found = |secret: &&str| secret.len() >= MIN_BYTES && text.contains(*secret);
    let mut found: Vec<&str> = secrets.iter().map(String::as_str).filter(is_found).collect();
    // One secret may be part of another.
    found.sort_by_key(|secret| Reverse(secret.len()));
    for secret in found {
        *text = without(text, secret);
    }
}

fn without(text: &str, secret: &str) -> String {
    let mut kept = String::new();
    let mut from = 0;
    for (start, _) in text.match_indices(secret) {
        let end = start + secret.len();
        if secret.len() >= LONG_BYTES || stands_alone(&text[..start], &text[end..]) {
            kept += &text[from..start];
            kept += BLANK;
            from = end;
        }
    }
    kept + &text[from..]
}

fn stands_alone(before: &str, after: &str) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    // As in `\nhunter2` and `Bearer%20hunter2`.
    let follows_escape =
        matches!(before.as_bytes(), [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _]);
    (follows_escape || !before.ends_with(is_in_word)) && !after.starts_with(is_in_word)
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
    // In JSON a short one may equal a number or a field's name, so it is blanked only in texts.
    let long: Vec<String> = secrets.iter().filter(|it| it.len() >= LONG_BYTES).cloned().collect();
    blank(body, &long);
    if !secrets.iter().any(|secret| body.contains('\\') || body.contains(secret.as_str())) {
        return;
    }
    let Ok(read) = serde_json::from_str::<Json>(body) else {
        blank(body, secrets);
        return;
    };
    let mut blanked = read.clone();
    blank_all(&mut blanked, secrets);
    if blanked != read {
        *body = blanked.to_string();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_value_is_a_secret_only_under_a_name_that_leaves_no_doubt() {
        for name in ["PGPASSWORD", "API_TOKEN", "X-Api-Key", "DB_PASS"] {
            assert_eq!(secret_in(name, "hunter2"), Some("hunter2"), "{name}");
        }
        for (name, value) in [("MAX_TOKENS", "4096"), ("PROJECT_KEY", "ENG"), ("USE_AUTH", "True")]
        {
            assert_eq!(secret_in(name, value), None, "{name}");
        }
    }

    #[test]
    fn a_short_secret_is_blanked_where_it_stands_alone() {
        let secrets = ["4711".to_owned(), "4711-and-more".to_owned()];
        for (body, expected) in [
            ("bad key 4711.", "bad key [secret]."),
            (r"Bearer%204711 or\n4711", r"Bearer%20[secret] or\n[secret]"),
            ("4711-and-more", "[secret]"),
            ("order 147110", "order 147110"),
            (r#"{"echo":"4711","total":4711}"#, r#"{"echo":"[secret]","total":4711}"#),
        ] {
            let mut body = body.to_owned();
            blank_body(&mut body, &secrets);
            assert_eq!(body, expected);
        }
    }
}
