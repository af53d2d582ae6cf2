"""The hidden file that makes a folder a course folder."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ..core.files import write_whole

MARKER = ".perfwidgets-course.json"


@dataclass(frozen=True)
class Marker:
    """For each notebook delivered, the `editions` that it may have been; and whose folder it is."""

    editions: dict[str, list[str]]
    homework: bool = False
    student: str = ""

    @classmethod
    def read(cls, folder: Path) -> "Marker | None":
        """Return a folder's marker, if it has a sound one."""
        try:
            whole = json.loads((folder / MARKER).read_bytes())
            editions = {k: list(x) for k, x in whole["editions"].items() if Path(k).name == k}
            return cls(editions, bool(whole.get("homework")), whole.get("student", "").strip())
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def write(self, folder: Path) -> None:
        """Mark a folder, unless it is marked so already."""
        if self != Marker.read(folder):
            write_whole(
                folder / MARKER, json.dumps({"format": 1, **asdict(self)}, indent=1).encode()
            )
