"""A real Jupyter server on loopback, and Chromium to look at it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
import psutil
import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
LAB = ["-m", "jupyterlab"]
START = "import perfwidgets as pw\nfrom perfwidgets import labs, maps, rules\n"
NOTEBOOK = "jupyterapp.shell.currentWidget"
ALL_DRAWN = """() => [...document.querySelectorAll('.bqplot.figure')].every(figure =>
    figure.clientHeight > 50
    && figure.querySelector('g[clip-path] :is(path[d^="M"], image, text)'))"""
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(
    '.pw-panel, .pw-scroll, .formula, .prose table, ' +
    '.jp-OutputArea-output:has(.pw), .jp-RenderedText')]
    .filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.innerText.slice(0, 60))"""
LATE_SCRIPT = "[anywidget] Failed to initialize model."
"""Says only that the machine took over two seconds. test_slow_start.py shows that all works."""
_NO_PICTURES = "from perfwidgets.widgets.charts import export; export.picture = lambda *_: ''"
"""A live page never shows a panel's picture, and nbval makes every one."""
_SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
_FLAGS = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def require(found, complaint):
    """Skip a test that lacks a tool; in CI, fail it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(complaint)


def notebook_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def write_notebook(path, *cells):
    nbformat.write(notebook_of(*cells), path)


def set_user_settings(folder, plugin, values):
    name = f"{plugin.replace(':', '/')}.jupyterlab-settings"
    path = Path(folder) / ".home/config/lab/user-settings" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(values))


def private_home(folder):
    """Return an environment in which Jupyter reads and writes only below `folder`."""
    home = Path(folder) / ".home"
    for plugin, values in _SETTINGS.items():
        set_user_settings(folder, plugin, values)
    (home / "config/labconfig").mkdir(exist_ok=True)
    (home / "config/labconfig/page_config.json").write_text('{"buildCheck": false}')
    names = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    return os.environ | {name: str(home / part) for name, part in names.items()}


@contextmanager
def server(folder, command=LAB, python=sys.executable, env=None):
    """Start a server in `folder`; yield its process and a function from a path to its URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token, log = secrets.token_hex(), Path(folder) / ".server.log"
    options = ["--no-browser", f"--port={port}"]
    if "voila" in command:
        options += ["--Voila.ip=127.0.0.1"]
    else:
        options += ["--ip=127.0.0.1", "--allow-root", "--expose-app-in-browser"]
        options += ["--LanguageServerManager.autodetect=False"]
        options += ["--LabApp.extension_manager=readonly"] * ("notebook" not in command)
    path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    env = private_home(folder) | {"JUPYTER_TOKEN": token, "PATH": path} | (env or {})
    with log.open("w") as output:
        process = psutil.Popen(
            [python, *command, *options],
            cwd=folder,
            env=env,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        _await_port(port, process, log)
        yield process, lambda page="": f"http://127.0.0.1:{port}/{page}?token={token}"
    finally:
        children = process.children(recursive=True) if process.poll() is None else []
        if process.poll() is None:
            process.terminate()
        for survivor in psutil.wait_procs([process, *children], timeout=10)[1]:
            survivor.kill()


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def files(folder):
    """Serve a folder as plain files; yield its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as served:
        Thread(target=served.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{served.server_port}/"
        finally:
            served.shutdown()


def _await_port(port, process, log):
    for _ in range(2400):
        try:
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api", timeout=5).close()
            return
        except URLError as error:
            if hasattr(error, "code"):
                return
        if process.poll() is not None:
            break
        time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS) as launched,
    ):
        yield launched


def new_page(launched, width=1400, height=1300, **options):
    """Return a page whose `errors` lists what its console reports."""
    page = launched.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(120_000)
    page.wait_for_function = partial(page.wait_for_function, polling=150)  # and not every frame
    page.errors = []
    page.on("pageerror", lambda x: str(x) != LATE_SCRIPT and page.errors.append(str(x)))
    page.on("console", lambda m: m.type == "error" and page.errors.append(m.text))
    return page


@contextmanager
def browser(width=1400, height=1300, **options):
    """Yield a page in a Chromium of its own."""
    with chromium() as launched:
        yield new_page(launched, width, height, **options)


def command(page, name):
    page.evaluate("async name => { await jupyterapp.commands.execute(name); }", name)


def wait_until_idle(page):
    page.wait_for_function(
        f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def occupy_kernel(page, seconds):
    """Keep the kernel from answering, as a long computation does."""
    wait_until_idle(page)
    code = f"import time; time.sleep({seconds})"
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    page.evaluate(f"code => {{ {kernel}.requestExecute({{ code }}) }}", code)
    page.wait_for_function(f"() => {kernel}.status === 'busy'")


def run_notebook(page, url):
    page.goto(url)
    run_all(page)


def run_all(page):
    wait_until_idle(page)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def run_in_place(page, notebook):
    """Run other cells in the notebook that is open, once its widgets and variables are gone."""
    page.evaluate(
        f"""async ([cells, code]) => {{
            const {{ model, sessionContext }} = {NOTEBOOK};
            model.sharedModel.deleteCellRange(0, model.cells.length);
            model.sharedModel.insertCells(0, cells);
            await sessionContext.session.kernel.requestExecute({{ code }}).done;
        }}""",
        [notebook.cells, "import ipywidgets; ipywidgets.Widget.close_all()\n%reset -f"],
    )
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


@contextmanager
def open_lab(launched, folder, env=None):
    """Yield a JupyterLab with a notebook open: its `page`, `folder`, and server's `process`."""
    write_notebook(folder / "a.ipynb", START + _NO_PICTURES)
    with server(folder, env=env) as (process, url), new_page(launched) as page:
        run_notebook(page, url("lab/tree/a.ipynb"))
        yield SimpleNamespace(page=page, folder=folder, process=process)


def read_lesson(page, url):
    """Open a page of the reader, and wait for all of its outputs."""
    page.goto(url)
    page.wait_for_function(
        """[...document.querySelectorAll('[cell-index]')].every(cell => cell.querySelector(
            cell.closest('.panel') ? '.pw' : '.jp-OutputArea'))"""
    )
    page.wait_for_function(ALL_DRAWN)


def slow_down(page, milliseconds=80):
    """Delay every message that the page sends to a kernel, as a distant server does."""
    script = f"""{{
        const send = (window.promptSend ??= WebSocket.prototype.send);
        WebSocket.prototype.send = function (data) {{
            setTimeout(() => this.readyState == 1 && send.call(this, data), {milliseconds});
        }};
    }}"""
    page.add_init_script(script)
    page.evaluate(f"() => {script}")


def serious_faults(page):
    require(AXE.exists(), "axe-core is not installed; .ci/run shows how")
    page.wait_for_function("!document.querySelector('.noUi-handle:not([aria-label])')")
    page.add_script_tag(path=AXE)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][:300])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def report_handle(figure):
    """Return the orange dot of a figure."""
    return figure.locator('.dot[style*="rgb(213, 94, 0)"]').last
