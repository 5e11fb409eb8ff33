"""What is legal. It sees only the public facts and the mover's hand, so it can't leak."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations

from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Offer, Public
from tentacles_nb.reef.telling import describe, species

RULE_OF = {
    "peek": "R5",
    "trade": "R6",
    "swap": "R7",
    "offer": "R8",
    "share": "R9",
    "add": "R11",
    "done": "R13",
    "pass": "R4",
    "call": "R21",
}
Hand = tuple[Critter, ...]


def check(public: Public, player: int, hand: Hand, move: Move) -> None:
    """Raise IllegalMove unless the player may make this move."""
    check_turn(public, player)
    check_kind(public, hand, move.kind)
    if move.kind in ("peek", "trade", "swap", "offer"):
        check_tentacle(public, move.kind, move.colour)
    if move.critter is not None:
        check_critter(public, hand, move.kind, move.critter)
    for spot in move.spots:
        check_spot(public, move.kind, spot)
    if len(move.spots) == 2 and move.spots[0] == move.spots[1]:
        raise IllegalMove(RULE_OF[move.kind], f"A {move.kind} needs two different critters.")
    if move.kind == "peek" and len(move.spots) == 1 and len(public.face_down) > 1:
        raise IllegalMove("R5", "Peek at two critters. One alone is for the last face-down one.")


def check_turn(public: Public, player: int) -> None:
    if public.ended_by:
        raise IllegalMove(public.ended_by, "The game is over.")
    if player != public.turn:
        if not public.tentacles[player]:
            raise IllegalMove("R17", "You have no tentacles left, so your turns are skipped.")
        raise IllegalMove("R3", "It isn't your turn.")


def check_kind(public: Public, hand: Hand, kind: str) -> None:
    if kind in ("share", "add", "done"):
        if not public.offer:
            raise IllegalMove(
                RULE_OF[kind], "No offer is open. Offer a tentacle to a critter first."
            )
    elif public.offer:
        raise IllegalMove(
            "R4", "Your offer is still open. Share it, add from your hand, or say you're done."
        )
    if kind in ("trade", "add") and not hand:
        raise IllegalMove("R18", f"Your hand is empty, so you have nothing to {kind}.")
    if public.finale and kind == "peek":
        raise IllegalMove("R19", "In the finale every critter is face up, so there is no peeking.")
    if public.finale and kind == "call":
        raise IllegalMove("R21", "There is nobody to agree with in the finale. Pass to end it.")


def check_tentacle(public: Public, kind: str, colour: str | None) -> None:
    if public.finale and kind != "offer":
        if colour:
            raise IllegalMove("R19", f"In the finale a {kind} is free, and takes no tentacle.")
    elif not colour:
        raise IllegalMove(
            "R3", f"Name the tentacle that does this {kind}. Only the finale's are free."
        )
    elif colour not in public.tentacles[public.turn]:
        raise IllegalMove("R15", f"You offered your {colour} tentacle, and it is gone for good.")
    elif colour in public.used:
        raise IllegalMove("R3", f"Your {colour} tentacle has already acted this turn.")


def check_critter(public: Public, hand: Hand, kind: str, critter: Critter) -> None:
    if critter not in hand:
        raise IllegalMove(
            RULE_OF[kind], f"You have no {describe(critter).removeprefix('a ')} in your hand."
        )
    if kind == "add" and public.offer:
        if critter.wild and not public.options.wild_from_hand:
            raise IllegalMove("R12", "A wild critter scores only in the reef, never from a hand.")
        if not critter.likes(public.offer.colour):
            raise IllegalMove("R11", f"Your {species(critter)} doesn't like {public.offer.colour}.")


def check_spot(public: Public, kind: str, spot: str) -> None:
    grid, rule = public.grid, RULE_OF[kind]
    if kind == "share" and public.offer and public.offer.refused:
        raise IllegalMove(
            "R10", f"The critter at {public.offer.refused} refused, so the chain is over."
        )
    if spot not in grid.place:
        raise IllegalMove(rule, f"There is no {spot}: this reef runs from a1 to {grid.spots[-1]}.")
    if spot in public.empty:
        raise IllegalMove(rule, f"{spot} is empty: there is no critter there.")
    if public.faces[grid.place[spot]]:
        if kind == "peek":
            raise IllegalMove("R16", f"{spot} is face up, and you peek only at face-down critters.")
        if kind == "trade" and not (public.finale or public.options.trade_face_up):
            raise IllegalMove(
                "R6", f"{spot} is face up, and you trade only for face-down critters."
            )
    if kind == "share" and public.offer:
        links = public.offer.chain
        if spot in links:
            raise IllegalMove("R9", f"{spot} is already in the chain.")
        if spot not in grid.neighbours[links[-1]]:
            touch = "touch" if public.options.diagonals else "share an edge with"
            raise IllegalMove(
                "R9", f"{spot} doesn't {touch} {links[-1]}, the last critter in the chain."
            )


def legal_moves(public: Public, player: int | None, hand: Hand) -> tuple[Move, ...]:
    if player not in public.to_act:
        return ()
    distinct = tuple(dict.fromkeys(hand))
    if public.offer:
        return tuple(_in_offer(public, public.offer, distinct))
    return tuple(chain.from_iterable(_in_turn(public, distinct)))


def _in_offer(public: Public, offer: Offer, hand: Hand) -> Iterator[Move]:
    if not offer.refused:
        for spot in public.grid.neighbours[offer.chain[-1]]:
            if spot not in offer.chain and spot not in public.empty:
                yield Move("share", None, (spot,))
    for critter in hand:
        if critter.likes(offer.colour) and (public.options.wild_from_hand or not critter.wild):
            yield Move("add", None, (), critter)
    yield Move("done")


def _in_turn(public: Public, hand: Hand) -> Iterator[tuple[Move, ...]]:
    filled, down = tuple(public.filled), tuple(public.face_down)
    tradable = filled if public.finale or public.options.trade_face_up else down
    # A turn has over a thousand moves, in batches that seldom change. Huge ones aren't kept.
    batch = _batch if len(filled) <= 100 else _batch.__wrapped__
    for colour in [None] if public.finale else public.unused:
        yield batch("peek", colour, down, 1 if len(down) == 1 else 2, None)
        yield from [batch("trade", colour, tradable, 1, mine) for mine in hand]
        yield batch("swap", colour, filled, 2, None)
    yield from [batch("offer", colour, filled, 1, None) for colour in public.unused]
    yield (Move("pass"),) if public.finale else (Move("pass"), Move("call"))


@lru_cache(maxsize=96)
def _batch(
    kind: str, colour: str | None, spots: tuple[str, ...], picks: int, critter: Critter | None
) -> tuple[Move, ...]:
    return tuple([Move(kind, colour, picked, critter) for picked in combinations(spots, picks)])
