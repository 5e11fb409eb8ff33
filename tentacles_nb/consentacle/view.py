"""All that one player knows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from tentacles_nb.consentacle import referee, telling
from tentacles_nb.consentacle.cards import ROLES, Cards
from tentacles_nb.consentacle.moves import Move, read_move
from tentacles_nb.consentacle.options import Options
from tentacles_nb.consentacle.outcome import Outcome
from tentacles_nb.consentacle.public import Event, Names, Public
from tentacles_nb.consentacle.rules import PLAYER_NAMES
from tentacles_nb.core import protocol
from tentacles_nb.core.base import BaseView
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.tuples import plain


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Event]):
    """Tuples of two are (the human's, the alien's), with None for what this player can't see."""

    name: ClassVar[str] = "consentacle"
    cards: Cards
    public: Public
    hands: tuple[Names | None, ...]
    extensions: tuple[Names | None, ...]
    desires: tuple[str | None, ...]
    down: str | None  # The card that this player has put down this turn.
    # Each deck's make-up, sorted. It is printed on the box, and no part of the position.
    decks: tuple[Names, ...] = field(compare=False)

    @property
    def hand(self) -> Names:
        return () if self.player is None else self.hands[self.player] or ()

    @property
    def trust(self) -> tuple[int, int]:
        return self.public.tokens.trust

    @property
    def pool(self) -> tuple[int, int, int]:
        """Red Trust, blue Trust and Satisfaction."""
        return self.public.tokens.pool

    @property
    def players(self) -> int:
        return len(ROLES)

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
        return self.public.tokens.satisfaction

    @property
    def outcome(self) -> Outcome | None:
        return self.public.outcome

    @property
    def decision(self) -> str:
        own = 0 if self.player is None else self.public.acts[self.player]
        return f"{self.public.phase} {self.public.asked}.{own}"

    @property
    def own(self) -> referee.Holding:
        if self.player is None:
            raise IllegalMove("C1", "A spectator makes no moves.")
        return referee.Holding(self.player, self.hands, self.extensions[self.player] or ())

    def legal_moves(self) -> tuple[Move, ...]:
        """Each distinct move once, but for `stop`, `suggest` and lowered `go`s."""
        if self.player is None:
            return ()
        return referee.legal_moves(self.cards, self.public, self.own)

    def check(self, move: protocol.Move | str) -> Move:
        move = read_move(move)
        referee.check(self.cards, self.public, self.own, move)
        return move

    def tell(self, event: protocol.Event, names: Sequence[str] | None = None) -> str:
        assert isinstance(event, Event)
        return telling.tell(event, self.cards, self.public, names or PLAYER_NAMES)

    def tell_move(self, move: protocol.Move | str, names: Sequence[str] | None = None) -> str:
        return telling.tell_move(read_move(move), names or PLAYER_NAMES)

    def summary(self) -> str:
        now = "over" if self.is_over else f"turn {self.public.turn}, {self.public.phase}"
        return f"{now}, Trust {list(self.trust)}, Satisfaction {list(self.scores)}"

    def to_dict(self) -> dict[str, object]:
        facts = {
            "game": self.name,
            "player": self.player,
            **self.public._asdict(),
            "hand": self.hand,
            "hands": self.hands,
            "extensions": self.extensions,
            "desires": self.desires,
            "down": self.down,
            "log": self.log,
        }
        return {name: plain(fact) for name, fact in facts.items()}

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"the {ROLES[self.player]}"
        return f"<Consentacle as {who} sees it: {self.summary()}>"
