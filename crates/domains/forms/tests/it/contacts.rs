use areaway_testkit::{Value, json};

use crate::Office;

async fn asking_who() -> (Office, Value) {
    let office = Office::open().await;
    let question = json!({ "key": "with", "type": "contact", "contactKind": "company", "mapsTo": "counterparty" });
    let form = office.form(json!([question])).await;
    (office, form)
}

async fn contact(office: &Office, data: Value) -> Value {
    office.ada.call("list_contact_create", json!({ "data": data })).await["item"]["id"].take()
}

#[tokio::test]
async fn a_contact_is_found_by_id_email_or_whole_name() {
    let (office, form) = asking_who().await;
    let dana = contact(&office, json!({ "name": "Dana Reyes", "email": "dana@nw.example" })).await;
    for given in [
        dana.clone(),
        json!({ "id": dana }),
        json!(" dana  REYES "),
        json!("DANA@nw.example"),
        json!("\"Reyes, Dana\" <dana@nw.example>"),
        json!({ "name": "D. Reyes", "email": "dana@nw.example" }),
        json!(r#"{"name": "Dana Reyes", "email": ""}"#),
    ] {
        let submitted = office.submit(&form, json!({ "with": given })).await;
        assert_eq!(submitted["item"]["counterpartyId"], dana, "{given}");
        assert_eq!(submitted["item"]["title"], "Request: Dana Reyes");
    }
    assert_eq!(office.count("contact").await, 1);
}

#[tokio::test]
async fn a_name_typed_without_its_accents_makes_no_duplicate() {
    let (office, form) = asking_who().await;
    let accented = contact(&office, json!({ "name": "Álvaro O’Brien" })).await;
    let plain = json!({ "with": "Alvaro O'Brien" });
    assert_eq!(office.submit(&form, plain.clone()).await["item"]["counterpartyId"], accented);

    let spelt_so = contact(&office, json!({ "name": "Alvaro O'Brien" })).await;
    assert_eq!(office.submit(&form, plain).await["item"]["counterpartyId"], spelt_so);
    assert_eq!(office.count("contact").await, 2);
}

#[tokio::test]
async fn a_viewer_s_answer_adds_a_contact_but_changes_none() {
    let (office, form) = asking_who().await;
    let first = office.submit(&form, json!({ "with": "Northwind" })).await;
    let added = &first["createdContacts"][0];
    assert_eq!([&added["name"], &added["kind"]], ["Northwind", "company"]);

    let second = office.submit(&form, json!({ "with": "northwind <legal@nw.example>" })).await;
    let kept = json!({ "id": added["id"], "name": "Northwind", "email": "legal@nw.example" });
    assert_eq!(
        (&second["item"]["answers"]["with"], &second["createdContacts"]),
        (&kept, &json!([]))
    );
    assert_eq!(office.ada.call("list_contact_query", json!({})).await["items"], json!([added]));
}

#[tokio::test]
async fn namesakes_are_told_apart_by_email_or_else_refused() {
    let (office, form) = asking_who().await;
    let one = contact(&office, json!({ "name": "Kim Lee", "email": "kim@a.example" })).await;
    let other = json!({ "name": "Kim Lee", "email": "kim@b.example", "kind": "Person" });
    let other = office.submit(&form, json!({ "with": other })).await["createdContacts"][0].take();
    assert_eq!(other["kind"], "person");

    let refusal = office.refusal(&form, json!({ "with": "Kim Lee" })).await;
    for id in [&one, &other["id"]] {
        assert!(refusal.contains("- with: several") && refusal.contains(id.as_str().unwrap()));
    }
}

#[tokio::test]
async fn an_answer_that_describes_nobody_adds_nobody() {
    let (office, form) = asking_who().await;
    for (given, why) in [
        (json!(office.area.id()), "is no contact's id"),
        (json!("Dana dana@nw.example"), "no valid email"),
        (json!({ "phone": "1" }), "takes only id, name, email and kind"),
        (json!({}), "needs a name or an email"),
        (json!(7), "must be a contact's id, name or email"),
    ] {
        let refusal = office.refusal(&form, json!({ "with": given })).await;
        assert!(refusal.contains(why), "{refusal}");
    }
    assert_eq!(office.count("contact").await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_submissions_at_once_add_one_contact() {
    let (office, form) = asking_who().await;
    for round in 1..=10 {
        let answers = json!({ "with": format!("Company {round}") });
        tokio::join!(office.submit(&form, answers.clone()), office.submit(&form, answers));
        assert_eq!(office.count("contact").await, round);
    }
}
