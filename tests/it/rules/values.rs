//! A card's dates and money, and updates that lose nothing.

use areaway_testkit::{Value, json};

use super::{Office, assert_has, change, effects, new_version};

async fn update(office: &Office, card: &Value, data: Value) -> Value {
    office.bo.call("list_card_update", change(card, data)).await
}

fn dates(result: &Value) -> Value {
    json!([result["item"]["endDate"], result["item"]["noticeDate"]])
}

#[tokio::test]
async fn the_card_derives_its_dates_unless_a_person_set_them() {
    let office = Office::open().await;
    let card = office.card().await;
    for (data, expected) in [
        (json!({ "noticePeriod": "30 days" }), json!([null, null])),
        (json!({ "effectiveDate": "2027-03-01" }), json!(["2028-02-29", "2028-01-30"])),
        // A record that is sent back as it was read.
        (json!({ "endDate": "2028-02-29", "term": "1 year" }), json!(["2028-02-29", "2028-01-30"])),
        (
            json!({ "endDate": "2028-02-29", "term": "2 years" }),
            json!(["2029-02-28", "2029-01-29"]),
        ),
        (json!({ "endDate": "2029-06-30" }), json!(["2029-06-30", "2029-05-31"])),
        (json!({ "term": "3 years" }), json!(["2029-06-30", "2029-05-31"])),
        (json!({ "noticeDate": "2029-01-15" }), json!(["2029-06-30", "2029-01-15"])),
        (json!({ "endDate": null }), json!(["2030-02-28", "2029-01-15"])),
        (json!({ "noticeDate": null }), json!(["2030-02-28", "2030-01-29"])),
        (json!({ "term": "perpetual" }), json!([null, null])),
    ] {
        assert_eq!(dates(&update(&office, &card, data.clone()).await), expected, "{data}");
    }
}

#[tokio::test]
async fn a_result_says_what_became_of_the_dates() {
    let office = Office::open().await;
    let card = office.card().await;
    let derived = update(&office, &card, json!({ "effectiveDate": "2027-03-01" })).await;
    assert_eq!(effects(&derived), ["endDate is derived as 2028-02-29."]);
    let outright = update(&office, &card, json!({ "endDate": "2029-06-30" })).await;
    assert_has(effects(&outright)[0], "though the other terms give 2028-02-29");

    let undo = json!({ "eventId": office.event("list_card_update").await["id"] });
    office.bo.call("audit_undo", undo).await;
    let longer = update(&office, &card, json!({ "term": "2 years" })).await;
    assert_eq!(longer["item"]["endDate"], "2029-02-28");
}

#[tokio::test(flavor = "multi_thread")]
async fn money_is_read_alike_on_cards_and_in_extraction() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    let confirming =
        |value| json!({ "documentId": document, "terms": [{ "key": "value", "value": value }] });
    assert_has(bo.fail("extraction_confirm", confirming("$1,200")).await, "give the code");
    update(&office, &card, json!({ "currency": "cad" })).await;
    let item = bo.call("extraction_confirm", confirming("$1,200")).await["item"].take();
    assert_eq!([&item["value"], &item["currency"]], ["1200", "CAD"]);

    for (written, expected) in
        [("1.200,50", "1200.50"), ("1 200", "1200"), ("2.5k", "2500"), ("1.125", "1.125")]
    {
        let item = update(&office, &card, json!({ "value": written })).await["item"].take();
        assert_eq!(item["value"], expected);
    }
    for (tool, arguments, why) in [
        ("extraction_confirm", confirming("1.200"), "thousands or decimals"),
        ("list_card_update", change(&card, json!({ "value": "1.200" })), "thousands or decimals"),
        ("extraction_confirm", confirming("5 EUO"), "ISO 4217"),
        ("list_card_update", change(&card, json!({ "currency": "EUO" })), "ISO 4217"),
        ("list_card_update", change(&card, json!({ "value": "5 EUR" })), "code as `currency`"),
    ] {
        assert_has(bo.fail(tool, arguments).await, why);
    }
}

#[tokio::test]
async fn text_is_equal_in_any_letter_case_and_an_update_keeps_what_it_does_not_name() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card().await;
    let query = json!({ "where": { "stageName": "draft", "currency": "eur" } });
    assert_eq!(bo.call("list_card_query", query).await["items"][0]["id"], card);

    let first = json!({ "answers": { "a": 1, "b": 2 }, "assigneeId": bo.user_id() });
    update(&office, &card, first).await;
    let merged = update(&office, &card, json!({ "answers": { "b": null, "c": 3 } })).await;
    assert_eq!(merged["item"]["answers"], json!({ "a": 1, "c": 3 }));
    let blank = change(&card, json!({ "assigneeId": "" }));
    assert_has(bo.fail("list_card_update", blank).await, "Send null");
}

#[tokio::test(flavor = "multi_thread")]
async fn two_assistants_do_not_overwrite_each_other() {
    let office = Office::open().await;
    let Office { bo, hana, .. } = &office;
    let card = office.card().await;
    let seen = json!({ "id": card, "updatedAt": office.read("card", &card).await["updatedAt"] });
    let updating = |value| json!({ "where": seen, "data": { "value": value } });
    bo.call("list_card_update", updating("2")).await;
    assert_has(hana.fail("list_card_update", updating("3")).await, "has changed since");

    let document = office.file("Supply agreement", &card).await;
    let mut first = new_version(bo, &document).await;
    first["expectedVersion"] = 1.into();
    bo.call("document_add_version", first).await;
    let mut second = new_version(hana, &document).await;
    second["expectedVersion"] = 1.into();
    assert_has(hana.fail("document_add_version", second.clone()).await, "latest version is 2");
    second["expectedVersion"] = 2.into();
    assert_eq!(hana.call("document_add_version", second).await["item"]["number"], 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_suggested_value_in_dollars_is_in_the_cards_own() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card().await;
    update(&office, &card, json!({ "currency": "CAD" })).await;
    let text = json!({ "fileName": "order.txt", "text": "The total price is $1,200." });
    let upload = bo.call("upload_inline", text).await["uploadId"].take();
    let document = json!({ "uploadId": upload, "title": "Order", "cardId": card });
    let document = json!({ "documentId": super::id(bo, "document_create", document).await });
    bo.call("extraction_start", document.clone()).await;
    office.app.run_jobs().await;
    assert_eq!(bo.call("extraction_get", document).await["terms"][0]["value"], "1200 CAD");
}
