"""A game as JSON: its options, cards, every shuffle's result and its moves."""

import json
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.checks import seat, sequence, true_or_false
from tentacles_nb.core.errors import GameError, RecordError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import quoted
from tentacles_nb.files import text
from tentacles_nb.files.formats import formats_of
from tentacles_nb.files.writing import FilePath, write

RECORD_FORMAT = 1
LARGEST_RECORD = 10 * text.MEGABYTE
MOST_MOVES = 100_000
LONGEST_MOVE = 1000
MOST_VALUES = 5 * MOST_MOVES
LONGEST_OPTIONS = 100_000
_WANTED = "A record is the JSON file that saving or downloading a game makes."
_WIDTH = 100


class Record(NamedTuple):
    """A game, with what a record may say beside it."""

    game: Game
    names: tuple[str, ...] | None = None
    assisted: bool = False
    seats: tuple[str, ...] | None = None  # "human", or a bot's name.


def to_record(
    game: Game,
    names: Sequence[str] | None = None,
    assisted: bool = False,
    seats: Sequence[str] | None = None,
) -> dict[str, object]:
    if not hasattr(game, "setup"):
        raise RecordError(f"Only a game can be saved, not {quoted(game)}.")
    record: dict[str, object] = {"format": RECORD_FORMAT, "game": game.name}
    if names is not None:
        record["names"] = list(_names(names, game.players))
    if seats is not None:
        record["seats"] = list(_names(seats, game.players, "seats"))
    if assisted:
        record["assisted"] = True
    record |= formats_of(game.name).to_data(game.setup)
    record["moves"] = [[player, str(move)] for player, move in game.history]
    return record


def from_record(data: object) -> Game:
    return open_record(data).game


def open_record(data: object, game: str | None = None) -> Record:
    """Replay a record, checking each move. With `game`, a record of another game is refused."""
    wanted = games.get(game) if game else None
    try:
        return _open(data, wanted)
    except RecordError:
        raise
    except GameError as error:
        raise RecordError(f"The record's set-up is wrong. {error}") from error


def _open(data: object, wanted: GameSpec | None) -> Record:
    stated = {fields.fold(k): v for k, v in data.items()} if isinstance(data, Mapping) else {}
    for key in ("format", "game"):
        if key not in stated:
            raise RecordError(f"This is not a record: it has no {key!r}. {_WANTED}")
    fields.check_format(stated["format"], RECORD_FORMAT, "The record", RecordError)
    name = fields.find(stated["game"], games.NAMES)
    if wanted and name != wanted.name:
        raise RecordError(f"This is a record of another game, not of {wanted.title}.")
    if name is None:
        raise RecordError(f"The record is of an unknown game, {quoted(stated['game'])}.")
    formats = formats_of(name)
    for key in (*formats.keys, "moves"):
        if key not in stated:
            raise RecordError(f"The record has no {key!r}.")
    moves = sequence(stated["moves"], "The record's moves", RecordError)
    _check_length(len(moves))
    if len(str(stated.get("options"))) > LONGEST_OPTIONS:
        raise RecordError(f"The record's options pass the limit of {LONGEST_OPTIONS:,} characters.")
    game = formats.start({key: stated[key] for key in formats.keys})
    names = stated.get("names")
    names = None if names is None else _names(names, game.players)
    seats = stated.get("seats")
    seats = None if seats is None else _names(seats, game.players, "seats")
    assisted = true_or_false(
        stated.get("assisted") or False, "The record's 'assisted'", RecordError
    )
    for number, entry in enumerate(moves, 1):
        game = _play(game, number, entry)
    return Record(game, names, assisted, seats)


def _play(game: Game, number: int, entry: object) -> Game:
    match entry:
        case [player, str(move)] if len(move) <= LONGEST_MOVE:
            try:
                return game.play(seat(fields.as_number(player), game.players), move)
            except GameError as error:
                raise RecordError(
                    f"Move {number}, {quoted(move)} by player {quoted(player)}, "
                    f"can't be played. {error}"
                ) from error
    raise RecordError(
        f"Move {number} must be a player's number and the text of a move, not {quoted(entry)}."
    )


def _names(value: object, players: int, what: str = "names") -> tuple[str, ...]:
    given = sequence(value, f"The players' {what}", RecordError)
    names = [name for name in given if isinstance(name, str)]
    if not len(given) == len(names) == players:
        raise RecordError(f"The {what} must be {players} texts, one a player, not {quoted(value)}.")
    # JSON can spell half a character, which no page or file can hold.
    return tuple(n[: fields.LONGEST_NAME].encode(errors="replace").decode() for n in names)


def _check_length(moves: int) -> None:
    if moves > MOST_MOVES:
        raise RecordError(f"A record holds at most {MOST_MOVES:,} moves, and this has {moves:,}.")


def dumps(
    game: Game,
    names: Sequence[str] | None = None,
    assisted: bool = False,
    seats: Sequence[str] | None = None,
) -> str:
    """The record as text, one move a line. A game too big to be read back is refused."""
    record = to_record(game, names, assisted, seats)
    _check_length(game.moves_made)
    written = _layout(record, "") + "\n"
    if len(written.encode()) > LARGEST_RECORD:
        raise RecordError("This game's record would be larger than the limit of 10 MB.")
    return written


def loads(data: bytes | str, game: str | None = None) -> Record:
    """Read a record from a file's bytes or text. Raises RecordError, and nothing else."""
    decoded = text.decode(data, LARGEST_RECORD, RecordError, _WANTED)
    if decoded.text.count(",") > MOST_VALUES:
        raise RecordError(
            f"The file has more than the limit of {MOST_VALUES:,} values. "
            f"A record holds at most {MOST_MOVES:,} moves."
        )
    written = text.parsable(decoded.text, RecordError)
    try:
        parsed = json.loads(written, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        raise RecordError(
            f"Line {error.lineno}, column {error.colno} is not JSON: "
            f"{error.msg.removesuffix(' at')}. {_WANTED}"
        ) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("The record holds a number with thousands of digits.") from None
    record = open_record(parsed, game)
    if notice := decoded.notice(parsed):
        warnings.warn(notice, UnicodeWarning, stacklevel=2)
    return record


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise RecordError(f"The record has {quoted(key)} twice.")
        table[key] = value
    return table


def _layout(value: object, indent: str) -> str:
    """JSON that keeps a move, a card or a deck together on one line."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict) and len(line) > _WIDTH:
        rows = [
            f"{inner}{json.dumps(key, ensure_ascii=False)}: {_layout(item, inner)}"
            for key, item in value.items()
        ]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        rows = [inner + json.dumps(item, ensure_ascii=False) for item in value]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    return line


def save(
    game: Game, path: FilePath, *, names: Sequence[str] | None = None, assisted: bool = False
) -> None:
    """Write a game's record. A file of that name that may hold a user's work is moved aside."""
    write(path, dumps(game, names, assisted))


def load(path: FilePath) -> Game:
    """The game in a record. Raises RecordError, which names the first bad move, or OSError."""
    return loads(text.read_bytes(path, LARGEST_RECORD)).game
