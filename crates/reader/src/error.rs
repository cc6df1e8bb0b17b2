use serde::{Deserialize, Serialize};

/// Why a request to the [`Reader`](crate::Reader) failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is at fault. Show the reason to whoever sent it.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    /// The server is at fault: it could not open the path or start the child. A retry may help.
    #[error("could not run the file reader: {0}")]
    Io(#[from] std::io::Error),
}

/// What is wrong with a file. `Display` gives the cause and the remedy, written for a person, and
/// never repeats the file's content.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Unreadable {
    /// Not a kind of file that is read.
    #[error(
        "Only PDF, Word (.docx), Markdown (.md) and text (.txt) files can be read. \
         Save the file in one of those formats and upload it again."
    )]
    Unsupported,
    /// Named as a PDF, or given for a certificate, but something else.
    #[error("The file is not a PDF. Export it as a PDF and upload that.")]
    NotPdf,
    /// Needs a password to open.
    #[error("The file is protected by a password. Remove the protection and upload it again.")]
    Encrypted,
    /// Given for a certificate, whose pages would void the signature that it has.
    #[error(
        "The PDF has a digital signature, which adding a page would invalidate. \
         Upload a copy without that signature, or have everyone sign it digitally elsewhere."
    )]
    DigitallySigned,
    /// Given for signing, with an anchor for a signer that there is not.
    #[error(
        "Page {page} has the anchor [[sign:{position}]], but there is no signer {position}: \
         signers count from 1, and this sending has {signers}. Add the signer, or remove the anchor."
    )]
    AnchorWithoutSigner {
        /// The first such page, from 1.
        page: u32,
        /// The number in the anchor.
        position: usize,
        /// How many signers there are.
        signers: usize,
    },
    /// Given for signing, with an anchor such as `[[sign:buyer]]`.
    #[error(
        "Page {page} has a signature anchor without a signer's number. \
         Write [[sign:1]] for the first signer, [[sign:2]] for the second, and so on."
    )]
    AnchorWithoutNumber {
        /// The first such page, from 1.
        page: u32,
    },
    /// A page would be shown with something missing.
    #[error(
        "Page {page} cannot be drawn in full: a font, a picture or its content is missing or \
         damaged. Export the PDF again with its fonts embedded, or print it to a new PDF."
    )]
    Undrawable {
        /// The first such page, from 1.
        page: u32,
    },
    /// Cut short, corrupt, or not what its name says.
    #[error(
        "The file is damaged, or is not what its name says. \
         Save it again from the program that made it and upload the new copy."
    )]
    Broken,
    /// A PDF with no text on any page.
    #[error(
        "The PDF holds no text, so it is probably a scan. \
         Run text recognition (OCR) on it, or upload the file that it was printed from."
    )]
    Scanned,
    /// A Word file, given for conversion, that is still under review.
    #[error(
        "The file has comments or pending tracked changes. \
         Accept or reject the changes, delete the comments, and upload it again."
    )]
    MarkedUp,
    /// A Word file, given for conversion, part of which is another file that was not read.
    #[error(
        "Part of the file is another document, which Word merges in when it opens it. \
         Save it from Word as one document, or as a PDF, and upload that."
    )]
    Composite,
    /// A Word file of which LibreOffice made no PDF.
    #[error(
        "LibreOffice could not convert the file, or needed more memory than it may have. \
         Export it as a PDF and upload that."
    )]
    NotConverted,
    /// A file with nothing to read.
    #[error("The file holds no text.")]
    Empty,
    /// Text that is neither UTF-8 nor marked by a byte order mark.
    #[error("The file is not valid UTF-8 text. Save it as UTF-8 and upload it again.")]
    Undecodable,
    /// Past [`Limits::unpacked_mib`](crate::Limits::unpacked_mib).
    #[error(
        "The file unpacks to more than the limit of {limit_mib} MiB for an unpacked DOCX. \
         Remove large pictures, or split it."
    )]
    UnpacksTooLarge {
        /// The limit in force.
        limit_mib: u64,
    },
    /// Past [`Limits::text_mib`](crate::Limits::text_mib).
    #[error("The file holds more than the limit of {limit_mib} MiB of text. Split it.")]
    TooMuchText {
        /// The limit in force.
        limit_mib: u64,
    },
    /// Past [`Limits::time`](crate::Limits::time).
    #[error(
        "Reading the file took longer than the limit of {limit:?}. Split it, or export it again."
    )]
    TimedOut {
        /// The limit in force.
        limit: std::time::Duration,
    },
    /// Past [`Limits::memory_mib`](crate::Limits::memory_mib).
    #[error(
        "Reading the file needed more than the limit of {limit_mib} MiB of memory. \
         Split it, or export it again."
    )]
    OutOfMemory {
        /// The limit in force.
        limit_mib: u64,
    },
}

/// For `map_err`: a parser's own message is of no use to a person, and may quote the file.
pub(crate) fn broken<E>(_: E) -> Unreadable {
    Unreadable::Broken
}
