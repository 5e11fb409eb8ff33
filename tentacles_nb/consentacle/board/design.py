"""The Consentacle board: prompts, the steps played out one by one, and the outcome."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from markupsafe import Markup

from tentacles_nb.boards.design import BoardDesign, Stage
from tentacles_nb.consentacle.board import art, clicks, words
from tentacles_nb.consentacle.board.clicks import OwnOverlay, Picks
from tentacles_nb.consentacle.board.ending import ending
from tentacles_nb.consentacle.board.layout import ConsentacleLayout
from tentacles_nb.consentacle.board.picture import picture
from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.consentacle.moves import EXAMPLES, Move
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.view import View
from tentacles_nb.core import protocol
from tentacles_nb.screens.screen import Motion

STEP_SECONDS = 1.1
COMBO_RULES = ("C8", "C24")


class ConsentacleDesign(BoardDesign[View, Event, Picks]):
    css = art.CSS
    sprite = art.SPRITE
    scripts = (art.SCRIPT,)
    holds_tools = True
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
        return words.prompt(view, overlay)

    def news(self, view: View, overlay: OwnOverlay) -> str:
        is_playing = view.player is not None and overlay.playable
        return words.news(view, overlay) if is_playing else super().news(view, overlay)

    def since(self, view: View) -> tuple[Event, ...]:
        """A draw is no move of one's own, and the steps that one's own go began are news too."""
        log = words.latest(view)
        last = max((e.at for e in log if e.player == view.player and e.kind in EXAMPLES), default=0)
        ran = any(event.at == last and event.kind == "step" for event in log)
        return tuple(event for event in log if event.at > last - ran)

    def ending(self, view: View, names: Sequence[str]) -> Markup:
        return ending(view, names)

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
            "history": True,
            "notice": True,  # The lesson's page begins with it.
            "suggest": "suggest" not in kinds,
            "signals": "signal" not in kinds and "C6" not in rules,
            "combos": not any(rule in rules for rule in COMBO_RULES),
            "less": "C16" not in rules and not any("=" in str(move) for _, move in moves),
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


DESIGN = ConsentacleDesign()
