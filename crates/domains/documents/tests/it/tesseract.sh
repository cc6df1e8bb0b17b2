#!/bin/sh
# Stands in for Tesseract.
if [ "$1" = --list-langs ]; then
  printf 'List of available languages (1):\neng\n'
else
  echo "The rent is due monthly." >page.txt
fi
