//! Where a version's text is not what a person sees in its file.

use areaway_lists::prelude::*;
use areaway_reader::{Format, NoteKind, Text, WarningKind, name_pages};
use areaway_search::Coverage;
use serde::Deserialize;

use crate::DocumentVersion;

const NOT_READ_AGAIN: &str = "An earlier release read this version, and may have missed or \
                              misread parts of it. Look at the file itself.";

/// What is kept with a version. It holds nothing from the file, since the audit copies it.
#[output]
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Findings {
    /// Sentences for a person.
    pub(crate) warnings: Vec<String>,
    /// Whether a search can miss words that a person sees.
    has_gaps: bool,
    /// The pages whose text was recognised from a scan, here or by whoever made the file.
    #[serde(default)]
    pub(crate) recognised: Vec<u32>,
    #[serde(default)]
    pub(crate) awaits_recognition: bool,
}

impl Findings {
    pub(crate) fn of(text: &Text) -> Self {
        let mut warnings: Vec<_> = text.warnings.iter().map(ToString::to_string).collect();
        let mut commented = Vec::new();
        let mut changed = Vec::new();
        for note in &text.notes {
            match note.kind {
                NoteKind::Comment => commented.push(note.page),
                NoteKind::Insertion | NoteKind::Deletion => changed.push(note.page),
            }
        }
        if !changed.is_empty() {
            warnings.push(format!(
                "Tracked changes on {} have not been accepted. The text reads as if they had been.",
                name_pages(&changed)
            ));
        }
        if !commented.is_empty() {
            warnings.push(format!(
                "There are comments on {}, which are not part of the text.",
                name_pages(&commented)
            ));
        }
        let has_gaps = text.warnings.iter().any(|warning| {
            matches!(warning.kind, WarningKind::NotRead | WarningKind::UnknownCharacters)
        });
        let has_scans =
            text.format == Format::Pdf && !text.pages_with(WarningKind::NotRead).is_empty();
        let recognised = text.pages_with(WarningKind::Recognised);
        Self { warnings, has_gaps, recognised, awaits_recognition: has_scans }
    }

    /// For a file that has no text at all.
    pub(crate) fn unreadable(why: String) -> Self {
        Self { warnings: vec![why], has_gaps: true, ..Self::default() }
    }

    /// For a file that an earlier release could read, and whose text from then is kept.
    pub(crate) fn not_read_again(mut unreadable: Self) -> Self {
        unreadable.warnings.insert(0, NOT_READ_AGAIN.into());
        unreadable
    }

    pub(crate) fn coverage(&self) -> Coverage {
        if self.has_gaps { Coverage::Partial } else { Coverage::Whole }
    }

    /// Puts these on a version, and as one text in its `warning`.
    pub(crate) fn patch(&self) -> Patch<DocumentVersion> {
        let warning = (!self.warnings.is_empty()).then(|| self.warnings.join(" "));
        DocumentVersion::WARNING
            .to(warning)
            .set(DocumentVersion::FINDINGS, Json(self.clone()))
            .set(DocumentVersion::AWAITS_RECOGNITION, self.awaits_recognition.then_some(true))
    }
}

/// Where the text of a version that has been loaded is not what a person sees: hidden text, pages
/// that were not read, pending changes and the like. Each is a sentence that names its pages.
pub async fn version_warnings(
    area: &mut Area<Read>,
    version: &Record<DocumentVersion>,
) -> Result<Vec<String>> {
    let version = area.unrestricted().get(version.id).await?.into_inner();
    Ok(match version.findings {
        Some(Json(findings)) => findings.warnings,
        None => version.warning.into_iter().chain([NOT_READ_AGAIN.into()]).collect(),
    })
}

/// The pages of a version that has been loaded whose text was recognised from a scan.
pub async fn recognised_pages(
    area: &mut Area<Read>,
    version: &Record<DocumentVersion>,
) -> Result<Vec<u32>> {
    let version = area.unrestricted().get(version.id).await?.into_inner();
    Ok(version.findings.map(|Json(findings)| findings.recognised).unwrap_or_default())
}
