"""What both partners can see. With one's own cards, it decides what is legal."""

from typing import NamedTuple

from tentacles_nb.consentacle.cards import Cards, Desire
from tentacles_nb.consentacle.options import PRINTED, Options
from tentacles_nb.consentacle.outcome import Outcome, read_outcome
from tentacles_nb.consentacle.tokens import Effects, Tokens

Names = tuple[str, ...]
PHASES = ("consent", "redraw", "play", "confirm", "split", "over")


class Public(NamedTuple):
    """Tuples of two are (the human's, the alien's)."""

    mode: str
    deck_sizes: tuple[int, ...]
    phase: str = "consent"
    to_act: tuple[int, ...] = (0, 1)
    turn: int = 1
    asked: int = 0  # How many questions have been put to both before this one.
    acts: tuple[int, ...] = (0, 0)  # How many moves each has made.
    tokens: Tokens = Tokens()
    discards: tuple[Names, ...] = ((), ())  # Oldest first.
    shown: tuple[Names, ...] = ((), ())  # Cards seen by both that are still in a hand.
    signals: tuple[str | None, ...] = (None, None)
    suggestions: tuple[tuple[int, Names], ...] = ()  # Each one's latest this turn, oldest first.
    revealed: tuple[Names, ...] = ((), ())
    used: tuple[Names, ...] = ((), ())  # This turn's uses of abilities that have a limit.
    face_up: tuple[str | None, ...] = (None, None)  # The cards played, once they can be seen.
    effects: Effects | None = None  # The instructions, after triggers and any lowering so far.
    played: tuple[tuple[str, ...], ...] = ()  # The pair of cards of each finished turn.
    paid: tuple[str | None, ...] = (None, None)  # Fulfilled desires.
    ended_by: str | None = None  # no, stop or cards.
    first_trust: tuple[int, int] = PRINTED.trust

    @property
    def options(self) -> Options:
        return Options(self.mode, self.first_trust)

    @property
    def final_turn(self) -> bool:
        return 0 in self.deck_sizes

    @property
    def last_turn(self) -> int:
        """The number of the final turn."""
        return self.turn + min(self.deck_sizes)

    @property
    def outcome(self) -> Outcome | None:
        if self.ended_by in (None, "no"):
            return None
        return read_outcome(*self.tokens.satisfaction)


def desire_progress(cards: Cards, desire: Desire, player: int, public: Public) -> int:
    """The number that must reach the desire's `at_least`, or -1 while its condition fails."""
    trust, pool, kept = public.tokens
    mine, theirs = kept[player], kept[1 - player]
    match desire.when:
        case "combo":
            combos = filter(None, (cards.combo(*pair) for pair in public.played))
            return sum(c.name == desire.combo if desire.combo else not c.oops for c in combos)
        case "partner-icon":
            return sum(cards.card[pair[1 - player]].icon == desire.icon for pair in public.played)
        case "end-partner-lead":
            return theirs - mine
        case "end-trust":
            return trust[player]
        case "end-level":
            return mine if mine == theirs else -1
        case _:
            return -1 if pool[2] else mine + theirs


class Event(NamedTuple):
    """Something witnessed. `words` and `amounts` are left out where this player didn't see them.

    A move is an event of its own kind, with the move's words. The others: deal, draw, extensions
    and desire (a player's cards); cards (both turned over); the five steps, as `step` with the
    step's name, what each player did and the tokens afterwards; divide (both proposals); paid;
    final (the final turn begins) and end.
    """

    at: int
    kind: str
    rule: str
    player: int | None = None
    words: Names = ()
    amounts: tuple[int, ...] = ()
    tokens: Tokens | None = None  # After the event, if it moved any.
