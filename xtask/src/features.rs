//! `check-features`: every command asks for the same third-party features, so that none of them
//! compiles a dependency again.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo};

/// For each package, each set of features that it is built with.
type Builds = BTreeMap<String, BTreeSet<String>>;

pub(crate) fn run() -> Result<()> {
    let whole = builds(&["--workspace"])?;
    let mut commands = vec![vec!["--package", "areaway-app", "--edges", "no-dev"]];
    let users = ["--workspace", "--invert", "areaway-features", "--format", "{p}"];
    let users = cargo("tree").args(users).args(["--prefix", "none"]).read()?;
    let users: BTreeSet<_> = users.lines().filter_map(|line| line.split(' ').next()).collect();
    commands.extend(users.into_iter().map(|member| vec!["--package", member]));

    let mut differing = BTreeSet::new();
    for arguments in commands {
        for (package, sets) in builds(&arguments)? {
            if whole.get(&package).is_some_and(|all| *all != sets || all.len() > 1) {
                differing.insert(package);
            }
        }
    }
    for package in &differing {
        let all = whole[package].iter().flat_map(|set| set.split(',')).filter(|it| !it.is_empty());
        eprintln!("{package}: features = {:?}", Vec::from_iter(BTreeSet::from_iter(all)));
    }
    ensure!(
        differing.is_empty(),
        "these are compiled more than once; ask for them in crates/features/Cargo.toml, under \
         [build-dependencies] too if a macro or a build script uses them"
    );
    println!("Each of {} dependencies is compiled once.", whole.len());
    Ok(())
}

fn builds(arguments: &[&str]) -> Result<Builds> {
    let tree = cargo("tree").args(arguments).args(["--prefix=none", "--format={p}|{f}"]).read()?;
    let mut builds = Builds::new();
    for line in tree.lines().filter(|line| !line.starts_with("areaway-")) {
        if let Some((package, features)) = line.trim_end_matches(" (*)").split_once('|') {
            builds.entry(package.into()).or_default().insert(features.into());
        }
    }
    Ok(builds)
}
