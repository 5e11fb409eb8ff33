"""From clicks to moves. An answer is final, so cards are chosen first and then confirmed."""

from typing import NamedTuple

from tentacles_nb.boards.design import Overlay
from tentacles_nb.consentacle import referee
from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.tokens import halves
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.tuples import put, without

ANSWERS = ("yes", "no", "stop", "keep", "redraw", "withdraw")


class Picks(NamedTuple):
    cards: tuple[int, ...] = ()  # Indexes into one's own hand.
    theirs: int | None = None  # And into the partner's, for a suggestion.
    extension: str | None = None
    reading: str | None = None  # The target of an extension or a desire that is only being read.
    caps: tuple[int, ...] | None = None  # One for each step.
    split: tuple[int, ...] | None = None


OwnOverlay = Overlay[Event, Picks]


def caps(view: View, picks: Picks) -> tuple[int, ...]:
    assert view.public.effects
    return picks.caps or view.public.effects[view.own.player]


def split(view: View, picks: Picks) -> tuple[int, ...]:
    assert view.public.effects
    return picks.split or halves(view.public.tokens, *(e.take for e in view.public.effects))


def chosen_pair(view: View, picks: Picks) -> tuple[str, ...] | None:
    """The human's and the alien's card, if one is picked from each hand."""
    if view.player is None or picks.theirs is None or len(picks.cards) != 1:
        return None
    pair = view.hand[picks.cards[0]], (view.hands[1 - view.player] or ())[picks.theirs]
    return pair[::-1] if view.player else pair


def click(view: View, picks: Picks, target: str) -> tuple[Picks, Move | None]:
    kind, _, value = target.partition(":")
    if kind in ANSWERS:
        return Picks(), view.check(kind)
    if kind == "signal":
        return Picks(), view.check(Move(kind, (value,)))
    if kind in ("card", "theirs") and value.isdecimal():
        return _click_card(view, picks, kind, int(value)), None
    if kind == "extension":
        return _click_extension(view, picks, value), None
    if kind == "read":
        return picks._replace(
            extension=None, cards=(), reading=None if picks.reading == target else target
        ), None
    if kind == "decline":
        referee.check_kind(view.public, view.own.player, "go")
        return Picks(caps=put(caps(view, picks), STEPS.index("more"), 0)), None
    if kind in ("less", "more"):
        return _adjust(view, picks, value, 1 if kind == "more" else -1), None
    if kind in ("play", "suggest", "reveal", "use", "go", "split"):
        referee.check_kind(view.public, view.own.player, kind)
        return Picks(), view.check(_confirmed(view, picks, kind))
    return Picks(), None


def _click_card(view: View, picks: Picks, whose: str, index: int) -> Picks:
    player = view.own.player
    referee.check_kind(view.public, player, "play" if whose == "card" else "suggest")
    if index >= len(view.hands[player if whose == "card" else 1 - player] or ()):
        return picks
    if whose == "theirs":
        theirs = None if picks.theirs == index else index
        return Picks(() if picks.extension else picks.cards, theirs)
    if index in picks.cards:
        return picks._replace(cards=without(picks.cards, index), reading=None)
    if picks.extension not in view.public.revealed[player]:
        return Picks((index,), picks.theirs)
    wanted = view.cards.extension[picks.extension or ""].cards
    return picks._replace(cards=(*picks.cards, index)[-wanted:])


def _click_extension(view: View, picks: Picks, name: str) -> Picks:
    own = view.own
    referee.check_kind(view.public, own.player, "reveal")
    if picks.extension == name:
        return Picks()
    if name in view.public.revealed[own.player]:
        referee.check_ability(view.cards, view.public, own, name)
    else:
        referee.check_reveal(view.cards, view.public, own, name)
    return Picks(extension=name)


def _adjust(view: View, picks: Picks, what: str, change: int) -> Picks:
    lowering = what in STEPS
    referee.check_kind(view.public, view.own.player, "go" if lowering else "split")
    amounts = caps(view, picks) if lowering else split(view, picks)
    index = STEPS.index(what) if lowering else int(what == "1")
    amounts = put(amounts, index, amounts[index] + change)
    picks = Picks(caps=amounts) if lowering else Picks(split=amounts)
    view.check(_confirmed(view, picks, "go" if lowering else "split"))
    return picks


def _confirmed(view: View, picks: Picks, kind: str) -> Move:
    cards = tuple(view.hand[index] for index in picks.cards)
    if kind == "go":
        amounts = zip(STEPS, caps(view, picks), caps(view, Picks()), strict=True)
        return Move(kind, caps=tuple((step, cap) for step, cap, most in amounts if cap != most))
    if kind == "split":
        return Move(kind, split=split(view, picks))
    if kind == "play":
        if len(cards) != 1:
            raise IllegalMove("C7", "First choose one card from your hand.")
        return Move(kind, cards)
    if kind == "suggest":
        pair = chosen_pair(view, picks)
        if not pair:
            raise IllegalMove("C5", "To suggest a pair, first choose one card in each hand.")
        return Move(kind, pair)
    if not picks.extension:
        raise IllegalMove("C21", "First choose one of your extensions.")
    return Move(kind, (picks.extension, *(cards if kind == "use" else ())))


def clicks(view: View, move: Move) -> list[str]:
    player = view.own.player
    match move.kind:
        case "signal":
            return [f"signal:{move.words[0]}"]
        case "play":
            picked = _card_clicks(view, move.words)
        case "suggest":
            theirs = (view.hands[1 - player] or ()).index(move.words[1 - player])
            picked = [*_card_clicks(view, (move.words[player],)), f"theirs:{theirs}"]
        case "reveal" | "use":
            picked = [f"extension:{move.words[0]}", *_card_clicks(view, move.words[1:])]
        case "go":
            most = dict(zip(STEPS, caps(view, Picks()), strict=True))
            picked = [f"less:{step}" for step, cap in move.caps for _ in range(most[step] - cap)]
            if most["more"] and ("more", 0) in move.caps:
                picked = [*(click for click in picked if click != "less:more"), "decline"]
        case "split":
            changes = [a - b for a, b in zip(move.split, split(view, Picks()), strict=True)]
            picked = [f"less:{p}" for p, change in enumerate(changes) for _ in range(-change)]
            picked += [f"more:{p}" for p, change in enumerate(changes) for _ in range(change)]
        case _:
            picked = []
    return [*picked, move.kind]


def _card_clicks(view: View, cards: tuple[str, ...]) -> list[str]:
    left: list[str | None] = list(view.hand)
    targets = []
    for card in cards:
        targets.append(f"card:{left.index(card)}")
        left[left.index(card)] = None
    return targets
