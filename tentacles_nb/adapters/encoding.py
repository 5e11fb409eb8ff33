"""A game as numbers: an action for each move, and an observation for each view.

An encoding is made from what is printed on the box (the options and the cards), and reads nothing
but views. Each game's `encoding` module has a subclass.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from math import prod
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError, UnreadableMove
from tentacles_nb.core.protocol import Game, Keywords, Move, View

V = TypeVar("V", bound=View)
C = TypeVar("C", bound=Hashable)  # A kind of card.
Value = Any  # On an axis of actions: a colour, some spots, a card... as the kind of move has it.
Floats = NDArray[np.float32]
Mask = NDArray[np.int8]
Axes = Sequence[Iterable[Value]]


class Piece(NamedTuple):
    """A named part of an observation, whose numbers run from 0 to `high`."""

    shape: tuple[int, ...]
    high: int = 1


class Block:
    """A run of actions of one kind: one for each way to pick a value from every axis."""

    def __init__(self, start: int, axes: Axes) -> None:
        self.axes = [tuple(axis) for axis in axes]
        self.shape = tuple(map(len, self.axes))
        self.start, self.stop = start, start + prod(self.shape)
        self._places = [{value: place for place, value in enumerate(axis)} for axis in self.axes]

    def action(self, *values: Value) -> int:
        offset = 0
        for places, value in zip(self._places, values, strict=True):
            offset = offset * len(places) + places[value]
        return self.start + offset

    def values(self, action: int) -> list[Value]:
        offset, values = action - self.start, []
        for axis in reversed(self.axes):
            offset, place = divmod(offset, len(axis))
            values.append(axis[place])
        return values[::-1]


class Encoding(ABC, Generic[V, C]):
    # OpenSpiel's parameters, which must be flat, with their defaults.
    PARAMETERS: ClassVar[Keywords]
    PLAYERS: ClassVar[range]
    MASKED: ClassVar = ("", "")  # The rule and the reason, if a mask leaves out any legal action.

    players: int
    max_moves: int  # Where an episode is cut off, unless the user says otherwise.
    payoff_range: tuple[float, float]
    payoff_sum: float | None  # None if every player gets the same payoff.
    cards: tuple[C, ...]  # Each kind of card that chance can deal.

    @abstractmethod
    def __init__(self, view: V) -> None:
        """Set the facts above, and call `lay_out`."""

    def lay_out(self, actions: Mapping[str, Axes], pieces: Mapping[str, Piece]) -> None:
        self.blocks: dict[str, Block] = {}
        self.actions = 0
        for kind, axes in actions.items():
            self.blocks[kind] = Block(self.actions, axes)
            self.actions = self.blocks[kind].stop
        self.pieces = dict(pieces)
        self.size = sum(prod(piece.shape) for piece in pieces.values())

    @cached_property
    def high(self) -> Floats:
        """The most that each number of an observation can be."""
        high = np.ones(self.size, np.float32)
        for name, part in self.parts(high).items():
            part[...] = max(1, self.pieces[name].high)
        return high

    def parts(self, observation: Floats) -> dict[str, Floats]:
        """An observation's named parts, which share its memory. It may have a row for each game."""
        parts, start, games = {}, 0, observation.shape[:-1]
        for name, (shape, _) in self.pieces.items():
            stop = start + prod(shape)
            parts[name], start = observation[..., start:stop].reshape(*games, *shape), stop
        return parts

    def observe(self, view: V) -> Floats:
        observation = np.zeros(self.size, np.float32)
        self._observe(view, self.parts(observation))
        return observation

    def mask(self, view: V) -> Mask:
        """1 for each action that is open to this view's player."""
        mask = np.zeros(self.actions, np.int8)
        if view.player in view.to_act:
            self._mask(view, mask)
        return mask

    def move(self, action: object, view: V | None = None) -> Move:
        """The move that an action stands for. Those that pick cards by position need the view."""
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        number = whole_number(action, "An action", 0, self.actions - 1, UnreadableMove)
        kind = next(kind for kind, block in self.blocks.items() if number < block.stop)
        return self._move(kind, self.blocks[kind].values(number), view)

    def action(self, move: Move | str, view: V | None = None) -> int:
        """The inverse of `move`. It takes a move or its text, legal or not."""
        kind, values = self._values(move, view)
        try:
            return self.blocks[kind].action(*values)
        except KeyError:
            raise UnreadableMove(f"'{move}' is no action of {self}.") from None

    def read(self, action: object, view: V) -> Move:
        """A legal move from an action, from a move or from its text."""
        given = action if isinstance(action, str | tuple) else self.move(action, view)
        return view.check(cast(Move | str, given))

    def require(self, view: View) -> None:
        """Refuse a game whose actions or observations would mean something else."""
        other = encoding_for(view)
        if type(other) is not type(self) or other._layout() != self._layout():
            raise SetupError(
                f"This policy was made for {self}, and can't play {other}. "
                "Set the game up with the same options and cards."
            )

    def _layout(self) -> Hashable:
        blocks = tuple((kind, *block.axes) for kind, block in self.blocks.items())
        return blocks, tuple((name, piece.shape) for name, piece in self.pieces.items())

    def around(self, view: View) -> list[int]:
        """The players in seat order, starting with the viewer."""
        return [((view.player or 0) + step) % self.players for step in range(self.players)]

    @abstractmethod
    def _observe(self, view: V, parts: dict[str, Floats]) -> None: ...

    @abstractmethod
    def _mask(self, view: V, mask: Mask) -> None: ...

    @abstractmethod
    def _move(self, kind: str, values: list[Value], view: V | None) -> Move: ...

    @abstractmethod
    def _values(self, move: Move | str, view: V | None) -> tuple[str, Sequence[Value]]:
        """The inverse of `_move`."""

    @abstractmethod
    def payoffs(self, scores: Sequence[int]) -> list[float]:
        """What these scores are worth to each player. Each may be an array, for many games."""

    @abstractmethod
    def text(self, view: V) -> str:
        """The table, drawn in characters."""

    @staticmethod
    @abstractmethod
    def options(parameters: Keywords) -> Keywords:
        """The arguments of `new_game` for OpenSpiel's parameters."""

    @abstractmethod
    def undealt(self, options: Keywords, dealt: Sequence[C]) -> Sequence[C]:
        """The cards that chance picks the next one from; none once the deal is complete."""

    @abstractmethod
    def deal(self, options: Keywords, dealt: Sequence[C]) -> Game:
        """The game that starts from a complete deal."""

    @staticmethod
    @abstractmethod
    def redeal(view: V, rng: Random) -> Game:
        """A game of which this is the view, with all that is unseen dealt at random."""


AnyEncoding = Encoding[View, Hashable]


def encoding_for(view: View) -> AnyEncoding:
    return encoding_of(view.name)(view)


def next_player(game: Game, mover: int) -> int:
    """Where several may move they take turns, so that a signal is seen before it is answered."""
    return next((player for player in game.to_act if player > mover), (*game.to_act, mover)[0])


def encoding_of(game: str) -> type[Encoding[Any, Any]]:
    return cast(
        type[Encoding[Any, Any]],
        games.load(game, "encoding:ENCODING", "encoding for learning programs"),
    )
