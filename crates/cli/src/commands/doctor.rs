//! Goes through what a server needs, in the order in which it needs it, and says what is amiss.
//! It changes nothing.

pub(crate) mod console;
mod data;
mod findings;
mod keys;

use anyhow::{Context, Result, ensure};
use areaway_core::host::{Gate, Health, Rejection};
use areaway_federation::{Installation, Review};
use areaway_tokens::{Claims, Discovery, KeySource as _, usable_keys};
use clap::Args;
use serde_json::Value;

use self::data::Examined;
use self::findings::Findings;
use super::serve::{MASTER_KEY_NEEDED, SUPERUSER, lacks_master_key, may_bypass_row_security};
use crate::config::Config;
use crate::output::print;
use crate::server::open_gate;
use crate::sign_in::{SignIn, served_address};

const NO_PAGES: &str =
    "nobody can sign in to them, so calls that need confirmation there are refused";

#[derive(Args)]
pub(crate) struct Command {
    /// Also say whether this token is accepted, and if not, why; `-` reads it from standard input
    #[arg(long, value_name = "T")]
    token: Option<String>,
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let token = match self.token {
            Some(dash) if dash == "-" => {
                Some(std::io::stdin().lines().next().context("standard input is empty")??)
            }
            token => token,
        };
        let mut findings = Findings::default();
        if examine(&mut findings, config, token.as_deref()).await.is_none() {
            findings.text += "The remaining checks need this mended first.\n";
        }
        print(&findings.text)?;
        ensure!(findings.failed == 0, "{} of the checks failed", findings.failed);
        Ok(String::new())
    }
}

async fn examine(findings: &mut Findings, config: &Config, token: Option<&str>) -> Option<()> {
    findings.ok("config", "every key is known");
    let Examined { database, stand_in, bypasses_row_security } =
        data::examine(findings, config).await?;

    findings.need("address", config.check_listen().await)?;
    let address = findings.need("address", served_address(config, &database).await)?;
    findings
        .ok("address", format!("clients connect to, and tokens must name, {}", address.resource()));
    findings.need("http", config.http.check(&address));
    if address.public_url().starts_with("https:") && config.http.trusted_proxies.is_empty() {
        let text = "`trusted_proxies` lists no reverse proxy, so signing certificates show no \
                    IP address, and wrong passwords are slowed but never locked out";
        findings.warn("http", text);
    }
    if bypasses_row_security && may_bypass_row_security(config, &address) {
        let text = "the role bypasses row-level security; use one without SUPERUSER or BYPASSRLS";
        findings.warn("database", text);
    } else if bypasses_row_security {
        findings.fail("database", SUPERUSER);
    }
    if lacks_master_key(config, &address) {
        findings.fail("keys", MASTER_KEY_NEEDED);
    }

    let sign_in = findings.need("provider", SignIn::open(config, &database, &address).await)?;
    if let Some(issuer) = &config.issuer {
        external_provider(findings, config, issuer, &database.registry.scopes()).await;
    } else {
        let passwords = if config.has_passwords() { "on" } else { "off" };
        findings.ok("provider", format!("built in, with passwords {passwords}"));
    }
    if let Some(external) = &sign_in.external {
        match external.check().await {
            Ok(text) => findings.ok("pages", text),
            Err(why) => findings.warn("pages", format!("{NO_PAGES}: {why}")),
        }
    }
    let excepted = &config.core.confirm.except_clients;
    if !excepted.is_empty() {
        let text = format!("nobody is asked to confirm the calls of {}", excepted.join(", "));
        findings.warn("confirm", text);
    }
    if let Some(provider) = &sign_in.provider
        && let Some(outcome) = provider.check_company().await
    {
        findings.report("company", outcome);
        for warning in provider.company_warnings().await {
            findings.warn("company", warning);
        }
    }

    let gate = findings.need("services", open_gate(config, &database, &sign_in, &address).await)?;
    for (service, health) in gate.check_services().await {
        match health {
            Health::Working(text) => findings.ok(service, text),
            Health::NotSetUp(text) => findings.warn(service, text),
            Health::Broken(text) => findings.fail(service, text),
        }
    }
    let servers = config.servers.names().join(", ");
    let mut servers_tools = 0;
    if !servers.is_empty() {
        let installation = Installation::new(&gate, database.directory);
        let checked = Review::check_settings(&config.servers, &installation);
        let text = format!("the settings of {servers} are right; `server check` tries them");
        findings.report("servers", checked.map(|()| text));
        let approved = Review::approved_tools(&config.servers, &installation).await;
        servers_tools = findings.need("servers", approved).unwrap_or_default();
    }
    if gate.registry().needs_search(servers_tools) {
        let count = gate.registry().members_tools() + servers_tools;
        let url = address.resource();
        let text =
            format!("some clients refuse as many as {count}; connect those to {url}?tools=search");
        findings.warn("tools", text);
    }
    if token.is_some() && stand_in.is_some() && config.issuer.is_none() {
        findings.fail("token", "it cannot be checked without the database, which has the keys");
    } else if let Some(token) = token {
        // People paste the whole header.
        let token = token.split_whitespace().next_back().unwrap_or_default();
        examine_token(findings, &gate, token.trim_matches('"')).await;
    }
    Some(())
}

async fn external_provider(
    findings: &mut Findings,
    config: &Config,
    issuer: &str,
    scopes: &[String],
) -> Option<()> {
    let discovery = findings.need("provider", Discovery::new(issuer))?;
    let metadata = &findings.need("provider", discovery.metadata().await)?.json;
    let keys = findings.need("provider", discovery.jwks().await)?;
    match usable_keys(&keys) {
        0 => findings.fail("provider", format!("{issuer} publishes no usable signing key")),
        count => findings.ok("provider", format!("{issuer} answers; usable keys: {count}")),
    }
    let lists = |name: &str, wanted: &str| {
        metadata[name].as_array().is_some_and(|all| all.iter().any(|it| it == wanted))
    };
    if !lists("code_challenge_methods_supported", "S256") && !config.gateway {
        findings.warn("provider", "it does not advertise S256 PKCE, so clients that follow the MCP specification refuse it; use [sign_in.company]");
    }
    let takes_documents = metadata["client_id_metadata_document_supported"] == true;
    if !metadata["registration_endpoint"].is_string() && (config.gateway || !takes_documents) {
        let text = "clients cannot register there: give each a client id, or use [sign_in.company]";
        findings.warn("provider", text);
    }
    let advertised = scopes.iter().map(|scope| format!("{}{scope}", config.provider.scope_prefix));
    let unlisted: Vec<_> = advertised.filter(|scope| !lists("scopes_supported", scope)).collect();
    if !unlisted.is_empty() {
        let text = format!("it does not list {}; check that it grants them", unlisted.join(", "));
        findings.warn("provider", text);
    }
    Some(())
}

async fn examine_token(findings: &mut Findings, gate: &Gate, token: &str) {
    let claims = match gate.claims_of(token).await {
        Ok(claims) => claims,
        Err(why) => return findings.fail("token", format!("refused: {why}{}", as_sent(token))),
    };
    if let Err(Rejection::InvalidToken(why) | Rejection::Unavailable(why)) =
        gate.admit_token(token).await
    {
        return findings.fail("token", format!("refused: {why}"));
    }
    let Claims { subject, client, scopes, email, built_in, .. } = &*claims;
    let client = client.as_deref().unwrap_or("unnamed");
    findings.ok("token", format!("accepted for the subject {subject:?}, client {client:?}"));
    let mut missing = gate.registry().scopes();
    missing.retain(|scope| !scopes.contains(scope));
    if gate.settings().enforce_scopes && !missing.is_empty() {
        let text =
            format!("it lacks {}, so it cannot call the tools that need those", missing.join(", "));
        findings.warn("token", text);
    }
    if email.is_none() && !built_in {
        let text = "it has no trusted email address, so invitations by email will not find this \
                    person; see provider.email_claim and provider.trusted_email_domains";
        findings.warn("token", text);
    }
}

/// What a refused token says of itself, which often shows that it was meant for somewhere else.
fn as_sent(token: &str) -> String {
    let Ok(claims) = jsonwebtoken::dangerous::insecure_decode_claims::<Value>(token) else {
        return String::new();
    };
    format!(" (it says iss {}, aud {}, exp {})", claims["iss"], claims["aud"], claims["exp"])
}
