"""Shared tables on loopback: how soon a move is seen, 30 visitors, and kills in mid-move."""

import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import psutil

from tentacles_nb.boards.design import design_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from tentacles_nb.hosts.server.tables.stored_game import Seat

from support.boards import click, settle
from support.browser import chromium, serve, watched_page
from support.visitor import Visitor
from tentacles_nb import reef
from tentacles_nb.hosts.server.tables.store import Store

PAIR = [Seat("Ada"), Seat("Bo")]
TABLES, KILLS, MEGABYTE = 15, 100, 2**20


def new_table(store, seed):
    return store.create(reef.new_game(seed=seed, patience=None), PAIR, shared=True)


def next_clicks(table, rng):
    """Whose move it is, and the clicks of a peek or a swap; such a game never ends."""
    table.refresh()
    view = table.game.view(table.game.to_act[0])
    move = rng.choice([m for m in view.legal_moves() if str(m).startswith(("peek", "swap"))])
    return view.player, design_of("reef").clicks(view, move)


def spread(seconds):
    p95 = quantiles(seconds, n=20)[-1]
    return f"median {median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms ({len(seconds)} moves)"


STOPWATCH = """() => {
    addEventListener("click", () => (window.clicked = Date.now()), true);
    const note = () => (window.seen ??= Date.now());
    const painted = () => requestAnimationFrame(() => setTimeout(note));
    new MutationObserver(painted).observe(document.querySelector(".tn-stage"),
        {subtree: true, childList: true, attributes: true, characterData: true});
}"""


def two_screens(app, store):
    table, rng, delays = new_table(store, 0), random.Random(0), []
    with chromium() as browser, watched_page(browser) as one, watched_page(browser) as other:
        pages = (one, other)
        for seat, page in enumerate(pages):
            settle(app.open(page, f"reef/play.ipynb?seat={table.links()[str(seat)]}"))
            page.evaluate(STOPWATCH)
        for _ in range(40):
            player, (*first, last) = next_clicks(table, rng)
            mover, watcher = pages[player], pages[1 - player]
            for target in first:
                click(mover, target)
            watcher.evaluate("window.seen = null")
            mover.locator(f'[data-click="{last}"]').first.click()
            seen = watcher.wait_for_function("window.seen", polling=100).json_value()
            delays.append((seen - mover.evaluate("window.clicked")) / 1000)
            settle(mover)
    print(f"Click to paint on the other screen: {spread(delays)}")


def next_scene(visitor):
    while "scene" not in visitor.receive():
        pass
    return time.perf_counter()


def play(app, host, pair, rng):
    """About one move a second, which is brisker than people play."""
    table, delays = Store(app.data).open(host), []
    for _ in range(15):
        time.sleep(rng.uniform(0.5, 1.5))
        player, (*first, last) = next_clicks(table, rng)
        mover, watcher = pair[player], pair[1 - player]
        for target in first:
            mover.ask(click=target)
        start = time.perf_counter()
        mover.send(click=last)
        delays.append(next_scene(watcher) - start)
        while "answered" not in mover.receive().get("message", ()):
            pass
    return delays


def crowd(app, store):
    tables = [new_table(store, seed) for seed in range(TABLES)]
    pairs = [
        [Visitor(app, f"reef/play.ipynb?seat={table.links()[seat]}").open() for seat in "01"]
        for table in tables
    ]
    with ThreadPoolExecutor(TABLES) as pool:
        played = [
            pool.submit(play, app, table.secret, pair, random.Random(table.number))
            for table, pair in zip(tables, pairs, strict=True)
        ]
    delays = [delay for table in played for delay in table.result()]
    kernels, server = app.kernels(), psutil.Process(app.process.pid)
    print(
        f"{len(kernels)} visitors at {TABLES} tables, click to the other's socket: {spread(delays)}"
    )

    def cpu():
        return sum(sum(kernel.cpu_times()[:2]) for kernel in kernels)

    before = cpu()
    time.sleep(3)
    idle = (cpu() - before) / 3 / len(kernels)
    resident = [kernel.memory_info().rss / MEGABYTE for kernel in kernels]
    own = sum(kernel.memory_full_info().uss for kernel in kernels) / MEGABYTE
    print(f"  a kernel: {median(resident):.0f} MB resident, {idle:.1%} of a core while idle")
    print(f"  all kernels: {sum(resident):.0f} MB resident, of which {own:.0f} MB is unshared")
    print(f"  the server: {server.memory_info().rss / MEGABYTE:.0f} MB resident")


MOVER = """
import pathlib, sys
from tentacles_nb.boards.match import Match
from tentacles_nb.hosts.server.tables.store import Store
match = Match.resume(Store(pathlib.Path(sys.argv[1])).open(sys.argv[2]))
match.listeners.append(lambda: print(match.game.moves_made, flush=True))  # where a board draws
while True:
    match.play(0, "swap a1 b1")
"""


def kills(folder):
    """Each process does nothing but move, so a kill at a random moment is in mid-move."""
    store, rng, lost, unshown = Store(folder), random.Random(0), 0, 0
    secret = store.create(reef.new_game(players=1), PAIR[:1]).secret
    store.close()
    for _ in range(KILLS):
        line = [sys.executable, "-c", MOVER, folder, secret]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as mover:
            first = mover.stdout.readline()
            time.sleep(rng.uniform(0, 0.01))
            mover.kill()
            shown = max(map(int, [first, *mover.stdout]))
        store = Store(folder)  # the only connection, so it recovers as after a restart
        stored = store.open(secret).game.moves_made
        (verdict,) = store.database.connection.execute("PRAGMA integrity_check").fetchone()
        store.close()
        assert verdict == "ok", verdict
        lost += max(0, shown - stored)
        unshown += stored > shown
    print(f"{KILLS} kills in mid-move: {lost} of {stored} moves lost")
    print(f"  {unshown} kills fell between storing a move and showing it")


if __name__ == "__main__":
    with serve() as app:
        two_screens(app, Store(app.data))
        crowd(app, Store(app.data))
    with tempfile.TemporaryDirectory() as folder:
        kills(Path(folder))
