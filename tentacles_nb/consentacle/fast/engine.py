"""The rules, for kernels. Moves are trusted to be legal; the readable engine checks replays."""

from typing import Any

from tentacles_nb.analysis.compiling import helper, inlined
from tentacles_nb.analysis.splitmix import reseed, shuffle
from tentacles_nb.consentacle import tokens as readable
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout as at
from tentacles_nb.consentacle.fast.layout import NONE, SLOTS, unpacked
from tentacles_nb.consentacle.tokens import Tokens

Amounts = tuple[int, int, int, int, int]
REDRAW_LUCK = 1  # A purpose for `reseed`, and the next one too.

needs_split = inlined(readable.needs_split)
halves = inlined(readable.halves)


@inlined
def tokens_of(pos: Any) -> Tokens:
    trust, pool, kept = pos.trust, pos.pool, pos.kept
    # Adding 0 widens each to 64 bits, so that all tokens have one type.
    return Tokens(
        (trust[0] + 0, trust[1] + 0),
        (pool[0] + 0, pool[1] + 0, pool[2] + 0),
        (kept[0] + 0, kept[1] + 0),
    )


@inlined
def set_tokens(pos: Any, tokens: Tokens) -> None:
    pos.trust[0], pos.trust[1] = tokens.trust
    pos.pool[0], pos.pool[1], pos.pool[2] = tokens.pool
    pos.kept[0], pos.kept[1] = tokens.satisfaction


@inlined
def plus_row(amounts: Amounts, table: Any, row: int, first: int) -> Amounts:
    build, share, create, take, more = amounts
    return (
        build + table[row, first],
        share + table[row, first + 1],
        create + table[row, first + 2],
        take + table[row, first + 3],
        more + table[row, first + 4],
    )


@inlined
def row_of(table: Any, row: int) -> Amounts:
    return plus_row((0, 0, 0, 0, 0), table, row, 0)


@helper
def with_triggers(
    rules: Any, pos: Any, human: int, alien: int, first: Amounts, second: Amounts
) -> tuple[Amounts, Amounts]:
    for player in range(2):
        icon = rules.icon[alien if player else human]
        for slot in range(SLOTS):
            ext = pos.extensions[player, slot]
            fires = pos.revealed[player] >> slot & 1 and rules.extensions[ext, at.ICON] == icon
            if fires and icon != NONE:
                to_first, to_second = (at.PARTNER, at.YOU) if player else (at.YOU, at.PARTNER)
                first = plus_row(first, rules.extensions, ext, to_first)
                second = plus_row(second, rules.extensions, ext, to_second)
    return first, second


@inlined
def instructions(rules: Any, pos: Any, human: int, alien: int) -> tuple[Amounts, Amounts]:
    row = rules.pairing[human, alien]
    first = row_of(rules.effects, row if row else human)
    second = row_of(rules.effects, row ^ 1 if row else alien)
    if pos.revealed[0] | pos.revealed[1]:
        return with_triggers(rules, pos, human, alien, first, second)
    return first, second


@inlined
def run_to_take(tokens: Tokens, human: Amounts, alien: Amounts) -> Tokens:
    (trust_h, trust_a), (red, blue, made), kept = tokens
    trust_h, trust_a = trust_h + human[at.BUILD], trust_a + alien[at.BUILD]
    share_h, share_a = min(human[at.SHARE], trust_h), min(alien[at.SHARE], trust_a)
    red, blue = red + share_h, blue + share_a
    new = min(human[at.CREATE] + alien[at.CREATE], red, blue)
    return Tokens((trust_h - share_h, trust_a - share_a), (red - new, blue - new, made + new), kept)


@inlined
def take(tokens: Tokens, human: int, alien: int) -> Tokens:
    trust, (red, blue, made), (kept_h, kept_a) = tokens
    human, alien = min(human, made), min(alien, made)
    return Tokens(trust, (red, blue, made - human - alien), (kept_h + human, kept_a + alien))


@inlined
def do_more(tokens: Tokens, human: int, alien: int) -> Tokens:
    (trust_h, trust_a), pool, (kept_h, kept_a) = tokens
    human, alien = human if kept_h else 0, alien if kept_a else 0
    kept = (kept_h - (human > 0), kept_a - (alien > 0))
    return Tokens((trust_h + alien, trust_a + human), pool, kept)


@helper
def pay_desires(rules: Any, pos: Any, human: int, alien: int) -> None:
    """After the turn in which these cards were played."""
    for player in range(2):
        desire = pos.desire[player]
        if desire == NONE or pos.paid[player] or rules.desires[desire, at.WHEN] > at.PARTNER_ICON:
            continue
        subject, row = rules.desires[desire, at.SUBJECT], rules.pairing[human, alien]
        if rules.desires[desire, at.WHEN] == at.PARTNER_ICON:
            pos.progress[player] += rules.icon[human if player else alien] == subject
        elif row:
            counts = rules.oooh[row] > 0 if subject == NONE else rules.combo_name[row] == subject
            pos.progress[player] += counts
        if pos.progress[player] >= rules.desires[desire, at.AT_LEAST]:
            pos.paid[player] = 1
            pos.kept[player] += rules.desires[desire, at.REWARD]
    if pos.top < pos.last:
        return
    kept_h, kept_a = pos.kept[0] + 0, pos.kept[1] + 0  # Both are judged on the same tokens.
    for player in range(2):
        desire = pos.desire[player]
        if desire == NONE or rules.desires[desire, at.WHEN] <= at.PARTNER_ICON:
            continue
        when = rules.desires[desire, at.WHEN]
        if when == at.END_PARTNER_LEAD:
            reached = kept_h - kept_a if player else kept_a - kept_h
        elif when == at.END_TRUST:
            reached = pos.trust[player]
        elif when == at.END_LEVEL:
            reached = kept_h if kept_h == kept_a else -1
        else:
            reached = -1 if pos.pool[2] else kept_h + kept_a
        if reached >= rules.desires[desire, at.AT_LEAST]:
            pos.paid[player] = 1
            pos.kept[player] += rules.desires[desire, at.REWARD]


@inlined
def swap(pos: Any, player: int, one: int, other: int) -> None:
    cards = pos.cards
    cards[player, one], cards[player, other] = cards[player, other], cards[player, one]


@helper
def show(pos: Any, player: int, card: int, place: int) -> None:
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
def ask(pos: Any, phase: int) -> None:
    pos.phase, pos.awaited[0], pos.awaited[1] = phase, 1, 1


@inlined
def clear_table(pos: Any) -> None:
    ask(pos, at.PLAYING)
    for player in range(2):
        pos.down[player] = pos.face_up[player] = pos.signal[player] = NONE
        pos.suggested[player, 0] = pos.suggested[player, 1] = NONE
        for slot in range(SLOTS):
            pos.used[player, slot] = 0


@inlined
def use(rules: Any, pos: Any, player: int, slot: int, picked: int) -> bool:
    """Use an ability, and say whether that played a card."""
    ext = pos.extensions[player, slot]
    pos.trust[player] -= rules.extensions[ext, at.PRICE]
    pos.used[player, slot] += 1
    pos.uses[player] += 1
    for place in range(rules.extensions[ext, at.CARDS]):
        show(pos, player, unpacked(picked, place), place)
    ability = rules.extensions[ext, at.ABILITY]
    if ability == at.TAKE_BACK:
        swap(pos, player, pos.top, pos.top - 1)
    elif ability == at.PLAY_FACE_UP:
        pos.down[player] = pos.face_up[player] = picked
    return bool(ability == at.PLAY_FACE_UP)


@inlined
def withdraw(pos: Any, player: int) -> None:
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
        show(pos, each, pos.down[each] + 0, 0)
    clear_table(pos)


@inlined
def finish_turn(rules: Any, pos: Any, tokens: Tokens, human: int, alien: int) -> None:
    more_h, more_a = pos.effects[0, at.MORE] + 0, pos.effects[1, at.MORE] + 0
    set_tokens(pos, do_more(take(tokens, human, alien), more_h, more_a))
    if pos.desire[0] != NONE or pos.desire[1] != NONE:
        pay_desires(rules, pos, pos.down[0] + 0, pos.down[1] + 0)
    for player in range(2):
        show(pos, player, pos.down[player] + 0, 0)
        pos.shown[player] -= 1
        pos.refusals[player] = 0
    pos.withdrawn = 0
    clear_table(pos)
    pos.top += 1
    if pos.top > pos.last:
        pos.phase = at.OVER


@helper
def apply(rules: Any, pos: Any, rng: Any, player: int, kind: int, a: int, b: int) -> None:
    """Make any move but `no` and `stop`, which no bot makes."""
    answers = True
    if kind == at.PLAY:
        pos.down[player] = a
    elif kind == at.GO:
        for step in range(5 if a else 0):
            if a >> step & 1:
                pos.effects[player, step] = unpacked(b, step)
    elif kind == at.SPLIT:
        pos.split[player, 0], pos.split[player, 1] = a, b
    elif kind == at.REDRAW:
        for place in range(HAND):
            swap(pos, player, place, place + HAND)
        reseed(rng, pos.seed, pos.index, REDRAW_LUCK + player)
        shuffle(rng, pos.cards[player], HAND, pos.size[player])
    elif kind == at.USE:
        answers = use(rules, pos, player, a, b)
    elif kind == at.WITHDRAW:
        withdraw(pos, player)
        answers = False
    elif kind == at.SUGGEST:
        pos.suggested[player, 0], pos.suggested[player, 1], answers = a, b, False
    elif kind == at.SIGNAL:
        pos.signal[player], answers = a, False
    elif kind == at.REVEAL:
        pos.trust[player] -= rules.extensions[pos.extensions[player, a], at.COST]
        pos.revealed[player] |= 1 << a
        answers = False
    if not answers:
        return
    pos.awaited[player] = 0
    if pos.awaited[1 - player]:
        return
    if pos.phase < at.PLAYING:
        ask(pos, pos.phase + 1)
    elif pos.phase == at.PLAYING:
        human, alien = instructions(rules, pos, pos.down[0] + 0, pos.down[1] + 0)
        for step in range(5):
            pos.effects[0, step], pos.effects[1, step] = human[step], alien[step]
        pos.face_up[0], pos.face_up[1] = pos.down[0], pos.down[1]
        ask(pos, at.CONFIRMING)
    else:
        tokens, human, alien = tokens_of(pos), row_of(pos.effects, 0), row_of(pos.effects, 1)
        take_h, take_a = human[at.TAKE], alien[at.TAKE]
        if pos.phase == at.CONFIRMING:
            tokens = run_to_take(tokens, human, alien)
            if needs_split(tokens, take_h, take_a):
                set_tokens(pos, tokens)
                ask(pos, at.SPLITTING)
                return
        elif pos.split[0, 0] == pos.split[1, 0] and pos.split[0, 1] == pos.split[1, 1]:
            take_h, take_a = pos.split[0, 0], pos.split[0, 1]
        else:
            take_h, take_a = halves(tokens, take_h, take_a)
        finish_turn(rules, pos, tokens, take_h, take_a)
