//! The parameters of a query or a form, read by OAuth's rules.

use url::form_urlencoded;

use crate::failure::Failure;

#[derive(Clone, Default)]
pub(crate) struct Params(Vec<(String, String)>);

impl Params {
    /// An empty value is an absent one, and only `resource` may be repeated.
    pub(crate) fn parse(encoded: impl AsRef<[u8]>) -> Result<Self, Failure> {
        const MAX_COUNT: usize = 64;
        let mut params = Self::default();
        for (name, value) in form_urlencoded::parse(encoded.as_ref()) {
            if value.contains('\0') {
                return Err(Failure::request("A parameter holds a NUL character."));
            } else if params.0.len() == MAX_COUNT {
                return Err(Failure::request(format!("There are over {MAX_COUNT} parameters.")));
            } else if name != "resource" && params.get(&name).is_some() {
                let name = excerpt(&name);
                return Err(Failure::request(format!("The parameter {name} is given twice.")));
            } else if !value.is_empty() {
                params.0.push((name.into_owned(), value.into_owned()));
            }
        }
        Ok(params)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub(crate) fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn require(&self, name: &str) -> Result<&str, Failure> {
        self.get(name).ok_or_else(|| Failure::request(format!("The parameter {name} is missing.")))
    }

    pub(crate) fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.retain(|(key, _)| key != name);
        self.0.push((name.to_owned(), value.into()));
    }

    /// The parameters with these names, and no others.
    pub(crate) fn only(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| names.contains(&name.as_str())).cloned().collect())
    }

    pub(crate) fn pairs(&self) -> &[(String, String)] {
        &self.0
    }

    pub(crate) fn encode(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }
}

/// The start of what a stranger sent, for a message about it.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(120).collect()
}
