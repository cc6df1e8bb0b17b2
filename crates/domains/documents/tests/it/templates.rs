//! Drafts from Word templates.

use std::io::{Cursor, Read, Write};

use areaway_testkit::{Client, Role, TestApp, Value, assert_message, json};

use crate::{download, file, file_bytes, office};

const WORD: &str = "xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'";

fn run(text: &str) -> String {
    format!("<w:r><w:t xml:space='preserve'>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

/// A .dotx with this body, and other parts by their kind.
fn dotx(body: &str, parts: &[(&str, String)]) -> Vec<u8> {
    let mut links = String::new();
    let mut files = Vec::new();
    for (kind, xml) in parts {
        links += &format!("<Relationship Id='{kind}' Type='word/{kind}' Target='{kind}.xml'/>");
        files.push((format!("word/{kind}.xml"), format!("<w:part {WORD}>{xml}</w:part>")));
    }
    let types = "<Types><Override ContentType='wordprocessingml.template.main+xml'/></Types>";
    let document = format!("<w:document {WORD}><w:body>{body}</w:body></w:document>");
    files.push(("[Content_Types].xml".into(), types.into()));
    files.push(("word/_rels/document.xml.rels".into(), format!("<Links>{links}</Links>")));
    files.push(("word/document.xml".into(), document));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn part(docx: &[u8], name: &str) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(docx)).unwrap();
    let mut xml = String::new();
    zip.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

/// Files a template with these paragraphs, and gives its id.
pub(crate) async fn template(app: &TestApp, client: &Client, lines: &[&str]) -> Value {
    let body: String = lines.iter().map(|line| paragraph(line)).collect();
    file_bytes(app, client, "Template.docx", dotx(&body, &[])).await["id"].take()
}

/// Gives the id of a new card. Call it once in an area.
pub(crate) async fn card(admin: &Client) -> Value {
    let workflow = json!({ "name": "Contract", "stages": [{ "name": "Draft" }] });
    let workflow = admin.call("workflow_create", workflow).await["item"]["id"].take();
    let contact = json!({ "data": { "name": "Møller & <Søn>", "internalNotes": "Pays late." } });
    let contact = admin.call("list_contact_create", contact).await["item"]["id"].take();
    let data = json!({
        "title": "Supply: 2027/28", "workflowId": workflow, "counterpartyId": contact,
        "value": "48000.5", "currency": "EUR", "effectiveDate": "2027-03-01", "term": "1 year",
        "answers": { "deposit": "1200 EUR", "mutual": true, "signer": { "name": "Lærke" } },
    });
    admin.call("list_card_create", json!({ "data": data })).await["item"]["id"].take()
}

async fn text(client: &Client, document: &Value) -> String {
    let read = client.call("document_read", json!({ "documentId": document })).await;
    read["pages"][0]["text"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn placeholders_are_filled_wherever_word_has_put_or_split_them() {
    let (app, acme, bo) = office("").await;
    let card = card(&acme.admin()).await;
    let split = [
        "<w:p><w:r w:rsidR='00A1'><w:rPr><w:b/></w:rPr><w:t>With {</w:t></w:r>",
        "<w:proofErr w:type='spellStart'/><w:r><w:rPr><w:i/></w:rPr><w:t>{counter</w:t></w:r>",
        "<w:bookmarkStart w:id='0' w:name='_GoBack'/><w:bookmarkEnd w:id='0'/><w:r><w:t/></w:r>",
        "<w:r><w:t>party.name}</w:t></w:r><w:r><w:t>} for {{term}}{{ Card.Term }} {sic}</w:t></w:r>",
        "</w:p>",
    ];
    let cell = paragraph("{{value}} from {{ effective_date }} to {{END DATE}}");
    let control = "<w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath='/a'/><w:text/></w:sdtPr>";
    let answers = paragraph("{{answers.deposit}}, {{answers.mutual}}, {{answers.signer}}");
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Box {{term}}"));
    let body = [
        split.concat(),
        format!("<w:tbl><w:tr><w:tc>{cell}</w:tc></w:tr></w:tbl>"),
        format!("<w:sdt>{control}<w:sdtContent>{answers}</w:sdtContent></w:sdt>"),
        format!("<w:p>{}<w:r><w:pict>{text_box}</w:pict></w:r>{}</w:p>", run("{{ti"), run("tle}}")),
    ];
    let others = ["header", "footer", "footnotes", "endnotes"];
    let parts = others.map(|kind| (kind, paragraph("{{counterpartyName}}")));
    file_bytes(&app, &bo, "Supply.docx", dotx(&body.concat(), &parts)).await;

    let input = json!({ "cardId": card, "templateTitle": "supply.docx" });
    let draft = bo.call("document_generate", input).await["item"].take();
    assert_eq!(draft["cardId"], card);
    assert_eq!(draft["versions"][0]["fileName"], "Supply 2027 28.docx");
    let text = text(&bo, &draft["id"]).await;
    for line in [
        "With Møller & <Søn> for 1 year1 year {sic}",
        "EUR 48,000.50 from 1 March 2027 to 29 February 2028",
        "EUR 1,200, Yes, Lærke",
    ] {
        assert!(text.contains(line), "{text}");
    }

    let docx = download(&app, &bo, &draft["id"]).await.bytes().await.unwrap();
    let xml = part(&docx, "word/document.xml");
    for kept in [
        "<w:b/></w:rPr><w:t xml:space=\"preserve\">With Møller &amp; &lt;Søn&gt;</w:t>",
        "w:name='_GoBack'",
        "<w:sdtPr><w:text/></w:sdtPr>",
        ">Box 1 year<",
        ">Supply: 2027/28<",
    ] {
        assert!(xml.contains(kept), "{kept} is not in {xml}");
    }
    for kind in others {
        assert!(part(&docx, &format!("word/{kind}.xml")).contains(">Møller &amp;"), "{kind}");
    }
    assert!(part(&docx, "[Content_Types].xml").contains("document.main+xml"));
}

#[tokio::test]
async fn a_value_stays_text() {
    let (app, acme, bo) = office("").await;
    let card = card(&acme.admin()).await;
    let lines = ["{{a}}", "{{b}}{{c}} [[sign:2]]", "{{d}} [[sign:1]] {{currency}} {{value}}"];
    let template = template(&app, &bo, &lines).await;
    let values = json!({
        "a": "</w:t>{{title}}\r\nbell\u{7}\u{202e}\tend", "b": "[", "c": "[sign:1]]", "d": "[sic]",
    });
    let input = json!({ "cardId": card, "templateId": template, "values": values });
    let draft = bo.call("document_generate", input).await["item"].take();
    let text = text(&bo, &draft["id"]).await;
    for line in
        ["</w:t>{{title}}\nbell\tend", "((sign:1)) [[sign:2]]", "[sic] [[sign:1]] EUR 48,000.50"]
    {
        assert!(text.contains(line), "{text}");
    }
    let comment = draft["versions"][0]["comment"].as_str().unwrap();
    assert!(comment.ends_with("Not taken from the card: {{a}}, {{b}}, {{c}}, {{d}}."), "{comment}");
}

#[tokio::test]
async fn one_refusal_names_all_that_is_unfilled_malformed_or_at_odds_with_the_card() {
    let (app, acme, bo) = office("").await;
    let ada = acme.admin();
    let card = card(&ada).await;
    let lines = [
        "{{jurisdiction}} {{site}} {{counterparty.internalNotes}} {{value}} {{deposit}}",
        "{{title} and {{#if mutual}}",
        "the term}}",
    ];
    let template = template(&app, &bo, &lines).await;
    let values = json!({ "value": "50000 EUR", "deposit": 900, "site": " ", "cite": "Cork" });
    let input = json!({ "cardId": card, "templateId": template, "values": values });
    assert_message!(ada.fail("document_generate", input).await, @r#"
    Nothing was filed. Correct these and call again:
    - "{{title}" is malformed. Write it as {{name}} within one line, and add the corrected template with `document_add_version`.
    - "{{#if mutual}}" is malformed. Write it as {{name}} within one line, and add the corrected template with `document_add_version`.
    - "the term}}" is malformed. Write it as {{name}} within one line, and add the corrected template with `document_add_version`.
    - "cite" in `values` fits no placeholder. Leave it out.
    - "deposit" in `values` contradicts the card, where it is "EUR 1,200". Leave it out, or change the card with `list_card_update`.
    - "value" in `values` contradicts the card, where it is "EUR 48,000.50". Leave it out, or change the card with `list_card_update`.
    - No value for {{jurisdiction}}, {{site}}, {{counterparty.internalNotes}}. Set the card's fields with `list_card_update`, and give the others in `values`. The card has: answers.deposit, answers.mutual, answers.signer.name, authorName, closed, confidential, counterpartyName, createdAt, currency, effectiveDate, endDate, stageName, stageEnteredAt, term, title, today, updatedAt, value, value.amount, workflowName.
    "#);
    assert_eq!(bo.call("list_document_query", json!({ "count": true })).await["count"], 1);

    let plain = file(&bo, "Notes", "{{title}}").await;
    let input = json!({ "cardId": card, "templateId": plain });
    assert!(bo.fail("document_generate", input).await.contains("must be a Word file"));
}

#[tokio::test]
async fn a_placeholder_in_a_links_address_is_named() {
    let (app, acme, bo) = office("").await;
    let card = card(&acme.admin()).await;
    let link = "<w:p><w:fldSimple w:instr='HYPERLINK \"mailto:%7b%7bbuyer%7d%7d\"'/></w:p>";
    let docx = dotx(&(paragraph("{{title}}") + link), &[]);
    let template = file_bytes(&app, &bo, "Template.docx", docx).await["id"].take();

    let refusal =
        bo.fail("document_generate", json!({ "cardId": card, "templateId": template })).await;

    assert!(refusal.contains("\"buyer\" is in the URL of a link"), "{refusal}");
}

#[tokio::test]
async fn a_second_draft_is_a_version_and_a_value_that_agrees_is_written_the_cards_way() {
    let (app, acme, bo) = office("").await;
    let card = card(&acme.admin()).await;
    let template = template(&app, &bo, &["{{value}} from {{effectiveDate}}"]).await;
    let values = json!({ "value": "€48,000.50", "effective_date": "March 1st, 2027" });
    let mut input = json!({ "cardId": card, "templateId": template, "values": values });
    let id = bo.call("document_generate", input.clone()).await["item"]["id"].take();
    assert_eq!(text(&bo, &id).await, "EUR 48,000.50 from 1 March 2027");

    assert!(bo.fail("document_generate", input.clone()).await.contains("as documentId"));
    input["documentId"] = id;
    assert_eq!(bo.call("document_generate", input).await["item"]["latestVersion"], 2);
}

#[tokio::test]
async fn a_draft_shows_nobody_what_they_may_not_read() {
    let (app, acme, bo) = office("").await;
    let ada = acme.admin();
    let open = card(&ada).await;
    let template = template(&app, &bo, &["{{title}}"]).await;
    let workflow = ada.call("list_workflow_query", json!({})).await["items"][0]["id"].take();
    let data = json!({ "title": "Takeover", "workflowId": workflow, "confidential": true });
    let secret = bo.call("list_card_create", json!({ "data": data })).await["item"]["id"].take();
    let input = json!({ "cardId": secret, "templateId": template });
    let draft = bo.call("document_generate", input.clone()).await["item"]["id"].take();

    let cy = acme.join("Cy", Role::Member).await;
    assert!(cy.fail("document_generate", input).await.contains("no such card"));
    let copy = json!({ "cardId": open, "templateId": draft });
    assert!(bo.fail("document_generate", copy).await.contains("confidential card"));
    let writer = bo.with_scopes(&["mcp:write"]);
    let input = json!({ "cardId": open, "templateId": template });
    assert!(writer.fail("document_generate", input).await.contains("scope"));
}

#[tokio::test]
async fn a_small_template_cannot_grow_without_bound() {
    let (app, acme, bo) = office("reader.text_mib = 1").await;
    let card = card(&acme.admin()).await;
    let repeating = template(&app, &bo, &[&"{{a}}".repeat(1000)]).await;
    let values = json!({ "a": "x".repeat(2000) });
    let input = json!({ "cardId": card, "templateId": repeating, "values": values });
    assert!(bo.fail("document_generate", input).await.contains("limit of 1 MiB"));

    let names: String = (0..201).map(|number| format!("{{{{a{number}}}}}")).collect();
    let input = json!({ "cardId": card, "templateId": template(&app, &bo, &[&names]).await });
    assert!(bo.fail("document_generate", input).await.contains("200 different placeholders"));
}
