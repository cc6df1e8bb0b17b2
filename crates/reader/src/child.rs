//! The child's side. Standard input carries one line of JSON and then the file; standard output
//! carries one line of JSON and then the certified PDF or the image, if one was asked for.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::conversion::{comparison, inert};
use crate::{Certificate, Limits, Unreadable, certificate, page_image, text};

/// The environment variable that makes a process the child.
pub(crate) const MARKER: &str = "_AREAWAY_READER_CHILD";

/// How the Rust runtime begins its report of a failed allocation.
pub(crate) const ALLOCATION_FAILED: &str = "memory allocation";

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) limits: Limits,
    pub(crate) task: Task,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Table(crate::TableOptions),
    ListArchive,
    Unpack(crate::ArchivedFile),
    Read { file_name: String },
    FindPlaceholders,
    Fill { values: BTreeMap<String, String> },
    CheckCertifiable { signers: usize },
    ReadScan,
    MakeInert,
    Compare { docx_bytes: usize },
    Certify(Certificate),
    PrepareSeal { room: usize, at: Timestamp },
    DrawSignature { name: String },
    MeasurePages,
    CheckDrawable { from: u32 },
    Draw { page: u32 },
}

// The loader calls this before `main`, which is what lets a test binary be the child: its `main`
// belongs to the test harness.
// SAFETY: these sections hold pointers to C functions that return nothing. `take_over` needs only
// the allocator, the environment and the standard streams, all of which work before `main`.
#[allow(unsafe_code)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
#[cfg_attr(all(unix, not(target_vendor = "apple")), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = take_over;

extern "C" fn take_over() {
    if std::env::var_os(MARKER).is_none() {
        return;
    }
    // Parsers catch some of their own panics, and the parent keeps all that is printed.
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = std::panic::catch_unwind(serve);
    if matches!(&outcome, Ok(Err(error)) if error.kind() == io::ErrorKind::OutOfMemory) {
        eprintln!("{ALLOCATION_FAILED} failed");
    }
    std::process::exit(if matches!(outcome, Ok(Ok(()))) { 0 } else { 1 });
}

fn serve() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut line = String::new();
    input.read_line(&mut line)?;
    let Request { limits, task } = serde_json::from_str(&line)?;
    #[cfg(target_os = "linux")]
    confine(limits)?;
    let mut file = Vec::new();
    input.read_to_end(&mut file)?;
    match task {
        Task::Table(options) => reply(Ok(crate::table::read(&file, &options, limits)), &[]),
        Task::ListArchive => reply(Ok(crate::archive::list(&file)), &[]),
        Task::Unpack(archived) => reply_with_file(crate::archive::unpack(&archived, &file)),
        Task::Read { file_name } => reply(text::read(file, &file_name, limits), &[]),
        Task::FindPlaceholders => reply(text::template::placeholders(&file, limits), &[]),
        Task::Fill { values } => reply_with_file(text::template::fill(&file, &values, limits)),
        Task::CheckCertifiable { signers } => reply(certificate::check(file, signers), &[]),
        Task::ReadScan => reply(text::scans::read(file), &[]),
        Task::MakeInert => reply_with_file(inert::copy(&file, limits.unpacked_mib)),
        Task::Compare { docx_bytes } => {
            reply(comparison::compare(file, docx_bytes, limits.unpacked_mib), &[])
        }
        Task::Certify(certificate) => reply_with_file(certificate::append(file, &certificate)),
        Task::PrepareSeal { room, at } => match certificate::seal::prepare(file, room, at) {
            Ok(sealable) => reply(Ok(sealable.gap), &sealable.pdf),
            Err(reason) => reply::<()>(Err(reason), &[]),
        },
        Task::DrawSignature { name } => reply_with_file(certificate::preview::png(&name)),
        Task::MeasurePages => reply(page_image::sizes(file), &[]),
        Task::CheckDrawable { from } => reply(page_image::check(file, from, limits.time / 4), &[]),
        Task::Draw { page } => reply_with_file(page_image::png(file, page)),
    }
}

fn reply_with_file(file: Result<Vec<u8>, Unreadable>) -> io::Result<()> {
    match file {
        Ok(file) => reply(Ok(()), &file),
        Err(reason) => reply::<()>(Err(reason), &[]),
    }
}

fn reply<T: Serialize>(head: Result<T, Unreadable>, body: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(&serde_json::to_vec(&head)?)?;
    output.write_all(b"\n")?;
    output.write_all(body)?;
    output.flush()
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn confine(limits: Limits) -> io::Result<()> {
    for (resource, value) in [
        // Writable memory rather than address space, which would count the executable too.
        (libc::RLIMIT_DATA, limits.memory_mib.saturating_mul(crate::limits::MIB)),
        // The parent keeps the time. This ends a child whose parent was killed.
        (libc::RLIMIT_CPU, limits.time.as_secs().saturating_add(5)),
        // Only outside programs write files, and their output is then read into memory.
        (libc::RLIMIT_FSIZE, limits.unpacked_mib.max(64).saturating_mul(crate::limits::MIB)),
        (libc::RLIMIT_CORE, 0),
    ] {
        let limit = libc::rlimit { rlim_cur: value as _, rlim_max: value as _ };
        // SAFETY: `limit` is a valid `rlimit` that outlives the call.
        if unsafe { libc::setrlimit(resource, &limit) } != 0 {
            let error = io::Error::last_os_error();
            // Refused only when the operator's own limit is lower, which serves as well.
            if error.kind() != io::ErrorKind::PermissionDenied {
                return Err(error);
            }
        }
    }
    Ok(())
}
