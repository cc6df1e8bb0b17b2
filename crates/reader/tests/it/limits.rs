use std::{
    io::{Cursor, Write},
    pin::Pin,
    time::Duration,
};

use areaway_reader::{Limits, Queue, Reader, Source, Turn, Unreadable};
use lopdf::{Object, Stream, dictionary};

use crate::{fixture, patient, pdf_drawing, reason};

async fn refusal(file: &[u8], name: &str, set: impl FnOnce(&mut Limits)) -> Unreadable {
    let mut limits = patient();
    set(&mut limits);
    reason(Reader::new(limits).read(Source::Bytes(file), name).await.unwrap_err())
}

/// A DOCX of a few kilobytes whose body unpacks to 3 MiB.
fn zip_bomb() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "<p><r><t>{}</t></r></p>", "a".repeat(3 << 20)).unwrap();
    zip.finish().unwrap().into_inner()
}

fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[tokio::test]
async fn a_zip_bomb_is_refused() {
    let refused = refusal(&zip_bomb(), "a.docx", |limits| limits.unpacked_mib = 2).await;
    assert_eq!(refused, Unreadable::UnpacksTooLarge { limit_mib: 2 });
    let refused = refusal(&claiming(zip_bomb(), 201 << 20), "a.docx", |_| {}).await;
    assert_eq!(refused, Unreadable::UnpacksTooLarge { limit_mib: 200 });
}

#[tokio::test]
async fn a_zip_bomb_that_understates_its_size_is_cut_off() {
    let refused =
        refusal(&claiming(zip_bomb(), 1000), "a.docx", |limits| limits.unpacked_mib = 2).await;
    assert_eq!(refused, Unreadable::Broken);
}

#[tokio::test]
async fn too_much_text_is_refused() {
    let refused = refusal(&vec![b'a'; 2 << 20], "a.txt", |limits| limits.text_mib = 1).await;
    assert_eq!(refused, Unreadable::TooMuchText { limit_mib: 1 });
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn only_a_file_that_needs_more_memory_than_the_limit_is_refused() {
    let mut limits = patient();
    limits.memory_mib = 96;
    let reader = Reader::new(limits);
    let refused = reader.read(Source::Bytes(&vec![b'a'; 100 << 20]), "a.txt").await.unwrap_err();
    assert_eq!(reason(refused), Unreadable::OutOfMemory { limit_mib: 96 });
    assert_eq!(
        reader.read(Source::Bytes(&fixture("supply.pdf")), "a.pdf").await.unwrap().pages.len(),
        2
    );
}

/// A small PDF that is minutes of work: thousands of pages that share one long content stream.
fn endless_pdf() -> Vec<u8> {
    pdf_drawing(Vec::new(), |document, first| {
        let content = b"BT /F1 9 Tf 50 50 Td <01> Tj ET\n".repeat(5000);
        let content = document.add_object(Stream::new(dictionary! {}, content));
        let mut page = document.get_dictionary(first).unwrap().clone();
        page.set("Contents", content);
        let kids: Vec<Object> =
            (0..5000).map(|_| document.add_object(page.clone()).into()).collect();
        let root = document
            .get_dictionary_mut(page.get(b"Parent").unwrap().as_reference().unwrap())
            .unwrap();
        root.set("Count", 5000);
        root.set("Kids", kids);
    })
}

#[tokio::test]
async fn slow_files_time_out_one_after_another() {
    let mut limits = patient();
    (limits.time, limits.children) = (Duration::from_millis(300), 1);
    let (reader, pdf) = (Reader::new(limits), endless_pdf());
    let read =
        async || reason(reader.clone().read(Source::Bytes(&pdf), "a.pdf").await.unwrap_err());
    let start = std::time::Instant::now();
    let refusals = tokio::join!(read(), read(), read());
    let timed_out = Unreadable::TimedOut { limit: limits.time };
    assert_eq!(refusals, (timed_out.clone(), timed_out.clone(), timed_out));
    // A lower bound, which load cannot break: side by side, the three would share one wait.
    assert!(start.elapsed() >= limits.time * 3);
}

#[derive(Debug)]
struct NoTurn;

impl Queue for NoTurn {
    fn turn(&self) -> Pin<Box<dyn Future<Output = Turn> + Send + '_>> {
        Box::pin(std::future::pending())
    }
}

#[tokio::test]
async fn whoever_waits_in_a_queue_of_their_own_keeps_no_child_from_others() {
    let mut limits = patient();
    limits.children = 1;
    let reader = Reader::new(limits);
    let waiting = reader.behind(NoTurn);
    tokio::select! {
        biased;
        _ = waiting.read(Source::Bytes(b"first"), "a.txt") => panic!("it did not wait for its turn"),
        read = reader.read(Source::Bytes(b"second"), "b.txt") => assert_eq!(read.unwrap().pages.len(), 1),
    }
}
