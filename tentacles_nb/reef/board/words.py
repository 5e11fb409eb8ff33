"""What the bar says: what to do now, and in a few words what has just happened."""

from collections import Counter
from collections.abc import Sequence

from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef import referee, telling
from tentacles_nb.reef.board.clicks import OwnOverlay, Touches
from tentacles_nb.reef.public import Event
from tentacles_nb.reef.telling import species
from tentacles_nb.reef.view import View

_DID = {"peek": "peeked", "swap": "swapped", "trade": "traded"}
_TIMES = {1: "", 2: " twice"}


def prompt(touches: Touches, overlay: OwnOverlay) -> str:
    view, public = touches.view, touches.public
    name = overlay.names[public.turn]
    if view.is_over:
        return f"{telling.ending(public)}. {telling.result(public, overlay.names)}."
    if view.player != public.turn:
        return f"{name} is playing{' the finale' if public.finale else ''}."
    if public.offer:
        return _in_offer(touches)
    if touches.picks.asked:
        return _question(touches)
    if touches.action:
        return _next_touch(touches)
    whose = f"{name}'s" if overlay.anchored else "Your"
    if public.finale:
        return f"{whose} finale: swaps and trades are free."
    if "peek" in overlay.hidden:
        return "Drag a tentacle onto a critter, or tap one and then the other."
    left = len(public.unused)
    return (
        f"{whose} turn: {counted(left, 'action')}{' left' * bool(public.used or public.offered)}."
    )


def _in_offer(touches: Touches) -> str:
    view = touches.view
    kinds = {move.kind for move in referee.legal_moves(view.public, view.player, view.hand)}
    ways = [
        "share" in kinds and "tap a neighbour",
        "add" in kinds and "hand" not in touches.hidden and "add a card",
        "say Done",
    ]
    *others, last = [way for way in ways if way]
    told = f"{', '.join(others)}, or {last}" if others else "say Done to close your offer"
    return f"{told[0].upper()}{told[1:]}."


def _question(touches: Touches) -> str:
    public = touches.public
    if public.finale:
        return f"End the game, with {counted(len(public.unused), 'tentacle')} not offered?"
    if touches.picks.asked == "pass":
        return "Patience has run out, so ending this turn ends the game. End it?"
    if public.calls + 1 >= len(public.holders):
        return "End the game now, with the pearls as they stand?"
    return "End your turn, and propose to end the game? It ends if all agree."


def _next_touch(touches: Touches) -> str:
    picks, colour = touches.picks, touches.colour
    using = f" with {colour}" if colour else ""
    if touches.action == "offer":
        if not picks.spot:
            return f"Tap the critter to offer {colour or 'a tentacle'} to."
        if not colour:
            return "Tap the tentacle to offer to this critter."
        return f"Offer {colour} here? Each tentacle can be offered only once."
    if touches.action == "trade":
        if picks.card is None:
            return f"Tap the card of yours to trade{using}."
        return f"Tap a card in the reef, to trade for it{using}."
    if touches.action == "peek" and touches.face_down == 1:
        if picks.spot:
            return f"It is the last secret. Press Peek to look{using}."
        return f"Tap the last face-down card, to peek{using}."
    aim = "peek at both" if touches.action == "peek" else "swap them"
    return f"Tap {'a second card' if picks.spot else 'two cards'}, to {aim}{using}."


def news(touches: Touches, overlay: OwnOverlay) -> str:
    """The bar's second line. With nothing to tell, it says how to play."""
    view, picks = touches.view, touches.picks
    is_mine = view.player == view.public.turn and overlay.playable
    if overlay.looking and not overlay.remember:
        return _briefly(view, overlay.looking[0], overlay.names)
    if is_mine and (touches.action or picks.asked):
        may_change = touches.action and touches.colour != picks.colour and view.public.unused[1:]
        return "Tap another tentacle to use that one." if may_change else ""
    if is_mine and is_unanswered(view, overlay):
        return _summary(overlay.since, overlay.names)
    if overlay.fresh:
        return _briefly(view, overlay.fresh[0], overlay.names)
    return _how_to(touches) if is_mine and not view.public.offer else ""


def is_unanswered(view: View, overlay: OwnOverlay) -> bool:
    """Whether the viewer has yet to move after what the others did."""
    return bool(overlay.since) and overlay.since[-1].at == view.moves_made


def _how_to(touches: Touches) -> str:
    hidden = touches.hidden
    if "peek" in hidden:
        return ""
    kinds = ("swap", "trade") if touches.view.hand else ("swap",)
    moves = " or ".join(kind for kind in kinds if kind not in hidden)
    drags = f"a card to {moves}, or a tentacle to offer" if moves else "a tentacle to offer it"
    return f"{'' if touches.public.finale else 'Tap two cards to peek. '}Drag {drags}."


def _briefly(view: View, event: Event, names: Sequence[str]) -> str:
    mine = event.player == view.player
    who, spots = "You" if mine else names[event.player or 0], listed(event.spots)
    kinds = [species(critter) for critter in event.critters if critter]
    match event.kind:
        case "peek" if kinds:
            found = (f"a {kind} at {spot}" for kind, spot in zip(kinds, event.spots, strict=True))
            return f"{who} saw {listed(found)}."
        case "peek":
            return f"{who} peeked at {spots}."
        case "trade" if len(kinds) == 2:
            return f"{who} left a {kinds[0]} at {spots}, and took a {kinds[1]}."
        case "trade":
            return f"{who} traded at {spots}."
        case "swap":
            return f"{who} swapped {spots}."
        case "offer" | "share":
            answer = "refuses" if event.rule == "R10" else "likes"
            return f"The {kinds[0]} at {spots} {answer} {event.colour}."
        case "add":
            return f"{who} added a {kinds[0]}."
        case "done":
            return f"{who} gained {counted(event.pearls, 'pearl')}, and {event.colour} is gone."
        case "pass" | "call" if mine:
            return "You called for the end." * (event.kind == "call")
    return view.tell(event, names)


def _summary(events: Sequence[Event], names: Sequence[str]) -> str:
    """All of one rival's turn. Of several, only what changed the score, or asks for an answer."""
    rivals = dict.fromkeys(event.player for event in events if event.kind in referee.RULE_OF)
    told = []
    for rival in rivals:
        own = [event for event in events if event.player == rival]
        counts = Counter(event.kind for event in own if event.kind in _DID and len(rivals) == 1)
        deeds = [_DID[kind] + _TIMES.get(n, f" {n} times") for kind, n in counts.items()]
        if gains := [event.pearls for event in own if event.kind == "done"]:
            deeds.append(f"gained {counted(sum(gains), 'pearl')}")
        if own[-1].kind == "call":
            deeds.append("called for the end")
        if deeds or len(rivals) == 1:
            told.append(f"{names[rival or 0]} {listed(deeds or ['passed'])}.")
    return " ".join(told) or "Nobody has scored since your last turn."
