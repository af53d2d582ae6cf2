"""The Jupyter server extension: the reader's pages, and saving lessons with their pictures."""

from typing import Any

from jupyter_server.utils import url_path_join

from .reader.handlers import CellsHandler, PageHandler
from .saving import SavingHandler


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    routes = {
        r"read(/.*|)": PageHandler,
        r"voila/execution/(?P<kernel_id>[\w-]+)": CellsHandler,
        r"api/contents(?P<path>/.+\.ipynb)": SavingHandler,
    }
    handlers = [(url_path_join(server.base_url, route), x) for route, x in routes.items()]
    server.web_app.add_handlers(".*$", handlers)
