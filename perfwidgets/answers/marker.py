"""The hidden file that makes a folder a course folder."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from ..core.files import write_whole
from .header import Header

MARKER = ".perfwidgets-course.json"


@dataclass(frozen=True)
class Marker:
    """For each notebook delivered, the `editions` that it may have been; and whose folder it is."""

    editions: dict[str, list[str]]
    header: Header = field(default_factory=Header)

    @classmethod
    def read(cls, folder: Path) -> "Marker | None":
        """Return a folder's marker, if it has a sound one."""
        try:
            whole = json.loads((folder / MARKER).read_bytes())
            editions = {k: list(x) for k, x in whole["editions"].items() if Path(k).name == k}
            return cls(editions, Header.from_data(whole))
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def write(self, folder: Path) -> None:
        """Mark a folder, unless it is marked so already."""
        if self != Marker.read(folder):
            whole = {"format": 1, "editions": self.editions, **self.header.as_data()}
            write_whole(folder / MARKER, json.dumps(whole, indent=1).encode())
