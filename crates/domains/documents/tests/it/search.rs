use areaway_store::Reach;
use areaway_store::full_text::Wanted;
use areaway_testkit::json;

use crate::{file, file_bytes, found, office, revise};

#[tokio::test]
async fn no_search_text_is_a_syntax_error() {
    let (_, _, bo) = office("").await;
    let long = "x".repeat(3000);
    let text = format!(
        "This non-disclosure agreement binds O’Brien AND Société Générale, NOT Straße 1000. \
         Termination: see legal@example.com. 双方签订保密协议。 Договор. {long}"
    );
    file(&bo, "NDA", &text).await;
    file(&bo, "Other", "Nothing to see.").await;
    for text in [
        "non-disclosure",
        "O'Brien",
        "SOCIETE generale",
        "strasse",
        "terminat",
        "NOT AND",
        "binds AND OBrien",
        "\"binds",
        "binds:* & (agreement)",
        "legal@example.com",
        "保密",
        "ДОГОВОР",
        "nda 1000",
        &long[..400],
    ] {
        assert_eq!(found(&bo, text).await, ["NDA"], "{text}");
    }
    for text in ["binds or nothing", "100", "bin", "nothing -binds"] {
        assert_eq!(found(&bo, text).await, [""; 0], "{text}");
    }
    assert!(bo.fail("document_search", json!({ "text": "* ?" })).await.contains("no word"));
}

#[tokio::test]
async fn titles_come_first_then_phrases_then_the_newest() {
    let (_, _, bo) = office("").await;
    file(&bo, "Notice period", "Nothing else.").await;
    let pages =
        format!("A notice is short.\u{c}{}The notice\nperiod is a month.", "Filler. ".repeat(40));
    let phrase = file(&bo, "Phrase", &pages).await;
    file(&bo, "Older", "The period of the notice.").await;
    file(&bo, "Newer", "The period of a notice.").await;
    assert_eq!(found(&bo, "notice period").await, ["Notice period", "Phrase", "Newer", "Older"]);

    let page =
        bo.call("document_search", json!({ "text": "notice period", "skip": 1, "take": 1 })).await;
    let hit = &page["items"][0];
    assert_eq!(
        (&hit["documentId"], &hit["page"], &page["hasMore"]),
        (&phrase, &json!(2), &json!(true))
    );
    let snippet = hit["snippet"].as_str().unwrap();
    assert!(
        snippet.starts_with("…Filler.") && snippet.ends_with("The notice period is a month."),
        "{snippet}"
    );

    let among = json!({ "text": "notice", "where": { "title": { "endsWith": "der" } } });
    assert_eq!(bo.call("document_search", among).await["items"][0]["title"], "Older");
}

#[tokio::test]
async fn a_hyphenated_term_stays_together_and_exact_forms_come_first() {
    let (_, _, bo) = office("").await;
    file(&bo, "Broken", "The non-\ncompete and the indemni-\nfication clause.").await;
    file(&bo, "Closed", "A noncompete. Die Gewähr\u{ad}leistung.").await;
    file(&bo, "Spaced", "No non competition clause.").await;
    file(&bo, "Longer", "Non-Competition Agreement").await;
    file(&bo, "Court", "A non-exclusive licence, and a competent court.").await;
    file(&bo, "Apart", "We compete on non-price terms.").await;
    for (text, expected) in [
        ("non-compete", &["Closed", "Broken", "Longer", "Spaced"][..]),
        ("Non-Competition", &["Longer", "Spaced", "Closed", "Broken"]),
        ("compete", &["Apart", "Broken", "Court"]),
        ("indemnification", &["Broken"]),
        ("\"the indemnification clause\"", &["Broken"]),
        ("gewahrleistung", &["Closed"]),
    ] {
        assert_eq!(found(&bo, text).await, expected, "{text}");
    }
}

#[tokio::test]
async fn phrases_and_alternatives() {
    let (_, _, bo) = office("").await;
    file(&bo, "Whole", "Rent is due. The law of\u{c}New York applies. 双方保密。").await;
    file(&bo, "Pairs", "The law of Ohio. A fee of new kinds. New York. 密保。").await;
    for (text, expected) in [
        ("law of new york", &["Pairs", "Whole"][..]),
        ("\"law of new york\"", &["Whole"]),
        ("“Law of Ohio”", &["Pairs"]),
        ("\"appl\"", &[]),
        ("rent OR fee", &["Pairs", "Whole"]),
        ("(rent OR fee) ohio", &["Pairs"]),
        ("\"york law\" OR \"is due\" OR walnut", &["Whole"]),
        ("保密 OR walnut", &["Whole"]),
        ("rent OR", &[]),
    ] {
        assert_eq!(found(&bo, text).await, expected, "{text}");
    }
}

#[tokio::test]
async fn a_hit_has_its_best_passages() {
    let (_, _, bo) = office("").await;
    let filler = "Filler. ".repeat(40);
    file(&bo, "Lease", &format!("Rents rise.\u{c}The rent is due. {filler}Rent is fixed.")).await;
    let hit = bo.call("document_search", json!({ "text": "rent" })).await["items"][0].take();
    assert!(hit["snippet"].as_str().unwrap().starts_with("The rent is due."), "{hit}");
    let others = hit["otherPassages"].as_array().unwrap();
    assert!(others[0]["snippet"].as_str().unwrap().ends_with("Rent is fixed."), "{hit}");
    assert_eq!(others[1..], [json!({ "page": 1, "snippet": "Rents rise." })]);
}

#[tokio::test]
async fn a_search_names_what_it_could_not_look_into() {
    let (app, _, bo) = office("").await;
    let id = file_bytes(&app, &bo, "prices.xlsx", b"walnut".to_vec()).await["id"].take();
    let rename = json!({ "where": { "id": id }, "data": { "title": "Prices" } });
    bo.call("list_document_update", rename).await;
    let result = bo.call("document_search", json!({ "text": "walnut" })).await;
    let warning = result["warnings"][0].as_str().unwrap();
    assert!(warning.starts_with("\"Prices\" was not searched in full. Only PDF"), "{warning}");

    let elsewhere = json!({ "text": "walnut", "where": { "title": "Lease" } });
    assert_eq!(bo.call("document_search", elsewhere).await.get("warnings"), None);
    revise(&bo, &id, "almond").await;
    assert_eq!(bo.call("document_search", json!({ "text": "walnut" })).await.get("warnings"), None);
}

#[tokio::test]
async fn the_index_follows_the_document_and_stays_in_its_area() {
    let (app, _, bo) = office("").await;
    let neighbour = app.area("Globex").await.admin();
    file(&neighbour, "Theirs", "walnut").await;
    let id = file(&bo, "Lease", "walnut").await;
    assert_eq!(found(&bo, "walnut").await, ["Lease"]);

    revise(&bo, &id, "almond").await;
    bo.call("list_document_update", json!({ "where": { "id": id }, "data": { "title": "Deed" } }))
        .await;
    assert_eq!(found(&bo, "deed almond").await, ["Deed"]);
    for gone in ["walnut", "lease"] {
        assert_eq!(found(&bo, gone).await, [""; 0]);
    }
    assert_eq!(found(&neighbour, "walnut").await, ["Theirs"]);
}

#[tokio::test]
async fn a_text_with_too_many_words_for_the_index_is_searched_to_its_end() {
    let (app, _, bo) = office("").await;
    let word = |number| format!("{number:030}");
    let text: String = (0..30_000).map(|number| word(number) + "\n").collect();
    let document = file_bytes(&app, &bo, "serials.txt", text.into()).await;
    assert!(document["versions"][0]["warning"].is_null(), "{document}");
    for text in [word(23_000), word(29_999), format!("{} {}", word(29_999), word(1))] {
        assert_eq!(found(&bo, &text).await, ["serials.txt"], "{text}");
    }
    assert_eq!(found(&bo, &word(30_000)).await, [""; 0]);
}

#[tokio::test]
async fn random_searches_agree_with_a_plain_scan() {
    let (_, _, bo) = office("").await;
    let mut random = fastrand::Rng::with_seed(7);
    let vocabulary = ["pay", "payer", "payers", "term", "terms", "été", "10", "100", "or", "not"];
    let mut pick =
        |count| (0..count).map(|_| random.choice(vocabulary).unwrap()).collect::<Vec<_>>();
    let texts: Vec<_> = (0..12).map(|_| pick(5)).collect();
    for (title, text) in ('a'..).zip(&texts) {
        file(&bo, &title.to_string(), &text.join(", ")).await;
    }
    for round in 0..30 {
        let wanted = pick(1 + round % 3);
        let holds = |text: &[&str], it: &str| {
            text.iter().any(|word| *word == it || (it.chars().count() >= 4 && word.starts_with(it)))
        };
        let expected =
            ('a'..).zip(&texts).filter(|(_, text)| wanted.iter().all(|it| holds(text, it)));
        let mut titles = found(&bo, &wanted.join(" ")).await;
        titles.sort();
        assert_eq!(
            titles,
            expected.map(|(title, _)| title.to_string()).collect::<Vec<_>>(),
            "{wanted:?}"
        );
    }
}

#[tokio::test]
async fn a_match_is_found_behind_any_number_that_the_caller_cannot_load() {
    let (app, acme, bo) = office("").await;
    file(&bo, "Oldest", "walnut").await;
    let mut tx = app.store().write(Reach::Area(acme.id())).await.unwrap();
    for _ in 0..1100 {
        tx.index(uuid::Uuid::now_v7(), &["wwalnut".into()]).await.unwrap();
    }
    tx.commit().await.unwrap();
    file(&bo, "Newest", "walnut").await;
    assert_eq!(found(&bo, "walnut").await, ["Newest", "Oldest"]);
}

#[tokio::test]
async fn common_and_sparse_words_are_paged_newest_first_in_whatever_order_they_were_indexed() {
    let (app, acme, _) = office("").await;
    let mut tx = app.store().write(Reach::Area(acme.id())).await.unwrap();
    let subject = |number: u32| uuid::Uuid::from_u128(number.into());
    let has = |word: &str, number: u32| match word {
        "wcommon" => number.is_multiple_of(2),
        // It is common on the whole, but too few of the newest have it to fill a page.
        _ => !(300..=695).contains(&number),
    };
    let words = ["wcommon", "wsparse"];
    // As after an undo, some old subjects are indexed last, and some new ones first.
    for number in (690..700).chain(10..690).chain(0..10) {
        let own = words.into_iter().filter(|word| has(word, number));
        let tokens: Vec<String> = own.chain(["wany"]).map(String::from).collect();
        tx.index(subject(number), &tokens).await.unwrap();
    }
    for word in words {
        for below in [700, 650, 280, 5] {
            let found = tx.search(&Wanted::Token(word.into()), subject(below), 25).await.unwrap();
            let matching = (0..below).rev().filter(|number| has(word, *number));
            let expected: Vec<_> = matching.take(25).map(subject).collect();
            assert_eq!(found, expected, "{word} below {below}");
        }
    }
}

#[tokio::test]
async fn a_text_that_is_split_outside_the_transaction_is_found_like_any_other() {
    let (_, _, bo) = office("").await;
    let text = "The parties agree. ".repeat(6000) + "Walnut.";
    let id = file(&bo, "Lease", &text).await;
    assert_eq!(found(&bo, "lease walnut").await, ["Lease"]);

    let rename = json!({ "where": { "id": id }, "data": { "title": "Deed" } });
    bo.call("list_document_update", rename).await;

    assert_eq!(found(&bo, "deed walnut").await, ["Deed"]);
    assert_eq!(found(&bo, "lease").await, [""; 0]);
}
