"""The tasks of the unit on probability and game AI, with the slips that students often make."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, permutations, product, takewhile
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from tentacles_nb.core.errors import GameError
from tentacles_nb.course.listing import listing
from tentacles_nb.course.tasks import (
    Function,
    Shortfall,
    WrittenTask,
    call,
    coded,
    spelt,
    starter,
)
from tentacles_nb.reef import Game, View, new_game, position
from tentacles_nb.reef.bots import STYLES
from tentacles_nb.reef.cards import COLOURS, Critter, read_critter
from tentacles_nb.reef.lessons import solutions as ours
from tentacles_nb.reef.lessons.fresh import fresh_view, some_critters
from tentacles_nb.reef.lessons.solutions import Pile, chance, expected, rollout, worth
from tentacles_nb.reef.lessons.unit import MOST_MOVES, Chooser, imagine, practice_game
from tentacles_nb.reef.moves import Move

CHANCES, INFORMATION, BOTS = "unit-1-chances", "unit-2-information", "unit-3-bots"
TRIES = 10_000
TARGET, GAMES = 21, 60  # Pearls on average, over this many practice games.
_PRACTISING = "from statistics import mean\n\nfrom tentacles_nb.reef.lessons.unit import practice"
TABLE = position(["3r 2r ?", "1ry 5r ?"], "2r 1w 2g", seed=0).view(0)
FOUR = [read_critter(critter) for critter in ("5r", "2r", "2g", "2b")]


def by_hand(page: str, name: str, task: str, answer: float, **more: Any) -> WrittenTask:
    title = name.replace("-", " ").capitalize()
    more["mistakes"] = list(more["mistakes"].items())
    return WrittenTask("reef", f"by-hand/{name}", title, task, answer=answer, lesson=page, **more)


def _pile(rng: Random, size: int = 20) -> tuple[list[Critter], str]:
    """Some of it like the colour, and some don't."""
    while True:
        pile, colour = some_critters(rng, size), rng.choice(COLOURS)
        if 2 <= sum(critter.likes(colour) for critter in pile) <= size - 2:
            return pile, colour


def _decision(rng: Random) -> tuple[list[Critter], str, int]:
    return *_pile(rng, 6), rng.choice([0, 0, 1, 1, 2, 3])


def _run(rng: Random) -> tuple[list[Critter], str, int, int]:
    """A pile so small that it matters whether a critter is put back."""
    while True:
        pile, colour = _pile(rng, 5)
        put_back = _mean_run(product(pile, repeat=3), colour)
        if put_back - _mean_run(permutations(pile, 3), colour) > 0.4:
            return pile, colour, 3, TRIES


def _mean_run(runs: Iterable[Pile], colour: str) -> float:
    return fmean(sum(c.pearls for c in takewhile(lambda c: c.likes(colour), run)) for run in runs)


def _matched(rng: Random) -> tuple[list[int], list[int]]:
    scores = [round(rng.gauss(25, 7)) for _ in range(rng.randint(30, 120))]
    return scores, [score - round(rng.gauss(1, 2)) for score in scores]


def _offer(rng: Random) -> tuple[Game, Move, Chooser]:
    view = fresh_view(rng, scores=[rng.randint(1, 20), 0])
    offers = [move for move in view.legal_moves() if move.kind == "offer"]
    return imagine(view, 1, rng.getrandbits(32))[0], rng.choice(offers), ours.hasty


def _choice(rng: Random) -> tuple[list[Game], list[Move], Chooser]:
    """One move is best on average, and another in the luckiest world."""
    while True:
        view, colour = fresh_view(rng, unknown=6), rng.choice(COLOURS)
        offers = [m for m in view.legal_moves() if (m.kind, m.colour) == ("offer", colour)]
        worlds, moves = imagine(view, 4, rng.getrandbits(32)), rng.sample(offers, 4)
        rows = [[rollout(world, move, ours.hasty) for world in worlds] for move in moves]
        *_, second, best = sorted(rows, key=sum)
        if sum(best) > sum(second) and max(map(max, rows)) > max(best):
            return worlds, moves, ours.hasty


def _bot_trial(bot: Function, rng: Random) -> str:
    seeds = [rng.getrandbits(32) for _ in range(GAMES)]
    games = [_played(bot, practice_game(seed)) for seed in seeds]
    for seed in seeds[:2]:  # It must also cope with a rival, a larger reef and a finale.
        _played(bot, new_game(seed=seed))
    average = fmean(game.scores[0] for game in games)
    told = f"It averaged {average:.1f} pearls in {GAMES} fresh games"
    if average >= TARGET:
        return f"{told}, which meets the target of {TARGET}!"
    made = Counter(move.kind for game in games for _, move in game.history)
    turned = [e for game in games for e in game.view(0).log if e.kind == "offer"]
    why = "Start each offer at a critter that you know likes the colour, and share with friends."
    if not made["offer"]:
        why = "It never offers, so it never scores."
    elif not made["peek"]:
        why = "It never peeks, so it offers blind."
    elif sum(event.rule == "R10" for event in turned) > len(turned) / 3:
        why = "Many of its offers are refused at once. Use view.known to choose where to start."
    elif made["share"] < made["offer"]:
        why = "It seldom shares, so its chains are short."
    raise Shortfall(f"{told}, and the target is {TARGET}.", reason=why, wrong=why)


def _played(bot: Function, game: Game) -> Game:
    while game.to_act:
        view = game.view(game.to_act[0])
        game = game.play(
            game.to_act[0], STYLES["grabber"].choose(view) if view.player else _move(bot, view)
        )
        if game.moves_made > MOST_MOVES:
            why = "In a finale swaps and trades are free, so it must choose to offer."
            raise Shortfall(
                f"A game wasn't over after {MOST_MOVES} moves.",
                (view,),
                why,
                "It never ends a game.",
            )
    return game


def _move(bot: Function, view: View) -> Move:
    move = call(bot, view)
    if move is None:
        lost = "It returned no move here. Does every way through it end in return?"
        raise Shortfall(lost, (view,), wrong="It returns no move.")
    try:
        return view.check(move)
    except GameError as error:
        raise Shortfall(
            f"It played {spelt(move)}. {error}", (view,), wrong="It plays an illegal move."
        ) from None


_LEFT = ours.unseen(TABLE)
_RED, _ALL = sum(critter.likes("red") for critter in _LEFT), len(_LEFT)

TASKS = (
    by_hand(
        CHANCES,
        "one-spot",
        "What is the chance that the critter at c1 likes red? Give a fraction, or three decimals.",
        _RED / _ALL,
        view=TABLE,
        tolerance=0.001,
        hint="Cross off each critter that you can see, your hand too. How many are left, and how "
        "many of those like red?",
        solution=f"You see {72 - _ALL} of the 72, and {30 - _RED} of the 30 that like red. That "
        f"leaves {_RED} in {_ALL}.",
        praise="What you have seen changes the chances of all that you haven't.",
        mistakes={
            30 / 72: "That is the chance before you saw anything.",
            26 / 68: "You have seen your hand too.",
            _RED / 72: "The critters that you see can't be at c1, so take them out of the 72 too.",
            (_RED + 1) / _ALL: "Did you count the clam in your hand? It likes red too.",
            30 / _ALL: "Some of the critters that you see are among the 30.",
        },
    ),
    coded(
        f"reef/{CHANCES}",
        ours.unseen,
        fresh_view,
        "Return a list of the critters that you haven't seen, with every copy.",
        "Begin with list(view.deck). A list's .remove(critter) takes out just one copy.",
        {
            lambda view: Counter(view.deck) - Counter(view.known.values()): (
                "You have seen your hand too."
            ),
            lambda view: Counter(
                c for c in view.deck if c not in (*view.known.values(), *view.hand)
            ): ("It takes out every copy. Seeing one crab doesn't rule out its twins."),
        },
        answer=lambda view: Counter(ours.unseen(view)),
    ),
    coded(
        f"reef/{CHANCES}",
        chance,
        _pile,
        "Return the chance that a critter drawn from the pile likes the colour.",
        "Count those for which critter.likes(colour), and divide by len(pile).",
        {
            lambda pile, colour: chance(pile, colour) * len(pile): (
                "That is a count. Out of how many?"
            ),
            lambda pile, colour: chance(pile, colour) * len(pile) / 72: (
                "The pile isn't always the whole deck. Divide by its own size."
            ),
        },
        tolerance=0.0005,
    ),
    by_hand(
        CHANCES,
        "two-in-a-row",
        "On the same table, what is the chance that c1 and c2 both like red? Give a sum such as "
        "2/4 * 1/3, or three decimals.",
        _RED / _ALL * (_RED - 1) / (_ALL - 1),
        tolerance=0.001,
        hint="Suppose that c1 likes red. Then how many are unseen, and how many of those like red?",
        solution=f"Multiply the chance for c1 by the chance for c2 given c1: {_RED}/{_ALL} times "
        f"{_RED - 1}/{_ALL - 1}.",
        praise="Each friend that turns up makes the next one a little less likely.",
        mistakes={
            (_RED / _ALL) ** 2: (
                "That treats the two as independent. But a friend at c1 can't also be at c2."
            ),
            2 * _RED / _ALL: "Both is less likely than one. Multiply, don't add.",
            (_RED - 1) / (_ALL - 1): (
                "That is the chance for c2, once c1 is a friend. You need both."
            ),
        },
    ),
    coded(
        f"reef/{CHANCES}",
        expected,
        _pile,
        "Return the expected pearls of offering the colour to one critter from the pile.",
        "A critter is worth its pearls if it likes the colour, and 0 if not. Average over them "
        "all.",
        {
            lambda pile, colour: expected(pile, colour) / chance(pile, colour): (
                "That is the average friend. The refusals, worth 0, belong in the average too."
            ),
            lambda pile, colour: fmean(critter.pearls for critter in pile): (
                "It counts the pearls of critters that refuse."
            ),
            lambda pile, colour: chance(pile, colour) * fmean(c.pearls for c in pile): (
                "Friends needn't be as rich as the others. Weigh each critter by its own pearls."
            ),
        },
        tolerance=0.005,
    ),
    by_hand(
        CHANCES,
        "two-spots",
        "On the first table, how many friends of red do you expect at c1 and c2 together?",
        2 * _RED / _ALL,
        tolerance=0.002,
        hint="Count 1 for a friend, and 0 for any other critter. What do you expect at c1 alone? "
        "And at c2 alone, while c1 is still face down?",
        solution=f"Each spot holds a friend with a chance of {_RED}/{_ALL}, so each is worth "
        f"{_RED}/{_ALL} of a friend. Add the two.",
        praise="The spots depend on each other, and it made no difference.",
        mistakes={
            _RED / _ALL: "That is one spot. There are two.",
            _RED / _ALL + (_RED - 1) / (_ALL - 1): (
                "That supposes a friend at c1. You haven't looked, so c2 is just like c1."
            ),
            1 - (_ALL - _RED) / _ALL * (_ALL - _RED - 1) / (_ALL - 1): (
                "That is the chance of at least one friend. Two friends should count as 2."
            ),
            _RED / _ALL * (_RED - 1) / (_ALL - 1): "That is the chance that both are friends.",
        },
    ),
    coded(
        f"reef/{CHANCES}",
        ours.blind_run,
        _run,
        "Estimate the expected pearls of a blind run, by trying it many times.",
        "random.sample(pile, length) lays out one run. Walk along it, and break at a refusal.",
        {
            lambda pile, colour, length, tries: length * expected(pile, colour): (
                "It goes on past a refusal, which ends the chain."
            ),
            lambda pile, colour, length, tries: _mean_run(product(pile, repeat=length), colour): (
                "It can draw the same critter twice. random.sample doesn't, and random.choice does."
            ),
        },
        count=5,
        answer=lambda pile, colour, length, tries: _mean_run(permutations(pile, length), colour),
        tolerance=0.2,
        needs="import random",
    ),
    by_hand(
        INFORMATION,
        "a-small-peek",
        "By how many pearls does the peek raise what you can expect?",
        ours.with_peek(FOUR, "red", 3) - ours.without_peek(FOUR, "red", 3),
        tolerance=0.01,
        hint="List the six pairs that might lie there. With each in view, what would you take?",
        solution="Unseen, the sure 3 beats a gamble worth 7/4. Three of the six pairs hold the "
        "5, and with the others you keep your 3. That averages 4, which is 1 more than "
        "3.",
        praise="Half of the time the peek changes nothing, and half of the time it gains you 2.",
        mistakes={
            4: "That is what you expect with the peek. How much had you without it?",
            2.25: "Without the peek you needn't gamble: you would take the sure 3.",
            2: "That is the gain if you find the 5. How often do you?",
            0.5: "A peek shows two critters, not one.",
        },
    ),
    coded(
        f"reef/{INFORMATION}",
        ours.without_peek,
        _decision,
        "Return what you can expect from the better choice, with no peek.",
        "The gamble is worth its expected pearls. You take that or the sure thing, whichever is "
        "more.",
        {
            lambda pile, colour, sure: expected(pile, colour): (
                "You may take the sure thing instead."
            ),
            lambda pile, colour, sure: fmean(max(sure, worth(c, colour)) for c in pile): (
                "It chooses after seeing the critter. With no peek, you must choose before."
            ),
        },
        tolerance=0.005,
    ),
    coded(
        f"reef/{INFORMATION}",
        ours.with_peek,
        _decision,
        "Return what you can expect if you first peek at two critters, and then choose.",
        "For each pair in combinations(pile, 2), take the best of three. Then average.",
        {
            lambda pile, colour, sure: max(sure, ours.with_peek(pile, colour, 0)): (
                "It settles on the sure thing before the peek. Choose afresh for each pair."
            ),
            lambda pile, colour, sure: fmean(max(sure, worth(c, colour)) for c in pile): (
                "That is a look at one critter. A peek shows two."
            ),
            lambda pile, colour, sure: fmean(
                max(sure, worth(a, colour), worth(b, colour)) for a, b in product(pile, pile)
            ): "It pairs a critter with itself. One critter can't lie at both spots.",
        },
        tolerance=0.005,
        needs="from itertools import combinations",
    ),
    by_hand(
        INFORMATION,
        "a-wiggle",
        "Coral wiggles. What is the chance that both of those critters like red?",
        1 / sum(a.likes("red") or b.likes("red") for a, b in combinations(FOUR, 2)),
        tolerance=0.005,
        hint="Of the six pairs, cross out any at which Coral would keep still. What is left?",
        solution="Only the turtle with the whale would keep Coral still. Five pairs are left, "
        "equally likely, and one of them is the two crabs.",
        praise="To use evidence, cross out what it rules out, and count again.",
        mistakes={
            1 / 6: "That was the chance before the wiggle, which rules out a pair.",
            1 / 3: ("That is for when you know which of the two likes red. A wiggle says less."),
            1 / 2: "One friend or two aren't equally likely. Count the pairs.",
        },
    ),
    coded(
        f"reef/{INFORMATION}",
        ours.after_wiggle,
        lambda rng: _pile(rng, 10),
        "Coral wiggled at two critters. Return the chance that the left one likes the colour.",
        "List permutations(pile, 2) as (left, right). Keep those with a friend, and count again.",
        {
            chance: "That is the chance before the wiggle.",
            lambda pile, colour: fmean(
                a.likes(colour) or b.likes(colour) for a, b in combinations(pile, 2)
            ): "That is the chance of a wiggle. You know that it happened.",
            lambda pile, colour: 1 / (2 - chance(pile, colour)): (
                "It treats the two as independent, or pairs a critter with itself."
            ),
            lambda pile, colour: fmean(
                a.likes(colour)
                for a, b in combinations(pile, 2)
                if a.likes(colour) or b.likes(colour)
            ): "combinations gives each pair one way round only. Either could be on the left.",
        },
        tolerance=0.0005,
        needs="from itertools import permutations",
    ),
    by_hand(
        INFORMATION,
        "a-gasp",
        "Coral gasps. What is the chance that the critter is the 5?",
        (1 / 4 * 4 / 5) / (1 / 4 * 4 / 5 + 3 / 4 * 1 / 5),
        tolerance=0.005,
        hint="There are two ways to a gasp: it is the 5 and Coral gasps, or it is another and "
        "Coral gasps anyway. What share of the two together is the first?",
        solution="The 5 and a gasp have a chance of 1/4 times 4/5, which is 4/20. Another critter "
        "and a gasp have 3/4 times 1/5, which is 3/20. The 5 is 4 of those 7 parts.",
        praise="Good evidence for a rare thing can still leave it in doubt.",
        mistakes={
            4 / 5: "That is the chance of a gasp given the 5. You need it the other way round.",
            1 / 4: "That was the chance before the gasp.",
            1 / 5: "That is the top of the fraction. Divide it by the chance of a gasp.",
            7 / 20: "That is the chance of a gasp, the bottom of the fraction.",
        },
    ),
    WrittenTask(
        "reef",
        "code/my_bot",
        "my_bot",
        f"Write a bot that averages {TARGET} pearls or more in practice games.",
        "First return any peek at two spots that aren't in view.known. Then any offer or share "
        "to a known friend. Otherwise, return hasty(view).",
        ours.my_bot,
        trial=_bot_trial,
        lesson=BOTS,
        starter=starter("my_bot", ["view"], f"{_PRACTISING}\n\n\n{listing(ours.hasty)}"),
    ),
    coded(
        f"reef/{BOTS}",
        ours.margin,
        lambda rng: [round(rng.gauss(25, 7)) for _ in range(rng.randint(30, 120))],
        "Return two standard errors of the mean of these scores.",
        "stdev gives the spread of one game. Divide by the square root of their number.",
        {
            lambda scores: stdev(scores) / sqrt(len(scores)): "That is one standard error.",
            lambda scores: 2 * stdev(scores): (
                "That is the spread of single games. An average is steadier."
            ),
            lambda scores: 2 * stdev(scores) / len(scores): (
                "Divide by the square root of the number."
            ),
        },
        tolerance=0.1,
        needs="from math import sqrt\nfrom statistics import stdev",
    ),
    coded(
        f"reef/{BOTS}",
        ours.gap_margin,
        _matched,
        "Two bots played the same deals. Return the margin of the gap between their averages.",
        "zip(scores, others) gives the two scores of each deal. List their differences, and take "
        "the margin of that list.",
        {
            lambda scores, others: hypot(ours.margin(scores), ours.margin(others)): (
                "That would be right for bots on different deals. These met the same ones."
            ),
            lambda scores, others: ours.margin(scores) + ours.margin(others): (
                "Each of those margins is mostly the luck of the deals. Subtract deal by deal."
            ),
            lambda scores, others: fmean(scores) - fmean(others): (
                "That is the gap itself. How far might it be off?"
            ),
        },
        tolerance=0.03,
        needs="from tentacles_nb.reef.lessons.solutions import margin",
    ),
    coded(
        f"reef/{BOTS}",
        rollout,
        _offer,
        "Play the move, let the bot finish the offer, and return the pearls that it gained.",
        "You are game.to_act[0]. The offer is open for as long as game.view(me).public.offer is.",
        {
            lambda game, move, bot: rollout(game, move, bot) + game.scores[0]: (
                "That is the whole score. Take away the pearls that you had before."
            ),
            lambda game, move, bot: 0: "Pearls arrive only at Done, so let the bot play on.",
        },
    ),
    coded(
        f"reef/{BOTS}",
        ours.best_move,
        _choice,
        "Return the move whose rollouts gather the most pearls on average, over all the worlds.",
        "Write a function that totals one move's rollouts, and give it to max as its key.",
        {
            lambda worlds, moves, bot: ours.best_move(worlds[:1], moves, bot): (
                "It looks at one world only, as if it knew the deal."
            ),
            lambda worlds, moves, bot: max(
                moves, key=lambda move: max(rollout(world, move, bot) for world in worlds)
            ): "It judges a move by its luckiest world. Use the average.",
        },
        count=6,
        needs="from tentacles_nb.reef.lessons.solutions import rollout",
    ),
)
