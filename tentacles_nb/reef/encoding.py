"""Reef Friends as numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.adapters import encoding
from tentacles_nb.adapters.encoding import Axes, Floats, Mask, Piece, Value
from tentacles_nb.core import protocol
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.options import flattened, gathered
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import counted
from tentacles_nb.reef import Game, View, new_game, referee
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.fast.redeal import redeal
from tentacles_nb.reef.moves import Move, read_move
from tentacles_nb.reef.options import MOST_PLAYERS, OPTIONS, PRINTED

Flags = NDArray[np.bool]


class Encoding(encoding.Encoding[View, Critter]):
    PARAMETERS: ClassVar = flattened(PRINTED, MOST_PLAYERS)
    PLAYERS = range(1, MOST_PLAYERS + 1)
    redeal = staticmethod(redeal)

    def __init__(self, view: View) -> None:
        self.players, self.deck, self.spots = view.players, view.deck, view.public.grid.spots
        self.cols, self.rows = view.public.options.cols, view.public.options.rows
        self.cards = tuple(dict.fromkeys(self.deck))
        self.max_moves = 1000 * self.players + len(self.deck)
        options = view.options
        # An oyster grows after a turn with no offer, and every offer can restart the clock.
        quiet = (options.patience or self.max_moves) * len(COLOURS) * self.players**2
        bonus = options.opening_bonus + options.oyster * quiet
        pearls = sum(critter.pearls for critter in self.deck) + bonus
        pearls += max(options.first_pearls)
        self.payoff_range, self.payoff_sum = (-pearls, pearls), 0 if self.players > 1 else None
        size, kinds, players = len(self.spots), len(self.cards), self.players
        self._kind = {critter: index for index, critter in enumerate(self.cards)}
        self._pairs = np.triu_indices(size, 1)
        singles, pairs = [(spot,) for spot in self.spots], list(combinations(self.spots, 2))
        or_free = (*COLOURS, None)  # The finale's swaps and trades name no tentacle.
        actions: dict[str, Axes] = {
            "peek": (COLOURS, pairs + singles),
            "trade": (or_free, singles, self.cards),
            "swap": (or_free, pairs),
            "offer": (COLOURS, singles),
            "share": ([None], singles),
            "add": ([None], [()], self.cards),
            **dict.fromkeys(("done", "pass", "call"), ()),
        }
        spot = Piece((size,))
        pieces = {
            "empty": spot,
            "face_up": spot,
            "known": spot,
            "likes": Piece((size, len(COLOURS))),
            "wild": spot,
            "worth": Piece((size,), max(critter.pearls for critter in self.cards)),
            "seen_by": Piece((size, players)),
            "chain": Piece((size,), size),
            "refused": spot,
            "hand": Piece((kinds,), options.hand_size),
            "scored": Piece((kinds,), len(self.deck)),
            "offer": Piece((len(COLOURS),)),
            "offer_pearls": Piece((1,), pearls),
            "used": Piece((len(COLOURS),)),
            "tentacles": Piece((players, len(COLOURS))),
            "pearls": Piece((players,), pearls),
            "hand_sizes": Piece((players,), options.hand_size),
            "turn": Piece((players,)),
            "seat": Piece((players,)),
            "drifters": Piece((1,), len(self.deck)),
            "offered": Piece((1,)),
            "calls": Piece((1,), players),
            "patience_used": Piece((1,)),
            "finale": Piece((1,)),
            "bonus": Piece((min(bonus, 1),), bonus),
        }
        self.lay_out(actions, pieces)

    def __str__(self) -> str:
        return (
            f"Reef Friends for {counted(self.players, 'player')} on {self.cols} by {self.rows} "
            f"spots with {counted(len(self.cards), 'kind')} of critter"
        )

    def _move(self, kind: str, values: list[Value], view: View | None) -> Move:
        return Move(kind, *values)

    def _values(self, move: protocol.Move | str, view: View | None) -> tuple[str, Sequence[Value]]:
        kind, *values = read_move(move)
        return kind, values[: len(self.blocks[kind].axes)]

    def _mask(self, view: View, mask: Mask) -> None:
        public = view.public
        # A turn has thousands of moves, so the referee is asked about their parts instead.
        for kind, block in self.blocks.items():
            if not _allowed(referee.check_kind, (public, view.hand), [kind])[0]:
                continue
            allowed = np.ones((), bool)
            if kind in ("peek", "trade", "swap", "offer"):
                allowed = _allowed(referee.check_tentacle, (public, kind), block.axes[0])
            if block.axes and kind != "add":
                allowed = np.multiply.outer(allowed, self._targets(view, kind))
            if kind in ("trade", "add"):
                held = np.zeros(len(self.cards), bool)
                held[[self._kind[critter] for critter in view.hand]] = _allowed(
                    referee.check_critter, (public, view.hand, kind), view.hand
                )
                allowed = np.multiply.outer(allowed, held)
            mask[block.start : block.stop] = allowed.ravel()

    def _targets(self, view: View, kind: str) -> Flags:
        one = _allowed(referee.check_spot, (view.public, kind), self.spots)
        if kind not in ("peek", "swap"):
            return one
        two = one[self._pairs[0]] & one[self._pairs[1]]
        return two if kind == "swap" else np.concatenate([two, one & (one.sum() == 1)])

    def _observe(self, view: View, parts: dict[str, Floats]) -> None:
        public, place, order = view.public, view.public.grid.place, self.around(view)
        for spot in public.empty:
            parts["empty"][place[spot]] = 1
        parts["face_up"][:] = [face is not None for face in public.faces]
        for spot, critter in view.known.items():
            at = place[spot]
            parts["known"][at], parts["wild"][at] = 1, critter.wild
            parts["likes"][at] = [colour in critter.colours for colour in COLOURS]
            parts["worth"][at] = critter.pearls
        for critter in view.hand:
            parts["hand"][self._kind[critter]] += 1
        if offer := public.offer:
            parts["offer"][COLOURS.index(offer.colour)] = 1
            parts["offer_pearls"][0] = offer.pearls
            for link, spot in enumerate(offer.chain, 1):
                parts["chain"][place[spot]] = link
            if offer.refused:
                parts["refused"][place[offer.refused]] = 1
        parts["used"][:] = [colour in public.used for colour in COLOURS]
        parts["tentacles"][:] = [[c in public.tentacles[p] for c in COLOURS] for p in order]
        parts["pearls"][:] = [public.pearls[player] for player in order]
        parts["hand_sizes"][:] = [public.hand_sizes[player] for player in order]
        parts["turn"][:] = [player in public.to_act for player in order]
        parts["seat"][:] = [player == view.player for player in range(self.players)]
        for name in ("drifters", "offered", "calls", "finale", "bonus"):
            parts[name][:] = getattr(public, name)
        if public.options.patience and public.holders:
            allowance = public.options.patience * len(public.holders)
            parts["patience_used"][0] = min(1, public.quiet / allowance)
        self._recall(view, parts)

    def _recall(self, view: View, parts: dict[str, Floats]) -> None:
        """What only the log tells: who has looked at what, and which critters have left."""
        seen: dict[str, tuple[int | None, ...]] = dict.fromkeys(self.spots, ())
        for _, kind, _, player, _, spots, critters, _ in view.log:
            if kind == "position" and view.opening:
                seen.update(dict.fromkeys(view.opening.peeked, (0,)))
                for critter in filter(None, critters[len(critters) - view.opening.gone :]):
                    parts["scored"][self._kind[critter]] += 1
            elif kind == "peek":
                for spot in spots:
                    seen[spot] += (player,)
            elif kind == "swap":
                seen[spots[0]], seen[spots[1]] = seen[spots[1]], seen[spots[0]]
            elif kind == "trade":
                seen[spots[0]] = (player,)
            elif kind == "done":
                seen.update(dict.fromkeys(spots, ()))
            if kind in ("add", "done"):
                for critter in filter(None, critters[: len(spots) if kind == "done" else 1]):
                    parts["scored"][self._kind[critter]] += 1
        order = self.around(view)
        parts["seen_by"][:] = [[player in who for player in order] for who in seen.values()]

    def payoffs(self, scores: Sequence[int]) -> list[float]:
        """Pearls, less the rivals' mean."""
        rivals = max(1, len(scores) - 1)
        return [pearls - (sum(scores) - pearls) / rivals for pearls in scores]

    def text(self, view: View) -> str:
        public, known = view.public, view.known
        cells = [
            "." if spot in public.empty else str(face or f"({known.get(spot, '')})")
            for spot, face in zip(self.spots, public.faces, strict=True)
        ]
        rows = [["", *(spot[0] for spot in self.spots[: self.cols])]]
        rows += [[str(r + 1), *cells[r * self.cols :][: self.cols]] for r in range(self.rows)]
        lines = [" ".join(cell.center(5) for cell in row).rstrip() for row in rows]
        for player, held in enumerate(public.tentacles):
            pearls = counted(public.pearls[player], "pearl")
            lines.append(f"player {player}: {pearls}, {' '.join(held) or 'no tentacles'}")
        if view.hand:
            lines.append(f"hand: {' '.join(map(str, view.hand))}")
        if public.offer:
            lines.append(f"offer: {' '.join((public.offer.colour, *public.offer.chain))}")
        return "\n".join([*lines, view.summary()])

    @staticmethod
    def options(parameters: Keywords) -> Keywords:
        return gathered(OPTIONS, parameters)

    def undealt(self, options: Keywords, dealt: Sequence[Critter]) -> Sequence[Critter]:
        return list((Counter(self.deck) - Counter(dealt)).elements())

    def deal(self, options: Keywords, dealt: Sequence[Critter]) -> Game:
        return new_game(**options, deal=dealt)


def _allowed(
    check: Callable[..., None], facts: tuple[object, ...], choices: Iterable[object]
) -> Flags:
    answers = []
    for choice in choices:
        try:
            check(*facts, choice)
        except IllegalMove:
            answers.append(False)
        else:
            answers.append(True)
    return np.array(answers, bool)


ENCODING: type[encoding.Encoding[View, Critter]] = Encoding
