//! What outlasts an attempt that ends in a question: links for the person to look at before they
//! answer, and jobs that clear up after those. The attempt itself is rolled back.

use areaway_store::Statement;
use jiff::{SignedDuration, Timestamp};

use super::Session;
use crate::{Area, CanWrite, Handle, Job, Link, Result, jobs};

/// A question is open for an hour, and its answer then counts for ten minutes.
const LASTS: SignedDuration = SignedDuration::from_mins(70);

#[derive(Default)]
pub(crate) struct Attendants {
    /// Each link's label and URL. They are no effects, since each run has other secrets.
    pub(crate) links: Vec<(String, String)>,
    statements: Vec<Statement>,
}

impl<M: CanWrite> Area<M> {
    /// Whether the call, if it did no more, would be rolled back to ask the person. Call it after
    /// the handler's last write and last sentence.
    pub fn is_asking(&self) -> bool {
        self.session().lacks_consent()
    }

    /// Shows a link in the question, if the call ends in one. Its URL is `path`, a slash and its
    /// secret, and it works for as long as the question can be answered.
    pub fn link_in_question<L: Link>(&mut self, label: &str, path: &str, link: &L) -> Result<()> {
        let expires = self.question_ends()?;
        let (secret, insert) = self.new_link(link, expires)?;
        let url = format!("{}{path}/{secret}", self.public_url());
        let attendants = &mut self.session_mut().work.attendants;
        attendants.links.push((label.to_owned(), url));
        attendants.statements.push(insert);
        Ok(())
    }

    /// Queues a job for when the question has lapsed, if the call ends in one.
    pub fn queue_after_question<J: Job>(&mut self, job: J) -> Result<()> {
        let due = self.question_ends()?;
        let session = self.session_mut();
        let user = session.caller().id().uuid();
        let insert = jobs::insert(job, session.area, user, session.rights.world, due)?;
        session.work.attendants.statements.push(insert);
        Ok(())
    }

    fn question_ends(&self) -> Result<Timestamp> {
        Ok(self.now().checked_add(LASTS)?)
    }
}

impl Session {
    /// Rolls the attempt back, and stores what attends its question.
    pub(crate) async fn store_attendants(&mut self) -> Result<()> {
        let statements = std::mem::take(&mut self.work.attendants.statements);
        if statements.is_empty() {
            return Ok(());
        }
        self.roll_back().await;
        self.begin().await?;
        for statement in statements {
            self.writable_tx()?.execute(statement).await?;
        }
        self.commit().await
    }
}
