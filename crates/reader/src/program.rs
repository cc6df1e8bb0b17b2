//! Runs a program that is not ours, such as LibreOffice, under the reader's limits.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tempfile::TempDir;
use tokio::process::Command;

use crate::{Error, Reader, Unreadable};

/// All that a program is given of the server's environment, which holds secrets.
const INHERITED: [&str; 3] = ["PATH", "SYSTEMROOT", "TESSDATA_PREFIX"];
const PRINTED: &str = "printed.txt";

/// The outside programs that a [`Reader`] may use. By default there are none.
#[derive(Debug, Clone, Default)]
pub struct Programs {
    /// Converts Word files to PDF.
    pub libreoffice: Option<PathBuf>,
    /// Recognises the text of scans.
    pub tesseract: Option<PathBuf>,
    /// Tesseract's names for the languages of scans, such as `eng+deu`.
    pub languages: String,
}

/// The private directory in which a program runs. It is removed when this is dropped.
pub(crate) struct Workspace(TempDir);

impl Workspace {
    pub(crate) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("areaway-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        builder.tempdir().map(Self)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

impl Reader {
    /// Runs a program in a child's turn, and says whether it succeeded.
    pub(crate) async fn run_program(
        &self,
        program: &Path,
        arguments: &[&str],
        workspace: &Workspace,
    ) -> Result<bool, Error> {
        let _turn = self.turn().await?;
        let limits = self.limits;
        let directory = workspace.0.path();
        let inherited = INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(directory)
            .env_clear()
            .envs(inherited)
            .env("HOME", directory)
            .env("TMPDIR", directory)
            .env("LANG", "C.UTF-8")
            // A turn is one core, and each thread's stack counts against the memory limit.
            .env("MAX_CONCURRENCY", "1")
            .env("OMP_THREAD_LIMIT", "1")
            .stdin(Stdio::null())
            .stdout(std::fs::File::create(workspace.path(PRINTED))?)
            .stderr(Stdio::null())
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        // SAFETY: `confine` only calls `setrlimit`, which is safe between `fork` and `exec`.
        #[cfg(target_os = "linux")]
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(move || crate::child::confine(limits));
        }
        let mut child = command.spawn()?;
        #[cfg(unix)]
        let _group = child.id().map(ProcessGroup);
        let status = tokio::time::timeout(limits.time, child.wait())
            .await
            .map_err(|_| Unreadable::TimedOut { limit: limits.time })??;
        Ok(status.success())
    }

    /// What a program prints when it is asked about itself.
    pub(crate) async fn ask_program(&self, program: &Path, flag: &str) -> Result<String, Error> {
        let workspace = Workspace::new()?;
        if !self.run_program(program, &[flag], &workspace).await? {
            let problem = format!("`{} {flag}` failed", program.display());
            return Err(io::Error::other(problem).into());
        }
        Ok(tokio::fs::read_to_string(workspace.path(PRINTED)).await?)
    }
}

/// Kills whatever a program has started. LibreOffice's launcher is not the process that works.
#[cfg(unix)]
struct ProcessGroup(u32);

#[cfg(unix)]
impl Drop for ProcessGroup {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // SAFETY: the call takes no pointers, and the group is the one made for the program.
        unsafe { libc::killpg(self.0.cast_signed(), libc::SIGKILL) };
    }
}
