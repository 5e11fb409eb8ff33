"""The hub: a card for each game, with its pages, the visitor's stars and where to go on."""

import json

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import design_for
from tentacles_nb.boards.html import h, join
from tentacles_nb.boards.svg import document, use
from tentacles_nb.course.catalogue import exercises, steps
from tentacles_nb.course.pages import Page, pages
from tentacles_nb.course.panel import Panel, notice_card, notice_text

SHELVES = {"table": "For game night", "study": "Study the game"}


def hub(game: str) -> Panel:
    """A game's part of the front page, behind its notice if it has one."""
    own = [page for page in pages() if page.game == game]
    subject, title = games.part(game, "course", "subject"), games.title(game)
    body = join(_starts(own), _lessons(own), _shelves(own))
    still = h("ul", [h("li", h("a", p.title, href=p.path), f": {p.blurb}") for p in own])
    if warning := notice_text(game):
        cover = h("button", f"Hide {title} again", cls="tn-quiet", data_cover=game)
        body = h("div", notice_card(game), h("div", body, cover, cls="tn-behind"), data_gate=game)
        still = join(h("p", warning), h("details", h("summary", "I am an adult: continue"), still))
    words = h("div", h("h2", title), h("p", subject.TAGLINE))
    banner = h("header", words, _emblem(game), style=f"--banner:{subject.BANNER}")
    return Panel(
        h("section", banner, h("div", body, cls="tn-inside"), cls="tn-game", aria_label=title),
        label=f"{title}: lessons and pages",
        still=join(h("h2", title), h("p", subject.TAGLINE), still),
    )


def reset_button() -> Panel:
    """Says where progress is kept, and offers to forget it."""
    words = "Your stars are kept in this browser, and nowhere else. "
    reset = h("button", "Reset my progress", cls="tn-quiet", data_reset="stars")
    return Panel(h("p", words, reset, cls="tn-footnote"), label="Reset", still=h("p", words))


def _emblem(game: str) -> Markup:
    symbols = games.part(game, "course", "subject").EMBLEM
    drawn = [use(name, x, y, size, color=colour) for name, x, y, size, colour in symbols]
    picture = Markup(document("", 300, 110, design_for(game).sprite, drawn))
    return h("div", picture, cls="tn-emblem", aria_hidden="true")


def _starts(own: list[Page]) -> Markup:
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


def _lessons(own: list[Page]) -> Markup:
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


def _shelves(own: list[Page]) -> Markup:
    shelves = []
    for section, heading in SHELVES.items():
        links = [h("a", p.title, href=p.path, title=p.blurb) for p in own if p.section == section]
        shelves.append(h("div", h("h3", heading), h("ul", [h("li", link) for link in links])))
    return h("div", shelves, cls="tn-shelves")
