"""The Consentacle board: prompts, the steps played out one by one, and the outcome."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from markupsafe import Markup

from tentacles_nb.boards.design import BoardDesign, Stage
from tentacles_nb.consentacle.board import art, clicks
from tentacles_nb.consentacle.board.clicks import OwnOverlay, Picks
from tentacles_nb.consentacle.board.layout import ConsentacleLayout
from tentacles_nb.consentacle.board.picture import picture
from tentacles_nb.consentacle.cards import STEPS, title
from tentacles_nb.consentacle.moves import SIGNALS, Move
from tentacles_nb.consentacle.outcome import TOTALS
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.view import View
from tentacles_nb.core import protocol
from tentacles_nb.core.words import counted, listed
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.screen import Motion

STEP_SECONDS = 1.1
_WAITING = {
    "consent": "say whether they want to play",
    "redraw": "keep or redraw",
    "play": "put a card down",
    "confirm": "say go or withdraw",
    "split": "propose a division",
}


class ConsentacleDesign(BoardDesign[View, Event, Picks]):
    css = art.CSS
    sprite = art.SPRITE
    keys = "1 to 5 choose a card and P plays it. G is go and W withdraws."
    no_picks = Picks()
    anytime: Mapping[str, str] = {"stop": "stop unnamed"}

    def click(self, view: View, picks: Picks, target: str) -> tuple[Picks, Move | None]:
        return clicks.click(view, picks, target)

    def clicks(self, view: View, move: protocol.Move | str) -> list[str]:
        return clicks.clicks(view, view.check(move))

    def draw(self, view: View, overlay: OwnOverlay, bar: Markup) -> Markup:
        return ConsentacleLayout(self, view, overlay).draw(bar)

    def picture(self, view: View, overlay: OwnOverlay) -> str:
        return picture(view, overlay)

    def prompt(self, view: View, overlay: OwnOverlay) -> str:
        if view.is_over:
            return view.tell(view.log_since(view.log_size - 1)[0], overlay.names)
        if view.player is None or view.player not in view.to_act:
            names = listed(overlay.names[player] for player in view.to_act)
            return f"Waiting for {names} to {_WAITING[view.public.phase]}."
        return f"{overlay.names[view.player]}, {_advice(view, overlay.picks)}"

    def ending(self, view: View, names: Sequence[str]) -> Markup:
        outcome = view.outcome
        if outcome is None:
            headline = h("div", "Not this time", cls="tn-headline")
            return join(headline, h("div", "It takes two yeses, and no is always a fine answer."))
        bands = [h("span", r.span, cls=classes(here=r is outcome.total)) for r in TOTALS]
        readings = [
            h(
                "div",
                h("b", f"{name}, with {score} Satisfaction: {reading.title}"),
                h("div", reading.text),
            )
            for name, score, reading in zip(names, view.scores, outcome.balance, strict=True)
        ]
        stopped = view.public.ended_by == "stop"
        return join(
            stopped and h("div", "The game stops here, and here is a good place to stop."),
            h(
                "div",
                f"{sum(view.scores)} Satisfaction together: {outcome.total.title}",
                cls="tn-headline",
            ),
            h("div", outcome.total.text),
            h("div", bands, cls="cs-bands", aria_hidden="true"),
            h("div", readings, cls="cs-readings"),
            h("div", "Nobody wins or loses. Talk it over: when did you feel most understood?"),
        )

    def lead_in(self, before: View, view: View, overlay: OwnOverlay) -> list[Stage[View]]:
        stages = []
        for event in overlay.fresh:
            if event.kind in ("step", "paid") and event.tokens:
                public = before.public._replace(tokens=event.tokens, to_act=())
                step = f"Step {STEPS.index(event.words[0]) + 1}. " if event.kind == "step" else ""
                caption = step + view.tell(event, overlay.names)
                shown = replace(before, public=public)
                stages.append(Stage(shown, caption, _flights(event), STEP_SECONDS))
        return stages

    def motions(self, view: View, events: Sequence[Event]) -> list[Motion]:
        return [
            Motion(f"trust {event.player}", "tray", art.TRUST[event.player], event.amounts[0])
            for event in events
            if event.kind in ("withdraw", "reveal", "use") and event.player is not None
        ]

    def headline(self, events: Sequence[Event]) -> Sequence[Event]:
        told = [e for e in events if e.kind in ("cards", "divide", "step", "paid", "final")]
        return told or events[:1]

    def unneeded(
        self, view: View, moves: Sequence[tuple[int, protocol.Move | str]], rules: Set[str]
    ) -> set[str]:
        kinds = {str(move).split()[0] for _, move in moves}
        of_hands = bool(kinds & {"play", "suggest", "signal", "keep", "redraw", "reveal", "use"})
        useless = {
            "hand": not of_hands,
            "their hand": not kinds & {"play", "suggest"} or view.public.mode != "practice",
            "pool": not kinds & {"go", "split", "withdraw"} and not any(view.pool),
        }
        return {part for part, unused in useless.items() if unused}

    def log_line(self, view: View, event: Event, overlay: OwnOverlay) -> str:
        # The engine deals at once, but at a table the asking comes first.
        agreed = view.public.phase != "consent" and view.public.ended_by != "no"
        return view.tell(event, overlay.names) if agreed or event.at else ""

    def is_private(self, view: View) -> bool:
        return view.public.mode != "practice"

    def lingers(self, event: Event) -> bool:
        return event.kind == "redraw"

    def can_wait(self, move: protocol.Move) -> bool:
        return move.kind == "play"


def _flights(event: Event) -> list[Motion]:
    if event.kind == "paid":
        return [Motion("tray", f"kept {event.player}", art.SATISFACTION, event.amounts[0])]
    flights = []
    for p, count in enumerate(event.amounts):
        flights += {
            "build": [Motion("tray", f"trust {p}", art.TRUST[p], count)],
            "share": [Motion(f"trust {p}", f"pool {p}", art.TRUST[p], count)],
            "create": [Motion(f"pool {q}", "pool 2", art.TRUST[q], count) for q in (0, 1)],
            "take": [Motion("pool 2", f"kept {p}", art.SATISFACTION, count)],
            "more": [
                Motion(f"kept {p}", "tray", art.SATISFACTION, min(count, 1)),
                Motion("tray", f"trust {1 - p}", art.TRUST[1 - p], count),
            ],
        }[event.words[0]]
    return flights


def _advice(view: View, picks: Picks) -> str:
    public = view.public
    if public.phase == "consent":
        return "do you want to play?"
    if public.phase == "redraw":
        return "keep this hand, or redraw? Cards of steps 1 and 2 help most at first."
    if public.phase == "confirm":
        return "go ahead with these cards, or withdraw?"
    if public.phase == "split":
        return f"the pool has only {view.pool[2]} Satisfaction. How would you divide it?"
    if picks.extension in public.revealed[view.own.player]:
        extension = view.cards.extension[picks.extension or ""]
        return f"choose {counted(extension.cards, 'card')} for {title(extension.name)}."
    if picks.extension:
        return f"reveal {title(picks.extension)}?"
    if public.mode == "practice":
        return "choose a card to play, or one in each hand to suggest."
    may_signal = SIGNALS[public.mode] and not public.signals[view.own.player]
    return f"{'give a signal if you like, then ' if may_signal else ''}choose a card to play."


DESIGN = ConsentacleDesign()
