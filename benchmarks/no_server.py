"""A first visit to a lesson on the site, against a one-button notebook under stock Voilà.

Each visit is in a fresh browser profile, and on loopback, so a real network adds its download.
"""

import tempfile
from pathlib import Path
from statistics import median

from pages import LESSON, ROUNDS, clock, stock_voila, timed_page, visit, web

from support.site import UNDER, file_host
from tentacles_nb.hosts.site.build import build

NEXT = "01-offers.html"
FOLLOW = """(href) => {
    window.loaded = null;
    document.body.dataset.page = "leaving";
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""


def first_visit(browser, host):
    """Seconds to each mark, and the megabytes that the host sent."""
    lesson, sizes = host.url + LESSON.replace(".ipynb", ".html"), {}
    with timed_page(browser) as page:
        host.sent = 0
        page.goto(lesson)
        times = {"A lesson's first picture": clock(page, "pictured")}
        times["Its first live board"] = clock(page, "loaded")
        page.wait_for_selector("[data-works-offline]")
        sizes["Downloaded, with all that works offline"] = host.sent / 1e6
        page.evaluate(FOLLOW, NEXT)
        times["The next page"] = clock(page, "loaded") - clock(page, "clickedAt")
    with timed_page(browser) as page:
        host.sent = 0
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # As on plain HTTP.
        page.goto(lesson)
        clock(page, "loaded")
        sizes["Downloaded for the lesson alone"] = host.sent / 1e6
    return times, sizes


def main(root):
    build(root / UNDER, "reef")
    with stock_voila() as stock, file_host(root) as host, web.chromium() as browser:
        visit(browser, stock, "bare.ipynb")
        rounds = [
            (visit(browser, stock, "bare.ipynb"), *first_visit(browser, host))
            for _ in range(ROUNDS)
        ]
    buttons, times, sizes = zip(*rounds, strict=True)
    print(f"One button under stock Voilà: {(button := median(buttons)):.1f} s")
    for name in times[0]:
        seconds = median(each[name] for each in times)
        print(f"{name}: {seconds:.2f} s, {seconds / button:.2f}x")
    for name in sizes[0]:
        print(f"{name}: {max(each[name] for each in sizes):.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
