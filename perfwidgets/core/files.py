"""Writing a file whole or not at all."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


def write_whole(path: Path, content: bytes) -> None:
    """Write or replace a file. If the disk fills up, whatever was there is left as it was."""
    target = path.resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".perfwidgets-") as folder:
            draft = Path(folder) / "draft"
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
