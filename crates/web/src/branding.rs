//! The `[branding]` section: whose name, logo and help contact pages and mails carry.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use areaway_core::{Email, Entrance, Place, Service, service};
use axum::Router;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{Next, from_fn};
use axum::routing::get;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use url::Url;

const MAX_NAME_CHARS: usize = 100;
/// Every mail carries the logo.
const MAX_LOGO_BYTES: usize = 200 << 10;

tokio::task_local! {
    /// So that any code can answer with a page, without being handed the server's state.
    static CURRENT: Arc<Branding>;
}

/// Who runs the server, as its pages and mails say.
#[derive(Debug)]
#[non_exhaustive]
pub struct Branding {
    /// The company's name.
    pub name: String,
    /// Its logo.
    pub logo: Option<Logo>,
    /// Where people get help.
    pub help: Option<Help>,
}

/// An image that browsers and mail programs both show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Logo {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The file.
    pub bytes: Bytes,
}

/// An email address or a web page.
#[derive(Debug)]
#[non_exhaustive]
pub struct Help {
    /// What people read.
    pub text: String,
    /// Where a link to it leads.
    pub href: String,
}

/// The section as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    name: Option<String>,
    logo: Option<PathBuf>,
    help: Option<String>,
}

impl Default for Branding {
    fn default() -> Self {
        Self { name: "Areaway".into(), logo: None, help: None }
    }
}

impl Branding {
    /// That of the server which is answering this request.
    pub(crate) fn current() -> Arc<Self> {
        CURRENT.try_with(Arc::clone).unwrap_or_default()
    }
}

service!(Branding);

impl Service for Branding {
    const NAME: &'static str = "branding";
    type Config = Config;

    fn open(config: Config, _: &Place) -> Result<Self, String> {
        let name = match config.name {
            Some(name) => checked_name(&name)?,
            None => Self::default().name,
        };
        let logo = config.logo.as_deref().map(Logo::read).transpose()?;
        let help = config.help.as_deref().map(Help::parse).transpose()?;
        Ok(Self { name, logo, help })
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async { Ok(format!("pages and emails are from {}", self.name)) })
    }
}

fn checked_name(name: &str) -> Result<String, String> {
    let name = name.trim();
    let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
    if !fits || name.contains(char::is_control) {
        return Err(format!("`name` must be one line of 1 to {MAX_NAME_CHARS} characters"));
    }
    Ok(name.into())
}

impl Logo {
    fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        let bytes = std::fs::read(path).map_err(|why| format!("`logo`: {shown}: {why}"))?;
        let media_type = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            _ => return Err(format!("`logo` must be a PNG or JPEG file, and {shown} is neither")),
        };
        if bytes.len() > MAX_LOGO_BYTES {
            let most = MAX_LOGO_BYTES >> 10;
            return Err(format!("`logo` goes into every email, so it may be {most} KiB at most"));
        }
        Ok(Self { media_type, bytes: bytes.into() })
    }
}

impl Help {
    fn parse(written: &str) -> Result<Self, String> {
        let written = written.trim();
        if let Ok(url) = Url::parse(written)
            && matches!(url.scheme(), "http" | "https")
        {
            return Ok(Self { text: written.into(), href: url.into() });
        }
        match written.trim_start_matches("mailto:").parse::<Email>() {
            Ok(email) => Ok(Self { text: email.to_string(), href: format!("mailto:{email}") }),
            Err(_) => Err("`help` must be an email address or an https:// URL".into()),
        }
    }
}

/// Has every page of these routes carry the server's branding, and serves its logo.
pub fn branded(mut routes: Router, entrance: &Entrance) -> Result<Router, String> {
    let branding = entrance.service::<Branding>().map_err(|error| error.to_string())?;
    if let Some(logo) = &branding.logo {
        let headers = [
            (CONTENT_TYPE, logo.media_type),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "max-age=3600"),
        ];
        routes = routes.route("/branding/logo", get((headers, logo.bytes.clone())));
    }
    let scope =
        move |request: Request, next: Next| CURRENT.scope(branding.clone(), next.run(request));
    Ok(routes.layer(from_fn(scope)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_is_an_address_or_a_web_page() {
        for (written, href) in [
            (" Legal@Example.com", Some("mailto:legal@example.com")),
            ("mailto:legal@example.com", Some("mailto:legal@example.com")),
            ("https://example.com/help", Some("https://example.com/help")),
            ("javascript:alert(1)", None),
            ("Ask Ada", None),
        ] {
            assert_eq!(Help::parse(written).ok().map(|help| help.href).as_deref(), href);
        }
    }
}
