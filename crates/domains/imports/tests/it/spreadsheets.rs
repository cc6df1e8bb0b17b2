//! Spreadsheets and archives as people save them.

use super::*;

#[tokio::test]
async fn each_way_of_saving_a_csv_gives_the_same_cards() {
    let office = Office::open().await;
    let bo = &office.bo;
    let clean = "title,counterparty,value,currency,effectiveDate,term,autoRenewal,description\n\
                 Lease,Müller AG,1200,EUR,2025-04-03,24 months,true,\"-5%\nfirst year\"\n\
                 Support,Globex,12.50,EUR,2025-04-25,12 months,false,\n";
    let report = office.import(bo, office.request(bo, clean, &[]).await).await;
    assert_eq!(totals(&report), [2, 0, 0, 0]);
    assert_eq!(office.card("Lease").await["endDate"], "2027-04-02");

    let european = "sep=;\r\nContracts, 2025;;;;;;;\r\n\r\n\
                    Contract Name ;VENDOR;Amount;Start date;Term (months);Auto-renew;Notes;\r\n\
                    Support;Globex;12,50 €;25.04.2025;12;No;;\r\n;;;;;;;\r\n\
                    Lease;Müller AG;1.200 €;03.04.2025;24;Yes;\"'-5%\r\nfirst year\";\r\n\r\n";
    let tabs = format!("\u{feff}{}", european.replace("sep=;\r\n", "").replace(';', "\t"));
    let utf16: Vec<u8> = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{european}").into_bytes(), utf16] {
        let report = office.import(bo, office.request(bo, saved, &[]).await).await;
        assert_eq!(totals(&report), [0, 0, 2, 0], "{report}");
    }

    let latin = office.request(bo, b"title,counterparty\nLease,M\xfcller AG\n", &[]).await;
    assert!(bo.fail("card_import", latin.clone()).await.contains("`encoding`"));
    let report = office.import(bo, with(latin, "encoding", "windows-1252")).await;
    assert_eq!(totals(&report), [0, 0, 1, 0]);
}

#[tokio::test]
async fn a_dry_run_names_each_row_and_cause_and_changes_nothing() {
    let office = Office::open().await;
    let bo = &office.bo;
    let sheet = "Title,Counterparty,Start,End,Value,Colour,Notes\n\
                 Fine,Globex,2025-01-01,,100,red,\"two\nlines\"\n\
                 \n\
                 Which day,Globex,03/04/2025,,,,\n\
                 Backwards,Initech,2025-06-01,2025-01-01,,,\n\
                 Shifted,Hooli, Inc,2025-01-01,,,,\n\
                 Total,,,,100,,\n";
    let request = office.request(bo, sheet, &[]).await;
    let report = bo.call("card_import", with(request.clone(), "dryRun", true)).await;
    assert_eq!(totals(&report), [1, 0, 0, 4]);
    assert_eq!(report["ignoredColumns"], json!(["Colour"]));
    assert_eq!(report["items"][4]["row"], 2, "problems come first");
    assert!(said(&report, 4).contains("`dateOrder`"));
    assert!(said(&report, 5).contains("is before `effectiveDate`"));
    assert!(said(&report, 6).contains("more cells than there are headers"));
    assert!(said(&report, 7).contains("a total"));
    assert_eq!(office.count("card").await, 0);

    let request = with(request, "columns", json!({ "Colour": "answers.colour" }));
    let report = office.import(bo, with(request, "dateOrder", "monthFirst")).await;
    assert_eq!(totals(&report), [2, 0, 0, 3]);
    assert_eq!(office.card("Which day").await["effectiveDate"], "2025-03-04");
    assert_eq!(office.card("Fine").await["answers"]["colour"], "red");
    assert_eq!(office.count("contact").await, 1, "a row that fails leaves no contact");

    let unclosed = office.request(bo, "Title,Notes\nOne,\"oops\nTwo,fine\n", &[]).await;
    assert!(bo.fail("card_import", unclosed).await.contains("Row 2 has a quotation mark"));
}

/// A workbook in the 1904 date system, whose first sheet is hidden. Style 1 is a date, and 2 euros.
fn workbook(rows: &str, merged: &str) -> Vec<u8> {
    const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    const LINKS: &str = "http://schemas.openxmlformats.org/package/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let links = |all: &[String]| {
        format!(r#"<Relationships xmlns="{LINKS}">{}</Relationships>"#, all.concat())
    };
    let root = links(&[link("r1", "officeDocument", "xl/workbook.xml")]);
    let parts = links(&[
        link("r1", "worksheet", "worksheets/sheet1.xml"),
        link("r2", "worksheet", "worksheets/sheet2.xml"),
        link("r3", "styles", "styles.xml"),
    ]);
    let book = format!(
        r#"<workbook xmlns="{MAIN}" xmlns:r="{KINDS}"><workbookPr date1904="1"/><sheets>
           <sheet name="Old" sheetId="1" state="hidden" r:id="r1"/>
           <sheet name="Register" sheetId="2" r:id="r2"/></sheets></workbook>"#
    );
    let styles = format!(
        r#"<styleSheet xmlns="{MAIN}">
           <numFmts count="1"><numFmt numFmtId="164" formatCode="[$€-407]0.00"/></numFmts>
           <cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="14" applyNumberFormat="1"/>
           <xf numFmtId="164" applyNumberFormat="1"/></cellXfs></styleSheet>"#
    );
    let sheet = format!(
        r#"<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>
           <mergeCells count="1"><mergeCell ref="{merged}"/></mergeCells></worksheet>"#
    );
    zip_of(&[
        ("_rels/.rels", root.as_str()),
        ("xl/_rels/workbook.xml.rels", parts.as_str()),
        ("xl/workbook.xml", book.as_str()),
        ("xl/styles.xml", styles.as_str()),
        ("xl/worksheets/sheet1.xml", sheet.as_str()),
        ("xl/worksheets/sheet2.xml", sheet.as_str()),
    ])
}

#[tokio::test]
async fn a_workbook_gives_its_dates_results_and_merged_cells() {
    let office = Office::open().await;
    let bo = &office.bo;
    let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let headers = ["Title", "Supplier", "Start date", "Value", "Licensed seats"].map(text).concat();
    let lease =
        r#"<c s="1"><v>44258</v></c><c s="2"><f>1+0.234</f><v>1.234</v></c><c><v>25</v></c>"#;
    let rows = [
        format!(r#"<row r="3">{headers}</row>"#),
        format!(r#"<row r="4">{}{}{lease}</row>"#, text("Lease"), text("Harbour")),
        format!(r#"<row r="5">{}</row>"#, text("Parking")),
        format!(r#"<row r="6">{}<c r="D6" t="e"><v>#REF!</v></c></row>"#, text("Broken")),
        format!(r#"<row r="7">{}<c r="D7"><f>D4*2</f></c></row>"#, text("Unsaved")),
    ];
    let request = office.request(bo, workbook(&rows.concat(), "B4:B5"), &[]).await;
    let report = office.import(bo, request).await;
    assert_eq!(totals(&report), [2, 0, 0, 2], "{report}");
    assert!(said(&report, 6).contains("#REF!"));
    assert!(said(&report, 7).contains("no saved result"));

    let lease = office.card("Lease").await;
    assert_eq!(lease["effectiveDate"], "2025-03-04");
    assert_eq!(lease["value"], "1.234");
    assert_eq!(lease["currency"], "EUR");
    assert!(lease["custom"]["seats"].to_string().contains("25"));
    assert_eq!(office.card("Parking").await["counterpartyId"], lease["counterpartyId"]);
}

#[tokio::test]
async fn files_are_found_however_the_archive_spells_them() {
    let app = TestApp::builder().config("[limits]\nupload_bytes = 100000").start().await;
    let office = Office::within(app).await;
    let bo = &office.bo;
    let sheet = "Title,File,Attachments\n\
                 Summer,été.TXT,Exhibit A\n\
                 This year,2025/nda.txt,\n\
                 Which,nda.txt,\n\
                 Missing,gone.txt,\n\
                 Bomb,bomb.txt,\n";
    let bomb = "0".repeat(200_000);
    let files = [
        ("all\\e\u{301}te\u{301}.txt", "Summer terms."),
        ("__MACOSX/all/._e\u{301}te\u{301}.txt", "Litter."),
        ("all/exhibit a.txt", "Prices."),
        ("all/2024/nda.txt", "Old secrets."),
        ("all/2025/nda.txt", "New secrets."),
        ("bomb.txt", bomb.as_str()),
    ];
    let report = office.import(bo, office.request(bo, sheet, &files).await).await;
    assert_eq!(totals(&report), [2, 0, 0, 3], "{report}");
    assert!(said(&report, 4).contains("write its folder"));
    assert!(said(&report, 5).contains("is not in the ZIP"));
    assert!(said(&report, 6).contains("upload_bytes"));
    let notes = report["notes"].to_string();
    assert!(notes.contains("all/2024/nda.txt") && !notes.contains("MACOSX"), "{notes}");
    assert_eq!(office.count("document").await, 3);
    let found = bo.call("document_search", json!({ "text": "new secrets" })).await;
    assert_eq!(found["items"][0]["title"], "nda");
}
