"""From the readable engine's cards, views and moves to the kernels' records, and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.consentacle import bots as simple
from tentacles_nb.consentacle.cards import ABILITIES, DESIRE_KINDS, ICONS, STEPS, Cards
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.layout import BITS, NONE, Code
from tentacles_nb.consentacle.game import MODES
from tentacles_nb.consentacle.moves import EXAMPLES, SIGNALS, Move
from tentacles_nb.consentacle.public import desire_progress
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import MOST_CARDS

Records = NDArray[Any]
_KINDS = tuple(EXAMPLES)


def number(names: Iterable[str], name: str | None) -> int:
    return NONE if name is None else list(names).index(name)


@lru_cache(maxsize=8)
def pack_rules(cards: Cards) -> Records:
    records = np.zeros(1, layout.RULES)
    rules, kinds = records[0], {card.name: kind for kind, card in enumerate(cards.actions)}
    rules["kinds"], rules["horizon"] = len(kinds), simple.HORIZON
    rules["weights"][: len(simple.WEIGHTS)] = simple.WEIGHTS
    for kind, card in enumerate(cards.actions):
        rules["effects"][kind] = card.effect
        rules["icon"][kind] = number(ICONS, card.icon)
        rules["promise"][kind] = simple.promise(card)
        rules["early"][kind] = simple.is_early(card)
        rules["signal"][:, kind] = [number(SIGNALS[m], simple.signal_for(card, m)) for m in MODES]
    combo_names = [combo.name for combo in cards.combos]
    for index, combo in enumerate(cards.combos):
        row, (first, second) = MOST_CARDS + 2 * index, (kinds[name] for name in combo.pair)
        rules["effects"][row : row + 2] = combo.effects
        rules["combo_name"][row : row + 2] = number(combo_names, combo.name)
        rules["oooh"][row : row + 2] = not combo.oops
        rules["pairing"][second, first] = row + 1
        rules["pairing"][first, second] = row
    for index, ext in enumerate(cards.extensions):
        kind_of = [number(ICONS, ext.on_icon), number(ABILITIES, ext.ability)]
        use = [ext.cards, ext.price, ext.per_turn]
        rules["extensions"][index] = [ext.cost, *kind_of, *use, *ext.you, *ext.partner]
    for index, wish in enumerate(cards.desires):
        named = (combo_names, wish.combo) if wish.when == "combo" else (ICONS, wish.icon)
        when = number(DESIRE_KINDS, wish.when)
        rules["desires"][index] = [when, wish.at_least, wish.reward, number(*named)]
    return records


def known_extensions(view: View, player: int) -> tuple[str, ...]:
    return view.extensions[player] or view.public.revealed[player]


def pack_view(view: View) -> Records:
    """The position, with unseen cards in the set's order, then room for a search's copies."""
    public, cards = view.public, view.cards
    if max(map(len, view.decks)) > MOST_CARDS:
        raise SetupError(f"The fast engine takes decks of up to {MOST_CARDS:,} cards.")
    records = np.zeros(layout.TABLE, layout.POSITION)
    pos = records[0]
    pos["mode"], pos["phase"] = number(MODES, public.mode), number(layout.PHASES, public.phase)
    pos["top"], pos["last"] = public.turn - 1, public.last_turn - 1
    pos["trust"], pos["pool"], pos["kept"] = public.tokens
    pos["effects"] = public.effects or 0
    for field in ("extensions", "suggested"):
        pos[field] = NONE
    for speaker, pair in public.suggestions:
        pos["suggested"][speaker] = [number(cards.card, name) for name in pair]
    for player, refused in enumerate(simple.refusals(view)):
        _pack_cards(view, player, pos)
        pos["awaited"][player] = player in public.to_act
        pos["signal"][player] = number(SIGNALS[public.mode], public.signals[player])
        pos["refusals"][player] = len(refused)
        pos["refused"][player, : len(refused)] = [number(cards.card, name) for name in refused]
        pos["withdrawn"] |= bool(refused)
        pos["paid"][player] = bool(public.paid[player])
        set_desire(view, player, view.desires[player], records)
        for slot, name in enumerate(known_extensions(view, player)):
            pos["extensions"][player, slot] = number(cards.extension, name)
            pos["revealed"][player] |= (name in public.revealed[player]) << slot
    _count_uses(view, pos)
    return records


def _pack_cards(view: View, player: int, pos: Any) -> None:
    public, kinds = view.public, {name: kind for kind, name in enumerate(view.cards.card)}
    face_up = public.face_up[player]
    on_table = Counter([face_up] if face_up else [])
    shown = Counter(public.shown[player]) | on_table
    hand = Counter(view.hands[player] or ()) + (on_table if public.effects else Counter()) | shown
    piles = (shown, hand - shown, simple.unplayed(view, player) - hand)
    row = [kinds[name] for name in public.discards[player]]
    row += [kind for pile in piles for kind in sorted(kinds[name] for name in pile.elements())]
    pos["cards"][player, : len(row)] = row
    pos["size"][player], pos["shown"][player] = len(row), shown.total()
    pos["face_up"][player] = kinds.get(face_up or "", NONE)
    pos["down"][player] = kinds.get((view.down if player == view.player else face_up) or "", NONE)


def _count_uses(view: View, pos: Any) -> None:
    # `public.used` leaves out abilities that have no limit, and a bot must know when to stop.
    this_turn = True
    for event in reversed(view.log):
        this_turn &= event.kind != "cards"
        if event.kind in ("use", "reveal") and event.player is not None:
            slot = known_extensions(view, event.player).index(event.words[0])
            pos["used"][event.player, slot] += this_turn and event.kind == "use"
            pos["uses"][event.player] += event.kind == "use"


def set_desire(view: View, player: int, name: str | None, records: Records) -> None:
    records[0]["desire"][player] = number(view.cards.desire, name)
    if name and not (desire := view.cards.desire[name]).when.startswith("end-"):
        records[0]["progress"][player] = desire_progress(view.cards, desire, player, view.public)


def pack_move(move: Move, cards: Cards, mode: str, extensions: Sequence[str]) -> Code:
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


def read_code(code: Iterable[int], cards: Cards, mode: str, extensions: Sequence[str]) -> Move:
    index, a, b = map(int, code)
    kind = _KINDS[index]
    if kind == "go":
        caps = [(step, layout.unpacked(b, s)) for s, step in enumerate(STEPS) if a >> s & 1]
        return Move(kind, caps=tuple(caps))
    if kind == "split":
        return Move(kind, split=(a, b))
    if kind == "signal":
        return Move(kind, (SIGNALS[mode][a],))
    if kind in ("reveal", "use"):
        count = cards.extension[extensions[a]].cards if kind == "use" else 0
        picked = sorted(cards.actions[layout.unpacked(b, i)].name for i in range(count))
        return Move(kind, (extensions[a], *picked))
    played = {"suggest": (a, b), "play": (a,)}.get(kind, ())
    return Move(kind, tuple(cards.actions[card].name for card in played))
