"""How long it takes to mark a simulated class."""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from perfwidgets.answers.formats import Answers, to_bytes
from perfwidgets.answers.header import Header
from perfwidgets.answers.records import Record, Try
from perfwidgets.answers.values import as_data
from perfwidgets.course.marking.asked import sources
from perfwidgets.course.marking.gradebook import Gradebook
from perfwidgets.course.marking.marks import mark
from perfwidgets.exercises.variants import Variants
from tests.exercises.test_exercises import ANSWERS, EVERY


def _nudged(data, rng):
    """Change an answer very slightly, so that no verdict can serve two students."""

    def less(x):
        return x * (1 - 1e-9 * rng.random())

    if isinstance(data, dict):
        keys = data.keys() & {"slope", "strength", "K", "alpha"}
        beliefs = {"beliefs": [*map(less, data["beliefs"])]} if "beliefs" in data else {}
        return data | {key: less(data[key]) for key in keys} | beliefs
    if isinstance(data, list):
        return [first := less(data[0]), data[1] + data[0] - first, *data[2:]]
    return less(data)


def _tries(name, student, options, rng):
    """Return up to two wrong answers, and for four students in five a right one."""
    if isinstance(family := EVERY[name], Variants):
        drawn = family.drawn(student)
        wrong, right = [f"{x:.4f}" for x in drawn.mistakes], [f"{drawn.answer:.4f}"]
    elif name in options:
        return rng.sample(options[name], rng.choice([1, 2, 3]))
    else:
        right, wrong = ([_nudged(as_data(x), rng) for x in each] for each in ANSWERS[name])
    return rng.sample(wrong, min(len(wrong), 2)) + right[: rng.random() < 0.8]


def hand_in(folder, students):
    made = {name: make() for name, make in EVERY.items()}
    options = {
        name: [x.control.key_of(words) for _, words in x.control.options]
        for name, x in made.items()
        if x.is_choice
    }
    for k in range(students):
        student, rng, records = f"student{k:02d}", random.Random(k), {}
        for name, exercise in made.items():
            tries = _tries(name, student, options, rng)
            timed = (Try(x, False, f"{turn} {student}") for turn, x in enumerate(tries))
            records[name] = Record(tuple(timed), exercise.as_set(student, None)[0])
        header = Header(student, identifier=student, homework=True)
        (folder / f"{student}.json").write_bytes(to_bytes(Answers(records, header)))


def classes():
    with TemporaryDirectory() as place:
        hand_in(Path(place), 80)
        for words, picked in [("Lessons 2, 4, 12 and 14", ["2 4 12 14"]), ("All", [])]:
            said, start = [], time.monotonic()
            gradebook = Gradebook(Path(place, "marks.csv"))
            mark(Path(place), gradebook, sources(picked, None), {}, said.append)
            judged = [line.split()[1] for line in said if line.startswith("Judged")][-1]
            yield {
                "80 students": words,
                "Answers": judged,
                "Time": f"{time.monotonic() - start:.0f} s",
            }
