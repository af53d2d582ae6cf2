"""The `perfwidgets` command. What is slow to load is imported where Ctrl-C is handled."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from . import __version__
from .answers.header import LARGEST_LIMIT, Limits
from .core.errors import InputError

_INTERRUPTED = 130
_OPENERS = {
    "lab": "copy the lessons and open them in JupyterLab",
    "read": "copy the lessons and open them as live web pages",
    "lecture": "copy the lessons and open the 75-minute lecture as slides",
}
_LIMITS = {
    "--tries": ("other", "a calculation or a construction"),
    "--choice-tries": ("choice", "a multiple choice"),
}


def _say(words: str) -> None:
    print(words, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="perfwidgets", description="The perfwidgets course.")
    parser.add_argument("--version", action="version", version=f"perfwidgets {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, what in _OPENERS.items():
        opener = commands.add_parser(
            name, help=what, epilog="Other options go to the Jupyter server, as in --port 8899."
        )
        opener.add_argument("folder", nargs="?", help="default: course")
    lessons = commands.add_parser("lessons", help="copy the lessons, or bring a copy up to date")
    book = commands.add_parser("book", help="write the course as HTML pages")
    for command in (lessons, book):
        command.add_argument("folder", type=_path)
        command.add_argument("--no-solutions", action="store_true", help="leave out solution cells")
        command.add_argument("--source", type=_path, help="use this notebook or folder instead")
    book.add_argument("--live", action="store_true", help="record the panels, so that they play")
    book.add_argument(
        "--lessons-at",
        metavar="URL",
        default="",
        help="with --live, link to each live lesson at this address followed by its file name",
    )
    whom = lessons.add_mutually_exclusive_group()
    whom.add_argument(
        "--student", metavar="NAME", help="give the calculations this student's numbers"
    )
    whom.add_argument("--roster", type=_path, help="make a handout for all on this class list")
    lessons.add_argument(
        "--data",
        nargs="+",
        action="extend",
        type=_path,
        default=[],
        metavar="FILE",
        help="files or folders that go with --source",
    )
    lessons.add_argument("--lecture", action="store_true", help="copy the lecture's slides too")
    mark = commands.add_parser("mark", help="mark a class's answers, and report on them")
    mark.add_argument("folder", type=_path, help="a folder or a zip, with each student's work")
    mark.add_argument(
        "--out", type=_path, default="marks.csv", help="the gradebook; the report goes beside it"
    )
    mark.add_argument(
        "--lessons",
        nargs="+",
        action="extend",
        default=[],
        metavar="N",
        help="as in 2 4 12-14; default: all",
    )
    mark.add_argument(
        "--source", type=_path, help="a notebook or folder with exercises of your own"
    )
    mark.add_argument("--roster", type=_path, help="a class list, to add the marks to")
    mark.add_argument("--column", metavar="NAME", help="add only the total, under this heading")
    for command, default in [(lessons, "{}"), (mark, "as each was handed out")]:
        for option, (kind, where) in _LIMITS.items():
            command.add_argument(
                option,
                dest=kind,
                type=_tries,
                default=argparse.SUPPRESS,
                metavar="N",
                help=f"how many tries count at {where}, or 'unlimited'; default: "
                + default.format(getattr(Limits(), kind)),
            )
    return parser


def _path(word: str) -> Path:
    return Path(word).expanduser()


def _tries(word: str) -> int | None:
    if word == "unlimited":
        return None
    if word.isdecimal() and 1 <= int(word) <= LARGEST_LIMIT:
        return int(word)
    raise argparse.ArgumentTypeError(f"give a number from 1 to {LARGEST_LIMIT}, or 'unlimited'")


def _limits(arguments: argparse.Namespace) -> dict[str, int | None]:
    return {kind: getattr(arguments, kind) for kind, _ in _LIMITS.values() if kind in arguments}


def _lessons(arguments: argparse.Namespace) -> None:
    from .course.editions import Terms, Update, update_course

    folder, student = arguments.folder, arguments.student
    solutions = not (arguments.no_solutions or arguments.roster)
    if student is not None and not (student.strip() and student.isprintable()):
        raise InputError(f"--student needs a name, not {student!r}.")
    if student and solutions:
        raise InputError("Add --no-solutions: the lessons' solutions are for the standard numbers.")
    if _limits(arguments) and solutions:
        raise InputError("Add --no-solutions: only homework has a limit on tries.")
    if arguments.lecture and arguments.source:
        raise InputError("--lecture goes with the course, not with --source.")
    if arguments.data and not arguments.source:
        raise InputError("--data goes with --source, since the course needs no files.")

    def hand_out(place: Path, terms: Terms) -> Update:
        if arguments.source:
            from .course.handouts import copy_own

            return copy_own(place, arguments.source, solutions, terms, arguments.data)
        return update_course(place, solutions, terms, arguments.lecture)

    terms = Terms((student or "").strip(), limits=_limits(arguments))
    if not arguments.roster:
        _say(hand_out(folder, terms).in_words(folder))
        return
    from .course.handouts import for_class
    from .course.roster import Roster

    roster, said = Roster(arguments.roster), set[str]()
    for place, done in for_class(folder, roster, terms, hand_out):
        lines = done.in_words(place).splitlines()
        _say("\n".join(x for x in lines if x not in said or x.startswith(("You", "Kept"))))
        said.update(lines)
    _say(f"{folder} has a handout for each of the {len(roster.students)} students.")


def _book(arguments: argparse.Namespace) -> None:
    from .course.book import write_book
    from .course.copies import notebooks
    from .course.live import Site

    own = arguments.source and notebooks(arguments.source)
    site = Site(arguments.lessons_at) if arguments.live else None
    _say(f"Open {write_book(arguments.folder, _say, own, not arguments.no_solutions, site)}")


def _mark(arguments: argparse.Namespace) -> None:
    from .course.marking.asked import sources
    from .course.marking.gradebook import Gradebook
    from .course.marking.marks import mark
    from .course.roster import Roster

    roster = arguments.roster and Roster(arguments.roster)
    gradebook = Gradebook(arguments.out, roster, arguments.column)
    asked = sources(arguments.lessons, arguments.source)
    mark(arguments.folder, gradebook, asked, _limits(arguments), _say)


def _open(command: str, words: Sequence[str]) -> None:
    from .course import copies, editions, server

    name, options = server.split_arguments(words)
    folder, deck = _path(name or "course"), command == "lecture"
    first = copies.lecture() if deck else copies.notebooks()[0]
    if not deck and (own := editions.Folder(folder).own_notebooks()):
        first = own[0]
    elif any(folder.glob("*.ipynb")) and not os.access(folder, os.W_OK):
        _say(f"{folder} is read-only: it is not brought up to date, and nothing is being saved.")
    else:
        _say(editions.update_course(folder, lecture=deck).in_words(folder))
    server.serve(folder.resolve(), options, "lab/tree" if command == "lab" else "read", first.name)


def _run(words: Sequence[str]) -> None:
    if words and words[0] in _OPENERS and not {"-h", "--help"} & set(words):
        # argparse cannot tell which of JupyterLab's options take a value.
        _open(words[0], words[1:])
    else:
        arguments = _parser().parse_args(words)
        {"lessons": _lessons, "book": _book, "mark": _mark}[arguments.command](arguments)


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
        warnings.filterwarnings("ignore", "coroutine .* was never awaited")  # it was cut short
        print("perfwidgets: stopped.", file=sys.stderr)
        return _INTERRUPTED
    return 0
