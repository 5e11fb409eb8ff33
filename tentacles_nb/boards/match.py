"""A game and who plays it. It holds the secrets, so it is a plain object and never a widget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tentacles_nb import games
from tentacles_nb.bots.own import seated
from tentacles_nb.bots.shipped import is_here
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move, rewind
from tentacles_nb.core.shuffle import fixed_seed
from tentacles_nb.core.words import counted, quoted
from tentacles_nb.files.records import Record
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.store import PLAY, Store
from tentacles_nb.tables.stored_game import WATCH, Seat, StoredGame

HUMAN = "human"
LONGEST_NAME = 30


class Match:
    """`held` are the seats that this screen plays. With none, it shows a spectator's view.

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
            player: seated(game.name, seat, None if seed is None else fixed_seed(seed) + player)
            for player, seat in enumerate(self.seats)
            if seat != HUMAN
        }
        people = [player for player in range(game.players) if player not in self.bots]
        self.held = tuple(people if held is None else held)
        self.stored: StoredGame | None = None
        self.assisted = False
        self.listeners: list[Callable[[], None]] = []
        self.first_move = game.moves_made  # Undo goes no further back.

    @classmethod
    def resume(cls, stored: StoredGame) -> "Match":
        """Every player's screen runs the bots, so none depends on another being open."""
        names, seats = zip(*[(s.name, s.bot or HUMAN) for s in stored.seats], strict=True)
        match = cls(stored.game, None if stored.role == WATCH else seats, names, held=stored.held)
        match.seats, match.first_move = seats, 0
        match.stored, match.assisted = stored, stored.assisted
        return match

    @classmethod
    def from_record(cls, record: Record, usual: Sequence[str] = ()) -> "Match":
        """Seated as the record says, or else as `usual`. A person stands in for an unknown bot."""
        seats, name = record.seats or usual, record.game.name
        fits = len(seats) == record.game.players
        seated = [seat if is_here(name, seat) else HUMAN for seat in seats] if fits else None
        match = cls(record.game, seated, record.names)
        match.assisted = record.assisted
        return match

    def store_in(self, store: Store, *, shared: bool = False, page: str = PLAY) -> StoredGame:
        """From now on a move is on disk before it is shown. The bots must go by name."""
        bots = [None if seat == HUMAN else str(seat) for seat in self.seats]
        seats = list(map(Seat, self.names, bots))
        self.stored = store.create(self.game, seats, shared, self.assisted, page)
        self.game, self.held, self.first_move = self.stored.game, self.stored.held, 0
        return self.stored

    @property
    def shared(self) -> bool:
        """Whether other screens hold seats, so that the record must stay closed."""
        return bool(self.stored and (self.stored.shared or self.stored.role == WATCH))

    def play(self, player: int, move: Move | str, decision: str | None = None) -> None:
        """Make a move, unless the `decision` that it answers has passed. May raise a GameError."""

        def step(game: Game) -> Game:
            passed = decision is not None and decision != game.view(player).decision
            return game if passed else game.play(player, move)

        before = self.game
        if self.stored:
            with self._following():
                self.stored.play(player, step)
        elif (after := step(before)) is not before:
            self.update(before if self.trial else after)
            if self.after_move and player in self.held:
                self.after_move(before.view(player).check(move))

    def rewrite(self, change: Callable[[Game], Game], *, assisted: bool = False) -> None:
        """Replace the game with what `change` makes of the latest one."""
        if self.stored:
            with self._following():
                self.stored.rewrite(change, assisted=assisted)
        else:
            self.assisted |= assisted
            self.update(change(self.game))

    def update(self, game: Game) -> None:
        """Take this as the game from now on, and tell those who show it."""
        self.game = game
        for listener in list(self.listeners):
            listener()

    def assist(self) -> None:
        self.assisted = True
        if self.stored:
            with suppress(TableError):  # The next move will say why nothing can be stored.
                self.stored.assist()

    @property
    def allows_undo(self) -> bool:
        """Between people an undo would hand back what it revealed, so only one may be playing."""
        return not self.shared and self.seats.count(HUMAN) == 1 and len(self.held) == 1

    def undo(self) -> bool:
        """Go back to before the person's latest move, and say whether there was one."""
        seen, history = self.game, self.game.history
        own = [at for at in range(self.first_move, len(history)) if history[at][0] in self.held]
        if not (own and self.allows_undo):
            return False
        self.rewrite(lambda game: rewind(game, own[-1]) if game is seen else game, assisted=True)
        return True

    def catch_up(self) -> None:
        """Show what the stored game has come to."""
        assert self.stored
        self.assisted = self.stored.assisted
        # A screen that has lost its seats is about to be replaced, and is shown no more.
        if self.stored.game is not self.game and self.held == self.stored.held:
            self.update(self.stored.game)

    @contextmanager
    def _following(self) -> Iterator[None]:
        try:
            yield
        finally:  # Even a refused move may have found that the game moved on.
            self.catch_up()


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
