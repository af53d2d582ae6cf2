"""Installing away from the checkout: as Binder does, from a wheel, and at the lowest versions."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest

from tests.browser import harness, ticks

ROOT = Path(__file__).parents[2]
LESSONS = len(list((ROOT / "lessons").glob("*.ipynb")))
UV = [sys.executable, "-m", "uv", "--system-certs"]
"""Much faster than pip, for the installs in which pip itself is not what is tried."""
PIP_NAMES = {
    "brotli-python": "brotli",
    "jupyterhub-base": "jupyterhub",
    "nbconvert-core": "nbconvert",
    "python-fastjsonschema": "fastjsonschema",
}
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Binder's steps need a POSIX shell")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "repository"
    shutil.copytree(
        ROOT,
        folder,
        ignore=shutil.ignore_patterns(
            ".venv", ".git", "node_modules", ".*_cache", "__pycache__", "build", "generated"
        ),
    )
    (folder / "lessons/.ipynb_checkpoints").mkdir(exist_ok=True)
    (folder / "lessons/.ipynb_checkpoints/stale.ipynb").write_text("{}")
    return folder


def binders_base():
    """Return, as pip's pins, the Python packages that repo2docker starts each image with."""
    version = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    lock = files("repo2docker") / f"buildpacks/conda/environment.py-{version}-linux-64.lock"
    packages = re.findall(r"/([^/]+)-([^-/]+)-py[^-/]+\.(?:conda|tar\.bz2)", lock.read_text())
    return [f"{PIP_NAMES.get(name, name)}=={release}" for name, release in packages]


@pytest.fixture(scope="module")
def python(tmp_path_factory, source):
    """Replay Binder's install step on top of its base environment."""
    venv = tmp_path_factory.mktemp("binder")
    run(*UV, "venv", "--seed", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "--python", venv, "--no-deps", *binders_base())
    run(venv / "bin/pip", "install", "--no-compile", "-r", "binder/requirements.txt", cwd=source)
    return venv / "bin/python"


def test_binders_pins_agree_with_its_base(python):
    assert "notebook==" in " ".join(binders_base())
    run(python, "-m", "pip", "check")


def test_binders_steps_open_and_run_the_first_lesson(page, source, python):
    env = harness.private_home(source)
    run(
        "bash", "binder/postBuild", cwd=source, env=env | {"PATH": f"{python.parent}:{env['PATH']}"}
    )
    with harness.server(source, python=str(python)) as (_, url):
        harness.run_notebook(page, url("lab"))
        page.get_by_role("button", name="Lock in and reveal").click()
        page.get_by_text("Announce a certain run.").wait_for()
        page.get_by_text("You have done 1 of").wait_for()
        page.goto(url("read/lessons/00_start_here.ipynb"))
        page.get_by_text("Locked in. Headline, %: 50").wait_for()


def test_the_wheel_has_the_lessons_and_opens_on_the_first(source, python, tmp_path):
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert sum(name.endswith(".ipynb") for name in names) == LESSONS + 1
    assert "perfwidgets/lessons/lecture/lecture.ipynb" in names
    assert any(name.endswith("simulated_forecasts.csv") for name in names)
    run(python, "-m", "pip", "install", "--force-reinstall", "--no-deps", wheel)
    # Binder's install is of this wheel too, and the test above runs a lesson from it.
    with harness.server(tmp_path, ["-m", "perfwidgets", "lab", "my course"], str(python)):
        # Jupyter opens the browser on this file, which forwards it to the first page.
        (forward,) = tmp_path.glob(".home/data/runtime/jpserver-*-open.html")
        assert "/lab/tree/00_start_here.ipynb?token=" in forward.read_text()
    assert len(list((tmp_path / "my course").glob("*.ipynb"))) == LESSONS


def test_installing_from_a_git_url(source, python, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *words, cwd=source)
    run(python, "-m", "pip", "install", "--force-reinstall", "--no-deps", f"git+{source.as_uri()}")
    assert f"Copied {LESSONS} " in run(
        python.with_name("perfwidgets"), "lessons", "here", cwd=tmp_path
    )
    assert run(python.with_name("perfwidgets"), "--version").startswith("perfwidgets 0.")


def test_the_lowest_declared_versions_run_the_panels(page, source, tmp_path, cache):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    lowest = [need.partition(",")[0].replace(">=", "==") for need in needs]
    assert all("==" in pin for pin in lowest)
    if sys.version_info >= (3, 12):
        pytest.skip("the lowest versions have wheels for Python 3.11 only")
    # The environment is kept for its compiled files, but is resolved afresh each time.
    venv = cache.mkdir("lowest")
    afresh = ["--exact", "--upgrade", "--reinstall-package=perfwidgets"]
    run(*UV, "venv", "--allow-existing", "--python", sys.executable, venv)
    python, tools = venv / "bin/python", ["hypothesis", "jsonschema[format]", "pytest"]
    tools += ["odfpy", "openpyxl", "xlwt"]
    run(*UV, "pip", "install", "--python", python, *afresh, *lowest, *tools, source)
    suites = [
        "tests/labs/test_performative.py",
        "tests/labs/test_selfish.py",
        "tests/solver/test_misreadings.py",
        "tests/widgets",
        "tests/test_answers.py",
        "tests/test_course.py",
    ]
    run(python, "-m", "pytest", "-q", *suites, "-k", "not homework", cwd=source)
    harness.write_notebook(tmp_path / "a.ipynb", "import perfwidgets as pw; pw.labs.many_traders()")
    with harness.server(tmp_path, ["-m", "perfwidgets", "lab", "."], str(python)) as (_, url):
        harness.run_notebook(page, url("lab/tree/a.ipynb"))
        page.get_by_text("One trader's inaccuracy is 0.2828").wait_for()
        page.get_by_label("Rule").select_option("Log")
        page.get_by_text("One trader's inaccuracy is 0.1").wait_for()
        ticks.assert_true(page, logarithmic=True)
        harness.command(page, "docmanager:save")
        assert "inaccuracy is 0.1" in (tmp_path / "a.ipynb").read_text("utf-8")
        page.goto(url("read"))
        page.get_by_role("button", name="Lock in and reveal").click()
        page.get_by_text("You have done 1 of").wait_for()
    save = "import sys, perfwidgets as pw; pw.labs.best_headline().save(sys.argv[1], states=5)"
    run(python, "-c", save, tmp_path / "a.html", cwd=tmp_path)
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_role("button", name="Lock in and reveal").click()
    page.get_by_text("Announce a certain run.").wait_for()
    page.wait_for_function(harness.ALL_DRAWN)
