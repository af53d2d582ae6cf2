"""From handing out to the gradebook. Every student here is simulated."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

import perfwidgets as pw
from perfwidgets import exercises, labs
from perfwidgets.course import copies, manifest
from perfwidgets.course.marking import asked, pool
from perfwidgets.course.standing import Lesson
from tests import fiddling
from tests.exercises.test_variants import solved
from tests.marking.classroom import (
    column,
    gradebook,
    hand_out,
    old_work,
    put,
    report,
    run,
    work,
    write,
)

MINE = [
    "import time\nimport perfwidgets as pw\nfrom perfwidgets.exercises import Calculation, varied",
    "@varied(side=range(3, 99))\n"
    "def area(side=5):\n"
    "    return Calculation(f'Square {side}.', side**2, 0.1, {2 * side: f'Not 2 × {side}.'})\n"
    "area()",
    "plain = pw.Exercise.number('=1+1 <i>?</i>', 2)\nplain.check(2)",
    "wait = lambda x: time.sleep(x) or x < 1\n"
    "pw.Exercise('Wait.', pw.controls.slider('x', 0), wait, name='slow')",
]


def test_students_answer_their_own_numbers_and_are_marked_on_them(tmp_path, capsys):
    for k, student in enumerate(["ann", "bo", "cy"]):
        assert run("lessons", f"in/{student}/course", "--no-solutions", "--student", student) == 0
        pw.keep_answers(f"in/{student}/course")
        exercise, lab = exercises.scoring.best_report(), labs.hunt(guess=True)
        assert exercise.question == exercises.scoring.best_report(seed=student).question
        assert not exercise.check(next(iter(exercise.calculation.mistakes)))
        for _ in range(2):
            assert "Worked solution" not in fiddling.words(exercise)
            if student != "cy" or exercise.turn:  # cy solves only the practice
                assert exercise.check(solved("best_report", exercise.calculation.question))
                assert "Worked solution" in fiddling.words(exercise)
            exercise.another()
        for guess in ([0.55, 0.55, 0.9][k], 0.79):  # the second knows the answer
            lab.reset()
            lab.set(**{next(iter(lab.controls)): guess})
            lab.reveal()
    assert run("mark", "in", "--lessons", "2,4") == 0
    book, words = gradebook(), report()
    assert {k: (x["best_report"], x["total"]) for k, x in book.items()} == {
        "ann": ("1", "1"),
        "bo": ("1", "1"),
        "cy": ("0", "0"),
    }
    assert len(book["ann"]) == 5 + 3 + 1
    assert "best_report: 2 of 3 solved it" in words
    assert "3 were told: That is the fixed point." in words or "If you meant exactly" in words
    assert "Who is stuck cy" in words
    assert "Fixed point 0.55 2 0.9 1 The answer" in words
    assert "Judged 5 of 5 answers" in capsys.readouterr().out


def test_no_verdict_is_trusted_and_the_first_try_is_the_first():
    right = {"map": "PiecewiseLinear", "reports": [0, 0.6, 1], "beliefs": [0.03, 0.6, 0.6]}
    code = {"map": "Formula", "text": "__import__('os').mkdir('ran')", "n": 2}
    unchecked = {"why_not_honest": {"entry": "report_the_belief"}, "best_report": {"entry": "0.65"}}
    forged = json.loads(work(why_not_honest={1: "name_the_belief", 2: "report_the_belief"}))
    forged["answers"]["why_not_honest"]["tries"][0]["counts"] = False
    put(
        {
            "honest.json": "\ufeff" + old_work(best_report=["0.6", "0,65"], mislead=[right]),
            "=SUM(1).json": old_work(best_report=["0.7", "<b>x</b>"], mislead=[code, 3], old=[1]),
            "unchecked.json": json.dumps({"format": 2, "answers": unchecked}),
            "forged.json": json.dumps(forged),
            "damaged.json": "{",
        }
    )
    hand_out("in/again")
    exercise = exercises.scoring.best_report()
    assert [bool(exercise.check(x)) for x in ("0.65", "0.6", "0.65")] == [True, False, True]
    assert run("mark", "in", "--lessons", 2, "--out", "marks.csv") == 0
    totals = {"'=SUM(1)": "0", "honest": "2", "unchecked": "0", "forged": "0", "again": "1"}
    assert column("total") == totals | {"damaged": ""}
    assert "1 at the first try, 1 later, 1 stuck; 2 did not try" in report()
    assert "✗ name_the_belief; ✓ report_the_belief (practice)" in report()
    assert "damaged.json is damaged" in report()
    assert "Answers to 'old' match no question." in report()
    assert "<b>x" not in Path("marks.html").read_text("utf-8")
    assert not list(Path().rglob("ran"))


def test_standard_numbers_and_looser_limits_are_named_and_can_be_overruled():
    late = {"best_report": {1: "1", 2: "2", 3: "3", 4: "0.43"}}
    loose = json.loads(work("Ann Lee", "a", **late)) | {"limits": {"choice": 1, "other": 9}}
    standard = old_work(best_report=["0.65"], why_not_honest=["B"])
    put({"alee.json": json.dumps(loose), "bray.json": work("Bo Ray", "b", best_report={5: "1"})})
    put({"bray 2.json": standard, "cfox.json": standard})
    put({"class.csv": "Name,Username\nAnn Lee,alee\nBo Ray,bray\nCy Fox,cfox\n"}, ".")
    command = ["mark", "in", "--lessons", 2, "--roster", "class.csv", "--column", "HW"]
    assert run(*command) == 0
    assert column("HW", "Username") == {"alee": "1", "bray": "1", "cfox": "1"}
    assert "count for Ann Lee are 1 for a multiple choice and 9 for anything else" in report()
    assert "bray 2.json has the standard numbers" in report()
    assert "judged on those of 'Bo Ray', so the published answers fail" in report()
    assert run(*command, "--tries", 3) == 0
    assert gradebook("Username")["alee"] == {"Name": "Ann Lee", "HW": "0"}


def test_a_lecturers_notebook_and_an_answer_that_never_ends(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pool, "TIME_LIMIT", 3)
    assert run("lessons", "own") == 0  # so that running it here could write answers
    write("own/mine.ipynb", *MINE)
    assert (
        run("lessons", "in/ann", "--source", "own/mine.ipynb", "--no-solutions", "--student", "ann")
        == 0
    )
    assert "Removed 0 cells: none is tagged" in capsys.readouterr().out
    pw.keep_answers("in/ann")
    exec("\n".join(MINE), scope := {})
    side = int(re.search(r"\d+", (area := scope["area"]()).question)[0])
    assert [bool(area.check(x)) for x in (2 * side, side**2)] == [False, True]
    put({"bo.json": old_work("bo", area=[25], slow=[1e6, 0])})
    (tmp_path / "marks.csv").write_text("changed by hand")
    assert run("mark", "in", "--source", "own/mine.ipynb") == 0
    plain = "'=1+1 <i>?</i>"
    assert gradebook() == {
        "ann": {"area": "1", plain: "1", "slow": "0", "total": "2"},
        "bo": {"area": "0", plain: "0", "slow": "1", "total": "1"},
    }
    assert "An answer by bo to slow took too much time" in report()
    assert f"Not 2 × {side}." in report()
    assert [x.read_text() for x in (tmp_path / "earlier").iterdir()] == ["changed by hand"]
    assert not (tmp_path / "own/answers.json").exists()


def test_lessons_are_picked_by_their_numbers(monkeypatch):
    plan = manifest.entries()
    plan.insert(13, replace(plan[12], file="12a_more.ipynb"))
    monkeypatch.setattr(manifest, "entries", lambda: plan)
    monkeypatch.setattr(asked, "lessons", lambda: [Lesson(x.file, x.title, ()) for x in plan])
    assert [x.path.name[:3] for x in asked.sources(["17", "12"], None)] == ["12_", "12a", "17_"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["in", "--lessons", "99"], "'99' is no lesson"),
        (["in.zip"], "no folder or zip"),
        (["in", "--out", "marks.xlsx"], "must name a .csv"),
        (["in", "--lessons", "1"], "no answers to mark"),
        (["in", "--source", "broken.ipynb"], "'1 / 0' fails with ZeroDivisionError"),
    ],
)
def test_a_bad_request_writes_nothing(options, message, tmp_path, capsys):
    write("broken.ipynb", "1 / 0")
    assert run("mark", *options) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.glob("marks*"))


def test_a_question_that_a_lesson_lists_but_does_not_make_is_named(tmp_path):
    write("mine.ipynb", "1")
    code = f"""import pathlib, perfwidgets.course.marking.questions as questions
questions.find(pathlib.Path({str(tmp_path / "mine.ipynb")!r}), ["lost"])"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "InputError: mine.ipynb lists the question 'lost'" in said


def test_a_folder_keeps_its_student(tmp_path, capsys):
    assert run("lessons", "a", "--student", "ann") == 1
    for _ in range(2):
        assert run("lessons", "a", "--no-solutions", "--student", "ann") == 0
    assert run("lessons", "a", "--no-solutions", "--student", "bo") == 1
    assert "the numbers of 'ann', not those of 'bo'" in capsys.readouterr().err
    (tmp_path / "a/.perfwidgets-course.json").unlink()  # as when hidden files are not zipped
    assert run("lessons", "a") == 0
    pw.keep_answers("a")
    progress = pw.MyProgress()
    fiddling.use(progress.load_button, ("bo.json", old_work("bo", x=[1]).encode()))
    assert "Nothing was changed" in fiddling.words(progress)
    fiddling.use(progress.clear_button, None)
    assert exercises.scoring.best_report().seed == "ann"


def test_handouts_hold_no_solution(tmp_path, capsys):
    assert run("lessons", "homework", "--no-solutions") == 0
    count = sum(x.read_text("utf-8").count('"solution"') for x in copies.notebooks())
    assert f"Removed {count} solution cells." in capsys.readouterr().out
    for path in copies.notebooks(tmp_path / "homework"):
        assert not re.search("<b>(Solution|What you should find)", path.read_text("utf-8"))
    cells = ["import perfwidgets as pw\npw.Exercise.number('Six sevens?', 42)", "print(6 * 7)"]
    write("my sheet.ipynb", *cells)
    notebook = nbformat.read("my sheet.ipynb", 4)
    notebook.cells[1].metadata.tags = ["solution"]
    nbformat.write(notebook, "my sheet.ipynb")
    assert run("lessons", "homework", "--source", "my sheet.ipynb") == 0
    assert "6 * 7" not in (tmp_path / "homework/my sheet.ipynb").read_text("utf-8")
    capsys.readouterr()
    for folder, options in [("with", []), ("without", ["--no-solutions"])]:
        assert run("book", folder, "--source", "my sheet.ipynb", *options) == 0
        page = (tmp_path / folder / "my sheet.html").read_text("utf-8").partition("<body")[2]
        assert "Six sevens?" in page
        assert ("42" in page) == (not options)
    assert "Removed 1 solution cell." in capsys.readouterr().out
    assert run("book", "with", "--no-solutions") == 1
    assert "from a book with solutions" in capsys.readouterr().err
