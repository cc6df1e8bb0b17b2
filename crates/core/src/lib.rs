//! Tools, the area handle and the one gate that every call passes.
//!
//! A domain crate names itself with [`domain!`] and writes each tool as an async function under
//! [`macro@tool`]. The gate checks the token, scopes, arguments and membership, opens a transaction
//! and hands the function an [`Area`], which is its only road to data.
//!
//! ```
//! use areaway_core::prelude::*;
//!
//! domain! { name: "clock" }
//!
//! #[output]
//! struct Time {
//!     now: Timestamp,
//! }
//!
//! /// Tells the server's time. It does not know your time zone.
//! #[tool(title = "Tell the time", role = Viewer,
//!        read_only = true, destructive = false, idempotent = true, open_world = false)]
//! async fn clock_now(area: &mut Area<Read>) -> Result<Time> {
//!     Ok(Time { now: area.now() })
//! }
//! # fn main() {}
//! ```

extern crate self as areaway_core;

mod actor;
mod areas;
mod audit;
mod caller;
mod change;
mod check;
mod code;
mod configuration;
mod console;
mod content;
mod csv;
mod directory;
mod domain;
mod effects;
mod error;
mod events;
mod file_storage;
mod gate;
mod handle;
mod inspectors;
mod jobs;
mod keyring;
mod legible;
mod links;
mod metrics;
mod quota;
mod registry;
mod relay;
pub mod report;
mod rights;
mod schedule;
mod schema;
mod scope;
mod seal;
mod services;
mod session;
mod settings;
mod shared;
mod shares;
mod sheet;
mod switches;
mod tool;
mod trace;
mod undo;
mod usage;
mod validation;
mod values;

pub use areaway_macros::{
    attributes, choice, input, job, output, prompt, resource, subscribe, tool,
};
pub use areaway_store::{fold, unaccent};
pub use caller::{Attributes, Caller};
pub use code::Code;
pub use configuration::SecretText;
pub use content::Content;
pub use directory::people::AreaSummary;
pub use error::{Error, Result};
pub use events::Event;
pub use gate::access::Permission;
pub use gate::link::{Entrance, Step};
pub use handle::{
    Area, CanDestroy, CanWrite, Console, Destroy, Global, Handle, Read, Remote, Savepoint,
    Unrestricted, Write,
};
pub use jobs::{DueIn, Job, Occasion};
pub use legible::quote;
pub use links::Link;
pub use quota::Size;
pub use services::{Place, Service};
pub use settings::Limits;
pub use tool::primitive::Completion;
pub use values::{
    Choice, Currency, Decimal, Email, FieldType, Id, Money, OperatorRole, Person, Role, UserId,
};

/// What nearly every file of a domain crate needs.
pub mod prelude {
    pub use jiff::{Timestamp, civil::Date};

    pub use crate::{
        Area, Caller, Choice, Code, Completion, Currency, Decimal, Destroy, Email, Error, Event,
        Global, Handle, Id, Money, Read, Result, Role, UserId, Write, attributes, choice, describe,
        domain, examples, input, job, output, prompt, refuse, resource, subscribe, tool,
    };
}

/// For Areaway's own server, provider and command line. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::areas::Areas;
    pub use crate::audit::chain::AuditLog;
    pub use crate::audit::checkpoint::Checkpoint;
    pub use crate::audit::export::{AuditExport, AuditStream, ExportDetail};
    pub use crate::audit::verify::Verification;
    pub use crate::change::Action;
    pub use crate::check::{Report, check_tools};
    pub use crate::configuration::read_settings;
    pub use crate::content::{Reply, Verdict};
    pub use crate::csv::csv_line;
    pub use crate::directory::jobs::{FailedJob, QueuedJobs, ScheduledJob};
    pub use crate::directory::provisioning::{Provisioner, Provisioning};
    pub use crate::directory::service_tokens::ServiceToken;
    pub use crate::directory::service_users::ServiceUser;
    pub use crate::directory::{BuiltInProvider, Directory, EndAccess, OperatorEvent, User};
    pub use crate::file_storage::{Attempt, FileKeeper, FileStorage};
    pub use crate::gate::Gate;
    pub use crate::gate::admit::{
        Admitted, Discovery, Narrowing, PAGES_CLIENT, Rejection, Verified,
    };
    pub use crate::gate::call::{Call, Outcome};
    pub use crate::gate::confirm::page::{
        AskedCall, CONFIRM_PATH, Confirmation, ConfirmationStatus,
    };
    pub use crate::gate::export::ExportFile;
    pub use crate::gate::export::ticket::EXPORT_PATH;
    pub use crate::gate::hand_over::OperatorHandOver;
    pub use crate::gate::listing::Listing;
    pub use crate::gate::observe::CALL_LOG_TARGET;
    pub use crate::gate::operation::{Decision, Elicitation, Question, Response};
    pub use crate::gate::primitive::{Fetched, Reference};
    pub use crate::gate::relay::QUESTION_LIFETIME;
    pub use crate::keyring::{Keyring, MasterKeys, Protection, Rotation, SecretColumn, SecretKind};
    pub use crate::legible::legible;
    pub use crate::registry::search::search_tools;
    pub use crate::registry::{ExternalPrimitive, ExternalTool, Registry, Toolset};
    pub use crate::relay::{Progress, Relay, Resumed, Retry, ServerQuestion};
    pub use crate::scope::scope_sentence;
    pub use crate::seal::{Seal, digest_of, random_text};
    pub use crate::services::{Health, service_names, upstreams_seal};
    pub use crate::session::{FieldPreview, Preview, RecordPreview};
    pub use crate::settings::Settings;
    pub use crate::shared::Parts;
    pub use crate::shares::{Party, Places, Seat, Share, Shares};
    pub use crate::tool::{Annotations, ToolInfo};
    pub use crate::trace::{SPAN_TARGET, Trace};
    pub use crate::validation::coerce::unpack_arguments;
    pub use crate::validation::count::count_values;

    /// What the console's tools take and give, and what other crates tell it.
    pub mod console {
        pub use crate::console::*;
    }
}

/// For the macros and for Areaway's own engines. Not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use areaway_macros::boxed;
    pub use areaway_store as store;
    pub use {diesel, futures_util::future::BoxFuture, inventory, schemars, serde, serde_json};

    pub use crate::actor::Rules;
    pub use crate::audit::StoredChange;
    pub use crate::change::{Action, Cause, Change, Shown};
    pub use crate::directory::tables::{MEMBERS, USERS};
    pub use crate::domain::{Addendum, Domain, Examples};
    pub use crate::effects::{ChangeId, Mark};
    pub use crate::events::Subscriber;
    pub use crate::gate::attributes::Provider;
    pub use crate::gate::export::ticket::ExportLink;
    pub use crate::gate::hand_over::HandOverTool;
    pub use crate::gate::undo::UndoTool;
    pub use crate::handle::FromSession;
    pub use crate::jobs::{Recurrence, Timing, Worker};
    pub use crate::schema::{RECORD_MARK, input_schema, without_nulls};
    pub use crate::scope::ScopeSentence;
    pub use crate::services::Registered;
    pub use crate::session::Session;
    pub use crate::settings::{Confirm, ListSettings, Settings};
    pub use crate::sheet::{Cell, Format, Placed, Sheet};
    pub use crate::tool::primitive::WrittenPrimitive;
    pub use crate::tool::{
        Annotations, Behaviour, Engine, NoInput, Owner, Prepared, Produced, Returned, Scope,
        Through, Tool, View, Written, camel_case, prepared, read_input,
    };
    pub use crate::validation::coerce::{coerce, is_absent, object, present, unpack};
    pub use crate::validation::problems::{Problems, child};
    pub use crate::values::{Scalar, Storable, time};
}
