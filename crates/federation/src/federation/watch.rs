//! The background tasks: one for each server's tools, and one for all the approvals.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use areaway_core::Result;
use tokio::time::{sleep, timeout};

use super::Shared;
use crate::definition::Catalogue;
use crate::server::{Backend, Server};
use crate::settings::Approve;

/// An approval takes effect on every replica within five seconds.
const UPKEEP_EVERY: Duration = Duration::from_secs(1);
/// A server that keeps announcing changes is read no more often than this.
const BETWEEN_READINGS: Duration = Duration::from_millis(100);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const AUTOMATIC: &str = "approve = \"auto\"";

/// Reads a server's tools whenever they may have changed. That also restarts a child that has died.
#[areaway_core::__private::boxed]
pub(super) async fn tools(shared: Weak<Shared>, server: Arc<Server>) {
    let name = server.name.as_str();
    let mut last_fault = None;
    let mut retry = FIRST_RETRY;
    let mut recorded = None;
    loop {
        let mut pause = server.settings.refresh;
        match server.read_tools().await {
            Ok(catalogue) => {
                let Some(shared) = shared.upgrade() else { return };
                if last_fault.take().is_some() {
                    tracing::info!(server = name, "a server answers again");
                }
                retry = FIRST_RETRY;
                if server.settings.approve == Approve::Auto && recorded.as_ref() != Some(&catalogue)
                {
                    match approve_all(&shared, &server, &catalogue).await {
                        Ok(()) => recorded = Some(catalogue.clone()),
                        Err(error) => {
                            tracing::error!(server = name, %error, "cannot store approvals")
                        }
                    }
                }
                shared.update(&server, |member| member.set_catalogue(catalogue));
            }
            Err(fault) => {
                if last_fault.as_ref() != Some(&fault) {
                    tracing::warn!(server = name, why = %fault, "a server's tools cannot be read");
                }
                let Some(shared) = shared.upgrade() else { return };
                shared.update(&server, |member| {
                    member.set_down(&fault);
                    false
                });
                last_fault = Some(fault);
                pause = retry.min(pause);
                retry = pause * 2;
            }
        }
        sleep(BETWEEN_READINGS).await;
        timeout(pause, server.changed.notified()).await.ok();
    }
}

/// Automatic approvals are stored too: for the audit, and so that the tools stay listed if the
/// server is down at the next start.
async fn approve_all(shared: &Shared, server: &Server, catalogue: &Catalogue) -> Result<()> {
    let approvals = shared.installation.approvals();
    let approved = approvals.load(&server.name).await?;
    let mut waiting = Vec::new();
    for (tool, definition) in &catalogue.tools {
        if approved.get(tool).is_none_or(|approval| approval.definition != *definition) {
            waiting.push((tool.as_str(), definition));
        }
    }
    approvals.give(&server.name, &server.settings.areas, &waiting, AUTOMATIC).await
}

/// Takes up approvals that were given elsewhere, and closes idle connections.
#[areaway_core::__private::boxed]
pub(super) async fn upkeep(shared: Weak<Shared>) {
    let mut counts = HashMap::new();
    loop {
        sleep(UPKEEP_EVERY).await;
        let Some(shared) = shared.upgrade() else { return };
        let servers = shared.servers();
        for server in &servers {
            if let Backend::Mcp(pool) = &server.backend {
                pool.close_idle();
            }
        }
        if !servers.is_empty()
            && let Err(error) = take_up_approvals(&shared, &servers, &mut counts).await
        {
            // Every request reports an outage of the database already.
            tracing::debug!(%error, "cannot read approvals");
        }
    }
}

async fn take_up_approvals(
    shared: &Shared,
    servers: &[Arc<Server>],
    known: &mut HashMap<String, i64>,
) -> Result<()> {
    let approvals = shared.installation.approvals();
    let counts = approvals.counts().await?;
    for server in servers.iter().filter(|it| counts.get(&it.name) != known.get(&it.name)) {
        let approved = approvals.load(&server.name).await?;
        shared.update(server, |member| member.set_approved(approved));
        // The operator may have seen definitions that are newer than this replica's.
        server.changed.notify_one();
    }
    *known = counts;
    Ok(())
}
