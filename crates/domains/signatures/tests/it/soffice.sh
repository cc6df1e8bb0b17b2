#!/bin/sh
# Stands in for LibreOffice, and like it never writes the same bytes twice.
cat "$(dirname "$0")/../../../../reader/tests/fixtures/supply.pdf" >document.pdf
echo "% $PWD" >>document.pdf
