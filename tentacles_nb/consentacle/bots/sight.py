"""Cards and a view as plain numbers, which the policy reads both in Python and compiled.

A card is its place in the set. In a kernel, each class here is a numpy record with the same fields.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import cast

from tentacles_nb.consentacle.bots.codes import NONE, SLOTS, number
from tentacles_nb.consentacle.cards import ABILITIES, HAND, ICONS, STEPS, Card, Cards, Combo
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import PHASES, Names
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.tuples import without

# A look says where the tokens of one's card will go.
LOOKS = {"build": "me", "share": "pool", "create": "pool", "take": "me", "more": "you"}

# What greedy thinks a token is worth beside one Satisfaction held, and how many turns must be left
# for it to be worth all of that. In order: Satisfaction in the pool, a pair in the pool, any Trust
# in the pool, a pair that could be made from all the Trust in play, any Trust, an unplayed card.
PRICES = ((0.8, 3), (0.2, 5), (0.08, 5), (0.1, 8), (0.08, 10), (1.0, 8))
# What one unit of each step is worth on a card that is kept for later.
PROMISE = (0.05, 0.05, 0.1, 0.1, 0.03)

GUESSES = 5  # How many of the partner's likeliest cards are weighed.
TENTHS = 10  # Planner counts in whole tenths, so that the order of a sum never changes it.
IN_COMBO = 4  # How many times in ten it counts on a card's best combo.
KNOTS = (0, 1, 4, 14)  # Turns to come. With none, every weight is 0.
WEIGHTS = cast(dict[str, list[float]], package_data(__package__, "planner.toml"))

Matrix = dict[tuple[int, int], int]  # Read by `[row, column]`, as numpy's are.


def matrix(rows: Iterable[Iterable[int]]) -> Matrix:
    return {(r, c): n for r, row in enumerate(rows) for c, n in enumerate(row)}


def signal_for(card: Card, mode: str) -> str | None:
    """The signal that announces this card."""
    step = STEPS[card.effect.index(max(card.effect))]
    return {"gestures": step, "eyes": LOOKS[step]}.get(mode)


def is_early(card: Card) -> bool:
    return card.effect.build + card.effect.share > 0


def promise(card: Card) -> float:
    total = 0.0  # From Python 3.12 on, `sum` would round another way and break ties differently.
    for price, amount in zip(PROMISE, card.effect, strict=True):
        total += price * amount
    return total


def by_turns_left(weights: Iterable[Sequence[float]]) -> list[list[float]]:
    """A row of planner's weights for each number of turns to come, in lines between the knots."""
    knots = [(0.0,) * len(WEIGHTS), *zip(*weights, strict=True)]
    rows = [list(knots[0])]
    for (start, low), (end, high) in pairwise(zip(KNOTS, knots, strict=True)):
        for part in (turns / (end - start) for turns in range(1, end - start + 1)):
            rows.append([a + part * (b - a) for a, b in zip(low, high, strict=True)])
    return rows


def power(cards: Cards, card: Card) -> list[int]:
    """What a card can be counted on for in each step, in tenths."""
    effects = [
        effect
        for combo in cards.combos
        for name, effect in zip(combo.pair, combo.effects, strict=True)
        if name == card.name
    ]
    best = [max(amounts) for amounts in zip(card.effect, *effects, strict=True)]
    return [
        TENTHS * alone + IN_COMBO * (most - alone)
        for alone, most in zip(card.effect, best, strict=True)
    ]


def bonus(cards: Cards, combo: Combo) -> int:
    """How much more a combo does than its two cards. A Satisfaction takes two Trust."""
    alone = [cards.card[name].effect for name in combo.pair]
    return sum(
        sign * (effect.build + effect.share + 2 * effect.create + 2 * effect.take)
        for sign, effects in ((1, combo.effects), (-1, alone))
        for effect in effects
    )


class Rules:
    """A set of cards, and what the bots think of them."""

    def __init__(self, cards: Cards) -> None:
        actions, kinds = cards.actions, numbered(cards)
        self.kinds, self.horizon = len(kinds), max(turns for _, turns in PRICES)
        self.weights = [  # By the number of turns left.
            [price * min(1.0, left / turns) for price, turns in PRICES]
            for left in range(self.horizon + 1)
        ]
        self.promise = [promise(card) for card in actions]
        self.reach, self.plans = KNOTS[-1], by_turns_left(WEIGHTS.values())
        self.stride = max(1, *(max(card.effect.create, card.effect.take) for card in actions))
        self.power = matrix(power(cards, card) for card in actions)
        gains = [(*(kinds[n] for n in combo.pair), bonus(cards, combo)) for combo in cards.combos]
        self.bonus = matrix(row for row in gains if row[2] > 0)
        self.combos = len(self.bonus) // 3
        self.early = [is_early(card) for card in actions]
        self.icon = [number(ICONS, card.icon) for card in actions]
        self.signal = matrix(
            [number(signals, signal_for(card, mode)) for card in actions]
            for mode, signals in SIGNALS.items()
        )
        # A row for each card, then from an even row two for each combo. `pairing` gives the human's
        # row for a pair of cards, or 0 if they make no combo; the alien's row is its neighbour.
        effects = [card.effect for card in actions + actions[: len(actions) % 2]]
        self.pairing: Matrix = Counter()
        for combo in cards.combos:
            first, second = (kinds[name] for name in combo.pair)
            self.pairing[second, first] = len(effects) + 1
            self.pairing[first, second] = len(effects)
            effects += combo.effects
        self.effects = matrix(effects)
        self.extensions = matrix(
            (
                *(ext.cost, number(ICONS, ext.on_icon), number(ABILITIES, ext.ability)),
                *(ext.cards, ext.price, ext.per_turn, *ext.you, *ext.partner),
            )
            for ext in cards.extensions
        )


rules_of = lru_cache(maxsize=8)(Rules)


class Mind:
    """Room to think, since a compiled helper can't allocate."""

    def __init__(self, rules: Rules, plans: bool) -> None:
        self.plans, self.copies, self.chance = plans, [0] * rules.kinds, [0.0] * GUESSES
        self.guess, self.merit = [0] * (GUESSES + 1), [0.0] * (GUESSES + 1)
        # Planner's survey: the human's and the alien's in turn, by step and then by card.
        self.left, self.ready = [0] * 8, [0] * 8
        self.unplayed, self.in_hand, self.awaits = ([0] * 2 * rules.kinds for _ in range(3))


class Sight:
    """A position, with the cards that the viewer hasn't seen in the set's order."""

    def __init__(self, view: View) -> None:
        public, kinds = view.public, numbered(view.cards)
        self.mode, self.phase = number(SIGNALS, public.mode), number(PHASES, public.phase)
        self.trust, self.pool, self.kept = public.tokens
        self.awaited = [player in public.to_act for player in BOTH]
        self.signal = [number(SIGNALS[public.mode], signal) for signal in public.signals]
        self.face_up = [kinds[name] if name else NONE for name in public.face_up]
        self.effects = matrix(public.effects or ())
        said = {speaker: [kinds[name] for name in pair] for speaker, pair in public.suggestions}
        self.suggested = matrix(said.get(speaker, (NONE, NONE)) for speaker in BOTH)
        refused = [[kinds[name] for name in names] for names in refusals(view)]
        self.refused, self.refusals = matrix(refused), [len(row) for row in refused]

        # A player's row of `cards` is the discards, then from `top` the hand (the `shown` cards
        # first), then the deck. `last` is the `top` of the final turn.
        self.top, self.last = public.turn - 1, public.last_turn - 1
        piles = [[[kinds[name] for name in pile] for pile in _piles(view, p)] for p in BOTH]
        rows = [
            gone + sorted(shown) + sorted(hand) + sorted(rest) for gone, shown, hand, rest in piles
        ]
        self.cards, self.size = matrix(rows), [len(row) for row in rows]
        self.shown = [len(shown) for _, shown, _, _ in piles]

        self.extensions = matrix([[NONE] * SLOTS] * 2)
        self.revealed = [0, 0]  # A bit for each slot.
        for player in BOTH:
            for slot, name in enumerate(known_extensions(view, player)):
                self.extensions[player, slot] = number(view.cards.extension, name)
                self.revealed[player] |= (name in public.revealed[player]) << slot


def _piles(view: View, player: int) -> tuple[Names, ...]:
    """A player's discards, shown cards, the others that the viewer sees in hand, and the rest."""
    public, hand = view.public, view.hands[player]
    gone, shown, face_up = public.discards[player], public.shown[player], public.face_up[player]
    if face_up:
        shown = (face_up, *without(shown, face_up))
    # Once both cards are face up, a view leaves them out of the hands.
    unshown = _less(hand, shown[bool(public.effects) :]) if hand else ()
    return gone, shown, unshown, _less(view.decks[player], gone + shown + unshown)


def _less(cards: Names, others: Names) -> Names:
    left = list(cards)
    for card in others:
        left.remove(card)
    return tuple(left)


def numbered(cards: Cards) -> dict[str, int]:
    return {name: kind for kind, name in enumerate(cards.card)}


def known_extensions(view: View, player: int) -> Names:
    return view.extensions[player] or view.public.revealed[player]


def unplayed(view: View, player: int) -> Counter[str]:
    """The cards of this player's hand and deck together, which everyone can count."""
    return Counter(view.decks[player]) - Counter(view.public.discards[player])


def refusals(view: View) -> tuple[list[str], list[str]]:
    """Each player's latest cards that their partner withdrew from this turn, oldest first."""
    refused: tuple[list[str], list[str]] = ([], [])
    withdrew = None
    for event in reversed(view.log):
        if event.kind in ("draw", "step", "final"):
            break
        if event.kind == "withdraw":
            withdrew = event.player
        elif event.kind == "cards" and withdrew is not None:
            cards, card = refused[1 - withdrew], event.words[1 - withdrew]
            if len(cards) < HAND:
                cards.insert(0, card)
            withdrew = None
    return refused
