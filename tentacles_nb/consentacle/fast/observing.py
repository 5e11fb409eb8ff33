"""A kernel's position as encoding.py has a view: the observation, and the mask of actions.

`at` says where each part of an observation begins, and `first` each block of actions.
"""

from tentacles_nb.compiled.compiling import Numbers, Struct, helper, inlined
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import BITS, NONE, SLOTS, Code, unpacked
from tentacles_nb.consentacle.bots.policy import held
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast.engine import end_progress, is_for_the_end
from tentacles_nb.core.numbers import wide


@helper
def observe(rules: Struct, pos: Struct, me: int, at: Struct, out: Numbers) -> None:
    for index in range(len(out)):
        out[index] = 0
    out[at.seat + me] = out[at.phase + pos.phase] = 1
    out[at.pool + 2] = pos.pool[2]
    for row in range(2):
        player = me ^ row
        out[at.to_act + row] = pos.awaited[player] > 0 and pos.phase != codes.OVER
        out[at.trust + row], out[at.pool + row] = pos.trust[player], pos.pool[player]
        out[at.satisfaction + row], out[at.paid + row] = pos.kept[player], pos.paid[player]
        for step in range(5 if codes.CONFIRMING <= pos.phase <= codes.SPLITTING else 0):
            out[at.effects + 5 * row + step] = pos.effects[player, step]
        if pos.signal[player] != NONE:
            out[at.signals + (at.suggestions - at.signals) // 2 * row + pos.signal[player]] = 1
        for column in range(0 if pos.suggested[player, 0] == NONE else 2):
            card = pos.suggested[player, me ^ column]
            out[at.suggestions + rules.kinds * (2 * row + column) + card] = 1
        is_open = row == 0 or pos.mode == codes.PRACTICE
        _observe_cards(rules, pos, player, row, is_open, at, out)
        _observe_advanced(rules, pos, player, row, is_open, at, out)


@inlined
def _observe_cards(
    rules: Struct, pos: Struct, player: int, row: int, is_open: bool, at: Struct, out: Numbers
) -> None:
    start, hand = rules.kinds * row, HAND - (pos.top > pos.last)  # Nobody draws in the final turn.
    out[at.deck_sizes + row] = pos.size[player] - pos.top - hand
    for place in range(pos.top):
        out[at.discards + start + pos.cards[player, place]] += 1
    if pos.top:
        out[at.top_discard + start + pos.cards[player, pos.top - 1]] = 1
    for place in range(hand):
        out[at.hands + start + held(pos, player, place)] += is_open
        out[at.shown + start + held(pos, player, place)] += place < pos.shown[player]
    card = pos.face_up[player] if row else pos.down[player]
    if card != NONE:
        out[at.table + start + card] = 1
        out[at.hands + start + card] -= is_open and pos.phase > codes.PLAYING


@inlined
def _observe_advanced(
    rules: Struct, pos: Struct, player: int, row: int, is_open: bool, at: Struct, out: Numbers
) -> None:
    for slot in range(SLOTS):
        ext, revealed = pos.extensions[player, slot], pos.revealed[player] >> slot & 1
        if ext != NONE and (is_open or revealed):
            place = (at.revealed - at.extensions) // 2 * row + ext
            out[at.extensions + place], out[at.revealed + place] = 1, revealed
            if rules.extensions[ext, codes.PER_TURN]:
                out[at.used + place] = pos.used[player, slot]
    desire = wide(pos.desire[player])
    if desire != NONE and (is_open or pos.paid[player]):
        out[at.desires + (at.progress - at.desires) // 2 * row + desire] = 1
        reached = wide(pos.progress[player])
        if is_for_the_end(rules, desire):
            reached = end_progress(rules, pos, player)
        out[at.progress + row] = min(
            1.0, max(0, reached) / max(1, rules.desires[desire, codes.AT_LEAST])
        )


@helper
def mark_legal(
    rules: Struct, pos: Struct, me: int, moves: Numbers, first: Struct, mask: Numbers
) -> None:
    """In a mask of zeros. `moves` is as `move_of` takes it."""
    if pos.phase == codes.ASKING:
        mask[first.yes] = mask[first.no] = 1
    elif pos.phase == codes.REDRAWING:
        mask[first.keep], mask[first.redraw] = 1, pos.size[me] >= 2 * HAND
    elif pos.phase == codes.CONFIRMING:
        mask[first.go] = mask[first.withdraw] = 1
    elif pos.phase == codes.SPLITTING:
        for action in range(first.split, len(mask)):
            human, alien = moves[action, 1], moves[action, 2]
            within = human <= pos.effects[0, codes.TAKE] and alien <= pos.effects[1, codes.TAKE]
            mask[action] = within and human + alien <= pos.pool[2]
    else:
        silent = pos.mode == codes.PRACTICE and pos.suggested[me, 0] == NONE
        for place in range(HAND):
            mask[first.play + held(pos, me, place)] = 1
            for other in range(HAND if silent else 0):
                mask[first.suggest + rules.kinds * held(pos, 0, place) + held(pos, 1, other)] = 1
        for action in range(first.signal, first.suggest):
            mask[action] = pos.signal[me] == NONE
        for action in range(first.reveal, first.split if pos.extensions[me, 0] != NONE else 0):
            mask[action] = _may_use(rules, pos, me, moves[action])


@inlined
def _may_use(rules: Struct, pos: Struct, me: int, move: Numbers) -> bool:
    """Or reveal. Of twin cards, an ability picks those that come first in the sorted hand."""
    kind, ext, picks = move[0], move[1], move[2]
    slot = _slot_of(pos, me, ext)
    if slot == NONE or (pos.revealed[me] >> slot & 1) != (kind == codes.USE):
        return False
    if kind == codes.REVEAL:
        return bool(rules.extensions[ext, codes.COST] <= pos.trust[me])
    hand = _sorted_hand(rules, pos, me)
    for place in range(1, HAND):
        if picks >> place - 1 & 3 == 2 and unpacked(hand, place) == unpacked(hand, place - 1):
            return False
    spent = 0 < rules.extensions[ext, codes.PER_TURN] <= pos.used[me, slot]
    idle = rules.extensions[ext, codes.ABILITY] == codes.TAKE_BACK and pos.top == 0
    return bool(rules.extensions[ext, codes.PRICE] <= pos.trust[me] and not (spent or idle))


@helper
def move_of(rules: Struct, pos: Struct, me: int, move: Numbers) -> Code:
    """From a code that names an extension itself, and its cards by a bit for each sorted place."""
    kind, a, b = move[0], move[1], move[2]
    if kind != codes.REVEAL and kind != codes.USE:
        return kind, a, b
    hand, picked, count = _sorted_hand(rules, pos, me), 0, 0
    for place in range(HAND):
        if b >> place & 1:
            picked, count = picked | unpacked(hand, place) << BITS * count, count + 1
    return kind, _slot_of(pos, me, a), picked


@helper
def _slot_of(pos: Struct, me: int, ext: int) -> int:
    for slot in range(SLOTS):
        if pos.extensions[me, slot] == ext:
            return slot
    return NONE


@helper
def _sorted_hand(rules: Struct, pos: Struct, me: int) -> int:
    """By name, as `unpacked` reads it."""
    hand = 0
    for place in range(HAND):
        card, rank = held(pos, me, place), 0
        for other in range(HAND):
            order = rules.alphabet[held(pos, me, other)] - rules.alphabet[card]
            rank += order < 0 or (order == 0 and other < place)
        hand |= card << BITS * rank
    return hand
