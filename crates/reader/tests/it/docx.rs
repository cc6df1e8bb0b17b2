//! Word files, each made of the markup that Word writes for one thing.

use std::io::{Cursor, Write};

use areaway_reader::WarningKind::{self, *};
use areaway_reader::{NoteKind, Text, Unreadable};

use crate::read;

/// A package with this body, and other parts by their kind. Its parts have unusual names.
fn docx(body: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let link = |id: &str, target: &str| {
        let kind = id.trim_end_matches(char::is_numeric);
        format!("<Relationship Id='{id}' Type='http://example.com/{kind}' Target='{target}'/>")
    };
    let links: String = parts.iter().map(|(id, _)| link(id, &format!("My-{id}.xml"))).collect();
    let mut files = vec![
        ("_rels/.rels".to_owned(), link("officeDocument", "/word/document22.xml")),
        ("word/_rels/document22.xml.rels".into(), links),
        ("word/document22.xml".into(), format!("<body>{body}</body>")),
    ];
    files.extend(parts.iter().map(|(id, xml)| (format!("word/my-{id}.xml"), xml.to_string())));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        write!(zip, "<root>{xml}</root>").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Expands `{text}` to a run, and `{properties|text}` to a run with formatting.
fn runs(xml: &str) -> String {
    let mut parts = xml.split('{');
    let mut expanded = parts.next().unwrap().to_owned();
    for part in parts {
        let (run, rest) = part.split_once('}').unwrap();
        let (properties, text) = run.split_once('|').unwrap_or(("", run));
        expanded += &format!("<r><rPr>{properties}</rPr><t>{text}</t></r>{rest}");
    }
    expanded
}

async fn reading(body: &str, parts: &[(&str, &str)]) -> Text {
    let parts: Vec<_> = parts.iter().map(|(id, xml)| (*id, runs(xml))).collect();
    let parts: Vec<_> = parts.iter().map(|(id, xml)| (*id, xml.as_str())).collect();
    read(&docx(&runs(body), &parts), "upload").await.unwrap()
}

/// Each case is a body, its pages with a form feed between them, and its warnings.
async fn check(parts: &[(&str, &str)], cases: &[(&str, &str, &[WarningKind])]) {
    for (body, expected, warnings) in cases {
        let text = reading(body, parts).await;
        let kinds: Vec<_> = text.warnings.iter().map(|warning| warning.kind).collect();
        assert_eq!((&*text.pages.join("\x0c"), &*kinds), (*expected, *warnings), "{body}");
    }
}

const STYLES: &str = "
    <style styleId='Gone'><rPr><strike/></rPr></style>
    <style styleId='Heir'><basedOn val='Gone'/></style>
    <style styleId='Secret'><basedOn val='Secret'/><rPr><vanish/></rPr></style>
    <style styleId='Dark'><tblStylePr type='firstRow'>
        <rPr><color val='FFFFFF'/></rPr><tcPr><shd val='clear' fill='1F3864'/></tcPr>
    </tblStylePr></style>
    <style styleId='Corner'>
        <tblStylePr type='firstCol'><rPr><color val='FFFFFF'/></rPr></tblStylePr>
        <tblStylePr type='nwCell'><rPr><color val='000000'/></rPr></tblStylePr></style>";

#[tokio::test]
#[rustfmt::skip]
async fn struck_text_is_left_out() {
    check(&[("styles", STYLES)], &[
        ("<p>{<strike/>|60}{30 days}</p>", "30 days", &[StruckText]),
        ("<p>{<dstrike/>|60}{<strike val='0'/>|30}</p>", "30", &[StruckText]),
        ("<p>{<rStyle val='Heir'/>|60}{30}</p>", "30", &[StruckText]),
        ("<p><pPr><pStyle val='Heir'/></pPr>{60}{<strike val='false'/>|30}</p>", "30", &[StruckText]),
        ("<p><pPr><pStyle val='Gone'/></pPr>{<rStyle val='Gone'/>|30}</p>", "30", &[]),
        ("<p>{5}{<strike/>| or }{6}</p>", "5 6", &[StruckText]),
        ("<p>{<strike/>|All of it.}</p>", "", &[StruckText]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn text_that_nobody_sees_is_left_out() {
    let theme = "<clrScheme><lt1><sysClr val='window' lastClr='FFFFFF'/></lt1></clrScheme>";
    let white = "{<color val='FFFFFF'/>|Fee}";
    let banner = "<r><drawing><anchor behindDoc='1'><extent cx='5000000' cy='900000'/>
        <wsp><spPr><solidFill><srgbClr val='000080'/></solidFill></spPr></wsp></anchor></drawing></r>";
    let cell = format!("<tc><p>{white}</p></tc>");
    check(&[("styles", STYLES), ("theme", theme)], &[
        ("<p>{Pay}{<vanish/>| twice}{.}</p>", "Pay.", &[HiddenText]),
        ("<p>{Pay}{<rStyle val='Secret'/>|x}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay}{<color val='FDFDFE'/>|x}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay}{<color val='000000' themeColor='background1'/>|x}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay}{<sz val='2'/>|x}{<w val='1'/>|y}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay}{<textFill><noFill/></textFill>|x}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay}{<highlight val='black'/>|x}</p>", "Pay", &[HiddenText]),
        ("<p>{Pay&#xE0078;}{<vanish/>| }</p>", "Pay", &[HiddenText]),
        ("<p>{USD }<bdo val='rtl'>{0019}</bdo></p>", "USD 9100", &[Reordered]),
        ("<p>{Pay}<r><pict><shape style='visibility:hidden'><txbxContent><p>{x}</p></txbxContent></shape></pict></r></p>", "Pay", &[HiddenText]),
        (&format!("<p><pPr><shd val='solid' color='auto'/></pPr>{white}</p>"), "Fee", &[]),
        (&format!("<tbl><tblPr><tblStyle val='Dark'/></tblPr><tr>{cell}</tr><tr>{cell}</tr></tbl>"), "Fee", &[HiddenText]),
        ("<tbl><tblPr><tblStyle val='Corner'/></tblPr><tr><tc><p>{Fee}</p></tc></tr></tbl>", "Fee", &[]),
        (&format!("<p><r><pict><rect fillcolor='#000080 [3204]'><txbxContent><p>{white}</p></txbxContent></rect></pict></r></p>"), "Fee", &[]),
        (&format!("<p>{white}</p><p>{banner}</p>"), "Fee", &[MaybeHidden]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn text_that_is_squashed_or_moved_far_away_is_warned_of() {
    check(&[], &[
        ("<p>{<spacing val='-400'/>|Fee}</p>", "Fee", &[MaybeHidden]),
        ("<p>{<position val='-3000'/>|Fee}</p>", "Fee", &[MaybeHidden]),
        ("<p><pPr><ind left='-20000'/></pPr>{Fee}</p>", "Fee", &[MaybeHidden]),
        ("<p><pPr><framePr x='30000'/></pPr>{Fee}</p>", "Fee", &[MaybeHidden]),
        ("<p><pPr><spacing line='1' lineRule='exact'/></pPr>{Fee}</p>", "Fee", &[MaybeHidden]),
        ("<tbl><tr><trPr><trHeight val='1' hRule='exact'/></trPr><tc><p>{Fee}</p></tc></tr></tbl>", "Fee", &[MaybeHidden]),
        ("<p><pPr><ind left='-720'/><spacing line='240' lineRule='exact'/></pPr>{<spacing val='-20'/>|Fee}</p>", "Fee", &[]),
    ]).await;
}

#[tokio::test]
async fn a_large_initial_is_part_of_its_word() {
    let body = "<p><pPr><framePr dropCap='drop'/></pPr>{N}</p><p>{o refunds}</p>";
    check(&[], &[(body, "No refunds", &[])]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn neighbours_stay_apart() {
    let up = "<vertAlign val='superscript'/>";
    let text_box = "<txbxContent><p>{24 hours}</p></txbxContent>";
    let half = "<f><num>{1}</num><den>{2}</den></f>";
    check(&[], &[
        (&format!("<p>{{5,000}}{{{up}|1}}{{ on 1}}{{{up}|s}}{{{up}|t}}</p>"), "5,000¹ on 1st", &[]),
        ("<p>{5,000}{<position val='6'/>|2}{ CO}{<vertAlign val='subscript'/>|2}</p>", "5,000² CO₂", &[]),
        ("<p>{<sz val='24'/>|H}{<position val='-2'/><sz val='19'/>|2}{O 1}{<position val='1'/>|00}</p>", "H₂O 100", &[]),
        (&format!("<p>{{EUR 100}}<r><AlternateContent><Choice Requires='wps'><drawing>{text_box}</drawing></Choice>
            <Fallback><pict>{text_box}</pict></Fallback></AlternateContent></r>{{ a month}}</p>"), "EUR 100 a month\n24 hours", &[]),
        (&format!("<p>{{1}}<oMath>{half}</oMath></p>"), "1 1/2", &[]),
        ("<p><oMath><f><num>{a+b}</num><den><sSup><e>{10}</e><sup>{6}</sup></sSup></den></f></oMath></p>", "(a+b)/10⁶", &[]),
        ("<p>{R&amp;D}<r><noBreakHyphen/><softHyphen/><t>a</t><tab/><t>b</t><br/><t>c</t></r></p>", "R&D-a\tb\nc", &[]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn cells_stay_under_their_headings() {
    let table = |row: &str| {
        format!("<tbl><tr><tc><p>{{Plan}}</p></tc><tc><p>{{Setup}}</p></tc><tc><p>{{Monthly}}</p></tc></tr><tr>{row}</tr></tbl>")
    };
    let fee = "<tc><p>{9}</p></tc>";
    check(&[], &[
        (&table(&format!("<tc><p>{{A}}</p></tc><tc><p/></tc>{fee}")), "Plan | Setup | Monthly\nA |  | 9", &[]),
        (&table(&format!("<tc><tcPr><gridSpan val='2'/></tcPr><p>{{A}}</p></tc>{fee}")), "Plan | Setup | Monthly\nA |  | 9", &[]),
        (&table(&format!("<trPr><gridBefore val='2'/></trPr><sdt><sdtContent>{fee}</sdtContent></sdt>")), "Plan | Setup | Monthly\n |  | 9", &[]),
        (&table(&format!("<tc><p>{{5}}</p><p>{{200}}</p></tc><tc><tbl><tr>{fee}{fee}</tr></tbl></tc>{fee}")), "Plan | Setup | Monthly\n5; 200 | [9 | 9] | 9", &[]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn marks_with_no_text_are_read() {
    let field = |form: &str, code: &str, result: &str| format!(
        "<r><fldChar fldCharType='begin'><ffData>{form}</ffData></fldChar></r><r><instrText>{code}</instrText></r>
         <r><fldChar fldCharType='separate'/></r>{result}<r><fldChar fldCharType='end'/></r>"
    );
    let paragraph = |form, code, result| format!("<p>{}</p>", field(form, code, result));
    check(&[], &[
        (&paragraph("<checkBox><default val='1'/></checkBox>", "FORMCHECKBOX", ""), "☒", &[]),
        (&paragraph("<checkBox><default val='1'/><checked val='0'/></checkBox>", "FORMCHECKBOX", ""), "☐", &[]),
        (&paragraph("<ddList><result val='1'/><listEntry val='30'/><listEntry val='90'/></ddList>", "FORMDROPDOWN", "{30}"), "90", &[]),
        (&paragraph("", "REF _Ref1 \\r", "{8.3}"), "8.3", &[]),
        (&paragraph("", "SYMBOL 163 \\f \"Symbol\"", ""), "≤", &[]),
        (&paragraph("", "LISTNUM", ""), "\u{fffd}", &[UnknownCharacters]),
        ("<p><sdt><sdtPr><checkbox><checked val='1'/></checkbox></sdtPr><sdtContent>{x}</sdtContent></sdt></p>", "☒", &[]),
        ("<p><r><sym font='Symbol' char='F0B3'/><sym font='Wingdings' char='A8'/></r>{<rFonts ascii='Symbol'/>|£m}</p>", "≥☐≤μ", &[]),
        ("<p><r><sym font='Webdings' char='F04A'/></r></p>", "\u{f04a}", &[UnknownCharacters]),
        ("<p>{See}<r><drawing><inline><chart/></inline></drawing></r></p>", "See", &[ObjectNotRead]),
        ("<p><r><pict><shape style='width:500pt;height:10in'><imagedata/></shape></pict></r></p>", "", &[NotRead]),
        ("<p>{Terms}</p><altChunk id='a'/>", "Terms", &[NotRead]),
        ("<p><r><fldChar fldCharType='begin'/></r></p><p>{Never closed}</p>", "Never closed", &[]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn a_bound_control_shows_its_data() {
    let control = |path| format!(
        "<p>{{Fee: }}<sdt><sdtPr><dataBinding xpath='{path}'/><text/></sdtPr><sdtContent>{{1}}{{00}}</sdtContent></sdt>{{.}}</p>"
    );
    check(&[("customXml", "<fee>100</fee><fee>900</fee>")], &[
        (&control("/ns0:root[1]/ns0:fee[2]"), "Fee: 900.", &[]),
        (&control("/root/fee"), "Fee: 100.", &[]),
        (&control("/root/gone"), "Fee: 100.", &[]),
    ]).await;
}

#[tokio::test]
async fn clauses_have_their_numbers() {
    let numbering = "<abstractNum abstractNumId='7'>
        <lvl ilvl='0'><start val='1'/><numFmt val='upperRoman'/><lvlText val='Article %1'/></lvl>
        <lvl ilvl='1'><start val='1'/><pStyle val='Clause'/><isLgl/><lvlText val='%1.%2'/></lvl>
        <lvl ilvl='2'><start val='1'/><numFmt val='lowerLetter'/><lvlText val='(%3)'/></lvl>
        <lvl ilvl='3'><numFmt val='bullet'/><lvlText val='&#xF0B7;'/></lvl></abstractNum>
        <num numId='1'><abstractNumId val='7'/></num>
        <num numId='2'><abstractNumId val='7'/>
            <lvlOverride ilvl='0'><startOverride val='9'/></lvlOverride></num>";
    let styles = "<style styleId='Clause'><pPr><numPr><numId val='1'/></numPr></pPr></style>";
    let number = |list, level| format!("<numPr><ilvl val='{level}'/><numId val='{list}'/></numPr>");
    let item = |list, level| format!("<p><pPr>{}</pPr>{{x}}</p>", number(list, level));
    let clause = || "<p><pPr><pStyle val='Clause'/></pPr>{x}</p>".to_owned();
    let deleted = format!("<p><pPr>{}<rPr><del/></rPr></pPr><del>{{x}}</del></p>", number(1, 1));
    let (body, lines): (String, Vec<_>) = [
        (item(1, 0), "Article I x"),
        (clause(), "1.1 x"),
        (item(1, 2), "(a) x"),
        (item(1, 2), "(b) x"),
        (deleted + &clause(), "1.2 x"),
        (item(1, 2), "(a) x"),
        (item(1, 3), "• x"),
        (item(0, 0), "x"),
        (item(2, 0), "Article IX x"),
        (item(2, 0), "Article X x"),
        (clause(), "10.1 x"),
    ]
    .into_iter()
    .unzip();
    let text = reading(&body, &[("numbering", numbering), ("styles", styles)]).await;
    assert_eq!(text.pages, [lines.join("\n")]);
}

#[tokio::test]
#[rustfmt::skip]
async fn headers_footers_and_notes_are_read() {
    let parts = [
        ("header1", "<p>{ZX-4471}</p>"),
        ("header2", "<p>{Cover}</p>"),
        ("footer", "<p>{Page }<fldSimple instr='PAGE'>{7}</fldSimple></p>"),
    ];
    let references = "<headerReference type='default' id='header1'/>
        <headerReference type='first' id='header2'/><footerReference type='default' id='footer'/>";
    check(&parts, &[
        (&format!("<p>{{a}}</p><sectPr>{references}<titlePg/></sectPr>"), "Cover\nZX-4471\na\nPage #", &[]),
        (&format!("<p><pPr><sectPr>{references}</sectPr></pPr>{{a}}</p><p>{{b}}</p><sectPr/>"), "ZX-4471\na\nPage #\x0cb", &[HiddenText]),
    ]).await;

    let note = |id, text| format!("<footnote id='{id}'><p><r><footnoteRef/></r>{{ {text}}}</p></footnote>");
    let notes = note(4, "Second.") + &note(9, "First.");
    let [first, second] = [9, 4].map(|id| format!("<r><footnoteReference id='{id}'/></r>"));
    check(&[("footnotes", &notes)], &[
        (&format!("<p>{{Fixed.}}{first}{second}</p>"), "Fixed.¹ ²\n¹ First.\n² Second.", &[]),
        (&format!("<p>{{Fixed.}}<del>{first}</del>{second}</p>"), "Fixed.¹\n¹ Second.", &[]),
        (&format!("<p>{{Fixed.}}{first}</p>"), "Fixed.¹\n¹ First.", &[HiddenText]),
    ]).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn pages_end_between_paragraphs() {
    check(&[], &[
        ("<p><r><t>a</t><lastRenderedPageBreak/><t>b</t></r></p><p>{c}</p>", "ab\x0cc", &[]),
        ("<p>{a}</p><p><r><lastRenderedPageBreak/><t>b</t></r></p>", "a\x0cb", &[]),
        ("<p>{a}</p><p><pPr><pageBreakBefore val='0'/></pPr>{b}</p>", "a\nb", &[]),
        ("<p><pPr><rPr><del/></rPr></pPr>{a}</p><p>{b}</p>", "ab", &[]),
    ]).await;
}

#[tokio::test]
async fn comments_and_pending_changes_come_apart_with_their_authors() {
    let body = "<p>{Cover}<r><br type='page'/></r></p>
        <p><commentRangeStart id='3'/>{Due in }<del author='Bo'>{six}</del><del author='Bo'>{ty}</del>
        <ins author='Cy'>{thir}</ins><ins author='Cy'>{ty}</ins><commentRangeEnd id='3'/>{ days}
        {<vanish/>|or never}</p>
        <tbl><tr><trPr><del author='Bo'/></trPr><tc><p>{Cap}</p></tc><tc><p>{10}</p></tc></tr></tbl>";
    let comments = "<comment id='3' author='Ada'><p>{Too short?}</p></comment>";
    let text = reading(body, &[("comments", comments)]).await;
    assert_eq!(text.pages, ["Cover", "Due in thirty days"]);
    assert_eq!(
        text.warnings[0].to_string(),
        "The file has hidden text on page 2, which was left out."
    );
    let notes = text.notes.iter().map(|note| {
        (note.kind, note.page, note.author.as_deref().unwrap(), &*note.text, note.about.as_deref())
    });
    assert_eq!(
        notes.collect::<Vec<_>>(),
        [
            (NoteKind::Comment, 2, "Ada", "Too short?", Some("Due in thirty")),
            (NoteKind::Deletion, 2, "Bo", "sixty", None),
            (NoteKind::Insertion, 2, "Cy", "thirty", None),
            (NoteKind::Deletion, 2, "Bo", "Cap | 10", None),
        ]
    );
}

#[tokio::test]
async fn a_body_cut_short_is_broken() {
    assert_eq!(read(&docx("<p><r><t>Half a", &[]), "a.docx").await, Err(Unreadable::Broken));
}
