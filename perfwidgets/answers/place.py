"""Whether answers are kept, and where."""

import os
import sys
from contextvars import ContextVar
from os import PathLike
from pathlib import Path

from ..core.errors import InputError
from .file import AnswerFile
from .marker import MARKER

READER = "PERFWIDGETS_READER"
"""Set in the reader's kernels, which are behind their one user's login."""
ALOOF = "PERFWIDGETS_KEEP_NOTHING"
"""Set where notebooks are run as slides, for a book or for marking: no answers are touched."""
REHEARSING = ContextVar("rehearsing", default=False)
"""Set while a lecturer's own code runs in a handout. An answer that it checks is no student's."""
_asked: Path | None = None


def course_folder(start: Path) -> Path | None:
    """Return the course folder that a folder is, or is inside."""
    places = (start, *start.parents)
    return next((x for x in places if os.path.isfile(x / MARKER) or AnswerFile(x).marker()), None)


def keep_answers(folder: str | PathLike[str] | None = ".") -> None:
    """Keep the answers to later exercises in a folder's answers.json, as a course folder does.

    Call it at the top of a notebook that is outside a course folder, where nothing is kept
    otherwise. A plain Voilà page keeps nothing even then, since its visitors share a folder.

    Parameters
    ----------
    folder : path or None
        A folder that exists; by default, the working directory. None withdraws the request.
    """
    global _asked
    place = None if folder is None else Path(folder).expanduser().resolve()
    if place and not place.is_dir():
        raise InputError(f"There is no folder {place}.")
    _asked = place


def in_voila() -> bool:
    """Return whether this kernel serves a Voilà page, the reader's or any other."""
    return "VOILA_BASE_URL" in os.environ


def answer_file() -> AnswerFile | None:
    """Return where this kernel keeps answers: where it was asked to, or in its course folder."""
    if ALOOF in os.environ or (in_voila() and READER not in os.environ):
        return None
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    folder = _asked or (shell and course_folder(Path(shell.starting_dir)))
    return AnswerFile(folder) if folder else None
