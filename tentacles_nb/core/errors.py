"""Every error that bad input can cause. Each is a ValueError whose text names the cause."""

from tentacles_nb.core.tracebacks import learners_traceback


class GameError(ValueError):
    """The base of this package's errors."""

    def _render_traceback_(self) -> list[str]:
        """IPython asks an error for this, and shows it in place of the whole traceback."""
        return learners_traceback(self)


class IllegalMove(GameError):
    """A move that the rules forbid now. `rule` is the rule's id, `reason` a plain sentence."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


class UnreadableMove(GameError):
    """Text that is not a move of this game in any position."""


class SetupError(GameError):
    """A game, bot or board that can't be set up as asked."""


class CardError(GameError):
    """A card or a set of cards that can't be read or played. `field` is the one at fault."""

    def __init__(self, message: str = "", field: str = "") -> None:
        super().__init__(message)
        self.field = field


class CardWarning(UserWarning):
    """A row or a column of a card file that was left out, or may have been misread."""


class RecordError(GameError):
    """A saved game that can't be read or replayed."""
