//! Notes who has read what. It runs no statement, so a call does not wait for it.

use serde_json::{Map, Value as Json};
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::operation::{Ending, Operation, ToolCall};
use crate::actor::Actor;
use crate::audit::reads::{Reader, Reading};
use crate::audit::upstream::marked_arguments;
use crate::content::Reply;
use crate::session::Session;

/// The arguments that say what was searched for. Any other may hold anything, even a secret.
const SEARCH_ARGUMENTS: [&str; 3] = ["text", "query", "where"];
/// More than fit into a result of the usual size.
const MAX_RECORDS: usize = 2000;

/// Notes an operation that has shown something to someone, and has left no audit event.
pub(super) fn note(session: &Session, operation: &Operation<'_>, ending: &Ending) {
    if !session.settings().audit.records_reads() {
        return;
    }
    let (arguments, mut records) = match (operation.call, ending) {
        (Some(call), Ending::Done(reply)) if !session.may_write() => {
            (searched_for(session, call), named_records(session, call, reply))
        }
        // It shows records as a query does.
        (Some(call), Ending::DryRun(reply)) => (Map::new(), named_records(session, call, reply)),
        // What a page makes of the records is not known here, so all that were loaded count.
        (None, Ending::Done(_)) if is_unaudited_visit(session) => {
            (Map::new(), session.work.mentions.iter().copied().collect())
        }
        _ => return,
    };
    records.sort_unstable();
    records.truncate(MAX_RECORDS);
    let reader = match session.actor.in_audit() {
        (Some(user), _) => Reader::User(user),
        (None, name) => Reader::Named(name.to_owned()),
    };
    session.shared.readings.add(Reading {
        request: session.request,
        at: session.now(),
        area: session.area,
        tool: operation.name.to_owned(),
        reader,
        client: session.caller().client().map(str::to_owned),
        arguments,
        records: records.into(),
    });
}

/// Whether someone has followed a link, and only looked.
fn is_unaudited_visit(session: &Session) -> bool {
    let is_job = matches!(session.actor, Actor::System { .. });
    let has_looked = session.area.is_some() && !session.work.mentions.is_empty();
    !is_job && has_looked && !session.work.effects.touch_records()
}

fn searched_for(session: &Session, call: &ToolCall<'_>) -> Map<String, Json> {
    // Nothing is known of what another server's arguments mean.
    if call.entry.tool.remote {
        return session.audited_arguments.clone();
    }
    marked_arguments(&SEARCH_ARGUMENTS, &call.arguments.own)
}

/// The loaded records that the call or its result names. A handler loads others too, such as the
/// candidates of a search, which the caller never sees.
fn named_records(
    session: &Session,
    call: &ToolCall<'_>,
    reply: &Reply,
) -> Vec<(&'static str, Uuid)> {
    let loaded = &session.work.mentions;
    if loaded.is_empty() {
        return Vec::new();
    }
    let arguments = call.arguments.own.to_string();
    let ids = ids_in(&arguments).chain(ids_in(reply.structured.get()));
    let mut named: Vec<u128> = ids.map(|id| id.as_u128()).collect();
    named.sort_unstable();
    loaded.iter().copied().filter(|(_, id)| named.binary_search(&id.as_u128()).is_ok()).collect()
}

/// The strings of some JSON that are ids, also in JSON that is itself a string, as a resource's is.
fn ids_in(json: &str) -> impl Iterator<Item = Uuid> {
    let with_quotes = json.as_bytes().windows(Hyphenated::LENGTH + 2);
    // An id's first and last hyphens rule out far more places than its quotes do.
    let likely = with_quotes.filter(|bytes| bytes[9] == b'-' && bytes[24] == b'-');
    likely.filter_map(|bytes| match bytes {
        [b'"', id @ .., b'"' | b'\\'] => Uuid::try_parse_ascii(id).ok(),
        _ => None,
    })
}
