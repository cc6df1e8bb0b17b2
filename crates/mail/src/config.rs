//! The `[mail]` section.

use std::net::IpAddr;

use areaway_core::SecretText;
use lettre::transport::smtp::extension::ClientId;
use serde::Deserialize;

use crate::oauth::{OAuth, TokenSource};
use crate::smtp::{Login, Server};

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
    password: Option<SecretText>,
    oauth: Option<OAuth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tls {
    Starttls,
    Implicit,
    None,
}

impl Config {
    /// The mail server, if one is configured.
    pub(crate) fn smtp(&self, own_host: Option<&str>) -> Result<Option<Server>, String> {
        let Self { from, outbox, host, port, tls, .. } = self;
        let Some(host) = host else {
            let signs_in =
                self.username.is_some() || self.password.is_some() || self.oauth.is_some();
            if port.is_some() || tls.is_some() || signs_in {
                return Err("`host` is missing: name the SMTP server".into());
            }
            return Ok(None);
        };
        if *outbox {
            return Err("`outbox` writes email to files and `host` sends it; remove one".into());
        }
        if host.parse::<IpAddr>().is_err() && url::Host::parse(host).is_err() {
            return Err("`host` takes a name alone, such as smtp.example.com".into());
        }
        if from.is_none() {
            return Err(
                "`from` is missing: give an email address that the SMTP server sends for".into()
            );
        }
        let (tls, port) = security(host, *tls, *port);
        let login = self.login()?;
        if login.is_some() && tls == Tls::None && !is_loopback(host) {
            return Err("the login would travel in the clear; remove `tls = \"none\"`".into());
        }
        let hello = own_host.map_or_else(ClientId::default, |name| ClientId::Domain(name.into()));
        Ok(Some(Server { host: host.clone(), port, tls, hello, login }))
    }

    fn login(&self) -> Result<Option<Login>, String> {
        match (self.username.clone(), self.password.clone(), self.oauth.clone()) {
            (None, None, None) => Ok(None),
            (Some(name), Some(password), None) => Ok(Some(Login::Password(name, password))),
            (Some(name), None, Some(oauth)) => {
                Ok(Some(Login::OAuth(name, TokenSource::new(oauth)?.into())))
            }
            (_, Some(_), Some(_)) => Err("give `password` or `oauth`, not both".into()),
            (None, None, Some(_)) => Err("`oauth` needs `username`: the mailbox that sends".into()),
            _ => Err("give both `username` and `password`, or neither".into()),
        }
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
            config.smtp(None).err().expect("refused")
        };
        let host = "smtp.example.com";
        let from = "legal@example.com";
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
