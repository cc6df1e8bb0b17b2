//! The configuration in `docs/production.md`, as it stands there.

use areaway_testkit::{TestApp, TestDatabase};

const PAGE: &str = include_str!("../../docs/production.md");

/// The server only reads the settings. It contacts none of the example's hosts until it needs them.
#[tokio::test]
async fn a_server_starts_with_the_documented_production_configuration() {
    let (_, from_block) = PAGE.split_once("```toml\n").expect("a TOML block");
    let (documented, _) = from_block.split_once("```").expect("the block's end");

    // This server makes one file that has both a certificate and its private key.
    let self_signed = TestApp::builder().config("seal.self_signed = true").start().await;
    let pem = std::fs::read_to_string(self_signed.data_dir().join("seal.pem")).unwrap();
    let database = TestDatabase::create().await;
    let secrets = [
        ("database-url", database.url()),
        ("master-key", "a master key of at least 32 characters"),
        ("s3-access-key-id", "id"),
        ("s3-secret-access-key", "secret"),
        ("smtp-password", "password"),
        ("sso-client-secret", "secret"),
        ("seal-certificate.pem", pem.as_str()),
        ("seal-key.pem", pem.as_str()),
    ];
    for (name, content) in secrets {
        std::fs::write(database.data_dir().join(name), content).unwrap();
    }
    let directory = database.data_dir().to_str().unwrap();
    let settings = documented.replace("/etc/areaway/secrets", directory);

    let app = TestApp::builder().config(settings).start().await;

    assert_eq!(app.public_url(), "https://mcp.example.com");
}
