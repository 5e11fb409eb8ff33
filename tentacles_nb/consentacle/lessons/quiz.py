"""The Consentacle quiz."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from tentacles_nb.consentacle.cards import HAND, STEPS, house_cards, title
from tentacles_nb.consentacle.telling import describe_effect
from tentacles_nb.core.protocol import play_all
from tentacles_nb.core.tuples import without
from tentacles_nb.core.words import counted
from tentacles_nb.course import questions
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.questions import offering, outcome, with_numbers

draft = partial(questions.draft, "consentacle")
CARDS = house_cards()
ARC = ("build", "share", "share", "create", "take")  # The turns before a question.


def _card(rng: Random, step: str) -> str:
    return rng.choice([name for name in CARDS.deck(0) if step in CARDS.card[name].effect.steps()])


def _table(rng: Random, turns: int, pair: Sequence[str], **more: object) -> dict[str, Any]:
    """A position after some likely turns, with one card of `pair` in each hand."""
    played = [(_card(rng, step), _card(rng, step)) for step in ARC[:turns]]
    hands = []
    for player, card in enumerate(pair):
        rest = Counter(CARDS.deck(player)) - Counter([card, *(turn[player] for turn in played)])
        hand = [card, *rng.sample(list(rest.elements()), HAND - 1)]
        hands.append(" ".join(rng.sample(hand, HAND)))
    return {"hands": hands, "played": " ".join(map("+".join, played)), **more}


def _late_table(rng: Random, left: int, pair: Sequence[str]) -> dict[str, Any]:
    """The same, late in a whole game, with `left` cards to draw."""
    hands, orders = [], []
    for player, card in enumerate(pair):
        rest = list(without(CARDS.deck(player), card))
        rng.shuffle(rest)
        hands.append(" ".join(rng.sample([card, *rest[: HAND - 1]], HAND)))
        spent = rest[HAND - 1 + left :]  # They go round the steps twice.
        orders.append([*sorted(spent[::2], key=_step), *sorted(spent[1::2], key=_step)])
    return {"hands": hands, "played": " ".join(map("+".join, zip(*orders, strict=True)))}


def _step(card: str) -> int:
    return min(map(STEPS.index, CARDS.card[card].effect.steps()))


def _turn(
    rng: Random,
    lesson: str,
    turns: int,
    pair: Sequence[str],
    asked: str,
    ask: str,
    answers: str = "go; go",
) -> Exercise:
    return draft(
        lesson,
        f"You play {title(pair[0])} and Dup plays {title(pair[1])}. {asked}",
        position=_table(rng, turns, pair),
        moves=f"play {pair[0]}; play {pair[1]}; {answers}",
        ask=ask,
    )


def _start(question: Exercise) -> dict[str, int]:
    facts = question.facts(question.start)
    return {name: fact for name, fact in facts.items() if isinstance(fact, int)}


def creating(rng: Random) -> Exercise | None:
    pair = _card(rng, "create"), _card(rng, "build")
    lesson = "C13 Each Satisfaction takes one red and one blue, up to the card's number."
    question = _turn(rng, lesson, 2, pair, "How much Satisfaction is created?", "created")
    return with_numbers(question, rng, CARDS.card[pair[0]].effect.create, _start(question)["red"])


def in_order(rng: Random) -> Exercise | None:
    pair = _card(rng, "take"), _card(rng, "create")
    lesson = "C10 Dup's step 3 comes before your step 4."
    question = _turn(rng, lesson, 2, pair, "How much Satisfaction do you take?", "taken")
    return with_numbers(question, rng, 0)


def combo(rng: Random) -> Exercise | None:
    found = rng.choice([c for c in CARDS.combos if c.effects[0].build or c.effects[0].share])
    told = f"you {describe_effect(found.effects[0])}"
    asked = f"That is {found.name} ({told}). What is your Trust then?"
    question = _turn(rng, "C8 A combo replaces both cards.", 1, found.pair, asked, "trust")
    own = CARDS.card[found.pair[0]].effect
    slips = [n + own.build - own.share for n in (_start(question)["trust"], outcome(question))]
    return with_numbers(question, rng, *(n for n in slips if n >= 0))


def withdrawing(rng: Random) -> Exercise:
    pair, you = (_card(rng, "build"), _card(rng, "share")), rng.random() < 0.5
    question = _turn(
        rng,
        "C9 Nothing on the cards happens. Whoever withdrew discards 1 Trust, if they have any.",
        rng.randint(0, 3),
        pair,
        f"{'You withdraw' if you else 'Dup withdraws'}. How much Trust do you hold afterwards?",
        "trust",
        answers="withdraw" if you else "go; withdraw",
    )
    trust = _start(question)["trust"]
    return with_numbers(question, rng, trust, trust + CARDS.card[pair[0]].effect.build)


def too_few(rng: Random) -> Exercise | None:
    pair = _card(rng, "share"), _card(rng, "build")
    lesson = "C16 With too few tokens you do as much as you can."
    question = _turn(rng, lesson, 3, pair, "How much red Trust is in the pool afterwards?", "red")
    start, share = _start(question), CARDS.card[pair[0]].effect.share
    if not 0 < start["trust"] < share:
        return None
    return with_numbers(question, rng, start["red"], start["red"] + share)


def halves(rng: Random) -> Exercise:
    offers = rng.sample([(human, alien) for human in range(1, 5) for alien in range(1, 5)], 2)
    question = draft(
        "C17 When proposals differ, each gets half of the pool, rounded down.",
        "You propose Kit {}, Dup {}. Dup proposes Kit {}, Dup {}. How much do you take?".format(
            *offers[0], *offers[1]
        ),
        position=_table(rng, 4, ["release"] * 2, before="play release; play release; go; go"),
        moves="; ".join(f"split {human} {alien}" for human, alien in offers),
        ask="taken",
    )
    return offering(question, range(5))


def turns_left(rng: Random) -> Exercise | None:
    left = rng.randint(1, 3)
    position = _late_table(rng, left, ["gaze", "touch"])
    pairs = zip(*(hand.split()[: left + 1] for hand in position["hands"]), strict=True)
    question = draft(
        "C19 One more turn follows the one that draws the last card.",
        f"Each deck has {counted(left, 'card')} left to draw, and you hold {HAND}. "
        f"How many of those {left + HAND} will you play?",
        position=position,
        moves="; ".join(f"play {human}; play {alien}; go; go" for human, alien in pairs),
        ask="turns",
    )
    ended = play_all(question.start, question.solution).is_over  # Not if a division is pending.
    return with_numbers(question, rng, left, left + HAND) if ended else None


def total(rng: Random) -> Exercise | None:
    taken = rng.randint(1, 3)
    pair = "release", _card(rng, "build")
    question = draft(
        "C20 Add up what you both hold, and leave out the pool.",
        f"In the final turn Dup plays {title(pair[1])}, and you take just {taken} with Release. "
        "Which total goes on the chart?",
        position=_late_table(rng, 0, pair),
        moves=f"play {pair[0]}; play {pair[1]}; go take={taken}; go",
        ask="total",
    )
    start = _start(question)
    slips = start["total"] + start["pool"], start["satisfaction"] + taken
    return with_numbers(question, rng, *slips) if start["pool"] > taken else None


MAKERS = (creating, in_order, combo, withdrawing, too_few, halves, turns_left, total)
