"""Saving a lesson with pictures in place of its widgets, which die with their kernel."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.handlers import ContentsHandler
from tornado import web

from ..answers.place import course_folder

_VIEW = "application/vnd.jupyter.widget-view+json"
_LINE = "<p><i>Not live yet. Choose Run ▸ Run All Cells, and your answers come back.</i></p>"
_PATIENCE = 10
"""Seconds that a save waits for new pictures. After that it keeps those from the cells' run."""


def live_outputs(notebook: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the outputs that show a widget."""
    outputs = (output for cell in notebook.get("cells", ()) for output in cell.get("outputs", ()))
    return [output for output in outputs if _VIEW in output.get("data", ())]


def put_to_rest(output: dict[str, Any], snapshots: Mapping[str, str]) -> None:
    """Replace a widget by its snapshot, or else by the picture that it left when it was shown."""
    data = dict(output["data"])
    model = data.pop(_VIEW)["model_id"]
    data = {kind: "".join(lines) for kind, lines in data.items()}
    words, first = data.get("text/plain", ""), data.get("text/html", "")
    if "image/png" in data:
        first = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(words)}">'
    page = snapshots.get(model) or first
    output["data"], output["metadata"] = {"text/html": _LINE + page, "text/plain": words}, {}


class SavingHandler(ContentsHandler):
    """Jupyter's own handler, which changes only the notebooks of a course folder."""

    @web.authenticated
    async def put(self, path: str = "") -> None:
        model, root = self.get_json_body() or {}, getattr(self.contents_manager, "root_dir", "")
        in_course = course_folder(Path(root, path.lstrip("/")).parent)
        if in_course and isinstance(content := model.get("content"), dict):
            outputs = live_outputs(content)
            models = [str(output["data"][_VIEW]["model_id"]) for output in outputs]
            snapshots = await self._ask_kernel(path.lstrip("/"), models) if models else {}
            for output in outputs:
                put_to_rest(output, snapshots)
            self.request.body = json.dumps(model).encode()
        await ensure_async(super().put(path))

    async def _ask_kernel(self, path: str, models: Sequence[str]) -> dict[str, str]:
        """Return what the widgets show now; nothing if the kernel is gone, busy or slow."""
        try:
            state = (await self.session_manager.get_session(path=path))["kernel"]
            if state["execution_state"] != "idle":
                return {}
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
            self.log.debug("No new pictures for %s: %r", path, error)
            return {}
