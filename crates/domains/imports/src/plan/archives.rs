//! Finds the files that rows name among those in the ZIP archives.

use std::collections::{HashMap, HashSet};

use areaway_core::{Limits, fold};
use areaway_lists::prelude::*;
use areaway_reader::ArchivedFile;
use areaway_uploads::{Upload, tidy_file_name};

use super::columns::Table;
use crate::origin::fingerprint;
use crate::report::Layout;
use crate::row::{Property, Row, RowFile, quoted};

const MOST_FILES: usize = 50_000;
/// A row's files are read in one attempt of a job.
const MOST_FILES_IN_A_ROW: usize = 10;
const UNUSED_FILES_NAMED: usize = 20;

#[derive(Default)]
pub(super) struct Archives {
    is_given: bool,
    files: Vec<(Id<Upload>, ArchivedFile)>,
    /// Each file's folder, as [`key`] gives it.
    folders: Vec<String>,
    /// By the whole path, as [`key`] gives it.
    by_path: HashMap<String, Vec<usize>>,
    /// By the name, and by the name without its extension.
    by_name: HashMap<String, Vec<usize>>,
    used: HashSet<usize>,
}

/// A path whatever its letter case, its slashes and the form of its accents.
fn key(path: &str) -> String {
    let folded = fold(path);
    let parts = folded.split(['/', '\\']).map(str::trim).filter(|it| !matches!(*it, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

fn folder_and_name(key: &str) -> (&str, &str) {
    key.rsplit_once('/').unwrap_or(("", key))
}

/// Whether one folder's path is the end of the other's.
fn could_be_same(one: &str, other: &str) -> bool {
    let is_end = |long: &str, short: &str| {
        short.is_empty()
            || long.strip_suffix(short).is_some_and(|it| it.is_empty() || it.ends_with('/'))
    };
    is_end(one, other) || is_end(other, one)
}

impl Archives {
    pub(super) fn add(&mut self, archive: Id<Upload>, files: Vec<ArchivedFile>) -> Result<()> {
        self.is_given = true;
        if self.files.len() + files.len() > MOST_FILES {
            refuse!(Limit, "The ZIPs of one import hold at most {MOST_FILES} files.");
        }
        for file in files {
            let at = self.files.len();
            let path = key(&file.path);
            let (folder, name) = folder_and_name(&path);
            self.folders.push(folder.into());
            if let Some((stem, _)) = name.rsplit_once('.') {
                self.by_name.entry(stem.into()).or_default().push(at);
            }
            self.by_name.entry(name.into()).or_default().push(at);
            self.by_path.entry(path).or_default().push(at);
            self.files.push((archive, file));
        }
        Ok(())
    }

    /// Gives each row its files, or a problem, and notes those that no row names.
    pub(super) fn hand_out(
        &mut self,
        table: &Table,
        rows: &mut [Row],
        limits: &Limits,
        layout: &mut Layout,
    ) -> Result<()> {
        let has_column = table.column(Property::File).is_some();
        for row in rows.iter_mut() {
            for property in [Property::File, Property::Attachments] {
                let Some(cell) = row.get(property).map(str::to_owned) else { continue };
                if !self.is_given {
                    refuse!(
                        InvalidArguments,
                        "Row {} names the file {}. Give the ZIP in zipUploadIds, or map that \
                         column to `ignore` in `columns`.",
                        row.number,
                        quoted(&cell)
                    );
                }
                for name in self.names_in(&cell).into_iter().take(MOST_FILES_IN_A_ROW + 1) {
                    self.attach(row, name, property, limits);
                }
            }
            if self.is_given && !has_column {
                self.attach_namesake(row, limits);
            }
            if row.files.len() > MOST_FILES_IN_A_ROW {
                row.problems.push(format!("A row can have at most {MOST_FILES_IN_A_ROW} files."));
            }
        }
        let files = rows.iter().flat_map(|row| &row.files);
        let bytes = files.fold(0_u64, |sum, file| sum.saturating_add(file.entry.size));
        if bytes > limits.unfiled_upload_bytes {
            refuse!(
                Limit,
                "The rows' files unpack to more than one import takes (unfiled_upload_bytes = {}). \
                 Split the spreadsheet.",
                limits.unfiled_upload_bytes
            );
        }
        layout.notes.extend(self.note_on_unused());
        Ok(())
    }

    /// A cell may list several files, though a file's name may itself have a semicolon or a comma.
    fn names_in<'a>(&self, cell: &'a str) -> Vec<&'a str> {
        let split = |separators: &[char]| -> Vec<&'a str> {
            cell.split(separators).map(str::trim).filter(|name| !name.is_empty()).collect()
        };
        let is_known = |name: &&str| self.by_name.contains_key(folder_and_name(&key(name)).1);
        let without_commas = split(&['\n', '|', ';']);
        let ways = [without_commas.clone(), split(&['\n']), split(&['\n', '|', ';', ','])];
        ways.into_iter().find(|names| names.iter().all(is_known)).unwrap_or(without_commas)
    }

    /// With no column for it, a row's file is the one that has its reference or title as its name.
    fn attach_namesake(&mut self, row: &mut Row, limits: &Limits) {
        let names = [row.get(Property::Reference), row.get(Property::Title)];
        let found = names.into_iter().flatten().find(|name| self.by_name.contains_key(&key(name)));
        match found.map(str::to_owned) {
            Some(name) => self.attach(row, &name, Property::File, limits),
            None => {
                row.warnings.push("No file has the row's reference or title as its name.".into())
            }
        }
    }

    fn attach(&mut self, row: &mut Row, named: &str, property: Property, limits: &Limits) {
        match self.find(named, property, limits) {
            Ok(file) if row.files.iter().any(|it| fingerprint(it) == fingerprint(&file)) => {}
            Ok(file) => row.files.push(file),
            Err(why) => row.problems.push(format!("The file {} {why}.", quoted(named))),
        }
    }

    fn find(
        &mut self,
        named: &str,
        property: Property,
        limits: &Limits,
    ) -> Result<RowFile, String> {
        let path = key(named);
        let (folder, name) = folder_and_name(&path);
        // A bare name does not say that it means the file at the top.
        let mut found = match self.by_path.get(&path).filter(|_| !folder.is_empty()) {
            Some(exact) => exact.clone(),
            None => self.by_name.get(name).cloned().unwrap_or_default(),
        };
        found.retain(|at| could_be_same(folder, &self.folders[*at]));
        let is_at_top = |at: &usize| self.files[*at].1.path == named.trim_start_matches("./");
        if named.starts_with("./") && found.iter().any(is_at_top) {
            found.retain(is_at_top);
        }

        let (archive, entry) = self.files[*found.first().ok_or("is not in the ZIP")?].clone();
        let mut others = found.iter().map(|at| &self.files[*at].1);
        if let Some(other) = others.find(|it| (it.size, it.crc32) != (entry.size, entry.crc32)) {
            return Err(format!(
                "could be {} or {}; write its folder too, or ./ for none",
                quoted(&entry.path),
                quoted(&other.path)
            ));
        }
        self.used.extend(found);
        if entry.size == 0 {
            return Err("is empty".into());
        }
        if entry.size > limits.upload_bytes {
            return Err(format!("is too large (upload_bytes = {})", limits.upload_bytes));
        }
        let name = tidy_file_name(&entry.path).ok_or("has a name that cannot be used")?;
        Ok(RowFile { archive, entry, name, is_attachment: property == Property::Attachments })
    }

    fn note_on_unused(&self) -> Option<String> {
        let unused = self.files.iter().enumerate().filter(|(at, _)| !self.used.contains(at));
        let named: Vec<_> =
            unused.take(UNUSED_FILES_NAMED).map(|(_, (_, file))| quoted(&file.path)).collect();
        let count = self.files.len() - self.used.len();
        let more = if count > named.len() { " and more" } else { "" };
        (count > 0).then(|| {
            format!(
                "No row names {count} of the files, which are left out: {}{more}.",
                named.join(", ")
            )
        })
    }
}
