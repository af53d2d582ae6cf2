"""Opening a course folder in JupyterLab, on top of the user's own server settings."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from ..core.errors import InputError

# A start-up file may put another Python first on the PATH, so the terminal's shell reads none. It
# inherits all that they exported to the terminal that started the server.
_WITHOUT_START_UP = {
    "bash": ["--norc"],
    "fish": ["--no-config"],
    "tcsh": ["-f"],
    "zsh": ["--no-rcs"],
}


def split_arguments(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """Return the folder, if one is named, and the options for JupyterLab, in any order.

    JupyterLab's own tables say which options take the next word as their value.
    """
    folders, options, left = [], [], list(words)
    while left:
        word = left.pop(0)
        name = word.lstrip("-").partition("=")[0]
        if not word.startswith("-"):
            folders.append(word)
        elif name in ("notebook-dir", "ServerApp.root_dir"):
            raise InputError(f"Leave out --{name}, and name the folder as in: perfwidgets lab DIR")
        elif name not in LabApp.flags and name not in LabApp.aliases and "." not in name:
            raise InputError(f"JupyterLab has no option {word}. See jupyter lab --help.")
        elif "=" in word or name in LabApp.flags:
            options.append(word)
        elif left and not left[0].startswith("--"):
            options += [word, left.pop(0)]
        else:
            raise InputError(f"The option {word} needs a value.")
    if len(folders) > 1:
        raise InputError(f"Name one folder, not {' and '.join(map(repr, folders))}.")
    return (folders[0] if folders else None), options


def serve(folder: Path, options: Sequence[str], way: str, notebook: str) -> None:
    """Run JupyterLab in a course folder until it is stopped.

    Its address opens the `notebook` in that `way`: "lab/tree", or "read" for the reader.
    """
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    server = LabApp.initialize_server([f"--ServerApp.root_dir={folder}", *options])
    server.default_url = f"{server.base_url}{way}/{quote(notebook)}"
    if terminals := server.web_app.settings.get("terminal_manager"):
        terminals.term_settings["cwd"] = str(folder)
        if "shell_command" not in server.terminado_settings:
            shell = terminals.shell_command[0]
            terminals.shell_command = [shell, *_WITHOUT_START_UP.get(Path(shell).name, ())]
    server.start()
