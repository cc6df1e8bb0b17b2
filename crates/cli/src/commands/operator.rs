//! `user operator`: who may use the console.

use anyhow::Error;
use areaway_core::OperatorRole;
use areaway_core::host::Directory;
use clap::Args;

use super::user::find;
use crate::Result;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Command {
    email: String,
    /// Make them an auditor, who only reads
    #[arg(long, conflicts_with = "remove")]
    auditor: bool,
    /// Take the role away
    #[arg(long)]
    remove: bool,
}

impl Command {
    pub(super) async fn run(self, directory: &Directory) -> Result<String> {
        let wanted = if self.remove {
            None
        } else if self.auditor {
            Some(OperatorRole::Auditor)
        } else {
            Some(OperatorRole::Operator)
        };
        let who = &self.email;
        let user = find(directory, who).await?;
        let held = directory.set_operator_role(user.id, wanted).await.map_err(Error::msg)?;
        let Some(role) = held else {
            return Ok(format!("{who} is neither an operator nor an auditor.\n"));
        };
        if held != wanted {
            return Ok(format!(
                "{who} remains an {role}, since a group in [[operator_groups]] gives them that \
                 role. Remove them from it at the identity provider, or use `user disable`.\n"
            ));
        }
        let mut report = format!("{who} is an {role}. The console is at /console.\n");
        if user.disabled {
            report += "They are disabled, and so cannot use it until `user enable`.\n";
        }
        Ok(report)
    }
}
