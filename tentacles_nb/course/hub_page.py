"""The hub: a card for each game, with its pages, the visitor's stars and where to go on.

Progress stays in the browser, where `progress.js` fills in what depends on it.
"""

import json
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import design_of
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.course.catalogue import exercises, steps
from tentacles_nb.course.pages import HOME, Page, pages
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import PROGRESS, h, join
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.surface import Surface
from tentacles_nb.screens.svg import document, use

ACCEPT = "I am an adult: continue"
SHELVES = {
    "table": "For game night",
    "unit": "For a class: probability and game AI",
    "study": "Study the game",
}


def hub(game: str) -> Surface:
    """A game's part of the front page, behind its notice if it has one."""
    spec, own = games.get(game), pages(game)
    tagline, colour, symbols = syllabus_of(spec.name).banner
    body = join(_starts(own), _lessons(own), _shelves(own))
    still = h("ul", [h("li", h("a", p.title, href=p.path), f": {p.blurb}") for p in own])
    if spec.notice:
        cover = button(f"Hide {spec.title} again", None, "tn-quiet", data_cover=spec.name)
        behind = h("div", body, cover, cls="tn-behind", tabindex=-1)
        body = h("div", _notice_card(spec), behind, data_gate=spec.name, tabindex=-1)
        still = join(h("p", spec.notice), h("details", h("summary", ACCEPT), still))
    drawn = [use(name, x, y, size, color=paint) for name, x, y, size, paint in symbols]
    emblem = Markup(document("", 300, 110, design_of(spec.name).sprite, drawn))
    words = join(h("h2", spec.title), h("p", tagline))
    banner = h(
        "header",
        h("div", words),
        h("div", emblem, cls="tn-emblem", aria_hidden="true"),
        style=f"--banner:{colour}",
    )
    card = h(
        "section",
        banner,
        h("div", body, cls="tn-inside"),
        id=spec.name,
        cls="tn-game",
        aria_label=spec.title,
    )
    return _fixed(f"{spec.title}: lessons and pages", card, join(words, still))


def reset_button() -> Surface:
    """Says where progress is kept, and offers to forget it."""
    words = "Your stars are kept in this browser, and nowhere else. "
    reset = button("Reset my progress", None, "tn-quiet", data_reset="stars")
    return _fixed("Reset", h("p", words, reset, cls="tn-footnote"), h("p", words))


def notice(game: str) -> Surface:
    """A game's notice. The rest of the page waits until it is accepted."""
    spec = games.get(game)
    card = _notice_card(spec, h("a", "No thanks", href=HOME, cls="tn-plain"))
    still = h("blockquote", h("strong", "For adults."), " ", spec.notice)
    return _fixed(spec.notice, h("div", card, cls="tn-gate", data_gate=spec.name), still)


def _notice_card(game: GameSpec, *choices: Markup) -> Markup:
    accept = button(ACCEPT, None, "tn-go", data_accept=game.name)
    return h(
        "div", h("h2", "For adults"), h("p", game.notice), row(accept, choices), cls="tn-notice"
    )


def _fixed(label: str, html: Markup, still: Markup) -> Surface:
    assets = "course/course.css", PROGRESS
    return Surface(Fixed(f"<{label}>", h("div", html, cls="tn-course"), *assets, still=still))


def _starts(own: Sequence[Page]) -> Markup:
    tonight, play = (page for page in own if page.section == "start")
    lessons = [page for page in own if page.section == "lessons"]
    named = {exercise.id: exercise for exercise in exercises(tonight.game)}
    stops = [
        {"id": id, "title": named[id].title, "href": f"{page.path}#{named[id].anchor}"}
        if id in named
        else {"id": id, "title": page.title, "href": page.path}
        for page in (tonight, *lessons)
        for id in steps(page)
    ]
    begin = "Learn to play in 15 minutes"
    go_on = h(
        "a",
        begin,
        href=tonight.path,
        cls="tn-go",
        data_go_on=json.dumps(stops),
        data_begin=begin,
        data_first=tonight.path,
        data_after=play.path,
    )
    return h("div", go_on, h("a", "Play a game", href=play.path, cls="tn-plain"), cls="tn-starts")


def _lessons(own: Sequence[Page]) -> Markup:
    tiles = [
        h(
            "a",
            h("i", int(page.name[:2]) or "▶", aria_hidden="true"),
            h("b", page.title),
            h("span", page.blurb),
            h("small", data_stars=" ".join(steps(page))),
            href=page.path,
        )
        for page in own
        if steps(page)
    ]
    return join(h("h3", "Lessons"), h("div", tiles, cls="tn-lessons"))


def _shelves(own: Sequence[Page]) -> Markup:
    shelves = []
    for section, heading in SHELVES.items():
        links = [h("a", p.title, href=p.path, title=p.blurb) for p in own if p.section == section]
        if links:
            shelves.append(h("div", h("h3", heading), h("ul", [h("li", link) for link in links])))
    return h("div", shelves, cls="tn-shelves")
