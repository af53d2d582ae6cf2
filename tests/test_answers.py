"""Answers, guesses and hints are kept in answers.json, and nothing there is lost or run."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from datetime import datetime
from types import SimpleNamespace

import IPython
import ipywidgets as w
import pytest

import perfwidgets as pw
from perfwidgets import cli, exercises, labs, maps, rules
from perfwidgets.answers.records import Record, Try
from perfwidgets.answers.values import as_data, from_data
from perfwidgets.course import copies
from perfwidgets.widgets.base import store
from tests import fiddling, wire
from tests.exercises.test_exercises import ANSWERS, EVERY
from tests.fiddling import use, words
from tests.labs.catalogue import PANELS
from tests.labs.test_hidden import GUESSES


def stored(kept):
    return json.loads(kept.read_text())["answers"]


def downloaded(panel):
    page = " ".join(x.value for x in fiddling.visible(panel) if isinstance(x, w.HTML))
    return b64decode(re.search('base64,([^"]*)', page)[1])


def answer(typed):
    exercise = exercises.scoring.best_report()
    use(exercise.control, typed)
    return exercise


@pytest.mark.parametrize(
    "value",
    [
        *("0,65 ", 3, 0.1 + 0.2, (0.2, 0.3, 0.5), True, None),
        *(rules.Brier(), rules.Log(), rules.Spherical(), rules.Power(3), rules.Beta(0.2)),
        *(rules.Exponential(15), maps.BankRun(), maps.Affine((1 / 3, 1 / 3, 1 / 3), -0.1)),
        *(maps.Linear([[0.1, 0.7], [0.9, 0.3]]), maps.Bandwagon((0.3, 0), -4)),
        maps.PiecewiseLinear((0, 0.3, 1), (0.1, 0.2, 0.9)),
        pw.ResponseMap.from_formula("a p", 2, {"a": 0.3}),
        pw.ScoringRule.from_formula("Σ pᵢ⁴", 3),
    ],
    ids=ascii,
)
def test_a_value_comes_back_from_json(value):
    assert from_data(json.loads(json.dumps(as_data(value)))) == value


@pytest.mark.parametrize("name", EVERY)
def test_every_exercise_comes_back_as_it_was_left(name, kept):
    first = EVERY[name]()
    assert first.name == name, f"Give it name={name!r}, under which its answers will be kept."
    assert not kept.exists()
    if isinstance(first.control, w.RadioButtons):
        value = next(x for _, x in first.control.options if first.check(x))
    else:
        value = ANSWERS[name][0][0]
    first.control.value = str(value) if isinstance(first.control, w.Text) else value
    use(first.check_button, None)
    use(first.hint_button, None)
    before, second = kept.read_bytes(), EVERY[name]()
    assert re.search("Solved.*✓ Right", words(second), re.S)
    assert second.hints_shown == min(len(second.hints), 1)
    assert (second.control.value, words(second)) == (first.control.value, words(first))
    assert kept.read_bytes() == before
    first.close()
    second.close()


@pytest.mark.parametrize("name", GUESSES)
def test_every_guess_comes_back_locked_in(name, kept):
    first = PANELS[name]()
    control = fiddling.controls(first)[0]
    use(control, fiddling.settings(control)[0])
    assert not kept.exists()
    use(first.reveal_button, None)
    locked, guess = wire.screen(first), first.guess
    use(control, fiddling.settings(control)[-1])
    assert first.guess == guess != first.inputs
    use(first.reset_button, None)
    second = PANELS[name]()
    wire.assert_same(wire.screen(second), locked)
    use(second.reset_button, None)
    wire.assert_same(wire.screen(second), wire.screen(first))


def test_the_format(kept):
    exercise = answer("0.6")
    use(exercise.control, "0.65")
    exercise.hint()
    labs.try_to_lie().reveal()
    whole = json.loads(kept.read_text())
    record = whole["answers"]["best_report"]
    times = [datetime.fromisoformat(each.pop("time")) for each in record["tries"]]
    assert times == sorted(times)
    assert (len(whole.pop("identifier")), record["seen"].pop("seal")) == (32, "6a0e4956cac6")
    tries = [
        {"value": "0.6", "right": False, "counts": True},
        {"value": "0.65", "right": True, "counts": True},
    ]
    seen = {"question": exercise.question, "numbers": {"fixed": 0.6, "slope": 0.25}}
    assert whole == {
        "format": 2,
        "answers": {
            "best_report": {"tries": tries, "seen": seen, "entry": "0.65", "hints": 1},
            "try_to_lie_0.7": {"guess": {"report": 0.5}},
        },
    }


def test_an_unchecked_draft_is_kept_and_so_is_having_solved_it(kept):
    exercise = exercises.scoring.mislead()
    assert exercise.check(ANSWERS["mislead"][0][0])
    fiddling.enter(exercise, "its belief", 0.11)
    again = exercises.scoring.mislead()
    assert again.control.value.beliefs[0] == 0.11
    assert "Solved" in words(again)
    assert "Right" not in words(again)


def test_many_tries_never_push_out_the_right_one():
    record = Record()
    for k in range(99):
        record = record.with_tries(Try(k, k == 70))
    assert len(record.tries) == 60
    assert [each.value for each in record.tries if each.right] == [70]
    assert (record.tries[0].value, record.tries[-1].value) == (0, 98)


def test_a_stored_verdict_is_judged_again(kept):
    answer("0.6")
    kept.write_text(kept.read_text().replace("false", "true"))
    shown = words(exercises.scoring.best_report())
    assert "Not yet" in shown
    assert "Solved" not in shown


def test_a_menu_of_objects_is_kept_by_its_labels(kept):
    def ask():
        return pw.Exercise("Which?", pw.controls.choice("", {"a": min, "b": max}), lambda x: True)

    use(ask().control, max)
    assert ask().control.value is max


@pytest.mark.parametrize(
    "entry",
    [
        {"map": "Formula", "text": "__import__('os').mkdir('ran')", "n": 2},
        {"map": "from_function", "fn": "print"},
        {"map": "ResponseMap"},
        {"map": ["Affine"]},
        {"map": "Affine", "slope": "0.3"},
        {"rule": "Brier"},
        {"option": "none"},
        "maps.BankRun()",
        [[1]],
    ],
    ids=ascii,
)
def test_an_entry_that_does_not_fit_is_left_alone_and_never_run(entry, kept, monkeypatch):
    monkeypatch.chdir(kept.parent)
    both = {"mislead": {"entry": entry}, "try_to_lie_0.7": {"guess": {"report": entry}}}
    kept.write_text(content := json.dumps({"format": 1, "answers": both}))
    for panel in (exercises.scoring.mislead(), labs.try_to_lie()):
        assert "does not fit this question" in words(panel)
    assert [path.name for path in kept.parent.iterdir()] == ["answers.json"]
    assert kept.read_text() == content


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b'{"format": 1, "answers": {"best_rep', "answers.json is damaged"),
        (b"", "answers.json is damaged"),
        (b"[1]", "answers.json is damaged"),
        (b"[" * 100_000, "answers.json is damaged"),
        (b'{"format": 1, "answers": {"a": {"hints": "2"}}}', "answers.json is damaged"),
        (b'{"format": 2, "limits": {"other": 0}, "answers": {}}', "answers.json is damaged"),
        (b'{"format": 3, "answers": []}', "answers.json is from a newer perfwidgets"),
        (b" " * 5_000_001, "answers.json is over the limit"),
    ],
    ids=lambda x: ascii(x[:20]),
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(content, says, kept):
    kept.write_bytes(content)
    lab, progress = labs.try_to_lie(), pw.MyProgress()
    assert says in words(lab)
    lab.reveal()
    exercise = answer("0.65")
    use(progress.load_button, ("a.json", b'{"format": 1, "answers": {}}'))
    assert "✓ Right" in words(exercise)
    for panel in (exercise, lab, progress):
        assert f"Nothing is being saved. {says}" in words(panel)
    assert kept.read_bytes() == content
    use(progress.clear_button, None)
    assert [path.read_bytes() for path in (kept.parent / "earlier").iterdir()] == [content]
    assert "Nothing is being saved" not in words(progress) + words(lab)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(encoding, kept):
    answer("0.65")
    kept.write_text(kept.read_text(), encoding, newline="\r\n")
    assert "Solved" in words(exercises.scoring.best_report())


def test_a_read_only_folder_says_so_before_any_answer(kept, monkeypatch):
    answer("0.6")
    before = kept.read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    exercise = exercises.scoring.best_report()
    for panel in (exercise, labs.try_to_lie(), pw.MyProgress()):
        assert "Nothing is being saved. The course folder is read-only." in words(panel)
    assert exercise.control.value == "0.6"
    use(exercise.control, "0.65")
    assert kept.read_bytes() == before


def full(descriptor):
    raise OSError(28, "No space left on device")


def test_work_that_a_full_disk_refused_is_not_called_solved_and_is_saved_later(kept, monkeypatch):
    exercise, lab, end = answer("0.6"), labs.try_to_lie(), pw.MyAnswers()
    before = kept.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        use(exercise.control, "0.65")
        lab.reveal()
        assert re.search("not saved.*Nothing is being saved.*No space left", words(exercise))
        assert not re.search("Solved|answers are saved", words(exercise) + words(end))
        assert kept.read_bytes() == before
    waiting = json.loads(downloaded(end))["answers"]
    use(exercise.hint_button, None)
    assert stored(kept) == waiting | {"best_report": waiting["best_report"] | {"hints": 1}}
    assert stored(kept)["best_report"]["tries"][-1]["value"] == "0.65"
    assert "Solved" in words(exercise)
    assert "Nothing is being saved" not in words(exercise) + words(lab) + words(end)


def test_a_failed_save_is_tried_again_with_no_help_from_the_learner(kept, monkeypatch):
    async def answer_and_wait():
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            exercise = answer("0.65")
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.05)
        return exercise

    monkeypatch.setattr(store, "_RETRY", 0.01)
    assert "Solved" in words(asyncio.run(answer_and_wait()))
    assert stored(kept)["best_report"]["entry"] == "0.65"


def test_an_answer_checked_after_another_page_cleared_the_file_comes_back_in_its_box(kept):
    exercise = answer("0.65")
    kept.unlink()
    use(exercise.check_button, None)
    again = exercises.scoring.best_report()
    assert ("Solved" in words(again), again.control.value) == (True, "0.65")


@pytest.mark.parametrize("student", ["", "ann", "ann, as released"])
def test_a_handout_without_its_hidden_file_is_still_that_handout(student, tmp_path, monkeypatch):
    sent, got, seed = tmp_path / "sent", tmp_path / "got", student[:3]
    own = ["--source", str(copies.notebooks()[0]), *(["--student", seed] if seed else [])]
    cli.main(["lessons", str(sent), "--no-solutions", *own])
    shutil.copytree(sent, got, ignore=shutil.ignore_patterns(".*"))
    if "released" in student:
        (got / "answers.json").write_text('{"format": 1, "student": "ann", "answers": {}}')
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(starting_dir=got))
    use(pw.MyProgress().clear_button, None)
    exercise = exercises.scoring.best_report()
    assert exercise.question == exercises.scoring.best_report(seed).question
    assert "Worked solution" not in words(exercise)
    use(exercise.control, f"{exercise.calculation.answer:.4f}")
    use(exercise.check_button, None)
    assert "Solved" in words(exercise)
    assert stored(got / "answers.json")["best_report"]["tries"][0]["right"]
    progress, before = pw.MyProgress(), stored(got / "answers.json")
    for button in (progress.clear_button, progress.clear_button, progress.undo_button):
        use(button, None)
    assert stored(got / "answers.json") == before
    cli.main(["lessons", str(got)])
    assert copies.count_solutions(copies.notebooks(got)) == 0


def test_a_file_of_answers_alone_makes_no_course_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(starting_dir=tmp_path))
    for content in ('{"format": 1, "answers": {}}', '{"student": "ann"}', "[1"):
        (tmp_path / "answers.json").write_text(content)
        answer("0.65")
        assert (tmp_path / "answers.json").read_text() == content


def test_lessons_that_save_at_once_lose_nothing(kept):
    code = (
        "import sys; from pathlib import Path; from perfwidgets.answers.file import *\n"
        "import time; time.sleep = lambda _: None  # a waiting writer tries again at once\n"
        "from perfwidgets.answers.records import Record\n"
        "for k in range(60): AnswerFile(Path()).add({f'{sys.argv[1]}{k}': Record(hints=1)})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, x], cwd=kept.parent) for x in "abc"]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert len(stored(kept)) == 180


def test_only_a_course_folder_keeps_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(starting_dir=tmp_path))
    assert re.search("Right, but not saved", shown := words(answer("0.65")))
    assert "Solved" not in shown
    assert "Answers are not kept here" in words(pw.MyProgress())
    assert not list(tmp_path.iterdir())
    cli.main(["lessons", "."])
    monkeypatch.chdir(tmp_path.parent)
    answer("0.65")
    assert stored(tmp_path / "answers.json")["best_report"]["entry"] == "0.65"


def progress_text(progress):
    return re.sub("<[^>]*>", "", progress.summary.outputs[0]["data"]["text/html"])


def test_progress_says_where_to_go_on(kept):
    progress = pw.MyProgress()
    assert re.search("done 0 of.*Begin by", progress_text(progress))
    labs.best_headline().reveal()
    assert re.search("done 1 of.*Go on with 1. Proper", progress_text(progress))
    answer("0.6")
    assert re.search("done 1 of.*Go on with 2. Predictions", progress_text(progress))


def test_download_clear_and_load(kept):
    exercise, lab = answer("0.65"), labs.try_to_lie()
    lab.reveal()
    before, progress = stored(kept), pw.MyProgress()
    download = downloaded(progress)
    use(progress.clear_button, None)
    assert (kept.exists(), exercise.control.value, lab.revealed) == (False, "", False)
    assert "Solved" not in words(exercise)
    use(progress.undo_button, None)
    assert (stored(kept), exercise.control.value, lab.revealed) == (before, "0.65", True)

    use(progress.clear_button, None)
    assert len(list((kept.parent / "earlier").iterdir())) == 2
    use(exercise.control, "0.1")
    use(progress.load_button, ("<i>notes.json", b"{}"))
    assert "Nothing was changed. <i>notes.json is damaged" in words(progress)
    use(progress.load_button, ("answers (1).json", download))
    assert [each["value"] for each in stored(kept)["best_report"]["tries"]] == ["0.65", "0.1"]
    assert re.search("done 2 of", progress_text(progress))
    assert lab.revealed
