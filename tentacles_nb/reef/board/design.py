"""The Reef Friends board: prompts, motions and the end screen."""

from collections.abc import Sequence, Set

from markupsafe import Markup

from tentacles_nb.boards.design import BoardDesign
from tentacles_nb.core import protocol
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef import telling
from tentacles_nb.reef.board import art, clicks
from tentacles_nb.reef.board.clicks import OwnOverlay, Picks
from tentacles_nb.reef.board.layout import ReefLayout
from tentacles_nb.reef.board.picture import picture
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Event
from tentacles_nb.reef.view import View
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Motion

_OF_CHAINS = {"R1", "R8", "R9", "R10", "R13"}
_OF_RIVALS = {"R15", "R17", "R20", "R21", "R22", "R23"}


class ReefDesign(BoardDesign[View, Event, Picks]):
    css = "reef/board/board.css"
    sprite = art.SPRITE
    keys = (
        "R, G, B and Y choose a tentacle. P peeks, T trades, S swaps and O offers. The digits are "
        "your hand, D is done, E ends your turn and C calls."
    )
    no_picks = Picks()
    uses_memory = True

    def click(self, view: View, picks: Picks, target: str) -> tuple[Picks, Move | None]:
        return clicks.click(view, picks, target)

    def clicks(self, view: View, move: protocol.Move | str) -> list[str]:
        return clicks.clicks(view, view.check(move))

    def draw(self, view: View, overlay: OwnOverlay, bar: Markup) -> Markup:
        return ReefLayout(self, view, overlay).draw(bar)

    def picture(self, view: View, overlay: OwnOverlay) -> str:
        return picture(view, overlay)

    def prompt(self, view: View, overlay: OwnOverlay) -> str:
        public = view.public
        name = overlay.names[public.turn]
        if view.is_over:
            return f"{telling.ending(public)}. {telling.result(public, overlay.names)}."
        if view.player != public.turn:
            return f"{name} is playing{' the finale' if public.finale else ''}."
        return f"{name}, {_advice(view, overlay)}"

    def ending(self, view: View, names: Sequence[str]) -> Markup:
        ranked = sorted(range(view.players), key=lambda player: -view.scores[player])
        return join(
            h("div", [art.octopus(player) for player in view.outcome or ()], cls="rf-winners"),
            h("div", f"{telling.result(view.public, names)}!", cls="tn-headline"),
            h("div", f"{telling.ending(view.public)}."),
            view.players > 1
            and h("div", " · ".join(f"{names[p]} {view.scores[p]}" for p in ranked)),
        )

    def motions(self, view: View, events: Sequence[Event]) -> list[Motion]:
        motions = []
        for event in events:
            player = f"player {event.player}"
            if event.kind == "swap":
                one, other = event.spots
                motions += [Motion(one, other), Motion(other, one)]
            elif event.kind == "trade":
                motions.append(
                    Motion("hand" if event.player == view.player else player, event.spots[0])
                )
            elif event.kind == "refill":
                motions += [Motion("drifters", spot) for spot in event.spots]
            elif event.kind == "add" and event.critters[0]:
                motions.append(Motion(player, "offer", "rf-pearl", event.critters[0].pearls))
            elif event.kind == "done":
                starts = [*event.spots, *["offer"] * len(event.critters)]
                motions += [
                    Motion(start, player, "rf-pearl", critter.pearls)
                    for start, critter in zip(starts, event.critters, strict=False)
                    if critter
                ]
        return motions

    def unneeded(
        self, view: View, moves: Sequence[tuple[int, protocol.Move | str]], rules: Set[str]
    ) -> set[str]:
        kinds = {str(move).split()[0] for _, move in moves}
        alone = {player for player, _ in moves} <= {view.player}
        useless = {
            "players": alone and not rules & _OF_RIVALS,
            "hand": rules <= _OF_CHAINS and not kinds & {"add", "trade"},
            "call": "call" not in kinds and not rules & {"R21", "R22"},
        }
        return {part for part, unused in useless.items() if unused}

    def log_line(self, view: View, event: Event, overlay: OwnOverlay) -> str:
        if not overlay.remember and self.lingers(event):  # Or the log would do the remembering.
            event = event._replace(critters=(None,) * len(event.critters))
        return view.tell(event, overlay.names)

    def lingers(self, event: Event) -> bool:
        return event.kind in ("peek", "trade")

    def tempo(self, view: View) -> float:
        """A finale can take forty moves, and leaves the others nothing to remember."""
        return 3 if view.public.finale else 1


def _advice(view: View, overlay: OwnOverlay) -> str:
    public, offer, picks = view.public, view.public.offer, overlay.picks
    if offer:
        kinds = {move.kind for move in view.legal_moves()} - (
            {"add"} if "hand" in overlay.hidden else set()
        )
        ways = {
            "share": f"pass {offer.colour} on to a lit neighbour",
            "add": "add a lit critter from your hand",
            "done": f"press Done to collect {counted(public.gain, 'pearl')}",
        }
        return f"{listed((way for kind, way in ways.items() if kind in kinds), 'or')}."
    if picks.action is None:
        if public.finale:
            return "it's your finale: swap and trade freely, then offer your tentacles."
        if picks.colour:
            return f"what will {picks.colour} do: peek, trade, swap or offer?"
        return "choose a tentacle and what it does, or end your turn."
    if picks.colour is None and clicks.needs_tentacle(view, picks.action):
        return f"which tentacle will {picks.action}?"
    if picks.action == "offer":
        return f"offer {picks.colour} to any critter. You can offer it only once."
    if picks.action == "trade":
        if picks.card is None:
            return "choose the critter in your hand to put down."
        return "choose the critter in the reef to take."
    verb = "peek at" if picks.action == "peek" else "swap"
    if picks.action == "peek" and len(public.face_down) == 1:
        return "choose the last face-down critter."
    return f"choose {'a second critter' if picks.spot else 'two critters'} to {verb}."


DESIGN = ReefDesign()
