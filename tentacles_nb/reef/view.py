"""All that one player knows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from typing import ClassVar

from tentacles_nb.core import protocol
from tentacles_nb.core.base import BaseView
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.tuples import plain
from tentacles_nb.reef import referee, telling
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move, read_move
from tentacles_nb.reef.opening import Opening
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.public import Event, Public
from tentacles_nb.reef.rules import PLAYER_NAMES


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Event]):
    name: ClassVar[str] = "reef"
    public: Public
    hand: tuple[Critter, ...]
    _known: tuple[Critter | None, ...]
    moves_made: int
    # The deck's make-up, sorted. It is printed on the box, and no part of the position.
    deck: tuple[Critter, ...] = field(compare=False)
    opening: Opening | None = None  # What everyone saw of the position that the game began from.

    def __setstate__(self, state: Sequence[object]) -> None:
        """A view that an earlier release pickled has no `opening`."""
        for each, value in zip_longest(fields(self), state):
            object.__setattr__(self, each.name, value)

    @property
    def known(self) -> dict[str, Critter]:
        """The critters that are face up, or that this player saw or put down, by spot."""
        spots = self.public.grid.spots
        return {spot: critter for spot, critter in zip(spots, self._known, strict=True) if critter}

    @property
    def players(self) -> int:
        return self.public.options.players

    @property
    def options(self) -> Options:
        return self.public.options

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.public.to_act

    @property
    def is_over(self) -> bool:
        return not self.to_act

    @property
    def scores(self) -> tuple[int, ...]:
        return self.public.pearls

    @property
    def outcome(self) -> tuple[int, ...] | None:
        return self.public.winners

    @property
    def decision(self) -> str:
        return f"move {self.moves_made}"

    def legal_moves(self) -> tuple[Move, ...]:
        return referee.legal_moves(self.public, self.player, self.hand)

    def check(self, move: protocol.Move | str) -> Move:
        move = read_move(move)
        if self.player is None:
            raise IllegalMove("R3", "A spectator has no turn.")
        referee.check(self.public, self.player, self.hand, move)
        return move

    def tell(self, event: protocol.Event, names: Sequence[str] | None = None) -> str:
        assert isinstance(event, Event)
        if event.kind == "pass" and event.at == self.moves_made and self.public.ended_by == "R19":
            return f"{(names or PLAYER_NAMES)[event.player or 0]} ends the game."
        return telling.tell(event, self.public, names or PLAYER_NAMES)

    def tell_move(self, move: protocol.Move | str, names: Sequence[str] | None = None) -> str:
        return telling.tell_move(read_move(move), self.public)

    def summary(self) -> str:
        now = "over" if self.is_over else f"player {self.public.turn} to move"
        return f"{now}, pearls {list(self.scores)}"

    def to_dict(self) -> dict[str, object]:
        facts = {
            "game": self.name,
            "player": self.player,
            "to_act": self.to_act,
            **self.public._asdict(),
            "hand": self.hand,
            "known": self.known,
            "log": self.log,
        }
        return {name: plain(fact) for name, fact in facts.items()}

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"player {self.player}"
        return f"<Reef Friends as {who} sees it: {self.summary()}>"
