"""The `perfwidgets` command. What is slow to load is imported where Ctrl-C is handled."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import __version__
from .core.errors import InputError

_INTERRUPTED = 130
_WAYS = {"lab": "lab/tree", "read": "read"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="perfwidgets", description="The perfwidgets course.")
    parser.add_argument("--version", action="version", version=f"perfwidgets {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, place in [("lab", "in JupyterLab"), ("read", "as live web pages")]:
        opener = commands.add_parser(
            name,
            help=f"copy the lessons and open them {place}",
            epilog="Other options go to the Jupyter server, as in --port 8899.",
        )
        opener.add_argument("folder", nargs="?", help="default: course")
    lessons = commands.add_parser("lessons", help="copy the lessons, or bring a copy up to date")
    lessons.add_argument("folder", type=_path)
    lessons.add_argument("--no-solutions", action="store_true", help="leave out solution cells")
    lessons.add_argument("--source", type=_path, help="copy this notebook or folder instead")
    book = commands.add_parser("book", help="write the course as HTML pages")
    book.add_argument("folder", type=_path)
    return parser


def _path(word: str) -> Path:
    return Path(word).expanduser()


def _copy(folder: Path, solutions: bool = True, source: Path | None = None) -> None:
    from .course.editions import copy_own, update_course

    done = copy_own(folder, source, solutions) if source else update_course(folder, solutions)
    print(done.in_words(folder), flush=True)


def _open(way: str, words: Sequence[str]) -> None:
    from .course import server

    name, options = server.split_arguments(words)
    folder = _path(name or "course")
    if any(folder.glob("*.ipynb")) and not os.access(folder, os.W_OK):
        print(f"{folder} is read-only: it is not brought up to date, and nothing is being saved.")
    else:
        _copy(folder)
    server.serve(folder.resolve(), options, way)


def _run(words: Sequence[str]) -> None:
    if words and words[0] in _WAYS and not {"-h", "--help"} & set(words):
        # argparse cannot tell which of JupyterLab's options take a value.
        _open(_WAYS[words[0]], words[1:])
        return
    arguments = _parser().parse_args(words)
    if arguments.command == "lessons":
        _copy(arguments.folder, not arguments.no_solutions, arguments.source)
    else:
        from .course.book import write_book

        print(f"Open {write_book(arguments.folder, partial(print, flush=True))}")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may be outside the code page
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except (InputError, OSError) as error:
        print(f"perfwidgets: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("perfwidgets: stopped.", file=sys.stderr)
        return _INTERRUPTED
    return 0
