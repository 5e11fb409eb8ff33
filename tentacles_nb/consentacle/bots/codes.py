"""The numbers that stand for moves, phases and the like, in Python and compiled alike."""

from collections.abc import Iterable, Sequence

from tentacles_nb.consentacle.cards import STEPS, Cards
from tentacles_nb.consentacle.moves import EXAMPLES, SIGNALS, Move

NONE = -1
SLOTS = 3  # For extensions.
# These follow the order of moves.EXAMPLES, game.MODES, cards.STEPS and so on.
YES, NO, STOP, KEEP, REDRAW, SUGGEST, SIGNAL, REVEAL, USE, PLAY, GO, WITHDRAW, SPLIT = range(13)
PRACTICE, GESTURES, EYES, STARE = range(4)
BUILD, SHARE, CREATE, TAKE, MORE = range(5)
SHOW, PLAY_FACE_UP, TAKE_BACK = range(3)
COMBO, PARTNER_ICON, END_PARTNER_LEAD, END_TRUST, END_LEVEL, END_POOL_EMPTY = range(6)
ASKING, REDRAWING, PLAYING, CONFIRMING, SPLITTING, OVER = range(6)

# The columns of an extension's row and of a desire's. YOU and PARTNER each begin five amounts.
COST, ICON, ABILITY, CARDS, PRICE, PER_TURN, YOU, PARTNER = 0, 1, 2, 3, 4, 5, 6, 11
WHEN, AT_LEAST, REWARD, COUNTED = range(4)

# A move is (kind, a, b). Where b holds several cards or caps, each takes BITS bits.
Code = tuple[int, int, int]
BITS = 10
_KINDS = tuple(EXAMPLES)


def number(names: Iterable[str], name: str | None) -> int:
    return NONE if name is None else list(names).index(name)


def unpacked(several: int, place: int) -> int:
    return (several >> (BITS * place)) & ((1 << BITS) - 1)


def encode_move(move: Move, cards: Cards, mode: str, extensions: Sequence[str]) -> Code:
    kind = _KINDS.index(move.kind)
    if move.kind == "go":
        caps = {STEPS.index(step): cap for step, cap in move.caps}
        return kind, sum(1 << s for s in caps), sum(cap << BITS * s for s, cap in caps.items())
    if move.kind in ("reveal", "use"):
        picked = enumerate(number(cards.card, name) for name in move.words[1:])
        return kind, extensions.index(move.words[0]), sum(card << BITS * i for i, card in picked)
    names = SIGNALS[mode] if move.kind == "signal" else cards.card
    a, b, *_ = [*move.split, *(number(names, word) for word in move.words), 0, 0]
    return kind, a, b


def decode_move(code: Iterable[int], cards: Cards, mode: str, extensions: Sequence[str]) -> Move:
    index, a, b = map(int, code)
    kind = _KINDS[index]
    if kind == "go":
        caps = [(step, unpacked(b, s)) for s, step in enumerate(STEPS) if a >> s & 1]
        return Move(kind, caps=tuple(caps))
    if kind == "split":
        return Move(kind, split=(a, b))
    if kind == "signal":
        return Move(kind, (SIGNALS[mode][a],))
    if kind in ("reveal", "use"):
        count = cards.extension[extensions[a]].cards if kind == "use" else 0
        picked = sorted(cards.actions[unpacked(b, i)].name for i in range(count))
        return Move(kind, (extensions[a], *picked))
    played = {"suggest": (a, b), "play": (a,)}.get(kind, ())
    return Move(kind, tuple(cards.actions[card].name for card in played))
