"""Many games at once, each with one learner among bots. Gymnasium's environments step these.

Each game has a compiled kind in its `fast/episodes.py`. The readable kind takes any bot.
"""

import keyword
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from inspect import isclass, isroutine
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.adapters.encoding import Encoding, next_player
from tentacles_nb.bots.own import seated
from tentacles_nb.core.protocol import Bot, Game, Keywords
from tentacles_nb.core.shuffle import stream

Integers = NDArray[np.int64]
DEAL, WAIT = -1, -2  # Given in place of an action: start another game, or leave this one be.
# What is noted of each game. Its `number` and the learner's `seat` are set before it is dealt.
PROGRESS = np.dtype([(name, np.int64) for name in ("number", "seat", "moves", "over")])


class Terms(NamedTuple):
    game: str
    options: Keywords
    encoding: Encoding[Any, Any]
    opponents: Sequence[object]  # In seat order, from the one after the learner's.
    size: int  # How many games.
    max_moves: int


class Episodes(ABC):
    """Each array has a row for each game, and is written over by `advance`."""

    def __init__(self, terms: Terms) -> None:
        self.terms, size, encoding = terms, terms.size, terms.encoding
        self.progress: NDArray[np.void] = np.zeros(size, PROGRESS)
        self.scores = np.zeros((size, encoding.players), np.int64)
        self.observations = np.zeros((size, encoding.size), np.float32)
        self.masks = np.zeros((size, encoding.actions), np.int8)

    @abstractmethod
    def advance(self, seed: int, actions: Integers) -> None:
        """Make each learner's legal action, and let the bots play until it is theirs again.

        A deal and the bots' choices depend on the seed and the game's number alone. The players
        take turns as in PettingZoo, and nobody moves once there have been `max_moves`.
        """

    @abstractmethod
    def game(self, row: int) -> Game:
        """One of the games as it stands, on the readable engine."""


class ReadableEpisodes(Episodes):
    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self._games: dict[int, Game] = {}
        self._bots: dict[int, list[Bot]] = {}

    def advance(self, seed: int, actions: Integers) -> None:
        name, options, encoding, opponents, _, max_moves = self.terms
        for row in np.flatnonzero(actions != WAIT).tolist():
            number, seat, *_ = self.progress[row].item()
            if actions[row] == DEAL:
                rng = stream(seed, f"episode {number}")
                deal, *seeds = (int(rng.random() * 2**53) for _ in range(encoding.players))
                self._bots[row] = [seated(name, *bot) for bot in zip(opponents, seeds, strict=True)]
                game = games.get(name).new_game(seed=deal, **options)
                player = game.to_act[0]
            else:
                game = self._games[row]
                game = game.play(seat, encoding.move(actions[row], game.view(seat)))
                player = next_player(game, seat)
            while player != seat and game.to_act and game.moves_made < max_moves:
                bot = self._bots[row][(player - seat) % game.players - 1]
                game = game.play(player, bot.choose(game.view(player)))
                player = next_player(game, player)
            self._games[row], view = game, game.view(seat)
            self.progress[row] = number, seat, game.moves_made, game.is_over
            self.scores[row], self.observations[row] = game.scores, encoding.observe(view)
            self.masks[row] = encoding.mask(view) if player == seat else 0

    def game(self, row: int) -> Game:
        return self._games[row]


Compiler = Callable[[Terms], Episodes | None]  # None if an opponent needs the readable engine.


def episodes_for(terms: Terms) -> Episodes:
    # No kernel knows a function or a class, so numba needn't load to say so.
    own = any(isroutine(bot) or isclass(bot) for bot in terms.opponents)
    if own or not games.has(terms.game, "fast.episodes"):
        return ReadableEpisodes(terms)
    compiled = cast(Compiler, games.load(terms.game, "fast.episodes:COMPILED", "fast engine"))
    return compiled(terms) or ReadableEpisodes(terms)


def offsets(encoding: Encoding[Any, Any]) -> tuple[NDArray[np.void], NDArray[np.void]]:
    """For a kernel: where each part of an observation begins, and each block of actions."""
    parts = encoding.pieces
    starts = accumulate((prod(piece.shape) for piece in parts.values()), initial=0)
    blocks = {kind: block.start for kind, block in encoding.blocks.items()}
    return _struct(dict(zip(parts, starts, strict=False))), _struct(blocks)


def _struct(numbers: Mapping[str, int]) -> NDArray[np.void]:
    fields = [(name + "_" * keyword.iskeyword(name), np.int64) for name in numbers]
    return np.array([tuple(numbers.values())], fields)
