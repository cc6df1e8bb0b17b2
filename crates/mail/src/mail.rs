//! What a mail says, and whom it is for.

use areaway_core::{Email, Error, Result};
use lettre::message::Mailbox;
use serde::{Deserialize, Serialize};

const MAX_SUBJECT_CHARS: usize = 200;

/// A plain-text mail. Any text is safe in it: none can add a header or pass for a paragraph.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "a mail goes nowhere until it is sent"]
pub struct Mail {
    pub(crate) subject: String,
    pub(crate) text: String,
    pub(crate) reply_to: Option<Recipient>,
}

/// A name and an address.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipient {
    name: String,
    pub(crate) email: Email,
}

impl Mail {
    /// A mail with this subject and no text yet.
    pub fn new(subject: impl AsRef<str>) -> Self {
        let subject = one_line(subject.as_ref()).chars().take(MAX_SUBJECT_CHARS).collect();
        Self { subject, text: String::new(), reply_to: None }
    }

    /// Adds a paragraph. Line breaks in it become spaces.
    pub fn paragraph(self, text: impl AsRef<str>) -> Self {
        self.block([one_line(text.as_ref())])
    }

    /// Adds what someone wrote, if anything, with each line marked as theirs.
    pub fn quote(self, text: Option<&str>) -> Self {
        match text {
            Some(text) => self.block(text.lines().map(|line| format!("> {}", one_line(line)))),
            None => self,
        }
    }

    /// Has replies go to this person.
    pub fn reply_to(self, person: Option<Recipient>) -> Self {
        Self { reply_to: person, ..self }
    }

    fn block(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        if !self.text.is_empty() {
            self.text += "\r\n";
        }
        self.text.extend(lines.into_iter().map(|line| line + "\r\n"));
        self
    }
}

impl Recipient {
    /// Someone to write to.
    pub fn new(name: &str, email: Email) -> Self {
        Self { name: one_line(name), email }
    }

    pub(crate) fn mailbox(&self) -> Result<Mailbox> {
        let unfit = |why| Error::refused(format!("{} cannot be mailed: {why}", self.email));
        let name = Some(self.name.clone()).filter(|name| name != self.email.as_str());
        Ok(Mailbox::new(name, self.email.as_str().parse().map_err(unfit)?))
    }
}

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
