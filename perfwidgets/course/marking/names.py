"""What a path says of who sent it. No platform's way of naming files is assumed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...answers.header import Header
from ...core.names import folded
from ..roster import Student

_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_ENDINGS = re.compile(r"(\.(json|txt|zip|ipynb|html?|pdf|docx?))+$", re.I)
_ANSWERS = re.compile(r"^answers[-_ .]+|[-_ .]+answers$", re.I)
_SAY_NOTHING = {"answers", "copy", "of", "json", "txt", "zip"}
_LONGEST_NAME, _LONG_NUMBER = 8, 5
"""In words, and in digits. A shorter number also turns up in a path by chance, as in a date."""


def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_STROKES)


def _spaced(plain: str) -> str:
    return "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in plain)


def words(text: str) -> list[str]:
    """Return the words and numbers of a text, without case or accents."""
    return _spaced(_plain(text)).split()


def _spellings(name: str) -> set[str]:
    """Return a name as one word, starting from each of its words, as leeann is Ann Lee."""
    parts = words(name)
    return {"".join([*parts[k:], *parts[:k]]) for k in range(len(parts))}


def sender(path: str, student: str) -> str:
    """Return a path without the name that our download gave the file, which is its student's."""
    if not (parts := words(student)[:_LONGEST_NAME]):
        return _plain(path)
    return re.sub(r"[\W_]*".join(["answers", *map(re.escape, parts)]) + "[^/]*$", "", _plain(path))


def letters(text: str) -> str:
    """Return what is left of a path without its dates and numbers, and the words that all have."""
    return "".join(
        x for word in words(text) if word not in _SAY_NOTHING for x in word if not x.isdigit()
    )


def likeness(text: str, student: str) -> tuple[int, bool]:
    """Return how much of a student's name a path has, and whether it says anything besides.

    A path that says nothing at all is as good as one with the whole name.
    """
    left = whole = letters(text)
    found = [x for x in map(letters, words(student)) if x in whole or not whole]
    for word in found:
        left = left.replace(word, "", 1)
    return sum(map(len, found)), bool(left)


def label(name: str) -> str:
    """Return what to call the owner of a file or a folder that names nobody."""
    short = _ANSWERS.sub("", stem := _ENDINGS.sub("", unicodedata.normalize("NFC", name))).strip()
    return short if letters(short) else stem or name


def common_start(texts: Sequence[list[str]]) -> list[str]:
    """Return the words with which all of some texts begin."""
    return [same[0] for same in takewhile(lambda x: len(set(x)) == 1, zip(*texts, strict=False))]


def go_together(one: str, other: str, shared: int) -> bool:
    """Return whether two names are of one person's things, as a receipt's and its file's are.

    One begins with the other, or they agree up to a number, past the `shared` words of them all.
    """
    pair = [words(_ENDINGS.sub("", name)) for name in (one, other)]
    common = common_start(pair)
    return bool(common) and (common in pair or any(map(str.isdigit, common[shared:])))


class Finder:
    """Finds the students of a class list in paths and in files."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._by_key = {folded(student.key): student for student in students}
        self._ids, self._names = (defaultdict[str, set[Student]](set) for _ in range(2))
        for student in students:
            for each in student.ids:
                # Moodle writes "Participant 12" in its list, and the number alone in a file's name.
                for form in (each, each.partition("@")[0], each.rpartition(" ")[2]):
                    self._ids[_plain(form)].add(student)
            for spelling in _spellings(student.name):
                self._names[spelling].add(student)

    def _runs(self, path: str) -> Iterator[tuple[set[Student], list[re.Match[str]], bool]]:
        """Yield whom each run of a path's words names, the run, and whether it is an ID."""
        found = list(re.finditer(r"\S+", _spaced(path)))
        for start in range(len(found)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(found)) + 1):
                run = found[start:end]
                yield self._ids.get(path[run[0].start() : run[-1].end()], set()), run, True
                if not (joined := "".join(word[0] for word in run)).isdigit():
                    yield self._names.get(joined, set()), run, False

    def in_path(self, path: str) -> set[Student]:
        """Return those whose IDs and names account for most of a `sender`'s path."""
        covered, by_id = defaultdict[Student, set[tuple[int, str]]](set), set[Student]()
        for students, run, is_id in self._runs(path):
            for student in students:
                covered[student] |= {(word.start(), word[0]) for word in run}
            by_id |= students if is_id else set()

        def weight(student: Student) -> tuple[int, bool]:
            found = {word for _, word in covered[student]}
            chance = (1 if x.isdigit() and len(x) < _LONG_NUMBER else len(x) for x in found)
            return sum(chance), student in by_id

        best = max(map(weight, covered), default=None)
        return {student for student in covered if weight(student) == best}

    def in_file(self, header: Header) -> set[Student]:
        """Return those whom a file may name."""
        if header.listed_as and (student := self._by_key.get(folded(header.listed_as))):
            return {student}
        found = (self._ids.get(_plain(x)) for x in (header.listed_as, header.student) if x)
        return next(filter(None, found), None) or self._names.get(
            "".join(words(header.student)), set()
        )
