"""Consentacle's bots. None of them withdraws, so none of them scouts.

`analysis/consentacle/policy.py` is the compiled twin of `Greedy`. Change the two together.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from tentacles_nb.consentacle.cards import HAND, STEPS, Card, Effect
from tentacles_nb.consentacle.moves import SIGNALS, Move
from tentacles_nb.consentacle.tokens import Effects, Tokens, instructions, needs_split, run_step
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.checks import awaited
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import pick

# A look says where the tokens of one's card will go.
LOOKS = {"build": "me", "share": "pool", "create": "pool", "take": "me", "more": "you"}

# What greedy thinks a token is worth beside one Satisfaction held, and how many turns must be left
# for it to be worth all of that. In order: Satisfaction in the pool, a pair in the pool, any Trust
# in the pool, a pair that could be made from all the Trust in play, any Trust, an unplayed card.
PRICES = ((0.8, 3), (0.2, 5), (0.08, 5), (0.1, 8), (0.08, 10), (1.0, 8))
HORIZON = max(turns for _, turns in PRICES)
WEIGHTS = tuple(
    tuple(price * min(1.0, left / turns) for price, turns in PRICES) for left in range(HORIZON + 1)
)
# What one unit of each step is worth on a card that is kept for later.
PROMISE = (0.05, 0.05, 0.1, 0.1, 0.03)
UNFAIRNESS = 0.02  # The cost of each Satisfaction that one partner is ahead.
REFUSED = 10_000.0  # More than any turn can be worth.
GUESSES = 5  # How many of the partner's likeliest cards are weighed.
FEWEST_EARLY_CARDS = 2  # A hand with fewer that build or share is redrawn.


def signal_for(card: Card, mode: str) -> str | None:
    """The signal that announces this card."""
    step = STEPS[card.effect.index(max(card.effect))]
    return {"gestures": step, "eyes": LOOKS[step]}.get(mode)


def is_early(card: Card) -> bool:
    return card.effect.build + card.effect.share > 0


def promise(card: Card) -> float:
    total = 0.0
    for price, amount in zip(PROMISE, card.effect, strict=True):
        total += price * amount
    return total


def fair_split(tokens: Tokens, human: int, alien: int) -> tuple[int, int]:
    """Half each. An odd one goes to whoever has less, or to the human, and none is left over."""
    pool = tokens.pool[2]
    half = (pool + (tokens.satisfaction[0] <= tokens.satisfaction[1])) // 2
    first = min(human, max(half, pool - alien))
    return first, min(alien, pool - first)


def run_to_more(tokens: Tokens, effects: Effects) -> Tokens:
    """The tokens after steps 1 to 4, with a fair split if one is needed."""
    for step, human, alien in zip(STEPS[:4], *effects, strict=False):
        if step == "take" and needs_split(tokens, human, alien):
            human, alien = fair_split(tokens, human, alien)
        if human or alien:
            tokens, _ = run_step(step, tokens, human, alien)
    return tokens


def worth(tokens: Tokens, weights: Sequence[float]) -> float:
    (trust_h, trust_a), (red, blue, made), (kept_h, kept_a) = tokens
    return (
        (kept_h + kept_a)
        - UNFAIRNESS * abs(kept_h - kept_a)
        + weights[0] * made
        + weights[1] * min(red, blue)
        + weights[2] * (red + blue)
        + weights[3] * min(trust_h + red, trust_a + blue)
        + weights[4] * (trust_h + red + trust_a + blue)
    )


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


class Judge:
    """Looks one turn ahead from a view."""

    def __init__(self, view: View) -> None:
        assert view.player is not None
        self.view, self.public, self.cards = view, view.public, view.cards
        self.me, self.partner = view.player, 1 - view.player
        self.weights = WEIGHTS[min(HORIZON, *self.public.deck_sizes)]
        self.refused = refusals(view)

    def outlook(self, effects: Effects) -> float:
        tokens = run_to_more(self.public.tokens, effects)
        # Step 5 counts only where it helps, since it can be declined.
        gains = [max(0.0, self.more_gain(tokens, p, effects[p].more)) for p in (0, 1)]
        return worth(tokens, self.weights) + gains[0] + gains[1]

    def more_gain(self, tokens: Tokens, player: int, amount: int) -> float:
        if not amount:
            return 0.0
        after, _ = run_step("more", tokens, *((0, amount) if player else (amount, 0)))
        return worth(after, self.weights) - worth(tokens, self.weights)

    def cost(self, player: int, card: str) -> float:
        """What is given up by playing this card now. The latest to be refused costs most."""
        refused = [place for place, name in enumerate(self.refused[player], 1) if name == card]
        return self.weights[5] * promise(self.cards.card[card]) + REFUSED * max(refused, default=0)

    def in_order(self, names: Sequence[str] | Counter[str]) -> list[str]:
        """Each once, in the set's order, so that ties fall the same way whatever the deal."""
        return [card.name for card in self.cards.actions if card.name in names]

    def best_pair(self) -> tuple[str, ...]:
        def value(pair: tuple[str, str]) -> float:
            outlook = self.outlook(instructions(self.cards, pair, self.public.revealed))
            return outlook - self.cost(0, pair[0]) - self.cost(1, pair[1])

        human, alien = (self.in_order(hand or ()) for hand in self.view.hands)
        return max(((h, a) for h in human for a in alien), key=value)

    def announced(self, player: int, names: list[str]) -> list[str]:
        """Those of the cards that fit the player's signal; all of them if none does."""
        signal, mode = self.public.signals[player], self.public.mode
        return [
            name for name in names if signal_for(self.cards.card[name], mode) == signal
        ] or names

    def guesses(self) -> list[tuple[str, float]]:
        """The partner's likely cards: they will play the one in hand that does most by itself."""
        partner = self.partner
        if face_up := self.public.face_up[partner]:
            return [(face_up, 1.0)]

        def alone(name: str) -> float:
            effect = self.cards.card[name].effect
            effects = (Effect(), effect) if partner else (effect, Effect())
            return self.outlook(effects) - self.cost(partner, name)

        left, shown = unplayed(self.view, partner), self.public.shown[partner]
        ranked = sorted(self.announced(partner, self.in_order(left)), key=alone, reverse=True)
        unseen, places = left.total() - len(shown), HAND - len(shown)
        guesses, none_yet = [], 1.0
        for name in ranked[:GUESSES]:
            lacks = 0.0 if name in shown else 1.0
            for place in range(places):
                lacks *= max(0, unseen - left[name] - place) / max(1, unseen - place)
            guesses.append((name, none_yet * (1.0 - lacks)))
            unseen, none_yet = unseen - left[name], none_yet * lacks
        return guesses

    def best_reply(self) -> str:
        """Answers the partner's signal; without one, it keeps its own word."""
        names = self.in_order(self.view.hand)
        if not (self.public.signals[self.partner] or self.public.face_up[self.partner]):
            names = self.announced(self.me, names)
        guesses = self.guesses()

        def value(name: str) -> float:
            total, cost = 0.0, self.cost(self.me, name)
            for guess, chance in guesses:
                pair = (guess, name) if self.me else (name, guess)
                effects = instructions(self.cards, pair, self.public.revealed)
                total += chance * (self.outlook(effects) - cost)
            return total

        return max(names, key=value)


def agreed_card(view: View) -> str | None:
    """One's own card in the partner's suggestion, or else in one's own."""
    assert view.player is not None
    suggested = dict(view.public.suggestions)
    for speaker in (1 - view.player, view.player):
        if speaker in suggested and suggested[speaker][view.player] in view.hand:
            return suggested[speaker][view.player]
    return None


def split_move(view: View) -> Move:
    assert view.public.effects
    takes = [effect.take for effect in view.public.effects]
    return Move("split", split=fair_split(view.public.tokens, *takes))


class RandomBot:
    """Says yes, keeps, plays any of its five cards with the same chance, and goes."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        phase = view.public.phase
        if phase == "play":
            return Move("play", (pick(view.hand, self.rng),))
        if phase == "split":
            return split_move(view)
        return Move({"consent": "yes", "redraw": "keep"}.get(phase, "go"))


class Greedy:
    """Plays for the best tokens after this turn, says what it means to play, and listens."""

    def __init__(self, rng: Random) -> None:
        pass

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        match view.public.phase:
            case "redraw":
                return self.keep_or_redraw(view)
            case "play":
                return self.talk_or_play(view)
            case "confirm":
                return self.go(view)
            case "split":
                return split_move(view)
        return Move("yes")

    def keep_or_redraw(self, view: View) -> Move:
        assert view.player is not None
        early = sum(is_early(view.cards.card[name]) for name in view.hand)
        possible = view.public.deck_sizes[view.player] >= HAND
        return Move("redraw" if possible and early < FEWEST_EARLY_CARDS else "keep")

    def talk_or_play(self, view: View) -> Move:
        if card := agreed_card(view):
            return Move("play", (card,))
        judge, public = Judge(view), view.public
        listening = judge.partner in public.to_act
        if public.mode == "practice" and not public.face_up[judge.partner]:
            pair = judge.best_pair()
            return Move("suggest", pair) if listening else Move("play", (pair[judge.me],))
        card = judge.best_reply()
        if listening and SIGNALS[public.mode] and not public.signals[judge.me]:
            return Move("signal", (signal_for(view.cards.card[card], public.mode) or "",))
        return Move("play", (card,))

    def go(self, view: View) -> Move:
        judge, effects = Judge(view), view.public.effects
        assert effects
        more = effects[judge.me].more
        if judge.more_gain(run_to_more(view.public.tokens, effects), judge.me, more) < 0:
            return Move("go", caps=(("more", 0),))
        return Move("go")


def _search(rng: Random) -> Bot:
    from tentacles_nb.consentacle.fast.bot import Search  # It loads numba.

    return Search(rng)


BOTS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    "greedy": Greedy,
    "search": _search,
}
