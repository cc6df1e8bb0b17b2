use crate::program::Installation;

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

    assert!(it.findings("doctor --token nonsense").contains("refused: it is not a JWT"));
    let es512 = it.findings("doctor --token eyJhbGciOiJFUzUxMiJ9.e30.AA");
    assert!(es512.contains("ES512") && es512.contains("ES384"), "{es512}");
    assert!(it.findings(&format!("{check} --base-path /other")).contains("its audience is"));
    it.run("user disable ada@acme.example");
    assert!(it.findings(&check).contains("disabled"));
    it.run("user enable ada@acme.example");
    assert!(it.findings(&check).contains("revoked"));

    let check = format!("doctor --token {}", it.run("token --user ada@acme.example"));
    it.run("keys rotate");
    assert!(it.run(&check).contains("accepted"));
    it.run("keys rotate --revoke");
    assert!(it.findings(&check).contains("no usable key"));
}

#[tokio::test]
async fn doctor_checks_an_external_provider_and_the_database() {
    let (provider, it) = (Installation::new().await, Installation::new().await);
    let running = provider.start("serve");
    let issuer = format!("http://{}", running.listen);
    assert!(it.run(&format!("doctor --issuer {issuer}")).contains("usable keys: 1"));
    let slash = it.findings(&format!("doctor --issuer {issuer}/"));
    assert!(slash.contains("FAIL  provider") && slash.contains("letter for letter"), "{slash}");

    assert!(it.findings("doctor --listen 3000").contains("HOST:PORT"));
    std::fs::write(it.path("areaway.toml"), "http.allowed_origins = ['*']").unwrap();
    assert!(it.findings("doctor").contains("FAIL  http"));

    let company = format!("sign_in.company = {{ issuer = '{issuer}/x', client_id = 'a' }}");
    std::fs::write(it.path("areaway.toml"), company).unwrap();
    assert!(it.findings("doctor").contains("FAIL  company"));
    assert!(it.findings("doctor --database-url mysql://db").contains("FAIL  database"));
}

#[tokio::test]
async fn doctor_names_the_clients_that_are_never_asked() {
    let it = Installation::new().await;
    std::fs::write(it.path("areaway.toml"), "confirm.except_clients = ['nightly']").unwrap();

    let report = it.run("doctor");

    assert!(report.contains("nobody is asked to confirm the calls of nightly"), "{report}");
}

#[tokio::test]
async fn doctor_warns_while_mail_goes_nowhere() {
    let it = Installation::new().await;
    it.run("migrate");
    let mail = || it.run("doctor").lines().find(|line| line.contains(" mail ")).unwrap().to_owned();
    assert_eq!(
        mail(),
        "warn  mail      no SMTP server is set up (`[mail] host`), \
         so no notice is sent and nothing can be sent for signature"
    );

    std::fs::write(it.path("areaway.toml"), "mail.outbox = true").unwrap();
    assert!(mail().starts_with("ok    mail      written to"));
    assert!(!it.path(".areaway/outbox").exists());
}

/// Entra ID and Cognito support S256, but leave it out of their metadata.
#[tokio::test(flavor = "multi_thread")]
async fn doctor_points_to_company_sign_in_when_a_provider_does_not_advertise_pkce() {
    let (keys, it) = (Installation::new().await, Installation::new().await);
    let keys = keys.start("serve");
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let issuer = format!("http://{}", listener.local_addr().unwrap());
    let jwks_uri = format!("http://{}/oauth/jwks", keys.listen);
    let metadata = areaway_testkit::json!({ "issuer": issuer, "jwks_uri": jwks_uri });
    let routes = axum::Router::new()
        .route("/.well-known/openid-configuration", axum::routing::get(axum::Json(metadata)));
    tokio::spawn(axum::serve(listener, routes).into_future());
    it.run("migrate");

    let report = it.run(&format!("doctor --issuer {issuer}"));

    let warning = report.lines().find(|line| line.contains("S256")).unwrap();
    assert!(warning.contains("[sign_in.company]"), "{report}");
    let pages = report.lines().find(|line| line.starts_with("warn  pages")).unwrap();
    assert!(pages.contains("names no authorization_endpoint"), "{report}");
}
