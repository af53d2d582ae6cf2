"""An ordinary Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import websocket

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (reply := json.loads(self.socket.recv())):
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for(self, script):
        """Return the script's value as soon as it has one."""
        for _ in range(400):
            options = {"target": {"context": self.context}, "awaitPromise": False}
            reply = self.send("script.evaluate", expression=f"JSON.stringify({script})", **options)
            if value := json.loads(reply.get("result", {}).get("value", "null")):
                return value
            time.sleep(0.3)
        raise AssertionError(f"Firefox never gave a value for {script}")

    def drag(self, x, y, right):
        moves = [
            {"type": "pointerMove", "x": round(x + right * k / 10), "y": round(y), "duration": 30}
            for k in range(11)
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]}
        self.send("input.performActions", context=self.context, actions=[mouse])


@contextmanager
def tab(profile):
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    with subprocess.Popen([PROGRAM, *options], stderr=subprocess.PIPE, text=True) as firefox:
        try:
            lines = (re.search(r"listening on (ws://\S+)", line) for line in firefox.stderr)
            address = next(filter(None, lines))[1] + "/session"
            direct = {"suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
            yield Tab(websocket.create_connection(address, timeout=120, **direct))
        finally:
            firefox.terminate()
