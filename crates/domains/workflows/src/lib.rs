//! Workflows: the stages that a kind of work goes through, and who must approve it.

mod condition;
mod custom_field;
mod examples;
mod loosening;
mod plan;
mod requirement;
mod route;
mod stage;
mod tools;
mod workflow;

pub use custom_field::{CustomField, FieldKind};
pub use requirement::{APPROVAL, RequirementsWanted, SIGNATURE, requires};
pub use stage::{Stage, StageDropping, stages};
pub use workflow::{Tier, Workflow};

/// For Areaway's own domains. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::condition::{Condition, ConditionWritten, in_words, operands};
    pub use crate::custom_field::{has_room_for, yes_or_no};
    pub use crate::requirement::any_requires;
    pub use crate::route::{to_enter, to_reach, to_stay};
    pub use crate::stage::StagesSet;
}

areaway_core::domain! {
    name: "workflows",
    migrations: [
        "0001_workflows",
        "0002_exits_and_exemptions",
        "0003_column_contents",
        "0004_reminder_days",
        "0005_custom_fields",
    ],
}

/// Another crate may write a workflow:
///
/// ```
/// use areaway_lists::prelude::*;
///
/// async fn remove(area: &mut Area<Destroy>, id: Id<areaway_workflows::Workflow>) -> Result<()> {
///     area.delete(id).await
/// }
/// ```
///
/// The same does not compile for a stage, since that list is `managed`:
///
/// ```compile_fail
/// use areaway_lists::prelude::*;
///
/// async fn remove(area: &mut Area<Destroy>, id: Id<areaway_workflows::Stage>) -> Result<()> {
///     area.delete(id).await
/// }
/// ```
#[cfg(doctest)]
struct OnlyThisCrateWritesStages;
