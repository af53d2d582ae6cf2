"""A file is written whole or not at all."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\n"


def run(code, folder):
    return subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=folder, capture_output=True, text=True
    )


def test_copying_lessons_leaves_no_half_notebook(tmp_path):
    done = run(
        f"from perfwidgets.cli import main\n{FULL}exit(main(['lessons', 'course']))", tmp_path
    )
    assert (done.returncode, list((tmp_path / "course").iterdir())) == (1, [])
    assert "00_start_here.ipynb" in done.stderr


def test_saving_keeps_the_old_figure(tmp_path):
    start = "import perfwidgets as pw; plot = pw.SimplexPlot(); plot.save('old.svg')"
    code = f"{start}\n{FULL}plot.save('a.svg')"
    (tmp_path / "a.svg").write_text("mine")
    assert "File too large" in run(code, tmp_path).stderr
    assert (tmp_path / "a.svg").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.svg", "old.svg"]
