//! A wrong section stops the start, and the message holds no secret.

use areaway_testkit::TestApp;

use crate::world::says;

#[tokio::test(flavor = "multi_thread")]
async fn a_wrong_setting_is_named() {
    let url = |url: &str| format!("base_url = '{url}'\ncredentials.kind = 'none'");
    let with = |setting: &str| format!("{}\n{setting}", url("http://127.0.0.1:1"));
    let credentials = |text: &str| format!("base_url = 'http://127.0.0.1:1'\n{text}");
    let cases = [
        (url("http://billing.invalid"), "billing: base_url must start with https://"),
        (url("https://me:12345678@billing.invalid"), "no user, password"),
        (url("https://billing.invalid/?key=12345678"), "no query"),
        (url("billing"), "base_url is not a URL"),
        (with("timeout = 5"), "unknown field `timeout`"),
        (with("timeout_seconds = 0"), "billing.timeout_seconds"),
        (with("tenants.acme = 'acme'"), "billing.tenants"),
        (with("ca_file = 'absent.pem'"), "ca_file absent.pem"),
        (with("ca_file = 'Cargo.toml'"), "no PEM certificate"),
        (with("tenant_header = 'X Tenant'"), "not a header's name"),
        (credentials(""), "missing field `credentials`"),
        (credentials("credentials.kind = 'forward'"), "unknown variant `forward`"),
        (credentials("credentials = { kind = 'static', secret = 12345678 }"), "in quotes"),
        (credentials("credentials = { kind = 'token_exchange' }"), "missing field `token_url`"),
    ];
    for (section, named) in cases {
        let started = TestApp::builder().config(format!("[upstreams.billing]\n{section}"));
        let message = started.try_start().await.err().expect(&section);
        says(&message, named);
        assert!(!message.contains("12345678"), "{message}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn plain_http_is_taken_once_it_is_allowed() {
    // Starting sends nothing, so the host is never looked up.
    let section = "[upstreams.billing]\nbase_url = 'http://billing.invalid'\nallow_http = true
                   credentials.kind = 'none'";
    assert_eq!(TestApp::builder().config(section).try_start().await.err(), None);
}
