"""Consentacle for `simulate` and the coach: a `FastEngine`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.pairing import lined_up
from tentacles_nb.analysis.protocol import Columns, FastEngine, Halt, Integers, never_halt
from tentacles_nb.compiled.compiling import Numbers, Structs
from tentacles_nb.compiled.splitmix import GAP
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import decode_move, number
from tentacles_nb.consentacle.cards import HAND, ROLES, house_cards
from tentacles_nb.consentacle.fast import advice, layout, turns
from tentacles_nb.consentacle.fast.bot import Habits, Search, new_mind
from tentacles_nb.consentacle.fast.hindsight import hindsight
from tentacles_nb.consentacle.fast.kernels import FACTS, play_games
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_view
from tentacles_nb.consentacle.game import Game, Setup, new_game, wishes
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.shuffle import shuffled, stream

_WIDTHS = {"scores": np.int32, "withdrawals": np.int16}  # The other facts fit in a byte.
_NO_TRACE, _NO_TURNS = np.zeros((0, 4), np.int64), np.zeros((0, 0, 0), np.int32)
_LONGEST_TURN = 64  # Moves. A bot withdraws once a turn at most, and repeats no ability.


class Simulator(NamedTuple):
    setup: Setup
    shuffled: bool
    both_signal: bool
    opening: bytes  # A POSITION.
    desires: Numbers
    minds: Structs

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        return self._run(seed, games, halt)[0]

    def turns(self, seed: int, moves: Integers, games: range, halt: Halt) -> Columns:
        rows = np.zeros((len(games), self._turn_count(), len(turns.COLUMNS)), np.int32)
        self._run(seed, games, halt, rows=rows)
        return turns.named(rows, games, self.setup)

    def _turn_count(self) -> int:
        return min(map(len, self.setup.decks)) - HAND + 1

    def deal(self, seed: int, index: int) -> Game:
        # Only a redraw shows how a redraw is shuffled.
        minds = np.repeat(Habits(HAND + 1).mind(self.setup.start().view(None)), 2)
        return self._replace(minds=minds).game(seed, index).setup.start()

    def game(self, seed: int, index: int) -> Game:
        trace = np.zeros((_LONGEST_TURN * self._turn_count(), 4), np.int64)
        columns, dealt, wishes = self._run(seed, range(index, index + 1), never_halt(), trace)
        trace = trace[: columns["moves"][0]]
        setup, cards = self.setup, self.setup.cards

        def names(row: Numbers, player: int) -> tuple[str, ...]:
            return tuple(cards.actions[kind].name for kind in row[: len(setup.decks[player])])

        decks = tuple(names(dealt[0, p], p) for p in (0, 1))
        redrew = trace[trace[:, 1] == codes.REDRAW, 0]
        redraws = tuple(
            names(dealt[1, p], p)[HAND:]
            if p in redrew
            else shuffled(deck[:HAND] + deck[2 * HAND :], stream(seed, f"redraw {p} of {index}"))
            for p, deck in enumerate(decks)
        )
        desires = tuple(None if wish < 0 else cards.desires[wish].name for wish in wishes)
        game = Setup(cards, setup.mode, decks, redraws, setup.extensions, desires).start()
        for player, *code in trace.tolist():
            game = game.play(player, decode_move(code, cards, setup.mode, setup.extensions[player]))
        return game

    def _run(
        self,
        seed: int,
        games: range,
        halt: Halt,
        trace: Numbers = _NO_TRACE,
        rows: Numbers = _NO_TURNS,
    ) -> tuple[Columns, Numbers, Numbers]:
        facts = np.zeros((len(games), len(FACTS), 2), np.int32)
        moves = np.zeros(len(games), np.int32)
        positions = np.zeros(layout.POSITIONS, layout.POSITION)
        dealt = np.zeros((2, 2, MOST_CARDS), np.int16)
        # Copies: threads share this object, and an unpickled array may be read-only.
        opening = np.frombuffer(self.opening, layout.POSITION).copy()
        rules, desires, minds = pack_rules(self.setup.cards), self.desires.copy(), self.minds.copy()
        game = (rules, opening, self.shuffled, self.both_signal, desires, positions, minds)
        play_games(*game, seed, games.start, facts, moves, trace, dealt, rows, halt)
        columns = {n: facts[:, i].astype(_WIDTHS.get(n, np.int8)) for i, n in enumerate(FACTS)}
        return {**columns, "moves": moves}, dealt, positions[0]["desire"]


def compiled(
    bots: Sequence[object], options: Keywords, like: Keywords | None = None
) -> Simulator | None:
    options = dict(options)
    both_signal = options.pop("both_signal", False)
    setup, random_deal = new_game(**options).setup, options.get("deal") is None
    if max(map(len, setup.decks)) > MOST_CARDS:
        return None
    cards, view = setup.cards, setup.start().view(None)
    minds = [_mind(bot, view) for bot in bots]
    if any(mind is None for mind in minds):
        return None
    opening = pack_view(view)[:1]
    desires = np.zeros((2, 1 + len(cards.desires)), np.int64)
    for player, deck in enumerate(setup.decks):
        names: Sequence[str | None] = deck
        if random_deal:
            pattern = ((options if like is None else like).get("cards") or house_cards()).deck(
                player
            )
            names = lined_up(pattern, cards.deck(player), lambda name: name)
            opening[0]["like"][player] = len(pattern)
        kinds = [number(cards.card, name) if name else GAP for name in names]
        opening[0]["cards"][player, : len(kinds)] = kinds
        for slot, name in enumerate(setup.extensions[player]):
            opening[0]["extensions"][player, slot] = number(cards.extension, name)
        drawn = wishes(options.get("desires"))[player] is True
        offered = [
            index
            for index, desire in enumerate(cards.desires)
            if desire.role == ROLES[player] and (drawn or desire.name == setup.desires[player])
        ]
        desires[player, : 1 + len(offered)] = [len(offered), *offered]
    seats = np.array([mind[0] for mind in minds if mind is not None], layout.MIND)
    return Simulator(setup, random_deal, both_signal, opening.tobytes(), desires, seats)


def _mind(bot: object, view: View) -> Structs | None:
    if isinstance(bot, str):
        if bot == "search":
            return Search().mind(view)
        return new_mind(layout.RANDOM if bot == "random" else layout.GREEDY, bot == "planner")
    # A subclass may choose in a way of its own.
    return bot.mind(view) if type(bot) is Search or type(bot) is Habits else None


class ConsentacleEngine(FastEngine[View]):
    BUDGET = advice.BUDGET
    compiled = staticmethod(compiled)
    turns_of = staticmethod(turns.turns_of)
    rank_moves = staticmethod(advice.rank_moves)
    hindsight = staticmethod(hindsight)

    def warm(self) -> None:
        simulator = compiled(["random"] * 2, {})
        assert simulator
        hindsight(simulator.game(0, 0), budget=100)
        Search().choose(new_game().view(0))


ENGINE = ConsentacleEngine()
