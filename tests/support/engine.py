"""Small positions and random games for the engine's and the boards' tests."""

import random

import pytest
from hypothesis import strategies as st

from tentacles_nb import IllegalMove, consentacle, reef


def moves(game, script):
    """Play "0 peek red a1 b1; 1 pass". Without a number, the first player awaited moves."""
    for line in filter(None, map(str.strip, script.split(";"))):
        player, move = (int(line[0]), line[1:]) if line[0].isdigit() else (game.to_act[0], line)
        game = game.play(player, move)
    return game


def refusal(game, script):
    with pytest.raises(IllegalMove) as caught:
        moves(game, script)
    return caught.value


def small_reef(grid, hands=("2r 2g 1w", "2b 2y 3y"), drifters="", **switches):
    """`grid` is rows of critters, such as "3r 2g / 1w 5b"."""
    rows = [row.split() for row in grid.split("/")]
    deal = " ".join([*hands, grid.replace("/", " "), drifters]).split()
    return reef.new_game(len(hands), len(rows[0]), len(rows), deal=deal, **switches)


def pair(human, alien, mode="practice", size=19, **options):
    """A Consentacle game at its first turn. Each deck is these cards, then Winks."""
    deal = [(cards.split() + ["wink"] * size)[:size] for cards in (human, alien)]
    return moves(consentacle.new_game(mode, deal=deal, **options), "yes; yes; keep; keep")


def turns(game, script):
    """Play whole turns, "gaze wink; touch kiss", in which both go."""
    for turn in script.split(";"):
        human, alien = turn.split()
        game = moves(game, f"0 play {human}; 1 play {alien}; go; go")
    return game


def wander(game, seed, most=160):
    """The positions of a random game. Each kind of move is about as likely as any other."""
    rng = random.Random(seed)
    yield game
    for _ in range(most):
        if game.is_over:
            return
        player = rng.choice(game.to_act)
        legal = game.legal_moves(player)
        kinds = sorted({move.kind for move in legal})
        rare = {"no": 0.01, "withdraw": 0.15, "call": 0.3, "done": 0.4, "pass": 0.3}
        (kind,) = rng.choices(kinds, [rare.get(kind, 1) for kind in kinds])
        game = game.play(player, rng.choice([move for move in legal if move.kind == kind]))
        yield game


@st.composite
def reef_games(draw):
    players, cols = draw(st.integers(1, 6)), draw(st.integers(1, 9))
    rows = draw(st.integers(1, min(6, 54 // cols)))
    switches = {name: draw(st.booleans()) for name in ("trade_face_up", "wild_from_hand", "finale")}
    switches["patience"] = draw(st.sampled_from([None, 1, 12]))
    game = reef.new_game(players, cols, rows, draw(st.integers(0, 10**6)), **switches)
    kept = 3 * players + cols * rows + draw(st.sampled_from([0, 2, 72]))
    return reef.new_game(players, cols, rows, deal=game.setup.deal[:kept], **switches)


@st.composite
def consentacle_games(draw):
    roles = (
        ["eyes", "hand", "tongue", "enthusiastic-consent"],
        ["eyes", "tentacle", "maw", "like-that-again"],
    )
    return consentacle.new_game(
        draw(st.sampled_from(["practice", "gestures", "eyes", "stare"])),
        draw(st.integers(0, 10**6)),
        extensions=[draw(st.permutations(names))[: draw(st.integers(0, 3))] for names in roles],
        desires=draw(st.booleans()),
    )


any_games = reef_games() | consentacle_games()
seeds = st.integers(0, 10**6)
