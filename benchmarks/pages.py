"""The play pages and the longest lesson, beside a bare one-widget notebook on the same server."""

import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.boards import settle
from support.browser import chromium, serve, wait_until, watched_page, write_notebook
from support.course import accept_notice
from support.documents import NOTEBOOKS
from tentacles_nb import games
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import Seat

ROUNDS, CLICKS = 3, 60
BARE = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""

# Both clocks are the page's own, and stop once the change has been painted.
STOPWATCH = """
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
window.delays = [];
let clicked = null;
addEventListener("click", (event) => (clicked = event.timeStamp), true);
new MutationObserver((changes) => {
    const answer = ({ target, type }) => target.parentElement?.closest(".tn-stage")
        || (type === "childList" && target.matches(".jupyter-button"));
    if (clicked !== null && changes.some(answer)) {
        const start = clicked;
        clicked = null;
        afterPaint(() => delays.push(performance.now() - start));
    }
    const ready = !window.loaded && document.body?.dataset.page === "ready";
    if (ready && document.querySelectorAll(WANTED).length >= COUNT)
        afterPaint(() => (window.loaded ??= performance.now()));
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""
BOARD, BUTTON = ".tn-surface[data-serial]", ".jupyter-button"


def boards_in(path):
    return path.read_text(encoding="utf-8").count('"image/svg+xml"')


def visit(browser, app, address, wanted, count=1, then=None):
    """Seconds to load with an empty cache, what `then` returns, and the kernel's megabytes."""
    with watched_page(browser, reduced_motion="reduce") as page:
        script = STOPWATCH.replace("WANTED", repr(wanted)).replace("COUNT", str(count))
        accept_notice(page).add_init_script(script)
        page.goto(app.page_url(address))
        seconds = page.wait_for_function("window.loaded", polling=200).json_value() / 1000
        result = then(page) if then else None
        (kernel,) = app.kernels()
        megabytes = kernel.memory_info().rss / 2**20
    wait_until(lambda: not app.kernels())
    return seconds, result, megabytes


def timed_click(page, selector):
    done = page.evaluate("delays.length")
    page.locator(selector).first.click()
    page.wait_for_function(f"delays.length > {done}", polling=25)


def click_button(page):
    for _ in range(CLICKS):
        timed_click(page, BUTTON)
    return page.evaluate("delays")


def click_board(page, table):
    """Play both seats at random, with no move that would end the game early."""
    rng, design = random.Random(0), games.get(table.game.name).board
    while page.evaluate("delays.length") < CLICKS and not table.game.is_over:
        while page.locator('[data-click="hand-over"]').count():
            timed_click(page, '[data-click="hand-over"]')
        view = table.game.view(table.game.to_act[0])
        moves = [move for move in view.legal_moves() if str(move) not in ("no", "call")]
        for target in design.clicks(view, rng.choice(moves)):
            timed_click(page, f'[data-click="{target}"]')
            settle(page)
        table.refresh()
    return page.evaluate("delays")


def main(folder):
    shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
    write_notebook(folder / "bare.ipynb", BARE)
    lesson = max(folder.glob("*/[0-9][0-9]-*.ipynb"), key=boards_in)
    lesson_name = lesson.relative_to(folder).as_posix()
    pages = {
        "bare.ipynb": (BUTTON, 1),
        **{f"{game}/play.ipynb": (BOARD, 1) for game in games.NAMES},
        lesson_name: (BOARD, boards_in(lesson)),
    }
    with serve(notebooks=folder) as app, chromium() as browser:
        _, bare_delays, bare_size = visit(browser, app, "bare.ipynb", BUTTON, then=click_button)
        loads = {name: [] for name in pages}
        for _ in range(ROUNDS):
            for name, wanted in pages.items():
                loads[name].append(visit(browser, app, name, *wanted)[0])

        bare = median(loads.pop("bare.ipynb"))
        bare_p95 = quantiles(bare_delays, n=20)[-1]
        print(f"Bare: load {bare:.2f} s, click to paint p95 {bare_p95:.0f} ms, {bare_size:.0f} MB")
        for name, seconds in loads.items():
            what = f", {boards_in(lesson)} boards" * (name == lesson_name)
            load = median(seconds)
            print(f"{name}{what}: load {load:.2f} s, {load / bare:.2f}x")

        for game in games.NAMES:
            start = games.get(game).new_game(seed=0)
            table = Store(app.data).create(start, [Seat("Ada"), Seat("Bo")])
            address = f"{game}/play.ipynb?seat={table.secret}"
            load, delays, size = visit(
                browser, app, address, BOARD, then=lambda page, t=table: click_board(page, t)
            )
            p95 = quantiles(delays, n=20)[-1]
            print(f"{game}, a stored game: load {load:.2f} s, {load / bare:.2f}x")
            print(f"  click to paint p95 {p95:.0f} ms, {p95 / bare_p95:.2f}x")
            print(f"  kernel {size:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
