"""What the games' `Game` and `View` classes have in common."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from tentacles_nb.core.display import paint
from tentacles_nb.core.protocol import View
from tentacles_nb.core.trail import Trail

E = TypeVar("E")
M = TypeVar("M")


@dataclass(frozen=True, slots=True, repr=False)
class BaseGame(Generic[M]):
    _moves: Trail[tuple[int, M]]

    @property
    def history(self) -> tuple[tuple[int, M], ...]:
        """Every (player, move) so far, secret ones too."""
        return self._moves.since()

    @property
    def moves_made(self) -> int:
        return len(self._moves)

    def view(self, player: int | None) -> View:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return paint(self.view(None))


@dataclass(frozen=True, slots=True, repr=False)
class BaseView(Generic[E]):
    player: int | None
    _log: Trail[E]

    @property
    def log(self) -> tuple[E, ...]:
        """All that this player has witnessed, oldest first."""
        return self._log.since()

    @property
    def log_size(self) -> int:
        return len(self._log)

    def log_since(self, start: int) -> tuple[E, ...]:
        return self._log.since(start)

    def _repr_svg_(self) -> str:
        return paint(cast(View, self))
