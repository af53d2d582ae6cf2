"""Whose work a file or a folder is, by the name that a person, a hub or a platform gave it."""

import re
import unicodedata
from itertools import permutations
from typing import NamedTuple

from ...core.names import folded

_PLATFORMS = [
    r"(?P<name>.+)_(?P<number>\d+)_assignsubmission_.*",  # Moodle
    r".+_(?P<name>[^_]+)_attempt_\d{4}-.*",  # Blackboard
    r"\d+-\d+ - (?P<name>.+?) - .*",  # Brightspace
    r"(?P<name>[^_]+)(_(?i:late))?_(?P<number>\d+)_\d+_.+",  # Canvas
    r"jupyter-(?P<name>.+)",  # The Littlest JupyterHub
]
_COPY = re.compile(r"^Copy of |( ?\(\d+\)| - Copy| copy( \d+)?)+$")
_ANSWERS = re.compile(r"^answers(-\d)?$|^answers[-_ .]+|[-_ .]+answers$", re.I)
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


class Student(NamedTuple):
    """A name, and a platform's `number`, which tells two people of one name apart."""

    name: str
    number: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What is the same for all of one student's files."""
        return folded(self.name), self.number


def student_of(stem: str) -> Student:
    """Read the name of a folder, or of a file without its ending. It may name no one."""
    stem = unicodedata.normalize("NFC", stem.encode(errors="replace").decode())
    for pattern in _PLATFORMS:
        if found := re.fullmatch(pattern, stem):
            return Student(found["name"].strip(), found.groupdict().get("number", ""))
    return Student(_ANSWERS.sub("", _COPY.sub("", stem)).strip())


def _words(name: str) -> list[str]:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold().translate(_STROKES)
    return "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in bare).split()


def mentions(stem: str, name: str) -> bool:
    """Return whether a file's name holds a student's among other words, as "ann hw1" does."""
    return bool(_words(name)) and f" {' '.join(_words(name))} " in f" {' '.join(_words(stem))} "


def same_person(name: str, other: str) -> bool:
    """Return whether names differ only in case, accents, punctuation or the order of words."""

    def spells(words: list[str], whole: str) -> bool:
        orders = permutations(words) if len(words) <= 5 else [tuple(words)]
        return bool(whole) and any("".join(order) == whole for order in orders)

    ours, theirs = _words(name), _words(other)
    if folded(name) == folded(other):
        return True
    return spells(ours, "".join(theirs)) or spells(theirs, "".join(ours))
