"""Background work, across event loops and threads. Events order the steps, never the clock."""

import asyncio
import threading

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbconvert.preprocessors import ExecutePreprocessor

import perfwidgets as pw
from tests.fiddling import enter, words


class Slow:
    """A lab whose work on x = 1 goes on until `go` is set, and whose work on x = 0 fails."""

    def __init__(self):
        self.started, self.go = threading.Event(), threading.Event()
        controls = {"x": pw.controls.slider("x", 0.5), "shift": pw.controls.slider("shift", 0)}
        self.lab = pw.Lab(controls, self.compute, [(pw.Readout(), self.tell)])

    def compute(self, x, progress):
        while x == 1 and not self.go.wait(0.005):
            self.started.set()
            progress(0.5)
        return 1 / x

    def tell(self, readout, result, x, shift):
        self.shown = result, x, shift

    async def begin(self):
        enter(self.lab, "x", 1)
        assert await asyncio.to_thread(self.started.wait, 60)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_slow_work_says_what_is_shown_meanwhile_and_can_be_cancelled_and_run_again():
    async def use(slow):
        await slow.begin()
        await until(lambda: "Working" in words(slow.lab))
        enter(slow.lab, "shift", 0.3)
        assert slow.shown == (2, 0.5, 0.3)
        enter(slow.lab, "Cancel")
        assert "Cancelled. The faded pictures are for the earlier settings (x: 0.5)" in words(
            slow.lab
        )
        assert slow.lab.result == 2
        slow.go.set()
        enter(slow.lab, "Run again")
        await until(lambda: slow.shown == (1, 1, 0.3))
        assert not slow.lab.stale

    asyncio.run(use(Slow()))


@pytest.mark.parametrize("x", [0.25, 0.5])
def test_work_is_overtaken_by_a_later_change(x):
    async def use(slow):
        await slow.begin()
        enter(slow.lab, "x", x)
        await until(lambda: slow.shown == (1 / x, x, 0) and not slow.lab.stale)
        slow.go.set()
        assert slow.lab.result == 1 / x

    asyncio.run(use(Slow()))


def test_a_change_from_another_thread_and_loop_takes_over():
    async def second(slow):
        enter(slow.lab, "x", 0.25)
        await until(lambda: slow.shown == (4, 0.25, 0))

    async def first(slow):
        await slow.begin()
        await asyncio.to_thread(asyncio.run, second(slow))

    asyncio.run(first(Slow()))


def test_a_result_arrives_even_if_its_loop_has_closed():
    slow = Slow()
    asyncio.run(slow.begin())
    slow.go.set()
    asyncio.run(until(lambda: slow.shown == (1, 1, 0)))


def test_result_and_save_wait_for_work_that_the_browser_started(tmp_path):
    async def use(slow):
        enter(slow.lab, "x", 0.25)
        assert slow.lab.result == 4
        enter(slow.lab, "x", 0.2)
        slow.lab.save(tmp_path / "x.svg")
        assert "x: 0.2 " in (tmp_path / "x.svg").read_text("utf-8")
        assert slow.shown == (5, 0.2, 0)

    asyncio.run(use(Slow()))


def test_an_exception_in_the_background_reaches_the_test(swallowed):
    async def use(slow):
        enter(slow.lab, "x", 0)
        await until(lambda: swallowed)
        assert isinstance(swallowed.pop(), ZeroDivisionError)
        assert "pw-failure" in slow.lab.message.value

    asyncio.run(use(Slow()))


def test_closing_stops_the_work():
    async def use(slow):
        before = set(threading.enumerate())
        enter(slow.lab, "x", 1)
        workers = set(threading.enumerate()) - before
        slow.lab.close()
        await until(lambda: not any(worker.is_alive() for worker in workers))
        assert workers
        assert slow.shown == (2, 0.5, 0)

    asyncio.run(use(Slow()))


def test_an_interrupt_leaves_work_that_can_be_run_again():
    def compute(x, progress):
        if x == 1 and not interrupted:
            interrupted.append(True)
            raise KeyboardInterrupt
        return x

    interrupted = []
    lab = pw.Lab({"x": pw.controls.slider("x", 0.5)}, compute, [])
    with pytest.raises(KeyboardInterrupt):
        lab.set(x=1)
    assert lab.stale
    lab.set(x=1)
    assert (lab.result, lab.stale) == (1, False)


def in_a_kernel(*cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    ExecutePreprocessor(timeout=300).preprocess(notebook)


def test_in_a_cell_set_is_followed_by_the_new_result_and_a_failure_fails_the_cell(tmp_path):
    saving = f"""
import perfwidgets as pw
lab = pw.labs.random_maps()
lab.set(n=3, seed=7)
lab.save({str(tmp_path / "x.svg")!r})
assert lab.result.matrices.shape == (1000, 3, 3)
"""
    failing = """
lab = pw.Lab({"x": pw.controls.slider("x", 0.5)}, lambda x, progress: 1 / x, [])
lab.controls["x"].value = 0
"""
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        in_a_kernel(saving, failing)
    saved = (tmp_path / "x.svg").read_text("utf-8")
    error = pw.experiments.random_linear_maps(3, 1, 7).inaccuracy[0]
    assert "Seed: 7" in saved
    assert f"inaccuracy {error:.4f}".rstrip("0") in saved
