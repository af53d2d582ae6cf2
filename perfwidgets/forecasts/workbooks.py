"""A workbook's sheets as CSV text, with each percentage as it is shown.

Calamine sets aside memory for every cell out to the last filled one, and does not say how a cell is
formatted. So each kind of workbook is first surveyed for those two facts.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from html import unescape
from itertools import chain, product, starmap
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd
from python_calamine import CalamineWorkbook

from ..core.errors import InputError
from .limits import MAX_CELLS, MAX_UNPACKED, check_reach, check_size

_Places = Iterable[tuple[int, int]]
"""The rows and columns, from 0, of a sheet's cells that are shown as percentages."""
_Survey = Iterator[tuple[str, _Places]]
_FILLED = r'r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)'
"""In the XML of an .xlsx sheet, the column and row of a cell that is not empty."""


def _is_percent(number_format: str) -> bool:
    """A % in quotes or after a backslash is only a suffix, and does not multiply by 100."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


@cache
def _column(letters: str) -> int:
    return reduce(lambda total, letter: 26 * total + ord(letter) - 64, letters, 0) - 1


def _survey_xlsx(parts: ZipFile) -> _Survey:
    def tags(part: str, path: str) -> list[dict[str, str]]:
        xml = parts.read(f"xl/{part}") if f"xl/{part}" in parts.namelist() else b"<none/>"
        return [element.attrib for element in ElementTree.fromstring(xml).iterfind(path)]

    formats = {"9": "0%", "10": "0.00%"}
    formats |= {x["numFmtId"]: x["formatCode"] for x in tags("styles.xml", "{*}numFmts/*")}
    styles = [formats.get(x.get("numFmtId", ""), "") for x in tags("styles.xml", "{*}cellXfs/*")]
    percent = "|".join(str(k) for k, style in enumerate(styles) if _is_percent(style))
    targets = {x["Id"]: x["Target"] for x in tags("_rels/workbook.xml.rels", "*")}
    for sheet in tags("workbook.xml", "{*}sheets/*"):
        target = next(targets[value] for name, value in sheet.items() if name.endswith("}id"))
        xml = parts.read("xl/" + target.removeprefix("/").removeprefix("xl/")).decode()
        if cells := re.findall(_FILLED, xml):
            height, width = max(int(r) for _, r in cells), max(_column(c) for c, _ in cells) + 1
            check_reach(sheet["name"], len(cells), height, width)
        shown = re.findall(rf'c(?=[^>]* s="(?:{percent})")[^>]* {_FILLED}', xml) if percent else []
        yield sheet["name"], [(int(r) - 1, _column(c)) for c, r in shown]


def _survey_ods(parts: ZipFile) -> _Survey:
    """One tag may stand for many rows or cells, so they are counted before any is listed."""
    for sheet in re.split(r"<table:table(?=\s)", parts.read("content.xml").decode())[1:]:
        bottom = right = filled = height = width = 0
        rows, shown = range(0), []
        for tag in re.findall(r"<table:(?:covered-)?table-((?:row|cell)[\s/>][^<]*)", sheet):
            times = int(re.findall(r'repeated="(\d+)', tag)[0]) if 'repeated="' in tag else 1
            if tag.startswith("row"):
                rows, bottom, right = range(bottom, bottom + times), bottom + times, 0
                continue
            right += times
            if "value-type" in tag:
                filled, height, width = filled + times * len(rows), bottom, max(width, right)
            if 'value-type="percentage' in tag:
                shown.append((rows, range(right - times, right)))
        name = unescape(re.findall(r'table:name="(.*?)"', sheet)[0])
        check_size(filled, MAX_CELLS // 10, "filled cells")  # repeats take no room in the file
        check_reach(name, filled, height, width)
        yield name, chain.from_iterable(starmap(product, shown))


def _survey_xls(content: bytes) -> _Survey:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    formats = [book.format_map[style.format_key].format_str for style in book.xf_list]
    percent = {k for k, style in enumerate(formats) if _is_percent(style)}
    for sheet in book.sheets():
        rows = enumerate(map(sheet.row_values, range(sheet.nrows)))
        if cells := [(r, c) for r, row in rows for c, cell in enumerate(row) if cell != ""]:
            check_reach(sheet.name, len(cells), cells[-1][0] + 1, max(c for _, c in cells) + 1)
        yield sheet.name, [x for x in cells if percent and sheet.cell_xf_index(*x) in percent]


def _survey(content: bytes) -> _Survey:
    if not content.startswith(b"PK"):
        return _survey_xls(content)
    parts = ZipFile(io.BytesIO(content))
    check_size(sum(x.file_size for x in parts.infolist()), MAX_UNPACKED, "bytes once unpacked")
    return _survey_ods(parts) if "content.xml" in parts.namelist() else _survey_xlsx(parts)


def _text(rows: list[list[Any]], percentages: _Places) -> str:
    for row, column in percentages:
        if type(value := rows[row][column]) in (float, int):
            rows[row][column] = f"{100 * value:.15g}%"
    csv.writer(text := io.StringIO()).writerows(
        [int(x) if type(x) is float and x.is_integer() else x for x in row] for row in rows
    )
    return text.getvalue()


def as_csv(content: bytes) -> dict[str, str]:
    """Return each sheet's text, by name."""
    try:
        percentages = dict(_survey(content))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return {
            name: _text(book.get_sheet_by_name(name).to_python(False), percentages.get(name, []))
            for name in book.sheet_names
        }
    except InputError:
        raise
    except Exception:  # each of the parsers has exceptions of its own for a damaged file
        raise InputError(
            "The file is not a workbook that can be read. It may be damaged, protected by a "
            "password, or a zip archive. Save the table as CSV."
        ) from None
