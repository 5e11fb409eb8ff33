"""Firefox, driven over WebDriver BiDi, which Playwright can't speak to Debian's build."""

import itertools
import json
import tempfile
from contextlib import closing, contextmanager

import websocket

from support.browser import PATIENCE, running, wait_until


@contextmanager
def firefox(program):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        line = [program, "--headless", "--profile", profile, "--remote-debugging-port", 0]
        with running(line, r"listening on (ws://\S+)", env={"HOME": profile}) as (_, _, found):
            options = {"suppress_origin": True, "http_no_proxy": ["*"]}
            socket = websocket.create_connection(f"{found[1]}/session", PATIENCE, **options)
            with closing(socket):
                yield Tab(socket)


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.problems = socket, itertools.count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.problems.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        options = {"target": {"context": self.context}, "awaitPromise": True}
        reply = self.call("script.evaluate", expression=f"JSON.stringify({expression})", **options)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"].get("value", "null"))

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), expression)

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")
        self.wait_for("document.body.dataset.page === 'ready'")

    def text(self):
        return self.evaluate("document.querySelector('#page').innerText")

    def click(self, selector):
        """With the mouse, once the board is still, and then wait for its answer."""
        still = "!document.querySelector('.tn-surface:is([data-asking], [data-busy])')"
        find = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((each) => each.offsetParent && !each.closest("[inert]"))"""
        self.mouse({"type": "pointerMove", "x": 0, "y": 0})
        self.wait_for(f"{still} && {find}?.matches(':not([aria-disabled])')")
        self.evaluate(f"{find}.scrollIntoView({{block: 'nearest'}})")
        box = self.evaluate(f"{find}.getBoundingClientRect()")
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.mouse({"type": "pointerMove", "x": x, "y": y}, *press)
        self.wait_for(still)

    def mouse(self, *actions):
        pointer = {"type": "pointer", "id": "mouse", "actions": actions}
        self.call("input.performActions", context=self.context, actions=[pointer])
