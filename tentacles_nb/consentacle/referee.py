"""What is legal. It sees only what the mover may know, so it can't leak."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tentacles_nb.consentacle.cards import HAND, ROLES, Cards, Extension, title
from tentacles_nb.consentacle.moves import SIGNALS, Move
from tentacles_nb.consentacle.public import Names, Public
from tentacles_nb.consentacle.telling import tell_signal
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.words import counted, listed

# Each kind of move: its phase, its rule, and when it may be made.
_KINDS = {
    "yes": ("consent", "C1", "You say yes or no at the very start"),
    "no": ("consent", "C1", "You say yes or no at the very start, and can stop at any time"),
    "keep": ("redraw", "C4", "You keep or redraw once, before the first turn"),
    "redraw": ("redraw", "C4", "You keep or redraw once, before the first turn"),
    "suggest": ("play", "C5", "Suggestions come before you play your card"),
    "signal": ("play", "C6", "A signal comes before you play your card"),
    "reveal": ("play", "C21", "Extensions are revealed in a turn, before you play your card"),
    "use": ("play", "C21", "Extensions are used in a turn, before you play your card"),
    "play": ("play", "C7", "You play one card, at the start of each turn"),
    "go": ("confirm", "C9", "You go or withdraw once both cards are face up"),
    "withdraw": ("confirm", "C9", "You go or withdraw once both cards are face up"),
    "split": ("split", "C17", "You divide only when both take and the pool is too small"),
}
_NOW = {
    "consent": "you are both being asked whether you want to play",
    "redraw": "you each keep or redraw your hand",
    "play": "you each choose a card",
    "confirm": "you each say go or withdraw",
    "split": "you each propose how to divide the Satisfaction",
}


class Holding(NamedTuple):
    """What one player holds."""

    player: int
    hands: tuple[Names | None, ...]  # The partner's is None unless hands are open.
    extensions: Names

    @property
    def hand(self) -> Names:
        return self.hands[self.player] or ()


def check(cards: Cards, public: Public, own: Holding, move: Move) -> None:
    """Raise IllegalMove unless the player may make this move."""
    check_kind(public, own.player, move.kind)
    match move.kind:
        case "redraw" if public.deck_sizes[own.player] < HAND:
            raise IllegalMove("C4", f"Your deck has too few cards to draw {HAND} new ones.")
        case "play":
            _check_held(own.hand, move.words, "C7")
        case "suggest":
            for role, card, hand in zip(ROLES, move.words, own.hands, strict=True):
                if card not in (hand or ()):
                    raise IllegalMove("C5", f"The {role} has no {title(card)} in hand.")
        case "signal":
            _check_signal(public, own.player, move.words[0])
        case "reveal":
            check_reveal(cards, public, own, move.words[0])
        case "use":
            extension = check_ability(cards, public, own, move.words[0])
            if len(move.words) - 1 != extension.cards:
                needs = f"exactly {counted(extension.cards, 'card')} of your hand"
                raise IllegalMove("C23", f"{title(extension.name)} needs {needs}.")
            _check_held(own.hand, move.words[1:], "C23")
        case "go":
            _check_caps(public, own.player, move)
        case "split":
            _check_split(public, move)


def check_kind(public: Public, player: int, kind: str) -> None:
    if public.ended_by:
        raise IllegalMove("C19" if public.ended_by == "cards" else "C1", "The game is over.")
    if kind == "stop":
        return
    if kind == "suggest" and public.mode != "practice":
        raise IllegalMove("C6", "In Consent Challenge you don't talk about cards.")
    phase, rule, when = _KINDS[kind]
    if phase != public.phase:
        raise IllegalMove(rule, f"{when}. Right now {_NOW[public.phase]}.")
    if player not in public.to_act:
        done = f"{when}, and yours is down" if phase == "play" else "You have given your answer"
        raise IllegalMove(rule, f"{done}. It is final, and your partner is still choosing.")


def check_reveal(cards: Cards, public: Public, own: Holding, name: str) -> None:
    extension = _own_extension(cards, own, name)
    if name in public.revealed[own.player]:
        raise IllegalMove("C21", f"{title(name)} is already face up.")
    _check_price(public, own.player, extension.cost, f"Revealing {title(name)}")


def check_ability(cards: Cards, public: Public, own: Holding, name: str) -> Extension:
    extension, player = _own_extension(cards, own, name), own.player
    if name not in public.revealed[player]:
        raise IllegalMove("C21", f"{title(name)} is still face down. Reveal it first.")
    if not extension.ability:
        raise IllegalMove("C22", f"{title(name)} fires by itself when you play its icon.")
    if 0 < extension.per_turn <= public.used[player].count(name):
        times = "once" if extension.per_turn == 1 else f"{extension.per_turn} times"
        raise IllegalMove("C23", f"{title(name)} works only {times} a turn.")
    if extension.ability == "take-back" and not public.discards[player]:
        raise IllegalMove("C23", "Your discard pile is empty, so there is no card to take back.")
    _check_price(public, player, extension.price, f"Using {title(name)}")
    return extension


def _own_extension(cards: Cards, own: Holding, name: str) -> Extension:
    if name not in own.extensions:
        raise IllegalMove("C21", f"{title(name)} isn't one of the extensions that you chose.")
    return cards.extension[name]


def _check_price(public: Public, player: int, price: int, what: str) -> None:
    trust = public.tokens.trust[player]
    if trust < price:
        raise IllegalMove("C21", f"{what} costs {price} Trust, and you have {trust}.")


def _check_held(hand: Names, wanted: Names, rule: str) -> None:
    for card in wanted:
        held = hand.count(card)
        if held < wanted.count(card):
            amount = f"only {held}" if held else "no"
            raise IllegalMove(rule, f"You have {amount} {title(card)} in your hand.")


def _check_signal(public: Public, player: int, signal: str) -> None:
    allowed = SIGNALS[public.mode]
    if public.mode == "practice":
        raise IllegalMove("C6", "Signals are for Consent Challenge. Here you can suggest cards.")
    if not allowed:
        raise IllegalMove("C6", "The Strictest Discipline allows no signals at all.")
    if signal not in allowed:
        raise IllegalMove("C6", f"At this level you can {listed(map(tell_signal, allowed), 'or')}.")
    if public.signals[player]:
        raise IllegalMove("C6", "You have already given this turn's signal.")


def _check_caps(public: Public, player: int, move: Move) -> None:
    assert public.effects
    for step, cap in move.caps:
        most = getattr(public.effects[player], step)
        if step == "build":
            raise IllegalMove(
                "C16", "You always build in full. Only the other steps can be lowered."
            )
        if not 0 <= cap <= most:
            what = "step 5" if step == "more" else step
            raise IllegalMove("C16", f"Your {what} this turn can be from 0 to {most}, not {cap}.")


def _check_split(public: Public, move: Move) -> None:
    assert public.effects
    for role, amount, effect in zip(ROLES, move.split, public.effects, strict=True):
        if not 0 <= amount <= effect.take:
            raise IllegalMove("C17", f"The {role} can take from 0 to {effect.take}, not {amount}.")
    total, pool = sum(move.split), public.tokens.pool[2]
    if total > pool:
        raise IllegalMove("C17", f"That comes to {total}, and the pool holds only {pool}.")


def legal_moves(cards: Cards, public: Public, own: Holding) -> tuple[Move, ...]:
    """Each distinct move once, but for `stop`, `suggest` and lowered `go`s."""
    if own.player not in public.to_act:
        return ()
    return tuple(
        move for move in _candidates(cards, public, own) if _allowed(cards, public, own, move)
    )


def _allowed(cards: Cards, public: Public, own: Holding, move: Move) -> bool:
    try:
        check(cards, public, own, move)
    except IllegalMove:
        return False
    return True


def _candidates(cards: Cards, public: Public, own: Holding) -> Iterator[Move]:
    if public.phase == "play":
        yield from (Move("play", (card,)) for card in Counter(own.hand))
        yield from (Move("signal", (signal,)) for signal in SIGNALS[public.mode])
        for name in own.extensions:
            yield Move("reveal", (name,))
            picks = combinations(sorted(own.hand), cards.extension[name].cards)
            yield from (Move("use", (name, *picked)) for picked in dict.fromkeys(picks))
    elif public.phase == "split" and public.effects:
        human, alien = (range(effect.take + 1) for effect in public.effects)
        yield from (Move("split", split=(h, a)) for h in human for a in alien)
    else:
        yield from (Move(kind) for kind, (phase, _, _) in _KINDS.items() if phase == public.phase)
