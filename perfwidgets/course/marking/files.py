"""The files in a folder or a zip. Nothing is unpacked onto the disk."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ...core.errors import InputError
from ...core.files import EARLIER

DEPTH = 4
"""How many folders down a file is looked for, as in class/ann/course/week 1/answers.json."""
MOST_NESTED = 2
CLASS_LIMITS, STUDENT_LIMITS = (2_000_000_000, 100_000), (100_000_000, 10_000)
"""The bytes that zips may hold once unpacked, and the number of files."""
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_CLUTTER = (EARLIER, "__MACOSX", "Thumbs.db", "desktop.ini", "index.html")


@dataclass(frozen=True, eq=False)
class Item:
    """A folder, which cannot `open`, or a file. One that is `nested` in zips has a `size`."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None = None
    nested: int = 0
    size: int = 0

    @property
    def path(self) -> str:
        """Its place among the hand-ins."""
        return "/".join(self.parts)

    def has_ending(self, ending: str) -> bool:
        """Return whether it is a file of some type. Notepad adds .txt to any."""
        name = self.parts[-1].lower().removesuffix(".txt")
        return self.open is not None and name.endswith(ending)


def reason(error: Exception) -> str:
    """Say why a file is `UNREADABLE`."""
    return getattr(error, "strerror", None) or "it is damaged, or protected by a password"


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _open_plain(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError(0, "it is a link or a device, not a file")
    return path.open("rb")


def in_folder(folder: Path, ours: Collection[Path]) -> Iterator[Item]:
    """Yield each entry and the files in it. Only an entry itself may be a link to a folder."""

    def found(path: Path, is_file: bool = True) -> Item:
        parts = (x.encode(errors="replace").decode() for x in path.relative_to(folder).parts)
        return Item(tuple(parts), partial(_open_plain, path) if is_file else None)

    for top in sorted(folder.iterdir()):
        if _is_clutter(top.name) or top.resolve() in ours:
            continue
        yield found(top, not top.is_dir())
        for place, folders, names in os.walk(top):
            deep = len(Path(place).relative_to(folder).parts) >= DEPTH
            folders[:] = [] if deep else sorted(x for x in folders if not _is_clutter(x))
            yield from (found(Path(place, x)) for x in sorted(names) if not _is_clutter(x))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python unpacks the other methods without regard to the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError(0, "it is packed by a method other than deflate")
    return archive.open(member)


class Zips(ExitStack):
    """Opens zips for as long as their contents, taken together, stay within the limits."""

    def __init__(self, most_bytes: int, most_files: int) -> None:
        super().__init__()
        self._most_bytes, self._most_files = most_bytes, most_files
        self._bytes = self._files = 0

    def _require_room(self, file: Item, size: int, files: int) -> None:
        if self._bytes + size > self._most_bytes or self._files + files > self._most_files:
            raise InputError(
                f"{file.path} is over the limit of {self._most_bytes // 10**6:,} MB, or "
                f"{self._most_files:,} files, once unpacked."
            )

    def _archive(self, file: Item) -> zipfile.ZipFile:
        assert file.open
        if file.nested >= MOST_NESTED:
            raise InputError(
                f"{file.path} is a zip inside {MOST_NESTED} others, which is too deep."
            )
        self._require_room(file, file.size, 0)
        try:
            stream = self.enter_context(file.open())
            return zipfile.ZipFile(io.BytesIO(stream.read(file.size)) if file.nested else stream)
        except UNREADABLE as error:
            raise InputError(f"{file.path} cannot be read as a zip: {reason(error)}.") from None

    def files_in(self, file: Item) -> list[Item]:
        """Return what a zip holds, from its table of contents alone."""
        archive = self._archive(file)
        members = [x for x in archive.infolist() if not x.filename.endswith(("/", "\\"))]
        self._require_room(file, size := sum(x.file_size for x in members), len(members))
        self._bytes, self._files = self._bytes + size, self._files + len(members)
        found = []
        for member in sorted(members, key=lambda x: x.filename):
            parts = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
            if parts and not any(map(_is_clutter, parts)):
                opener = partial(_open_member, archive, member)
                found.append(Item((*file.parts, *parts), opener, file.nested + 1, member.file_size))
        return found
