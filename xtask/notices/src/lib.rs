//! Gathers the licence notices of what the server links, from the crates' own packages.
//!
//! It is apart from `xtask`, which links the server, so that the image's build can run it without
//! compiling the server twice.

mod packages;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail};

use crate::packages::{Package, Text};

const HEADING: &str = "\
Third-party notices

Areaway includes the software, fonts and data below. Some are only in a build with the feature
`otlp`. Each text follows the list of the packages that it came with.
";
const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// The text of `THIRD-PARTY-NOTICES.txt`. Fails if a crate's licence text cannot be had.
pub fn gather() -> Result<String> {
    render(&packages::linked(Path::new(FOLDER))?)
}

fn render(packages: &[Package]) -> Result<String> {
    // Hundreds of crates have the same text, which is given once.
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in packages {
        for text in texts_of(package, packages)? {
            let Package { name, version, licence, .. } = package;
            let user = format!("{name} {version} ({licence}): {}", text.origin);
            users.entry(text.body).or_default().push(user);
        }
    }
    let mut sections: Vec<(String, Vec<String>)> = users.into_iter().collect();
    sections.sort_by(|one, other| one.1.cmp(&other.1));

    let rule = "=".repeat(80);
    let mut notices = HEADING.to_owned();
    writeln!(notices, "\n{rule}\n{}", include_str!("../texts/outside-crates.txt").trim_end())?;
    for (body, users) in sections {
        writeln!(notices, "\n{rule}\n{}\n\n{body}", users.join("\n"))?;
    }
    Ok(notices)
}

fn texts_of(package: &Package, all: &[Package]) -> Result<Vec<Text>> {
    if package.is_ours || !package.texts.is_empty() {
        return Ok(package.texts.clone());
    }
    let kept = Path::new(FOLDER).join(format!("texts/{}.txt", package.name));
    if kept.exists() {
        return Ok(vec![Text::read(&kept, "its package has no licence file")?]);
    }
    // Of several crates in one repository, often only one packs the file at its root.
    let mut siblings = all.iter().filter(|other| other.repository == package.repository);
    if package.repository.is_some()
        && let Some(sibling) = siblings.find(|other| !other.texts.is_empty())
    {
        let origin = format!("as {}, from the same repository", sibling.name);
        let borrowed = |text: &Text| Text { origin: origin.clone(), body: text.body.clone() };
        return Ok(sibling.texts.iter().map(borrowed).collect());
    }
    // Unlike the MIT and BSD licences, this one has no copyright line to fill in.
    if package.licence.split(" OR ").any(|choice| choice == "Apache-2.0") {
        let standard = Path::new(FOLDER).join("../../LICENSE-APACHE");
        return Ok(vec![Text::read(&standard, "used under the standard Apache-2.0")?]);
    }
    bail!(
        "the package of {name} {} has no licence text; copy it, with its copyright line, from \
         the crate's repository into xtask/notices/texts/{name}.txt",
        package.version,
        name = package.name,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notices_cover_crates_their_c_code_and_the_fonts() {
        let notices = gather().unwrap();
        let expected = [
            "Tokio Contributors",
            "aws-lc/third_party/fiat/LICENSE",
            "Microsoft Corporation, Daan Leijen",
            "SQLite is in the public domain",
            "assets/LICENSE_FOXIT",
            "Bitstream, Inc.",
            "SIL OPEN FONT LICENSE",
            "Andreas Fuchs",
        ];
        for text in expected {
            assert!(notices.contains(text), "{text}");
        }
        assert!(!notices.contains("\ninsta "), "only the tests link it");
    }

    #[test]
    fn a_crate_whose_text_cannot_be_had_stops_the_release() {
        let bare = |licence: &str| Package {
            name: "bare".into(),
            version: "1.0.0".into(),
            licence: licence.into(),
            repository: None,
            is_ours: false,
            texts: Vec::new(),
        };
        for licence in ["MIT", "MIT AND Apache-2.0", ""] {
            let refusal = render(&[bare(licence)]).unwrap_err().to_string();
            assert!(refusal.contains("xtask/notices/texts/bare.txt"), "{refusal}");
        }
        assert!(render(&[bare("MIT OR Apache-2.0")]).unwrap().contains("Apache License"));
    }
}
