"""Writes a PDF with a hybrid index, as Word does: `hybrid_pdf.py OUT BYTES_OF_PADDING`.

Its table lists the objects that describe the structure as free. They are in an object stream, which
only a second index finds, and an empty update points to that one."""

import struct
import sys
from pathlib import Path


def stream(entries, content):
    return b"<<%s/Length %d>>\r\nstream\r\n%s\r\nendstream" % (entries, len(content), content)


root = b"<</Type/StructTreeRoot/K[9 0 R]>> "
element = b"<</Type/StructElem/S/Document/P 8 0 R/K[]>>"
page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
page += b"/Resources<</Font<</F1 5 0 R>>>>>>"
places = b"8 0 9 %d " % len(root)
objects = [
    b"<</Type/Catalog/Pages 2 0 R/StructTreeRoot 8 0 R/MarkInfo<</Marked true>>>>",
    b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
    page,
    stream(b"", b"BT /F1 12 Tf 100 700 Td (Agreed.) Tj 0 -80 Td ([[sign:1]]) Tj ET"),
    b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    stream(b"", b"0" * int(sys.argv[2])),
    stream(b"/Type/ObjStm/N 2/First %d" % len(places), places + root + element),
]

file = b"%PDF-1.7\r\n%\xb5\xb5\xb5\xb5\r\n"
offsets = []
for number, content in enumerate(objects, 1):
    offsets.append(len(file))
    file += b"%d 0 obj\r\n%s\r\nendobj\r\n" % (number, content)

second_index = len(file)
rows = [(0, 0, 65535), *((1, offset, 0) for offset in offsets)]
rows += [(2, 7, 0), (2, 7, 1), (1, second_index, 0)]
trailer = b"/Size 11/Root 1 0 R/ID[<0123456789ABCDEF><0123456789ABCDEF>]"
packed = b"".join(struct.pack(">BIH", *row) for row in rows)
file += b"10 0 obj\r\n%s\r\nendobj\r\n" % stream(b"/Type/XRef/W[1 4 2]" + trailer, packed)

table = len(file)
file += b"xref\r\n0 11\r\n0000000008 65535 f\r\n"
file += b"".join(b"%010d 00000 n\r\n" % offset for offset in offsets)
file += b"0000000009 65535 f\r\n0000000000 65535 f\r\n%010d 00000 n\r\n" % second_index
file += b"trailer\r\n<<%s>>\r\nstartxref\r\n%d\r\n%%%%EOF\r\n" % (trailer, table)

update = len(file)
file += b"xref\r\n0 0\r\ntrailer\r\n<<%s/Prev %d/XRefStm %d>>\r\n" % (trailer, table, second_index)
Path(sys.argv[1]).write_bytes(file + b"startxref\r\n%d\r\n%%%%EOF" % update)
