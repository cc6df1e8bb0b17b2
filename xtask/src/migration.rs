//! `new-migration`: the CLI's `migrate --draft`, pointed at a crate of this workspace.

use anyhow::{Result, bail};
use areaway_cli::host::draft_migration;

use crate::shell::{Run, block_on, cargo, root};

pub(crate) fn draft(domain: &str, name: &str) -> Result<()> {
    let [shipped, example] =
        ["crates/domains", "crates/examples"].map(|folder| root().join(folder).join(domain));
    if shipped.exists() {
        print!("{}", block_on(draft_migration(&domain.replace('-', "_"), name, &shipped))?);
        Ok(())
    } else if example.exists() {
        // An example is a server of its own, so only its own binary links its lists.
        let mut run = cargo("run");
        run.args(["--package", &format!("areaway-{domain}"), "--"]);
        run.args(["migrate", "--draft", domain, name, "--crate-dir"]).arg(example).run()
    } else {
        bail!("there is no `{domain}` in crates/domains or crates/examples")
    }
}
