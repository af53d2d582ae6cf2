"""The control that takes the learner's own forecast file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import ipywidgets as w

from ... import experts
from ...core.progress import Progress
from ...forecasts import Forecasts
from ...widgets.base import text
from ...widgets.base.component import fold
from ...widgets.base.input import Entry, Input
from ...widgets.inputs import controls

BOXES = {
    "outcome": ("Outcome column", "outcome, won, …"),
    "forecasters": ("Only these forecasters", "all, or: name; name"),
    "event": ("Event column", "long table only"),
    "forecaster": ("Forecaster column", "long table only"),
    "probability": ("Probability column", "long table only"),
}


@dataclass(frozen=True)
class Upload:
    """A file's name and content, and what was typed in each of the boxes."""

    name: str
    content: bytes = field(repr=False)
    typed: tuple[str, ...] = ("",) * len(BOXES)

    def read(self, missing: str, progress: Progress) -> Forecasts:
        """Read the file, with its columns named as typed."""
        outcome, picked, event, forecaster, probability = (words or None for words in self.typed)
        return experts.read_forecasts(
            self.content,
            outcome,
            forecasters=picked.strip(";, ").split(";" if ";" in picked else ",")
            if picked
            else None,
            event=event,
            forecaster=forecaster,
            probability=probability,
            missing=missing,
            progress=progress,
        )


class FileInput(Input[Upload]):
    """An upload button, with folded boxes that name the file's columns."""

    def __init__(self, first: Upload) -> None:
        super().__init__("File")
        self.button = w.FileUpload(description="Upload a CSV", accept=".csv,.tsv,.txt")
        self.status = w.HTML()
        self.boxes = [controls.text_box(*words) for words in BOXES.values()]
        self.watch(self.button, self._uploaded)
        for part in self.boxes:
            self.watch(part, self._named)
        self.arrange(self.button, self.status, fold("Name the columns", self.boxes), self.message)
        self.start(Entry(first))

    def _uploaded(self, files: Sequence[Mapping[str, Any]]) -> Upload:
        if not files:
            return self.value
        return replace(self.value, name=files[0]["name"], content=bytes(files[0]["content"]))

    def _named(self, words: str) -> Upload:
        return replace(self.value, typed=tuple(part.value.strip() for part in self.boxes))

    def show(self) -> None:
        self.button.value = ()  # or choosing the same file again would be no change
        self.status.value = text.block("note", f"File: {self.value.name}")
        for part, typed in zip(self.boxes, self.value.typed, strict=True):
            part.value = typed
