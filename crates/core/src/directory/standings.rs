//! Keeps callers' standings in memory, and still stops the very next request after a removal.
//!
//! The database has an *access epoch*. Triggers change it in the same transaction as anything that
//! could make a kept standing wrong, so no program or person who writes to the database can forget.
//! A kept standing is used only if the epoch, read after the request arrived, is still the one that
//! the standing was read with. Requests that arrive together share that read.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use areaway_store as store;
use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::standing::{MOST_AT_ONCE, Question, Reader, Standing};
use crate::Result;

const MAX_KEPT_BYTES: usize = 8 << 20;

type Answer = Option<Arc<Standing>>;

struct Waiter {
    question: Question,
    reply: oneshot::Sender<store::Result<Answer>>,
}

pub(super) struct Standings {
    pub(super) reader: Reader,
    /// Those who wait for the next statement. It is `None` while no task serves them.
    waiting: Mutex<Option<Vec<Waiter>>>,
    kept: Mutex<Kept>,
}

/// Standings that were all read in one epoch.
#[derive(Default)]
struct Kept {
    epoch: Option<String>,
    by_question: HashMap<Question, Arc<Standing>>,
    bytes: usize,
}

impl Standings {
    pub(super) fn new(reader: Reader) -> Arc<Self> {
        Arc::new(Self { reader, waiting: Mutex::default(), kept: Mutex::default() })
    }

    /// The standing as it is at some moment after this was called.
    pub(super) async fn ask(self: &Arc<Self>, question: Question) -> Result<Answer> {
        let (reply, answer) = oneshot::channel();
        let start = || {
            tokio::spawn(self.clone().serve());
            Vec::new()
        };
        lock(&self.waiting).get_or_insert_with(start).push(Waiter { question, reply });
        Ok(answer.await??)
    }

    async fn serve(self: Arc<Self>) {
        loop {
            // The requests that have arrived by now get to join this batch.
            tokio::task::yield_now().await;
            let Some(mut batch) = self.next_batch() else { return };
            // A panic that ended this task would leave every later request waiting for it.
            let error = match AssertUnwindSafe(self.answer(&mut batch)).catch_unwind().await {
                Ok(Ok(())) => continue,
                Ok(Err(error)) => error,
                Err(_) => store::Error::Statement("the look-up of callers panicked".into()),
            };
            // Those behind are told too, or in an outage they would wait their turns to fail.
            batch.extend(lock(&self.waiting).as_mut().map(std::mem::take).unwrap_or_default());
            for waiter in batch {
                waiter.reply.send(Err(error.clone())).ok();
            }
        }
    }

    /// With nobody waiting, it leaves the next question to start a task.
    fn next_batch(&self) -> Option<Vec<Waiter>> {
        let mut waiting = lock(&self.waiting);
        waiting.take_if(|all| all.is_empty());
        let all = waiting.as_mut()?;
        Some(all.drain(..all.len().min(MOST_AT_ONCE)).collect())
    }

    /// Takes each waiter out of the batch as it is answered.
    async fn answer(&self, batch: &mut Vec<Waiter>) -> store::Result<()> {
        let kept = lock(&self.kept).find_all(batch);
        // With even one standing to read, reading them all is one statement where this would be two.
        if let Some((epoch, standings)) = kept
            && self.reader.epoch().await? == Some(epoch)
        {
            for (waiter, standing) in batch.drain(..).zip(standings) {
                waiter.reply.send(Ok(Some(standing))).ok();
            }
            return Ok(());
        }
        let questions: Vec<_> = batch.iter().map(|waiter| &waiter.question).collect();
        let found = self.reader.all(&questions).await?;
        let mut kept = lock(&self.kept);
        for (waiter, standing) in batch.drain(..).zip(found) {
            let standing = standing.map(Arc::new);
            kept.replace(waiter.question, standing.clone());
            waiter.reply.send(Ok(standing)).ok();
        }
        Ok(())
    }
}

impl Kept {
    /// The epoch and each waiter's standing in it, unless one is missing.
    fn find_all(&self, batch: &[Waiter]) -> Option<(String, Vec<Arc<Standing>>)> {
        let found = batch.iter().map(|waiter| self.by_question.get(&waiter.question).cloned());
        let standings = found.collect::<Option<Vec<_>>>()?;
        Some((self.epoch.clone()?, standings))
    }

    fn replace(&mut self, question: Question, answer: Answer) {
        if let Some(earlier) = self.by_question.remove(&question) {
            self.bytes -= question.bytes_with(&earlier);
        }
        let Some(standing) = answer else { return };
        // Starting afresh costs each caller one read, so nothing finer is needed to make room.
        if standing.epoch != self.epoch || self.bytes > MAX_KEPT_BYTES {
            *self = Self { epoch: standing.epoch.clone(), ..Self::default() };
        }
        if question.is_settled_by(&standing) {
            self.bytes += question.bytes_with(&standing);
            self.by_question.insert(question, standing);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
