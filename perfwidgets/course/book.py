"""The course as linked HTML pages that need neither Python nor a network."""

import os
import re
import subprocess
from collections.abc import Callable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

from ..core.errors import InputError
from ..core.files import write_whole
from . import copies, pages
from .copies import notebooks, read

_MARK = '<meta name="generator" content="perfwidgets">'
_SETUP = "from perfwidgets.course import static; static.install(get_ipython())"
_STYLE = (
    Path(__file__).with_name("prose.css").read_text("utf-8")
    + """
body.prose { max-width: 51rem; padding: .8rem; color: #222; background: #fff; }
nav { display: flex; justify-content: space-between; gap: 1rem; margin: 1.5rem 0; }
.output { margin: 1rem 0; overflow-x: auto; }
"""
)


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _cell(cell: nbformat.NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return re.sub(r'(href="[\w-]+)\.ipynb"', r'\1.html"', pages.prose(cell))
    return "".join(map(_output, cell.outputs)) + pages.code(cell)


def _body(path: Path) -> str:
    notebook = read(path)
    cells = pages.shown_cells(notebook, "live")
    notebook.cells = [nbformat.v4.new_code_cell(_SETUP), *cells]
    with TemporaryDirectory() as folder:
        # Where there are local sockets, the kernel needs no open port.
        local = {"transport": "ipc", "ip": f"{folder}/kernel"} if os.name == "posix" else {}
        config = Config({"KernelManager": local})
        runner = NotebookClient(notebook, timeout=600, store_widget_state=False, config=config)
        # A cell's error is raised here. The kernel's own log would only add a traceback to Ctrl-C.
        with runner.setup_kernel(cwd=folder, stderr=subprocess.DEVNULL):
            for index, cell in enumerate(notebook.cells):
                runner.execute_cell(cell, index)
    return "\n".join(map(_cell, notebook.cells[1:]))


def _page(title: str, body: str) -> str:
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8">{_MARK}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>"
        f'<body class="prose">{body}</body></html>'
    )


def write_book(
    folder: Path, say: Callable[[str], None] = print, lessons: list[Path] | None = None
) -> Path:
    """Run every lesson and write its page; return the index. Only our own pages are replaced."""
    lessons, index = lessons or notebooks(), folder / "index.html"
    for target in (index, *(folder / f"{path.stem}.html" for path in lessons)):
        if target.exists() and _MARK.encode() not in target.read_bytes()[:200]:
            raise InputError(f"{target} is not a page of the book. Use another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    titles = {path: copies.title(read(path)) for path in lessons}
    links = [f'<a href="{path.stem}.html">{escape(titles[path])}</a>' for path in lessons]
    for k, path in enumerate(lessons):
        say(f"[{k + 1}/{len(lessons)}] {titles[path]}")
        around = [
            *links[max(k - 1, 0) : k],
            '<a href="index.html">Contents</a>',
            *links[k + 1 : k + 2],
        ]
        nav = f"<nav>{''.join(around)}</nav>"
        note = (
            "<p><i>In this edition the panels are pictures. To play them, open the "
            "notebook.</i></p>"
        )
        page = _page(titles[path], nav + note + _body(path) + nav)
        write_whole(folder / f"{path.stem}.html", page.encode())
    title = "Forecasts that change the world"
    contents = "".join(f"<p>{link}</p>" for link in links)
    write_whole(index, _page(title, f"<h1>{title}</h1>{contents}").encode())
    return index
