//! Workflows: the stages that a kind of work goes through, and who must approve it.

mod plan;
mod requirement;
mod stage;
mod tools;
mod workflow;

pub use requirement::{APPROVAL, RequirementsWanted, SIGNATURE, requires};
pub use stage::{Stage, StageDropping, stages};
pub use workflow::{Tier, Workflow};

areaway_core::domain! { name: "workflows", migrations: ["0001_workflows"] }
