"""Stamps text on a PDF's first page by an incremental update: edit_pdf.py FROM TO."""

import sys

from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.stamp import TextStamp, TextStampStyle

with open(sys.argv[1], "rb") as original, open(sys.argv[2], "wb") as edited:
    writer = IncrementalPdfFileWriter(original)
    TextStamp(writer, TextStampStyle(stamp_text="The price is halved.")).apply(0, 100, 100)
    writer.write(edited)
