"""A full server: `python benchmarks/crowd.py [PAGES]`.

Half the pages are stored games against a bot, and half are lessons. Each presses a lit control at
random every ten seconds, over a compressed socket, while two more ask for hints without a pause.
"""

import asyncio
import html
import json
import random
import re
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
from tornado.websocket import websocket_connect

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import browser as web
from support.visitor import Visitor

PLAY, LESSON = "reef/play.ipynb", "reef/00-play-tonight.ipynb"
EVERY, ROUNDS, MEGABYTE = 10, 6, 2**20
LIT = re.compile(r'class="[^"]*\blit\b[^"]*" data-click="([^"]*)"')
LEAVES_THE_GAME = {"new", "download", "review", "replay", "links", "hint"}


class Page:
    def __init__(self, model, number):
        self.model, self.number, self.scene = model, number, {}
        self.answered, self.hinted = asyncio.Event(), asyncio.Event()

    async def open(self):
        url = self.model.url.replace("http", "ws", 1).replace("/render/", "/live/")
        self.socket = await websocket_connect(
            url, on_message_callback=self.hear, compression_options={}
        )
        self.socket.write_message(json.dumps({**self.model.host, "device": self.number}))
        await self.ask(open=True)
        if PLAY in self.model.url:
            await self.ask(click="start:bot")
        return self

    def hear(self, data):
        message = json.loads(data or "{}").get("message", {})
        if "scene" in message:
            self.scene = message["scene"]
            if 'data-click="hint:0"' in self.scene["frames"][-1][0]:
                self.hinted.set()
        if "answered" in message:
            self.answered.set()

    async def ask(self, **message):
        question = {key: self.scene.get(key) for key in ("stamp", "screen")}
        letter = {"place": self.model.place, "message": {**question, **message}}
        self.answered.clear()
        start = time.perf_counter()
        self.socket.write_message(json.dumps(letter))
        await self.answered.wait()
        return time.perf_counter() - start

    async def keep_clicking(self):
        rng, start, waits = random.Random(self.number), time.perf_counter(), []
        first = rng.uniform(0, EVERY)
        for round in range(ROUNDS):
            await asyncio.sleep(start + first + round * EVERY - time.perf_counter())
            lit = {*map(html.unescape, LIT.findall(self.scene["frames"][-1][0]))} - LEAVES_THE_GAME
            waits.append(await self.ask(click=rng.choice(sorted(lit))))
        return waits

    async def keep_asking(self, hints):
        while True:
            self.hinted.clear()
            await self.ask(click="hint")
            await self.hinted.wait()
            await self.ask(click="hint:close")
            hints.append(self.number)


async def main(app, count):
    server, models = (
        psutil.Process(app.process.pid),
        [Visitor(app, name) for name in (PLAY, LESSON)],
    )
    hints = []
    askers = [await Page(models[0], -n).open() for n in (1, 2)]
    asking = [asyncio.create_task(page.keep_asking(hints)) for page in askers]
    while len(hints) < 10:  # The workers have loaded the kernels.
        await asyncio.sleep(0.1)
    empty = server.memory_info().rss
    pages = [await Page(models[n % 2], n).open() for n in range(count)]
    before, cpu = len(hints), sum(server.cpu_times()[:2])
    waits = [w for each in await asyncio.gather(*(p.keep_clicking() for p in pages)) for w in each]
    busy = (sum(server.cpu_times()[:2]) - cpu) / (EVERY * ROUNDS)
    full = server.memory_info().rss
    for task in asking:
        task.cancel()
    centiles = [1000 * each for each in quantiles(waits, n=100)]
    print(f"{count} pages, {len(waits)} clicks, {len(hints) - before} hints meanwhile")
    print(f"  median {1000 * median(waits):.0f} ms, p95 {centiles[94]:.0f}, p99 {centiles[98]:.0f}")
    print(f"  the slowest {1000 * max(waits):.0f} ms; the server took {busy:.0%} of a core")
    print(
        f"  {empty / MEGABYTE:.0f} MB empty, and {(full - empty) / count / MEGABYTE:.2f} MB a page"
    )
    workers = sorted(round(child.memory_info().rss / MEGABYTE) for child in server.children())
    print(f"  its other processes: {workers} MB")


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if sys.argv[1:] else 1000
    with web.serve("--max-visitors", wanted + 2, eager=True) as running:
        asyncio.run(main(running, wanted))
