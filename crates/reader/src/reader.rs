//! The parent's side: start a child, feed it, and judge how it ended.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    io,
    ops::Range,
    path::{Path, PathBuf},
    pin::Pin,
    process::{Output, Stdio},
    sync::Arc,
};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use tokio::{
    io::{AsyncRead, AsyncReadExt, BufReader},
    process::Command,
    sync::{Semaphore, SemaphorePermit},
};

use crate::{
    Certificate, Error, Limits, PageSize, Placeholder, Programs, Sealable, Text, Unreadable,
    child::{self, Request, Task},
};

/// Where a file's bytes are.
#[derive(Debug, Clone, Copy)]
pub enum Source<'a> {
    /// On disk. The file is streamed to the child, so the caller's memory does not grow with it.
    Path(&'a Path),
    /// In memory.
    Bytes(&'a [u8]),
}

/// Where one user of a [`Reader`] waits before competing with the others for a child.
pub trait Queue: Debug + Send + Sync {
    /// Waits for a turn.
    fn turn(&self) -> Pin<Box<dyn Future<Output = Turn> + Send + '_>>;
}

/// Whatever a [`Queue`] wants to have dropped when the child has ended.
pub type Turn = Box<dyn Send>;

/// Runs parsers in child processes. Keep one for the whole server: clones share the bound on
/// children. Dropping a method's future kills its child.
#[derive(Debug, Clone)]
pub struct Reader {
    pub(crate) limits: Limits,
    pub(crate) programs: Arc<Programs>,
    turns: Arc<Semaphore>,
    queue: Option<Arc<dyn Queue>>,
}

impl Reader {
    /// A reader that holds every file to `limits`.
    pub fn new(limits: Limits) -> Self {
        let turns = Semaphore::new(limits.children.clamp(1, Semaphore::MAX_PERMITS));
        Self { limits, programs: Arc::default(), turns: Arc::new(turns), queue: None }
    }

    /// The same reader, with these outside programs.
    pub fn with_programs(self, programs: Programs) -> Self {
        Self { programs: Arc::new(programs), ..self }
    }

    /// The same reader, for a user who must pass `queue` before each child.
    pub fn behind(&self, queue: impl Queue + 'static) -> Self {
        Self { queue: Some(Arc::new(queue)), ..self.clone() }
    }

    /// The text of a file, by page.
    ///
    /// PDF and DOCX are known by their content. `file_name`, as the user gave it, tells text
    /// (`.txt`, `.text` or no extension) and Markdown (`.md`, `.markdown`) from other files.
    pub async fn read(&self, file: Source<'_>, file_name: &str) -> Result<Text, Error> {
        let task = Task::Read { file_name: file_name.to_owned() };
        Ok(self.run(task, file).await?.0)
    }

    /// The different placeholders of a Word template, up to one more than [`Placeholder::MOST`].
    pub async fn placeholders(&self, docx: Source<'_>) -> Result<Vec<Placeholder>, Error> {
        Ok(self.run(Task::FindPlaceholders, docx).await?.0)
    }

    /// The template with its placeholders replaced. `values` must have the name of each.
    pub async fn fill(
        &self,
        docx: Source<'_>,
        values: BTreeMap<String, String>,
    ) -> Result<Vec<u8>, Error> {
        let ((), filled) = self.run(Task::Fill { values }, docx).await?;
        Ok(filled)
    }

    /// Whether [`certify`](Self::certify) will work on this file, to be asked before anyone signs
    /// it. A scan passes. A PDF that needs a password, has a digital signature or is broken does
    /// not, nor one with an anchor for none of its `signers`, nor any other kind of file.
    pub async fn check_certifiable(&self, pdf: Source<'_>, signers: usize) -> Result<(), Error> {
        self.run(Task::CheckCertifiable { signers }, pdf).await.map(|((), _)| ())
    }

    /// The PDF with each signature drawn at its anchors or on a signature page, its form fields
    /// locked, and `certificate` on one or more new pages at the end.
    ///
    /// The result starts with the original's exact bytes, so the hash on the certificate can be
    /// checked from the signed file alone. The exception is an original whose index of objects had
    /// to be repaired, which is written out afresh.
    pub async fn certify(
        &self,
        pdf: Source<'_>,
        certificate: &Certificate,
    ) -> Result<Vec<u8>, Error> {
        let ((), certified) = self.run(Task::Certify(certificate.clone()), pdf).await?;
        Ok(certified)
    }

    /// The PDF with `room` bytes for a seal that is made `at` this time.
    pub async fn prepare_seal(
        &self,
        pdf: Source<'_>,
        room: usize,
        at: Timestamp,
    ) -> Result<Sealable, Error> {
        let (gap, pdf) = self.run::<Range<usize>>(Task::PrepareSeal { room, at }, pdf).await?;
        if pdf.get(gap.clone()).map(<[u8]>::len) != Some(2 * room + 2) {
            return Err(Unreadable::Broken.into());
        }
        Ok(Sealable { pdf, gap })
    }

    /// A name as [`certify`](Self::certify) draws it for a signature, as a PNG of 780 by 168 pixels.
    pub async fn draw_signature(&self, name: &str) -> Result<Vec<u8>, Error> {
        let task = Task::DrawSignature { name: name.to_owned() };
        let ((), image) = self.run(task, Source::Bytes(&[])).await?;
        Ok(image)
    }

    /// The size of the image that [`draw`](Self::draw) gives for each page.
    pub async fn page_sizes(&self, pdf: Source<'_>) -> Result<Vec<PageSize>, Error> {
        Ok(self.run(Task::MeasurePages, pdf).await?.0)
    }

    /// Whether every page can be drawn in full, to be asked before anyone is sent the file.
    pub async fn check_drawable(&self, pdf: Source<'_>) -> Result<(), Error> {
        // A long scan takes more time than one child has, so each says where it stopped.
        let mut next = Some(1);
        while let Some(from) = next {
            next = self.run(Task::CheckDrawable { from }, pdf).await?.0;
        }
        Ok(())
    }

    /// A page, counted from 1, as a PNG with its form values and annotations.
    pub async fn draw(&self, pdf: Source<'_>, page: u32) -> Result<Vec<u8>, Error> {
        let ((), image) = self.run(Task::Draw { page }, pdf).await?;
        Ok(image)
    }

    /// Waits until a child may start. Keep the result until it has ended.
    pub(crate) async fn turn(&self) -> io::Result<(Option<Turn>, SemaphorePermit<'_>)> {
        let own_turn = match &self.queue {
            Some(queue) => Some(queue.turn().await),
            None => None,
        };
        Ok((own_turn, self.turns.acquire().await.map_err(io::Error::other)?))
    }

    pub(crate) async fn run<T: DeserializeOwned>(
        &self,
        task: Task,
        file: Source<'_>,
    ) -> Result<(T, Vec<u8>), Error> {
        let _turn = self.turn().await?;
        let limits = self.limits;
        let mut request = serde_json::to_vec(&Request { limits, task }).map_err(io::Error::from)?;
        request.push(b'\n');
        let file: Box<dyn AsyncRead + Send + Unpin> = match file {
            Source::Path(path) => Box::new(tokio::fs::File::open(path).await?),
            Source::Bytes(bytes) => Box::new(bytes),
        };
        let output = tokio::time::timeout(limits.time, converse(request.as_slice().chain(file)))
            .await
            .map_err(|_| Unreadable::TimedOut { limit: limits.time })??;
        if !output.status.success() {
            return Err(cause_of_death(&output, limits).into());
        }
        let mut body = output.stdout;
        let head = body.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let reply: Result<T, Unreadable> =
            serde_json::from_slice(&body[..head]).map_err(io::Error::from)?;
        body.drain(..head);
        Ok((reply?, body))
    }
}

async fn converse(input: impl AsyncRead + Unpin) -> io::Result<Output> {
    let mut child = Command::new(own_executable()?)
        // The server's environment holds secrets that a parser has no use for.
        .env_clear()
        .env(child::MARKER, "1")
        // mimalloc reserves a gibibyte at a time, which would count against the memory limit.
        .env("MIMALLOC_ARENA_RESERVE", "32MiB")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let mut stdin = child.stdin.take().expect("stdin was piped");
    let feed = async move {
        let mut input = BufReader::with_capacity(64 * 1024, input);
        match tokio::io::copy_buf(&mut input, &mut stdin).await {
            // The child died first, and its exit status says why.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.map(drop),
        }
    };
    Ok(tokio::try_join!(feed, child.wait_with_output())?.1)
}

fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        // Unlike its path, this still names the running program after an upgrade replaced the file.
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}

fn cause_of_death(output: &Output, limits: Limits) -> Unreadable {
    // A failed allocation aborts like any other crash; only the runtime's last words differ.
    if String::from_utf8_lossy(&output.stderr).contains(child::ALLOCATION_FAILED) {
        Unreadable::OutOfMemory { limit_mib: limits.memory_mib }
    } else {
        Unreadable::Broken
    }
}
