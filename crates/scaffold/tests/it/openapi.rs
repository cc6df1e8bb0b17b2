use areaway_scaffold::{Domain, Selection};
use serde_json::{Value, json};

const AWKWARD: &str = include_str!("awkward.yaml");

fn awkward() -> Domain {
    let selection = Selection { tags: vec![], area_param: Some("org-id".into()) };
    Domain::from_openapi("shop", AWKWARD, &selection).unwrap()
}

fn calls(domain: &Domain) -> Vec<Value> {
    serde_json::from_str(&domain.files["tests/it/calls.json"]).unwrap()
}

#[track_caller]
fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn annotations_follow_the_method() {
    let files = awkward().files;
    let cases = [
        ("get", "Read", [true, false, true]),
        ("post", "Write", [false, true, false]),
        ("put", "Write", [false, true, true]),
        ("patch", "Write", [false, true, false]),
        ("delete", "Destroy", [false, true, true]),
    ];
    for (method, mode, [read_only, destructive, idempotent]) in cases {
        let file = files.values().find(|text| text.contains(&format!("API.{method}("))).unwrap();
        let labels = format!(
            "read_only = {read_only}, destructive = {destructive}, idempotent = {idempotent}, \
             open_world = true"
        );
        holds(file, &[&labels, &format!("Remote<{mode}>")]);
    }
}

#[test]
fn the_tenant_is_never_an_argument() {
    let domain = awkward();
    let in_path = r#".path("orgId", API.tenant(remote)?)"#;
    let in_body = r#".field("org_id", API.tenant(remote)?.parse::<i64>()?)"#;
    holds(&domain.files["src/post_orgs_by_org_id_things.rs"], &[in_path, in_body]);
    for call in calls(&domain) {
        assert!(!call["arguments"].to_string().to_lowercase().contains("org"), "{call}");
        holds(call["request"].as_str().unwrap(), &[" /orgs/1001/"]);
    }
}

#[test]
fn a_field_that_can_be_cleared_keeps_its_null() {
    let parts = [
        "due: Option<Option<Date>>",
        "given_name: Option<Option<String>>",
        "at: Option<Vec<Timestamp>>",
        r#".nullable_field("note", input.note)"#,
    ];
    holds(&awkward().files["src/post_orgs_by_org_id_things.rs"], &parts);
}

#[test]
fn what_is_left_out_is_listed_with_the_reason() {
    let domain = awkward();
    let reasons = [
        "`GET /everyone` has no tool: it does not take `org-id`, so it could reach any tenant's",
        "`HEAD /orgs/{orgId}/things` has no tool: its method",
        "`GET /orgs/{orgId}/odd` has no tool: it answers with a file",
        "it is multipart/form-data, neither JSON nor a form",
        "it refers to another file, other.yaml#/Body; bundle the document",
        "its schema is made of itself",
        "it needs `session`, but it goes into a cookie",
        "its path has a place that no parameter fills",
        "`shop_type` leaves out `X-Key`: it is not for a model to set",
        "`shop_type` leaves out `Host`",
        "`shop_type` leaves out `filter`: it is neither a plain value nor a list",
        "leaves out `OrgID`: it names a tenant inside the body",
    ];
    holds(&domain.files["SKIPPED.md"], &reasons);
    holds(&domain.report, &reasons);
    holds(&domain.report, &["Tools: 5. Operations skipped: 8."]);
}

#[test]
fn the_documents_words_stay_text_and_its_host_is_not_taken() {
    let files = awkward().files;
    let comment = "/// List \"things\" */ fn main() {}. See the guide and other_tool.\n#[tool(";
    holds(&files["src/shop_type.rs"], &[comment, r#"title = "List \"things\" */ fn main() {}""#]);
    assert!(files.values().all(|text| !text.contains("live.invalid")));
}

#[test]
fn names_are_valid_and_distinct() {
    let calls = calls(&awkward());
    let names: Vec<_> = calls.iter().map(|call| call["tool"].as_str().unwrap()).collect();
    let expected = [
        "shop_type",
        "shop_post_orgs_by_org_id_things",
        "shop_replace_all_things_organisation_at",
        "shop_replace_all_things_organisation",
        "shop_lib",
    ];
    assert_eq!(names, expected);
    let arguments = json!({
        "type": "+1", "querySelf": 1, "queryAreaId": "2026-03-04", "pageSize": 7.5,
        "value2fa": "123456", "ids": [1],
    });
    assert_eq!(calls[0]["arguments"], arguments);
}

#[test]
fn too_many_arguments_cost_the_last_optional_ones() {
    let parameter = |at| {
        let schema = json!({ "type": ["string", "null"] });
        json!({ "name": format!("p{at}"), "in": "query", "required": at == 99, "schema": schema })
    };
    let get = json!({ "parameters": (0..100).map(parameter).collect::<Value>() });
    let document = json!({ "openapi": "3.1.0", "paths": { "/wide": { "get": get } } });
    let domain =
        Domain::from_openapi("shop", &format!("\u{feff}{document}"), &Selection::default());
    let domain = domain.unwrap();
    holds(&domain.files["src/get_wide.rs"], &["p0: Option<String>", "p99: String"]);
    holds(&domain.report, &["leaves out `p98`: its arguments are too many", "tenant_header"]);
}

#[test]
fn a_tag_narrows_and_bad_input_is_named() {
    let tagged = |tag: &str| Selection { tags: vec![tag.into()], area_param: None };
    assert_eq!(calls(&Domain::from_openapi("shop", AWKWARD, &tagged("things")).unwrap()).len(), 2);
    let no_such_param = Selection { tags: vec![], area_param: Some("tenant".into()) };
    let cases = [
        (AWKWARD, tagged("thing"), "no operation has the tag `thing`; there are {\"things\"}"),
        (AWKWARD, no_such_param, "it does not take `tenant`"),
        ("swagger: '2.0'", Selection::default(), "this is Swagger 2"),
        ("openapi: 3.2.0", Selection::default(), "3.0 and 3.1 can be read"),
        ("openapi: 3.1", Selection::default(), "has no operations"),
        ("{ \"openapi\": ", Selection::default(), "not valid JSON"),
        ("a: [", Selection::default(), "not valid YAML"),
    ];
    for (text, selection, told) in cases {
        holds(
            &Domain::from_openapi("shop", text, &selection).err().expect(told).to_string(),
            &[told],
        );
    }
}
