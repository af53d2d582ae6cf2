"""The course as linked HTML pages that need neither Python nor a network."""

import os
import re
import subprocess
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from ..answers.place import ALOOF
from ..core.errors import InputError
from ..core.files import write_whole
from . import copies, live, manifest, pages
from .copies import notebooks, read
from .standing import Lesson, following

_MARK = '<meta name="generator" content="perfwidgets">'
_HOMEWORK = '<meta name="edition" content="homework">'
_SETUP = "from perfwidgets.course import static as _static; _static.install(get_ipython(), {!r})"
_PICTURES = "<i>In this edition the panels are pictures. To play them, open the notebook.</i>"
_STYLE = (
    Path(__file__).with_name("prose.css").read_text("utf-8")
    + """
body.prose { max-width: 51rem; padding: .8rem; color: #222; background: #fff; }
nav { display: flex; justify-content: space-between; gap: 1rem; margin: 1.5rem 0; }
nav > [href="index.html"] { flex: none; }
.output { margin: 1rem 0; overflow-x: auto; }
"""
)


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    if "image/png" in data:
        alt = escape(data.get("text/plain", ""))
        return f'<p><img src="data:image/png;base64,{data["image/png"].strip()}" alt="{alt}"></p>'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _cell(cell: nbformat.NotebookNode, code: bool) -> str:
    if cell.cell_type == "markdown":
        return re.sub(r'(href="[^":/]+)\.ipynb"', r'\1.html"', pages.prose(cell))
    outputs, listing = "".join(map(_output, cell.outputs)), pages.code(cell) if code else ""
    if copies.is_solution(cell):  # what it prints is part of the solution
        return listing.replace("</details>", f"{outputs}</details>")
    return outputs + listing


def _run(notebook: nbformat.NotebookNode, path: Path, ours: bool) -> None:
    """Run a notebook. A lecturer's runs in its own folder, where its data are."""
    with TemporaryDirectory() as folder:
        # Where there are local sockets, the kernel needs no open port.
        local = {"transport": "ipc", "ip": f"{folder}/kernel"} if os.name == "posix" else {}
        config = Config({"KernelManager": local})
        runner = NotebookClient(
            notebook, timeout=3600, store_widget_state=False, config=config, kernel_name="python3"
        )
        # A cell's error is raised here. The kernel's own log would only add a traceback to Ctrl-C.
        place, env = folder if ours else str(path.parent), {**os.environ, ALOOF: "1"}
        with runner.setup_kernel(cwd=place, env=env, stderr=subprocess.DEVNULL):
            for index, cell in enumerate(notebook.cells):
                try:
                    runner.execute_cell(cell, index)
                except CellExecutionError as error:
                    raise copies.failure(path, cell, f"{error.ename}: {error.evalue}") from None
                except KeyboardInterrupt:
                    # The cell's task is left behind, and would report the death of its kernel.
                    ensure_event_loop().set_exception_handler(lambda *_: None)
                    raise


def _body(path: Path, solutions: bool, playing: dict[str, Any] | None) -> str:
    """Return a page's body. A lecturer's code holds the answers, so a handout leaves it out."""
    notebook, ours = read(path), path.parent == copies.lesson_folder()
    cells = [
        x for x in pages.shown_cells(notebook, "live") if solutions or not copies.is_solution(x)
    ]
    notebook.cells = []
    for k, cell in enumerate(cells):  # a cell before each tells the kernel how to record it
        stops = cell.metadata.get("perfwidgets", {}).get("stops")
        setup = _SETUP.format(playing and playing | {"cell": k, "stops": stops})
        notebook.cells += [nbformat.v4.new_code_cell(setup * (cell.cell_type == "code")), cell]
    _run(notebook, path, ours)
    pairs = zip(notebook.cells[1::2], pages.fold_tags(cells), strict=True)
    return "\n".join(_cell(cell, solutions or ours) + fold for cell, fold in pairs)


def _page(title: str, body: str, solutions: bool, plays: bool) -> str:
    marks = _MARK if solutions else _MARK + _HOMEWORK
    head, end = (live.head(body), live.end()) if plays else ("", "")
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8">{marks}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><link rel=icon href=data:,><style>{_STYLE}</style>{head}"
        f'</head><body class="prose"><main>{body}</main>{end}</body></html>'
    )


def _check_folder(folder: Path, lessons: list[Path], solutions: bool) -> None:
    if any(path.stem == "index" for path in lessons):
        raise InputError("index.html is the book's contents. Rename index.ipynb.")
    targets = {"index", *(path.stem for path in lessons)}
    for page in folder.glob("*.html"):
        start = page.read_bytes()[:300]
        if (ours := _MARK.encode() in start) and not solutions and _HOMEWORK.encode() not in start:
            raise InputError(f"{page} is from a book with solutions. Use a new folder.")
        if not ours and page.stem in targets:
            raise InputError(f"{page} is not a page of the book. Use another folder.")


def _in_order(paths: list[Path]) -> dict[Path, Lesson]:
    """Return the notebooks as lessons, with the course's own in reading order."""
    starred = {copies.lesson_folder() / x.file: x.starred for x in manifest.entries()}
    ordered = dict.fromkeys([*(path for path in starred if path in paths), *paths])
    return {
        path: Lesson(path.stem, copies.title(read(path)) or path.stem, (), starred.get(path, False))
        for path in ordered
    }


def _link(lesson: Lesson | None, way: str = "") -> str:
    if lesson is None:
        return ""
    words = f"{way}{escape(lesson.title)}{' ★' * lesson.starred}"
    return f'<a href="{quote(lesson.name)}.html">{words}</a>'


def _navigation(lesson: Lesson, course: list[Lesson], label: str) -> str:
    before = _link(following(lesson, course[::-1]), "Back: ")
    after = _link(following(lesson, course), "Next: ")
    return f'<nav aria-label="{label}">{before}<a href="index.html">Contents</a>{after}</nav>'


def _contents(course: list[Lesson], progress: Mapping[str, str]) -> str:
    main, trips = (
        "".join(f"<p>{_link(x)} {progress[x.name]}</p>" for x in course if x.starred == starred)
        for starred in (False, True)
    )
    return f"<h2>The main path</h2>{main}<h2>Side trips</h2>{trips}" if trips else main


def write_book(
    folder: Path,
    say: Callable[[str], None] = print,
    lessons: list[Path] | None = None,
    solutions: bool = True,
    site: live.Site | None = None,
) -> Path:
    """Run every lesson and write its page; return the index. Only our own pages are replaced.

    With a `site`, the panels are recorded so that they play, except in starred lessons.
    """
    lessons, index = [path.resolve() for path in lessons or notebooks()], folder / "index.html"
    _check_folder(folder, lessons, solutions)
    plan, progress = _in_order(lessons), {}
    course = list(plan.values())
    folder.mkdir(parents=True, exist_ok=True)
    if site:
        live.write_player(folder)
    for k, (path, lesson) in enumerate(plan.items()):
        say(f"[{k + 1}/{len(lessons)}] {lesson.title}")
        playing = site.page(folder, path, lesson.starred, solutions) if site else None
        body = _body(path, solutions, playing)
        progress[lesson.name] = live.progress_line(body)
        top, bottom = (_navigation(lesson, course, x) for x in ("Lessons", "Lessons again"))
        note = progress[lesson.name] if site else _PICTURES
        page = _page(lesson.title, f"{top}<p>{note}</p>{body}{bottom}", solutions, bool(site))
        write_whole(folder / f"{path.stem}.html", page.encode())
    ours = lessons[0].parent == copies.lesson_folder()
    title = "Forecasts that change the world" if ours else "Contents"
    opening, closing = (live.INVITATION * ours, live.ABOUT) if site else ("", "")
    contents = f"<h1>{title}</h1>{opening}{_contents(course, progress)}{closing}"
    write_whole(index, _page(title, contents, solutions, bool(site)).encode())
    if not solutions:
        say(copies.removal(copies.count_solutions(lessons)))
    return index
