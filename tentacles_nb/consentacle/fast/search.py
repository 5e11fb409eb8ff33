"""The `search` bot: list the courses of action, race them by rollouts, and take the best."""

from math import inf, sqrt

from tentacles_nb.analysis.protocol import Halt
from tentacles_nb.compiled.compiling import Struct, Structs, helper, inlined
from tentacles_nb.consentacle.bots import codes, policy
from tentacles_nb.consentacle.bots.codes import BITS, NONE, SLOTS, Code
from tentacles_nb.consentacle.bots.policy import agreed_card, held, holds
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.engine import is_for_the_end
from tentacles_nb.consentacle.fast.layout import copy_position
from tentacles_nb.consentacle.fast.rollouts import forget, openly, planned, roll_out
from tentacles_nb.core.numbers import wide

ROUNDS = 3  # Each drops the worse half of the options.
# How many standard errors better than the usual move another must look.
DOUBT, DOUBT_TO_PAY = 0.7, 1.5
# A short rollout is less noisy, so a small budget looks only a few turns ahead.
ROLLOUTS_A_TURN = 40
LOWERING_TURNS, LOWEST_CAPS = 3, 6  # How late, and how many ways, a step is lowered for a desire.
NO_MOVE = (NONE, 0, 0)


@helper
def add(mind: Struct, first: Code, second: Code, third: Code) -> None:
    """Add an option, closing up any NO_MOVE."""
    if mind.count == layout.MOST_OPTIONS:
        return
    options, place = mind.options, 0
    for kind, a, b in (first, second, third):
        if kind != NONE:
            options[mind.count, place, 0] = kind
            options[mind.count, place, 1] = a
            options[mind.count, place, 2] = b
            place += 1
    if place < layout.LONGEST_OPTION:
        options[mind.count, place, 0] = NONE
    mind.count += 1


@inlined
def announcement(rules: Struct, pos: Struct, player: int, card: int) -> Code:
    if policy.may_signal(pos, player):
        return codes.SIGNAL, wide(rules.signal[pos.mode, card]), 0
    return NO_MOVE


@helper
def list_cards(rules: Struct, pos: Struct, mind: Struct, player: int, usual: Code) -> None:
    """Each option is any talk, then the card. The usual choice comes first."""
    kind, a, b = usual
    if kind == codes.SUGGEST:
        add(mind, usual, (codes.PLAY, b if player else a, 0), NO_MOVE)
        for one in range(HAND):
            for other in range(HAND):
                human, alien = held(pos, 0, one), held(pos, 1, other)
                repeat = holds(pos, 0, human, one) or holds(pos, 1, alien, other)
                barred = was_refused(pos, 0, human) or was_refused(pos, 1, alien)
                if not (repeat or barred or (human == a and alien == b)):
                    own = (codes.PLAY, alien if player else human, 0)
                    add(mind, (codes.SUGGEST, human, alien), own, NO_MOVE)
        return
    bound = policy.is_bound(rules, pos, player)
    first = a if kind == codes.PLAY else policy.best_reply(rules, pos, mind, player, bound)[0]
    add(mind, announcement(rules, pos, player, first), (codes.PLAY, first, 0), NO_MOVE)
    # With nothing said, two partners who both left the usual path would each mispredict the other,
    # so they take turns to search.
    blind = pos.mode == codes.STARE and pos.face_up[1 - player] == NONE
    if agreed_card(pos, player) != NONE or (blind and pos.top % 2 != player):
        return
    for place in range(HAND):
        card = held(pos, player, place)
        unfit = bound and rules.signal[pos.mode, card] != pos.signal[player]
        passed_over = unfit or card == first or was_refused(pos, player, card)
        if not (passed_over or holds(pos, player, card, place)):
            add(mind, announcement(rules, pos, player, card), (codes.PLAY, card, 0), NO_MOVE)


@inlined
def was_refused(pos: Struct, player: int, card: int) -> bool:
    refused = False
    for place in range(pos.refusals[player]):
        refused |= pos.refused[player, place] == card
    return refused


@helper
def list_extensions(
    rules: Struct, pos: Struct, mind: Struct, player: int, talk: Code, card: int
) -> None:
    """What could be revealed or used before playing this card. No ability is used twice a turn."""
    play = (codes.PLAY, card, 0)
    can_tell = pos.mode != codes.PRACTICE and pos.awaited[1 - player] > 0
    for slot in range(SLOTS):
        ext, hidden = pos.extensions[player, slot], not pos.revealed[player] >> slot & 1
        spent = mind.reveal_from > 0 and pos.uses[player] >> slot & 1 > 0
        if ext == NONE or spent or pos.used[player, slot]:
            continue
        ability, reveal = rules.extensions[ext, codes.ABILITY], NO_MOVE
        bill = rules.extensions[ext, codes.PRICE] if ability != NONE else 0
        if hidden:
            bill, reveal = bill + rules.extensions[ext, codes.COST], (codes.REVEAL, slot, 0)
        if bill > pos.trust[player]:
            continue
        if ability == NONE:
            # Waiting is free until the trigger would fire.
            if hidden and rules.extensions[ext, codes.ICON] == rules.icon[card]:
                add(mind, reveal, talk, play)
        elif ability == codes.TAKE_BACK:
            for place in range(HAND if pos.top else 0):
                spare = held(pos, player, place)
                idle = spare == pos.cards[player, pos.top - 1] or spare == agreed_card(pos, player)
                if not (idle or holds(pos, player, spare, place)):
                    add(mind, reveal, (codes.USE, slot, spare), NO_MOVE)
        elif can_tell and ability == codes.PLAY_FACE_UP:
            add(mind, reveal, (codes.USE, slot, card), NO_MOVE)
        elif can_tell and pos.shown[player] < rules.extensions[ext, codes.CARDS]:
            picked = cards_to_show(
                rules, pos, player, card, wide(rules.extensions[ext, codes.CARDS])
            )
            add(mind, reveal, (codes.USE, slot, picked), NO_MOVE)


@inlined
def cards_to_show(rules: Struct, pos: Struct, player: int, card: int, count: int) -> int:
    """The card about to be played, and the strongest of the others."""
    picked, taken = 0, 0
    for rank in range(count):
        best, best_card, most = 0, 0, -inf
        for place in range(HAND):
            other = held(pos, player, place)
            merit = inf if rank == 0 and other == card else rules.promise[other]
            if not taken >> place & 1 and (merit > most or (merit == most and other < best_card)):
                best, best_card, most = place, other, merit
        picked, taken = picked | best_card << (BITS * rank), taken | 1 << best
    return picked


@inlined
def list_answers(rules: Struct, pos: Struct, mind: Struct, player: int, usual: Code) -> None:
    kind, capped, _ = usual
    add(mind, usual, NO_MOVE, NO_MOVE)
    if pos.phase == codes.REDRAWING and pos.size[player] >= 2 * HAND:
        add(mind, (codes.KEEP + codes.REDRAW - kind, 0, 0), NO_MOVE, NO_MOVE)
    if pos.phase != codes.CONFIRMING:
        return
    if pos.effects[player, codes.MORE]:
        add(mind, (codes.GO, capped ^ 1 << codes.MORE, 0), NO_MOVE, NO_MOVE)
    at_stake = False
    for holder in range(2):
        desire = pos.desire[holder]
        at_stake |= desire != NONE and is_for_the_end(rules, desire)
    if at_stake and pos.last - pos.top < LOWERING_TURNS:
        for step in range(codes.SHARE, codes.MORE):
            amount = pos.effects[player, step]
            for cap in range(max(0, amount - LOWEST_CAPS), amount):
                add(mind, (codes.GO, capped | 1 << step, cap << (BITS * step)), NO_MOVE, NO_MOVE)


@inlined
def race(
    rules: Struct, positions: Structs, mind: Struct, player: int, doubt: float, halt: Halt
) -> int:
    """The best option. The first is the yardstick, and wins unless another is clearly better."""
    mind.base = 0.0
    for option in range(mind.count):
        mind.alive[option], mind.gain[option], mind.squares[option] = 1, 0.0, 0.0
    rivals, deals, best = mind.count - 1, 0, 0
    for _ in range(ROUNDS if rivals else 0):
        more = max(2, mind.budget // (ROUNDS * (rivals + 1)))
        roll_out(rules, positions, mind, player, deals, deals + more, halt)
        deals += more
        for _ in range(rivals // 2 if rivals < 10 else 2 * rivals // 3):
            worst = 0
            for option in range(1, mind.count):
                if mind.alive[option] and (not worst or mind.gain[option] <= mind.gain[worst]):
                    worst = option
            mind.alive[worst] = 0
            rivals -= 1
    most = 0.0
    for option in range(1, mind.count):
        gain = mind.gain[option] / deals
        error = sqrt(max(0.0, mind.squares[option] / deals - gain * gain) / deals)
        if mind.alive[option] and gain - doubt * error > most:
            best, most = option, gain - doubt * error
    return best


@inlined
def would_rather_not(rules: Struct, known: Struct, pos: Struct, mind: Struct, player: int) -> bool:
    """Whether starting the turn afresh looks better by more than this mind's threshold."""
    copy_position(known, pos)
    partner = 1 - player
    policy.prepare(rules, pos, mind, player)
    now = policy.outlook(rules, pos, mind, wide(pos.down[0]), wide(pos.down[1]))
    now -= policy.cost(rules, pos, mind, player, wide(pos.down[player]))
    theirs = policy.cost(rules, pos, mind, partner, wide(pos.down[partner]))
    pos.refused[partner, 0], pos.refusals[partner] = pos.down[partner], 1
    if pos.mode == codes.PRACTICE:
        now -= theirs
        afresh = policy.best_pair(rules, pos, mind)[2]
    else:
        pos.face_up[partner] = pos.signal[partner] = NONE
        afresh = policy.best_reply(rules, pos, mind, player, False)[1]
    return bool(afresh - now > mind.withdraw_for)


@helper
def considered_move(
    rules: Struct, true: Struct, positions: Structs, mind: Struct, player: int, halt: Halt
) -> Code:
    """The move of `search`, or of a bot with other habits, from what the player knows alone."""
    pos, searching = positions[1], mind.kind == layout.SEARCH
    copy_position(true, pos)
    forget(rules, pos, mind, player)
    if pos.phase == codes.REDRAWING and mind.redraw_below != NONE:
        return policy.keep_or_redraw(rules, pos, player, mind.redraw_below)
    usual = policy.choose(rules, pos, mind, player)
    may = pos.phase == codes.CONFIRMING and not pos.withdrawn and mind.withdraw_for < inf
    doubtful = may and would_rather_not(rules, pos, positions[2], mind, player)
    if not searching and pos.phase != codes.PLAYING:
        return (codes.WITHDRAW, 0, 0) if doubtful else usual
    # The first race picks the card; the second, whether an extension comes before it.
    move = usual
    for second in range(2):
        doubt = DOUBT
        # A desire or an extension may pay only at the end. A habit has paid already.
        far = (second and not mind.reveal_from) or pos.desire[0] != NONE or pos.desire[1] != NONE
        mind.depth = 0 if far else 2 + mind.budget // ROLLOUTS_A_TURN
        if second:
            spoke = pos.signal[player] != NONE or pos.suggested[player, 0] != NONE
            eager = 0 < mind.reveal_from <= pos.top + 1
            if (
                pos.phase != codes.PLAYING
                or spoke
                or not (eager if mind.reveal_from else searching)
            ):
                break
            talk = NO_MOVE if move[0] == codes.PLAY else move
            card = move[1] if move[0] == codes.PLAY else planned(mind, mind.best, 1)[1]
            mind.count, doubt = 0, DOUBT_TO_PAY
            if not eager:
                add(mind, talk, (codes.PLAY, card, 0), NO_MOVE)
            list_extensions(rules, pos, mind, player, talk, card)
            if not mind.count:
                break
        else:
            mind.count = 0
            if pos.phase == codes.PLAYING:
                list_cards(rules, pos, mind, player, usual)
            else:
                list_answers(rules, pos, mind, player, usual)
                if doubtful:
                    add(mind, (codes.WITHDRAW, 0, 0), NO_MOVE, NO_MOVE)
            mind.count = mind.count if searching else 1
        mind.best = race(rules, positions, mind, player, doubt, halt)
        move = planned(mind, mind.best, 0)
    return openly(rules, pos, player, move) if searching or mind.reveal_from else move
