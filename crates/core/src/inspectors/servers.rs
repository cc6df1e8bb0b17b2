//! What the crate that runs other servers tells the console about them.

use areaway_store::Statement;
use futures_util::future::BoxFuture;
use jiff::Timestamp;
use serde::Deserialize;

use crate::areas::Areas;
use crate::{Result, UserId, choice, output};

/// Whether a server answers.
#[choice]
pub enum ServerState {
    /// It has not been reached yet.
    Starting,
    /// Its tools could be read the last time.
    Up,
    /// They could not.
    Down,
}

/// Why a server's tools could not be read.
#[output]
#[derive(Clone, Deserialize)]
pub struct ServerError {
    /// When that last happened.
    pub at: Timestamp,
    /// It may quote the server, and is then data.
    pub text: String,
}

/// A server, as the replica that answers sees it.
#[output]
#[derive(Clone, Deserialize)]
pub struct ServerEntry {
    /// Its name in the configuration.
    pub name: String,
    /// The setting by which it is configured: command, url or openapi.
    pub kind: String,
    /// Whether it answers.
    pub state: ServerState,
    /// It is still shown after the server has recovered.
    pub last_error: Option<ServerError>,
    /// How many tools are approved as they are.
    pub offered: usize,
    /// How many have never been approved.
    pub new: usize,
    /// How many were approved in another form.
    pub changed: usize,
    /// How many cannot be offered.
    pub held_back: usize,
}

/// Why a tool is not offered.
#[choice]
pub enum ReviewState {
    /// It has never been approved.
    New,
    /// It was approved in another form.
    Changed,
    /// It cannot be offered, approved or not.
    HeldBack,
}

/// A tool that is not offered.
#[output]
#[derive(Clone, Deserialize)]
pub struct ReviewedTool {
    /// The name that it would be offered by.
    pub name: String,
    /// Why it is not.
    pub state: ReviewState,
    /// What it could do once approved, or why it is held back.
    pub notes: Vec<String>,
    /// Who approved its earlier form.
    pub approved_by: Option<String>,
    /// When they did.
    pub approved_at: Option<Timestamp>,
}

/// What there is to review of one server.
#[output]
#[derive(Clone, Deserialize)]
pub struct ServerReview {
    /// The server.
    pub server: ServerEntry,
    /// Stands for all its definitions as they are now. Absent unless it is up.
    pub digest: Option<String>,
    /// Its settings that have no effect.
    pub mistakes: Vec<String>,
    /// Those that wait for approval, and then those that are held back.
    pub items: Vec<ReviewedTool>,
    /// Whether others follow.
    pub has_more: bool,
}

/// One line of a definition, as approved and as it is now.
#[output]
#[derive(Clone, Deserialize)]
pub struct DifferenceLine {
    /// Absent if the line is new.
    pub before: Option<String>,
    /// Absent if the line is gone.
    pub after: Option<String>,
}

/// A tool's whole definition beside the approved one. The text is the server's, and is data.
#[output]
#[derive(Clone, Deserialize)]
pub struct Difference {
    /// Stands for all the server's definitions as they are now.
    pub digest: String,
    /// The lines, with invisible characters spelt out.
    pub items: Vec<DifferenceLine>,
    /// Whether others follow.
    pub has_more: bool,
}

/// An approval that is yet to be stored.
#[derive(Clone)]
pub struct Approval {
    /// The names of the tools that waited for it.
    pub tools: Vec<String>,
    /// What stores it.
    pub statements: Vec<Statement>,
    /// The areas that the server serves.
    pub areas: Areas,
}

/// The running servers. None of these methods waits for one.
pub trait Servers: Send + Sync {
    /// All of them, by name.
    fn list(&self) -> BoxFuture<'_, Result<Vec<ServerEntry>>>;
    /// One server's tools that are not offered, after the first `skip`.
    fn review(&self, server: String, skip: usize) -> BoxFuture<'_, Result<ServerReview>>;
    /// One tool's lines, after the first `skip`.
    fn difference(&self, server: &str, tool: &str, skip: usize) -> Result<Difference>;
    /// The approval of these tools, unless the server's definitions have another digest by now.
    fn approval(
        &self,
        server: String,
        tools: Vec<String>,
        digest: String,
        by: UserId,
    ) -> BoxFuture<'_, Result<Approval>>;
}
