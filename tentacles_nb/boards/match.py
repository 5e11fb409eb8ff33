"""A game and who plays it. It holds the secrets, so it is a plain object and never a widget."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Protocol

from tentacles_nb import games
from tentacles_nb.boards.pacing import Pacer
from tentacles_nb.bots.own import seated
from tentacles_nb.bots.shipped import SlowBot, is_here, is_slow
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Bot, Game, Move
from tentacles_nb.core.shuffle import fixed_seed
from tentacles_nb.core.words import counted, quoted
from tentacles_nb.files.records import Record

HUMAN = "human"
LONGEST_NAME = 30


class Journal(Protocol):
    """Where a match is written down. If either raises a GameError, nothing has changed."""

    def add(self, player: int, move: Move, after: Game) -> None: ...

    def replace(self, game: Game, assisted: bool) -> None: ...


class Match:
    """Every screen that shows a game shares its one match, and hears of each change.

    `held` are the seats that are played by hand, by default all that have no bot.
    `after_move(move)` follows each of their moves. In a `trial`, as in a puzzle, it hears of a
    legal move that is never made, so nothing is given away before the next try.
    """

    def __init__(
        self,
        game: Game,
        seats: Iterable[object] | None = None,
        names: Iterable[str] | None = None,
        *,
        seed: int | None = None,
        held: Iterable[int] | None = None,
        after_move: Callable[[Move], None] | None = None,
        trial: bool = False,
    ) -> None:
        self.names = tidy_names(game, names)
        self.game, self.after_move, self.trial = game, after_move, trial
        given = _one_each(game, [HUMAN] * game.players if seats is None else seats, "seats")
        self.seats = tuple(s.strip().lower() if isinstance(s, str) else s for s in given)
        self.bots = {
            player: _bot(game.name, seat, None if seed is None else fixed_seed(seed) + player)
            for player, seat in enumerate(self.seats)
            if seat != HUMAN
        }
        self.people = tuple(player for player in range(game.players) if player not in self.bots)
        self.held = self.people if held is None else tuple(held)
        self.journal: Journal | None = None
        self.pacer = Pacer(self)
        self.assisted = False
        self.listeners: list[Callable[[], None]] = []
        self.first_move = game.moves_made  # Undo goes no further back.

    @classmethod
    def from_record(cls, record: Record, usual: Sequence[str] = ()) -> "Match":
        """Seated as the record says, or else as `usual`. A person stands in for an unknown bot."""
        seats, name = record.seats or usual, record.game.name
        fits = len(seats) == record.game.players
        seated = [seat if is_here(name, seat) else HUMAN for seat in seats] if fits else None
        match = cls(record.game, seated, record.names)
        match.assisted = record.assisted
        return match

    def record(self) -> Record:
        seats = tuple(seat if isinstance(seat, str) else "bot" for seat in self.seats)
        return Record(self.game, self.names, self.assisted, seats)

    def play(self, player: int, move: Move | str, decision: str | None = None) -> None:
        """Make a move, unless the `decision` that it answers has passed. May raise a GameError."""
        view = self.game.view(player)
        if decision not in (None, view.decision):
            return
        move = view.check(move)
        after = self.game if self.trial else self.game.play(player, move)
        if self.journal:
            self.journal.add(player, move, after)
        self.update(after)
        if self.after_move and player in self.held:
            self.after_move(move)

    def replace(self, game: Game, *, assisted: bool = False) -> None:
        """Go on from another position, as an undo does."""
        if self.journal:
            self.journal.replace(game, self.assisted or assisted)
        self.assisted |= assisted
        self.update(game)

    def update(self, game: Game) -> None:
        """Take this as the game from now on, and tell those who show it."""
        self.game = game
        for listener in list(self.listeners):
            listener()

    def assist(self) -> None:
        if self.journal and not self.assisted:
            with suppress(GameError):  # The next move will say why nothing can be stored.
                self.journal.replace(self.game, True)
        self.assisted = True

    def latest_move_of(self, player: int) -> int | None:
        """How many moves came before the one that an undo would take back."""
        history = self.game.history
        made = reversed(range(self.first_move, len(history)))
        return next((at for at in made if history[at][0] == player), None)


def _bot(game: str, seat: object, seed: int | None) -> Bot:
    if isinstance(seat, str) and is_slow(game, seat):
        return SlowBot(game, seat, fixed_seed(seed))
    return seated(game, seat, seed)


def tidy_names(game: Game, names: Iterable[str] | None) -> tuple[str, ...]:
    """A name for each player that fits a board, and that no other player has."""
    if not hasattr(game, "moves_made") or not hasattr(game, "play"):
        raise SetupError(f"A board needs a game from new_game, not {quoted(game)}.")
    usual = games.get(game.name).player_names[: game.players]
    tidy: list[str] = []
    for given, fallback in zip(_one_each(game, names or usual, "names"), usual, strict=True):
        spaced = " ".join(str(given or "").split())
        # SVG can't hold control characters, even escaped.
        name = stem = "".join(c for c in spaced if c >= " ")[:LONGEST_NAME] or fallback
        twins = iter(range(2, game.players + 2))
        while name.casefold() in map(str.casefold, tidy):
            name = f"{stem[: LONGEST_NAME - 2]} {next(twins)}"
        tidy.append(name)
    return tuple(tidy)


def _one_each(game: Game, items: object, what: str) -> tuple[object, ...]:
    given = sequence(items, what)
    if len(given) != game.players:
        players = counted(game.players, "player")
        raise SetupError(f"The game has {players}, but the list of {what} has {len(given)}.")
    return given
