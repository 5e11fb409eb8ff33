"""Pebbles: take one or two in turn. Whoever takes the last one wins."""

from typing import NamedTuple

from tentacles_nb.core.errors import IllegalMove


class Take(NamedTuple):
    """A move, and the event of it."""

    pebbles: int
    player: int | None = None
    at: int = 0
    kind, rule = "take", "P1"

    def __str__(self):
        return f"take {self.pebbles}"


class Game(NamedTuple):
    """Nothing is hidden, so a view is the game itself, with whose it is."""

    heap: int
    log: tuple[Take, ...] = ()
    player: int | None = None
    name, players = "pebbles", 2

    left = property(lambda self: self.heap - sum(take.pebbles for take in self.log))
    is_over = property(lambda self: not self.left)
    to_act = property(lambda self: (len(self.log) % 2,) if self.left else ())
    outcome = property(lambda self: self.log[-1].player if self.is_over else None)
    scores = property(lambda self: tuple(int(self.outcome == player) for player in (0, 1)))
    history = property(lambda self: tuple((take.player, Take(take.pebbles)) for take in self.log))
    moves_made = log_size = decision = property(lambda self: len(self.log))
    setup = property(lambda self: Game(self.heap))

    def start(self):
        return Game(self.heap)

    reshuffled = start

    def view(self, player):
        return self._replace(player=player)

    def log_since(self, start):
        return self.log[start:]

    def legal_moves(self):
        return tuple(Take(n) for n in (1, 2) if n <= self.left and self.player in self.to_act)

    def check(self, move):
        for legal in self.legal_moves():
            if str(legal) == str(move):
                return legal
        raise IllegalMove("P1", "On your turn, take one pebble or two.")

    def play(self, player, move):
        take = Take(self.view(player).check(move).pebbles, player, len(self.log) + 1)
        return Game(self.heap, (*self.log, take))

    def tell(self, event, names):
        return f"{names[event.player]} takes {event.pebbles}."


def new_game(heap=7):
    return Game(heap)
