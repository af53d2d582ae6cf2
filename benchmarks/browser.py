"""Response in real JupyterLab, beside a bare slider that echoes to a label. Wall-clock time."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import numpy as np

from tests.browser import harness

_START = (
    "import ipywidgets as w, numpy as np, perfwidgets as pw\nfrom perfwidgets import labs, maps, "
    "rules\n"
)
_ECHO = """s, label = w.FloatSlider(0.5, max=1, step=0.01, description="echo"), w.Label()
s.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([s, label])"""
_THREE = "maps.Affine((0.5, 0.3, 0.2), 0.3)"
_PER_POINT = """def world(a):
    return pw.ResponseMap.from_function(lambda p: (e := np.exp(3 * a * p)) / e.sum(), 3)
pw.Lab({"a": pw.controls.slider("slope", 0.3)}, lambda a: pw.solve(rules.Brier(), world(a)),
       [(pw.SimplexPlot(), pw.SimplexPlot.show)])"""
_MOVES = {
    "Explorer, Brier": f"pw.Explorer(rules.Brier(), {_THREE})",
    "Explorer, log": f"pw.Explorer(rules.Log(), {_THREE})",
    "Per-point Python map": _PER_POINT,
}
_DRAGS = {
    "Explorer, log": (_MOVES["Explorer, log"], "slope"),
    "Four learners in the triangle": ("labs.race(n=3)", "strength"),
    "Adversary": ("labs.adversary()", "L"),
    "Basins": ("labs.basins()", "Bandwagon strength"),
    "Market in the bank run": ("labs.market(editable=True)", "Large share"),
    "Many traders": ("labs.many_traders()", "Slope L"),
    "1,000 random maps": ("labs.random_maps()", "Seed"),
}
# Notes when the user last acted, and when the frame after the last change was painted.
_WATCH = """() => {
    window.times = {acted: 0, painted: 0};
    for (const type of ['keydown', 'mouseup'])
        document.addEventListener(type, () => { times.acted = performance.now(); }, true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => {
        times.painted = performance.now(); })))
    .observe(document.querySelector('.jp-OutputArea-output'),
        {subtree: true, childList: true, attributes: true, characterData: true});
}"""
_SETTLED = "performance.now() - Math.max(times.acted, times.painted) > 900"


@contextmanager
def _session():
    with (
        TemporaryDirectory() as folder,
        harness.server(folder) as (_, url),
        harness.browser() as page,
    ):
        frames, names = [], iter(range(100))
        page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(len(data)))
        )

        def show(code, label):
            name = f"{next(names)}.ipynb"
            harness.write_notebook(Path(folder) / name, _START + code)
            harness.run_notebook(page, url(f"lab/workspaces/w{name[:-6]}/tree/{name}"))
            found = page.locator(".widget-slider:visible").filter(
                has=page.get_by_text(label, exact=True)
            )
            found.first.wait_for()
            page.wait_for_timeout(1500)
            page.evaluate(_WATCH)
            return found.first

        yield page, show, frames


def _delay(page):
    page.wait_for_function(_SETTLED, polling=300)
    return max(page.evaluate("times.painted - times.acted"), 0)


def slider():
    with _session() as (page, show, frames):
        echo = None
        for name, code in {"Bare slider": _ECHO, **_MOVES}.items():
            handle = show(code, "slope" if echo else "echo").locator(".noUi-handle")
            delays, sizes = [], []
            for _ in range(21):
                frames.clear()
                handle.press("ArrowRight")
                delays.append(_delay(page))
                sizes.append(sum(frames))
            echo = echo or np.median(delays)
            yield {
                "Widget": name,
                "Median": f"{np.median(delays):.0f} ms",
                "Ratio": f"{np.median(delays) / echo:.1f}×",
                "Largest move": f"{max(sizes) / 1e3:.0f} kB",
            }


def _drag_for_two_seconds(page, control, end):
    track = control.locator(".noUi-base").bounding_box()
    x, y = harness.centre(control.locator(".noUi-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    start = monotonic()
    while (done := (monotonic() - start) / 2) < 1:
        page.mouse.move(track["x"] + track["width"] * (0.5 + 0.4 * np.sin(8 * done)), y)
        page.wait_for_timeout(12)
    page.mouse.move(track["x"] + track["width"] * end, y)
    page.mouse.up()


def drag():
    with _session() as (page, show, _):
        echo = None
        for name, (code, label) in {"Bare slider": (_ECHO, "echo"), **_DRAGS}.items():
            control, delays = show(code, label), []
            for end in np.linspace(0.55, 0.75, 7):
                _drag_for_two_seconds(page, control, end)
                delays.append(_delay(page))
            echo = echo or np.median(delays)
            yield {
                "Panel": name,
                "Median lag": f"{np.median(delays):.0f} ms",
                "Ratio": f"{np.median(delays) / echo:.1f}×",
            }
