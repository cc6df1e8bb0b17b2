//! Word to PDF, through LibreOffice.
//!
//! Neither the file nor the result is trusted. LibreOffice gets a copy from which everything that
//! reaches outside the file has been removed, and its PDF counts only if it has the file's words.

mod boxes;
pub(crate) mod comparison;
pub(crate) mod inert;
mod wording;

use std::io;

use url::Url;

pub use self::comparison::Difference;
use crate::child::Task;
use crate::program::Workspace;
use crate::{Error, Reader, Source, Unreadable};

/// A second guard behind the inert copy: no macros, and no links to other files.
const SETTINGS: &str = include_str!("conversion/registrymodifications.xcu");
/// Otherwise LibreOffice goes by the content, which may pass for another format as well.
const FROM_WORD: &str = "--infilter=MS Word 2007 XML";
/// A form field is printed with its value, so that nobody can change it.
const TO_PDF: &str =
    r#"pdf:writer_pdf_Export:{"ExportFormFields":{"type":"boolean","value":"false"}}"#;

/// What came of converting a Word file.
#[derive(Debug)]
pub enum Conversion {
    /// A PDF with the same words.
    Faithful(Vec<u8>),
    /// The PDF's words were not the file's.
    Differs(Difference),
    /// The file could be converted, but the reader has no LibreOffice.
    NoConverter,
}

impl Reader {
    /// A DOCX as a PDF. One with comments or pending tracked changes is not converted.
    pub async fn convert(&self, docx: &[u8]) -> Result<Conversion, Error> {
        let ((), inert) = self.run(Task::MakeInert, Source::Bytes(docx)).await?;
        let Some(libreoffice) = &self.programs.libreoffice else {
            return Ok(Conversion::NoConverter);
        };
        let workspace = Workspace::new()?;
        tokio::fs::write(workspace.path("document.docx"), inert).await?;
        tokio::fs::create_dir_all(workspace.path("profile/user")).await?;
        tokio::fs::write(workspace.path("profile/user/registrymodifications.xcu"), SETTINGS)
            .await?;
        let profile = Url::from_file_path(workspace.path("profile"))
            .map_err(|()| io::Error::other("the temporary directory has no absolute path"))?;
        let profile = format!("-env:UserInstallation={profile}");
        let arguments =
            [profile.as_str(), "--headless", FROM_WORD, "--convert-to", TO_PDF, "document.docx"];
        let succeeded = self.run_program(libreoffice, &arguments, &workspace).await?;

        // It also reports success when it could not open the file.
        let output = workspace.path("document.pdf");
        if !succeeded || !tokio::fs::try_exists(&output).await? {
            return Err(Unreadable::NotConverted.into());
        }
        let pdf = tokio::fs::read(&output).await?;
        let both = [docx, pdf.as_slice()].concat();
        let task = Task::Compare { docx_bytes: docx.len() };
        let difference: Option<Difference> = self.run(task, Source::Bytes(&both)).await?.0;
        Ok(match difference {
            Some(difference) => Conversion::Differs(difference),
            None => Conversion::Faithful(pdf),
        })
    }

    /// Whether it has LibreOffice, to [`convert`](Self::convert) with.
    pub fn converts(&self) -> bool {
        self.programs.libreoffice.is_some()
    }

    /// LibreOffice's name and version, if the reader has it.
    pub async fn converter(&self) -> Result<Option<String>, Error> {
        let Some(libreoffice) = &self.programs.libreoffice else { return Ok(None) };
        let printed = self.ask_program(libreoffice, "--version").await?;
        let name: Vec<_> = printed.split_whitespace().take(2).collect();
        Ok(Some(format!("{} at {}", name.join(" "), libreoffice.display())))
    }
}
