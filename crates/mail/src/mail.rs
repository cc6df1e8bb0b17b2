//! What a mail says, and whom it is for.

use areaway_core::{Email, Error, Result};
use lettre::message::Mailbox;
use serde::{Deserialize, Deserializer, Serialize};

const MAX_SUBJECT_CHARS: usize = 200;

/// A mail, which is sent as text and as HTML. Any text is safe in it: none can add a header, markup
/// or a button, or pass for a paragraph.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "a mail goes nowhere until it is sent"]
pub struct Mail {
    pub(crate) subject: String,
    #[serde(alias = "text", deserialize_with = "stored_blocks")]
    pub(crate) blocks: Vec<Block>,
    pub(crate) reply_to: Option<Recipient>,
}

/// One part of a mail's body. No string in it has a line break.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Block {
    Paragraph(String),
    Quote(Vec<String>),
    Facts(Vec<(String, String)>),
    /// The path has no slash at its start.
    Button {
        label: String,
        path: String,
    },
    SmallPrint(String),
}

/// A mail that 0.1.0 left in the queue is one text.
fn stored_blocks<'de, D: Deserializer<'de>>(stored: D) -> Result<Vec<Block>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Blocks(Vec<Block>),
        Text(String),
    }

    let block = |text: &str| {
        let quoted = text.lines().map(|line| line.strip_prefix("> ").map(String::from));
        match quoted.collect() {
            Some(lines) => Block::Quote(lines),
            None => Block::Paragraph(one_line(text)),
        }
    };
    Ok(match Stored::deserialize(stored)? {
        Stored::Blocks(blocks) => blocks,
        Stored::Text(text) => text.split_terminator("\r\n\r\n").map(block).collect(),
    })
}

/// A name and an address.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipient {
    name: String,
    pub(crate) email: Email,
}

/// A file that goes with a mail. See [`Mail::deliver_with`].
#[derive(Debug)]
pub struct Attachment {
    pub(crate) name: String,
    pub(crate) media_type: &'static str,
    pub(crate) bytes: Vec<u8>,
}

impl Attachment {
    /// A file of this name, which may be any text.
    pub fn new(name: &str, media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { name: one_line(name), media_type, bytes }
    }
}

impl Mail {
    /// A mail with this subject and no text yet.
    pub fn new(subject: impl AsRef<str>) -> Self {
        let subject = one_line(subject.as_ref()).chars().take(MAX_SUBJECT_CHARS).collect();
        Self { subject, blocks: Vec::new(), reply_to: None }
    }

    /// Adds a paragraph. Line breaks in it become spaces.
    pub fn paragraph(self, text: impl AsRef<str>) -> Self {
        self.with(Block::Paragraph(one_line(text.as_ref())))
    }

    /// Adds what someone wrote, if anything, with each line marked as theirs.
    pub fn quote(self, text: Option<&str>) -> Self {
        match text {
            Some(text) => self.with(Block::Quote(text.lines().map(one_line).collect())),
            None => self,
        }
    }

    /// Adds a label and its value. Those that follow each other make one table.
    pub fn fact(mut self, label: impl AsRef<str>, value: impl AsRef<str>) -> Self {
        let fact = (one_line(label.as_ref()), one_line(value.as_ref()));
        match self.blocks.last_mut() {
            Some(Block::Facts(facts)) => facts.push(fact),
            _ => self.blocks.push(Block::Facts(vec![fact])),
        }
        self
    }

    /// Adds a button that leads to `path` on this server.
    pub fn button(self, label: &str, path: impl AsRef<str>) -> Self {
        let path = one_line(path.as_ref().trim_start_matches('/'));
        self.with(Block::Button { label: one_line(label), path })
    }

    /// Adds a paragraph that matters less than the others.
    pub fn small_print(self, text: impl AsRef<str>) -> Self {
        self.with(Block::SmallPrint(one_line(text.as_ref())))
    }

    /// Has replies go to this person.
    pub fn reply_to(self, person: Option<Recipient>) -> Self {
        Self { reply_to: person, ..self }
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }
}

impl Recipient {
    /// Someone to write to.
    pub fn new(name: &str, email: Email) -> Self {
        Self { name: one_line(name), email }
    }

    pub(crate) fn mailbox(&self) -> Result<Mailbox> {
        let unfit = |why| Error::refused(format!("{} cannot be emailed: {why}", self.email));
        let name = Some(self.name.clone()).filter(|name| name != self.email.as_str());
        Ok(Mailbox::new(name, self.email.as_str().parse().map_err(unfit)?))
    }
}

fn one_line(text: &str) -> String {
    // These would turn the rest of the sentence round, our own words included.
    let text = text.replace(|c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "");
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
