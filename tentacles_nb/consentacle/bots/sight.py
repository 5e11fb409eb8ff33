"""Cards and a view as plain numbers, which the policy reads both in Python and compiled.

A card is its place in the set. In a kernel, each class here is a numpy record with the same fields.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tentacles_nb.consentacle.bots.codes import NONE, SLOTS, number
from tentacles_nb.consentacle.cards import ABILITIES, HAND, ICONS, STEPS, Card, Cards
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import PHASES, Names
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.tuples import without

# A look says where the tokens of one's card will go.
LOOKS = {"build": "me", "share": "pool", "create": "pool", "take": "me", "more": "you"}

# What greedy thinks a token is worth beside one Satisfaction held, and how many turns must be left
# for it to be worth all of that. In order: Satisfaction in the pool, a pair in the pool, any Trust
# in the pool, a pair that could be made from all the Trust in play, any Trust, an unplayed card.
PRICES = ((0.8, 3), (0.2, 5), (0.08, 5), (0.1, 8), (0.08, 10), (1.0, 8))
# What one unit of each step is worth on a card that is kept for later.
PROMISE = (0.05, 0.05, 0.1, 0.1, 0.03)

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


class Rules:
    """A set of cards, and what greedy thinks of them."""

    def __init__(self, cards: Cards) -> None:
        actions, kinds = cards.actions, numbered(cards)
        self.kinds, self.horizon = len(kinds), max(turns for _, turns in PRICES)
        self.weights = [  # By the number of turns left.
            [price * min(1.0, left / turns) for price, turns in PRICES]
            for left in range(self.horizon + 1)
        ]
        self.promise = [promise(card) for card in actions]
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
