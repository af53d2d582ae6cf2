"""Reading every tick on a page."""

import math

from tests.fiddling import read_number

_READ = """() => [...document.querySelectorAll('.bqplot .axis .tick')]
    .map(tick => [tick.__data__, tick.querySelector('text').textContent])"""
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def assert_true(page, logarithmic=False):
    """Compare each tick's text with the value that it stands at, once the page is still."""
    before, ticks = None, page.evaluate(_READ)
    while ticks != before:
        page.wait_for_timeout(300)
        page.evaluate(_TWO_FRAMES)
        before, ticks = ticks, page.evaluate(_READ)
    assert len(ticks) > 3
    for place, label in ticks:
        true = 10.0**place if logarithmic else place
        assert math.isclose(read_number(label), true, rel_tol=1e-9), ticks
