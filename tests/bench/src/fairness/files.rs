//! Files that are small to send and much work to read.

use std::io::{Cursor, Write};

use anyhow::Result;
use bytes::Bytes;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const SENTENCE: &str = "The supplier shall deliver the goods within thirty days of each order.";

/// Every page shows the same 45 lines.
pub(super) fn pdf(pages: usize) -> Bytes {
    const FIRST_PAGE: usize = 5;
    let text = format!("BT 16 TL 64 780 Td /F 11 Tf {} ET", format!("({SENTENCE}) ' ").repeat(45));
    let kids: Vec<_> = (0..pages).map(|page| format!("{} 0 R", FIRST_PAGE + page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {pages} /Kids [{}] >>", kids.join(" ")),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
        format!("<< /Length {} >>\nstream\n{text}\nendstream", text.len()),
    ];
    let page = "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R \
                /Resources << /Font << /F 3 0 R >> >> >>";
    objects.extend(vec![page.to_owned(); pages]);

    let size = objects.len() + 1;
    let mut file = String::from("%PDF-1.4\n");
    let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}", file.len());
    format!("{file}{index}{trailer}\n%%EOF\n").into()
}

/// It holds about this much text, and is a three-hundredth of that in size.
pub(super) fn docx(text_bytes: usize) -> Result<Bytes> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let paragraph = format!("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", SENTENCE.repeat(20));
    let body = paragraph.repeat(text_bytes / paragraph.len());
    let document = format!(
        r#"<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>"#
    );
    let relationships = format!(
        r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="main" Target="word/document.xml" Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument"/></Relationships>"#
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("_rels/.rels", relationships), ("word/document.xml", document)] {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(content.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner().into())
}
