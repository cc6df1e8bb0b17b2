//! Which redirect URIs a client may have, and when two are the same.

use areaway_tokens::is_loopback;
use url::Url;

use crate::params::excerpt;

const MAX_BYTES: usize = 500;
const MAX_COUNT: usize = 10;
/// Schemes that a browser handles itself, so that they belong to no app.
const BROWSER_SCHEMES: &str =
    "about blob data file filesystem ftp javascript vbscript view-source ws wss";

pub(crate) fn parse(text: &str) -> Result<Url, String> {
    let refuse = |why: &str| format!("The redirect URI {} {why}.", excerpt(text));
    let url = Url::parse(text).map_err(|_| refuse("is not an absolute URI"))?;
    if text.len() > MAX_BYTES {
        Err(refuse(&format!("is longer than {MAX_BYTES} bytes")))
    } else if text.contains(char::is_control) {
        Err(refuse("holds a control character"))
    } else if url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
        Err(refuse("may have no fragment and no user name"))
    } else if url.scheme() == "http" && !is_loopback(&url) {
        Err(refuse("must use https, since it is not on loopback"))
    } else if BROWSER_SCHEMES.split(' ').any(|scheme| scheme == url.scheme()) {
        Err(refuse("must use https, or a scheme of the app's own"))
    } else {
        Ok(url)
    }
}

pub(crate) fn check_all(uris: &[String]) -> Result<(), String> {
    if !(1..=MAX_COUNT).contains(&uris.len()) {
        return Err(format!("A client needs from 1 to {MAX_COUNT} redirect_uris."));
    }
    uris.iter().try_for_each(|uri| parse(uri).map(drop))
}

/// Exactly the same, except that an app on loopback listens on whichever port is free.
pub(crate) fn matches(registered: &str, asked: &str) -> bool {
    let portless = |text| {
        let mut url = parse(text).ok().filter(|url| url.scheme() == "http")?;
        url.set_port(None).ok().map(|()| url)
    };
    registered == asked || portless(registered).is_some_and(|url| Some(url) == portless(asked))
}

/// Where a code goes, in words that let a person notice a wrong place.
pub(crate) fn in_words(uri: &Url) -> String {
    let host = uri.host_str().unwrap_or_default();
    match uri.scheme() {
        "http" | "https" if is_loopback(uri) => format!("{host}, an app on this device"),
        "https" => host.to_owned(),
        scheme => format!("{scheme}://{host}, an app on this device"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_uris_that_lead_to_an_app_are_allowed() {
        for (uri, allowed) in [
            ("https://app.example/cb?x=1", true),
            ("http://localhost:8080/cb", true),
            ("http://[::1]/cb", true),
            ("cursor://anysphere.cursor-mcp/oauth/callback", true),
            ("com.example.app:/cb", true),
            ("http://app.example/cb", false),
            ("http://localhost.example/cb", false),
            ("https://app.example/cb#x", false),
            ("https://trusted.example@app.example/cb", false),
            (" JavaScript:alert(1)", false),
            ("java\tscript:alert(1)", false),
            ("data:text/html,hello", false),
            ("file:///tmp/cb", false),
            ("/cb", false),
        ] {
            assert_eq!(parse(uri).is_ok(), allowed, "{uri}");
        }
    }

    #[test]
    fn only_a_loopback_port_may_differ() {
        for (registered, asked, same) in [
            ("http://localhost/cb", "http://localhost:5173/cb", true),
            ("http://127.0.0.1:1/cb", "http://127.0.0.1:2/cb", true),
            ("http://127.0.0.1:33418", "http://127.0.0.1:2/", true),
            ("http://localhost/cb", "http://127.0.0.1/cb", false),
            ("http://localhost/cb", "http://localhost/cb/more", false),
            ("http://localhost/cb", "http://localhost/cb?x=1", false),
            ("https://app.example/cb", "https://app.example:8443/cb", false),
            ("https://app.example/cb", "https://app.example/cb/", false),
        ] {
            assert_eq!(matches(registered, asked), same, "{registered} and {asked}");
        }
    }
}
