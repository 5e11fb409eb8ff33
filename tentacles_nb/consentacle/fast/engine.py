"""The rules, for kernels. Moves are trusted to be legal; the readable engine checks replays."""

from tentacles_nb.compiled.compiling import Struct, functions_of, helper, inlined
from tentacles_nb.compiled.splitmix import GAP, Rng, below, reseed, shuffle_like
from tentacles_nb.consentacle.bots import codes, planning, policy, steps
from tentacles_nb.consentacle.bots.codes import NONE, SLOTS, Code, unpacked
from tentacles_nb.consentacle.bots.steps import (
    do_more,
    instructions,
    row_of,
    run_to_take,
    take,
    tokens_of,
)
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.tokens import Tokens, halves, needs_split
from tentacles_nb.core.numbers import wide

REDRAW_STREAM = 1  # A purpose for `reseed`, and the next one too.

_LARGE = (
    steps.with_triggers,
    planning.survey,
    planning.prospects,
    policy.outlook,
    policy.best_pair,
    policy.best_reply,
    policy.choose,
)
for _function in [
    *functions_of(steps),
    *functions_of(planning),
    *functions_of(policy),
    needs_split,
    halves,
    unpacked,
]:
    (helper if _function in _LARGE else inlined)(_function)


@inlined
def set_tokens(pos: Struct, tokens: Tokens) -> None:
    pos.trust[0], pos.trust[1] = tokens.trust
    pos.pool[0], pos.pool[1], pos.pool[2] = tokens.pool
    pos.kept[0], pos.kept[1] = tokens.satisfaction


@inlined
def is_for_the_end(rules: Struct, desire: int) -> bool:
    return bool(rules.desires[desire, codes.WHEN] > codes.PARTNER_ICON)


@helper
def pay_desires(rules: Struct, pos: Struct, human: int, alien: int) -> None:
    """After the turn in which these cards were played."""
    for player in range(2):
        desire = pos.desire[player]
        if desire == NONE or is_for_the_end(rules, desire):
            continue
        counted, row = rules.desires[desire, codes.COUNTED], rules.pairing[human, alien]
        if rules.desires[desire, codes.WHEN] == codes.PARTNER_ICON:
            pos.progress[player] += rules.icon[human if player else alien] == counted
        elif row:
            counts = rules.oooh[row] > 0 if counted == NONE else rules.combo_name[row] == counted
            pos.progress[player] += counts
        if pos.progress[player] >= rules.desires[desire, codes.AT_LEAST] and not pos.paid[player]:
            pos.paid[player] = 1
            pos.kept[player] += rules.desires[desire, codes.REWARD]
    if pos.top < pos.last:
        return
    due = 0  # Both are judged on the same tokens, before either is paid.
    for player in range(2):
        desire = pos.desire[player]
        if desire != NONE and is_for_the_end(rules, desire):
            reached = end_progress(rules, pos, player)
            due |= (reached >= rules.desires[desire, codes.AT_LEAST]) << player
    for player in range(2):
        if due >> player & 1:
            pos.paid[player] = 1
            pos.kept[player] += rules.desires[pos.desire[player], codes.REWARD]


@helper
def end_progress(rules: Struct, pos: Struct, player: int) -> int:
    """Toward a desire that is judged at the end, or -1 while its condition fails."""
    when = rules.desires[pos.desire[player], codes.WHEN]
    mine, theirs = wide(pos.kept[player]), wide(pos.kept[1 - player])
    if when == codes.END_PARTNER_LEAD:
        return theirs - mine
    if when == codes.END_TRUST:
        return wide(pos.trust[player])
    if when == codes.END_LEVEL:
        return mine if mine == theirs else -1
    return -1 if pos.pool[2] else mine + theirs


@inlined
def swap(pos: Struct, player: int, one: int, other: int) -> None:
    cards = pos.cards
    cards[player, one], cards[player, other] = cards[player, other], cards[player, one]


@helper
def show(pos: Struct, player: int, card: int, place: int) -> None:
    """Make a copy of this card a shown one, and bring it to this place in the hand."""
    found = pos.top + place
    while pos.cards[player, found] != card:
        found += 1
    unshown = pos.top + pos.shown[player]
    if found >= unshown:
        swap(pos, player, found, unshown)
        found = unshown
        pos.shown[player] += 1
    swap(pos, player, found, pos.top + place)


@inlined
def ask(pos: Struct, phase: int) -> None:
    pos.phase, pos.awaited[0], pos.awaited[1] = phase, 1, 1


@inlined
def clear_table(pos: Struct) -> None:
    ask(pos, codes.PLAYING)
    for player in range(2):
        pos.down[player] = pos.face_up[player] = pos.signal[player] = NONE
        pos.suggested[player, 0] = pos.suggested[player, 1] = NONE
        for slot in range(SLOTS):
            pos.used[player, slot] = 0


@inlined
def use(rules: Struct, pos: Struct, player: int, slot: int, picked: int) -> bool:
    """Use an ability, and say whether that played a card."""
    ext = pos.extensions[player, slot]
    pos.trust[player] -= rules.extensions[ext, codes.PRICE]
    pos.used[player, slot] += 1
    pos.uses[player] |= 1 << slot
    for place in range(rules.extensions[ext, codes.CARDS]):
        show(pos, player, unpacked(picked, place), place)
    ability = rules.extensions[ext, codes.ABILITY]
    if ability == codes.TAKE_BACK:
        swap(pos, player, pos.top, pos.top - 1)
    elif ability == codes.PLAY_FACE_UP:
        pos.down[player] = pos.face_up[player] = picked
    return bool(ability == codes.PLAY_FACE_UP)


@inlined
def withdraw(pos: Struct, player: int) -> None:
    partner = 1 - player
    if pos.refusals[partner] == HAND:
        pos.refusals[partner] -= 1
        for place in range(HAND - 1):
            pos.refused[partner, place] = pos.refused[partner, place + 1]
    pos.refused[partner, pos.refusals[partner]] = pos.down[partner]
    pos.refusals[partner] += 1
    pos.withdrawn = 1
    pos.trust[player] -= min(1, pos.trust[player])
    for each in range(2):
        show(pos, each, wide(pos.down[each]), 0)
    clear_table(pos)


@inlined
def discard(pos: Struct, player: int) -> None:
    """Bring the played card to the front of the hand, which is about to leave it."""
    if pos.shown[player]:
        show(pos, player, wide(pos.down[player]), 0)
        pos.shown[player] -= 1
        return
    found = 0
    for place in range(HAND - 1, -1, -1):  # With no early way out, which would be mispredicted.
        found = place if pos.cards[player, pos.top + place] == pos.down[player] else found
    swap(pos, player, pos.top + found, pos.top)


@inlined
def finish_turn(rules: Struct, pos: Struct, tokens: Tokens, human: int, alien: int) -> None:
    more_h, more_a = wide(pos.effects[0, codes.MORE]), wide(pos.effects[1, codes.MORE])
    set_tokens(pos, do_more(take(tokens, human, alien), more_h, more_a))
    if pos.desire[0] != NONE or pos.desire[1] != NONE:
        pay_desires(rules, pos, wide(pos.down[0]), wide(pos.down[1]))
    for player in range(2):
        discard(pos, player)
        pos.refusals[player] = 0
    pos.withdrawn = 0
    clear_table(pos)
    pos.top += 1
    if pos.top > pos.last:
        pos.phase = codes.OVER


@inlined
def apply(rules: Struct, pos: Struct, rng: Rng, player: int, kind: int, a: int, b: int) -> None:
    """Make any move but `no` and `stop`, which no bot makes."""
    if kind == codes.PLAY:
        pos.down[player] = a
    elif (kind != codes.GO or a) and not _other_move(rules, pos, rng, player, kind, a, b):
        return
    pos.awaited[player] = 0
    if pos.awaited[1 - player]:
        return
    if pos.phase == codes.PLAYING:
        _turn_cards_over(rules, pos)
    elif pos.phase > codes.PLAYING:
        _follow_instructions(rules, pos)
    else:
        ask(pos, pos.phase + 1)


@helper
def _other_move(
    rules: Struct, pos: Struct, rng: Rng, player: int, kind: int, a: int, b: int
) -> bool:
    """All but a card or a plain `go`. Says whether the move answers the question of the moment."""
    if kind == codes.GO:
        for step in range(5):
            if a >> step & 1:
                pos.effects[player, step] = unpacked(b, step)
    elif kind == codes.SPLIT:
        pos.split[player, 0], pos.split[player, 1] = a, b
    elif kind == codes.REDRAW:
        for place in range(HAND):
            swap(pos, player, place, place + HAND)
        reseed(rng, pos.seed, pos.index, REDRAW_STREAM + player)
        for place in range(pos.size[player], pos.like[player]):
            pos.cards[player, place] = GAP
        shuffle_like(rng, pos.cards[player], HAND, wide(pos.size[player]), wide(pos.like[player]))
    elif kind == codes.USE:
        return use(rules, pos, player, a, b)
    elif kind == codes.WITHDRAW:
        withdraw(pos, player)
        return False
    elif kind == codes.SUGGEST:
        pos.suggested[player, 0], pos.suggested[player, 1] = a, b
    elif kind == codes.SIGNAL:
        pos.signal[player] = a
    elif kind == codes.REVEAL:
        pos.trust[player] -= rules.extensions[pos.extensions[player, a], codes.COST]
        pos.revealed[player] |= 1 << a
    return not codes.SUGGEST <= kind <= codes.REVEAL


@helper
def _turn_cards_over(rules: Struct, pos: Struct) -> None:
    human, alien = instructions(rules, pos, wide(pos.down[0]), wide(pos.down[1]))
    for step in range(5):
        pos.effects[0, step], pos.effects[1, step] = human[step], alien[step]
    pos.face_up[0], pos.face_up[1] = pos.down[0], pos.down[1]
    ask(pos, codes.CONFIRMING)


@helper
def _follow_instructions(rules: Struct, pos: Struct) -> None:
    """Once both have said `go`, and again if they then have to propose a division."""
    tokens, human, alien = tokens_of(pos), row_of(pos.effects, 0), row_of(pos.effects, 1)
    take_h, take_a = human[codes.TAKE], alien[codes.TAKE]
    if pos.phase == codes.CONFIRMING:
        tokens = run_to_take(tokens, human, alien)
        if needs_split(tokens, take_h, take_a):
            set_tokens(pos, tokens)
            ask(pos, codes.SPLITTING)
            return
    elif pos.split[0, 0] == pos.split[1, 0] and pos.split[0, 1] == pos.split[1, 1]:
        take_h, take_a = pos.split[0, 0], pos.split[0, 1]
    else:
        take_h, take_a = halves(tokens, take_h, take_a)
    finish_turn(rules, pos, tokens, take_h, take_a)


@inlined
def random_move(pos: Struct, mind: Struct, player: int) -> Code:
    if pos.phase == codes.PLAYING:
        return codes.PLAY, policy.held(pos, player, below(mind.rng, HAND)), 0
    if pos.phase == codes.CONFIRMING:
        return codes.GO, 0, 0
    if pos.phase == codes.SPLITTING:
        return policy.split_move(pos)
    return codes.YES if pos.phase == codes.ASKING else codes.KEEP, 0, 0
