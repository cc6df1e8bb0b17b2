//! The `[mail]` section.

use std::net::IpAddr;
use std::time::Duration;

use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::extension::ClientId;
use lettre::{AsyncSmtpTransport, Tokio1Executor};
use serde::Deserialize;

pub(crate) type Smtp = AsyncSmtpTransport<Tokio1Executor>;

/// How long the mail server may take over one mail.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) from: Option<String>,
    #[serde(default)]
    pub(crate) outbox: bool,
    host: Option<String>,
    port: Option<u16>,
    tls: Option<Tls>,
    username: Option<String>,
    password: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tls {
    Starttls,
    Implicit,
    None,
}

impl Config {
    /// The mail server and its address, if one is configured.
    pub(crate) fn smtp(&self, own_host: Option<&str>) -> Result<Option<(Smtp, String)>, String> {
        let Self { from, outbox, host, port, tls, username, password } = self;
        let Some(host) = host else {
            if port.is_some() || tls.is_some() || username.is_some() || password.is_some() {
                return Err("`host` is missing: name the SMTP server".into());
            }
            return Ok(None);
        };
        if *outbox {
            return Err("`outbox` writes mail to files and `host` sends it; remove one".into());
        }
        if host.parse::<IpAddr>().is_err() && url::Host::parse(host).is_err() {
            return Err("`host` takes a name alone, such as smtp.example.com".into());
        }
        if from.is_none() {
            return Err("`from` is missing: give an address that the SMTP server sends for".into());
        }
        let (tls, port) = security(host, *tls, *port);
        let server = match tls {
            Tls::Starttls => Smtp::starttls_relay(host),
            Tls::Implicit => Smtp::relay(host),
            Tls::None => Ok(Smtp::builder_dangerous(host)),
        };
        let mut server = server.map_err(|why| format!("`tls`: {why}"))?.port(port);
        if let Some(own_host) = own_host {
            server = server.hello_name(ClientId::Domain(own_host.into()));
        }
        match (username.clone(), password.clone()) {
            (None, None) => {}
            (Some(_), Some(_)) if tls == Tls::None && !is_loopback(host) => {
                return Err("`password` would travel in the clear; remove `tls = \"none\"`".into());
            }
            (Some(name), Some(secret)) => {
                server = server.credentials(Credentials::new(name, secret))
            }
            _ => return Err("give both `username` and `password`, or neither".into()),
        }
        Ok(Some((server.timeout(Some(PATIENCE)).build(), format!("{host}:{port}"))))
    }
}

/// Mail holds signing links, so it leaves the machine encrypted unless the operator says otherwise.
fn security(host: &str, tls: Option<Tls>, port: Option<u16>) -> (Tls, u16) {
    let tls = tls.unwrap_or(match port {
        Some(465) => Tls::Implicit,
        _ if is_loopback(host) => Tls::None,
        _ => Tls::Starttls,
    });
    let usual = match tls {
        Tls::Starttls => 587,
        Tls::Implicit => 465,
        Tls::None => 25,
    };
    (tls, port.unwrap_or(usual))
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn only_loopback_goes_without_tls_by_default() {
        for (host, tls, port, expected) in [
            ("smtp.example.com", None, None, (Tls::Starttls, 587)),
            ("smtp.example.com", None, Some(25), (Tls::Starttls, 25)),
            ("smtp.example.com", None, Some(465), (Tls::Implicit, 465)),
            ("smtp.example.com", Some(Tls::Implicit), None, (Tls::Implicit, 465)),
            ("smtp.example.com", Some(Tls::None), None, (Tls::None, 25)),
            ("localhost.example.com", None, None, (Tls::Starttls, 587)),
            ("localhost", None, Some(1025), (Tls::None, 1025)),
            ("::1", None, None, (Tls::None, 25)),
        ] {
            assert_eq!(security(host, tls, port), expected, "{host} {tls:?} {port:?}");
        }
    }

    #[test]
    fn a_half_made_section_is_refused_without_its_password() {
        let problem = |section: Value| {
            let config: Config = serde_json::from_value(section).unwrap();
            config.smtp(None).expect_err("refused")
        };
        let (host, from) = ("smtp.example.com", "legal@example.com");
        for (section, named) in [
            (json!({ "username": "u", "password": "hunter2" }), "`host` is missing"),
            (json!({ "host": host }), "`from` is missing"),
            (json!({ "host": "smtp://u:hunter2@example.com", "from": from }), "a name alone"),
            (json!({ "host": "localhost", "from": from, "password": "hunter2" }), "both"),
            (
                json!({ "host": host, "from": from, "tls": "none", "username": "u", "password": "hunter2" }),
                "in the clear",
            ),
        ] {
            let problem = problem(section);
            assert!(problem.contains(named) && !problem.contains("hunter2"), "{problem}");
        }
    }
}
