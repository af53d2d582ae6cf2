"""A course folder's notebooks on disk have pictures in place of widgets, which die with a kernel.

Each picture remembers its widget and its kernel. While that kernel lives, opening the notebook
brings the widget back.
"""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.handlers import ContentsHandler
from tornado import web

from ..answers.place import course_folder
from .permissions import may, require

_VIEW = "application/vnd.jupyter.widget-view+json"
_LINE = "<p><i>Not live yet. To use this panel, choose Run ▸ Run All Cells.</i></p>"
_PATIENCE = 10
"""Seconds that a save waits for new pictures. After that it keeps those from the cells' run."""


def _outputs(notebook: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [output for cell in notebook.get("cells", ()) for output in cell.get("outputs", ())]


def _to_picture(output: dict[str, Any], page: str | None, process: str | None) -> None:
    """Replace a widget by a `page`, or else by the picture that it left when it was shown."""
    data = dict(output["data"])
    view = data.pop(_VIEW)
    data = {kind: "".join(lines) for kind, lines in data.items()}
    words, first = data.get("text/plain", ""), data.get("text/html", "")
    if "image/png" in data:
        first = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(words)}">'
    output["data"] = {"text/html": _LINE + (page or first), "text/plain": words}
    output["metadata"] = {"perfwidgets": {"view": view, "process": process}} if process else {}


def _to_widget(output: dict[str, Any], process: str) -> None:
    """Undo `_to_picture`, if the widget lives in this kernel process."""
    origin = output.get("metadata", {}).get("perfwidgets", {})
    if origin.get("process") == process:
        page = output["data"]["text/html"].removeprefix(_LINE)
        output["data"] |= {_VIEW: origin["view"], "text/html": page}
        output["metadata"] = {}


def _may_live_in(process: str | None, model: str) -> bool:
    """Judge without asking a busy kernel. The id of one of our widgets ends as its process does."""
    return "@" not in model or str(process).endswith(model[model.index("@") :])


class SavingHandler(ContentsHandler):
    """Jupyter's own handler, which changes only the notebooks of a course folder."""

    _reviving: str | None = None

    @web.authenticated
    async def get(self, path: str = "") -> None:
        self._reviving = self._process(await self._kernel_of(path))
        await ensure_async(super().get(path))

    def finish(self, chunk: Any = None, **options: Any) -> Any:
        if self._reviving and self.get_status() == 200 and '"perfwidgets"' in chunk:
            model = json.loads(chunk)
            for output in _outputs(model["content"]) if model["type"] == "notebook" else ():
                _to_widget(output, self._reviving)
            chunk = json.dumps(model)
        return super().finish(chunk, **options)

    @web.authenticated
    async def put(self, path: str = "") -> None:
        await require(self, "write", "contents")  # before the kernel is asked anything
        model, root = self.get_json_body() or {}, getattr(self.contents_manager, "root_dir", "")
        in_course = course_folder(Path(root, path.lstrip("/")).parent)
        if in_course and isinstance(content := model.get("content"), dict):
            outputs = [x for x in _outputs(content) if _VIEW in x.get("data", ())]
            models = [str(output["data"][_VIEW]["model_id"]) for output in outputs]
            kernel = await self._kernel_of(path)
            pages = await self._snapshots(kernel, models) if kernel and models else None
            process = self._process(kernel)
            for output, name in zip(outputs, models, strict=True):
                alive = _may_live_in(process, name) if pages is None else name in pages
                _to_picture(output, (pages or {}).get(name), process if alive else None)
            self.request.body = json.dumps(model).encode()
        await ensure_async(super().put(path))

    async def _kernel_of(self, path: str) -> dict[str, Any] | None:
        """Return the model of a notebook's kernel, if it has one that this user may use."""
        if not await may(self, "execute", "kernels"):
            return None
        try:
            return (await self.session_manager.get_session(path=path.lstrip("/")))["kernel"]
        except (web.HTTPError, KeyError):  # it has no session, or that has lost its kernel
            return None

    def _process(self, kernel: Mapping[str, Any] | None) -> str | None:
        """Name a kernel until its next restart, which keeps its id but not its process."""
        if kernel is None or kernel["id"] not in self.kernel_manager:
            return None
        provisioner = self.kernel_manager.get_kernel(kernel["id"]).provisioner
        return f"{kernel['id']}@{getattr(provisioner, 'pid', '')}"

    async def _snapshots(
        self, state: Mapping[str, Any], models: Sequence[str]
    ) -> dict[str, str] | None:
        """Return what those of the widgets that are open show; None if the kernel cannot say."""
        if state["execution_state"] != "idle":
            return None
        try:
            kernel = self.kernel_manager.get_kernel(state["id"])
            client = kernel.client(session=kernel.session.clone())
            client.session.session = "perfwidgets"
            module = "__import__('importlib').import_module('perfwidgets.course.static')"
            asked = {"pages": f"{module}.snapshots({list(models)!r})"}
            client.start_channels(iopub=False, stdin=False, hb=False, control=False)
            try:
                reply = await client.execute(
                    "", silent=True, user_expressions=asked, reply=True, timeout=_PATIENCE
                )
            finally:
                client.stop_channels()
            return reply["content"]["user_expressions"]["pages"]["data"]["application/json"]
        except Exception as error:  # whatever went wrong, the save must not
            self.log.debug("No new pictures: %r", error)
            return None
