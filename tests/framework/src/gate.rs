//! The gate: what every tool gets with no work by its author.

mod arguments;
mod audit;
mod checks;
mod codes;
mod confirmation;
mod consent;
mod crowd;
mod deferred;
mod dry_run;
mod entrances;
mod events;
mod faulty;
mod idempotency;
mod identities;
mod results;
mod schedules;
mod shares;
mod walls;
