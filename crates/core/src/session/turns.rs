//! Writers that keep conflicting take turns.
//!
//! PostgreSQL finds conflicts by index page, so even writers of different records have some. Trying
//! again at random keeps the crowd as large as it was, and an unlucky call loses every time. Here
//! those who have lost twice wait in line, with no transaction open, and the crowd thins until the
//! one at the front gets through. A call that meets no conflict never comes here.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{Mutex as Line, OwnedMutexGuard};
use uuid::Uuid;

/// The front of a line, until it is dropped.
pub(super) type Turn = OwnedMutexGuard<()>;

/// One line for each area, so that no area waits for another's writers.
#[derive(Default)]
pub(crate) struct Turns(Mutex<HashMap<Option<Uuid>, Weak<Line<()>>>>);

impl Turns {
    pub(super) async fn wait(&self, area: Option<Uuid>) -> Turn {
        self.line(area).lock_owned().await
    }

    fn line(&self, area: Option<Uuid>) -> Arc<Line<()>> {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = lines.get(&area).and_then(Weak::upgrade) {
            return line;
        }
        lines.retain(|_, line| line.strong_count() > 0);
        let line = Arc::default();
        lines.insert(area, Arc::downgrade(&line));
        line
    }
}
