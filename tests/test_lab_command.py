"""`perfwidgets lab` and `make lab`, and stopping any command."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import websocket

from perfwidgets import cli
from perfwidgets.course import server
from tests.browser import harness

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "course", ""),
        ("--port 8899", "course", "--port 8899"),
        ("here --port 8899", "here", "--port 8899"),
        ("--no-browser here", "here", "--no-browser"),
        ("--no-browser here --port 8899", "here", "--no-browser --port 8899"),
        ("--port=8899 here --ServerApp.ip ::1 -y", "here", "--port=8899 --ServerApp.ip ::1 -y"),
    ],
)
def test_the_folder_may_stand_anywhere(tmp_path, monkeypatch, line, folder, options):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "serve", lambda *given: launched.append(given))
    assert cli.main(["lab", *line.split()]) == 0
    assert launched == [(tmp_path / folder, options.split(), "lab/tree", "00_start_here.ipynb")]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("here there", "Name one folder"),
        ("--no-brower here", "no option --no-brower"),
        ("here --port", "needs a value"),
        ("--notebook-dir here", "name the folder"),
    ],
)
def test_an_unclear_line_is_refused_before_anything_is_written(
    tmp_path, monkeypatch, capsys, line, says
):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["lab", *line.split()]) == 1
    assert says in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A run that a shell put in the background ignores Ctrl-C, and its children would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def fetch(address, data=None):
    return build_opener(ProxyHandler({})).open(Request(address, data), timeout=60)


@posix
def test_the_server_keeps_the_users_settings_and_its_terminal_is_the_courses(tmp_path, monkeypatch):
    other = tmp_path / "other"
    other.mkdir()
    for name in ("pip", "perfwidgets"):
        (other / name).touch(0o755)
    for name in (".bashrc", ".bash_profile"):
        (tmp_path / name).write_text(f"PATH={other}:$PATH")
    harness.private_home(tmp_path)
    settings = {"ServerApp": {"tornado_settings": {"headers": {"X-Mine": "kept"}}}}
    (tmp_path / ".home/config/jupyter_server_config.json").write_text(json.dumps(settings))
    env = {"HOME": str(tmp_path), "SHELL": shutil.which("bash"), "PATH": f"{other}:/usr/bin:/bin"}
    with harness.server(tmp_path, ["-m", "perfwidgets", "lab", "my course"], env=env) as (
        process,
        url,
    ):
        assert fetch(url("api/contents")).headers["X-Mine"] == "kept"
        name = json.load(fetch(url("api/terminals"), b"{}"))["name"]
        address = url(f"terminals/websocket/{name}").replace("http", "ws", 1)
        terminal = websocket.create_connection(address, timeout=60, http_no_proxy=["127.0.0.1"])
        line = "cp 26* my_notebook.ipynb; command -v pip; pwd; "
        line += (
            "perfwidgets lessons handout --no-solutions --source my_notebook.ipynb; echo $?END\r"
        )
        terminal.send(json.dumps(["stdin", line]))
        screen = ""
        while not re.search(r"\dEND", screen):
            kind, words, *_ = json.loads(terminal.recv())
            screen += words if kind == "stdout" else ""
        terminal.close()
        assert f"{Path(sys.executable).parent / 'pip'}\r" in screen
        assert (tmp_path / "my course/handout/my_notebook.ipynb").exists(), screen
        process.send_signal(signal.SIGINT)
        process.wait(60)
    log = (tmp_path / ".server.log").read_text()
    assert re.search(r"http://127.0.0.1:\d+/lab/tree/00_start_here.ipynb", log)
    assert "Traceback" not in log


@posix
@pytest.mark.parametrize("running", [False, True], ids=["as the kernel starts", "in a cell"])
def test_ctrl_c_stops_the_book_without_a_traceback(tmp_path, running):
    slow = "import pathlib, time; pathlib.Path('began').touch(); time.sleep(100)"
    harness.write_notebook(source := tmp_path / "slow.ipynb", slow)
    command = [sys.executable, "-m", "perfwidgets", "book", tmp_path, "--source", source]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as book:
        assert book.stdout.readline().startswith("[1/")
        while running and book.poll() is None and not (tmp_path / "began").exists():
            time.sleep(0.05)
        os.killpg(book.pid, signal.SIGINT)
        errors = book.communicate(timeout=120)[1]
    assert (book.returncode, errors.strip()) == (130, "perfwidgets: stopped.")


def test_ctrl_c_says_nothing_of_work_that_was_about_to_start():
    code = """import asyncio, perfwidgets.cli as cli
def run(words):
    waiting = asyncio.sleep(1)
    raise KeyboardInterrupt
cli._run = run
cli.main()"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert said.strip() == "perfwidgets: stopped."


@posix
def test_make_with_too_old_a_python_says_so_and_leaves_nothing(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (old := tmp_path / "python3.9").write_text(
        f"#!{sys.executable}\nimport sys\nsys.version_info = (3, 9, 18)\n"
        "print('Python 3.9.18') if sys.argv[1] == '-V' else exec(sys.argv[2])\n"
    )
    old.chmod(0o755)
    done = subprocess.run(
        ["make", "lab", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode
    assert re.search("needs Python 3.11 or newer.*3.9.18", done.stderr)
    assert not (tmp_path / ".venv").exists()
