"""Writes a long contract as a DOCX: `word.py OUT`, or `word.py OUT URL DIRECTORY` for one that
also asks in every way for that URL, and for `secret.txt` and `secret.png` in that directory."""

import sys
import zipfile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    f'xmlns:r="{OFFICE}" xmlns:a="{DRAWING}/main" xmlns:pic="{DRAWING}/picture" '
    f'xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:o="urn:schemas-microsoft-com:office:office"'
)
CLAUSE = "The Supplier shall indemnify the Customer's offices against non-recoverable losses. "


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{edge}"/></w:r>' for edge in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def check_box(state):
    start = f'<w:ffData><w:checkBox><w:sizeAuto/><w:default w:val="{state}"/></w:checkBox></w:ffData>'
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{start}</w:fldChar></w:r>'
        '<w:r><w:instrText>FORMCHECKBOX</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def row(cells, properties=""):
    cells = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"


def shape(content):
    return f'<w:r><w:pict><v:shape style="width:150pt;height:60pt">{content}</v:shape></w:pict></w:r>'


def linked_picture(link):
    return (
        '<w:r><w:drawing><wp:inline><wp:extent cx="900000" cy="900000"/><wp:docPr id="1" name="a"/>'
        f'<a:graphic><a:graphicData uri="{DRAWING}/picture"><pic:pic><pic:blipFill>'
        f'<a:blip r:link="{link}"/></pic:blipFill><pic:spPr/></pic:pic></a:graphicData></a:graphic>'
        "</wp:inline></w:drawing></w:r>"
    )


def relationships(links):
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def link(name, kind, target, mode="Internal"):
    return f'<Relationship Id="{name}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="{mode}"/>'


body = paragraph(run("Dated ") + field("DATE", "3 May 2024") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
body += paragraph(shape(f"<v:textbox><w:txbxContent>{paragraph(run('24 hour helpline'))}</w:txbxContent></v:textbox>"))
ticked = '<w:r><w:sym w:font="Wingdings" w:char="F078"/></w:r>'
body += paragraph(check_box(1) + run(" Renews ") + check_box(0) + run(" Exclusive ") + ticked + run(" Insured"))
for number in range(1, 13):
    numbered = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:jc w:val="both"/>'
    body += paragraph(run(f"The fee is EUR {number},500.00. {CLAUSE * 3}"), numbered)
rows = row(["No.", "Service", "Remarks"], "<w:tblHeader/>")
rows += "".join(row([number, CLAUSE * 5, CLAUSE * 4]) for number in range(1, 7))
columns = '<w:gridCol w:w="3000"/>' * 3
body += f"<w:tbl><w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>{paragraph(run('Signed below.'))}"

parts = {
    "header": ("hdr", paragraph(run("Contract no. 4471"))),
    "footer": ("ftr", paragraph(run("Page ") + field("PAGE", "1") + run(" of ") + field("NUMPAGES", "1"))),
    "footnotes": ("footnotes", f'<w:footnote w:id="2">{paragraph(run("In two copies."))}</w:footnote>'),
    "numbering": (
        "numbering",
        (
            '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
            '<w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
            '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        ),
    ),
    "settings": ("settings", ""),
}
links = [link(kind, kind, f"{kind}.xml") for kind in parts]
files = {}

if len(sys.argv) > 2:
    url, directory = sys.argv[2:]
    for name, place in [("remote", url), ("local", f"file://{directory}")]:
        links.append(link(name, "image", f"{place}/secret.png", "External"))
        links.append(link(f"{name}Object", "oleObject", f"{place}/secret.txt", "External"))
        body += paragraph(linked_picture(name) + shape(f'<v:imagedata r:id="{name}" src="{place}/secret.png"/>'))
        body += paragraph(f'<w:r><w:object><o:OLEObject Type="Link" r:id="{name}Object"/></w:object></w:r>')
        body += paragraph(field(f'INCLUDETEXT "{place}/secret.txt"', "As agreed."))
        body += paragraph(field(f'INCLUDEPICTURE "{place}/secret.png" \\d', "Logo"))
        body += paragraph(f'<w:hyperlink r:id="{name}">{run("Our site")}</w:hyperlink>')
    parts["settings"] = ("settings", '<w:attachedTemplate r:id="template"/><w:updateFields/>')
    template = link("template", "attachedTemplate", f"{url}/macros.dotm", "External")
    files["word/_rels/settings.xml.rels"] = relationships([template])

section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/></w:sectPr>'
parts["document"] = ("document", f"<w:body>{body}{section}</w:body>")
for name, (root, content) in parts.items():
    files[f"word/{name}.xml"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
files["word/_rels/document.xml.rels"] = relationships(links)
files["_rels/.rels"] = relationships([link("main", "officeDocument", "word/document.xml")])
files["[Content_Types].xml"] = (
    f'<Types xmlns="{PACKAGE}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>'
)
with zipfile.ZipFile(sys.argv[1], "w") as package:
    for name, content in files.items():
        package.writestr(name, content)
