use areaway_testkit::{Value, json};

use crate::{Office, by_id, change, undoing};

fn under(parent: &Value) -> Value {
    json!({ "parentId": parent["id"], "relationship": "amendment" })
}

#[tokio::test]
async fn a_family_has_no_circle_and_comes_back_with_its_parent() {
    let office = Office::open().await;
    let bo = &office.bo;
    let master = office.card(json!({})).await;
    let child = office.card(under(&master)).await;
    let grandchild = office.card(under(&child)).await;
    for (data, why) in [
        (under(&master), "cannot belong to itself"),
        (under(&grandchild), "cannot belong to itself"),
        (json!({ "parentId": child["id"] }), "Give `relationship`"),
    ] {
        let refusal = bo.fail("list_card_update", change(&master, data)).await;
        assert!(refusal.contains(why), "{refusal}");
    }

    let parent =
        async || bo.call("list_card_query", by_id(&child)).await["items"][0]["parentId"].take();
    bo.call("list_card_delete", by_id(&master)).await;
    assert_eq!(parent().await, Value::Null);
    bo.call("audit_undo", undoing(bo, "list_card_delete").await).await;
    assert_eq!(parent().await, master["id"]);
}

#[tokio::test]
async fn a_confidential_relative_is_neither_seen_nor_cut_off() {
    let office = Office::open().await;
    let secret = office.card(json!({ "confidential": true })).await;
    let mut open = under(&secret);
    open["confidential"] = json!(false);
    let child = office.card(open).await;
    let grandchild = office.card(under(&child)).await;
    office.bo.call("list_card_update", change(&grandchild, json!({ "confidential": true }))).await;

    let family = json!({
        "where": { "id": child["id"] },
        "fields": { "parentId": true, "children": { "fields": { "title": true } } },
    });
    let seen = office.di.call("list_card_query", family.clone()).await["items"][0].take();
    assert_eq!(seen["parentId"], Value::Null);
    assert_eq!(seen["children"], json!([]));

    office.di.call("list_card_update", change(&child, json!({ "parentId": null }))).await;
    let whole = office.bo.call("list_card_query", family).await["items"][0].take();
    assert_eq!(whole["parentId"], secret["id"]);
    assert_eq!(whole["children"][0]["id"], grandchild["id"]);
}

#[tokio::test]
async fn a_new_card_under_a_confidential_parent_is_confidential() {
    let office = Office::open().await;
    for (confidential, seen_by_others) in [(true, 0), (false, 1)] {
        let parent = office.card(json!({ "confidential": confidential })).await;
        let child = office.card(under(&parent)).await;
        assert_eq!(child["confidential"], confidential);
        let found = office.di.call("list_card_query", by_id(&child)).await;
        assert_eq!(found["items"].as_array().unwrap().len(), seen_by_others);
    }
}

#[tokio::test]
async fn cards_become_confidential_with_their_parent_or_when_linked_to_one_that_is() {
    let office = Office::open().await;
    let Office { bo, di, .. } = &office;
    let seen = async || di.call("list_card_query", json!({ "count": true })).await["count"].take();
    let master = office.card(json!({})).await;
    let child = office.card(under(&master)).await;
    let grandchild = office.card(under(&child)).await;

    bo.call("list_card_update", change(&master, json!({ "confidential": true }))).await;
    assert_eq!(seen().await, 0);
    bo.call("audit_undo", undoing(bo, "list_card_update").await).await;
    assert_eq!(seen().await, 1, "only the card itself is open again");
    for card in [&child, &grandchild] {
        bo.call("list_card_update", change(card, json!({ "confidential": false }))).await;
    }
    assert_eq!(seen().await, 3);

    let secret = office.card(json!({ "confidential": true })).await;
    let mut echoed = under(&secret);
    echoed["confidential"] = json!(false);
    let linked = bo.call("list_card_update", change(&master, echoed)).await;
    assert!(linked["effects"].to_string().contains("as its parent is"), "{linked}");
    assert_eq!(seen().await, 0);

    bo.call("list_card_update", change(&child, json!({ "confidential": false }))).await;
    assert_eq!(seen().await, 1);
}
