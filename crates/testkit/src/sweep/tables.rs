//! The migrated tables match their declarations, and each is walled or says why not.

use areaway_cli::host::Database;
use areaway_core::host::Gate;
use areaway_store::Reach;

pub(super) async fn findings(gate: &Gate) -> Vec<String> {
    let declared: Vec<_> = gate.registry().tables().into_iter().map(|(_, table)| table).collect();
    let mut tx = gate.store().read(Reach::AllAreas).await.expect("the database answers");
    let draft = tx.draft(&declared).await.expect("the tables can be listed");
    let tables = tx.describe().await.expect("the tables can be listed");
    tx.commit().await.expect("a read ends");

    let unmigrated = draft.differences.iter();
    let mut findings: Vec<_> =
        unmigrated.map(|it| format!("{it}; run `cargo xtask new-migration`")).collect();
    let owners = Database::migrations(gate.registry()).into_iter();
    let mut excused: Vec<_> =
        owners.flat_map(|owner| owner.unwalled).map(|(name, _)| *name).collect();
    excused.extend(declared.iter().filter(|table| !table.in_area).map(|table| table.name.as_str()));
    excused.push("schema_migrations");
    for (name, table) in &tables {
        let walled = table.in_area() && (table.secured || !gate.store().is_postgres());
        if !walled && !excused.contains(&name.as_str()) {
            findings.push(format!(
                "table `{name}` has no area wall; give it `area_id`, or a reason under `unwalled`"
            ));
        }
        for (target, _) in table.foreign_keys.iter().filter(|(_, with_area)| !with_area) {
            if tables.get(target).is_some_and(|target| target.in_area()) {
                findings
                    .push(format!("the key from `{name}` to `{target}` must include `area_id`"));
            }
        }
    }
    findings
}
