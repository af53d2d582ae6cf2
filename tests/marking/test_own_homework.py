"""A lecturer's own notebooks, as they are handed out."""

import json
import os
import shutil
from pathlib import Path

import pytest

import perfwidgets as pw
from perfwidgets.course import copies, pages, server
from tests.cells import results
from tests.fiddling import words
from tests.marking.classroom import column, enter, hand_out, put, run, write

SET_UP = "import perfwidgets as pw\nfrom perfwidgets import Exercise as E"


def sources(path):
    return [cell.source for cell in copies.read(Path(path)).cells]


@pytest.mark.parametrize(
    "cells",
    [
        ["pw.Exercise.number('An eighth?', 0.125)"],
        ["%config InlineBackend.x = 1\nE.number('An eighth?', 0.125)"],
        ["key = {}", "key['a'] = 0.125", "a = key['a']", "pw.Exercise.number('An eighth?', a)"],
        ["ask = E.number('?', 1)", "assert not ask.check(0.125)"],
        [
            "def judge(mine):\n    return mine == 0.125",
            "E('Where?', pw.controls.slider('x', 0), judge)",
        ],
        ["def ask(x):\n    return E.number('How much?', x)", "ask(0.125)"],
        ["q = E.number('?', 1)", "q.check(0.125)"],
        ["key = {}", "key.update(a=0.125)", "E.number('?', key['a'])", "assert key['a'] == 0.125"],
        ["%time y = 0.125", "%%time\nE.number('?', y, mistakes={0.125: ''})"],
        ["ask = pw.Exercise.number", "ask('An eighth?', 0.125)"],
        ["pw.Lab({}, int, [], guess=True, explanation='It is 0.125.')"],
        [("helper.ask(0.125)", "hidden"), ("assert 1 / 8 == 0.125", "check")],
    ],
)
def test_an_answer_is_not_in_plain_view_and_the_students_own_cells_are(cells):
    theirs = [SET_UP, "mine = ...  # yours", "def fill_in(:", ("given = 2", "visible")]
    write("mine.ipynb", *theirs, *cells, "q.check(mine)")
    hand_out("ann", "ann", "--source", "mine.ipynb")
    assert "0.125" not in Path("ann/mine.ipynb").read_text("utf-8")
    shown = [x.source for x in copies.read(Path("ann/mine.ipynb")).cells if not pages.is_hidden(x)]
    assert shown[:-1] == [*theirs[:3], "given = 2", "q.check(mine)"]
    assert shown[-1].endswith("pw.MyAnswers()")


def test_the_lecturer_is_told_what_is_hidden_and_what_cannot_work(capsys):
    write("mine.ipynb", SET_UP, "x = 7 * 8\nx;", ("y = 1", "solution"), "lambda: E('?', x, y)")
    hand_out("ann", "ann", "--source", "mine.ipynb")
    assert "starts 'x = 7 * 8'" in (said := capsys.readouterr().out)
    assert "It uses 'y', which only a cell that is left out defines" in said
    assert list(results(sources("ann/mine.ipynb"), "mine"))[1] is None
    twins = [f"pw.Exercise.choice('Which?', {{'{x}': ''}}, {{'no': ''}})" for x in "ab"]
    write("mine.ipynb", SET_UP, *twins)
    assert run("lessons", "bo", "--no-solutions", "--source", "mine.ipynb") == 1
    assert run("mark", "in", "--source", "mine.ipynb") == 1
    assert capsys.readouterr().err.count("'Which?'") == 2


def test_a_handout_runs_with_its_data_and_is_marked(monkeypatch, capsys):
    put({"data/rain.csv": "7", "data/.notes": "", "key.txt": "14"}, "hw")
    write(
        "hw/week 1.ipynb",
        SET_UP,
        "days = int(open('data/rain.csv').read())",
        "twice = E.number('Twice?', 2 * days)\nassert twice.check(14)\ntwice",
    )
    for _ in range(2):
        hand_out("in/ann", "ann", "--source", "hw", "--data", "hw/data")
    assert "Left out key.txt" in capsys.readouterr().out
    sent = {x.relative_to("in/ann").as_posix() for x in Path("in/ann").rglob("*") if x.is_file()}
    assert {x for x in sent if x[0] != "."} == {"answers.json", "data/rain.csv", "week 1.ipynb"}
    with monkeypatch.context() as student:
        student.chdir("in/ann")
        *_, exercise, end = results(sources("week 1.ipynb"), "week 1")
    assert words(exercise).strip().endswith("3 of 3 tries left for the mark.")
    assert "Solved" in enter(exercise, 14)
    assert isinstance(end, pw.MyAnswers)
    assert run("mark", "in", "--source", "hw") == 0
    assert column("Twice?") == {"ann": "1"}
    for data, message in [("hw", "would hand out"), ("rain.csv", "not there")]:
        assert run("lessons", "bo", "--no-solutions", "--source", "hw", "--data", data) == 1
        assert message in capsys.readouterr().err
    assert not Path("bo").exists()


@pytest.mark.parametrize("way", ["read", "lab"])
@pytest.mark.parametrize("state", ["new", "without hidden files", "as released"])
def test_it_opens_as_itself(way, state, monkeypatch):
    opened = []
    monkeypatch.setattr(server, "serve", lambda *given: opened.append(given[-1]))
    name = "week 1.ipynb" if state == "as released" else copies.notebooks()[2].name
    write(name, SET_UP)
    hand_out("sent", "ann", "--source", name)
    shutil.copytree("sent", "got", ignore=shutil.ignore_patterns(*[".*"] * (state != "new")))
    if state == "as released":
        put({"answers.json": json.dumps({"format": 1, "student": "ann", "answers": {}})}, "got")
    before = os.listdir("got")
    assert run(way, "got") == 0
    assert (opened, os.listdir("got")) == ([name], before)


def test_a_notebook_that_is_added_to_the_course_leaves_it_a_course(monkeypatch):
    opened = []
    monkeypatch.setattr(server, "serve", lambda *given: opened.append(given[-1]))
    write("mine.ipynb", SET_UP)
    hand_out("ann", "ann")
    hand_out("ann", "ann", "--source", "mine.ipynb")
    assert run("read", "ann") == 0
    assert opened == [copies.notebooks()[0].name]
