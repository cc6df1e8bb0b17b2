use std::path::Path;

use areaway_scaffold::Domain;

const FILES: [(&str, &str); 3] = [
    (
        "Cargo.toml",
        "members = [\"crates/domains/*\"]\nareaway-web = { path = \"crates/web\" }\n\n\
         areaway-areas = { path = \"crates/domains/areas\" }\n\
         areaway-reviews = { path = \"crates/domains/reviews\" }\n",
    ),
    (
        "crates/app/Cargo.toml",
        "name = \"areaway-app\"\nareaway-areas.workspace = true\nurl = \"2\"\n",
    ),
    ("crates/app/src/lib.rs", "use areaway_areas as _;\nuse areaway_reviews as _;\n"),
];

fn workspace() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(root.path().join("crates/app/src")).unwrap();
    for (path, text) in FILES {
        std::fs::write(root.path().join(path), text).unwrap();
    }
    root
}

fn linked(root: &Path) -> [String; 3] {
    FILES.map(|(path, _)| std::fs::read_to_string(root.join(path)).unwrap())
}

#[test]
fn a_domain_is_linked_in_order_and_only_once() {
    let root = workspace();
    let domain = Domain::with_list("Purchase Orders", &[]).unwrap();
    domain.write(root.path()).unwrap();
    let [workspace, app, code] = linked(root.path());
    let line = concat!(
        "areaway-purchase-orders = { path = \"crates/domains/purchase-orders\", version = \"",
        env!("CARGO_PKG_VERSION"),
        "\" }"
    );
    assert!(workspace.contains(&format!("areas\" }}\n{line}\nareaway-reviews")), "{workspace}");
    assert!(
        app.ends_with("true\nareaway-purchase-orders.workspace = true\nurl = \"2\"\n"),
        "{app}"
    );
    assert_eq!(code.lines().nth(1), Some("use areaway_purchase_orders as _;"));

    let again = domain.write(root.path()).unwrap_err().to_string();
    assert_eq!(again, "crates/domains/purchase-orders exists; choose another name");
    assert_eq!(linked(root.path()), [workspace, app, code]);
}

#[test]
fn a_refusal_writes_nothing() {
    let root = workspace();
    std::fs::write(root.path().join("crates/app/src/lib.rs"), "").unwrap();
    let before = linked(root.path());
    for (name, told) in [("app", "crates/app exists"), ("notes", "lib.rs has no line with")] {
        let refused = Domain::with_list(name, &[]).unwrap().write(root.path()).unwrap_err();
        assert!(refused.to_string().contains(told), "{refused}");
    }
    assert_eq!(linked(root.path()), before);
    assert!(!root.path().join("crates/domains").exists());
}

#[test]
fn the_list_is_named_after_the_domain() {
    let cases = [
        ("purchase_orders", "purchase_order", "PurchaseOrder"),
        ("Policies", "policy", "Policy"),
        ("addresses", "address", "Address"),
        ("billing", "billing", "Billing"),
        ("types", "type_item", "TypeItem"),
        ("events", "event_item", "EventItem"),
    ];
    for (name, file, list) in cases {
        let files = Domain::with_list(name, &[]).unwrap().files;
        assert!(files[&format!("src/{file}.rs")].contains(&format!("pub struct {list} {{")));
    }
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let cases = [
        ("../up", "ASCII letters"),
        ("3d", "ASCII letters"),
        ("", "ASCII letters"),
        ("a-name-that-is-much-too-long", "longer than 24"),
        ("user", "the table `users` exists"),
    ];
    for (name, told) in cases {
        let refused = Domain::with_list(name, &["users".into()]).err().expect(name).to_string();
        assert!(refused.contains(told), "{refused}");
    }
}
