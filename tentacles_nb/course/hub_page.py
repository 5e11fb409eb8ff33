"""A game's hub, with its pages, the visitor's stars and games, and where to go on; and its door.

Progress stays in the browser, where `progress.js` fills in what depends on it.
"""

import json
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import design_of
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.course.catalogue import exercises, steps
from tentacles_nb.course.pages import HOME, ListedPage, pages
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import PROGRESS, h, join
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.screens.svg import document, use
from tentacles_nb.studio import my_games

ACCEPT = "I am an adult: continue"
_NO_THANKS = h("a", "No thanks", href=f"../{HOME}", cls="tn-plain")
SHELVES = {
    "table": "For game night",
    "unit": "For a class: probability and game AI",
    "study": "Study the game",
}


def door(game: str) -> Session:
    """A game's tile on the root page. It says who the game is for, and leads to its hub."""
    spec = games.get(game)
    audience = f"For adults. {spec.notice}" if spec.notice else "For all ages."
    enter = h("a", f"Go to {spec.title}", href=f"{spec.name}/{HOME}", cls="tn-go")
    body = join(h("p", audience), enter)
    return _fixed(f"{spec.title}: the way in", _card(spec, body), join(_words(spec), body))


def hub(game: str, *, folder: str | None = None) -> Session:
    """All of a game's pages. `folder` leads to them: by default, from the root page."""
    spec, own = games.get(game), pages(game)
    at_root = folder is None
    folder = f"{spec.name}/" if folder is None else folder
    own_games = my_games.my_games(spec.name, folder=folder)
    body = join(_starts(own, folder), own_games, _lessons(own, folder), _shelves(own, folder))
    still = h("ul", [h("li", h("a", p.title, href=folder + p.file), f": {p.blurb}") for p in own])
    if spec.notice:
        cover = button(f"Hide {spec.title} again", None, "tn-quiet", data_cover=spec.name)
        behind = h("div", body, cover, cls="tn-behind", tabindex=-1)
        card = _notice_card(spec) if at_root else _notice_card(spec, _NO_THANKS)
        body = h("div", card, behind, data_gate=spec.name, tabindex=-1)
        still = join(h("p", spec.notice), h("details", h("summary", ACCEPT), still))
    label = f"{spec.title}: lessons and pages"
    return _fixed(label, _card(spec, body), join(_words(spec), still), *my_games.ASSETS)


def _words(spec: GameSpec) -> Markup:
    return join(h("h2", spec.title), h("p", syllabus_of(spec.name).banner.tagline))


def _card(spec: GameSpec, body: Markup) -> Markup:
    _, colour, symbols = syllabus_of(spec.name).banner
    drawn = [use(name, x, y, size, color=paint) for name, x, y, size, paint in symbols]
    emblem = Markup(document("", 300, 110, design_of(spec.name).sprite, drawn))
    banner = h(
        "header",
        h("div", _words(spec)),
        h("div", emblem, cls="tn-emblem", aria_hidden="true"),
        style=f"--banner:{colour}",
    )
    inside = h("div", body, cls="tn-inside")
    return h("section", banner, inside, id=spec.name, cls="tn-game", aria_label=spec.title)


def reset_button(game: str | None = None) -> Session:
    """Says where progress is kept, and offers to forget that of one game, or of all."""
    words = "Your stars are kept in this browser, and nowhere else. "
    prefix = f"{games.get(game).name}/" if game else ""
    reset = button("Reset my progress", None, "tn-quiet", data_reset=prefix)
    return _fixed("Reset", h("p", words, reset, cls="tn-footnote"), h("p", words))


def notice(game: str) -> Session:
    """A game's notice. The rest of the page waits until it is accepted."""
    spec = games.get(game)
    card = _notice_card(spec, _NO_THANKS)
    still = h("blockquote", h("strong", "For adults."), " ", spec.notice)
    return _fixed(spec.notice, h("div", card, cls="tn-gate", data_gate=spec.name), still)


def _notice_card(game: GameSpec, *choices: Markup) -> Markup:
    accept = button(ACCEPT, None, "tn-go", data_accept=game.name)
    return h(
        "div", h("h2", "For adults"), h("p", game.notice), row(accept, choices), cls="tn-notice"
    )


def _fixed(label: str, html: Markup, still: Markup, *more: str) -> Session:
    assets = "course/course.css", PROGRESS, *more
    return shown(
        Session(Fixed(f"<{label}>", h("div", html, cls="tn-course"), *assets, still=still))
    )


def _starts(own: Sequence[ListedPage], folder: str) -> Markup:
    tonight, play = (page for page in own if page.section == "start")
    lessons = [page for page in own if page.section == "lessons"]
    named = {exercise.id: exercise for exercise in exercises(tonight.game)}
    stops = [
        {"id": id, "title": named[id].title, "href": f"{folder}{page.file}#{named[id].anchor}"}
        if id in named
        else {"id": id, "title": page.title, "href": folder + page.file}
        for page in (tonight, *lessons)
        for id in steps(page)
    ]
    begin = "Learn to play in 15 minutes"
    go_on = h(
        "a",
        begin,
        href=folder + tonight.file,
        cls="tn-go",
        data_go_on=json.dumps(stops),
        data_begin=begin,
        data_first=folder + tonight.file,
        data_after=folder + play.file,
    )
    return h(
        "div",
        go_on,
        h("a", "Play a game", href=folder + play.file, cls="tn-plain"),
        cls="tn-starts",
    )


def _lessons(own: Sequence[ListedPage], folder: str) -> Markup:
    tiles = [
        h(
            "a",
            h("i", int(page.name[:2]) or "▶", aria_hidden="true"),
            h("b", page.title),
            h("span", page.blurb),
            h("small", data_stars=" ".join(steps(page))),
            href=folder + page.file,
        )
        for page in own
        if steps(page)
    ]
    return join(h("h3", "Lessons", id="lessons"), h("div", tiles, cls="tn-lessons"))


def _shelves(own: Sequence[ListedPage], folder: str) -> Markup:
    shelves = []
    for section, heading in SHELVES.items():
        links = [
            h("a", p.title, href=folder + p.file, title=p.blurb)
            for p in own
            if p.section == section
        ]
        if links:
            shelves.append(h("div", h("h3", heading), h("ul", [h("li", link) for link in links])))
    return h("div", shelves, cls="tn-shelves")
