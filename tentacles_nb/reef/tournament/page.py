"""The standings, who beat whom, the faults and the files, with every game's record."""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable

from markupsafe import Markup

from tentacles_nb.analysis import Estimate, Tournament
from tentacles_nb.analysis.simulation.runs import stopped_early
from tentacles_nb.analysis.tournaments.results import PageMaker
from tentacles_nb.core.fields import LONGEST_NAME
from tentacles_nb.core.words import counted
from tentacles_nb.reef.board import art
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.rules import TITLE
from tentacles_nb.reef.telling import describe
from tentacles_nb.screens.html import asset, h, join

_HERE = "reef/tournament"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def page(result: Tournament) -> str:
    standings, games = result.standings, sum(map(len, result.runs.values()))
    bots, title = list(standings), f"{TITLE} tournament"
    parts = {
        "Standings": _standings(result),
        "Who beat whom": _crosstable(result, bots),
        "Faults": result.faults and _faults(result, bots),
        "Files": result.files() and _files(result),
    }
    sections = {f"part-{n}": item for n, item in enumerate(parts.items()) if item[1]}
    head = join(
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        Markup('<meta http-equiv="Content-Security-Policy" content="{}">').format(_POLICY),
        h("title", title),
        h("style", Markup(asset(f"{_HERE}/page.css"))),
    )
    top = h(
        "header",
        art.octopus(0),
        h("div", h("h1", title), h("p", f"{len(bots)} bots, {games:,} games")),
        h("nav", [h("a", name, href=f"#{key}") for key, (name, _) in sections.items()]),
    )
    # No text of a pupil's may end the element that holds it.
    data = json.dumps(_data(result, bots), separators=(",", ":")).replace("<", "\\u003c")
    body = join(
        h("div", Markup(asset(art.SPRITE)), cls="sprite", aria_hidden=True),
        top,
        h("main", [h("section", h("h2", n), part, id=key) for key, (n, part) in sections.items()]),
        _viewer(),
        h("script", Markup(data), type="application/json", id="data"),
        h("script", [Markup(asset(f"{_HERE}/{n}.js")) for n in ("steps", "page")], type="module"),
    )
    return f"<!doctype html>{h('html', h('head', head), h('body', body), lang='en')}"


def _standings(result: Tournament) -> Markup:
    standings = result.standings
    rows = [
        h(
            "li",
            h("span", 1 + sum(other > share for other in standings.values()), cls="place"),
            h("a", h("bdi", bot), href=f"#bot-{number}", cls="name"),
            _interval(share),
            h(
                "span",
                h("b", f"{share.value:.0%}"),
                h("small", f" {100 * share.low:.0f} to {100 * share.high:.0f}"),
                cls="share",
            ),
            h(
                "span",
                [h("span", remark) for remark in result.remarks(bot)],
                cls="remarks borrows" if bot in result.borrowed else "remarks",
            ),
        )
        for number, (bot, share) in enumerate(standings.items())
    ]
    about = (
        "Each bar is a bot's share of the wins, and a tie is half a win. The line at its end is "
        "the 95% interval. Where two lines overlap, more games could change the order. "
        "Choose a name to watch that bot's games."
    )
    return join(
        h("ol", rows, cls="standings"),
        h("p", " ".join([about, *stopped_early(result.runs.values())])),
    )


def _interval(share: Estimate) -> Markup:
    line = h("i", style=f"left:{share.low:.2%};width:{share.high - share.low:.2%}")
    return h("span", h("b", style=f"width:{share.value:.2%}"), line, cls="bar", aria_hidden=True)


def _crosstable(result: Tournament, bots: list[str]) -> Markup:
    def cell(a: int, b: int) -> Markup:
        if a == b:
            return h("td")
        share = result.result(bots[a], bots[b]).value
        label = f"{bots[a]} won {share:.0%} against {bots[b]}"
        link = h("a", f"{100 * share:.0f}", href=f"#bot-{a}-{b}", title=label, aria_label=label)
        shade = f"--part:{abs(share - 0.5):.0%}"
        return h("td", link, cls="won" if share > 0.5 else "lost", style=shade)

    numbers = range(len(bots))
    head = h("tr", h("td"), [h("th", h("span", h("bdi", bot)), scope="col") for bot in bots])
    rows = [
        h("tr", h("th", h("bdi", bots[a]), scope="row"), [cell(a, b) for b in numbers])
        for a in numbers
    ]
    about = "The percentage of games that each row won against each column. Choose one to watch."
    return join(
        h("p", about), h("div", h("table", h("thead", head), h("tbody", rows)), cls="cross")
    )


def _faults(result: Tournament, bots: list[str]) -> Markup:
    places = defaultdict[str, defaultdict[str, list[str]]](lambda: defaultdict(list))
    for fault in result.faults:
        first, second = map(bots.index, fault.seats)
        places[fault.bot][fault.cause].append(f"#game-{first}-{second}-{fault.game}-{fault.move}")
    return _terms(
        (
            bot,
            [
                join(cause, " ", h("a", f"{counted(len(links), 'game')}: see one", href=links[0]))
                for cause, links in sorted(causes.items(), key=lambda item: -len(item[1]))
            ],
        )
        for bot, causes in places.items()
    )


def _files(result: Tournament) -> Markup:
    return _terms((file, [words]) for file, words in result.files().items())


def _terms(terms: Iterable[tuple[str, Iterable[str]]]) -> Markup:
    return h(
        "dl", [h("div", h("dt", h("bdi", t)), [h("dd", x) for x in lines]) for t, lines in terms]
    )


def _viewer() -> Markup:
    buttons = {
        "start": "Start",
        "back": "Back",
        "play": "Play",
        "next": "Next",
        "offer": "Next offer",
        "end": "End",
        "save": "Save record",
    }
    replay = h(
        "div",
        h("div", id="reef", role="group", aria_label="The reef"),
        h(
            "div",
            h("div", id="players"),
            h("p", id="told", role="status"),
            h("input", type="range", id="move", min=0, aria_label="Move"),
            h("div", [h("button", words, id=key) for key, words in buttons.items()], cls="buttons"),
            h("p", "You see every critter. Those on blue are face down for the bots.", cls="note"),
        ),
        id="replay",
    )
    top = h(
        "div", h("h2", id="heading"), h("a", "All games", id="up"), h("button", "Close", id="close")
    )
    return h("dialog", top, h("div", id="games"), replay, aria_labelledby="heading")


def _data(result: Tournament, bots: list[str]) -> dict[str, object]:
    """A seating's records are packed together, and unpacked only when one is watched."""
    causes = defaultdict[tuple[object, int], list[str]](list)
    for fault in result.faults:
        causes[fault.seats, fault.game].append(f"{fault.bot} forfeits. {fault.cause}")
    seatings = {}
    for seats, run in result.runs.items():
        names = [name[:LONGEST_NAME] for name in seats]
        records = [run.record(game) | {"names": names} for game in range(len(run))]
        packed = zlib.compress(json.dumps(records, separators=(",", ":")).encode())
        seatings["-".join(str(bots.index(bot)) for bot in seats)] = {
            "scores": run.scores.tolist(),
            "wins": [run.wins(seat).tolist() for seat in range(len(seats))],
            "faults": [" ".join(causes.get((seats, game), ())) for game in range(len(run))],
            "records": b64encode(packed).decode(),
        }
    deck = next(iter(result.runs.values())).game(0).view(None).deck  # type: ignore[attr-defined]
    return {
        "bots": bots,
        "seatings": seatings,
        "critters": {
            str(c): {"words": describe(c), "up": art.card(c), "down": art.card(c, faint=True)}
            for c in sorted(set(deck))
        },
        "tentacles": {colour: art.tentacle(colour) for colour in COLOURS},
        "paint": art.PAINT,
        "octopuses": [art.octopus(player) for player in range(2)],
    }


PAGE: PageMaker = page
