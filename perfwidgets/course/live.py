"""What the live book adds to the plain one: recorded panels, their player, and progress."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape, unescape
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..core.errors import InputError
from ..core.files import write_whole
from ..exercises.checker import Exercise
from ..exercises.recording import can_be_solved, record_exercise
from ..widgets.base.component import Component
from ..widgets.lab import Lab
from ..widgets.recording import page
from ..widgets.recording.dials import Wanted
from ..widgets.recording.recorder import STATES, Recording

FILES = "panels"
"""The site's folder with the player, and a folder of recordings for each page."""
INVITATION = (
    "<p>A forecast can change the very thing that it predicts, as when news of a bank run sends "
    "savers to the bank. If we pay a forecaster for being right, will they still tell us the "
    "truth? The first lesson is a tour of about twenty minutes. You play it right here, and it "
    "needs no calculus.</p>"
)
ABOUT = (
    '<h2 id="live">The live lessons</h2><p>The panels here are recordings, so they need no Python, '
    "and your progress is kept in this browser. The live lessons compute as you go, so they also "
    "take formulas and files of your own. To run them, install perfwidgets as its README says, and "
    "type <code>perfwidgets read</code>.</p>"
)
_STYLE = """
body.prose { max-width: 62rem; }
.prose :is(main, .fold) > :not(.output, .fold), .output:not(:has(.pw-body)), .pw-still, .pw-aside {
  max-width: 42rem; margin-inline: auto; box-sizing: border-box; }
.output:has(.pw-playing) { overflow: visible; }
[data-asks] { font-size: 14px; white-space: nowrap; }
@media (max-width: 480px) {
  .pw-recorded { margin-inline: -.6rem; }
  .pw-recorded .pw-panel { padding-inline: 6px; }
}
"""


@dataclass(frozen=True)
class Site:
    """A live book. A live lesson is at `lessons_at` and then its file name, if that is known."""

    lessons_at: str = ""
    states: int = STATES

    def __post_init__(self) -> None:
        if self.lessons_at and not re.match("https?://", self.lessons_at):
            raise InputError(
                f"The lessons' address must start with https://, unlike {self.lessons_at!r}."
            )

    def page(self, folder: Path, path: Path, starred: bool, judged: bool) -> dict[str, Any]:
        """Clear a lesson's old recordings, and return what its cells' `LivePage`s share."""
        for old in (folder / FILES / path.stem).glob("recording-*.js"):
            old.unlink()
        address = self.lessons_at + quote(path.name) if self.lessons_at else "index.html#live"
        return {
            "folder": str(folder.resolve()),
            "name": path.stem,
            "elsewhere": f'<a href="{escape(address)}">the live lesson</a>',
            "states": 0 if starred else self.states,
            "judged": judged,
        }


@dataclass(frozen=True)
class LivePage:
    """Records a cell's panels as they are displayed. With no `states`, all stay pictures."""

    folder: str
    name: str
    elsewhere: str
    states: int
    judged: bool
    cell: int
    stops: Wanted | None
    _serial: "count[int]" = field(default_factory=count)

    def _recording(self, component: Component) -> Recording | None:
        if self.states and isinstance(component, Lab):
            return component.record(self.states, self.stops)
        if self.states and self.judged and isinstance(component, Exercise):
            recording = record_exercise(component, self.states, self.stops)
            return recording if can_be_solved(recording) else None
        return None

    def show(self, component: Component, picture: Callable[[Component], str]) -> str:
        """Write a component's recording, and return its place in the page."""
        if not (still := picture(component)):
            return ""
        try:
            recording, why = self._recording(component), ""
        except InputError as error:
            recording, why = None, f" It could not be recorded. {escape(str(error))}"
        if recording is None:
            act = "answer it" if isinstance(component, Exercise) else "play with it"
            return f'{still}<p class="pw-aside">To {act}, use {self.elsewhere}.{why}</p>'
        version, script = page.script_of(recording)
        file = f"{FILES}/{self.name}/recording-{self.cell}-{next(self._serial)}.js"
        Path(self.folder, file).parent.mkdir(exist_ok=True)
        write_whole(Path(self.folder, file), script.encode())
        asks = isinstance(component, Exercise) or getattr(component, "guessing", False)
        key = {"key": f"{self.name} {getattr(component, 'name', '') or file}"} if asks else {}
        return page.place(recording, still, self.elsewhere, src=quote(file), version=version, **key)


def write_player(folder: Path) -> None:
    """Write the script that all of a site's pages share."""
    (folder / FILES).mkdir(exist_ok=True)
    write_whole(folder / FILES / "player.js", page.player().encode())


def _player_address() -> str:
    return f"{FILES}/player.js?{page.version_of(page.player())}"


def head(body: str) -> str:
    """Return what a live page adds to its head."""
    plays = 'class="pw-place"' in body
    early = f'<link rel="preload" as="script" href="{_player_address()}">' if plays else ""
    return f"{early}<style>{page.style()}{_STYLE}</style>"


def end() -> str:
    """Return what goes at the end of a live page."""
    return page.loader(_player_address())


def progress_line(body: str) -> str:
    """Return the element in which the browser counts what has been done of a page's questions."""
    keys = list(map(unescape, re.findall(r'<div class="pw-place"[^>]* data-key="([^"]*)"', body)))
    return f'<span data-asks="{escape(json.dumps(keys))}"></span>' if keys else ""
