//! Decides which job runs next.
//!
//! Each queue has its own workers, so a kind of job that hangs holds up no other kind. Within a
//! queue, each [`Lane`] that has jobs due waits for a worker, runs one job, and goes to the back.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, watch};
use tokio::task::{self, JoinError, JoinSet};
use tokio::time::sleep;

use super::job;
use crate::jobs::{self, Lane};
use crate::shared::Shared;
use crate::shares::{Party, Shares};
use crate::values::time;

/// Of each queue. Some mail servers allow a mailbox no more connections than this.
const WORKERS: usize = 3;
/// How soon a job that another replica queued, or that has come due, is noticed. A later release's
/// migration finds a running server by these looks, so they must be at most two seconds apart.
const POLL: Duration = Duration::from_secs(1);

struct Queue {
    workers: Semaphore,
    shares: Shares,
}

struct Dispatcher {
    shared: Arc<Shared>,
    stopped: watch::Receiver<bool>,
    queues: HashMap<String, Arc<Queue>>,
    open: HashMap<Lane, task::Id>,
    tasks: JoinSet<()>,
}

/// Runs jobs until `stopped` changes, then finishes those in hand.
pub(super) async fn work(shared: &Arc<Shared>, mut stopped: watch::Receiver<bool>) {
    let mut dispatcher = Dispatcher {
        shared: shared.clone(),
        stopped: stopped.clone(),
        queues: HashMap::new(),
        open: HashMap::new(),
        tasks: JoinSet::new(),
    };
    while !*stopped.borrow() {
        while let Some(ended) = dispatcher.tasks.try_join_next_with_id() {
            dispatcher.close(ended);
        }
        let started = Instant::now();
        match jobs::due_lanes(shared, time::now()).await {
            Ok(lanes) => lanes.into_iter().for_each(|lane| dispatcher.open(lane)),
            Err(error) => tracing::warn!(%error, "the job queue could not be worked"),
        }
        // That look passed over every due job, so with a long backlog it must not be constant.
        sleep(POLL.min(started.elapsed() * 4)).await;
        tokio::select! {
            () = shared.jobs_queued.notified() => {}
            // A job may have been queued just as its lane ran dry.
            Some(ended) = dispatcher.tasks.join_next_with_id() => dispatcher.close(ended),
            () = sleep(POLL) => {}
            _ = stopped.changed() => {}
        }
    }
    while dispatcher.tasks.join_next().await.is_some() {}
}

impl Dispatcher {
    fn open(&mut self, lane: Lane) {
        if self.open.contains_key(&lane) {
            return;
        }
        let fresh = || Queue { workers: Semaphore::new(WORKERS), shares: Shares::of(WORKERS) };
        let queue = self.queues.entry(lane.queue().into()).or_insert_with(|| fresh().into());
        let work = drain(self.shared.clone(), queue.clone(), lane.clone(), self.stopped.clone());
        self.open.insert(lane, self.tasks.spawn(work).id());
    }

    fn close(&mut self, ended: Result<(task::Id, ()), JoinError>) {
        let ended = ended.map_or_else(|error| error.id(), |(id, ())| id);
        self.open.retain(|_, id| *id != ended);
    }
}

/// Runs a lane's jobs, one in each turn, until none is due.
async fn drain(
    shared: Arc<Shared>,
    queue: Arc<Queue>,
    lane: Lane,
    mut stopped: watch::Receiver<bool>,
) {
    let party = Party { caller: lane.user, area: lane.area };
    let error = loop {
        let turn = async { (queue.shares.take(party).await, queue.workers.acquire().await) };
        let _turn = tokio::select! {
            biased;
            _ = stopped.wait_for(|stopped| *stopped) => return,
            turn = turn => turn,
        };
        // Boxed, so that each of thousands of waiting lanes does not hold the room for a running job.
        match Box::pin(job::run_next(&shared, Some(&lane), time::now())).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => break error,
        }
    };
    tracing::warn!(%error, "the job queue could not be worked");
    // The lane is opened again as soon as this ends.
    sleep(POLL).await;
}
