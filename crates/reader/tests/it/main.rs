//! The reader as a caller sees it. Every request here starts this test binary as its child.

mod certificate;
mod docx;
mod limits;
mod page_images;
mod pdf;
mod sheet;
mod text;

use areaway_reader::{Error, Limits, Reader, Source, Text, Unreadable};

// The server's allocator, since the memory limit has to suit it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The defaults, with time enough for a loaded machine.
fn patient() -> Limits {
    let mut limits = Limits::default();
    limits.time *= 20;
    limits
}

async fn read(file: &[u8], name: &str) -> Result<Text, Unreadable> {
    Reader::new(patient()).read(Source::Bytes(file), name).await.map_err(reason)
}

fn reason(error: Error) -> Unreadable {
    match error {
        Error::Unreadable(reason) => reason,
        Error::Io(error) => panic!("the child did not run: {error}"),
    }
}

/// `supply.pdf` with another content stream on its first page.
fn pdf_drawing(
    content: Vec<u8>,
    change: impl FnOnce(&mut lopdf::Document, lopdf::ObjectId),
) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(&fixture("supply.pdf")).unwrap();
    let page = document.page_iter().next().unwrap();
    document.change_page_content(page, content).unwrap();
    change(&mut document, page);
    let mut pdf = Vec::new();
    document.save_to(&mut pdf).unwrap();
    pdf
}
