"""What to teach next: one page on how the class did, and how it guessed."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
from markupsafe import Markup

from ...answers.values import Data
from ...widgets.base import maths, text
from .asked import Control, Question
from .handins import HandIn
from .judge import Verdict

_PARTICULARS = re.compile(r"(?<![\w])−?\d[\d,]*(\.\d+)?(×10[⁻⁰¹²³⁴-⁹]+)?|(?<!\w)'[^']*'(?!\w)")
"""The numbers and quoted answers by which one mistake's message differs between students."""
_MISTAKES, _BARS = 3, 10
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).parent, Path(__file__).parents[1]]),
    autoescape=True,
)
_TEMPLATES.filters["words"] = lambda words: Markup(maths.html(words))


class Result(NamedTuple):
    """A student's work, and for each exercise the verdicts on their answers."""

    work: HandIn
    verdicts: Mapping[str, Sequence[Verdict]]


def _mistakes(attempts: Sequence[Sequence[Verdict]]) -> list[tuple[str, int]]:
    """Return the commonest messages on wrong answers, each with its number of students."""
    counts, wordings = Counter[str](), defaultdict[str, set[str]](set)
    for verdicts in attempts:
        named = {x.message: _PARTICULARS.sub("…", x.message) for x in verdicts if not x.right}
        named.pop("", None)
        counts.update(dict.fromkeys(named.values(), 1))
        for message, kind in named.items():
            wordings[kind].add(message)
    return [
        (min(wordings[kind]) if len(wordings[kind]) == 1 else kind, count)
        for kind, count in counts.most_common(_MISTAKES)
    ]


def _exercise(question: Question, results: Sequence[Result]) -> dict[str, Any]:
    attempts = [x.verdicts[question.name] for x in results if x.verdicts[question.name]]
    solved = sum(any(x.right for x in verdicts) for verdicts in attempts)
    at_once = sum(verdicts[0].right for verdicts in attempts)
    return {
        "question": question,
        "solved": solved,
        "at_once": at_once,
        "stuck": [x.work.name for x in results if _is_stuck(x.verdicts[question.name])],
        "mistakes": _mistakes(attempts),
    }


def _is_stuck(verdicts: Sequence[Verdict]) -> bool:
    return bool(verdicts) and not any(x.right for x in verdicts)


def _is_number(value: Data) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100


def _shown(control: Control, value: Data) -> float | str:
    """Return a guess as a number if it is one, and otherwise in words."""
    if words := control.labels.get(json.dumps(value)):
        return words
    if isinstance(value, list) and value and all(map(_is_number, value)):
        two_outcomes = len(value) == 2 and math.isclose(sum(value), 1)
        return float(value[0]) if two_outcomes else text.vector(value[:9], 2)
    if isinstance(value, dict):
        return ", ".join(f"{x}" for x in value.values())[:80]
    return float(value) if _is_number(value) else str(value)[:80]


def _bars(guesses: Sequence[float | str]) -> list[tuple[str, int]]:
    """Count the guesses: numbers in order, in ranges if many; others, commonest first."""
    numbers = [x for x in guesses if isinstance(x, float)]
    bars = [(text.number(x), count) for x, count in sorted(Counter(numbers).items())]
    if len(bars) > _BARS:
        edges = np.linspace(min(numbers), max(numbers), _BARS + 1)
        groups = groupby(
            sorted(numbers), lambda x: min(int(np.searchsorted(edges, x, "right")), _BARS)
        )
        runs = [list(run) for _, run in groups]
        bars = [(" to ".join(dict.fromkeys(map(text.number, (x[0], x[-1])))), len(x)) for x in runs]
    worded = Counter(x for x in guesses if isinstance(x, str)).most_common()
    rest = sum(count for _, count in worded[_BARS:])
    return [*bars, *worded[:_BARS], *([("others", rest)] if rest else [])]


def _guess(question: Question, results: Sequence[Result]) -> dict[str, Any]:
    records = ((x.work.records or {}).get(question.name) for x in results)
    guesses = [x.opening_guess for x in records if x and x.opening_guess is not None]
    controls = question.controls or ()
    moved = [x for x in controls if any(each.get(x.name, x.starts) != x.starts for each in guesses)]
    tallies = [
        (x.label, _bars([_shown(x, each.get(x.name, x.starts)) for each in guesses]))
        for x in moved or controls[:1]
    ]
    return {"question": question, "count": len(guesses), "tallies": tallies if guesses else []}


def render(
    questions: Sequence[Question], results: Sequence[Result], problems: Sequence[str]
) -> bytes:
    """Return the page. It needs no network, and runs no script."""
    marked = [result for result in results if result.work.records is not None]
    parts = [(_exercise if x.controls is None else _guess)(x, marked) for x in questions]
    tried = [part for part in parts if part.get("solved") or part.get("stuck")]
    hard = [part for part in tried if part["at_once"] < part["solved"] + len(part["stuck"])]
    page = _TEMPLATES.get_template("report.html").render(
        students=len(marked),
        hardest=sorted(hard, key=lambda x: (-len(x["stuck"]), x["at_once"] - x["solved"]))[:5],
        notebooks=[
            (title, list(own)) for title, own in groupby(parts, lambda x: x["question"].title)
        ],
        problems=problems,
    )
    return page.encode(errors="replace")
