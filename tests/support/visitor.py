"""A visitor with no browser: the same request and socket messages that a page makes."""

import json
import re
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import websocket

from support.browser import PATIENCE, fetch
from tentacles_nb.core.protocol import play_all
from tentacles_nb.files import records


class Dismissed(Exception):
    """The server closed the socket, with the code `args[0]`."""


class Visitor:
    """It talks to one place of its page: by default the first that needs Python."""

    def __init__(self, app, address, *, place=None, device="one", headers=()):
        self.url, self.device, self.headers = app.page_url(address), device, dict(headers)
        self.status, _, self.html = fetch(self.url)
        self.host = json.loads(re.search(r'id="page-host".*?>(.*?)</script>', self.html)[1])
        places = re.findall(r'page-widget" data-place="(\d+)"', self.html)
        self.place = int(places[0]) if place is None else place
        self.seat = parse_qs(urlsplit(self.url).query).get("seat", [None])[0]
        self.heard, self.scene = [], None

    def connect(self):
        url = urlsplit(self.url)
        address = f"ws://{url.netloc}{url.path.replace('/render/', '/live/')}"
        # Its check of UTF-8 is plain Python, and would take longer than the server's answer.
        options = {"http_no_proxy": ["*"], "skip_utf8_validation": True, "header": self.headers}
        self.socket = websocket.create_connection(address, PATIENCE, **options)
        self.socket.send(json.dumps({**self.host, "device": self.device, "seat": self.seat}))
        assert self.receive() == {"welcome": True}
        return self

    def receive(self):
        kind, data = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.socket.shutdown()
            raise Dismissed(int.from_bytes(data[:2]))
        letter = json.loads(data.partition(b"\n")[0])
        message = letter.get("message", letter)
        self.heard.append(message)
        self.scene = message.get("scene", self.scene)
        self.seat = (message.get("game") or {}).get("seat", self.seat)
        return message

    def send(self, file=None, **message):
        question = {key: self.scene[key] for key in ("stamp", "screen") if self.scene}
        letter = json.dumps({"place": self.place, "message": {**question, **message}})
        if file is None:
            self.socket.send(letter)
        else:
            self.socket.send_binary(letter.encode() + b"\n" + file)

    def ask(self, file=None, **message):
        """Send a message, and wait for its answer."""
        self.send(file, **message)
        while "answered" not in self.receive():
            pass
        return self

    def open(self):
        return self.connect().ask(open=True, game={"seat": self.seat} if self.seat else {})

    def click(self, *targets):
        for target in targets:
            self.ask(click=target)
        return self

    def until(self, words):
        while words not in self.shows():
            self.receive()
        return self

    def shows(self):
        return self.scene["frames"][-1][0]

    def leave(self):
        self.socket.close()

    def vanish(self):
        self.socket.shutdown()


def share(app, game, names=("Ada", "Bo"), *, apart=True):
    """Put a game on the server, and give its links' secrets by role."""
    record = records.dumps(game, names, seats=["human"] * game.players).encode()
    host = Visitor(app, f"{game.name}/play.ipynb").open()
    host.ask(record, fields={"apart": "on" * apart}, upload="record", name="game.json").leave()
    table = "SELECT table_id FROM links WHERE secret = ?"
    return dict(_read(app, f"SELECT role, secret FROM links WHERE table_id = ({table})", host.seat))


def on_disk(app, secret):
    """The game that the server has stored for a link."""
    ((number, start),) = _read(
        app, "SELECT id, start FROM tables JOIN links ON id = table_id WHERE secret = ?", secret
    )
    moves = _read(app, "SELECT player, move FROM moves WHERE table_id = ? ORDER BY number", number)
    return play_all(records.from_record(json.loads(start)), moves)


def tables_in(app):
    return _read(app, "SELECT count(*) FROM tables")[0][0]


def _read(app, query, *values):
    with closing(sqlite3.connect(app.data / "tables.sqlite3")) as db:
        return db.execute(query, values).fetchall()
