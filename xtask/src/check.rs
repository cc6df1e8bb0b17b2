//! `check-annotations`: core's rules over the linked registry, and one about linking itself.

use std::path::Path;

use anyhow::{Error, Result, ensure};
use areaway_core::host::{Registry, Report, Settings};

use crate::shell::root;

/// The registry with every optional tool switched on.
pub(crate) fn registry() -> Result<Registry> {
    Registry::link(&Settings { self_service_areas: true, ..Settings::default() })
        .map_err(Error::msg)
}

pub(crate) fn run() -> Result<()> {
    let registry = registry()?;
    let report = report(&registry, &root().join("crates/domains"))?;
    report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    report.errors.iter().for_each(|error| eprintln!("error: {error}"));
    ensure!(report.errors.is_empty(), "the catalogue breaks the rules above");
    println!(
        "{} tools pass. Names, descriptions and input schemas take {} bytes, the listing {}.",
        registry.tools().len(),
        report.planner_bytes,
        report.listing_bytes
    );
    Ok(())
}

fn report(registry: &Registry, domains: &Path) -> Result<Report> {
    let mut report = registry.check();
    for entry in std::fs::read_dir(domains)? {
        let entry = entry?;
        let folder = entry.file_name().display().to_string();
        let name = folder.replace('-', "_");
        if entry.path().join("Cargo.toml").exists() && !registry.domains().contains(&name.as_str())
        {
            report.errors.push(format!(
                "crates/domains/{folder} is not linked: add `areaway-{folder}` to \
                 crates/app/Cargo.toml and `use areaway_{name} as _;` to crates/app/src/lib.rs, \
                 and name it \"{name}\" in its `domain!`"
            ));
        }
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_catalogue_passes() {
        let report = report(&registry().unwrap(), &root().join("crates/domains")).unwrap();
        assert_eq!(report.errors, [""; 0]);
    }

    /// Domains that a company adds only make `check-annotations` warn.
    #[test]
    fn the_shipped_domains_stay_within_the_size_budget() {
        let shipped = "approvals areas audit auth cards contacts documents extraction folders \
                       forms imports reviews signatures uploads workflows";
        let mut tools = registry().unwrap().tools().to_vec();
        tools.retain(|tool| shipped.split(' ').any(|name| name == tool.domain));
        let report = areaway_core::host::check_tools(&tools, |_, _| true);
        assert_eq!(report.warnings, [""; 0]);
        assert!(report.planner_bytes <= 110_000, "{} bytes", report.planner_bytes);
    }

    #[test]
    fn a_domain_crate_that_is_not_linked_fails() {
        let domains = tempfile::tempdir().unwrap();
        for name in ["contacts", "purchase-orders"] {
            std::fs::create_dir(domains.path().join(name)).unwrap();
            std::fs::write(domains.path().join(name).join("Cargo.toml"), "").unwrap();
        }
        let errors = report(&registry().unwrap(), domains.path()).unwrap().errors;
        let [error] = errors.as_slice() else { panic!("expected one error: {errors:?}") };
        assert!(error.starts_with("crates/domains/purchase-orders is not linked"), "{error}");
        assert!(error.contains("use areaway_purchase_orders as _;"), "{error}");
    }
}
