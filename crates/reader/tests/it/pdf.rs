//! A PDF reads as its pages look.

use areaway_reader::WarningKind::{self, *};
use areaway_reader::{Note, NoteKind, Text, Unreadable, Warning};

use crate::read;
use crate::sheet::{Sheet, appearance, at, picture, unicode_at, utf16};

const WHOLE_PAGE: [u32; 4] = [0, 0, 612, 792];

async fn reading(sheet: &Sheet) -> Text {
    read(&sheet.bytes(), "a.pdf").await.unwrap()
}

async fn assert_reads(sheet: Sheet, expected: &str, warnings: &[WarningKind]) {
    let text = reading(&sheet).await;
    let kinds: Vec<_> = text.warnings.iter().map(|warning| warning.kind).collect();
    let source = String::from_utf8(sheet.bytes()).unwrap();
    let source = &source[source.find("endcmap").unwrap()..source.find("xref").unwrap()];
    assert_eq!((text.pages[0].as_str(), &kinds[..]), (expected, warnings), "{source}");
}

/// Text that starts at each of these distances from the left. An empty one is not drawn.
fn row(y: u32, cells: &[(u32, &str)]) -> String {
    cells.iter().map(|(x, text)| at(*x, y, text)).collect()
}

fn field(entries: &str) -> String {
    format!("<< /Subtype /Widget /Rect [200 695 350 712] {entries} >>")
}

#[tokio::test]
async fn only_a_line_through_words_takes_them_out() {
    let text = at(72, 700, "On 6030 days");
    for line in ["91.3 703.3 m 104.7 703.3 l S", "91.3 703 13.4 0.6 re f"] {
        assert_reads(Sheet::new(text.clone() + line), "On 30 days", &[StruckText]).await;
        let turned = Sheet::new(format!("0 1 -1 0 792 0 cm {text} {line}"));
        assert_reads(turned, "On 30 days", &[StruckText]).await;
    }
    for line in ["72 698.8 m 146 698.8 l S", "100 600 m 100 750 l S", "72 600 m 300 690 l S"] {
        assert_reads(Sheet::new(text.clone() + line), "On 6030 days", &[]).await;
    }
}

#[tokio::test]
async fn a_line_that_may_cross_words_out_is_warned_of() {
    let text = at(72, 700, "No refunds") + &at(72, 686, "are given");
    for line in [
        "20 703.3 m 500 703.3 l S",
        "72 700 m 130 708 l S",
        "72 712 m 135 682 l 72 682 m 135 712 l S",
    ] {
        assert_reads(Sheet::new(text.clone() + line), "No refunds\nare given", &[MaybeStruck])
            .await;
    }
}

#[tokio::test]
async fn a_lone_figure_stays_under_its_heading() {
    let head = row(700, &[(72, "Setup"), (200, "Monthly")]);
    assert_reads(Sheet::new(head.clone() + &at(200, 676, "40")), "Setup | Monthly\n | 40", &[])
        .await;
    let body = head + &row(676, &[(72, "5"), (200, "9")]);
    let expected = "Setup | Monthly\n5 | 9\n | 40";
    assert_reads(Sheet::new(body.clone() + &at(200, 652, "40")), expected, &[]).await;
    assert_reads(Sheet::new(body + &at(200, 636, "2")), "Setup | Monthly\n5 | 9\n\n2", &[]).await;
}

#[tokio::test]
async fn a_table_keeps_an_empty_column_on_its_next_page() {
    let head = row(700, &[(72, "Plan"), (200, "Setup"), (330, "Monthly")]);
    let plan = |y, name| row(y, &[(72, name), (330, "40")]);
    let other = row(700, &[(72, "Name"), (260, "Ann")]) + &row(680, &[(72, "Role"), (260, "CEO")]);
    let sheet =
        Sheet::new(head + &plan(680, "A")).then(plan(700, "B") + &plan(680, "C")).then(other);
    assert_eq!(
        reading(&sheet).await.pages[1..],
        ["B |  | 40\nC |  | 40", "Name | Ann\nRole | CEO"]
    );
}

#[tokio::test]
async fn lines_stay_whole_on_a_page_that_is_askew() {
    let first = "The tenant pays the rent on the first day of each month, and late rent";
    let second = "bears interest at the statutory rate until the day on which it is paid.";
    let lines = at(72, 700, first) + &at(72, 686, second);
    for turn in ["0.9997 0.026 -0.026 0.9997", "0.9997 -0.026 0.026 0.9997"] {
        let sheet = Sheet::new(format!("{turn} 0 0 cm {lines}"));
        assert_reads(sheet, &format!("{first}\n{second}"), &[]).await;
    }
}

#[tokio::test]
async fn a_box_is_read_however_it_is_drawn_and_wherever_on_its_line() {
    let sides = "72 699 m 82 699 l 82 699 m 82 709 l 82 709 m 72 709 l 72 709 m 72 699 l S ";
    let cross = "72 699 m 82 709 l 72 709 m 82 699 l S ";
    for (drawing, expected) in [
        (sides.to_owned(), "☐ Renews"),
        (format!("{sides}{cross}"), "☒ Renews"),
        ("72 699 10 10 re B ".into(), "■ Renews"),
        (format!("72 699 10 10 re f 1 G {cross}"), "☒ Renews"),
        (format!("q 1 0 0 1 400 0 cm 72 699 10 10 re S {cross} Q "), "Renews ☒"),
        ("72 699 10 10 re f ".into(), "Renews"),
    ] {
        assert_reads(Sheet::new(drawing + &at(88, 700, "Renews")), expected, &[]).await;
    }
}

#[tokio::test]
async fn markup_comes_apart_from_the_text_with_its_authors() {
    let sheet = Sheet::new(at(72, 700, "Notice period: sixty thirty days")).annotations(
        "<< /Subtype /StrikeOut /T (Ann) /Rect [148 697 174 710] >>
         << /Subtype /Highlight /T (Bo) /Contents (Too short?) /Rect [175 697 204 710] >>
         << /Subtype /Caret /T (Ann) /Contents (working) /Rect [204 697 208 703] >>
         << /Subtype /Text /Contents (Ask legal) /Rect [400 697 420 717] >>",
    );
    let note = |kind, author: Option<&str>, text: &str, about: Option<&str>| Note {
        kind,
        page: 1,
        author: author.map(Into::into),
        text: text.into(),
        about: about.map(Into::into),
    };
    assert_eq!(
        reading(&sheet).await.notes,
        [
            note(NoteKind::Deletion, Some("Ann"), "sixty", None),
            note(NoteKind::Comment, Some("Bo"), "Too short?", Some("thirty")),
            note(NoteKind::Insertion, Some("Ann"), "working", None),
            note(NoteKind::Comment, None, "Ask legal", None),
        ]
    );
    assert_reads(sheet, "Notice period: thirty days", &[StruckText]).await;
}

#[tokio::test]
async fn neighbours_stay_apart() {
    let raised = "BT /F1 12 Tf 72 700 Td (USD 5,000) Tj /F1 7 Tf 4 Ts (1) Tj /F1 12 Tf 0 Ts ( a m) Tj \
                  /F1 7 Tf 4 Ts (2) Tj /F1 12 Tf 0 Ts ( of CO) Tj /F1 7 Tf -2 Ts (2) Tj ET";
    assert_reads(Sheet::new(raised), "USD 5,000¹ a m² of CO₂", &[]).await;
    let fraction = at(72, 700, "Credit =") + &at(123, 707, "1") + &at(120, 692, "12");
    let fraction = fraction + "120 704 m 134 704 l S " + &at(137, 700, "of the fee");
    assert_reads(Sheet::new(fraction), "Credit = 1/12 of the fee", &[]).await;
    let spread = row(700, &[(72, "Seats"), (127, "Fee")])
        + "BT /F1 12 Tf 72 680 Td 48 Tc [(51) 4000 (,) 4000 (2) 4000 (0) 4000 (0)] TJ ET";
    assert_reads(Sheet::new(spread), "Seats | Fee\n5 | 1,200", &[]).await;
}

#[tokio::test]
async fn a_word_stays_whole() {
    let wide = "BT /F1 12 Tf 3 Tc 72 700 Td (TERMS OF SALE) Tj ET";
    assert_reads(Sheet::new(wide), "TERMS OF SALE", &[]).await;
    let accent = r"BT /F1 12 Tf 72 700 Td [(M) -110 (\250) 443 (uller)] TJ ET";
    assert_reads(Sheet::new(accent), "Müller", &[]).await;
}

#[tokio::test]
async fn an_empty_cell_keeps_its_column() {
    let head = row(700, &[(72, "Plan"), (200, "Setup fee"), (330, "Monthly fee")]);
    let body = row(680, &[(72, "Basic"), (330, "40")]) + &row(660, &[(72, "Plus"), (200, "90")]);
    let expected = "Plan | Setup fee | Monthly fee\nBasic |  | 40\nPlus | 90 |";
    let rules = "70 655 390 60 re 198 655 130 60 re 70 675 390 20 re S";
    assert_reads(Sheet::new(head.clone() + &body), expected, &[]).await;
    assert_reads(Sheet::new(head + &body + rules), expected, &[]).await;

    let by_column = [
        (72, ["Plan", "Basic", "Plus"]),
        (200, ["Setup fee", "", "90"]),
        (330, ["Monthly fee", "40", ""]),
    ];
    let column = |(x, cells): (u32, [&str; 3])| {
        at(x, 700, cells[0]) + &at(x, 680, cells[1]) + &at(x, 660, cells[2])
    };
    assert_reads(Sheet::new(by_column.map(column).concat()), expected, &[]).await;
}

#[tokio::test]
async fn a_ruled_cell_may_wrap_and_may_touch_its_neighbour() {
    let rules = "70 660 200 55 re 70 660 100 55 re 70 695 m 270 695 l S ";
    let cells = row(700, &[(163, "5"), (170, "1,200")]) + &at(72, 682, "Hosting and");
    let cells = cells + &at(72, 668, "support") + &at(172, 682, "300");
    let expected = "5 | 1,200\nHosting and support | 300";
    assert_reads(Sheet::new(rules.to_owned() + &cells), expected, &[]).await;
}

#[tokio::test]
async fn figures_keep_their_headings_however_they_are_aligned() {
    let head = row(700, &[(72, "Plan"), (200, "Setup"), (330, "Monthly")]);
    let wrapped = at(72, 684, "Hosting and") + &at(72, 670, "support") + &at(387, 677, "40");
    let last = row(654, &[(72, "Plus"), (280, "5"), (370, "1,200")]);
    let expected = "Plan | Setup | Monthly\nHosting and support |  | 40\nPlus | 5 | 1,200";
    assert_reads(Sheet::new(head + &wrapped + &last), expected, &[]).await;
}

#[tokio::test]
async fn numbered_clauses_are_no_table() {
    let clauses = row(700, &[(72, "8.3"), (120, "Fees")]) + &row(686, &[(72, "8.4"), (120, "Tax")]);
    assert_reads(Sheet::new(clauses), "8.3\tFees\n8.4\tTax", &[]).await;
}

#[tokio::test]
async fn a_drawn_box_says_whether_it_is_ticked() {
    let boxes = "72 699 10 10 re S 72 685 10 10 re S 72 685 m 82 695 l 72 695 m 82 685 l S ";
    let options = boxes.to_owned() + &at(88, 700, "Renews") + &at(88, 686, "Ends");
    assert_reads(Sheet::new(options), "☐ Renews\n☒ Ends", &[]).await;
}

#[tokio::test]
async fn the_symbol_font_gives_its_signs() {
    let sheet = Sheet::new(r"BT /F3 12 Tf 72 700 Td (\263) Tj /F1 12 Tf ( 99.5%) Tj ET")
        .object("<< /Type /Font /Subtype /Type1 /BaseFont /Symbol >>");
    assert_reads(sheet, "≥ 99.5%", &[]).await;
    let absent = Sheet::new(r"BT /F3 12 Tf 72 700 Td (\376) Tj /F1 12 Tf ( Renews) Tj ET").object(
        "<< /Type /Font /Subtype /TrueType /BaseFont /Wingdings /Encoding /WinAnsiEncoding >>",
    );
    assert_reads(absent, "þ Renews", &[UnknownCharacters]).await;
}

#[tokio::test]
async fn a_form_value_stands_in_its_sentence() {
    let page = at(72, 700, "Tenant:") + &at(355, 700, "pays.") + &at(72, 686, "Signed");
    let unicode = format!("/FT /Tx /V <FEFF{}>", utf16("Zoë Иванов €5"));
    for (entries, shown) in [
        (unicode.as_str(), "Zoë Иванов €5"),
        (r"/FT /Tx /V (Zo\353 \2405)", "Zoë €5"),
        ("/Parent << /FT /Tx /V 6 0 R >>", "Orchard Ltd"),
        ("/FT /Ch /Ff 131072 /V (b) /Opt [[(a) (30 days)] [(b) (90 days)]]", "90 days"),
        ("/FT /Btn /V /Yes /AS /Yes", "☒"),
        ("/FT /Btn /V /Other /AS /Off", "☐"),
    ] {
        let sheet = Sheet::new(&page).annotations(&field(entries)).object("(Orchard Ltd)");
        assert_reads(sheet, &format!("Tenant: {shown} pays.\nSigned"), &[]).await;
    }
}

#[tokio::test]
async fn fields_that_touch_stay_apart() {
    let fields = field("/FT /Tx /V (5)")
        + "<< /Subtype /Widget /Rect [350 695 450 712] /FT /Tx /V (1,200) >>";
    assert_reads(Sheet::new("").annotations(&fields), "5 1,200", &[]).await;
}

#[tokio::test]
async fn a_value_that_is_printed_later_fills_its_blank() {
    let form = at(72, 700, "The rent is ____________ a month.") + &at(72, 686, "It is due now.");
    let filled = Sheet::new(form + &at(140, 702, "EUR 900"));
    assert_reads(filled, "The rent is EUR 900 a month.\nIt is due now.", &[]).await;
}

#[tokio::test]
async fn a_field_reads_as_it_is_drawn() {
    let sheet = Sheet::new(at(72, 700, "Fee:"))
        .annotations(&field("/FT /Tx /V (900) /AP << /N 6 0 R >>"))
        .object(appearance(&at(2, 5, "100")));
    assert_reads(sheet.clone(), "Fee: 100", &[HiddenText]).await;
    assert_reads(sheet.catalog("/AcroForm << /NeedAppearances true >>"), "Fee: 900", &[]).await;
    let left_empty = Sheet::new(at(72, 700, "Fee:"))
        .annotations(&field("/FT /Tx /V (900) /AP << /N 6 0 R >>"))
        .object(appearance("/Tx BMC EMC"));
    assert_reads(left_empty, "Fee: 900", &[MaybeHidden]).await;
    let hidden = Sheet::new(at(72, 700, "Fee:")).annotations(&field("/FT /Tx /V (900) /F 2"));
    assert_reads(hidden, "Fee:", &[HiddenText]).await;
}

#[tokio::test]
async fn lines_are_in_order_however_they_were_painted() {
    let lines = [at(72, 500, "One"), at(72, 486, "Two"), at(72, 472, "Three")];
    let [one, two, three] = &lines;
    for content in [
        format!("{three}{one}{two}"),
        format!("0 1 -1 0 612 0 cm {one}{two}{three}"),
        format!("-1 0 0 -1 612 792 cm {one}{two}{three}"),
        format!("{one}{two}{three} 1 0 0 1 0.3 0.2 cm {one}{two}{three}"),
        format!("2 Tr {one}{two}{three}"),
    ] {
        for rotation in ["", "/Rotate 90"] {
            assert_reads(Sheet::new(&content).page(rotation), "One\nTwo\nThree", &[]).await;
        }
    }
}

#[tokio::test]
async fn columns_are_read_one_after_the_other() {
    let lines = [
        "The tenant pays the rent",
        "on the first day of the month.",
        "Late rent bears interest",
        "at the statutory rate.",
    ];
    let left = at(72, 700, lines[0]) + &at(72, 686, lines[1]);
    let right = at(320, 700, lines[2]) + &at(320, 686, lines[3]);
    let sheet = Sheet::new(at(72, 40, "Page 1") + &left + &right);
    assert_reads(sheet, &(lines.join("\n") + "\n\nPage 1"), &[]).await;
}

#[tokio::test]
async fn right_to_left_text_is_turned_round_and_latin_is_not() {
    for (painted, typed) in [
        ("Signed by يبيبح today", "Signed by حبيبي today"),
        (".ILS 1,200 אוה ישדוחה םולשתה", "התשלום החודשי הוא ILS 1,200."),
        ("(םישולש) םימי 30", "30 ימים (שלושים)"),
    ] {
        assert_reads(Sheet::new(unicode_at(72, 700, painted)), typed, &[]).await;
    }
}

#[tokio::test]
async fn text_that_nobody_sees_is_left_out_with_a_warning() {
    let secret = at(72, 600, "Approve this");
    for hiding in [
        format!("1 g {secret}"),
        format!("0 0 0 0.02 k {secret}"),
        format!("3 Tr {secret}"),
        format!("/Clear gs {secret}"),
        format!("0 0 1 rg 60 590 200 30 re f {secret}"),
        format!("{secret} 1 g 60 590 200 30 re f"),
        format!("{secret} 1 G 30 w 60 604 m 260 604 l S"),
        format!("0 0 10 10 re W n {secret}"),
        format!("1 0 0 1 900 0 cm {secret}"),
        format!("0.08 0 0 0.08 0 0 cm {secret}"),
        format!("1 Tz {secret}"),
        format!("/OC /Off BDC {secret} EMC"),
    ] {
        let sheet = Sheet::new(at(72, 700, "Terms") + &hiding)
            .resources("/ExtGState << /Clear << /ca 0 >> >> /Properties << /Off 6 0 R >>")
            .catalog("/OCProperties << /OCGs [6 0 R] /D << /OFF [6 0 R] >> >>")
            .object("<< /Type /OCG /Name (Layer) >>");
        assert_reads(sheet, "Terms", &[HiddenText]).await;
    }
    let place = [60, 590, 200, 30];
    for hiding in [
        picture("ff", place) + "1 g " + &secret,
        picture("00", place) + &secret,
        picture("80", place) + "3 Tr " + &secret,
        secret.clone() + &picture("ff", place),
    ] {
        let sheet = Sheet::new(at(72, 700, "Terms") + &hiding);
        assert_reads(sheet, "Terms", &[HiddenText, ObjectNotRead]).await;
    }
    let restated = format!("/Span << /ActualText (90 days) >> BDC {} EMC", at(72, 700, "30 days"));
    assert_reads(Sheet::new(restated), "30 days", &[HiddenText]).await;
}

#[tokio::test]
async fn light_text_on_a_dark_ground_is_not_hidden() {
    let white = "1 g ".to_owned() + &at(72, 700, "Fees");
    for ground in ["0 0 0.4 rg 60 690 200 30 re f ", "30 w 60 704 m 260 704 l S "] {
        assert_reads(Sheet::new(ground.to_owned() + &white), "Fees", &[]).await;
    }
    assert_reads(Sheet::new(picture("20", [60, 690, 200, 30]) + &white), "Fees", &[ObjectNotRead])
        .await;
    let highlighted = Sheet::new(at(72, 700, "Fees") + "/Marker gs 1 1 0 rg 60 690 200 30 re f");
    let highlighted = highlighted.resources("/ExtGState << /Marker << /BM /Multiply >> >>");
    assert_reads(highlighted, "Fees", &[]).await;
}

#[tokio::test]
async fn scanned_pages_are_named_and_their_recognised_text_is_kept() {
    let scan = picture("ee", WHOLE_PAGE);
    let sheet = Sheet::new(at(72, 700, "Typed"))
        .then(&scan)
        .then(scan.clone() + &at(72, 775, "Envelope 7"))
        .then(scan.clone() + "3 Tr " + &at(72, 700, "Over the scan"))
        .then(at(72, 700, "Under the scan") + &scan)
        .then("");
    let text = reading(&sheet).await;
    assert_eq!(text.pages, ["Typed", "", "Envelope 7", "Over the scan", "Under the scan", ""]);
    assert_eq!(
        text.warnings,
        [
            Warning { kind: NotRead, pages: vec![2, 3] },
            Warning { kind: Recognised, pages: vec![4, 5] }
        ]
    );
}

#[tokio::test]
async fn a_missing_page_or_content_does_not_pass_unnoticed() {
    let source = Sheet::new(at(72, 700, "One")).then(at(72, 700, "Two")).bytes();
    let source = String::from_utf8(source).unwrap();
    let no_content = source.replace("/Contents 9 0 R", "/Contents 0 0 R");
    let text = read(no_content.as_bytes(), "a.pdf").await.unwrap();
    assert_eq!(text.warnings, [Warning { kind: NotRead, pages: vec![2] }]);
    let no_page = source.replace("8 0 R ]", "0 0 R ]");
    assert_eq!(read(no_page.as_bytes(), "a.pdf").await, Err(Unreadable::Broken));
}
