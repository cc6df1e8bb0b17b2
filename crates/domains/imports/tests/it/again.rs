//! Importing what has been imported before.

use super::*;

#[tokio::test]
async fn a_corrected_file_updates_its_cards_and_keeps_peoples_edits() {
    let office = Office::open().await;
    let bo = &office.bo;
    let first = "Title,Vendor,Value,Governing law,File\n\
                 Lease,Harbour,100,England,lease.txt\n\
                 Suport,Globex,200,France,support.txt\n";
    let files = [("lease.txt", "The rent is due."), ("support.txt", "We help.")];
    let request = office.request(bo, first, &files).await;
    assert_eq!(totals(&office.import(bo, request.clone()).await), [2, 0, 0, 0]);
    let lease = office.card("Lease").await;
    let edit = json!({ "where": { "id": lease["id"] }, "data": { "value": "150" } });
    bo.call("list_card_update", edit).await;
    assert_eq!(totals(&office.import(bo, request).await), [0, 0, 2, 0]);

    let corrected = "Title,Vendor,Value,Governing law,File\n\
                     Support,Globex,200,France,support.txt\n\
                     Lease,Harbour,120,Scotland,lease.txt\n";
    let files = [("lease.txt", "The rent is due monthly."), ("support.txt", "We help.")];
    let report = office.import(bo, office.request(bo, corrected, &files).await).await;
    assert_eq!(totals(&report), [0, 2, 0, 0]);
    assert!(said(&report, 3).contains("keeps its own value"));
    let lease = office.card("Lease").await;
    assert_eq!(lease["value"], "150");
    assert_eq!(lease["jurisdiction"], "Scotland");
    for (list, count) in [("card", 2), ("contact", 2), ("document", 2), ("documentVersion", 3)] {
        assert_eq!(office.count(list).await, count, "{list}");
    }
}

#[tokio::test]
async fn two_imports_of_many_rows_make_each_card_once() {
    let office = Office::open().await;
    let bo = &office.bo;
    let mut sheet = "Ref,Title,Vendor,Parent,Relationship\n".to_owned();
    sheet.push_str("A-1,Addendum,Globex,C-24,Amendment\n");
    for number in 0..25 {
        sheet.push_str(&format!("C-{number},Order {number},Globex,,\n"));
    }
    let request = office.request(bo, sheet, &[]).await;
    let one = bo.call("card_import", request.clone()).await;
    let other = office.import(bo, request).await;
    assert_eq!(totals(&office.finish(bo, &one).await), [26, 0, 0, 0]);
    assert_eq!(totals(&other), [0, 0, 26, 0]);
    assert_eq!(office.card("Addendum").await["parentId"], office.card("Order 24").await["id"]);

    let clashing = "Ref,Title,Vendor\nC-1,Insurance,Initech\nD-1,One,Hooli\nD-1,Other,Hooli\n";
    let report = office.import(bo, office.request(bo, clashing, &[]).await).await;
    assert_eq!(totals(&report), [0, 0, 0, 3]);
    assert!(said(&report, 2).contains("another title and counterparty"));
    assert_eq!(said(&report, 3), "Row 4 has the same reference.");
}
