"""Consentacle as numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import ClassVar

from tentacles_nb.adapters import encoding
from tentacles_nb.adapters.encoding import Axes, Floats, Mask, Piece, Value
from tentacles_nb.consentacle import Game, View, new_game
from tentacles_nb.consentacle.cards import HAND, ROLES, STEPS, Desire
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.consentacle.moves import SIGNALS, Move, read_move
from tentacles_nb.consentacle.options import OPTIONS, PRINTED
from tentacles_nb.consentacle.public import PHASES, desire_progress
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.core import protocol
from tentacles_nb.core.errors import UnreadableMove
from tentacles_nb.core.options import flattened, gathered
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import counted

Dealt = str | Desire  # An action card's name, or a desire.


class Encoding(encoding.Encoding[View, Dealt]):
    PARAMETERS: ClassVar = {
        **flattened(PRINTED, len(ROLES)),
        "desires": False,
        **{f"{role}_{what}": "" for role in ROLES for what in ("extensions", "desire")},
    }
    PLAYERS = range(2, 3)
    MASKED = ("C5", "A learner makes one suggestion a turn.")
    redeal = staticmethod(redeal)

    def __init__(self, view: View) -> None:
        box, self.decks, self.mode = view.cards, view.decks, view.public.mode
        self.players, self.desires = view.players, box.desires
        self.names = tuple(box.card)
        self.cards = (*self.names, *box.desires)
        self._place = {name: index for index, name in enumerate(self.names)}
        turns = min(map(len, self.decks))
        self.max_moves = 100 * turns

        effects = [card.effect for card in box.actions]
        effects += [effect for combo in box.combos for effect in combo.effects]
        triggers = [e.you.plus(e.partner) for e in box.extensions]
        most = {
            step: max(getattr(e, step) for e in effects) + sum(getattr(e, step) for e in triggers)
            for step in STEPS
        }
        trust = max(view.options.trust) + turns * (most["build"] + most["more"])
        made = trust + 2 * max((desire.reward for desire in box.desires), default=0)
        self.payoff_range, self.payoff_sum = (0, made), None

        # A showing names positions in the sorted hand: a large set has too many handfuls to list.
        uses = [
            (extension.name, slots)
            for extension in box.extensions
            if extension.ability
            for slots in combinations(range(HAND), extension.cards)
        ]
        talk = self.names if self.mode == "practice" else ()
        actions: dict[str, Axes] = {
            **dict.fromkeys(("yes", "no", "keep", "redraw", "go", "withdraw"), ()),
            "play": (self.names,),
            "signal": (SIGNALS[self.mode],),
            "suggest": (talk, talk),
            "reveal": (box.extension,),
            "use": (uses,),
            "split": (range(most["take"] + 1),) * 2,
        }
        kinds, longest = len(self.names), max(map(len, self.decks))
        extensions = (2, len(box.extensions))
        pieces = {
            "seat": Piece((2,)),
            "phase": Piece((len(PHASES),)),
            "to_act": Piece((2,)),
            "deck_sizes": Piece((2,), longest),
            "trust": Piece((2,), trust),
            "pool": Piece((3,), trust),
            "satisfaction": Piece((2,), made),
            "hands": Piece((2, kinds), HAND),
            "shown": Piece((2, kinds), HAND),
            "discards": Piece((2, kinds), longest),
            "top_discard": Piece((2, kinds)),
            "table": Piece((2, kinds)),
            "effects": Piece((2, len(STEPS)), max(most.values())),
            "signals": Piece((2, len(SIGNALS[self.mode]))),
            "suggestions": Piece((2, 2, len(talk))),
            "extensions": Piece(extensions),
            "revealed": Piece(extensions),
            "used": Piece(extensions, max((e.per_turn for e in box.extensions), default=1)),
            "desires": Piece((2, len(box.desires))),
            "progress": Piece((2,)),
            "paid": Piece((2,)),
        }
        self.lay_out(actions, pieces)

    def __str__(self) -> str:
        return f"Consentacle in {self.mode} mode with {counted(len(self.names), 'kind')} of card"

    def _move(self, kind: str, values: list[Value], view: View | None) -> Move:
        if kind == "split":
            return Move(kind, split=tuple(values))
        if kind != "use":
            return Move(kind, tuple(values))
        if view is None or len(view.hand) < HAND:
            raise UnreadableMove("This action picks cards by position, so it needs a full hand.")
        name, slots = values[0]
        return Move(kind, (name, *(sorted(view.hand)[slot] for slot in slots)))

    def _values(self, move: protocol.Move | str, view: View | None) -> tuple[str, Sequence[Value]]:
        move = read_move(move)
        if move.kind != "use":
            return "a lowered go" if move.caps else move.kind, move.words or move.split
        name, *picked = move.words
        hand = sorted(view.hand) if view else []
        if Counter(picked) - Counter(hand):
            raise UnreadableMove(f"'{move}' needs a view with those cards in its hand.")
        slots = [hand.index(card) + picked[:n].count(card) for n, card in enumerate(picked)]
        return move.kind, [(name, tuple(slots))]

    def _mask(self, view: View, mask: Mask) -> None:
        for move in view.legal_moves():
            mask[self.action(move, view)] = 1
        # Talk is free, but one suggestion a turn says all that is needed and keeps episodes short.
        public = view.public
        silent = view.player not in dict(public.suggestions)
        if self.mode == "practice" and public.phase == "play" and silent:
            for pair in product(*(cards or () for cards in view.hands)):
                mask[self.blocks["suggest"].action(*pair)] = 1

    def _observe(self, view: View, parts: dict[str, Floats]) -> None:
        public, order, box = view.public, self.around(view), view.cards
        parts["seat"][:] = [player == view.player for player in BOTH]
        parts["phase"][PHASES.index(public.phase)] = 1
        parts["pool"][:] = [view.pool[order[0]], view.pool[order[1]], view.pool[2]]
        for row, player in enumerate(order):
            parts["to_act"][row] = player in public.to_act
            parts["deck_sizes"][row] = public.deck_sizes[player]
            parts["trust"][row] = view.trust[player]
            parts["satisfaction"][row] = view.scores[player]
            table = public.face_up[player] or (view.down if player == view.player else None)
            for name, cards in (
                ("hands", view.hands[player] or ()),
                ("shown", public.shown[player]),
                ("discards", public.discards[player]),
                ("top_discard", public.discards[player][-1:]),
                ("table", (table,) if table else ()),
            ):
                for card in cards:
                    parts[name][row, self._place[card]] += 1
            if public.effects:
                parts["effects"][row] = public.effects[player]
            parts["signals"][row] = [s == public.signals[player] for s in SIGNALS[self.mode]]
            if pair := dict(public.suggestions).get(player):
                for column, holder in enumerate(order):
                    parts["suggestions"][row, column, self._place[pair[holder]]] = 1
            for name, held in (
                ("extensions", view.extensions[player] or public.revealed[player]),
                ("revealed", public.revealed[player]),
                ("used", public.used[player]),
            ):
                parts[name][row] = [held.count(extension) for extension in box.extension]
            if wish := view.desires[player]:
                desire = box.desire[wish]
                parts["desires"][row, box.desires.index(desire)] = 1
                reached = desire_progress(box, desire, player, public) / max(1, desire.at_least)
                parts["progress"][row] = min(1, max(0, reached))
            parts["paid"][row] = bool(public.paid[player])

    def payoffs(self, scores: Sequence[int]) -> list[float]:
        """The pair's total Satisfaction, for both."""
        return [1.0 * sum(scores)] * len(scores)

    def text(self, view: View) -> str:
        public = view.public
        lines = ["pool: {} red, {} blue, {} Satisfaction".format(*view.pool)]
        for player, role in enumerate(ROLES):
            facts = {
                "hand": " ".join(view.hands[player] or ["hidden"]),
                "signal": public.signals[player],
                "played": public.face_up[player],
                "revealed": " ".join(public.revealed[player]),
            }
            lines.append(f"{role}: " + "; ".join(f"{k} {v}" for k, v in facts.items() if v))
        return "\n".join([*lines, view.summary()])

    @staticmethod
    def options(parameters: Keywords) -> Keywords:
        return {
            **gathered(OPTIONS, parameters),
            "extensions": [parameters[f"{r}_extensions"].replace("+", " ").split() for r in ROLES],
            "desires": [parameters[f"{role}_desire"] or parameters["desires"] for role in ROLES],
        }

    def undealt(self, options: Keywords, dealt: Sequence[Dealt]) -> Sequence[Dealt]:
        return self._sort_out(options, dealt)[1]

    def deal(self, options: Keywords, dealt: Sequence[Dealt]) -> Game:
        piles = [tuple(map(str, pile)) for pile in self._sort_out(options, dealt)[0][:4]]
        drawn = (card.name for card in dealt if isinstance(card, Desire))
        desires = [next(drawn) if wish is True else wish for wish in options["desires"]]
        game = new_game(**{**options, "desires": desires}, deal=piles[:2])
        return game.setup._replace(redraws=tuple(piles[2:])).start()

    def _sort_out(
        self, options: Keywords, dealt: Sequence[Dealt]
    ) -> tuple[list[tuple[Dealt, ...]], Sequence[Dealt]]:
        """The finished piles (both decks, both redraws, any desires), and what the next can get."""
        piles: list[tuple[Dealt, ...]] = []
        wishers = [ROLES[player] for player in BOTH if options["desires"][player] is True]
        source: Sequence[Dealt]
        for index in range(4 + len(wishers)):
            if index < 2:
                source = self.decks[index]
            elif index < 4:
                source = piles[index - 2][:HAND] + piles[index - 2][2 * HAND :]
            else:
                source = [desire for desire in self.desires if desire.role == wishers[index - 4]]
            size = len(source) if index < 4 else 1
            pile, dealt = tuple(dealt[:size]), dealt[size:]
            if len(pile) < size:
                return piles, list((Counter(source) - Counter(pile)).elements())
            piles.append(pile)
        return piles, ()


ENCODING: type[encoding.Encoding[View, Dealt]] = Encoding
