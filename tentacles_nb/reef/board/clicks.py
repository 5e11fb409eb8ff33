"""From touches to moves. The pieces say what is meant, unless a button says otherwise.

Two cards are a peek, or a swap if the first is face up. A card of the hand and one of the reef are
a trade. An offer is aimed first, and made by a button that names its colour.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tentacles_nb.boards.design import Overlay
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.reef import referee
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Event, Public
from tentacles_nb.reef.view import View

ACTIONS = ("peek", "trade", "swap", "offer")
CLEAR, SURE = "clear", "sure"


class Picks(NamedTuple):
    colour: str | None = None
    action: str | None = None
    card: int | None = None  # An index into the hand.
    spot: str | None = None
    asked: str | None = None  # A move that could end the game, and waits to be confirmed.


OwnOverlay = Overlay[Event, Picks]
Result = tuple[Picks, Move | None]


def turns_left(public: Public) -> int | None:
    """R22's clock, if it runs."""
    if public.options.patience is None or public.finale or public.ended_by:
        return None
    return public.options.patience * len(public.holders) - public.quiet


def needs_asking(public: Public, kind: str) -> bool:
    return kind == "call" or public.finale or (turns_left(public) == 1 and not public.offered)


class Touches:
    """What each touch would do, after these picks. A `hidden` action is never assumed."""

    def __init__(self, view: View, overlay: OwnOverlay) -> None:
        self.view, self.public, self.picks = view, view.public, overlay.picks
        self.hidden, self.remember, self.marked = overlay.hidden, overlay.remember, overlay.marked

    @cached_property
    def _known(self) -> dict[str, Critter]:
        """A choice that is made for the player must not do their remembering."""
        return {s: c for s, c in self.view.known.items() if self.remember or self.is_up(s)}

    @cached_property
    def _by_worth(self) -> list[str]:
        """The unused tentacles, from the best to offer to the best to spend.

        That is as a hint says, and otherwise by the friends in sight.
        """
        critters = [*self._known.values(), *self.view.hand]

        def worth(colour: str) -> tuple[int, int]:
            hinted = 2 * (f"offer:{colour}" in self.marked) - (f"tentacle:{colour}" in self.marked)
            return hinted, sum(k.pearls for k in critters if colour in k.colours)

        return sorted(self.public.unused, key=worth, reverse=True)

    @cached_property
    def face_down(self) -> int:
        return len(self.public.face_down)

    def is_up(self, spot: str) -> bool:
        return bool(self.public.faces[self.public.grid.place[spot]])

    @cached_property
    def action(self) -> str | None:
        """What the picks are leading to."""
        picks = self.picks
        if picks.action or picks.card is not None:
            return picks.action or "trade"
        if self.public.finale and picks.colour:
            return "offer"
        if picks.spot is None:
            return None
        if "peek" not in self.hidden and not self.is_up(picks.spot):
            return "peek"
        return "offer" if "swap" in self.hidden else "swap"

    @property
    def colour(self) -> str | None:
        """The tentacle that will act: unless the player says, the one least worth offering."""
        if self.picks.colour or self.public.finale or self.action == "offer":
            return self.picks.colour
        return self._by_worth[-1]

    def _best_for(self, spot: str) -> str:
        critter = self._known.get(spot)
        return max(self._by_worth, key=lambda colour: bool(critter and critter.likes(colour)))

    def touch(self, target: str) -> Result:
        kind, _, value = target.partition(":")
        view, public = self.view, self.public
        if view.player is None:
            raise IllegalMove("R3", "You are watching, so you have no turn.")
        referee.check_turn(public, view.player)
        if kind == "spot" and value in public.grid.place:
            return self._spot(value)
        if kind == "hand" and value.isdecimal() and int(value) < len(view.hand):
            return self._hand(int(value))
        if kind == "tentacle":
            return self._tentacle(value), None
        if kind == "offer" and value == self.picks.colour and self.picks.spot:
            return Picks(), view.check(Move("offer", value, (self.picks.spot,)))
        if kind in ACTIONS:
            return self._action(kind)
        if kind in ("done", "pass", "call"):
            move = view.check(kind)
            asks = kind != "done" and needs_asking(public, kind)
            return (Picks(asked=kind), None) if asks else (Picks(), move)
        if kind == SURE and self.picks.asked:
            return Picks(), view.check(self.picks.asked)
        return Picks(), None

    def _tentacle(self, colour: str) -> Picks:
        referee.check_kind(self.public, self.view.hand, "offer")
        referee.check_tentacle(self.public, "offer", colour)
        if not self.public.finale:
            return self.picks._replace(colour=colour, asked=None)
        return Picks() if colour == self.picks.colour else Picks(colour, spot=self.picks.spot)

    def _action(self, action: str) -> Result:
        public, picks = self.public, self.picks
        referee.check_kind(public, self.view.hand, action)
        takes_face_up = action == "trade" and (public.finale or public.options.trade_face_up)
        if action in ("peek", "trade") and not takes_face_up and not self.face_down:
            raise IllegalMove(referee.RULE_OF[action], "Every critter is face up already.")
        if action == "swap" and len(public.filled) < 2:
            raise IllegalMove("R7", "A swap needs two different critters, and only one is left.")
        colour = None if public.finale and action != "offer" else picks.colour
        if picks.spot is None:
            return Picks(colour, None if action == picks.action else action), None
        referee.check_spot(public, action, picks.spot)
        if action == "peek" and self.face_down == 1:
            return Picks(), Move("peek", picks.colour or self._by_worth[-1], (picks.spot,))
        if action == "offer":
            colour = colour or self._best_for(picks.spot)
        return Picks(colour, action, spot=picks.spot), None

    def _hand(self, index: int) -> Result:
        picks, critter = self.picks, self.view.hand[index]
        if self.public.offer:
            return Picks(), self.view.check(Move("add", critter=critter))
        if "trade" in self.hidden:
            raise IllegalMove("R11", "A critter leaves your hand only in a trade, or in an offer.")
        colour = None if self.public.finale or picks.action == "offer" else picks.colour
        if picks.spot and picks.action != "offer":
            spent = None if self.public.finale else colour or self._by_worth[-1]
            return Picks(), self.view.check(Move("trade", spent, (picks.spot,), critter))
        return Picks(colour, card=None if picks.card == index else index), None

    def _spot(self, spot: str) -> Result:
        public, picks, action = self.public, self.picks, self.action
        if public.offer:
            referee.check_spot(public, "share", spot)
            return Picks(), Move("share", None, (spot,))
        if spot == picks.spot:
            return Picks(None if picks.action == "offer" else picks.colour), None
        referee.check_spot(public, action or "offer", spot)
        if picks.action == "offer" and not picks.spot:
            if picks.colour:  # The tentacle, Offer and the critter, in that order, are no slip.
                return Picks(), Move("offer", picks.colour, (spot,))
            return Picks(self._best_for(spot), "offer", spot=spot), None
        if picks.card is not None:
            return Picks(), Move("trade", self.colour, (spot,), self.view.hand[picks.card])
        if action in ("peek", "swap") and picks.spot:
            return Picks(), self.view.check(Move(action, self.colour, (picks.spot, spot)))
        if action == "peek" and self.face_down == 1:
            return Picks(), Move("peek", self.colour, (spot,))
        return picks._replace(spot=spot, asked=None), None


def clicks(view: View, move: Move) -> list[str]:
    public, spots = view.public, [f"spot:{spot}" for spot in move.spots]
    targets = [f"tentacle:{move.colour}"] if move.colour else []
    if move.critter:
        return [*targets, f"hand:{view.hand.index(move.critter)}", *spots]
    if not spots:
        asks = move.kind != "done" and needs_asking(public, move.kind)
        return [move.kind, SURE] if asks else [move.kind]
    if move.kind == "offer":
        spots.append(f"offer:{move.colour}")
    elif move.kind == "peek" and len(spots) == 1:
        spots.append("peek")
    elif move.kind == "swap" and not public.faces[public.grid.place[move.spots[0]]]:
        spots.insert(1, "swap")
    return [*targets, *spots]


def dragged(view: View, picks: Picks, path: Sequence[str]) -> list[str]:
    """The clicks that a drag stands for. It keeps a tentacle that was chosen, and no other pick."""
    if offer := view.public.offer:
        if path[0].startswith("hand:"):
            return [path[0]]
        return [target for target in path if target.removeprefix("spot:") not in offer.chain]
    chosen = picks.colour and picks.action != "offer" and not view.public.finale
    start = [CLEAR, f"tentacle:{picks.colour}"] if chosen else [CLEAR]
    match [target.partition(":")[0] for target in path]:
        case ["tentacle", "spot"]:
            return [CLEAR, *path, "offer"]
        case ["spot", "spot"]:
            return [*start, "swap", *path]
        case ["hand", "spot"] | ["spot", "hand"]:
            return [*start, *path]
    return []


def drag_for(view: View, moves: Sequence[Move]) -> tuple[str, ...]:
    """The drag that makes the first of these moves, and any shares that follow a share."""
    first = moves[0]
    if first.kind == "share" and view.public.offer:
        shares = [move.spots[0] for move in takewhile(lambda move: move.kind == "share", moves)]
        return tuple(f"spot:{spot}" for spot in (view.public.offer.chain[-1], *shares))
    targets = [target for target in clicks(view, first) if target.startswith(("spot", "hand"))]
    if first.kind == "offer":
        return f"tentacle:{first.colour}", *targets
    return tuple(targets) if first.kind in ("swap", "trade") else ()
