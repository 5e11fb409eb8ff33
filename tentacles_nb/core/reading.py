"""The part of reading a move that both games share."""

from collections.abc import Mapping

from tentacles_nb.core.errors import UnreadableMove
from tentacles_nb.core.words import listed, quoted


def move_words(text: str, examples: Mapping[str, str]) -> tuple[str, list[str]]:
    """A move's kind and its other words. `examples` holds a well-formed move of each kind."""
    kind, *rest = text.lower().split() or [""]
    if kind not in examples:
        raise UnreadableMove(
            f"Can't read the move {quoted(text)}: a move starts with {listed(examples, 'or')}."
        )
    return kind, rest


def unreadable(text: str, cause: str, example: str) -> UnreadableMove:
    return UnreadableMove(
        f"Can't read the move {quoted(text)}: {cause}. Write it like '{example}'."
    )


def not_a_move(move: object) -> UnreadableMove:
    return UnreadableMove(f"{quoted(move)} is not a move of this game, nor the text of one.")
