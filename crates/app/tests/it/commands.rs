use std::fs::File;

use areaway_store::{Reach, Store, sql};
use areaway_testkit::assert_message;
use areaway_testkit::{Value, json};

use crate::program::{Installation, complaint, output};

#[tokio::test]
async fn an_operator_sets_up_an_area_and_its_people_beside_a_running_server() {
    let it = Installation::new().await;
    assert_eq!(it.run("migrate"), "The database is up to date.");
    let server = it.start("serve --base-path /mcp");
    assert_eq!(it.run("user list"), "ID  EMAIL  NAME  STATUS");

    assert!(it.run("user add Ada@Acme.example --name Ada").contains("Password: "));
    assert!(it.run("user password ada@acme.example").starts_with("Password: "));
    let area = it.run("area create Legal --admin ada@acme.example");
    it.run("area add-member Legal bo@acme.example --role viewer");
    assert!(it.run("area add-member Legal bo@acme.example").ends_with("as viewer."));
    assert!(it.run("area add-member Legal ada@acme.example").ends_with("as admin."));
    assert!(it.fail("area add-member Legal ada@acme.example --role member").contains("last admin"));
    assert!(it.run("area list").ends_with(&format!("{area}  Legal")));

    // `token` is told neither the port nor the path.
    let bo = it.run("token --user bo@acme.example --scope mcp:read");
    let areas = server.call(&bo, "area_list").await.unwrap();
    assert_eq!(areas["items"], json!([{ "id": area, "name": "Legal", "role": "viewer" }]));
    assert_eq!(server.call(&bo, "auth_whoami").await.unwrap()["scopes"], json!(["mcp:read"]));
    let ada = server.call(&it.run("token --user ada@acme.example"), "auth_whoami").await.unwrap();
    assert!(ada["scopes"].as_array().unwrap().contains(&json!("areas:admin")));

    it.run("user disable bo@acme.example");
    assert_eq!(server.call(&bo, "area_list").await, Err(401));
    assert!(it.run("user list").contains("disabled"));
    it.run("user enable bo@acme.example");
    assert_eq!(server.call(&bo, "area_list").await, Err(401));

    let bo = it.run("token --user bo@acme.example");
    assert!(it.fail("area remove-member Legal ada@acme.example").contains("last admin"));
    it.run("area remove-member Legal bo@acme.example");
    assert_eq!(server.call(&bo, "area_list").await.unwrap()["items"], json!([]));
    assert!(it.fail("area remove-member Legal bo@acme.example").contains("not a member"));
    assert!(it.run("user disable ada@acme.example").contains("only admin of \"Legal\""));
}

#[tokio::test]
async fn tokens_are_named_listed_and_revoked() {
    let it = Installation::new().await;
    let server = it.start("serve");
    it.run("user add ada@acme.example");
    it.run("user add bo@acme.example");
    let ada = it.run("token --user ada@acme.example --name reports --scope mcp:read");
    let bo = it.run("token --user bo@acme.example --name reports");

    let listed = it.run("token list --user ada@acme.example");
    let [_, row] = listed.lines().collect::<Vec<_>>()[..] else { panic!("{listed}") };
    assert!(row.contains("ada@acme.example  reports") && row.ends_with("mcp:read"), "{row}");
    assert!(it.fail("token revoke reports").contains("several tokens"));
    assert!(!it.fail(&format!("token revoke {ada}")).contains(&ada));

    it.run(&format!("token revoke {}", row.split(' ').next().unwrap()));
    assert_eq!(server.call(&ada, "auth_whoami").await, Err(401));
    assert!(server.call(&bo, "auth_whoami").await.is_ok());
    it.run("token revoke reports");
    assert_eq!(server.call(&bo, "auth_whoami").await, Err(401));
    assert_eq!(it.run("token list").lines().count(), 1);
}

#[tokio::test]
async fn only_an_unattended_token_adds_a_member_unasked() {
    let it = Installation::new().await;
    let server = it.start("serve");
    it.run("area create Legal --admin ada@acme.example");
    let usual = it.run("token --user ada@acme.example --name assistant");
    let script = it.run("token --user ada@acme.example --name script --unattended");
    let area = server.call(&usual, "area_list").await.unwrap()["items"][0]["id"].take();
    let arguments = json!({ "areaId": area, "email": "bo@acme.example", "role": "admin" });
    let params = json!({ "name": "area_member_add", "arguments": arguments });
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();

    for (token, code) in [(usual, json!("confirmation_needed")), (script, json!(null))] {
        let request = http.post(&server.url).bearer_auth(token);
        let response = request.json(&json!({ "method": "tools/call", "params": params })).send();
        let answer: areaway_testkit::Value = response.await.unwrap().json().await.unwrap();
        assert_eq!(answer["result"]["_meta"]["areaway/code"], code, "{answer}");
        assert_eq!(answer["result"]["structuredContent"].is_object(), code.is_null(), "{answer}");
    }
    let listed = it.run("token list");
    let unattended: Vec<_> = listed.lines().filter(|line| line.contains(" yes ")).collect();
    assert!(matches!(unattended[..], [row] if row.contains("script")), "{listed}");
}

#[tokio::test]
async fn a_mistake_is_named_and_changes_nothing() {
    let it = Installation::new().await;
    it.run("area create Legal --admin ada@acme.example");
    it.run("area create Legal --admin ada@acme.example");
    for (words, cause) in [
        ("user add ada@acme.example", "exists"),
        ("user add not-an-address", "address"),
        ("user disable bo@acme.example", "no user bo@acme.example"),
        ("area add-member Sales bo@acme.example", "no area `Sales`"),
        ("area add-member Legal bo@acme.example", "several areas"),
        ("area add-member Legal bo@acme.example --role boss", "viewer"),
        ("token --user bo@acme.example", "no user"),
        ("token --user ada@acme.example --scope mcp:reed", "mcp:read"),
        ("token --user ada@acme.example --lifetime 0s", "longer than zero"),
        ("token --user ada@acme.example --issuer https://id.example", "--issuer"),
        ("jobs retry 00000000-0000-0000-0000-000000000000", "no failed job"),
    ] {
        let said = it.fail(words);
        assert!(said.contains(cause), "{words}: {said}");
    }
    let add_with = |password| {
        std::fs::write(it.path("password"), password).unwrap();
        let mut add = it.command("user add bo@acme.example --password-stdin");
        add.stdin(File::open(it.path("password")).unwrap());
        add
    };
    assert!(complaint(&mut add_with("short\n")).contains("characters"));
    assert_eq!(it.run("user list").lines().count(), 2);
    assert!(!output(&mut add_with("long enough to be safe\n")).contains("long enough"));
}

#[tokio::test]
async fn a_failed_job_is_listed_until_it_is_retried() {
    let it = Installation::new().await;
    let run = |words: &str| it.run(&format!("{words} --database-url {}", it.database_url()));
    run("user add ada@acme.example");
    let failed = "INSERT INTO jobs (id, user_id, name, payload, open_world, run_at, attempts, error, failed_at)
                  SELECT id, id, 'mail', '{}', $1, created_at, 5, $2, created_at FROM users";
    let store = Store::open(it.database_url(), 1).await.unwrap();
    let mut tx = store.write(Reach::NoArea).await.unwrap();
    tx.execute(sql!(failed, false, "no such\nmailbox")).await.unwrap();
    tx.commit().await.unwrap();

    let listed = run("jobs");
    let row = listed.lines().nth(1).unwrap();
    assert!(row.contains(" mail ") && row.ends_with("no such mailbox"), "{listed}");
    run(&format!("jobs retry {}", row.split(' ').next().unwrap()));
    assert_message!(run("jobs"), @"
    No job has failed.

    JOB   QUEUED  DUE  RETRYING  NEXT
    mail  1       1    1         [time]

    JOB                  SCHEDULE   NEXT
    card_renewals        every 1h   [time]
    document_find_scans  every 15m  [time]
    ");
}

#[tokio::test]
async fn a_users_attributes_are_set_listed_and_removed() {
    let it = Installation::new().await;
    it.run("user add ada@acme.example");
    it.run("user set-attribute ada@acme.example department Sales");
    it.run("user set-attribute ada@acme.example regions north south");
    it.run("user set-attribute ada@acme.example floor 3");
    it.run("user unset-attribute ada@acme.example floor");

    assert_message!(it.run("user attributes ada@acme.example"), @r#"
    NAME        VALUE
    department  "Sales"
    regions     ["north","south"]
    "#);
    assert_message!(
        it.fail("user unset-attribute ada@acme.example flor"),
        @"error: ada@acme.example has no attribute `flor`."
    );
    assert_message!(
        it.fail("user set-attribute ada@acme.example department=Sales Sales"),
        @"error: An attribute's name has 1 to 64 letters, digits, `_`, `-` or `.`."
    );
}

#[tokio::test]
async fn tools_prints_the_catalogue_without_a_database() {
    let it = Installation::new().await;
    let table = it.run("tools");
    let row = table.lines().find(|line| line.starts_with("list_contact_delete")).unwrap();
    let words = row.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.ends_with("mcp:write writes, destructive, idempotent"), "{words}");

    let tools: Vec<Value> = serde_json::from_str(&it.run("tools --json")).unwrap();
    let query = tools.iter().find(|tool| tool["name"] == "list_contact_query").unwrap();
    assert_eq!((&query["role"], &query["scopes"]), (&json!("viewer"), &json!(["mcp:read"])));
    assert_eq!(query["annotations"]["readOnlyHint"], true);
    assert_eq!(std::fs::read_dir(it.path("")).unwrap().count(), 0);
}

#[tokio::test]
async fn drafting_writes_nothing_when_the_migrations_match_the_lists() {
    let it = Installation::new().await;
    assert!(it.fail("migrate --draft contacts more").contains("not a crate"));
    File::create(it.path("Cargo.toml")).unwrap();
    let domains = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../domains")).unwrap();
    for domain in domains.map(|entry| entry.unwrap().path()) {
        if domain.join("migrations").exists() {
            let name = domain.file_name().unwrap().to_string_lossy().replace('-', "_");
            let told = it.run(&format!("migrate --draft {name} more"));
            assert!(told.ends_with("Nothing was written."), "{name}: {told}");
        }
    }
    assert!(it.fail("migrate --draft contact more").contains("contacts"));
    assert!(it.fail("migrate --draft contacts ../more").contains("snake_case"));
    assert_eq!(std::fs::read_dir(it.path("")).unwrap().count(), 1);
}

#[tokio::test]
async fn no_credentials_are_printed_for_a_server_that_trusts_another_provider() {
    let (provider, it) = (Installation::new().await, Installation::new().await);
    let running = provider.start("serve");
    let _server = it.start(&format!("serve --issuer http://{}", running.listen));
    assert!(!it.run("user add ada@acme.example").contains("Password"));
    assert!(it.fail("token --user ada@acme.example").contains("--issuer"));
}

#[cfg(unix)]
#[tokio::test]
async fn only_its_owner_can_read_a_new_sqlite_file() {
    use std::os::unix::fs::PermissionsExt;
    let it = Installation::new().await;
    it.run("migrate --database-url sqlite://own.db");
    assert_eq!(it.path("own.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
