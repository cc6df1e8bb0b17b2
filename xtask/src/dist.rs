//! `dist`: the release archive for this machine's platform, and its checksum.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use aws_lc_rs::digest::{SHA256, digest};

use crate::demo;
use crate::install::executable;
use crate::shell::{Run, cargo, command, root};

/// What goes beside the binary, and under which name.
const CONTENTS: [(&str, &str); 8] = [
    ("README.md", "README.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("docs", "docs"),
    ("crates/reader/fonts/README.md", "fonts/README.md"),
    ("crates/reader/fonts/LICENSE-APACHE", "fonts/LICENSE-APACHE"),
    ("crates/reader/fonts/LICENSE-DejaVu", "fonts/LICENSE-DejaVu"),
    ("crates/reader/fonts/LICENSE-OFL", "fonts/LICENSE-OFL"),
];

#[derive(clap::Args)]
pub(crate) struct Dist {
    /// Pack this server [default: build it for release]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Features to build it with, such as `otlp`
    #[arg(long, conflicts_with = "binary")]
    features: Option<String>,
    /// Where the archive goes [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Dist {
    pub(crate) fn run(self) -> Result<()> {
        // Before the long build, since a licence text may be missing.
        let notices = areaway_notices::gather()?;
        let mut build = cargo("build");
        build.args(["--release", "--locked", "--package", "areaway-app"]);
        build.args(self.features.iter().flat_map(|features| ["--features", features]));
        let binary = self.binary.map_or_else(|| executable(build), Ok)?;
        let platform = command("rustc").args(["--print", "host-tuple"]).read()?;
        let name = format!("areaway-{}-{platform}", env!("CARGO_PKG_VERSION"));
        let out = std::path::absolute(self.out.unwrap_or_else(|| root().join("target/dist")))?;
        let file = format!("{name}.tar.gz");
        let archive = out.join(&file);

        let staged = tempfile::tempdir()?;
        let inside = staged.path().join(&name);
        copy(&binary, &inside.join("areaway"))?;
        for (from, to) in CONTENTS {
            copy(&root().join(from), &inside.join(to))?;
        }
        std::fs::write(inside.join("THIRD-PARTY-NOTICES.txt"), notices)?;
        std::fs::create_dir_all(&out)?;
        // Unpacked by root, the files would otherwise go to whoever has the packer's user id.
        let mut pack = tar(staged.path(), "-czf", &archive);
        pack.args(["--owner=0", "--group=0", "--numeric-owner", &name]).run()?;

        let unpacked = tempfile::tempdir()?;
        tar(unpacked.path(), "-xzf", &archive).run()?;
        let server = Command::new(unpacked.path().join(&name).join("areaway"));
        demo::seed(server, unpacked.path(), None).context("the unpacked server does not work")?;

        let sum = digest(&SHA256, &std::fs::read(&archive)?);
        let sum: String = sum.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        std::fs::write(out.join(format!("{file}.sha256")), format!("{sum}  {file}\n"))?;
        println!("{}\nUnpacked elsewhere, it runs the demo.", archive.display());
        Ok(())
    }
}

fn tar(folder: &Path, action: &str, archive: &Path) -> Command {
    let mut tar = Command::new("tar");
    tar.current_dir(folder).arg(action).arg(archive);
    tar
}

/// Copies a file, or a folder with all that it holds.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to.parent().unwrap_or(to))?;
    Command::new("cp").arg("-RL").args([from, to]).read().map(drop)
}
