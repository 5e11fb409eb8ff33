"""Shared tables on loopback: how soon a move is seen, and kills in mid-move."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tentacles_nb.boards.design import design_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))


from support.boards import click, settle
from support.browser import chromium, serve, watched_page
from support.visitor import on_disk, share
from tentacles_nb import reef
from tentacles_nb.boards.match import Match
from tentacles_nb.hosts.server.tables.store import Store
from tentacles_nb.studio.tables import Settings

KILLS = 100


def next_clicks(game, rng):
    """Whose move it is, and the clicks of a peek or a swap; such a game never ends."""
    view = game.view(game.to_act[0])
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


def two_screens(app):
    links, rng, delays = share(app, reef.new_game(seed=0, patience=None)), random.Random(0), []
    with chromium() as browser, watched_page(browser) as one, watched_page(browser) as other:
        pages = (one, other)
        for seat, page in enumerate(pages):
            settle(app.open(page, f"reef/play.ipynb?seat={links[str(seat)]}"))
            page.evaluate(STOPWATCH)
        for _ in range(40):
            player, (*first, last) = next_clicks(on_disk(app, links["0"]), rng)
            mover, watcher = pages[player], pages[1 - player]
            for target in first:
                click(mover, target)
            watcher.evaluate("window.seen = null")
            mover.locator(f'[data-click="{last}"]').first.click()
            seen = watcher.wait_for_function("window.seen", polling=100).json_value()
            delays.append((seen - mover.evaluate("window.clicked")) / 1000)
            settle(mover)
    print(f"Click to paint on the other screen: {spread(delays)}")


MOVER = """
import asyncio, pathlib, sys
from tentacles_nb.hosts.server.tables.store import Store
from tentacles_nb.hosts.server.tables.tables import Client, Tables, Visit
tables = Tables(Store(pathlib.Path(sys.argv[1])))
match = asyncio.run(tables.open(sys.argv[2], "reef", Client("", ""), Visit())).table.match
match.listeners.append(lambda: print(match.game.moves_made, flush=True))  # where a board draws
while True:
    match.play(0, "swap a1 b1")
"""


def kills(folder):
    """Each process does nothing but move, so a kill at a random moment is in mid-move."""
    store, rng, lost, unshown = Store(folder), random.Random(0), 0, 0
    number = store.insert(Match(reef.new_game(players=1)), "play", Settings())
    secret = store.links(number)[0]["secret"]
    store.close()
    for _ in range(KILLS):
        line = [sys.executable, "-c", MOVER, folder, secret]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as mover:
            first = mover.stdout.readline()
            time.sleep(rng.uniform(0, 0.01))
            mover.kill()
            shown = max(map(int, [first, *mover.stdout]))
        store = Store(folder)  # the only connection, so it recovers as after a restart
        stored = store.rows(store.find(secret)).record().game.moves_made
        (verdict,) = store.database.connection.execute("PRAGMA integrity_check").fetchone()
        store.close()
        assert verdict == "ok", verdict
        lost += max(0, shown - stored)
        unshown += stored > shown
    print(f"{KILLS} kills in mid-move: {lost} of {stored} moves lost")
    print(f"  {unshown} kills fell between storing a move and showing it")


if __name__ == "__main__":
    with serve() as app:
        two_screens(app)
    with tempfile.TemporaryDirectory() as folder:
        kills(Path(folder))
