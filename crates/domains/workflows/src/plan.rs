//! A workflow's stages as the caller wrote them.

use areaway_lists::prelude::*;

use crate::Stage;
use crate::stage::same_name;

#[input]
pub(crate) struct Planned {
    #[garde(length(chars, min = 1, max = 100))]
    pub(crate) name: String,
    /// Names of the stages that may follow. Default: any. Empty: none.
    #[garde(length(max = 30))]
    pub(crate) next: Option<Vec<String>>,
    /// What work needs to enter this stage: "approval", "signature".
    #[garde(length(max = 10))]
    pub(crate) requires: Option<Vec<String>>,
    /// Work here is finished. Default false.
    pub(crate) closed: Option<bool>,
    /// Only to rename an existing stage: its id.
    pub(crate) id: Option<Id<Stage>>,
}

/// Gives every name its one spelling, or says all that is wrong with the plan.
pub(crate) fn settle(plan: &mut [Planned], requirements: &[&str]) -> Result<()> {
    plan.iter_mut().for_each(|stage| stage.name = stage.name.trim().into());
    let owned: Vec<_> = plan.iter().map(|stage| stage.name.clone()).collect();
    let names: Vec<_> = owned.iter().map(String::as_str).collect();
    let mut problems = Vec::new();
    for (at, stage) in plan.iter_mut().enumerate() {
        let mut problem = |what: String| problems.push(format!("- {:?}: {what}", names[at]));
        if names[..at].iter().any(|earlier| same_name(earlier, &stage.name)) {
            problem("two stages have this name".into());
        }
        let lists = [
            ("next", &mut stage.next, &names[..]),
            ("requires", &mut stage.requires, requirements),
        ];
        for (key, written, valid) in lists {
            let Some(written) = written else { continue };
            let is_odd = |name: &&String| !valid.iter().any(|known| same_name(known, name));
            for odd in written.iter().filter(is_odd) {
                problem(format!("`{key}` has \"{odd:.100}\"; use {}", valid.join(", ")));
            }
            let meant = valid.iter().filter(|known| written.iter().any(|it| same_name(known, it)));
            *written = meant.map(|&name| name.into()).collect();
        }
        if at == 0 && stage.requires.as_ref().is_some_and(|names| !names.is_empty()) {
            problem("work starts in the first stage, so put `requires` on a later one".into());
        }
    }
    if !problems.is_empty() {
        problems.truncate(30);
        refuse!("Correct these stages and call again:\n{}", problems.join("\n"));
    }
    Ok(())
}
