"""Whose work each file is. The layouts follow those of the platforms, with made-up students."""

import os
import tracemalloc
import zipfile
from pathlib import Path

import pytest

import perfwidgets as pw
from perfwidgets.course.marking import files
from tests.marking.classroom import old_work, put, rows, work, zipped

ANN, BO = work("Ann Lee", "a", x={1: 1}), work("Bo Ray", "b", x={2: 1})
LAYOUTS = {
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "moodle, blind": "Participant_{id}_assignsubmission_file/{file}",
    "canvas": "{sortable}_LATE_{id}_9{id}_{file}",
    "blackboard": "HW 1_{user}_attempt_2026-10-12-09-13-00_{file}",
    "brightspace": "1{id}-55 - {name} - Oct 1, 2026 900 AM/{file}",
    "brightspace, with ids": "1{id}-55 - N00{id} - {name}- Oct 1, 2026 900 AM - {file}",
    "hub": "jupyter-{user}@example.-533df/course/answers.json",
    "by hand": "{user}.json",
}
PEOPLE = [
    {"name": "Ann Lee", "sortable": "leeann", "user": "alee", "id": 12},
    {"name": "Bo Ray", "sortable": "raybo", "user": "bray", "id": 13},
]
CLASS = "Name,ID,Username\nAnn Lee,12,alee\nBo Ray,13,bray\nCy Fox,14,cfox\n"


def paths(layout, *owners):
    pairs = zip(PEOPLE, owners, strict=True)
    return [LAYOUTS[layout].format(**x, file=f"answers-{owner}.json") for x, owner in pairs]


@pytest.mark.parametrize("roster", [None, CLASS])
@pytest.mark.parametrize("content", [(ANN, BO), (old_work("Ann Lee"), old_work("Bo Ray"))])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_file_says_whose_it_is(layout, content, roster):
    handed_in = dict(zip(paths(layout, "Ann Lee", "Bo Ray"), content, strict=True))
    expected = {"Ann Lee": 1, "Bo Ray": 1}
    if roster:
        assert rows(handed_in, roster) == (
            expected | {"Cy Fox": 0},
            "Nothing was handed in by Cy Fox.",
        )
    else:
        assert rows(handed_in) == (expected, "")


@pytest.mark.parametrize("roster", [None, CLASS])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_that_two_handed_in_is_marked_once_and_both_are_named(layout, roster):
    hers, his = paths(layout, "Ann Lee", "Ann Lee")
    found, notes = rows({hers: ANN, his: ANN}, roster)
    assert [name for name, count in found.items() if count] == ["Ann Lee"]
    assert his in notes
    assert "Ann Lee" in notes
    if roster or "blind" not in layout:  # or nothing shows which of the two is hers
        assert (found["Ann Lee"], len(found)) == (1, 3 if roster else 2)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_list_finds_the_owner_of_a_file_that_names_nobody(layout):
    handed_in = {path.replace("-?", ""): old_work() for path in paths(layout, "?", "?")}
    assert rows(handed_in, CLASS)[0] == {"Ann Lee": 1, "Bo Ray": 1, "Cy Fox": 0}


def test_a_file_that_names_nobody_goes_by_its_path():
    names = ["ann.json", "bo/course/answers.json", "answers-cy.JSON.txt", "answers 2.json"]
    names += ["HW 1_ann_lee_attempt_answers.json", "HW 1_bo_lee_attempt_answers.json"]
    found, notes = rows(dict.fromkeys(names, old_work()))
    labels = ["ann", "bo", "cy", "answers 2", "HW 1_ann_lee_attempt", "HW 1_bo_lee_attempt"]
    assert (found, notes) == (dict.fromkeys(labels, 1), "")


def test_one_students_copies_make_one_row_only_if_something_shows_it():
    copies = ["answers 2.json", "answers (copy).json", "Copy of answers-Ann Lee - Kopie.json"]
    found, notes = rows(dict.fromkeys(copies, ANN))
    assert found == {"Ann Lee": 3}
    assert all(name in notes for name in copies)


def test_attempts_that_name_nobody_are_flagged_until_a_class_list_joins_them():
    attempts = {f"HW 1_alee_poging_2026-10-0{k}_answers.json": old_work(x=[k]) for k in (1, 2)}
    found, notes = rows(attempts)
    assert (list(found.values()), "may be one person's" in notes) == ([1, 1], True)
    assert rows(attempts, CLASS)[0]["Ann Lee"] == 2


@pytest.mark.parametrize("identifiers", ["ab", ("", "")])
def test_namesakes_keep_their_own_rows(identifiers):
    names = [f"kimeve_{k}_90{k}_answers-Eve Kim.json" for k in (16, 17)]
    handed_in = {x: work("Eve Kim", own) for x, own in zip(names, identifiers, strict=True)}
    found, notes = rows(handed_in)
    assert found == {f"Eve Kim ({name})": 1 for name in names}
    assert "may be one person's" in notes
    roster = 'Student,ID,SIS Login ID\n"Kim, Eve",16,kimeve\n"Kim, Eve",17,ek2\n'
    assert rows(handed_in, roster) == ({"Eve Kim (kimeve)": 1, "Eve Kim (ek2)": 1}, "")


def test_namesakes_whose_paths_have_no_id_are_told_apart_by_their_handouts_or_not_at_all():
    roster = "Username,First Name,Last Name\nann.lee,Ann,Lee\nal2,Ann,Lee\n"
    handed_in = {"1-55 - Ann Lee - answers.json": work("Ann Lee", "a", "al2")}
    handed_in["2-55 - Ann Lee - answers.json"] = old_work()
    found, notes = rows(handed_in, roster)
    assert found == {"Ann Lee (ann.lee)": 0, "Ann Lee (al2)": 1, "2-55 - Ann Lee": 1}
    assert "Ann Lee (ann.lee), unless it is among what cannot be matched" in notes


def test_a_shared_file_under_a_name_that_is_not_listed_is_held_back():
    found, notes = rows(dict.fromkeys(["alee.json", "bray.json"], work("Nan", "n")), CLASS)
    assert not any(found.values())
    assert "was handed in by Ann Lee (alee) and Bo Ray (bray)" in notes


def test_a_name_that_is_not_listed_is_a_nickname_only_if_nothing_says_otherwise():
    handed_in = {"alee.json": work("Nan", "n"), "cfox.json": work("Zed Quill", "q", "zquill")}
    handed_in |= {"bray.json": BO, "bray 2.json": work("Zed Quill", "z")}
    found, notes = rows(handed_in, CLASS)
    assert found == {"Ann Lee": 1, "Bo Ray": 1, "Cy Fox": 0}
    assert "Ann Lee handed in work under the name Nan" in notes
    assert notes.count("who is not on the list") == 2


@pytest.mark.parametrize("first", ["answers-Ann-Lee.json", "Joanna Smith.json"])
def test_a_second_attempt_under_any_name_is_not_lost(first):
    more = work("Ann Lee", "a", x={1: 1, 2: 2})
    assert rows({first: ANN, "hw1_final.json": more})[0] == {"Ann Lee": 2}


def test_a_copy_under_a_new_name_is_flagged():
    notes = rows({"ann.json": ANN, "bo.json": work("Bo Ray", "b", x={1: 1})})[1]
    assert notes == "ann.json and bo.json are identical, or began as one file. Each is marked."


def test_what_cannot_be_marked_has_an_empty_row_unless_it_came_with_answers():
    handed_in = {
        "leeann_12_901_answers.json": ANN,
        "leeann_12_902_02_lesson.ipynb": "{}",
        "raybo_13_903_course.zip": zipped({"course/answers.json": BO, "course/a.ipynb": ""}),
        "foxcy_14_904_02_lesson.ipynb": "{}",
        "foxcy_14_905_04_lesson.ipynb": "{}",
        "kimeve_15_906_answers.json": ANN[:30],
        "kimeve_16_907_answers.json": '{"format": 3}',
        "huge.json": " " * 5_000_001,
        "sweeper.json": old_work(x=range(21)),
        "essay/essay.docx": "",
        "broken.zip": "PK",
        "index.html": "",
        "__MACOSX/._x.json": "",
    }
    found, notes = rows(handed_in)
    assert (len(found), sum(found.values())) == (9, 2)
    assert all(name.partition("/")[0] in notes for name in list(handed_in)[3:-2])
    assert "foxcy_14_904_02_lesson.ipynb is a notebook" in notes


def test_receipts_and_online_text_make_no_rows():
    handed_in = {f"HW 1_{x}_attempt_2026-10-01.txt": "" for x in ("alee", "bray", "cfox")}
    handed_in |= {"HW 1_alee_attempt_2026-10-01_a.json": ANN}
    handed_in |= {"HW 1_bray_attempt_2026-10-01_file/a.json": BO}
    handed_in |= {"HW 1_bray_attempt_2026-10-01_text/text.html": ""}
    assert rows(handed_in)[0] == {"Ann Lee": 1, "Bo Ray": 1, "HW 1_cfox_attempt_2026-10-01": 0}


@pytest.mark.parametrize("wrapper", ["", "submissions/", "a\\b\\"])
@pytest.mark.parametrize("place", ["in", "in/all.zip"])
def test_a_platforms_zip_with_students_zips_in_it(place, wrapper):
    inside = {"ann.json": old_work(), "bo.zip": zipped({"course/answers.json": old_work()})}
    inside |= {"cy.ipynb": "", "di.zip": zipped({"more.zip": zipped({"answers.json": ANN})})}
    whole = zipped({wrapper + name: content for name, content in inside.items()})
    found, notes = rows({"all.zip": whole}, place=place)
    assert found == {"ann": 1, "bo": 1, "cy": 0, "di": 0}
    assert "more.zip is a zip inside 2 others" in notes
    assert os.listdir("in") == ["all.zip"]


def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked(monkeypatch):
    handed_in = {
        "ann.json": ANN,
        "big.zip": zipped({"answers.json": bytes(100_000_001)}),
        "many.zip": zipped({f"{k}": "" for k in range(10_001)}),
        "odd.zip": zipped({"answers.json": BO}, zipfile.ZIP_BZIP2),
    }
    put(handed_in)
    tracemalloc.start()
    found, notes = rows({})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == {"Ann Lee": 1, "big": 0, "many": 0, "odd": 0}
    assert notes.count("over the limit of 100 MB, or 10,000 files") == 2
    assert peak < 20e6
    monkeypatch.setattr("perfwidgets.course.marking.handins.CLASS_LIMITS", files.STUDENT_LIMITS)
    with pytest.raises(pw.InputError, match="over the limit"):
        rows({}, place="in/big.zip")


@pytest.mark.skipif(os.name != "posix", reason="It needs links and pipes")
def test_a_link_or_a_pipe_is_not_opened():
    Path("in/bo.json").symlink_to("ann.json")
    os.mkfifo("in/cy.json")
    os.mkfifo("in/di.zip")
    assert rows({"ann.json": old_work()})[0] == {"ann": 1, "bo": 0, "cy": 0, "di": 0}


@pytest.mark.parametrize(
    "path", ["mollersoren_18_41.json", "SØREN MØLLER.json", "soren.moller/a.json"]
)
def test_names_match_whatever_their_accents_and_order(path):
    assert rows({path: old_work()}, "Name\nSøren Møller\nराम\n")[0] == {"Søren Møller": 1, "राम": 0}


def test_a_name_with_other_vowel_signs_is_another_name():
    assert rows({"रमा.json": old_work()}, "Name\nराम\n")[0] == {"राम": 0, "रमा": 1}
