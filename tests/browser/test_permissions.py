"""The reader's routes refuse what the server's own routes refuse."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import websocket

from perfwidgets import cli
from perfwidgets.course import copies
from tests.browser import harness

FIRST = copies.notebooks()[0].name
SETTINGS = """
from jupyter_server.auth import Authorizer

class Refusing(Authorizer):
    async def is_authorized(self, handler, user, action, resource):
        return f"{action} {resource}" != handler.request.headers.get("Refuse")

c.ServerApp.authorizer_class = Refusing
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("permissions")
    for course in ("course", ".private"):
        cli.main(["lessons", str(folder / course)])
    (folder / "course/.draft.ipynb").write_bytes(copies.notebooks()[0].read_bytes())
    (folder / "settings.py").write_text(SETTINGS)
    with harness.server(folder, [*harness.LAB, "--config=settings.py"]) as (_, address):
        yield address


def fetch(address, refuse="", **options):
    request = Request(address, headers={"Refuse": refuse}, **options)
    return build_opener(ProxyHandler({})).open(request, timeout=60)


def status(address, refuse="", **options):
    try:
        return fetch(address, refuse, **options).status
    except HTTPError as error:
        return error.code


@pytest.mark.parametrize("refuse", ["read contents", "write kernels", "execute kernels"])
def test_a_refused_page_starts_no_kernel(url, refuse):
    assert status(url(f"read/course/{FIRST}"), refuse) == 403
    assert json.load(fetch(url("api/kernels"))) == []


def test_progress_saving_and_the_channel_that_runs_cells_ask_too(url):
    progress = url(f"read/course/{FIRST}") + "&kernel=none"
    codes = [status(progress, refuse) for refuse in ("", "read contents", "read kernels")]
    assert codes == [200, 403, 403]
    lesson = url(f"api/contents/course/{FIRST}")
    assert status(lesson, "read contents") == 403
    assert status(lesson, "write contents", data=b"{}", method="PUT") == 403
    channel = url("voila/execution/none").replace("http", "ws")
    websocket.create_connection(channel, http_no_proxy=["127.0.0.1"]).close()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        websocket.create_connection(
            channel, header=["Refuse: execute kernels"], http_no_proxy=["127.0.0.1"]
        )


@pytest.mark.parametrize("path", [".private", f".private/{FIRST}", "course/.draft.ipynb"])
def test_a_hidden_file_is_as_missing_as_it_is_to_jupyter(url, path):
    assert status(url(f"read/{path}")) == status(url(f"api/contents/{path}")) == 404
