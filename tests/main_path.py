"""The cell of each panel and exercise on the main path, each once."""

import ast

from perfwidgets.course import copies, manifest, pages


def _cells():
    for entry in (entry for entry in manifest.entries() if not entry.starred):
        cells = pages.shown_cells(copies.read(copies.lesson_folder() / entry.file), "live")
        for cell in (x for x in cells if x.cell_type == "code" and pages.is_panel(x)):
            stops = cell.metadata.get("perfwidgets", {}).get("stops")
            yield ast.unparse(ast.parse(cell.source).body[-1]), stops


CALLS = list(dict(_cells()))
STOPS = [(call, stops) for call, stops in _cells() if stops]


def made(call):
    scope = {}
    exec("from perfwidgets import exercises, labs, maps, rules", scope)
    return eval(call, scope)
