"""The best line that can be found for a deal, with every card in view."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from tentacles_nb.analysis import advice
from tentacles_nb.compiled.compiling import Numbers
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import number
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import beam
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_view
from tentacles_nb.consentacle.game import Game, Setup
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.tokens import needs_split, run_step
from tentacles_nb.core import protocol
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import play_all
from tentacles_nb.core.words import quoted

BUDGET = 300_000  # Positions kept, over all turns and all choices of redraw.
MOST_BUDGET = 10**7
CHILDREN = 40  # Room for each kept position's children, on average.
LATE_TURNS, LATE_SLACK = 3, 3  # When, and how far, the beam lowers a step for a desire.
ANY_AMOUNT = 10_000

Line = list[tuple[int, int, Numbers]]  # (turn, layer, node), in the order of play.


class Hindsight(advice.Hindsight):
    def __repr__(self) -> str:
        claim = "proven the best" if self.proven else "a lower bound"
        return f"<Hindsight: {self.score} Satisfaction, {claim}>"


def hindsight(game: protocol.Game, budget: int | None = None) -> Hindsight:
    """The most Satisfaction found for a finished game's deal, redraws, extensions and desires."""
    if not isinstance(game, Game):
        raise SetupError(f"hindsight takes a game of Consentacle, not {quoted(game)}.")
    if not game.is_over:
        raise SetupError("hindsight looks at every card, so it waits until the game is over.")
    budget = BUDGET if budget is None else whole_number(budget, "The budget", 1, MOST_BUDGET)
    setup = game.setup
    redraws = product(*[(False, True)[: 1 + (len(deck) >= 2 * HAND)] for deck in setup.decks])
    searches = [_Search(setup, redraw) for redraw in redraws]
    width = max(1, budget // (len(searches) * searches[0].turns))
    best, proven = game, True
    for search in searches:
        line = search.best_line(width, every_way=True) if proven else None
        if line is None:
            line, proven = search.best_line(width, every_way=False), False
        assert line
        if line[-1][2][beam.KEPT : beam.KEPT + 2].sum() > sum(best.scores):
            best = search.replay(line)
    return Hindsight(sum(best.scores), best.history, proven, best)


class _Search:
    """The search for one choice of redraws."""

    def __init__(self, setup: Setup, redraws: tuple[bool, ...]) -> None:
        self.setup, self.redraws, cards = setup, redraws, setup.cards
        self.turns = min(map(len, setup.decks)) - HAND + 1
        self.positions = pack_view(Setup(*setup._replace(mode="practice")).start().view(0))
        self.root = np.zeros((1, beam.COLUMNS), np.int32)
        self.root[0, beam.TRUST : beam.TRUST + 2] = self.positions[0]["trust"]
        self.layers: list[int] = []
        for player, deck in enumerate(setup.decks):
            order = deck[HAND : 2 * HAND] + setup.redraws[player] if redraws[player] else deck
            kinds = [number(cards.card, name) for name in order]
            self.positions[0]["cards"][player, : len(kinds)] = kinds
            self.root[0, player * HAND : (player + 1) * HAND] = sorted(kinds[:HAND])
            abilities = [cards.extension[name].ability for name in setup.extensions[player]]
            self.root[0, beam.DISCARD + player] = 0 if "take-back" in abilities else codes.NONE
            # Showing cards is of no use when all are in view.
            useful = [slot for slot, does in enumerate(abilities) if does in (None, "take-back")]
            self.layers += [player * codes.SLOTS + slot for slot in useful]
        self.wishes = [cards.desire[name].when if name else "" for name in setup.desires]

    def best_line(self, width: int, every_way: bool) -> Line | None:
        """The best line. With `every_way` it is exact, or None if the beam is too narrow."""
        rules, nodes, history = pack_rules(self.setup.cards), self.root, []
        young = np.empty((CHILDREN * max(width, 100), beam.COLUMNS), np.int32)
        kept, chains = np.empty((2, width + every_way), np.int64)
        for turn, layer in product(range(self.turns), [*self.layers, beam.CARD_LAYER]):
            self.positions[0]["top"] = turn
            slack, strictness = self.latitude(turn, every_way)
            count = beam.grow(rules, self.positions, nodes, young, slack, layer)
            if every_way and count == len(young):
                return None
            if turn == self.turns - 1 and layer == beam.CARD_LAYER:
                human, alien = young[:count, beam.KEPT : beam.KEPT + 2].T
                nodes = young[np.lexsort((abs(human - alien), -human - alien))[:1]]
            else:
                merit = young[:count, beam.MERIT]
                # Sixteen bits get numpy's radix sort, and a stable sort is the same everywhere.
                behind = np.minimum(merit.max() - merit, 2**16 - 1).astype(np.uint16)
                order, buckets = behind.argsort(kind="stable"), np.full(2 * width + 1, codes.NONE)
                count = beam.prune(young, order, strictness, kept, chains, buckets)
                if count > width:
                    return None
                nodes = young[kept[:count]]
            history.append((turn, layer, nodes))
        line, index = [], 0
        for turn, layer, nodes in reversed(history):
            line.append((turn, layer, nodes[index]))
            index = nodes[index, beam.PARENT]
        return line[::-1]

    def latitude(self, turn: int, every_way: bool) -> tuple[Numbers, int]:
        """How far each step may be lowered, and how strictly `beam.outdoes` compares."""
        keeps_trust = [wish == "end-trust" for wish in self.wishes]
        empties = "end-pool-empty" in self.wishes
        balances = "end-level" in self.wishes or "end-partner-lead" in self.wishes
        if every_way:
            for layer in self.layers:
                keeps_trust[layer // codes.SLOTS] = True
            # Who takes always matters, since step 5 needs Satisfaction of one's own.
            return ANY_AMOUNT * np.array([*keeps_trust, empties, True]), 1 + (empties or balances)
        if turn < self.turns - LATE_TURNS or not (any(keeps_trust) or empties or balances):
            return np.zeros(4, np.int64), 0
        return LATE_SLACK * np.array([*keeps_trust, empties, balances]), 1 + (empties or balances)

    def replay(self, line: Line) -> Game:
        choices = [(p, "redraw" if redraw else "keep") for p, redraw in enumerate(self.redraws)]
        game = play_all(self.setup.start(), [(0, "yes"), (1, "yes"), *choices])
        for _, layer, node in line:
            if layer == beam.CARD_LAYER:
                cards = [self.card(node[beam.CARDS + p]) for p in (0, 1)]
                game = play_all(game, [(p, f"play {card}") for p, card in enumerate(cards)])
                game = play_all(game, _answers(game, node.tolist()))
            elif node[beam.CARDS] != codes.NONE:
                player, slot = divmod(layer, codes.SLOTS)
                name = self.setup.extensions[player][slot]
                if name not in game.view(None).public.revealed[player]:
                    game = game.play(player, f"reveal {name}")
                if self.setup.cards.extension[name].ability:
                    game = game.play(player, f"use {name} {self.card(node[beam.CARDS])}")
        return game

    def card(self, kind: int) -> str:
        return self.setup.cards.actions[kind].name


def _answers(game: Game, node: list[int]) -> Iterator[tuple[int, Move]]:
    """The `go`s, lowered no more than they must be, and any split, that lead to this node."""
    public = game.view(None).public
    assert public.effects
    human, alien = public.effects
    tokens, _ = run_step("build", public.tokens, human.build, alien.build)
    first = min(human.create, node[beam.CREATED])
    wanted = {
        "share": (node[beam.SHARED], node[beam.SHARED + 1]),
        "create": (first, node[beam.CREATED] - first),
        "take": (node[beam.TAKEN], node[beam.TAKEN + 1]),
        "more": (human.more * (node[beam.MORE] & 1), alien.more * (node[beam.MORE] >> 1)),
    }
    caps: tuple[list[tuple[str, int]], ...] = ([], [])
    split = False
    for step, amounts in wanted.items():
        full = getattr(human, step), getattr(alien, step)
        if step == "take" and needs_split(tokens, *full):
            split = True
        else:
            for player, most in enumerate(run_step(step, tokens, *full)[1]):
                lowered = step == "create" and sum(amounts) < min(sum(full), *tokens.pool[:2])
                if amounts[player] < (full[player] if lowered else most):
                    caps[player].append((step, amounts[player]))
        tokens, _ = run_step(step, tokens, *amounts)
    yield from ((player, Move("go", caps=tuple(caps[player]))) for player in (0, 1))
    if split:
        yield from ((player, Move("split", split=wanted["take"])) for player in (0, 1))
