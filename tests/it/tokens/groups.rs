//! What a person or the operator decides about a member holds against the member's groups.

use areaway_testkit::{Client, Code, Failure, Role, TestApp, TestArea, Value, json};

use super::issuer::{Key, Trusted, in_seconds};

/// An area in which the group `heads` gives admin and `staff` gives viewer.
struct Legal {
    key: Key,
    provider: Trusted,
    /// Trusts the provider.
    app: TestApp,
    audience: String,
    area: TestArea,
}

impl Legal {
    async fn open() -> Self {
        let key = Key::new("ES256", "k1");
        let provider = Trusted::start(&[&key], "").await;
        let built_in = TestApp::start().await;
        let area = built_in.area("Legal").await;
        let groups = format!(
            "groups = [{{ value = 'heads', area = '{0}', role = 'admin' }},
                       {{ value = 'staff', area = '{0}', role = 'viewer' }}]",
            area.id()
        );
        // This provider signs nobody in to the confirmation page.
        let issuer = format!("issuer = '{}'\nconfirm.except_clients = ['script']", provider.issuer);
        let app = built_in.replica_with(format!("{groups}\n{issuer}")).await;
        let legal = Self { key, provider, app, audience: built_in.mcp_url(), area };
        assert_eq!(legal.role(json!(["heads", "staff"])).await, "admin");
        legal
    }

    fn client(&self, mut claims: Value) -> Client {
        claims["aud"] = self.audience.clone().into();
        self.app.client(self.key.sign(&self.provider.claims(claims)))
    }

    /// Bo's role, by a token that has these groups and brings a new name.
    async fn role(&self, groups: Value) -> Value {
        let name = format!("Bo {}", jiff::Timestamp::now());
        let bo = self.client(json!({ "groups": groups, "name": name }));
        bo.call("area_list", json!({})).await["items"][0]["role"].clone()
    }

    async fn bo(&self) -> areaway_core::host::User {
        self.app.directory().users().await.unwrap().pop().unwrap()
    }

    /// Calls a tool about Bo as Cy, who is an admin through the same group.
    async fn decide(&self, tool: &str, mut arguments: Value) -> String {
        arguments["userId"] = json!(self.bo().await.id);
        let claims = json!({
            "sub": "cy", "groups": ["heads"], "scope": "mcp:read areas:admin", "client_id": "script",
        });
        self.client(claims).in_area(&self.area).call(tool, arguments).await["effects"].to_string()
    }
}

#[tokio::test]
async fn an_erased_person_does_not_come_back_by_their_groups_until_they_are_enabled() {
    let legal = Legal::open().await;
    let bo = legal.bo().await.id;
    let gate = legal.app.gate();
    let directory = legal.app.directory();

    directory.erase_user(bo, gate.audit_log(), gate.registry()).await.unwrap();

    let returning = legal.client(json!({ "groups": ["heads"], "name": "Bo" }));
    assert!(returning.try_call("area_list", json!({})).await.is_err());
    assert_eq!(legal.bo().await.name.as_deref(), Some("Erased user"));

    directory.set_disabled(bo, false).await.unwrap();
    assert_eq!(legal.role(json!(["staff"])).await, "viewer");
    assert_ne!(legal.bo().await.id, bo);
}

#[tokio::test]
async fn a_removal_holds_until_the_group_is_lost_and_regained() {
    for by_operator in [false, true] {
        let legal = Legal::open().await;
        let said = if by_operator {
            let removal = legal.app.directory().remove_member(legal.area.id(), legal.bo().await.id);
            removal.await.unwrap().join(" ")
        } else {
            legal.decide("area_member_remove", json!({})).await
        };
        assert!(said.contains("heads") && said.contains("staff"), "{said}");

        assert_eq!(legal.role(json!(["heads", "staff"])).await, Value::Null);
        // A token without the claim shows nothing, since fewer scopes are enough to get one.
        assert_eq!(legal.role(Value::Null).await, Value::Null);
        assert_eq!(legal.role(json!(["heads", "staff"])).await, Value::Null);

        assert_eq!(legal.role(json!(["staff"])).await, Value::Null);
        assert_eq!(legal.role(json!(["heads", "staff"])).await, "admin");
        assert_eq!(legal.role(json!(["staff"])).await, Value::Null);
    }
}

#[tokio::test]
async fn a_demotion_holds_until_the_group_is_lost_and_regained() {
    for by_operator in [false, true] {
        let legal = Legal::open().await;
        let said = if by_operator {
            let bo = legal.bo().await.id;
            let demotion = legal.app.directory().add_member(legal.area.id(), bo, Role::Member);
            demotion.await.unwrap().join(" ")
        } else {
            legal.decide("area_member_set_role", json!({ "role": "member" })).await
        };
        assert!(said.contains("heads") && !said.contains("staff"), "{said}");

        assert_eq!(legal.role(json!(["heads", "staff"])).await, "member");
        assert_eq!(legal.role(json!(["staff"])).await, "viewer");
        assert_eq!(legal.role(json!(["heads", "staff"])).await, "admin");
    }
}

#[tokio::test]
async fn enabling_a_user_does_not_revive_the_providers_earlier_tokens() {
    let legal = Legal::open().await;
    let issued = |seconds| legal.client(json!({ "groups": ["heads"], "iat": in_seconds(seconds) }));
    let old = issued(0);
    old.call("area_list", json!({})).await;
    for disabled in [true, false] {
        legal.app.directory().set_disabled(legal.bo().await.id, disabled).await.unwrap();
        assert!(old.try_call("area_list", json!({})).await.is_err());
    }
    assert_eq!(issued(2).call("area_list", json!({})).await["items"][0]["role"], "admin");
}

#[tokio::test]
async fn with_no_way_to_the_page_a_removal_is_refused_whatever_the_provider_claims() {
    let legal = Legal::open().await;
    let removal = json!({ "userId": legal.bo().await.id });
    let claims = json!({
        "sub": "cy", "groups": ["heads"], "scope": "mcp:read areas:admin", "unattended": true,
    });

    let cy = legal.client(claims).in_area(&legal.area);
    let refusal = cy.refusal("area_member_remove", removal).await;

    assert_eq!(refusal.code, Code::Unavailable);
    assert!(refusal.text.contains("areaway doctor"), "{}", refusal.text);
    assert_eq!(legal.role(json!(["heads"])).await, "admin");
}

#[tokio::test]
async fn an_account_that_was_merged_at_sign_in_is_erased_with_the_person() {
    let legal = Legal::open().await;
    let bo = legal.bo().await.id;
    let gate = legal.app.gate();
    let directory = legal.app.directory();
    let merged = directory.add_user("bo.li@example.com", Some("Bo Li")).await.unwrap().id;
    let claims = json!({ "email": "bo.li@example.com", "email_verified": true });
    legal.client(claims).call("area_list", json!({})).await;

    directory.erase_user(bo, gate.audit_log(), gate.registry()).await.unwrap();

    let users = directory.users().await.unwrap();
    let left_behind = users.iter().find(|user| user.id == merged).unwrap();
    assert_eq!(left_behind.name.as_deref(), Some("Erased user"));
}

#[tokio::test]
async fn a_token_that_withholds_its_groups_is_refused_and_takes_no_role_away() {
    let legal = Legal::open().await;
    let now = in_seconds(0);
    legal.client(json!({ "groups": ["heads"], "iat": now })).call("area_list", json!({})).await;
    for mut overage in
        [json!({ "_claim_names": { "groups": "src1" } }), json!({ "hasgroups": true })]
    {
        overage["iat"] = json!(now);
        let refused = legal.client(overage).rpc("tools/list", json!({})).await;
        let Err(Failure::Http { status: 403, body, .. }) = refused else { panic!("{refused:?}") };
        assert!(body.contains("too many groups"), "{body}");
    }

    // An older token changes nothing, so it shows what is stored.
    let earlier = legal.client(json!({ "iat": in_seconds(-60) }));
    assert_eq!(earlier.call("area_list", json!({})).await["items"][0]["role"], "admin");
}
