//! What the upgrade makes of the answers to 0.1.0's forms.

use areaway_store::sql;
use areaway_testkit::{Value, json};

use super::old::Old;
use crate::released::data::Person;

async fn count(who: &Person, filter: Value) -> Value {
    who.call("list_card_query", json!({ "where": filter, "count": true })).await["count"].take()
}

#[tokio::test(flavor = "multi_thread")]
async fn stored_answers_become_custom_fields_even_where_their_form_is_gone() {
    let old = Old::load().await;
    old.write(sql!("UPDATE submissions SET form_id = NULL WHERE form_name = 'Purchase request'"))
        .await;
    old.write(sql!("DELETE FROM forms WHERE name = 'Purchase request'")).await;
    let app = old.upgrade("").await;
    app.run_jobs().await;

    let bo = Person::named(&app, "bo").await;
    assert_eq!(count(&bo, json!({ "custom.mutual": true })).await, 2);
    let card = bo.first("card", json!({ "custom.mutual": true })).await;
    assert_eq!(card["custom"], json!({ "mutual": true }));
    assert_eq!(card["answers"]["term"], "2 years");

    let gil = Person::named(&app, "gil").await;
    assert_eq!(count(&gil, json!({ "custom.supplier": "tidewater hardware" })).await, 1);
}
