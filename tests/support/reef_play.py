"""Reef Friends tables of every kind, and positions from games at them."""

import random

from hypothesis import strategies as st

import tentacles_nb as tn
from support.files import ODD_SETS
from tentacles_nb.core.protocol import rewind
from tentacles_nb.reef.cards import Cards, house_cards, read_critter

SIMPLE_BOTS = ("random", "greedy", "grabber", "waiter")


def cards(text):
    return Cards("Test", tuple(map(read_critter, text.split())))


DECKS = [
    house_cards(),
    house_cards(),
    Cards("Half", house_cards().critters[::2]),
    cards("0r 0g 1w 2w 5w 9rgby 3gb 0w 7y 1r 2r 4rb " * 3),
    *[deck for deck in ODD_SETS.values() if deck.game == "reef"],
]


def any_options(rng):
    """Options for `new_game`."""
    deck, players = rng.choice(DECKS), rng.randint(1, 6)
    hand = min(rng.choice([3, rng.randint(0, 8)]), (len(deck.critters) - 1) // players)
    room = min(len(deck.critters) - hand * players, 54)
    cols = rng.randint(1, min(room, 9))
    switches = {name: rng.random() < 0.5 for name in ("trade_face_up", "wild_from_hand")}
    return {
        "players": players,
        "cols": cols,
        "rows": rng.randint(1, min(room // cols, 7)),
        "cards": deck,
        "finale": rng.random() < 0.7,
        "patience": rng.choice([1, 2, 12, None]),
        **switches,
        "hand_size": hand,
        "diagonals": rng.random() < 0.4,
        "opening_bonus": rng.choice([0, rng.randint(1, 99)]),
        "oyster": rng.choice([0, rng.randint(1, 9)]),
        "head_start": rng.choice([None, [rng.randint(0, 20) for _ in range(players)]]),
    }


def play(game, bots, seed=0):
    """Every position of a game, the first and the last too."""
    seats = [tn.bots.make("reef", bot, seed) if isinstance(bot, str) else bot for bot in bots]
    yield game
    while game.to_act:
        (player,) = game.to_act
        game = game.play(player, seats[player].choose(game.view(player)))
        yield game


def positions(games, each, seed=0, bots=SIMPLE_BOTS):
    """Unfinished positions: some from each of that many games, at tables of all kinds."""
    rng = random.Random(seed)
    for number in range(games):
        options = any_options(rng)
        seats = rng.choices(bots, k=options["players"])
        played = tn.analysis.simulate("reef", seats, 1, number, **options).game(0)
        for moves in rng.sample(range(played.moves_made), min(each, played.moves_made)):
            yield rewind(played, moves)


def after(game, *moves):
    for move in moves:
        game = game.play(game.to_act[0], move)
    return game


def laid_out(*rows, hands=("0y 0y 0y",), drifters="", **options):
    """A game from a picture of its reef. With one hand, it starts in the finale."""
    deal = " ".join([*hands, *rows, drifters]).split()
    return tn.reef.new_game(len(hands), len(rows[0].split()), len(rows), deal=deal, **options)


def small_reef(grid, hands=("2r 2g 1w", "2b 2y 3y"), drifters="", **switches):
    """`grid` is rows of critters, such as "3r 2g / 1w 5b"."""
    rows = [row.split() for row in grid.split("/")]
    deal = " ".join([*hands, grid.replace("/", " "), drifters]).split()
    return tn.reef.new_game(len(hands), len(rows[0]), len(rows), deal=deal, **switches)


@st.composite
def reef_games(draw):
    players, cols = draw(st.integers(1, 6)), draw(st.integers(1, 9))
    rows = draw(st.integers(1, min(6, 54 // cols)))
    switches = {name: draw(st.booleans()) for name in ("trade_face_up", "wild_from_hand", "finale")}
    switches["patience"] = draw(st.sampled_from([None, 1, 12]))
    switches["hand_size"] = hand = draw(st.integers(0, min(8, (72 - cols * rows) // players)))
    switches["diagonals"] = draw(st.booleans())
    game = tn.reef.new_game(players, cols, rows, draw(st.integers(0, 10**6)), **switches)
    kept = hand * players + cols * rows + draw(st.sampled_from([0, 2, 72]))
    return tn.reef.new_game(players, cols, rows, deal=game.setup.deal[:kept], **switches)
