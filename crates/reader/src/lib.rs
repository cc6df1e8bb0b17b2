//! Reads the text of PDF, DOCX, Markdown and text files, draws the pages of PDFs, and adds
//! signatures and signing certificates to them.
//!
//! Files come from outside, so no parser runs in the calling process. Each request starts the
//! running executable again as a child under [`Limits`]; a file that loops, explodes or crashes a
//! parser costs that child and comes back as an [`Unreadable`] reason. Any binary that links this
//! crate can be the child, test binaries too, and `main` has nothing to call.
//!
//! LibreOffice and Tesseract, where a reader has those [`Programs`], run under the same limits.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.
//!
//! ```no_run
//! use areaway_reader::{Error, Limits, Reader, Source};
//!
//! # async fn example() -> Result<(), Error> {
//! let reader = Reader::new(Limits::default());
//! match reader.read(Source::Path("/srv/files/4f1c".as_ref()), "Lease.pdf").await {
//!     Ok(text) => println!("{} pages", text.pages.len()),
//!     Err(Error::Unreadable(reason)) => println!("kept without text: {reason}"),
//!     Err(error) => return Err(error),
//! }
//! # Ok(()) }
//! ```

mod archive;
mod certificate;
mod child;
mod conversion;
mod error;
mod limits;
mod page_image;
mod pdf;
mod program;
mod reader;
mod recognition;
mod table;
mod text;
mod typeset;

pub use archive::ArchivedFile;
pub use certificate::seal::Sealable;
pub use certificate::{Certificate, CertificateEvent, CertificateSigner};
pub use conversion::{Conversion, Difference};
pub use error::{Error, Unreadable};
pub use limits::Limits;
pub use page_image::PageSize;
pub use program::Programs;
pub use reader::{Queue, Reader, Source, Turn};
pub use table::{Cell, Sheet, SheetRow, TableOptions};
pub use text::template::Placeholder;
pub use text::{Format, Note, NoteKind, Text, Warning, WarningKind, name_pages};
