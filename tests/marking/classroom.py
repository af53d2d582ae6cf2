"""Handing out, answering and reading the marks. Every student is simulated."""

import csv
import io
import json
import re
import zipfile
from html import unescape
from pathlib import Path

import nbformat

import perfwidgets as pw
from perfwidgets import cli
from perfwidgets.course.marking.handins import hand_ins
from perfwidgets.course.marking.rows import rows_of
from perfwidgets.course.roster import Roster
from tests import fiddling


def run(*words):
    return cli.main([str(word) for word in words])


def hand_out(folder, student="", *options):
    """Make a handout, and answer in it from now on."""
    named = ["--student", student] if student else []
    assert run("lessons", folder, "--no-solutions", *named, *options) == 0
    pw.keep_answers(folder)
    return Path(folder, "answers.json")


def enter(exercise, typed):
    """Type an answer and press Enter."""
    fiddling.use(exercise.control, str(typed))
    exercise.control._handle_custom_msg({"event": "submit"}, [])
    return fiddling.words(exercise)


def old_work(student="", **tries):
    """Return a file of format 1, in which every answer claims to be right."""
    answers = {k: {"tries": [{"value": x, "right": True} for x in v]} for k, v in tries.items()}
    return json.dumps({"format": 1, "student": student, "answers": answers})


def work(student="", identifier="", listed_as="", **tries):
    """Return a handout's file, with tries by the second at which they were made."""
    answers = {
        name: {"tries": [{"value": x, "right": False, "time": f"{k:02}"} for k, x in own.items()]}
        for name, own in tries.items()
    }
    whose = {"student": student, "identifier": identifier, "listed_as": listed_as}
    return json.dumps({"format": 2, **whose, "homework": True, "answers": answers})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def put(files, folder="in"):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def rows(files, roster=None, place="in"):
    """Return the number of files that are marked in each row, by name, and the notes."""
    put(files)
    if roster:
        put({"class.csv": roster}, ".")
    found, notes = rows_of(hand_ins(Path(place), []), roster and Roster(Path("class.csv")))
    assert len({row.name for row in found}) == len(found)
    return {row.name: len(row.files) for row in found}, "\n".join(notes)


def gradebook(key="student"):
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row.pop(key): row for row in csv.DictReader(file)}


def column(name, key="student"):
    return {student: row[name] for student, row in gradebook(key).items()}


def report():
    page = Path("marks.html").read_text("utf-8").partition("<main>")[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def write(path, *cells):
    """Write a notebook. A cell is its code, or that and a tag."""
    pairs = (cell if isinstance(cell, tuple) else (cell,) for cell in cells)
    made = [nbformat.v4.new_code_cell(code, metadata={"tags": tags}) for code, *tags in pairs]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)
