use areaway_tokens::{is_loopback, secure_url};
use url::Url;

/// First segments that the server's other routes use.
const TAKEN: [&str; 4] = ["account", "healthz", "oauth", "readyz"];

/// Where clients reach the server: its public origin, and the MCP endpoint's path there.
#[derive(Clone, Debug)]
pub struct Address {
    url: Url,
    origin: String,
    base_path: String,
}

impl Address {
    /// Checks both parts. Slashes around either do not matter.
    pub fn new(public_url: &str, base_path: &str) -> Result<Self, String> {
        // The URL is left out, since it may hold a password.
        let url = secure_url(public_url)
            .map_err(|why| why.replacen(&format!("`{public_url}`"), "the public URL", 1))?;
        let origin = url.origin().ascii_serialization();
        if url.as_str().trim_end_matches('/') != origin {
            return Err(format!(
                "the public URL must be only a scheme, host and port, as in `{origin}`; \
                 the endpoint's path goes in --base-path"
            ));
        }
        let path = base_path.trim_matches('/');
        let plain = |segment: &str| {
            segment.starts_with(|first: char| first.is_ascii_alphanumeric())
                && segment.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
        };
        if !path.split('/').all(plain) || path.split('/').take(1).any(|it| TAKEN.contains(&it)) {
            return Err(format!(
                "the base path `{base_path}` must be a free path of letters, digits, `-`, `_` \
                 and `.`, such as /api/mcp"
            ));
        }
        Ok(Self { url, origin, base_path: format!("/{path}") })
    }

    /// The public URL, without a final slash.
    pub fn public_url(&self) -> &str {
        &self.origin
    }

    /// The MCP endpoint's path, without a final slash.
    pub fn base_path(&self) -> &str {
        &self.base_path
    }

    /// The MCP endpoint's URL, which is also the resource identifier that tokens must name.
    pub fn resource(&self) -> String {
        format!("{}{}", self.origin, self.base_path)
    }

    /// Whether only this machine can use the public URL.
    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.url)
    }

    pub(crate) fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default()
    }
}
