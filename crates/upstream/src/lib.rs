//! Lets a tool call one of the company's HTTP APIs, an *upstream*, through the gate.
//!
//! The code names the upstream and the path. The operator's `[upstreams.NAME]` section gives the
//! address, the credentials and each area's tenant; `docs/upstreams.md` is its reference.
//!
//! ```
//! use areaway_upstream::prelude::*;
//!
//! domain! { name: "billing" }
//!
//! const BILLING: Upstream = Upstream::named("billing");
//!
//! #[input]
//! struct Void {
//!     invoice_id: String,
//!     reason: Option<String>,
//! }
//!
//! /// Voids an invoice for good. It refunds nothing.
//! #[tool(title = "Void invoice", role = Member,
//!        read_only = false, destructive = true, idempotent = false, open_world = true)]
//! async fn billing_void(remote: &mut Remote<Write>, input: Void) -> Result<Reply> {
//!     BILLING
//!         .post("/accounts/{account}/invoices/{invoice}/void")
//!         .path("account", BILLING.tenant(remote)?)
//!         .path("invoice", input.invoice_id)
//!         .field("reason", input.reason)
//!         .send(remote)
//!         .await
//! }
//! # fn main() {}
//! ```

mod address;
mod config;
mod credentials;
mod exchange;
mod failure;
mod identity;
pub mod mock;
mod parts;
mod pointers;
mod reply;
mod request;
mod secrets;
mod service;

pub use reply::Reply;
pub use request::{Request, Upstream};

/// A JSON object with any keys.
pub type Object = serde_json::Map<String, serde_json::Value>;

/// For `[servers.NAME]`, which reaches its servers in the same way. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::config::{Config, Tenant};
    pub use crate::credentials::Credentials;
    pub use crate::exchange::send;
    pub use crate::failure::causes;
    pub use crate::identity::{Signer, Subject};
    pub use crate::parts::Parts;
    pub use crate::secrets::{blank, blank_all, secret_in, secrets_in_headers};
    pub use crate::service::{Section, Target, address, sensitive};
}

/// What a file of upstream tools needs, with `areaway_core`'s prelude.
pub mod prelude {
    pub use areaway_core::Remote;
    pub use areaway_core::prelude::*;
    pub use serde::Serialize;

    pub use crate::{Object, Reply, Upstream};
}
