//! The scopes that can be granted, and what each means to a person.

use areaway_core::host::Registry;

use crate::failure::Failure;

/// Asks for a refresh token, which every client gets. It never appears in an access token.
pub(super) const OFFLINE: &str = "offline_access";
/// Clients ask for these out of habit.
const CUSTOMARY: [&str; 4] = [OFFLINE, "openid", "profile", "email"];

pub(super) struct Scopes(Vec<Scope>);

pub(super) struct Scope {
    pub(super) name: String,
    pub(super) words: String,
}

impl Scopes {
    pub(super) fn of(registry: &Registry) -> Self {
        let described = |name: String| {
            let tools = registry.tools().iter().filter(|tool| tool.scopes.contains(&name));
            let words = in_words(&name, &tools.map(|tool| &*tool.title).collect::<Vec<_>>());
            Scope { name, words }
        };
        let mut scopes: Vec<_> = registry.scopes().into_iter().map(described).collect();
        scopes.sort_by_key(|scope| !scope.name.starts_with("mcp:"));
        Self(scopes)
    }

    pub(super) fn advertised(&self) -> Vec<&str> {
        self.0.iter().map(|scope| scope.name.as_str()).chain([OFFLINE]).collect()
    }

    pub(super) fn within(&self, scope: &str) -> Vec<&Scope> {
        self.0.iter().filter(|known| holds(scope, &known.name)).collect()
    }

    /// The known scopes among those asked for, or all of them if the client named none.
    pub(super) fn grant(&self, asked: &str) -> Result<String, Failure> {
        let named_none = asked.split_whitespace().all(|name| CUSTOMARY.contains(&name));
        let known = if named_none { self.0.iter().collect() } else { self.within(asked) };
        if known.is_empty() && !named_none {
            let text = format!("The scopes here are: {}.", self.advertised().join(" "));
            return Err(Failure::new("invalid_scope", text));
        }
        let names = known.iter().map(|scope| scope.name.as_str());
        Ok(names.chain(holds(asked, OFFLINE).then_some(OFFLINE)).collect::<Vec<_>>().join(" "))
    }

    /// What a refresh may have of a grant: all of it, or the part that is asked for.
    pub(super) fn narrow(&self, granted: &str, asked: Option<&str>) -> Result<String, Failure> {
        let Some(asked) = asked else { return Ok(granted.to_owned()) };
        if let Some(more) = self.within(asked).iter().find(|scope| !holds(granted, &scope.name)) {
            let text = format!("The scope {} was not granted. Authorize again.", more.name);
            return Err(Failure::new("invalid_scope", text));
        }
        let wanted = self.grant(asked)?;
        Ok(granted.split(' ').filter(|name| holds(&wanted, name)).collect::<Vec<_>>().join(" "))
    }
}

fn holds(scope: &str, name: &str) -> bool {
    scope.split_whitespace().any(|held| held == name)
}

/// A domain's scope is told by the titles of its tools, which cannot fall out of date.
fn in_words(name: &str, titles: &[&str]) -> String {
    const SHOWN: usize = 6;
    match name {
        "mcp:read" => "Read the data in your areas".into(),
        "mcp:write" => "Create, change and delete data in your areas".into(),
        _ if titles.is_empty() => format!("Use what needs the permission {name}"),
        _ if titles.len() <= SHOWN => titles.join(", "),
        _ => format!("{}, and {} more", titles[..SHOWN].join(", "), titles.len() - SHOWN),
    }
}
