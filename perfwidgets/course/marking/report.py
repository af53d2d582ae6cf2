"""What to teach next: one page on how the class did, and how it guessed."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from markupsafe import Markup

from ...answers.header import UNLIMITED, Limits
from ...answers.records import Data, Try
from ...widgets.base import maths, text
from .asked import Control, Question
from .judge import Verdict
from .results import Result

_PARTICULARS = re.compile(r"(?<![\w])−?\d[\d,]*(\.\d+)?(×10[⁻⁰¹²³⁴-⁹]+)?|(?<!\w)'[^']*'(?!\w)")
"""The numbers and quoted answers by which one mistake's message differs between students."""
_MISTAKES, _BARS = 3, 10
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).parent, Path(__file__).parents[1]]),
    autoescape=True,
)
_TEMPLATES.filters["words"] = lambda words: Markup(maths.html(words))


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
    name = question.name
    tried = [(x, x.records[name]) for x in results if name in x.records and x.records[name].tries]
    firsts = [record.tries[0] for _, record in tried]
    return {
        "question": question,
        "solved": sum(record.earned for _, record in tried),
        "at_once": sum(first.right and first.checked for first in firsts),
        "practised": sum(record.solved and not record.earned for _, record in tried),
        "stuck": [result.row.name for result, record in tried if not record.solved],
        "mistakes": _mistakes([result.replies[name] for result, _ in tried]),
    }


def _try(made: Try) -> str:
    value = made.value
    words = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    aside = " (practice)" * (not made.counts) + " (never checked)" * (not made.checked)
    return f"{'✓' if made.right else '✗'} {words[:120]}{'…' * (len(words) > 120)}{aside}"


def _student(result: Result, exercises: Sequence[Question]) -> dict[str, Any]:
    records = [(x.name, result.records[x.name]) for x in exercises if x.name in result.records]
    return {
        "row": result.row,
        "total": result.total(exercises),
        "tried": [(name, x, [*map(_try, x.tries)]) for name, x in records if x.tries],
    }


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
    records = (x.records.get(question.name) for x in results)
    guesses = [x.opening_guess for x in records if x and x.opening_guess is not None]
    controls = question.controls or ()
    moved = [x for x in controls if any(each.get(x.name, x.starts) != x.starts for each in guesses)]
    tallies = [
        (x.label, _bars([_shown(x, each.get(x.name, x.starts)) for each in guesses]))
        for x in moved or controls[:1]
    ]
    return {"question": question, "count": len(guesses), "tallies": tallies if guesses else []}


def _short_of(part: dict[str, Any]) -> int:
    """Return how many tried an exercise and earned no mark."""
    return len(part["stuck"]) + part["practised"]


def render(
    questions: Sequence[Question], results: Sequence[Result], notes: Sequence[str], limits: Limits
) -> bytes:
    """Return the page. It needs no network, and runs no script."""
    marked = [result for result in results if result.row.files]
    exercises = [question for question in questions if not question.is_guess]
    parts = [(_guess if x.is_guess else _exercise)(x, marked) for x in questions]
    hard = [x for x in parts if "solved" in x and x["at_once"] < x["solved"] + _short_of(x)]
    page = _TEMPLATES.get_template("report.html").render(
        students=len(marked),
        limits=limits if limits != UNLIMITED else None,
        hardest=sorted(hard, key=lambda x: (-_short_of(x), x["at_once"] - x["solved"]))[:5],
        notebooks=[
            (title, list(own)) for title, own in groupby(parts, lambda x: x["question"].title)
        ],
        notes=notes,
        everyone=[_student(result, exercises) for result in results],
        out_of=len(exercises),
    )
    return page.encode(errors="replace")
