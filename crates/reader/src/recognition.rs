//! The text of scanned pages, through Tesseract.

use std::io;
use std::path::Path;

use crate::child::Task;
use crate::program::Workspace;
use crate::{Error, Reader, Source, Text, Unreadable};

impl Reader {
    /// Whether the reader has Tesseract.
    pub fn recognises(&self) -> bool {
        self.programs.tesseract.is_some()
    }

    /// Where Tesseract is and what it reads, or an error if it lacks one of the languages.
    pub async fn recogniser(&self) -> Result<String, Error> {
        let tesseract = self.tesseract()?;
        let languages = &self.programs.languages;
        let printed = self.ask_program(tesseract, "--list-langs").await?;
        let installed: Vec<_> = printed.lines().skip(1).collect();
        if let Some(missing) = languages.split('+').find(|it| !installed.contains(it)) {
            let installed = installed.join(", ");
            let problem = format!("Tesseract has no language {missing:?}, only {installed}");
            return Err(io::Error::other(problem).into());
        }
        Ok(format!("Tesseract at {}, for {languages}", tesseract.display()))
    }

    /// As [`read`](Self::read), but a PDF with no text gives its empty pages.
    pub async fn read_scan(&self, pdf: Source<'_>) -> Result<Text, Error> {
        Ok(self.run(Task::ReadScan, pdf).await?.0)
    }

    /// The text that is recognised on a page, counted from 1, for [`Text::add_recognised`].
    pub async fn recognise(&self, pdf: Source<'_>, page: u32) -> Result<String, Error> {
        let image = self.draw(pdf, page).await?;
        let workspace = Workspace::new()?;
        tokio::fs::write(workspace.path("page.png"), image).await?;
        let languages = self.programs.languages.as_str();
        // That mode also turns a page that was scanned sideways or upside down.
        let arguments = ["page.png", "page", "-l", languages, "--psm", "1", "--dpi", "200"];
        if !self.run_program(self.tesseract()?, &arguments, &workspace).await? {
            return Err(Unreadable::Broken.into());
        }
        Ok(tokio::fs::read_to_string(workspace.path("page.txt")).await?)
    }

    fn tesseract(&self) -> io::Result<&Path> {
        self.programs.tesseract.as_deref().ok_or_else(|| io::Error::other("there is no Tesseract"))
    }
}
