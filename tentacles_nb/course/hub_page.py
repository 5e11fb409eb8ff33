"""A game's hub, with where to go on, the visitor's games, and every page; and its door.

Progress stays in the browser, where `progress.js` and `hub.js` fill in what depends on it.
"""

import json
import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import design_of
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.course.catalogue import exercises, steps, tasks
from tentacles_nb.course.contents import ADDED, Contents
from tentacles_nb.course.navigation import contents_here
from tentacles_nb.course.pages import HOME, ListedPage, link_to
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import PROGRESS, h, join
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.screens.svg import document, use
from tentacles_nb.studio import my_games

ACCEPT = "I am an adult: continue"
_NO_THANKS = h("a", "No thanks", href=f"../{HOME}", cls="tn-plain")
_FOR_ALL = "Learn it in 15 minutes, play it with friends or bots, or teach a class with it."
SHELVES = {
    "table": "For game night",
    "unit": "For a class: probability and game AI",
    "results": "For your teacher",
    "study": "Study the game",
}


class Tile(NamedTuple):
    page: ListedPage
    href: str
    stars: Sequence[str]  # The ids of its exercises,
    code: Sequence[str]  # apart from these, whose answer is code.


def door(game: str) -> Session:
    """A game's tile on the root page. It says who the game is for, and leads to its hub."""
    spec = games.get(game)
    who = "For adults." if spec.notice else "For all ages."
    audience = h("p", h("b", who), " ", spec.notice or _FOR_ALL)
    enter = h("a", f"Go to {spec.title}", href=f"{spec.name}/{HOME}", cls="tn-go")
    card = _card(spec, "h2", h("div", audience, enter, cls="tn-inside"), "tn-door")
    return _fixed(f"{spec.title}: the way in", card, join(_words(spec, "h2"), audience, enter))


def hub(game: str, *, folder: str | None = None) -> Session:
    """All of a game's pages. `folder` leads to them: by default, from the root page."""
    spec, found = games.get(game), contents_here(games.get(game).name)
    at_root = folder is None
    folder = f"{spec.name}/" if folder is None else folder
    tiles = [_tile(page, found, folder) for page in found.listed]
    own_games = my_games.my_games(spec.name, folder=folder)
    body = join(_starts(tiles), _troubles(found), own_games, _shelves(tiles, found.title))
    links = [h("li", h("a", t.page.title, href=t.href), f": {t.page.blurb}") for t in tiles]
    still = h("ul", links)
    if spec.notice:
        cover = button(f"Hide {spec.title} again", None, "tn-quiet", data_cover=spec.name)
        behind = h("div", body, cover, cls="tn-behind", tabindex=-1)
        card = _notice_card(spec) if at_root else _notice_card(spec, _NO_THANKS)
        body = h("div", card, behind, data_gate=spec.name, tabindex=-1)
        still = join(h("p", spec.notice), h("details", h("summary", ACCEPT), still))
    level = "h2" if at_root else "h1"
    page = _card(spec, level, h("div", body, cls="tn-inside"), "tn-hub")
    label, assets = f"{spec.title}: lessons and pages", (*my_games.ASSETS, "course/hub.js")
    return _fixed(label, page, join(_words(spec, level), still), *assets)


def _tile(page: ListedPage, found: Contents, folder: str) -> Tile:
    href = posixpath.normpath(folder + link_to(page.path, page.game))
    if own := found.own.get(page):
        return Tile(page, href, own.stars, own.code)
    written = [task for task in tasks(page.game) if task.lesson == page.name]
    by_hand = [task.id for task in written if task.kind != "function"]
    code = [task.id for task in written if task.kind == "function"]
    return Tile(page, href, [*steps(page), *by_hand], code)


def _words(spec: GameSpec, level: str) -> Markup:
    return join(h(level, spec.title), h("p", syllabus_of(spec.name).banner.tagline))


def _card(spec: GameSpec, level: str, inside: Markup, cls: str) -> Markup:
    _, colour, symbols = syllabus_of(spec.name).banner
    drawn = [use(name, x, y, size, color=paint) for name, x, y, size, paint in symbols]
    emblem = Markup(document("", 300, 110, design_of(spec.name).sprite, drawn))
    banner = h(
        "header",
        h("div", _words(spec, level)),
        h("div", emblem, cls="tn-emblem", aria_hidden="true"),
    )
    about = {"id": spec.name, "aria_label": spec.title, "style": f"--banner:{colour}"}
    return h("section", banner, inside, cls=f"tn-game {cls}", **about)


def reset_button(game: str | None = None) -> Session:
    """Says where progress is kept, and offers to forget that of one game, or of all."""
    words = "Your stars are kept in this browser, and nowhere else. "
    prefix = f"{games.get(game).name}/" if game else ""
    reset = button("Reset my progress", None, "tn-quiet", data_reset=prefix)
    return _fixed("Reset", h("div", h("span", words), reset, cls="tn-footnote"), h("p", words))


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


def _starts(tiles: Sequence[Tile]) -> Markup:
    """The next thing to do, which hub.js picks from the stops, and a game."""
    course = [t for t in tiles if t.page.section in (ADDED, "start", "lessons") and t.stars]
    play = next((tile for tile in tiles if tile.page.name == "play"), None)
    playing = play and _start("Play a game", play.page.blurb, play.href, "tn-play-now")
    if not course:
        return h("div", playing, cls="tn-starts")
    first = course[0]
    named = {exercise.id: exercise for exercise in exercises(first.page.game)}
    stops = [
        (id, named[id].title, tile.page.title, f"{tile.href}#{named[id].anchor}")
        if id in named
        else (id, tile.page.title, tile.page.blurb, tile.href)
        for tile in course
        for id in tile.stars
    ]
    is_ours = first.page.section == "start"
    begin = "Learn to play in 15 minutes" if is_ours else f"Start with {first.page.title}"
    ends = [(begin, first.page.blurb, first.href)]
    ends.append(("Every lesson is done", "Go back for any stars that are left.", "#lessons"))
    go_on = _start(*ends[0], "tn-go-on", data_stops=json.dumps(stops), data_ends=json.dumps(ends))
    return h("div", go_on, playing, cls="tn-starts")


def _start(title: str, words: str, href: str, cls: str, **more: str) -> Markup:
    return h("a", h("b", title), h("span", words), href=href, cls=cls, **more)


def _troubles(found: Contents) -> object:
    lines = [h("li", trouble) for trouble in found.troubles]
    words = h("b", "For the teacher: something in this folder needs mending.")
    return lines and h("div", words, h("ul", lines), cls="tn-troubles", role="alert")


def _shelves(tiles: Sequence[Tile], added: str) -> Markup:
    shelves: list[Markup] = []
    for section, heading in {ADDED: added, "lessons": "Lessons", **SHELVES}.items():
        sections = ("start", section) if section == "lessons" else (section,)
        here = [tile for tile in tiles if tile.page.section in sections]
        here = [tile for tile in here if tile.page.section != "start" or tile.stars]
        if here:
            # The header's link to the lessons leads to the first shelf.
            title = h("h2", heading, id=None if shelves else "lessons")
            links = [_link(tile, number) for number, tile in enumerate(here, 1)]
            shelves.append(h("section", title, h("div", links), cls=f"tn-shelf {section}"))
    return join(shelves)


def _link(tile: Tile, place: int) -> Markup:
    page, ids = tile.page, {"data_stars": " ".join(tile.stars), "data_code": " ".join(tile.code)}
    number = {ADDED: place, "start": "▶", "lessons": page.name[:2].lstrip("0")}.get(page.section)
    return h(
        "a",
        number and h("i", number, aria_hidden="true"),
        h("div", h("b", page.title), h("span", page.blurb)),
        h("small", **ids) if tile.stars or tile.code else None,
        href=tile.href,
    )
