"""The app's pages, as ratios to a notebook of one button under stock Voilà, in the same run.

Each load is in a fresh browser profile, and lasts until the page can be used.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import psutil

from tentacles_nb.boards.design import design_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))


from support import browser as web
from support.boards import settle
from support.course import accept_notice
from support.documents import NOTEBOOK_NAMES, NOTEBOOKS
from support.visitor import Visitor, on_disk, share
from tentacles_nb import games

ROUNDS, CLICKS, MEGABYTE = 5, 60, 2**20
STILL = [f"reef/{name}.ipynb" for name in ("index", "rules", "cards", "aid")]
LESSON, PLAY, STUDY = (f"reef/{name}.ipynb" for name in ("00-play-tonight", "play", "first-seat"))
STUDIES = [name for name in NOTEBOOK_NAMES if "Guess(" in (NOTEBOOKS / name).read_text("utf-8")]
BUTTON = ".jupyter-button"
BARE = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""

# Every clock is the page's own, and stops once the change has been painted.
STOPWATCH = """
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
const note = (name) => afterPaint(() => (window[name] ??= performance.now()));
window.delays = [];
let clicked = null;
addEventListener("click", (event) => (window.clickedAt = clicked = event.timeStamp), true);
new MutationObserver((changes) => {
    const answer = ({ target, type }) => target.parentElement?.closest(".tn-stage")
        || (type === "childList" && target.matches(".jupyter-button"));
    if (clicked !== null && changes.some(answer)) {
        const start = clicked;
        clicked = null;
        afterPaint(() => delays.push(performance.now() - start));
    }
    if (changes.some((change) => change.attributeName === "data-open")) note("woken");
    if (window.loaded) return;
    if (document.querySelector(".page-step .tn-surface + *")) note("pictured");
    if (document.querySelector("[data-page=ready], .jupyter-button")) note("loaded");
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""


@contextmanager
def stock_voila():
    with tempfile.TemporaryDirectory() as folder:
        web.write_notebook(Path(folder, "bare.ipynb"), BARE)
        line = [sys.executable, "-m", "voila", folder, "--no-browser", f"--port={web.free_port()}"]
        with web.running(line, r"running at:\s+(\S+)") as (process, log, found):
            yield web.Server(found[1], process, log, Path(folder))


@contextmanager
def timed_page(browser):
    with web.watched_page(browser, reduced_motion="reduce", **web.LAPTOP) as page:
        accept_notice(page).add_init_script(STOPWATCH)
        # Stock Voilà asks a CDN for a font, and draws without it.
        blocker = page.context.new_cdp_session(page)
        blocker.send("Network.enable")
        blocker.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        yield page
        page.problems[:] = [problem for problem in page.problems if "https://" not in problem]


def clock(page, name):
    return page.wait_for_function(f"window.{name}", polling=200).json_value() / 1000


def visit(browser, app, address, then=lambda page: clock(page, "loaded")):
    with timed_page(browser) as page:
        page.goto(app.page_url(address))
        clock(page, "loaded")
        result = then(page)
        kernels = app.kernels()
        if "bare" in address:  # Without this cookie, a closing tab can't stop stock Voilà's kernel.
            page.evaluate("document.cookie = '_xsrf=bare; path=/'")
    psutil.wait_procs(kernels, 10)
    return result


def next_step(page):
    """Until the second step is drawn, and its session has answered."""
    page.evaluate("window.woken = null")
    page.get_by_role("navigation", name="Steps").get_by_role("link").nth(1).click()
    return clock(page, "woken") - clock(page, "clickedAt")


def first_slider(page):
    """Seconds for the first move of a slider."""
    page.get_by_role("button", name="Skip").click()
    sliders = page.locator(".page-widget:has(input[type=range]):has(figure)").last
    sliders.scroll_into_view_if_needed()
    page.wait_for_timeout(2000)
    start = time.perf_counter()
    sliders.locator("input[type=range]").first.press("ArrowLeft")
    settle(sliders)
    return time.perf_counter() - start


def downloaded(browser, app, address):
    """Bytes as they travel, but the socket's before compression."""
    with timed_page(browser) as page:
        frames = web.recorded(page)
        app.open(page, address)
        sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    return sum(sizes) + sum(map(len, frames))


def crowd(browser, app, address, count, within):
    """Each one's wait, in browsers that share this machine with the server."""
    with ExitStack() as stack:
        pages = [stack.enter_context(timed_page(browser)) for _ in range(count)]
        time.sleep(3)
        start = time.time() + 2
        for number, page in enumerate(pages):
            go = "([url, at]) => void setTimeout(() => (location = url), at - Date.now())"
            page.evaluate(go, [app.page_url(address), 1000 * (start + within * number / count)])
        time.sleep(within + 3)
        return [clock(page, "loaded") for page in pages]


def crowd_elsewhere(app, address, count, within):
    """The server's share of that wait: the same requests, with no browser."""

    def arrive(number):
        time.sleep(within * number / count)
        start = time.perf_counter()
        return Visitor(app, address).open(), time.perf_counter() - start

    with ThreadPoolExecutor(count) as pool:
        visitors, waits = zip(*pool.map(arrive, range(count)), strict=True)
    for visitor in visitors:
        visitor.leave()
    return waits


def timed_click(page, selector):
    done = page.evaluate("delays.length")
    page.locator(selector).first.click()
    page.wait_for_function(f"delays.length > {done}", polling=25)


def click_button(page):
    for _ in range(CLICKS):
        timed_click(page, BUTTON)
    return page.evaluate("delays")


def click_board(page, app, secret):
    """Play both seats at random, with no move that would end the game early."""
    game = on_disk(app, secret)
    rng, design = random.Random(0), design_of(game.name)
    while page.evaluate("delays.length") < CLICKS and not game.is_over:
        while page.locator('[data-click="hand-over"]').count():
            timed_click(page, '[data-click="hand-over"]')
        view = game.view(game.to_act[0])
        moves = [move for move in view.legal_moves() if str(move) not in ("no", "call")]
        for target in design.clicks(view, rng.choice(moves)):
            timed_click(page, f'[data-click="{target}"]')
            settle(page)
        game = on_disk(app, secret)
    return page.evaluate("delays")


def main(browser, stock, app):
    workers = psutil.Process(app.process.pid).children
    web.wait_until(
        lambda: workers()[2:] and not any(w.cpu_percent(0.5) for w in workers()), "the kernels", 600
    )
    visit(browser, stock, "bare.ipynb")
    rows = {name: [] for name in ("bare", *STILL, LESSON, PLAY, "picture", "step")}
    for _ in range(ROUNDS):
        rows["bare"].append(visit(browser, stock, "bare.ipynb"))
        for name in (*STILL, LESSON, PLAY):
            rows[name].append(visit(browser, app, name))
        rows["picture"].append(visit(browser, app, LESSON, lambda page: clock(page, "pictured")))
        rows["step"].append(visit(browser, app, LESSON, next_step))
    seconds = {name: median(each) for name, each in rows.items()}

    def report(what, wait):
        print(f"{what}: {wait:.2f} s, {wait / seconds['bare']:.2f}x", flush=True)

    report("One button under stock Voilà", seconds["bare"])
    for name in (*STILL, LESSON, PLAY):
        report(name, seconds[name])
    report("A lesson's first board is visible", seconds["picture"])
    print(f"The next step of a lesson: {1000 * seconds['step']:.0f} ms")
    studies = {name: visit(browser, app, name) for name in STUDIES}
    report(f"An analysis page, the median of {len(studies)}", median(studies.values()))
    report(f"  the slowest, {max(studies, key=studies.get)}", max(studies.values()))
    print(f"  {STUDY}: a slider's first move {visit(browser, app, STUDY, first_slider):.1f} s")
    print(f"A first visit to a lesson: {downloaded(browser, app, LESSON) / MEGABYTE:.2f} MB")
    for what, plan in {
        "30 visitors open a lesson within ten seconds": (LESSON, 30, 10),
        "Ten open an analysis page at once": (STUDY, 10, 0),
    }.items():
        report(f"{what}, the median wait", median(crowd(browser, app, *plan)))
        report("  with their browsers elsewhere", median(crowd_elsewhere(app, *plan)))

    for game in games.NAMES:
        ratios = []
        for seed in range(ROUNDS):
            secret = share(app, games.get(game).new_game(seed=seed), apart=False)["host"]
            address, clicks = (
                f"{game}/play.ipynb?seat={secret}",
                partial(click_board, app=app, secret=secret),
            )
            bare = quantiles(visit(browser, stock, "bare.ipynb", click_button), n=20)[-1]
            ratios.append(
                (ours := quantiles(visit(browser, app, address, clicks), n=20)[-1]) / bare
            )
        report(f"A stored game of {game}", visit(browser, app, address))
        print(
            f"  click to paint, p95: {median(ratios):.2f}x (last {ours:.0f} against {bare:.0f} ms)"
        )


if __name__ == "__main__":
    with stock_voila() as voila, web.serve(eager=True) as server, web.chromium() as chromium:
        main(chromium, voila, server)
