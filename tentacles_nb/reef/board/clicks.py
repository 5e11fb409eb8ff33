"""From clicks to moves: a tentacle and an action in either order, then the critters."""

from typing import NamedTuple

from tentacles_nb.boards.design import Overlay
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.reef import referee
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Event
from tentacles_nb.reef.view import View

ACTIONS = ("peek", "trade", "swap", "offer")


class Picks(NamedTuple):
    colour: str | None = None
    action: str | None = None
    card: int | None = None  # An index into the hand.
    spot: str | None = None


OwnOverlay = Overlay[Event, Picks]


def needs_tentacle(view: View, action: str | None) -> bool:
    return not view.public.finale or action == "offer"


def click(view: View, picks: Picks, target: str) -> tuple[Picks, Move | None]:
    kind, _, value = target.partition(":")
    public = view.public
    if view.player is None:
        raise IllegalMove("R3", "You are watching, so you have no turn.")
    referee.check_turn(public, view.player)
    if kind in ("done", "pass", "call"):
        return Picks(), view.check(kind)
    if kind == "tentacle":
        referee.check_kind(public, view.hand, "offer")
        referee.check_tentacle(public, "offer", value)
        colour = None if picks.colour == value else value
        return Picks(colour, "offer" if public.finale and colour else picks.action), None
    if kind in ACTIONS:
        _check_action(view, kind)
        colour = picks.colour if needs_tentacle(view, kind) else None
        # In the finale a tentacle has chosen Offer already, and one who taps it too means the same.
        again = picks.action == kind and not (public.finale and colour)
        return Picks(colour, None if again else kind), None
    if kind == "hand" and value.isdecimal() and int(value) < len(view.hand):
        return _click_hand(view, picks, int(value))
    if kind == "spot" and value in public.grid.place:
        return _click_spot(view, picks, value)
    return Picks(), None


def _check_action(view: View, action: str) -> None:
    public = view.public
    referee.check_kind(public, view.hand, action)
    takes_face_up = action == "trade" and (public.finale or public.options.trade_face_up)
    if action in ("peek", "trade") and not takes_face_up and not any(public.face_down):
        raise IllegalMove(referee.RULE_OF[action], "Every critter is face up already.")
    if action == "swap" and len(public.filled) < 2:
        raise IllegalMove("R7", "A swap needs two different critters, and only one is left.")


def _check_ready(view: View, picks: Picks) -> str:
    if picks.action is None or (picks.colour is None and needs_tentacle(view, picks.action)):
        missing = "what it does" if picks.colour else "a tentacle"
        if not picks.colour and not picks.action:
            missing = (
                "swap, trade or offer" if view.public.finale else "a tentacle and what it does"
            )
        raise IllegalMove("R3", f"First choose {missing}.")
    return picks.action


def _click_hand(view: View, picks: Picks, index: int) -> tuple[Picks, Move | None]:
    if view.public.offer:
        return Picks(), view.check(Move("add", critter=view.hand[index]))
    if picks.action != "trade":
        raise IllegalMove("R11", "A critter leaves your hand only in a trade, or during an offer.")
    _check_ready(view, picks)
    if picks.spot:
        return Picks(), view.check(Move("trade", picks.colour, (picks.spot,), view.hand[index]))
    return picks._replace(card=None if picks.card == index else index), None


def _click_spot(view: View, picks: Picks, spot: str) -> tuple[Picks, Move | None]:
    public = view.public
    if public.offer:
        referee.check_spot(public, "share", spot)
        return Picks(), Move("share", None, (spot,))
    action = _check_ready(view, picks)
    referee.check_spot(public, action, spot)
    if spot == picks.spot:
        return picks._replace(spot=None), None
    if action == "trade" and picks.card is not None:
        return Picks(), Move(action, picks.colour, (spot,), view.hand[picks.card])
    if action == "offer" or (action == "peek" and len(public.face_down) == 1):
        return Picks(), Move(action, picks.colour, (spot,))
    if action != "trade" and picks.spot:
        return Picks(), view.check(Move(action, picks.colour, (picks.spot, spot)))
    return picks._replace(spot=spot), None


def clicks(view: View, move: Move) -> list[str]:
    targets = [f"spot:{spot}" for spot in move.spots]
    if move.critter:
        targets.insert(0, f"hand:{view.hand.index(move.critter)}")
    if move.kind in ("share", "add"):
        return targets
    if move.colour and view.public.finale:
        return [f"tentacle:{move.colour}", *targets]
    return [*([f"tentacle:{move.colour}"] if move.colour else []), move.kind, *targets]
