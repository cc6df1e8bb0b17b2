use std::fmt;

/// An email address, in lower case and without spaces around it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Email(pub(super) String);

impl Email {
    /// The address as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

super::as_text!(Email, { "type": "string", "format": "email" });

impl std::str::FromStr for Email {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.trim().to_lowercase();
        match garde::rules::email::parse_email(&address) {
            Ok(()) => Ok(Self(address)),
            Err(_) => Err("must be one email address, such as ada@example.com"),
        }
    }
}

impl fmt::Display for Email {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
