"""Prints each row of some worksheets as a JSON array: worksheet.py FILE NAME...

Without a name it prints the names of the worksheets. A formula is an error.
"""
import json
import sys
import xml.etree.ElementTree as xml
import zipfile

book = zipfile.ZipFile(sys.argv[1])


def find(part, tag):
    return xml.fromstring(book.read(f"xl/{part}.xml")).findall(f".//{{*}}{tag}")


def show(value):
    print(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def value_of(cell):
    assert cell.find("{*}f") is None, "a formula"
    text = cell.findtext("{*}v")
    if cell.get("t") == "s":
        return strings[int(text)]
    return text == "1" if cell.get("t") == "b" else json.loads(text)


names = [sheet.get("name") for sheet in find("workbook", "sheet")]
strings = ["".join(item.itertext()) for item in find("sharedStrings", "si")]
if len(sys.argv) == 2:
    show(names)
for name in sys.argv[2:]:
    for row in find(f"worksheets/sheet{names.index(name) + 1}", "row"):
        show([value_of(cell) for cell in row])
