"""Write the parts of the lessons that are stated elsewhere. `make lessons` runs this.

From `lessons/course.toml` come each heading, "Needs" line and "Next" line, and lesson 0's tables.
From each calculation's template comes the first paragraph of its solution.
"""

import re
from collections.abc import Sequence
from functools import reduce

import nbformat
from nbformat import NotebookNode

from perfwidgets import exercises
from perfwidgets.course import copies
from perfwidgets.course.manifest import Entry, entries
from perfwidgets.exercises.variants import Variants

TABLE = "| Lesson | Question |\n|:--|:--|\n"
SOLUTION = "<details><summary><b>Solution</b></summary>"
TOP = "[↑ Back to the top]"


def link(lesson: Entry) -> str:
    return f"[{lesson.heading}]({lesson.file})"


def listed(numbers: Sequence[int], course: Sequence[Entry]) -> str:
    """Write "lesson 2" or "lessons 4 and 5", with links."""
    files = {lesson.number: lesson.file for lesson in course}
    if len(numbers) == 1:
        return f"[lesson {numbers[0]}]({files[numbers[0]]})"
    *most, last = (f"[{number}]({files[number]})" for number in numbers)
    return f"lessons {', '.join(most)} and {last}"


def write_opening(cell: NotebookNode, lesson: Entry, course: Sequence[Entry]) -> None:
    """Write the heading and, below all but the first lesson's opening, what the lesson needs."""
    body = re.sub(r"\A# .*|^\*Needs: .*", "", cell.source, flags=re.M).strip()
    cell.source = f"# {lesson.heading}\n\n{body}"
    if lesson != course[0]:
        needs = filter(None, [lesson.needs and listed(lesson.needs, course), lesson.knows])
        sentences = [
            f"Needs: {', and '.join(needs) or 'no other lesson'}",
            *(f"{part} also needs {listed(x, course)}" for part, x in lesson.parts_need.items()),
            f"About {lesson.minutes} minutes",
            "Choose Run ▸ Run All Cells, then come back to the top",
        ]
        cell.source += f"\n\n*{'. '.join(sentences)}.*"


def write_ending(cells: list[NotebookNode], lesson: Entry, course: Sequence[Entry]) -> None:
    if TOP not in cells[-1].source:
        cells.append(nbformat.v4.new_markdown_cell())
    if lesson == course[-1]:
        onward = f"That is the end of the course. [Back to the start]({course[0].file})."
    else:
        onward = f"**Next:** {link(course[course.index(lesson) + 1])}"
    cells[-1].source = f"{onward}\n\n{TOP}(#{lesson.heading.replace(' ', '-')})"


def write_tables(cells: Sequence[NotebookNode], course: Sequence[Entry]) -> None:
    """Fill lesson 0's tables, one for each path in the order in which the paths begin."""
    tables: dict[str, list[str]] = {}
    for lesson in course[1:]:
        tables.setdefault(lesson.path, []).append(f"| {link(lesson)} | {lesson.question} |\n")
    (cell,) = (cell for cell in cells if TABLE in cell.source)
    *before, after = re.split(rf"{re.escape(TABLE)}(?:\|.*\n)*", cell.source)
    if len(before) != len(tables):
        raise SystemExit(f"Lesson 0 has {len(before)} tables, but the paths are {list(tables)}.")
    pairs = zip(before, tables.values(), strict=True)
    cell.source = "".join(text + TABLE + "".join(rows) for text, rows in pairs) + after


def write_solutions(cells: list[NotebookNode]) -> None:
    """Put each calculation's worked solution below it. Later paragraphs there are the author's."""
    for place, cell in reversed(list(enumerate(cells))):
        call = re.fullmatch(r"exercises\.(\w+\.\w+)\(\)", cell.source.strip())
        make = call and reduce(getattr, call[1].split("."), exercises)
        if isinstance(make, Variants):
            if not cells[place + 1].source.startswith(SOLUTION):
                new = nbformat.v4.new_markdown_cell(SOLUTION, metadata={"tags": ["solution"]})
                cells.insert(place + 1, new)
            remarks = cells[place + 1].source.split("\n\n")[2:-1]
            worked = re.sub(r"([*_$<])", r"\\\1", make.drawn("").solution)
            cells[place + 1].source = "\n\n".join([SOLUTION, worked, *remarks, "</details>"])


def updated(lesson: Entry, course: Sequence[Entry]) -> NotebookNode:
    """Return a lesson's notebook as it should be."""
    notebook = copies.read(copies.lesson_folder() / lesson.file)
    write_opening(notebook.cells[0], lesson, course)
    write_ending(notebook.cells, lesson, course)
    write_solutions(notebook.cells)
    if lesson == course[0]:
        write_tables(notebook.cells, course)
    return notebook


if __name__ == "__main__":
    for entry in entries():
        path = copies.lesson_folder() / entry.file
        if (notebook := updated(entry, entries())) != copies.read(path):
            nbformat.write(notebook, path)
            print(f"Updated {entry.file}")
