"""A folder of handed-in work, read as data. A file that is not as expected is named."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...answers.records import MOST_BYTES, Answers, Record, Records, from_bytes
from ...core.errors import InputError
from ...core.files import EARLIER
from ...core.names import folded, listed
from .names import Student, mentions, same_person, student_of

_DEPTH = 3
"""How far below a student's folder their answers may be, as in home/course/answers.json."""


@dataclass
class HandIn:
    """A student's work. `files` holds digests, and `seed` sets their numbers.

    `records` is None if there is nothing to mark.
    """

    student: Student
    files: dict[Path, bytes] = field(default_factory=dict)
    records: Records | None = None
    seed: str = ""
    name: str = ""


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in (EARLIER, "__MACOSX", "Thumbs.db", "desktop.ini")


def _is_json(path: Path) -> bool:
    return ".json" in map(str.lower, path.suffixes[-2:])  # Notepad adds .txt


def _named_by(path: Path) -> Student:
    return student_of(path.name[: path.name.lower().rindex(".json")])


def _below(folder: Path, depth: int) -> Iterator[Path]:
    """Yield the files that are not hidden, in order. A link to a folder is not followed."""
    for place, folders, files in os.walk(folder):
        deep = len(Path(place).relative_to(folder).parts) >= depth
        folders[:] = [] if deep else sorted(x for x in folders if not _is_clutter(x))
        yield from (Path(place, name) for name in sorted(files) if not _is_clutter(name))


class Pile:
    """The `hand_ins` of a folder, by name, and `problems` with its files, a line each.

    `others` are the questions that were answered, but not `wanted`.
    """

    def __init__(
        self, folder: Path, wanted: Collection[str], ours: Sequence[Path], trust_names: bool
    ) -> None:
        self.folder, self.problems, self._wanted = folder, list[str](), wanted
        self._trust, self._found = trust_names, dict[tuple[str, str], HandIn]()
        self.others: set[str] = set()
        skipped = {path.resolve() for path in ours}
        for path in sorted(folder.iterdir()):
            if not _is_clutter(path.name) and path.resolve() not in skipped:
                self._take(path)
        self.hand_ins = sorted(self._found.values(), key=lambda x: x.student.key)
        self._name_the_rows()
        self._hold_to_own_numbers()
        self._name_duplicates()

    def _where(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _complain(self, path: Path, problem: str) -> None:
        self.problems.append(f"{self._where(path)} {problem}")

    def _take(self, path: Path) -> None:
        if path.is_dir():
            self._take_folder(path)
        elif _is_json(path):
            self._add(_named_by(path), path, loose=True)
        else:
            self._complain(path, "is not a .json file of answers, and is left out.")

    def _take_folder(self, path: Path) -> None:
        student = student_of(path.name)
        every = [file for file in _below(path, _DEPTH) if _is_json(file)]
        files = [file for file in every if "answers" in file.name.lower()]
        renamed = [] if files else [file for file in every if file.parent == path]
        if not (files or renamed):
            self._complain(path, "has no file of answers that can be found.")
            self._hand_in(student if student.name else Student(path.name))
        elif student.name == path.name and not self._trust:  # it may be a group's, or a week's
            others = {x.name for x in map(_named_by, renamed) if not mentions(x.name, student.name)}
            if len(others) > 1:
                self._complain(
                    path,
                    "has files of several names, and is not marked. If they are several students', "
                    "move them up. If they are one's, put the word answers in their names.",
                )
                return
            if others and not same_person(others.pop(), student.name):
                self._complain(renamed[0], f"is taken to be from {student.name}, after its folder.")
        for file in files or renamed:
            self._add(student, file)

    def _hand_in(self, student: Student) -> HandIn:
        return self._found.setdefault(student.key, HandIn(student))

    def _read(self, path: Path) -> tuple[Answers, bytes] | None:
        try:
            if path.is_symlink() or not path.is_file():
                raise InputError(f"{self._where(path)} is a link or a device, not a file.")
            with path.open("rb") as stream:
                content = stream.read(MOST_BYTES + 1)
            return from_bytes(content, self._where(path)), hashlib.sha256(content).digest()
        except InputError as error:
            self.problems.append(f"{error} It is not marked.")
        except OSError as error:
            self._complain(path, f"cannot be read: {error.strerror}. It is not marked.")
        return None

    def _add(self, student: Student, path: Path, loose: bool = False) -> None:
        """Add a file to a student's work. A `loose` one has only its own name to go by."""
        if (read := self._read(path)) is None:
            if student.name:
                self._hand_in(student)
            return
        (records, seed, _), digest = read
        if seed and not same_person(seed, student.name):
            if student.name and not (self._trust or (loose and mentions(student.name, seed))):
                self._hand_in(student)
                cure = (
                    f"If it is theirs, name it {seed}.json in {self.folder}, or use --trust-names."
                )
                self._complain(path, f"has the numbers of {seed!r}, and is not marked. {cure}")
                return
            if student.name:
                self._complain(path, f"counts for {seed}, whose numbers it has.")
            student = Student(seed)
        if not student.name:
            self._complain(path, "does not say whose it is. Rename it after its student.")
            return
        work = self._hand_in(student)
        self.others.update(records.keys() - self._wanted)
        if work.files:
            self._complain(path, f"is another file from {student.name}. All of them count.")
        kept = work.records or {}
        for name in records.keys() & self._wanted:
            kept[name] = records[name].over(kept.get(name, Record()))
        work.records, work.seed, work.files[path] = kept, work.seed or seed, digest

    def _name_the_rows(self) -> None:
        counts = Counter(work.student.key[0] for work in self.hand_ins)
        for work in self.hand_ins:
            name, number = work.student
            work.name = f"{name} ({number})" if number and counts[work.student.key[0]] > 1 else name

    def _hold_to_own_numbers(self) -> None:
        """The standard numbers have public solutions, so they do not count if most had others."""
        marked = [work for work in self.hand_ins if work.records is not None]
        plain = [work for work in marked if not work.seed]
        for work in plain if len(plain) < len(marked) else ():
            if 2 * len(plain) < len(marked):
                work.seed = work.student.name
            judged = f"the numbers of {work.seed!r}" if work.seed else "the standard ones"
            problem = f"has no numbers of its own, unlike others. It is judged on {judged}."
            self._complain(min(work.files), problem)

    def _name_duplicates(self) -> None:
        same: dict[tuple[str, object], dict[str, str]] = defaultdict(dict)
        for work in (work for work in self.hand_ins if work.records):
            by_seed = "are for one student's numbers", folded(work.seed)
            for path, digest in work.files.items():
                likeness = by_seed if work.seed else ("are identical", digest)
                same[likeness][work.name] = self._where(path)
        for (how, _), files in same.items():
            if len(files) > 1:
                self.problems.append(f"{listed([*files.values()])} {how}. Each is marked.")
