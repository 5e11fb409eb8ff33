"""The site's time to a first board, against a one-button notebook under stock Voilà.

Each visit is in a fresh browser profile, and on loopback, so a real network adds its download.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from pages import LESSON, MEGABYTE, stock_voila, visit, web

from support.site import UNDER, cut_off_page, file_server
from tentacles_nb.hosts.site.build import build

ROUNDS = 3


def browser_seconds():
    """The processor time of the pages that are open, which a busy machine doesn't stretch."""
    family = psutil.Process().children(recursive=True)
    return sum(
        sum(each.cpu_times()[:2]) for each in family if "--type=renderer" in str(each.cmdline())
    )


def first_visit(browser, address, folder):
    """Wall and processor seconds to each mark, and the bytes that it took."""
    marks, files = {}, set()

    def mark(name, selector, start):
        page.locator(selector).first.wait_for(timeout=300_000)
        marks[name] = time.perf_counter() - start, browser_seconds()

    with cut_off_page(browser, **web.LAPTOP) as page:
        page.context.on("request", lambda request: files.add(request.url.partition("?")[0]))
        start = time.perf_counter()
        page.goto(address)
        mark("The hub", ".tn-lessons", start)
        start = time.perf_counter()
        page.locator(f'.tn-lessons a[href$="{LESSON}"]').click()
        mark("A lesson's first picture", ".jp-OutputArea img", start)
        mark("Its first live board", ".jp-OutputArea .tn-surface[data-serial]", start)
    fetched = [folder / url.removeprefix(address) for url in files if url.startswith(address)]
    return marks, sum(file.stat().st_size for file in fetched if file.is_file())


def main(root):
    size = build(root / UNDER, "reef")
    with stock_voila() as stock, file_server(root) as address, web.chromium() as browser:
        visit(browser, stock, "bare.ipynb")
        rounds = [
            (visit(browser, stock, "bare.ipynb"), *first_visit(browser, address, root / UNDER))
            for _ in range(ROUNDS)
        ]
    buttons, marks, fetched = zip(*rounds, strict=True)
    print(f"One button under stock Voilà: {(button := median(buttons)):.1f} s")
    for name in marks[0]:
        wall, processor = map(median, zip(*(each[name] for each in marks), strict=True))
        print(f"{name}: {wall:.1f} s, {wall / button:.2f}x; {processor:.1f} processor seconds")
    print(f"Fetched {max(fetched) / MEGABYTE:.0f} MB of {size / MEGABYTE:.0f}, uncompressed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
