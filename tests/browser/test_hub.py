"""The teaching guide's path, walked by two simulated students on a JupyterHub on loopback."""

import csv
import os
import re
import secrets
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from perfwidgets import cli
from tests.browser import harness
from tests.exercises.test_variants import solved

ROOT = Path(__file__).parents[2]
PROXY = ROOT / "node_modules/.bin/configurable-http-proxy"
GUIDE = (ROOT / "docs/teaching.md").read_text("utf-8")
LESSON = "course/02_predictions_that_move_the_world.ipynb"
SETTINGS = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.http_timeout = 120
c.Spawner.args = ["--allow-root", "--LabApp.news_url=None", "--LabApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def hub(tmp_path):
    harness.require(PROXY.exists(), "configurable-http-proxy is not in node_modules")
    ports, password = [free_port() for _ in range(3)], secrets.token_hex()
    homes = str(tmp_path / "homes/{username}")
    ours = SETTINGS.format(ports=ports, proxy=str(PROXY), password=password, homes=homes)
    (guide,) = re.findall(r"```py\n(.*?)```", GUIDE, re.S)
    (tmp_path / "jupyterhub_config.py").write_text(ours + guide)
    env = os.environ | {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    }
    with (tmp_path / "hub.log").open("w") as log:
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=tmp_path,
            env=env,
            stderr=subprocess.STDOUT,
            stdout=log,
        )
    try:
        for _ in range(600):
            if "now running" in (said := (tmp_path / "hub.log").read_text()):
                break
            assert process.poll() is None, said
            time.sleep(0.2)
        yield f"http://127.0.0.1:{ports[0]}", password
    finally:
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


def answer(page, words, right):
    exercise = page.locator(".pw-exercise", has_text=words)
    question = exercise.locator(".pw-question").inner_text()
    box = exercise.get_by_label("Your answer")
    box.fill(f"{solved('best_report', question):.4f}" if right else "0.65")
    box.press("Enter")
    expect(exercise).to_contain_text("✓ Right" if right else "Not yet", timeout=60_000)
    return question


def test_two_students_from_login_to_the_gradebook(page, hub, tmp_path):
    (address, password), questions = hub, set()
    students = [f"student{k}" for k in (1, 2)]
    for k, student in enumerate(students):
        page.goto("about:blank")
        page.context.clear_cookies()
        page.goto(f"{address}/hub/user-redirect/read/{LESSON}")
        page.get_by_label("Username").fill(student)
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Lock in").click(timeout=180_000)
        questions.add(answer(page, "Which report maximises", right=k == 0))
        expect(page.locator("#progress")).to_contain_text(f"{1 + (k == 0)} of 6", timeout=30_000)
        expect(page.locator("#lost")).to_be_hidden()
        assert "Solution" not in page.locator("main").inner_text()
    assert len(questions) == 2
    out = tmp_path / "marks.csv"
    assert cli.main(["mark", str(tmp_path / "homes"), "--lessons", "2", "--out", str(out)]) == 0
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert [(x["student"], x["total"]) for x in rows] == list(zip(students, "10", strict=True))
    assert "2 of 2 guessed" in out.with_suffix(".html").read_text("utf-8")
