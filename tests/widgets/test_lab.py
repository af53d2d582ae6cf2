import asyncio
import threading

import pytest

import perfwidgets as pw
from tests import fiddling


def make(compute):
    controls = {"x": pw.controls.slider("x", 0.5), "shift": pw.controls.slider("shift", 0)}
    view = (pw.Readout(), lambda readout, result, shift: readout.show({"value": result + shift}))
    return pw.Lab(controls, compute, [view])


def test_only_the_controls_that_compute_names_make_it_run():
    calls = []
    lab = make(lambda x: calls.append(x) or x)
    lab.controls["shift"].value = 0.25
    assert (calls, lab.views[0].rows) == ([0.5], [["value", "0.75"]])
    lab.set(x=0.1, shift=0.1)
    lab.reset()
    assert calls == [0.5, 0.1, 0.5]


def test_a_refusal_is_shown_and_the_last_result_stays():
    def compute(x):
        if x > 0.9:
            raise ValueError("<too large>")
        return x

    lab = make(compute)
    lab.set(x=1)
    lab.set(shift=0.1)
    assert "&lt;too large&gt;" in lab.message.value
    assert lab.views[0].rows == [["value", "0.6"]]
    lab.set(x=0.2)
    assert not lab.message.value


def test_a_misspelled_parameter_is_refused():
    with pytest.raises(ValueError, match="'y' matches no control"):
        make(lambda y: y)


def test_background_work_can_be_cancelled_or_overtaken():
    started = threading.Event()

    def compute(x, progress):
        while x == 1:
            started.set()
            progress(0.5)
        return x

    async def use():
        lab = make(compute)
        for stop, result in [
            (lambda: fiddling.use(lab.job.button, None), 0.5),
            (lambda: lab.set(x=0.2), 0.2),
        ]:
            started.clear()
            lab.set(x=0.9)
            lab.set(x=1)
            await asyncio.to_thread(started.wait, 30)
            stop()
            await lab.job.task
            assert lab.result == result

    asyncio.run(use())
