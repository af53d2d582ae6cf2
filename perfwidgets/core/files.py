"""Writing a file whole or not at all, and putting one away without losing it."""

import os
import shutil
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

EARLIER = "earlier"


def write_whole(path: Path, content: bytes) -> None:
    """Write or replace a file. If the disk fills up, whatever was there is left as it was."""
    target = path.resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".perfwidgets-") as folder:
            draft = Path(folder) / "draft"
            with draft.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def move_aside(path: Path) -> Path:
    """Move a file into the folder `EARLIER` beside it, under a dated name that is free."""
    (folder := path.parent / EARLIER).mkdir(exist_ok=True)
    endings = ("" if k == 1 else f" ({k})" for k in count(1))
    places = (folder / f"{path.stem} {date.today()}{end}{path.suffix}" for end in endings)
    return path.rename(next(place for place in places if not os.path.lexists(place)))
