"""The `perfwidgets` command."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import __version__
from .course.copies import copy_lessons, notebooks


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="perfwidgets", description="The perfwidgets course.")
    parser.add_argument("--version", action="version", version=f"perfwidgets {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the lessons and open them in JupyterLab",
        epilog="Other options go to JupyterLab, as in --port 8899.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", type=Path, default=Path("course"), help="default: course")
    lessons = commands.add_parser("lessons", help="copy the lessons, overwriting nothing")
    lessons.add_argument("folder", type=Path)
    lessons.add_argument("--no-solutions", action="store_true", help="leave out solution cells")
    lessons.add_argument("--source", type=Path, help="copy this notebook or folder instead")
    book = commands.add_parser("book", help="write the course as HTML pages")
    book.add_argument("folder", type=Path)
    return parser


def _copy(folder: Path, solutions: bool = True, source: Path | None = None) -> None:
    copied = copy_lessons(folder, solutions, source)
    kept = f" Kept {len(copied.kept)} already there, unchanged." * bool(copied.kept)
    print(f"Copied {len(copied.written)} notebooks to {folder}.{kept}", flush=True)


def _launch(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main

    # By default the server drops its connection on a message over 10 MB, such as an uploaded CSV.
    uploads = "--ServerApp.tornado_settings={'websocket_max_message_size': 600_000_000}"
    main([f"--ServerApp.root_dir={folder}", uploads, str(folder / notebooks()[0].name), *options])


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    ours = len(words)
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # argparse would take the 8899 of "--port 8899" for the folder.
        ours = 2 if words[1:] and not words[1].startswith("-") else 1
    arguments = _parser().parse_args(words[:ours])
    folder, options = arguments.folder.expanduser(), words[ours:]
    if ours == 1 and options and not options[-1].startswith("-") and _is_flag(options[-2]):
        folder = Path(options.pop()).expanduser()
    try:
        if arguments.command == "book":
            from .course.book import write_book

            print(f"Open {write_book(folder, partial(print, flush=True))}")
        elif arguments.command == "lessons":
            _copy(folder, not arguments.no_solutions, arguments.source)
        else:
            _copy(folder)
            _launch(folder.resolve(), options)
    except (ValueError, OSError) as error:
        print(f"perfwidgets: {error}", file=sys.stderr)
        return 1
    return 0


def _is_flag(option: str) -> bool:
    """Return whether a JupyterLab option is complete, so that the word after it is the folder."""
    from jupyterlab.labapp import LabApp

    return "=" in option or not option.startswith("-") or option.lstrip("-") in LabApp.flags
