"""Serving a lesson's page, running its cells, and freeing its kernel."""

import asyncio
import os
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from voila.configuration import VoilaConfiguration
from voila.tornado.execution_request_handler import ExecutionRequestHandler
from voila.utils import get_page_config

from ...answers.place import ALOOF, READER, course_folder
from ...core.errors import InputError
from .. import copies, pages
from ..editions import Folder
from ..permissions import require
from . import page

_EXTENSIONS = ["anywidget", "bqplot", "bqscales", "@jupyter-widgets/jupyterlab-manager"]
_EXTENSIONS += ["@voila-dashboards/widgets-manager8"]
_WARM_UP = "--IPKernelApp.exec_lines=import perfwidgets.labs"
"""The kernel loads its libraries while the browser loads its own."""
_TO_CONNECT, _TO_RETURN = 120, 20
"""Seconds for which a kernel waits for its page: at first, and after losing it."""
_NO_COURSE = "This is not in a course folder. Make one with: perfwidgets lessons FOLDER"
_watches: set[asyncio.Task[None]] = set()
_heard: set[str] = set()


class CellsHandler(ExecutionRequestHandler):
    """Voilà's channel that runs a page's cells and sends each output as it comes."""

    _executor: Any = None  # Voilà reads this even if the page closed before it started

    async def get(self, kernel_id: str) -> None:
        await require(self, "execute", "kernels")
        await super().get(kernel_id=kernel_id)

    @classmethod
    def expect(cls, kernel: str, notebook: nbformat.NotebookNode, config: Any) -> None:
        """Leave a notebook's code for the page to start."""
        sources = [x.source for x in pages.shown_cells(notebook) if x.cell_type == "code"]
        code = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        cls._execution_data[kernel] = {"nb": code, "config": config, "show_tracebacks": True}

    @classmethod
    async def free_when_closed(cls, kernels: Any, kernel: str) -> None:
        """A page stops its kernel as it closes. A phone's may not, nor one that crashed.

        The server counts for ever a page that left while its kernel was starting. So that count
        is believed only once the page has been heard from after the start.
        """
        deadline = time.monotonic() + _TO_CONNECT
        while kernel in kernels:
            if kernel in _heard and kernels.kernel_model(kernel)["connections"]:
                deadline = time.monotonic() + _TO_RETURN
            elif time.monotonic() > deadline:
                await ensure_async(kernels.shutdown_kernel(kernel))
            await asyncio.sleep(1)
        cls._execution_data.pop(kernel, None)
        _heard.discard(kernel)


class PageHandler(JupyterHandler):
    """`read/PATH` is a course folder's notebook, or leads to a folder's first lesson."""

    @web.authenticated
    async def get(self, address: str) -> None:
        await require(self, "read", "contents")
        address, root = address.strip("/"), Path(self.contents_manager.root_dir)
        if not await self._is_served(address):
            raise web.HTTPError(404)
        path = root / address
        if path.is_dir():
            self.redirect(f"{self.base_url}read/{quote(_first_lesson(root, path))}")
        elif path.suffix != ".ipynb":
            self.redirect(f"{self.base_url}files/{quote(address)}")
        elif course_folder(path.parent) is None:
            raise web.HTTPError(404, _NO_COURSE)
        elif kernel := self.get_argument("kernel", ""):
            await require(self, "read", "kernels")
            self.finish({"live": self._hear(kernel), "counts": page.counts(path)})
        else:
            await self._open(path, address)

    async def _is_served(self, address: str) -> bool:
        contents = self.contents_manager
        if not contents.allow_hidden and await ensure_async(contents.is_hidden(address)):
            return False
        return await ensure_async(contents.exists(address))

    def _hear(self, kernel: str) -> bool:
        """Note that a page has asked after its kernel, and return whether that still runs."""
        if kernel not in (kernels := self.kernel_manager):
            return False
        if kernels.kernel_model(kernel)["execution_state"] != "starting":
            _heard.add(kernel)
        return True

    async def _open(self, path: Path, address: str) -> None:
        await require(self, "write", "kernels")
        await require(self, "execute", "kernels")
        try:
            notebook = copies.read(path)
        except InputError as error:
            raise web.HTTPError(400, "%s", error) from None
        if path in Folder(path.parent).own_notebooks():
            notebook = pages.with_download(notebook)
        kernels: Any = self.kernel_manager
        keeping = ALOOF if page.is_deck(notebook) else READER  # a rehearsal must not reveal a vote
        kernel: str = await ensure_async(
            kernels.start_kernel(
                kernel_name=notebook.metadata.get("kernelspec", {}).get("name"),
                path=address.rpartition("/")[0],
                env={**os.environ, "VOILA_BASE_URL": self.base_url, keeping: "1"},
                extra_arguments=[_WARM_UP],
            )
        )
        CellsHandler.expect(kernel, notebook, self.config)
        watch = asyncio.create_task(CellsHandler.free_when_closed(kernels, kernel))
        _watches.add(watch)
        watch.add_done_callback(_watches.discard)
        voila = VoilaConfiguration(progressive_rendering=True, extension_allowlist=_EXTENSIONS)
        config = get_page_config(self.base_url, self.settings, self.log, voila)
        # With no address for MathJax, Voilà uses the copy that it ships.
        config |= {"kernelId": kernel, "fullMathjaxUrl": None, "mathjaxConfig": None}
        self.set_header("Cache-Control", "no-store")
        self.xsrf_token  # noqa: B018 (reading it sets the cookie that lets the page stop its kernel)
        self.finish(page.render(path, notebook, address, config))


def _first_lesson(root: Path, folder: Path) -> str:
    """Look in the folder, and then where a hub and Binder keep the course."""
    for place in (folder, folder / "course", folder / "lessons"):
        if course_folder(place) and (
            found := sorted(place.glob("[!.]*.ipynb"), key=lambda x: x.stem)
        ):
            return found[0].relative_to(root).as_posix()
    raise web.HTTPError(404, _NO_COURSE)
