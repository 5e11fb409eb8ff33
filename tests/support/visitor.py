"""A visitor with no browser: the same request and socket messages that a page makes."""

import json
import re
from urllib.parse import urlsplit

import websocket

from support.browser import PATIENCE, fetch


class Dismissed(Exception):
    """The server closed the socket, with the code `args[0]`."""


class Visitor:
    def __init__(self, app, address):
        self.url, self.socket = app.page_url(address), None
        self.status, _, self.html = fetch(self.url)
        if self.status == 200:
            self.live = json.loads(re.search(r'id="page-live".*?>(.*?)</script>', self.html)[1])
            slots = re.findall(
                r'(?s)data-slot>.*?<script type="application/json">(.*?)<', self.html
            )
            self.scenes = [json.loads(json.loads(scene)) for scene in slots]

    def connect(self):
        url = urlsplit(self.url)
        address = f"ws://{url.netloc}{url.path.replace('/render/', '/live/')}"
        # Its check of UTF-8 is plain Python, and would take longer than the server's answer.
        options = {"http_no_proxy": ["*"], "skip_utf8_validation": True}
        self.socket = websocket.create_connection(address, PATIENCE, **options)
        self.socket.send(json.dumps({**self.live, "query": url.query}))
        self.live["token"] = self.receive()["token"]
        return self

    def receive(self):
        kind, data = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.socket.shutdown()
            raise Dismissed(int.from_bytes(data[:2]))
        letter = json.loads(data)
        if "scene" in letter:
            self.scenes[letter["slot"]] = json.loads(letter["scene"])
        return letter

    def send(self, slot=0, **message):
        question = {key: self.scenes[slot][key] for key in ("stamp", "screen")}
        self.socket.send(json.dumps({"slot": slot, "message": {**question, **message}}))

    def ask(self, slot=0, **message):
        """Send a surface a message, and wait for its answer."""
        self.send(slot, **message)
        while "answered" not in self.receive().get("message", ()):
            pass
        return self

    def open(self, slot=0):
        return self.connect().ask(slot, open=True)

    def shows(self, slot=0):
        return self.scenes[slot]["frames"][-1][0]

    def leave(self):
        self.socket.close()

    def vanish(self):
        self.socket.shutdown()
