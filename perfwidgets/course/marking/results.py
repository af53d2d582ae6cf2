"""Judging each row's tries again, and saying where that differs from what the student was told."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from ...answers.formats import Answers
from ...answers.header import UNLIMITED, Header, Limits
from ...answers.records import Record, Records, merged
from .asked import Question
from .handins import HandIn
from .judge import Task, Verdict
from .rows import Row, header_of, joined

Judged = Mapping[Task, Verdict]
_WHY = (
    "The exercise has changed, or a later cell of its notebook changes a variable that it uses, or "
    "else the file was edited."
)
_FINDINGS = {
    "numbers": "{name} has changed since {who} answered it. It is judged on the numbers they saw.",
    "other numbers": (
        "{name} was answered by {who} on numbers that are not theirs, or that it no longer takes. "
        "It is judged on their own numbers."
    ),
    "words": "{name} has changed its wording since {who} answered it. It is judged as it is now.",
    "now wrong": (
        "An answer to {name} by {who} was saved as right, but is wrong now, and earns nothing. "
        + _WHY
    ),
    "now right": (
        "An answer to {name} by {who} was saved as wrong, but is right now, and is marked so. "
        + _WHY
    ),
}


@dataclass
class Result:
    """A row's `records` with today's verdicts, and the judges' `replies` to each one's tries."""

    row: Row
    records: Records = field(default_factory=dict)
    replies: dict[str, list[Verdict]] = field(default_factory=lambda: defaultdict(list))

    def total(self, exercises: Sequence[Question]) -> int:
        """Return how many of some exercises have earned their mark."""
        return sum(self.records.get(each.name, Record()).earned for each in exercises)


def _strictest(limits: Sequence[Limits]) -> Limits:
    columns = zip(*(asdict(each).values() for each in limits), strict=True)
    return Limits(*(min(filter(None, column), default=None) for column in columns))


class Marking:
    """Some rows' answers to some questions. The lecturer's `limits` overrule the files' own."""

    def __init__(
        self, rows: Sequence[Row], questions: Sequence[Question], limits: Mapping[str, int | None]
    ) -> None:
        self._rows, self._limits = rows, limits
        self._questions = {question.name: question for question in questions}
        own = [any(header_of(x).student for x in row.files) for row in rows if row.files]
        self._most_have_numbers = 2 * sum(own) > len(own)
        self._findings = defaultdict[tuple[str, str], list[str]](list)

    def _seed(self, row: Row, file: HandIn) -> str:
        """The standard numbers have public solutions, so they do not count if most had others."""
        seeds = (header_of(each).seed for each in (file, *row.files))
        return next(filter(None, seeds), row.name if self._most_have_numbers else "")

    def _limits_of(self, row: Row) -> Limits:
        own = _strictest([header_of(file).limits_in_force for file in row.files])
        return replace(own, **self._limits)

    def _work(self, row: Row, file: HandIn) -> Iterator[tuple[Question, Record, list[Task]]]:
        """Yield a file's record of each question that is set, and a task for each of its tries."""
        assert file.answers
        for name, record in file.answers.records.items():
            if question := self._questions.get(name):
                seed = self._seed(row, file) if question.varies else ""
                seen = json.dumps(asdict(record.seen)) if record.seen and question.varies else ""
                tries = () if question.is_guess else record.tries
                tasks = [Task(name, seed, seen, json.dumps(each.value)) for each in tries]
                yield question, replace(record, tries=tries, choice=question.is_choice), tasks

    def tasks(self) -> list[Task]:
        """Return each answer that needs judging, once."""
        files = ((row, file) for row in self._rows for file in row.files)
        return list({task: None for pair in files for *_, own in self._work(*pair) for task in own})

    def _find(self, row: Row, name: str, record: Record, verdicts: Sequence[Verdict]) -> None:
        kinds = [x.trouble for x in verdicts if x.trouble][:1]
        if record.seen and (today := next((x for x in verdicts if not x.trouble), None)):
            kinds += [today.change] if today.change else []
            if not today.change and today.question != record.seen.question:
                kinds.append("words")
        for each, verdict in zip(record.tries, verdicts, strict=True):
            if (each.right or each.overturned) and not (verdict.right or verdict.trouble):
                kinds.append("now wrong")
            elif each.checked and verdict.right and not each.right:
                kinds.append("now right")
        for kind in kinds:
            self._findings[kind, name].append(row.name)

    def _result(self, row: Row, judged: Judged) -> Result:
        result = Result(row)
        for file in row.files:
            for question, record, tasks in self._work(row, file):
                name, verdicts = question.name, [judged[task] for task in tasks]
                if not question.varies or self._seed(row, file) == header_of(file).seed:
                    self._find(row, name, record, verdicts)  # otherwise, `notes` gives the reason
                judged_again = {name: record.judged([verdict.right for verdict in verdicts])}
                result.records = merged(judged_again, result.records)
                result.replies[name] += verdicts
        if row.files:
            header = Header(homework=True, limits=self._limits_of(row))
            result.records = Answers(result.records, header).counted().records
        return result

    def results(self, judged: Judged) -> list[Result]:
        """Return what each row has earned."""
        return [self._result(row, judged) for row in self._rows]

    def usual_limits(self) -> Limits:
        """Return the limits that most of the class had; of several, the strictest."""
        counts = Counter(self._limits_of(x) for x in self._rows if _has_tries(x, timed=True))
        usual = [limits for limits, count in counts.items() if count == max(counts.values())]
        return _strictest(usual or [UNLIMITED])

    def notes(self) -> Iterator[str]:
        """Yield what a lecturer should know before giving out the `results`."""
        some_have_numbers = any(header_of(x).student for row in self._rows for x in row.files)
        for row in self._rows if some_have_numbers else ():
            for file in (each for each in row.files if not header_of(each).student):
                seed = self._seed(row, file)
                judged = f"those of {seed!r}, so the published answers fail" if seed else "those"
                yield (
                    f"{file.path} has the standard numbers, unlike others. Its calculations are "
                    f"judged on {judged}."
                )
        usual = self.usual_limits()
        for row in self._rows:
            if _has_tries(row, timed=True) and (own := self._limits_of(row)) != usual:
                yield (
                    f"The tries that count for {row.name} are {own}, where most had {usual}. To "
                    "hold all to the same, give --tries and --choice-tries."
                )
        if earlier := [row.name for row in self._rows if _has_tries(row, timed=False)]:
            yield (
                f"Work by {joined(earlier)} is from format 1 of answers.json. It is marked as that "
                "was: any try counts, and so does an entry that was never checked."
            )
        for (kind, name), students in self._findings.items():
            who = joined(students)
            if kind in _FINDINGS:
                yield _FINDINGS[kind].format(name=name, who=who)
            else:
                yield f"An answer by {who} to {name} {kind}, and earns no mark."


def _has_tries(row: Row, timed: bool) -> bool:
    """Return whether a row has tries of today's format, or else of format 1."""
    records = (x for file in row.files if file.answers for x in file.answers.records.values())
    return any(bool(each.time) == timed for record in records for each in record.tries)
