"""A course folder follows the course, and never loses a notebook."""

import shutil
import tarfile
from pathlib import Path

import nbformat
import pytest

from perfwidgets import cli
from perfwidgets.course import copies, editions, server

TODAY = [path.name for path in copies.notebooks()]


def names(folder):
    return sorted(path.name for path in folder.glob("*.ipynb"))


def everything(folder):
    return {path.read_bytes() for path in folder.rglob("*.ipynb")}


def run_and_save(path):
    """Change a notebook as using it does, without editing a cell."""
    notebook = copies.read(path)
    code = next(cell for cell in notebook.cells if cell.cell_type == "code")
    code.outputs, code.execution_count = [nbformat.v4.new_output("stream", text="mine")], 1
    code.metadata.collapsed = True
    notebook.cells.append(nbformat.v4.new_code_cell())
    path.write_text(nbformat.writes(notebook), "utf-8", newline="\r\n")


def edit(path, note="My notes."):
    notebook = copies.read(path)
    notebook.cells[0].source += f"\n\n{note}"
    nbformat.write(notebook, path)


@pytest.fixture
def released(tmp_path):
    """A folder as `perfwidgets lessons` 0.1.0 made it."""
    (folder := tmp_path / "course").mkdir()
    with tarfile.open(Path(__file__).parent / "released/lessons.tar.xz") as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """The package's lessons, to be changed."""
    shutil.copytree(copies.lesson_folder(), tmp_path / "packaged")
    monkeypatch.setattr(copies, "lesson_folder", lambda: tmp_path / "packaged")
    return tmp_path / "packaged"


def test_a_released_folder_is_upgraded(released, capsys):
    mine, used = released / "01_proper_scoring_rules.ipynb", released / "00_start_here.ipynb"
    run_and_save(used)
    edit(mine)
    shutil.copy(used, released / "My copy.ipynb")
    before, edited = everything(released), mine.read_bytes()
    assert cli.main(["lessons", str(released)]) == 0
    new = "01_proper_scoring_rules (new edition).ipynb"
    assert (
        f"You edited {mine.name}, so it stays. Its new edition is {new}." in capsys.readouterr().out
    )
    assert names(released) == sorted([*TODAY, new, "My copy.ipynb"])
    assert (mine.read_bytes(), editions.new_edition(mine)) == (edited, released / new)
    for path in copies.notebooks():
        assert (
            released / (new if path.name == mine.name else path.name)
        ).read_bytes() == path.read_bytes()
    assert everything(released) >= before
    assert len(names(released / "earlier")) == 17
    settled = {path: path.stat().st_mtime_ns for path in released.rglob("*")}
    cli.main(["lessons", str(released)])
    assert {path: path.stat().st_mtime_ns for path in released.rglob("*")} == settled


def test_a_released_homework_folder_gets_no_solutions(released):
    for path in copies.notebooks(released):
        path.write_bytes(copies.as_bytes(copies.without_solutions(copies.read(path))))
    edit(released / "01_proper_scoring_rules.ipynb")
    (released / "02_predictions_that_move_the_world.ipynb").unlink()
    assert len(editions.update_course(released).notes) == 1
    assert set(names(released)) > set(TODAY)
    assert not any(b"<b>Solution" in content for content in everything(released))


def test_a_lesson_that_has_not_changed_keeps_its_outputs_and_edits(tmp_path):
    editions.update_course(tmp_path)
    run_and_save(tmp_path / TODAY[0])
    edit(tmp_path / TODAY[1])
    before = everything(tmp_path)
    assert editions.update_course(tmp_path) == editions.Update()
    assert everything(tmp_path) == before


def test_renaming_your_copy_brings_a_clean_one(released):
    edit(mine := released / TODAY[1])
    editions.update_course(released)
    mine.rename(released / "mine.ipynb")
    editions.update_course(released)
    assert names(released) == [*TODAY, "mine.ipynb"]
    assert mine.read_bytes() == copies.notebooks()[1].read_bytes()


def test_split_and_renamed_lessons_leave_one_course(tmp_path, next_release):
    editions.update_course(folder := tmp_path / "course")
    edit(folder / TODAY[3])
    before = everything(folder)
    for old, parts in [(TODAY[2], ["02a_x.ipynb", "02b_y.ipynb"]), (TODAY[3], ["03_z.ipynb"])]:
        for part in parts:
            edit(shutil.copy(next_release / old, next_release / part), part)
        (next_release / old).unlink()
    done = editions.update_course(folder)
    assert names(folder) == sorted([*names(next_release), TODAY[3]])
    assert done.retired == [TODAY[2]]
    assert TODAY[3] in done.notes[0]
    assert everything(folder) >= before


def test_editions_beside_an_edited_lesson(tmp_path, next_release):
    editions.update_course(folder := tmp_path / "course")
    edit(mine := folder / TODAY[1])

    def release(words):
        edit(next_release / mine.name, words)
        before = everything(folder)
        editions.update_course(folder)
        assert everything(folder) >= before
        assert words in editions.new_edition(mine).read_text("utf-8")
        return [name.removeprefix(mine.stem) for name in names(folder) if name not in TODAY]

    assert release("Second.") == release("Third.") == [" (new edition).ipynb"]
    edit(editions.new_edition(mine))
    assert release("Fourth.") == [" (new edition 2).ipynb", " (new edition).ipynb"]
    editions.new_edition(mine).unlink()
    assert editions.update_course(folder).added == []


@pytest.mark.parametrize("content", ["", "my work"])
@pytest.mark.parametrize("options", [[], ["--no-solutions"]])
def test_a_file_that_is_no_notebook_is_named_and_stays(content, options, tmp_path, capsys):
    cli.main(["lessons", str(tmp_path), *options])
    (tmp_path / TODAY[1]).write_text(content)
    (tmp_path / TODAY[2]).unlink()
    assert cli.main(["lessons", str(tmp_path), *options]) == 0
    assert f"{TODAY[1]} cannot be read as a notebook" in capsys.readouterr().out
    assert (tmp_path / TODAY[1]).read_text() == content
    assert editions.new_edition(tmp_path / TODAY[1])
    assert (tmp_path / TODAY[2]).exists()


def test_half_a_lesson_with_its_solutions_is_not_left_in_a_handout(tmp_path, capsys):
    (tmp_path / TODAY[1]).write_bytes(copies.notebooks()[1].read_bytes()[:-50])
    assert cli.main(["lessons", str(tmp_path), "--no-solutions"]) == 1
    assert "has solutions" in capsys.readouterr().err


def test_a_replacement_that_fails_puts_the_old_lesson_back(released, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    before = {name: (released / name).read_bytes() for name in names(released)}
    monkeypatch.setattr(editions, "write_whole", full)
    assert cli.main(["lessons", str(released)]) == 1
    assert {name: (released / name).read_bytes() for name in names(released)} == before


@pytest.mark.parametrize(("command", "way"), [("lab", "lab/tree"), ("read", "read")])
def test_a_read_only_folder_still_opens(command, way, released, monkeypatch, capsys):
    opened, before = [], everything(released)
    monkeypatch.setattr(server, "serve", lambda *given: opened.append(given))
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert cli.main([command, str(released)]) == 0
    assert "nothing is being saved" in capsys.readouterr().out
    assert (opened, everything(released)) == ([(released, [], way, "00_start_here.ipynb")], before)
