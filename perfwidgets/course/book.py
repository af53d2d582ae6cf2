"""The course as linked HTML pages that need neither Python nor a network."""

import os
import re
import subprocess
from collections.abc import Callable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from latex2mathml.converter import convert
from nbclient import NotebookClient
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from traitlets.config import Config

from ..core.errors import InputError
from ..core.files import write_whole
from .copies import notebooks, read

_MARK = '<meta name="generator" content="perfwidgets">'
_SETUP = "from perfwidgets.course import static; static.install(get_ipython())"
_STYLE = """
body { max-width: 54rem; margin: auto; padding: 1rem; font: 17px/1.55 system-ui, sans-serif;
  color: #222; background: #fff; }
nav { display: flex; justify-content: space-between; gap: 1rem; margin: 1.5rem 0; }
pre { font-size: 14px; padding: .6rem; overflow: auto; } pre.code { background: #f4f4f7; }
blockquote { margin: 1rem 0; padding: .1rem 1rem; border-left: 4px solid #55558f; }
table { border-collapse: collapse; border: 0; } summary { cursor: pointer; }
td, th { padding: .25rem .7rem; border: 0; border-bottom: 1px solid #ddd; }
math[display=block] { margin: .8rem 0; overflow-x: auto; padding: 2px; }
.output { margin: 1rem 0; overflow-x: auto; } .anchor-link { display: none; }
"""


class _Renderer(IPythonRenderer):
    """Markdown whose mathematics becomes MathML, which browsers draw unaided."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _cell(cell: nbformat.NotebookNode) -> str:
    if cell.cell_type == "markdown":
        page = MarkdownWithMath(renderer=_Renderer(escape=False)).render(cell.source)
        return re.sub(r'(href="[\w-]+)\.ipynb"', r'\1.html"', page)
    code = f'<pre class="code">{escape(cell.source)}</pre>'
    if "solution" in cell.metadata.get("tags", ()):
        code = f"<details><summary><b>Solution</b></summary>{code}</details>"
    plumbing = (
        cell.source.startswith(("labs.", "exercises.")) or "import perfwidgets" in cell.source
    )
    outputs = "".join(map(_output, cell.outputs))
    return outputs if plumbing else code + outputs


def _body(path: Path) -> str:
    notebook = read(path)
    cells = [cell for cell in notebook.cells if "check" not in cell.metadata.get("tags", ())]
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
    page = "\n".join(map(_cell, notebook.cells[1:]))
    return page.replace(" Choose Run ▸ Run All Cells, then come back to the top.", "")


def _title(path: Path) -> str:
    return read(path).cells[0].source.splitlines()[0].lstrip("# ")


def _page(title: str, body: str) -> str:
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8">{_MARK}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head><body>{body}</body></html>"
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
    links = [f'<a href="{path.stem}.html">{escape(_title(path))}</a>' for path in lessons]
    for k, path in enumerate(lessons):
        say(f"[{k + 1}/{len(lessons)}] {_title(path)}")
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
        page = _page(_title(path), nav + note + _body(path) + nav)
        write_whole(folder / f"{path.stem}.html", page.encode())
    title = "Forecasts that change the world"
    contents = "".join(f"<p>{link}</p>" for link in links)
    write_whole(index, _page(title, f"<h1>{title}</h1>{contents}").encode())
    return index
