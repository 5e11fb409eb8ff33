"""Each control that a walk through a page meets is pressed twice, with the page's clock stopped."""

from difflib import unified_diff

import pytest

from support.boards import STOP_THE_CLOCK, click
from support.course import accept_notice

CONTROLS = "#page :is(button, summary, a[data-next]):not(:disabled, .tn-upload, [data-repeat])"
COMPILING = 180_000
# Nothing is compared until the bots and the coach have done all that they will.
QUIET = """!document.querySelector(`.tn-hint progress, .tn-review progress,
    [data-waiting] .tn-playing, .tn-surface:is([data-asking], [data-busy])`)"""
# The next control that hasn't been pressed, by its kind: one spot stands for them all.
NEXT = """([controls, pressed]) => {
    for (const control of document.querySelectorAll(controls)) {
        const kind = (control.dataset.click ?? control.ariaLabel ?? control.textContent)
            .replace(/:.*|\\d.*/s, "");
        if (pressed.includes(kind) || !control.checkVisibility()) continue;
        control.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const point = [x + width / 2, y + height / 2];
        if (control.contains(document.elementFromPoint(...point)))
            return [kind, point, control.ariaPressed !== null];
    }
}"""
STATE = """() => [location.href, JSON.stringify(localStorage),
    ...[...document.querySelectorAll("#page input")].map((input) => input.value),
    document.querySelector("#page").innerText]"""


def state(page):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    page.wait_for_function(QUIET, timeout=COMPILING)
    return page.evaluate(STATE)


def wrong_presses(app, page, address):
    accept_notice(page).add_init_script(STOP_THE_CLOCK)
    page.on("dialog", lambda dialog: dialog.accept())
    app.open(page, address)
    # The workshop's report fills in by itself, whatever is pressed, and a replay is spoken once.
    passing = '.tn-headlines > *, [data-pane="report"] > *, .tn-surface > [aria-live]'
    page.add_style_tag(content=f"{passing} {{ display: none !important }}")
    if address == "consentacle/play.ipynb":  # Its bot moves while it is your move too.
        click(page, "start:together")
        page.evaluate("clock += 1000")
    pressed, wrong = [], []
    while control := page.evaluate(NEXT, [CONTROLS, pressed]):
        kind, point, toggles = control
        pressed.append(kind)
        states = [state(page)]
        page.mouse.click(*point)
        states.append(state(page))
        page.mouse.click(*point)
        if (now := state(page)) not in states and not toggles:
            *earlier, twice = ("\n".join(each).splitlines() for each in (*states, now))
            wrong += [kind, *(line for each in earlier for line in unified_diff(each, twice, n=0))]
        page.mouse.move(0, 0)
    assert len(pressed) > 3
    return wrong


@pytest.mark.parametrize(
    "address",
    [
        "reef/01-offers.ipynb",
        "reef/play.ipynb",
        "reef/workshop.ipynb",
        "reef/replay.ipynb",
        "reef/puzzles.ipynb",
        "consentacle/play.ipynb",
    ],
)
def test_a_second_press_does_nothing_or_takes_back_the_first(app, new_page, address):
    wrong = wrong_presses(app, new_page(reduced_motion="reduce"), address)
    assert not wrong, "\n".join(wrong)
