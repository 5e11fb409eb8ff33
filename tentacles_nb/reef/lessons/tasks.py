"""The task in code that ends each lesson. A function here is the solution that a learner sees."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from random import Random

from tentacles_nb.course.tasks import coded
from tentacles_nb.reef import Game, View, new_game
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.lessons.fresh import fresh_view, view_and_colour
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import grid

SPOTS, _, NEIGHBOURS = grid(4, 2)


def friends(view: View, colour: str) -> set[str]:
    return {spot for spot, critter in view.known.items() if critter.likes(colour)}


def chain_pearls(view: View, colour: str, route: Sequence[str]) -> int:
    pearls = 0
    for spot in route:
        critter = view.known[spot]
        if not critter.likes(colour):
            break
        pearls += critter.pearls
    return pearls


def ready(view: View) -> set[str]:
    held = view.public.tentacles[0]
    return {colour for colour in held if colour not in view.public.used}


def follow(spot: str, swaps: Sequence[tuple[str, str]]) -> str:
    for one, other in swaps:
        if spot == one:
            spot = other
        elif spot == other:
            spot = one
    return spot


def hand_pearls(view: View, colour: str) -> int:
    return sum(c.pearls for c in view.hand if c.likes(colour) and not c.wild)


def finale_pearls(view: View, colour: str) -> int:
    # Free trades put your wild critters into the reef, so they count too.
    critters = [*view.known.values(), *view.hand]
    return sum(c.pearls for c in critters if c.likes(colour))


def winners(scores: Sequence[int]) -> set[int]:
    return {player for player, pearls in enumerate(scores) if pearls == max(scores)}


def play_out(game: Game, bot: Callable[[View], Move | str]) -> tuple[int, ...]:
    while not game.is_over:
        player = game.to_act[0]
        game = game.play(player, bot(game.view(player)))
    return game.scores


def at_risk(view: View) -> int:
    colours = view.public.tentacles[1]
    return sum(c.pearls for c in view.known.values() if any(map(c.likes, colours)))


def _route(rng: Random) -> tuple[View, str, list[str]]:
    view, route = fresh_view(rng, unknown=0), [rng.choice(SPOTS)]
    while len(route) < 4 and (ways := [s for s in NEIGHBOURS[route[-1]] if s not in route]):
        route.append(rng.choice(ways))
    return view, rng.choice(view.known[route[0]].colours), route


def _mid_turn(rng: Random) -> View:
    held = rng.sample(COLOURS, rng.randint(2, 4))
    return fresh_view(rng, tentacles=" ".join(held), used=held[: rng.randrange(len(held))])


def _swaps(rng: Random) -> tuple[str, list[tuple[str, ...]]]:
    return rng.choice(SPOTS[:4]), [tuple(rng.sample(SPOTS[:4], 2)) for _ in range(4)]


def _often_with_a_clam(rng: Random, finale: bool = False) -> tuple[View, str]:
    colour, wild = rng.choice(COLOURS), rng.random() < 0.5
    while True:
        view = fresh_view(rng, 0, tentacles=[colour, ""]) if finale else fresh_view(rng)
        clams = sum(critter.wild for critter in view.hand)
        if bool(clams) == wild and len(friends(view, colour)) + clams <= len(SPOTS):
            return view, colour


def _late_in_a_game(rng: Random) -> View:
    return fresh_view(rng, 1, tentacles=[rng.sample(COLOURS, n) for n in (1, rng.randint(1, 3))])


def _liking(view: View, colours: Sequence[str]) -> int:
    return sum(view.known[spot].pearls for colour in colours for spot in friends(view, colour))


def first_offer(view: View) -> Move:
    """A bot that offers at once, and takes what it finds."""
    return next(move for move in view.legal_moves() if move.kind in ("offer", "add", "done"))


TASKS = (
    coded(
        "reef/00-play-tonight",
        friends,
        view_and_colour,
        "Return the spots where you know that a critter likes the colour.",
        "Go through view.known.items(), and ask each critter.likes(colour).",
        {
            lambda view, colour: set(
                view.known
            ): "That is every spot that you know, friend or not.",
            lambda view, colour: {s for s, c in view.known.items() if c.colours[0] == colour}: (
                "Some critters like several colours. critter.likes(colour) looks at them all."
            ),
            lambda view, colour: [c for c in view.known.values() if c.likes(colour)]: (
                "Those are the right critters. Return their spots."
            ),
        },
    ),
    coded(
        "reef/01-offers",
        chain_pearls,
        _route,
        "Return the pearls that a tentacle gathers along a route.",
        "Add up view.known[spot].pearls along the route, and break at the first refusal.",
        {
            lambda view, colour, route: sum(
                view.known[spot].pearls for spot in route if view.known[spot].likes(colour)
            ): "It goes on past a refusal, which ends the chain (R10).",
            lambda view, colour, route: sum(view.known[spot].pearls for spot in route): (
                "It counts critters that refuse, and they score nothing (R10)."
            ),
            lambda view, colour, route: (
                chain_pearls(view, colour, route) * (set(route) <= friends(view, colour))
            ): "A refusal doesn't cost you what is already in the chain (R10).",
        },
    ),
    coded(
        "reef/02-turns",
        ready,
        _mid_turn,
        "Return the colours of the tentacles that may still act this turn.",
        "Begin with view.public.tentacles[0], and leave out those in view.public.used.",
        {
            lambda view: set(COLOURS) - set(view.public.used): (
                "It counts tentacles that were offered, and those are gone for good (R15)."
            ),
            lambda view: view.public.tentacles[0]: "It counts tentacles that have acted (R3).",
        },
    ),
    coded(
        "reef/03-peek-trade-swap",
        follow,
        _swaps,
        "Return the spot where a critter ends up after some swaps.",
        "For each pair in turn: if the critter is at one of the two spots, it moves to the other.",
        {
            lambda spot, swaps: reduce(lambda at, s: s[1] if at == s[0] else at, swaps, spot): (
                "A swap moves both critters, so yours may be at the second spot of a pair (R7)."
            ),
            lambda spot, swaps: reduce(lambda at, s: s[0] if at in s else at, swaps, spot): (
                "It moves the critter there and straight back. Should the second `if` be `elif`?"
            ),
            lambda spot, swaps: follow(spot, [s for s in swaps if spot in s][:1]): (
                "It stops after the first swap that moves the critter. A later one may move it on."
            ),
        },
    ),
    coded(
        "reef/04-hand",
        hand_pearls,
        _often_with_a_clam,
        "Return the pearls that your hand can add to an offer of this colour.",
        "Each critter in view.hand has .pearls, .likes(colour) and .wild.",
        {
            lambda view, colour: sum(c.pearls for c in view.hand if c.likes(colour)): (
                "It counts wild critters, which never score from a hand (R12)."
            ),
            lambda view, colour: sum(c.likes(colour) and not c.wild for c in view.hand): (
                "That is the number of critters. Add up their pearls."
            ),
        },
    ),
    coded(
        "reef/05-finale",
        finale_pearls,
        partial(_often_with_a_clam, finale=True),
        "Return the most pearls that your last tentacle can gather in a finale.",
        "With free swaps and trades, where a critter lies doesn't matter, even in your hand.",
        {
            lambda view, colour: finale_pearls(view, colour) - sum(c.wild for c in view.hand): (
                "A wild critter in your hand can score too, once a free trade puts it in the reef."
            ),
            lambda view, colour: sum(view.known[spot].pearls for spot in friends(view, colour)): (
                "It leaves out your hand."
            ),
        },
    ),
    coded(
        "reef/06-ending",
        winners,
        lambda rng: [rng.randint(20, 23) for _ in range(rng.randint(2, 6))],
        "Return the numbers of the players who win with these scores.",
        "Find max(scores) first. enumerate(scores) gives each player's number and pearls.",
        {
            lambda scores: [scores.index(max(scores))]: "Players who tie share the win (R23).",
            lambda scores: scores.index(max(scores)): "Return a list, as a tie is shared (R23).",
            lambda scores: [n + 1 for n in winners(scores)]: "Players are numbered from 0.",
        },
    ),
    coded(
        "reef/07-whole-game",
        play_out,
        lambda rng: (new_game(rng.randint(2, 3), 3, 2, rng.getrandbits(32)), first_offer),
        "Let a bot play every seat until the game is over, and return the scores.",
        "While not game.is_over: the player is game.to_act[0], and play returns the next game.",
        {
            lambda game, bot: (
                game.scores
            ): "Those are the scores at the start. Keep what play returns."
        },
        count=10,
    ),
    coded(
        "reef/08-play-better",
        at_risk,
        _late_in_a_game,
        "Return the pearls of the known critters that like any colour that your rival holds.",
        "Go through the critters, not the colours, and ask if any(...) of the colours is liked.",
        {
            lambda view: _liking(view, view.public.tentacles[1]): (
                "It counts a critter once for each colour that it likes, and it scores only once."
            ),
            lambda view: _liking(view, view.public.tentacles[0]): (
                "Those are your own friends. Your rival is player 1."
            ),
        },
    ),
)
