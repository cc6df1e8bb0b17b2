//! An import does only what its caller may.

use areaway_testkit::Code;

use super::*;

const FILES: [(&str, &str); 1] = [("lease.txt", "The rent is due.")];

#[tokio::test]
async fn an_admin_confirms_signed_contracts_which_then_need_no_approval() {
    let office = Office::open().await;
    let admin = &office.admin;
    let sheet = "Title,Date signed,File\nLease,2024-02-12,lease.txt\nNo file,2024-02-12,\n";
    let request = office.request(admin, sheet, &FILES).await;
    let tried = admin.call("card_import", with(request.clone(), "dryRun", true)).await;
    assert_eq!(totals(&tried), [1, 0, 0, 1]);
    let question = admin.ask("card_import", request.clone()).await;
    assert!(question.message.contains("recorded as signed elsewhere"));
    let begun = admin.answer("card_import", request.clone(), &question, true).await.unwrap();
    let report = office.finish(admin, &begun).await;
    assert!(said(&report, 3).contains("needs its file"));

    let card = office.card("Lease").await;
    assert_eq!(card["stageName"], "Signed");
    assert!(card["signedAt"].is_string() && card["unmetRequirements"].is_null());
    let envelope = admin.call("list_envelope_query", json!({})).await["items"][0].take();
    assert_eq!(envelope["signedOn"], "2024-02-12");
    assert!(envelope["message"].as_str().unwrap().starts_with("Imported as signed from row 2"));
    assert_eq!(office.count("approval").await, 0);

    office.bo.call("card_move", json!({ "cardId": card["id"], "stageName": "Expired" })).await;
    assert_eq!(totals(&office.import(admin, request).await), [0, 0, 1, 1]);
    assert_eq!(office.card("Lease").await["stageName"], "Expired");
    assert_eq!(office.count("envelope").await, 1);
}

#[tokio::test]
async fn a_member_gets_round_no_approval() {
    let office = Office::open().await;
    let bo = &office.bo;
    let sheet = "Title,Status,File\nLease,Expired,lease.txt\nSupport,review,\n";
    let request = office.request(bo, sheet, &FILES).await;
    let refusal = bo.refusal("card_import", with(request.clone(), "signed", true)).await;
    assert_eq!(refusal.code, Code::RoleTooLow);

    let report = office.import(bo, request).await;
    assert_eq!(totals(&report), [1, 0, 0, 1]);
    assert!(said(&report, 2).contains("requires approval"));
    assert_eq!(office.card("Support").await["stageName"], "Review");
    assert_eq!(office.count("document").await, 0);
}

#[tokio::test]
async fn a_hidden_card_is_neither_changed_nor_duplicated() {
    let office = Office::open().await;
    let admin = &office.admin;
    let bo = &office.bo;
    let secret = office.request(admin, "Ref,Title,Confidential\nC-1,Merger,yes\n", &[]).await;
    let report = office.import(admin, secret).await;
    let asked = json!({ "importId": report["importId"] });
    assert_eq!(bo.refusal("import_status", asked).await.code, Code::NotFound);

    let merger = office.card("Merger").await;
    let sheet = format!("Ref,Title\nC-1,Mine\n{},Also mine\n", merger["id"].as_str().unwrap());
    let report = office.import(bo, office.request(bo, sheet, &[]).await).await;
    assert_eq!(totals(&report), [0, 0, 0, 2]);
    assert!(said(&report, 2).contains("a card that you cannot see"));
    assert!(!report.to_string().contains("Merger"));
    assert_eq!(office.card("Merger").await, merger);

    let sheet = "Title,Vendor,Value,Effective date,File,Confidential\n\
                 Dated,Globex,1,2024-02-12,,yes\n\
                 Filed,Globex,2,,lease.txt,yes\n\
                 Bare,Globex,3,,,yes\n";
    office.import(admin, office.request(admin, sheet, &FILES).await).await;
    let corrected = sheet.replace("Globex,1", "Globex,9").replace("Filed", "Renamed");
    let report = office.import(bo, office.request(bo, corrected, &FILES).await).await;
    assert_eq!(totals(&report), [0, 0, 0, 3], "{report}");
    assert_eq!(office.count("card").await, 4);

    let guess = office.request(bo, "Title,Vendor\nBare,Globex\n", &[]).await;
    let tried = bo.call("card_import", with(guess, "dryRun", true)).await;
    assert_eq!(totals(&tried), [1, 0, 0, 0]);
}

#[tokio::test]
async fn an_import_stops_when_its_caller_has_left() {
    let office = Office::open().await;
    let cy = office.acme.join("Cy", Role::Member).await;
    let begun = cy.call("card_import", office.request(&cy, "Title\nLease\n", &[]).await).await;
    office.admin.call("area_member_remove", json!({ "userId": cy.user_id() })).await;
    let report = office.finish(&office.admin, &begun).await;
    assert!(said(&report, 2).contains("no longer has the role"));
    assert_eq!(office.count("card").await, 0);
}
