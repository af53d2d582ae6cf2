"""From handing out to the gradebook. Every student here is simulated."""

import csv
import json
import os
import re
import subprocess
import sys
from html import unescape

import nbformat
import pytest

import perfwidgets as pw
from perfwidgets import cli, exercises, labs
from perfwidgets.course import copies
from perfwidgets.course.marking import bench
from perfwidgets.course.marking.handins import Pile
from perfwidgets.course.marking.names import same_person, student_of
from tests import fiddling
from tests.exercises.test_variants import solved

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


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    yield
    pw.keep_answers(None)


def run(*words):
    return cli.main([str(word) for word in words])


def work(student="", **tries):
    answers = {k: {"tries": [{"value": x, "right": True} for x in v]} for k, v in tries.items()}
    return json.dumps({"format": 1, "student": student, "answers": answers})


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")


def gradebook(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def report(tmp_path):
    page = (tmp_path / "marks.html").read_text("utf-8").partition("<main>")[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def write(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    nbformat.write(notebook, path)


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
    book, words = gradebook(), report(tmp_path)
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


def test_no_verdict_is_trusted_and_bad_files_are_named(tmp_path, capsys):
    right = {"map": "PiecewiseLinear", "reports": [0, 0.6, 1], "beliefs": [0.03, 0.6, 0.6]}
    code = {"map": "Formula", "text": "__import__('os').mkdir('ran')", "n": 2}
    files = {
        "honest.json": "\ufeff" + work(best_report=["0.6", "0,65"], mislead=[right]),
        "=SUM(1).json": work(best_report=["0.7", "<b>x</b>"], mislead=[code, 3, {"map": "eval"}]),
        "twice.json": work(best_report=["0.65"]),
        "twice (1).json": work(mislead=[right]),
        "copier.json": work(mislead=[right]),
        "damaged.json": work()[:20],
        "huge.json": " " * 5_000_001,
        "sweeper.json": work(best_report=[k / 1000 for k in range(1000)]),
        "newer.json": '{"format": 2}',
        "notes.txt": "Hello",
        "empty/essay.docx": "",
        "answers.json": work(),
        "__MACOSX/._honest.json": "",
    }
    put(tmp_path / "in", files)
    assert run("mark", "in", "--lessons", 2, "--out", "marks.csv") == 0
    assert {k: x["total"] for k, x in gradebook().items()} == {
        **{"'=SUM": "0", "honest": "2", "twice": "2", "copier": "1"},
        **dict.fromkeys(["damaged", "huge", "sweeper", "newer", "empty"], ""),
    }
    for words in (capsys.readouterr().out, report(tmp_path)):
        for name in ("damaged", "huge", "sweeper", "newer", "answers", "twice", "copier"):
            assert f"{name}.json" in words
        assert "notes.txt" in words
        assert "MACOSX" not in words
    assert "<b>x" not in (tmp_path / "marks.html").read_text("utf-8")
    assert not list(tmp_path.rglob("ran"))


def test_a_lecturers_notebook_and_an_answer_that_never_ends(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(bench, "PATIENCE", 3)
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
    put(tmp_path / "in", {"bo.json": work("bo", area=[25], slow=[1e6, 0])})
    (tmp_path / "marks.csv").write_text("changed by hand")
    assert run("mark", "in", "--source", "own/mine.ipynb") == 0
    plain = "'=1+1 <i>?</i>"
    assert gradebook() == {
        "ann": {"area": "1", plain: "1", "slow": "0", "total": "2"},
        "bo": {"area": "0", plain: "0", "slow": "1", "total": "1"},
    }
    assert "An answer by bo to slow took too much time" in report(tmp_path)
    assert f"Not 2 × {side}." in report(tmp_path)
    assert [x.read_text() for x in (tmp_path / "earlier").iterdir()] == ["changed by hand"]
    assert not (tmp_path / "own/answers.json").exists()


def test_every_question_of_the_course_is_found(tmp_path):
    put(tmp_path / "in", {"ann.json": work(gentle_but_wrong=[{"map": "BankRun"}], renamed=[1])})
    assert run("mark", "in") == 0
    asked = sum(len(copies.read(x).metadata.perfwidgets.asks) for x in copies.notebooks())
    assert len(gradebook()["ann"]) - 1 + report(tmp_path).count("Guess: ") == asked
    assert "Flatten the map" in report(tmp_path)
    assert "Answers to 'renamed' match no question." in report(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["in", "--lessons", "99"], "'99' is no lesson"),
        (["in.zip"], "unpack it first"),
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


@pytest.mark.parametrize(
    "stem",
    [
        "Zoë Lee",
        "answers-zoe.lee (2)",
        "zoe_lee_answers",
        "jupyter-zoelee",
        "Zoë Lee_4417_assignsubmission_file_",
        "leezoe_LATE_4417_90210_answers-1",
        "Homework 1_zoe.lee_attempt_2027-01-05-10-00-00_answers",
        "4417-902 - Zoe Lee - Jan 5, 2027 1000 AM",
    ],
)
def test_the_names_that_platforms_give(stem):
    assert same_person(student_of(stem).name, "Zoë Lee")
    assert not same_person(student_of(stem).name, "Zoë Li")


def test_numbers_cannot_be_borrowed_or_dropped(tmp_path):
    files = {
        "ann.json": work("Ann", x=[1]),
        "bo.json": work("Ann", x=[1, 2]),
        "cy.json": work(x=[3]),
        "Di_1_assignsubmission_file_/answers.json": work("di"),
        "Di_2_assignsubmission_file_/answers.json": work("di"),
    }
    put(tmp_path / "in", files)
    pile = Pile(tmp_path / "in", {"x"}, [], trust_names=False)
    seeds = {x.name: x.seed for x in pile.hand_ins if x.records is not None}
    assert seeds == {"ann": "Ann", "cy": "cy", "Di (1)": "di", "Di (2)": "di"}
    assert [line.split()[0] for line in pile.problems] == ["bo.json", "cy.json"]
    trusting = Pile(tmp_path / "in", {"x"}, [], trust_names=True)
    assert [x.name for x in trusting.hand_ins] == ["ann", "cy", "Di (1)", "Di (2)"]
    assert "bo.json counts for Ann, whose numbers it has." in trusting.problems


def test_work_is_never_credited_to_the_wrong_person(tmp_path):
    files = {
        "group/ann.json": work(x=[1]),
        "group/bo.json": work(x=[2]),
        "रमा.json": work("राम", x=[3]),
        "mollersoren_18_41_answers.json": work("Søren Møller", x=[4]),
        "Li Wei - homework 2.json": work("Li Wei", x=[5]),
        "Copy of answers.json": work("cy", x=[6], y=[1]),
    }
    put(tmp_path / "in", files)
    pile = Pile(tmp_path / "in", {"x"}, [], trust_names=False)
    found = {x.name: x.records and x.records["x"].tries[0].value for x in pile.hand_ins}
    assert found == {"cy": 6, "Li Wei": 5, "mollersoren": 4, "रमा": None}
    assert any(line.startswith("group has files of several names") for line in pile.problems)
    assert pile.others == {"y"}


@pytest.mark.skipif(os.name != "posix", reason="It needs links and pipes")
def test_a_link_or_a_pipe_is_not_opened(tmp_path):
    put(tmp_path / "in", {"ann.json": work()})
    (tmp_path / "in/bo.json").symlink_to("ann.json")
    os.mkfifo(tmp_path / "in/cy.json")
    pile = Pile(tmp_path / "in", (), [], trust_names=False)
    assert [x.records for x in pile.hand_ins] == [{}, None, None]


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
    fiddling.use(progress.load_button, ("bo.json", work("bo", x=[1]).encode()))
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
