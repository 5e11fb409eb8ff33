"""The Reef Friends board: prompts, motions and the end screen."""

from collections.abc import Sequence, Set
from itertools import takewhile
from typing import cast

from markupsafe import Markup

from tentacles_nb.boards.design import BoardDesign, Overlay, recent
from tentacles_nb.core import protocol
from tentacles_nb.reef.board import art, clicks, words
from tentacles_nb.reef.board.clicks import OwnOverlay, Picks, Touches
from tentacles_nb.reef.board.ending import ending
from tentacles_nb.reef.board.layout import ReefLayout
from tentacles_nb.reef.board.picture import picture
from tentacles_nb.reef.moves import Move, read_move
from tentacles_nb.reef.public import Event
from tentacles_nb.reef.referee import RULE_OF
from tentacles_nb.reef.view import View
from tentacles_nb.screens.screen import Motion

# The order in which the lessons teach: the rules of each stage, and the parts that it brings.
_STAGES = (
    ({"R1", "R8", "R9", "R10", "R13"}, set[str]()),
    ({"R2", "R3", "R5"}, {"peek"}),
    ({"R4", "R15"}, {"pass"}),
    ({"R7", "R16"}, {"swap"}),
    ({"R6"}, {"trade", "hand"}),
)
_OF_RIVALS = {"R2", "R15", "R17", "R20", "R21", "R22", "R23"}


class ReefDesign(BoardDesign[View, Event, Picks]):
    css = "reef/board/board.css"
    sprite = art.SPRITE
    scripts = ("reef/board/board.js",)
    keys = (
        "R, G, B and Y choose a tentacle. P peeks, T trades, S swaps and O offers. The digits are "
        "your hand, D is done, E ends your turn, C calls and Escape cancels."
    )
    no_picks = Picks()
    uses_memory = holds_tools = True

    def click(self, view: View, picks: Picks, target: str) -> tuple[Picks, Move | None]:
        return Touches(view, Overlay((), picks)).touch(target)

    def touch(self, view: View, overlay: OwnOverlay, target: str) -> tuple[Picks, Move | None]:
        return Touches(view, overlay).touch(target)

    def clicks(self, view: View, move: protocol.Move | str) -> list[str]:
        return clicks.clicks(view, view.check(move))

    def dragged(self, view: View, picks: Picks, path: Sequence[str]) -> list[str]:
        return clicks.dragged(view, picks, path)

    def drag_for(self, view: View, moves: Sequence[protocol.Move | str]) -> tuple[str, ...]:
        return clicks.drag_for(view, [read_move(move) for move in moves])

    def draw(self, view: View, overlay: OwnOverlay, bar: Markup) -> Markup:
        return ReefLayout(self, view, overlay).draw(bar)

    def picture(self, view: View, overlay: OwnOverlay) -> str:
        return picture(view, overlay)

    def prompt(self, view: View, overlay: OwnOverlay) -> str:
        return words.prompt(Touches(view, overlay), overlay)

    def news(self, view: View, overlay: OwnOverlay) -> str:
        return words.news(Touches(view, overlay), overlay)

    def ending(self, view: View, names: Sequence[str]) -> Markup:
        return ending(view, names)

    def since(self, view: View) -> tuple[Event, ...]:
        """The rivals' moves between this player's last turn and their present one."""
        log = cast(tuple[Event, ...], recent(view))
        moves = [event for event in log if event.kind in RULE_OF]
        while view.player in view.to_act and moves and moves[-1].player == view.player:
            if moves.pop().kind in ("pass", "call"):
                return ()
        theirs = list(takewhile(lambda event: event.player != view.player, reversed(moves)))
        return tuple(e for e in log if theirs and theirs[-1].at <= e.at <= theirs[0].at)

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
                bonus = event.pearls - sum(critter.pearls for critter in event.critters if critter)
                motions.append(Motion("oyster", player, "rf-pearl", bonus))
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
        needed, untaught = rules | {RULE_OF.get(kind, "") for kind in kinds}, set[str]()
        if needed <= {rule for stage, _ in _STAGES for rule in stage}:
            for _, parts in takewhile(lambda stage: not needed & stage[0], reversed(_STAGES)):
                untaught |= parts
        useless = {"players": alone and not rules & _OF_RIVALS, "call": not needed & {"R21", "R22"}}
        return untaught | {part for part, unused in useless.items() if unused}

    def log_line(self, view: View, event: Event, overlay: OwnOverlay) -> str:
        if not overlay.remember and self.lingers(event):  # Or the log would do the remembering.
            event = event._replace(critters=(None,) * len(event.critters))
        return view.tell(event, overlay.names)

    def lingers(self, event: Event) -> bool:
        return event.kind in ("peek", "trade")

    def tempo(self, view: View) -> float:
        """A finale can take forty moves, and leaves the others nothing to remember."""
        return 3 if view.public.finale else 1


DESIGN = ReefDesign()
