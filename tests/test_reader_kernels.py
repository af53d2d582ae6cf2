"""The reader's watch over the kernels of its pages."""

import asyncio

from perfwidgets.course.reader import handlers


def test_a_page_that_left_while_its_kernel_was_starting_frees_it(monkeypatch):
    class Kernels(set):
        def kernel_model(self, kernel):
            return {"connections": 1}  # as the server goes on saying

        shutdown_kernel = set.remove

    async def watch(kernels):
        watches = (handlers.CellsHandler.free_when_closed(kernels, name) for name in [*kernels])
        tasks = [*map(asyncio.create_task, watches)]
        await asyncio.wait(tasks, timeout=10, return_when=asyncio.FIRST_COMPLETED)
        return kernels

    monkeypatch.setattr(handlers, "_TO_CONNECT", 0)
    monkeypatch.setattr(handlers, "_heard", {"stayed"})
    assert asyncio.run(watch(Kernels({"left", "stayed"}))) == {"stayed"}
