"""Response in real JupyterLab, beside a bare slider that echoes to a label. Wall-clock time."""

import gzip
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import numpy as np

from perfwidgets.course import book, copies, live, manifest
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
    "Adversary": ("labs.adversary()", "L"),
    "Basins": ("labs.basins()", "Bandwagon strength"),
    "Market in the bank run": ("labs.market(editable=True)", "Large share"),
    "Many traders": ("labs.many_traders()", "Slope L"),
    "1,000 random maps": ("labs.random_maps()", "Seed"),
}
# Notes when the user last acted, and when the frame that shows the last change was painted. bqplot
# makes changes inside a frame, so the next animation frame would be one too late. A resize is
# reported at the end of the frame that paints it, wherever it was made.
_WATCH = """() => {
    window.times = {acted: 0, painted: 0};
    for (const type of ['keydown', 'mouseup'])
        document.addEventListener(type, () => { times.acted = performance.now(); }, true);
    const probe = document.body.appendChild(document.createElement('div'));
    probe.style.cssText = 'position: fixed; height: 1px; contain: strict';
    const painted = () => { times.painted = performance.now(); };
    new ResizeObserver(() => setTimeout(painted)).observe(probe);
    let changes = 0;
    const observer = new MutationObserver(() => { probe.style.width = `${++changes % 99}px`; });
    for (const output of document.querySelectorAll('.jp-OutputArea-output'))
        observer.observe(output,
        {subtree: true, childList: true, attributes: true, characterData: true});
}"""
_DRAWN = ".bqplot.figure g[clip-path] :is(.dot, .line)"
_SETTLED = "performance.now() - Math.max(times.acted, times.painted) > 700"


@contextmanager
def _pages(cells):
    """Show each (code, slider label) alone in a page of its own; yield the sliders."""
    with (
        TemporaryDirectory() as folder,
        harness.server(folder) as (_, url),
        harness.browser() as first,
    ):
        frames, sliders = [], []
        for k, (code, label) in enumerate(cells):
            page = first.context.browser.new_page(viewport=first.viewport_size)
            page.on("websocket", lambda ws: ws.on("framereceived", lambda x: frames.append(len(x))))
            harness.write_notebook(Path(folder) / f"{k}.ipynb", _START + code)
            harness.run_notebook(page, url(f"lab/workspaces/w{k}/tree/{k}.ipynb"))
            named = page.get_by_text(label, exact=True)
            sliders.append(page.locator(".widget-slider:visible").filter(has=named).first)
            sliders[-1].locator(".noUi-handle").focus()
            page.evaluate(_WATCH)
        first.wait_for_timeout(3000)
        yield sliders, frames


def _delay(page):
    page.wait_for_function(_SETTLED, polling=300)
    return max(page.evaluate("times.painted - times.acted"), 0)


def _rows(names, delays):
    medians = np.median(delays, axis=0)
    for name, median in zip(["Bare slider", *names], medians, strict=True):
        yield {"Widget": name, "Median": f"{median:.0f} ms", "Ratio": f"{median / medians[0]:.1f}×"}


def slider():
    cells = [(_ECHO, "echo"), *((code, "slope") for code in _MOVES.values())]
    delays, sizes = np.zeros((2, 45, len(cells)))
    with _pages(cells) as (sliders, frames):
        for turn, k in np.ndindex(delays.shape):  # in turns, so that all share the machine's moods
            frames.clear()
            sliders[k].page.keyboard.press("ArrowRight")
            delays[turn, k] = _delay(sliders[k].page)
            sizes[turn, k] = sum(frames)
    for row, size in zip(_rows(_MOVES, delays), sizes.max(axis=0), strict=True):
        yield row | {"Largest move": f"{size / 1e3:.0f} kB"}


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
    cells = [(_ECHO, "echo"), *_DRAGS.values()]
    delays = np.zeros((5, len(cells)))
    with _pages(cells) as (sliders, _):
        for turn, k in np.ndindex(delays.shape):
            _drag_for_two_seconds(sliders[k].page, sliders[k], 0.55 + 0.05 * turn)
            delays[turn, k] = _delay(sliders[k].page)
    yield from _rows(_DRAGS, delays)


def _seconds_until(page, url, *selectors):
    start = monotonic()
    page.goto(url, wait_until="commit")
    for selector in selectors:
        page.wait_for_function(
            "x => document.querySelector(x)?.checkVisibility({ visibilityProperty: true })",
            arg=selector,
            polling=20,
        )
        yield monotonic() - start
    page.goto("about:blank")
    page.wait_for_timeout(4000)  # its kernel stops


def reader():
    """The reader's first panel beside a bare slider under Voilà, in turns on one server."""
    lessons = sorted(lesson.file for lesson in manifest.entries())
    with (
        TemporaryDirectory() as folder,
        harness.server(folder, ["-m", "perfwidgets", "read", "."]) as (_, url),
        harness.browser() as page,
    ):
        harness.write_notebook(Path(folder) / "bare.ipynb", "import ipywidgets as w\n" + _ECHO)
        bare, ours = [], []
        for name in lessons:
            bare += _seconds_until(page, url("voila/render/bare.ipynb"), ".noUi-handle")
            ours.append([*_seconds_until(page, url(f"read/{name}"), "h1", _DRAWN)])
    (texts, panels), echo = np.transpose(ours), np.median(bare)
    for name, times in [("Bare slider", bare), ("Text", texts), ("First panel", panels)]:
        middle, most = np.median(times), np.max(times)
        yield {
            "Wait for": name,
            "Median": f"{middle:.1f} s, {middle / echo:.1f}×",
            "Slowest": f"{most:.1f} s, {most / echo:.1f}×",
        }


def live_book():
    """The tour as plain files beside the tour in the reader, in turns, each with an empty cache."""
    tour = copies.notebooks()[0]
    with (
        TemporaryDirectory() as folder,
        TemporaryDirectory() as site,
        harness.server(folder, ["-m", "perfwidgets", "read", "."]) as (_, url),
        harness.files(site) as address,
        harness.chromium() as chromium,
    ):
        book.write_book(Path(site), lambda _: None, [tour], site=live.Site())
        files = [Path(site, f"{tour.stem}.html"), *Path(site).rglob("*.js")]
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        pages = {"Reader": url(f"read/{tour.name}"), "Live book": f"{address}{tour.stem}.html"}
        times = np.zeros((9, len(pages), 2))
        for turn, k in np.ndindex(times.shape[:2]):
            with harness.new_page(chromium) as page:
                times[turn, k] = [*_seconds_until(page, [*pages.values()][k], "h1", _DRAWN)]
    medians = np.median(times, axis=0)
    for name, (text, panel) in zip(pages, medians, strict=True):
        yield {
            "The tour in": name,
            "Text": f"{text:.2f} s",
            "First panel": f"{panel:.2f} s, {panel / medians[0, 1]:.2f}×",
            "Compressed": f"{size / 1e6:.2f} MB" if name == "Live book" else "–",
        }
