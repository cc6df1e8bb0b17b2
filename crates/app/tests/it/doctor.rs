use std::process::Output;

use crate::program::Installation;

/// The findings of a run that fails.
fn findings(it: &Installation, words: &str) -> String {
    let Output { status, stdout, .. } = it.command(words).output().unwrap();
    assert!(!status.success());
    String::from_utf8(stdout).unwrap()
}

#[tokio::test]
async fn doctor_says_why_a_token_is_refused() {
    let it = Installation::new().await;
    let _server = it.start("serve");
    it.run("user add ada@acme.example");
    let token = it.run("token --user ada@acme.example --scope mcp:read");
    let check = format!("doctor --token {token}");
    let report = it.run(&check);
    for line in ["ok    database", "ok    provider", "ok    token", "it lacks", "mcp:write"] {
        assert!(report.contains(line), "{report}");
    }
    assert!(!report.contains(&token));

    assert!(findings(&it, "doctor --token nonsense").contains("refused: it is not a JWT"));
    let es512 = findings(&it, "doctor --token eyJhbGciOiJFUzUxMiJ9.e30.AA");
    assert!(es512.contains("ES512") && es512.contains("ES384"), "{es512}");
    assert!(findings(&it, &format!("{check} --base-path /other")).contains("its audience is"));
    it.run("user disable ada@acme.example");
    assert!(findings(&it, &check).contains("disabled"));
    it.run("user enable ada@acme.example");

    it.run("keys rotate");
    assert!(it.run(&check).contains("accepted"));
    it.run("keys rotate --revoke");
    assert!(findings(&it, &check).contains("no usable key"));
}

#[tokio::test]
async fn doctor_checks_an_external_provider_and_the_database() {
    let (provider, it) = (Installation::new().await, Installation::new().await);
    let running = provider.start("serve");
    let issuer = format!("http://{}", running.listen);
    assert!(it.run(&format!("doctor --issuer {issuer}")).contains("usable keys: 1"));
    let slash = findings(&it, &format!("doctor --issuer {issuer}/"));
    assert!(slash.contains("FAIL  provider") && slash.contains("letter for letter"), "{slash}");

    assert!(findings(&it, "doctor --listen 3000").contains("HOST:PORT"));
    std::fs::write(it.path("areaway.toml"), "http.allowed_origins = ['*']").unwrap();
    assert!(findings(&it, "doctor").contains("FAIL  http"));

    let company = format!("sign_in.company = {{ issuer = '{issuer}/x', client_id = 'a' }}");
    std::fs::write(it.path("areaway.toml"), company).unwrap();
    assert!(findings(&it, "doctor").contains("FAIL  company"));
    assert!(findings(&it, "doctor --database-url mysql://db").contains("FAIL  database"));
}
