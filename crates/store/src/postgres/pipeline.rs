//! Sends requests to PostgreSQL without waiting for the answers in between.
//!
//! The driver sends a request when its future is first polled, unless the statement has yet to be
//! prepared on that connection. Such a statement could be overtaken, even by the `COMMIT`, so the
//! pipeline must be [settled](Pipeline::settle) before anything follows it.
//!
//! A request that PostgreSQL refuses aborts the transaction. Those behind it then fail too, and a
//! `COMMIT` rolls back while it reports success. So the first error is the outcome of all.

use diesel::QueryResult;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::task::coop::unconstrained;

/// The requests that have been sent and not answered, in their order.
#[derive(Default)]
pub(crate) struct Pipeline<'a> {
    unanswered: Vec<BoxFuture<'a, QueryResult<()>>>,
}

impl<'a> Pipeline<'a> {
    /// After an error nothing more may be sent: PostgreSQL may not have heard of this request, and
    /// would commit without it.
    pub(crate) async fn send(
        &mut self,
        mut request: BoxFuture<'a, QueryResult<()>>,
    ) -> QueryResult<()> {
        // Otherwise a task that has run for long is made to yield before the request is out.
        let early_answer = unconstrained(&mut request).now_or_never();
        match early_answer {
            None => self.unanswered.push(request),
            Some(Ok(())) => {}
            Some(Err(error)) => {
                self.settle().await?;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Waits for the answers, and gives the first error.
    pub(crate) async fn settle(&mut self) -> QueryResult<()> {
        for request in std::mem::take(&mut self.unanswered) {
            request.await?;
        }
        Ok(())
    }
}
