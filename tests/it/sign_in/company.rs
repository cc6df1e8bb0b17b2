//! Company sign-in, and roles that follow a provider's groups.

use areaway_testkit::{TestApp, Value, json};
use url::{Position, Url};

use super::actors::{Assistant, Browser, EMAIL, PASSWORD, Seen, changed, with_ada};
use super::upstream::Upstream;
use super::{count, pass};

pub(super) fn section(upstream: &Upstream) -> String {
    let issuer = &upstream.state().issuer;
    format!(
        "[sign_in.company]\nissuer = '{issuer}'\nclient_id = 'areaway'\nclient_secret = 'hush'\n"
    )
}

async fn start() -> (Upstream, TestApp) {
    let upstream = Upstream::start().await;
    let app = TestApp::builder().config(section(&upstream)).start().await;
    (upstream, app)
}

/// Goes to the provider, and gives the address that it sends the browser back to.
async fn visit(browser: &mut Browser) -> String {
    let page = browser.open("/account").await;
    let handed_over = browser.submit(&page, "/oauth/company", &[]).await;
    let back = browser.open(handed_over.header("location")).await;
    // Only the path, since the public URL may be another replica's.
    Url::parse(back.header("location")).unwrap()[Position::BeforePath..].into()
}

pub(super) async fn sign_in(browser: &mut Browser) -> Seen {
    let callback = visit(browser).await;
    browser.open(&callback).await
}

#[tokio::test]
async fn a_leaver_loses_access_after_twelve_hours() {
    let (upstream, app) = start().await;
    let (assistant, mut browser) = (Assistant::register(&app).await, Browser::new(&app));
    let invited = app.directory().add_user(EMAIL, None).await.unwrap();
    sign_in(&mut browser).await.says(200, EMAIL);
    assert_eq!(upstream.received("/auth").1["code_challenge_method"], "S256");
    assert_eq!(upstream.received("/token").0["authorization"], "Basic YXJlYXdheTpodXNo");
    let tokens = assistant.connect(&mut browser).await;
    assert_eq!(tokens.whoami(&app).await.unwrap()["userId"], invited.id.to_string());

    pass(&app, "11h 50m").await;
    let last = assistant.refresh(&tokens).await;
    assert!(last.json(200)["expires_in"].as_i64().unwrap() <= 600);
    pass(&app, "10m").await;
    assistant.refresh(&last.tokens()).await.says(400, "invalid_grant");
    browser.open(&assistant.request(json!({}))).await.says(200, "Continue with");
}

#[tokio::test]
async fn the_pages_say_when_a_connection_ends() {
    let (_upstream, app) = start().await;
    let assistant = Assistant::register(&app).await;
    let mut browser = Browser::new(&app);
    sign_in(&mut browser).await;
    browser.open(&assistant.request(json!({}))).await.says(200, "for up to 12 hours");
    assistant.connect(&mut browser).await;
    browser.open("/account").await.says(200, " · ends ");
}

#[tokio::test]
async fn after_a_sign_out_the_provider_asks_who_is_there() {
    for (offered, prompt) in [(Value::Null, "login"), (json!(["select_account"]), "select_account")]
    {
        let (upstream, app) = start().await;
        upstream.state().metadata = json!({ "prompt_values_supported": offered });
        let mut browser = Browser::new(&app);
        let account = sign_in(&mut browser).await;
        assert_eq!(upstream.received("/auth").1["prompt"], Value::Null);
        browser.submit(&account, "/oauth/sign-out", &[]).await;
        sign_in(&mut browser).await.says(200, "Your account");
        assert_eq!(upstream.received("/auth").1["prompt"], prompt);
    }
}

#[tokio::test]
async fn it_turns_passwords_off_and_ends_what_they_began() {
    let (upstream, before) = (Upstream::start().await, with_ada("").await);
    let mut browser = Browser::signed_in(&before).await;
    let assistant = Assistant::register(&before).await;
    let tokens = assistant.connect(&mut browser).await;

    let both =
        before.replica_with(format!("[sign_in]\npasswords = true\n{}", section(&upstream))).await;
    Browser::new(&both).sign_in(EMAIL, PASSWORD).await.says(200, "Your account");

    browser.app = before.replica_with(section(&upstream)).await;
    assert!(!browser.open("/account").await.text().contains("password"));
    browser.sign_in(EMAIL, PASSWORD).await.says(403, "Passwords are off");
    Assistant::known_as(&browser.app, &assistant.id).refresh(&tokens).await.says(400, "no longer");
}

#[tokio::test]
async fn roles_follow_groups_with_company_sign_in_and_with_an_issuer() {
    let (upstream, plain) = (Upstream::start().await, TestApp::start().await);
    let area = plain.area("Legal").await.id();
    let groups = format!(
        "groups = [{{ value = 'staff', area = '{area}', role = 'viewer' }},
                   {{ value = 'legal', area = '{area}', role = 'member' }}]\n"
    );
    let issuer = upstream.state().issuer.clone();
    let company = plain.replica_with(groups.clone() + &section(&upstream)).await;
    let external = plain.replica_with(format!("{groups}issuer = '{issuer}'")).await;
    let assistant = Assistant::register(&company).await;
    let role = async |app: &TestApp, token: &str| {
        app.client(token).call("area_list", json!({})).await["items"][0]["role"].clone()
    };
    let changes = [
        (json!(["staff", "legal"]), json!("member")),
        (json!(["staff"]), json!("viewer")),
        (json!([]), Value::Null),
    ];
    for (groups, expected) in changes.clone() {
        upstream.state().userinfo["groups"] = groups;
        let mut browser = Browser::new(&company);
        sign_in(&mut browser).await.says(200, "Your account");
        assert_eq!(role(&company, &assistant.connect(&mut browser).await.access).await, expected);
    }
    for (groups, expected) in changes {
        upstream.state().claims = json!({ "groups": groups });
        let request = plain.http().post(format!("{issuer}/token"));
        let tokens = Seen::of(request.form(&[("resource", plain.mcp_url())])).await.tokens();
        assert_eq!(role(&external, &tokens.access).await, expected);
    }
}

#[tokio::test]
async fn only_an_address_that_is_vouched_for_finds_an_invited_user() {
    let (upstream, app) = start().await;
    app.directory().add_user(EMAIL, None).await.unwrap();
    let other_verified = json!({ "email": "other@example.com", "email_verified": true });
    for (claims, userinfo) in [
        (json!({}), json!({ "email": EMAIL, "email_verified": false })),
        (json!({ "email": EMAIL }), other_verified),
        (json!({ "email_verified": true }), json!({ "email": EMAIL })),
    ] {
        upstream.state().claims = claims;
        upstream.state().userinfo = changed(json!({ "sub": "u1" }), userinfo);
        let page = sign_in(&mut Browser::new(&app)).await;
        assert!(
            page.body.contains("Your account") && !page.body.contains(EMAIL),
            "{}",
            page.text()
        );
    }
}

#[tokio::test]
async fn a_callback_counts_only_in_the_browser_that_left() {
    let (_upstream, app) = start().await;
    let mut browser = Browser::new(&app);
    let callback = visit(&mut browser).await;
    let mut stranger = Browser::new(&app);
    stranger.open(&callback).await.says(403, "another browser");
    let mixed_up = callback.replace("iss=http", "iss=https");
    browser.clone().open(&mixed_up).await.says(400, "another identity provider");
    let refused = callback.replace("code=their-code", "error=access_denied");
    browser.clone().open(&refused).await.says(403, "refused the sign-in: access_denied");
    assert_eq!(count(&app, "oauth_sessions").await, 0);

    browser.open(&callback).await.says(200, "Your account");
    browser.open(&callback).await.says(403, "has expired");
}

#[tokio::test]
async fn a_provider_that_misbehaves_signs_nobody_in() {
    let (upstream, app) = start().await;
    for (claims, broken) in [
        (json!({ "nonce": "another" }), ""),
        (json!({ "aud": "another" }), ""),
        (json!({ "azp": "another" }), ""),
        (json!({ "iss": "https://another.example" }), ""),
        (json!({ "sub": "not the one in userinfo" }), ""),
        (json!({ "exp": 1 }), ""),
        (json!({}), "/token"),
        (json!({}), "/me"),
    ] {
        upstream.state().claims = claims;
        upstream.state().broken = broken;
        let page = sign_in(&mut Browser::new(&app)).await;
        page.says(503, "did not answer as expected");
        page.says(503, "Continue with");
    }
    assert_eq!((count(&app, "users").await, count(&app, "oauth_sessions").await), (0, 0));

    upstream.state().broken = "/.well-known/openid-configuration";
    let mut browser = Browser::new(&app.replica().await);
    let page = browser.open("/account").await;
    browser.submit(&page, "/oauth/company", &[]).await.says(503, "did not answer");
}

#[tokio::test]
async fn a_disabled_user_is_told_so() {
    let (_upstream, app) = start().await;
    let ada = app.directory().add_user(EMAIL, None).await.unwrap();
    app.directory().set_disabled(ada.id, true).await.unwrap();
    sign_in(&mut Browser::new(&app)).await.says(403, "is disabled");
}
