"""Judging a class's answers again, and writing the gradebook and the report."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import pandas as pd

from ...answers.records import Record
from ...answers.values import LONGEST
from ...core.errors import InputError
from ...core.files import move_aside, write_whole
from ...core.names import quoted
from ...forecasts import to_csv
from ...widgets.base import maths
from ..standing import lessons
from . import report
from .asked import Question, Source
from .bench import Bench
from .handins import HandIn, Pile
from .judge import Task, Verdict

Say = Callable[[str], None]


def _answers(record: Record) -> list[str]:
    """Return the answers that were checked, and one that was left in the control, as JSON."""
    values = [*(each.value for each in record.tries), record.entry]
    written = (json.dumps(value) for value in values if value not in (None, ""))
    return [answer for answer in dict.fromkeys(written) if len(answer) <= LONGEST]


def _tasks(work: HandIn, question: Question) -> list[Task]:
    record, seed = (work.records or {}).get(question.name, Record()), work.seed
    return [Task(question.name, seed if question.varies else "", x) for x in _answers(record)]


def _judged(bench: Bench, tasks: Sequence[Task], say: Say) -> dict[Task, Verdict]:
    found = {}
    for done, (task, verdict) in enumerate(bench.verdicts(tasks), start=1):
        found[task] = verdict
        if done * 10 // len(tasks) > (done - 1) * 10 // len(tasks):
            say(f"Judged {done:,} of {len(tasks):,} answers.")
    return found


def _require_distinct(questions: Sequence[Question]) -> None:
    counts = Counter(question.name for question in questions)
    if reserved := counts.keys() & {"student", "total"}:
        raise InputError(f"The gradebook has its own column {min(reserved)!r}. Use another name=.")
    if twice := [name for name, count in counts.items() if count > 1]:
        raise InputError(f"The name {twice[0]!r} is used twice. Give the question another name=.")
    if not questions:
        raise InputError("There is no exercise or guess in those notebooks.")


def _strays(names: Collection[str]) -> list[str]:
    """Name the answered questions that are neither ours, nor the notebooks', nor practice."""
    ours = {name for lesson in lessons() for name in lesson.asks}
    unknown = sorted(x for x in names if x not in ours and not re.search(r", practice \d+$", x))
    cure = "If they are yours, give their notebook with --source, under the names that it had."
    return [f"Answers to {quoted(unknown)} match no question. {cure}"] if unknown else []


def _gradebook(results: Sequence[report.Result], exercises: Sequence[Question]) -> bytes:
    """A student with no file to mark has empty cells, which are not zeros."""
    rows = []
    for work, verdicts in results:
        marks = [int(any(x.right for x in verdicts[each.name])) for each in exercises]
        rows.append(
            [
                work.name,
                *([""] * (len(marks) + 1) if work.records is None else [*marks, sum(marks)]),
            ]
        )
    table = pd.DataFrame(
        rows, columns=["student", *(maths.plain(x.name) for x in exercises), "total"]
    )
    return to_csv(table).encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _write(path: Path, content: bytes, say: Say) -> None:
    """The lecturer may have changed an earlier file, so one that differs is put away."""
    if path.exists() and path.read_bytes() != content:
        say(f"The earlier {path.name} is now {move_aside(path)}.")
    write_whole(path, content)


def _one_line(words: str) -> str:
    """Keep a file's name from sending commands to the terminal."""
    return "".join(x if x.isprintable() else ascii(x)[1:-1] for x in words)


def mark(
    folder: Path, out: Path, sources: Sequence[Source], trust_names: bool = False, say: Say = print
) -> None:
    """Mark the work in a folder. Write the gradebook to `out`, and the report beside it."""
    if out.suffix.lower() != ".csv" or not out.parent.is_dir():
        raise InputError(f"--out must name a .csv file in a folder that exists, not {out}.")
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    page = out.with_suffix(".html")
    say("Reading the questions.")
    with Bench(sources) as bench:
        _require_distinct(questions := bench.questions)
        pile = Pile(folder, {question.name for question in questions}, [out, page], trust_names)
        pile.problems += _strays(pile.others)
        for problem in pile.problems:
            say(_one_line(problem))
        if all(work.records is None for work in pile.hand_ins):
            raise InputError(f"There are no answers to mark in {folder}.")
        exercises = [question for question in questions if question.controls is None]
        asked = [{x.name: _tasks(work, x) for x in exercises} for work in pile.hand_ins]
        every = dict.fromkeys(task for each in asked for tasks in each.values() for task in tasks)
        judged = _judged(bench, list(every), say)
    results = [
        report.Result(
            work, {name: [judged[task] for task in tasks] for name, tasks in each.items()}
        )
        for work, each in zip(pile.hand_ins, asked, strict=True)
    ]
    troubles = [
        f"An answer by {work.name} to {name} {trouble}, and earns no mark."
        for work, verdicts in results
        for name, each in verdicts.items()
        for trouble in [x.trouble for x in each if x.trouble][:1]
    ]
    for trouble in troubles:
        say(_one_line(trouble))
    _write(out, _gradebook(results, exercises), say)
    _write(page, report.render(questions, results, pile.problems + troubles), say)
    marked = sum(work.records is not None for work in pile.hand_ins)
    say(f"Marked {marked} of {len(results)} students on {len(exercises)} exercises.")
    say(f"The gradebook is {out}, and the report is {page}.")
