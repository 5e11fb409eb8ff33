"""The rules of thumb behind `greedy` and `planner`, which differ only in what they value."""

from collections.abc import Sequence
from math import inf

from tentacles_nb.consentacle.bots import codes, planning
from tentacles_nb.consentacle.bots.codes import NONE, Code
from tentacles_nb.consentacle.bots.sight import GUESSES, Mind, Rules, Sight
from tentacles_nb.consentacle.bots.steps import (
    Amounts,
    do_more,
    instructions,
    row_of,
    run_to_take,
    take,
    tokens_of,
)
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.tokens import Tokens, needs_split
from tentacles_nb.core.numbers import wide

UNFAIRNESS = 0.02  # The cost of each Satisfaction that one partner is ahead.
REFUSED = 10_000.0  # More than any turn can be worth.
FEWEST_EARLY_CARDS = 2  # A hand with fewer that build or share is redrawn.


def fair_split(tokens: Tokens, human: int, alien: int) -> tuple[int, int]:
    """Half each. An odd one goes to whoever has less, or to the human, and none is left over."""
    pool = tokens.pool[2]
    half = (pool + (tokens.satisfaction[0] <= tokens.satisfaction[1])) // 2
    first = min(human, max(half, pool - alien))
    return first, min(alien, pool - first)


def worth(tokens: Tokens, weights: Sequence[float]) -> float:
    (trust_h, trust_a), (red, blue, made), (kept_h, kept_a) = tokens
    return (
        (kept_h + kept_a)
        - UNFAIRNESS * abs(kept_h - kept_a)
        + weights[0] * made
        + weights[1] * min(red, blue)
        + weights[2] * (red + blue)
        + weights[3] * min(trust_h + red, trust_a + blue)
        + weights[4] * (trust_h + red + trust_a + blue)
    )


def weights_of(rules: Rules, pos: Sight) -> tuple[float, ...]:
    row = rules.weights[min(rules.horizon, pos.last - pos.top)]
    return row[0], row[1], row[2], row[3], row[4], row[5]


def run_to_more(tokens: Tokens, human: Amounts, alien: Amounts) -> Tokens:
    tokens, take_h, take_a = run_to_take(tokens, human, alien), human[codes.TAKE], alien[codes.TAKE]
    if needs_split(tokens, take_h, take_a):
        take_h, take_a = fair_split(tokens, take_h, take_a)
    return take(tokens, take_h, take_a)


def prepare(rules: Rules, pos: Sight, mind: Mind, player: int) -> None:
    """Before anything is appraised in a new position."""
    if mind.plans:
        planning.survey(rules, pos, mind, player)


def appraise(rules: Rules, pos: Sight, mind: Mind, tokens: Tokens, human: int, alien: int) -> float:
    """The tokens after a turn with these cards."""
    if not mind.plans:
        return worth(tokens, weights_of(rules, pos))
    kept_h, kept_a = tokens.satisfaction
    now = kept_h + kept_a - UNFAIRNESS * abs(kept_h - kept_a)
    return now + planning.prospects(rules, pos.last - pos.top, mind, tokens, human, alien)


def outlook(rules: Rules, pos: Sight, mind: Mind, human: int, alien: int) -> float:
    """Either card may be NONE. Step 5 counts only where it helps, since it can be declined."""
    first = second = (0, 0, 0, 0, 0)
    if alien == NONE:
        first = row_of(rules.effects, human)
    elif human == NONE:
        second = row_of(rules.effects, alien)
    else:
        first, second = instructions(rules, pos, human, alien)
    tokens = run_to_more(tokens_of(pos), first, second)
    value = plain = appraise(rules, pos, mind, tokens, human, alien)
    for giver in range(2 if first[codes.MORE] or second[codes.MORE] else 0):
        after = do_more(tokens, first[codes.MORE] * (1 - giver), second[codes.MORE] * giver)
        value += max(0.0, appraise(rules, pos, mind, after, human, alien) - plain)
    return value


def cost(rules: Rules, pos: Sight, mind: Mind, player: int, card: int) -> float:
    """What is given up by playing this card now. The latest to be refused costs most."""
    refused = 0
    for place in range(pos.refusals[player]):
        if pos.refused[player, place] == card:
            refused = place + 1
    if mind.plans:
        return planning.regret(rules, pos, mind, player, card) + REFUSED * refused
    return weights_of(rules, pos)[5] * rules.promise[card] + REFUSED * refused


def held(pos: Sight, player: int, place: int) -> int:
    return wide(pos.cards[player, pos.top + place])


def holds(pos: Sight, player: int, card: int, places: int) -> bool:
    """Whether the card is in the first `places` of the hand."""
    found = False
    for place in range(places):
        found |= held(pos, player, place) == card
    return found


def can_keep_word(rules: Rules, pos: Sight, player: int, places: int) -> bool:
    """Whether the player has signalled, and one of these cards fits the signal."""
    if pos.signal[player] != NONE:
        for place in range(places):
            if rules.signal[pos.mode, held(pos, player, place)] == pos.signal[player]:
                return True
    return False


def best_pair(rules: Rules, pos: Sight, mind: Mind) -> tuple[int, int, float]:
    """With both hands in view. Ties go by the set's order, whatever the deal."""
    prepare(rules, pos, mind, 0)
    best_h, best_a, most, repeats = 0, 0, -inf, 0
    for other in range(HAND):
        repeats |= holds(pos, 1, held(pos, 1, other), other) << other
    for one in range(HAND):
        human = held(pos, 0, one)
        if holds(pos, 0, human, one):
            continue
        for other in range(HAND):
            alien = held(pos, 1, other)
            if repeats >> other & 1:
                continue
            value = outlook(rules, pos, mind, human, alien)
            value = value - cost(rules, pos, mind, 0, human) - cost(rules, pos, mind, 1, alien)
            earlier = human < best_h or (human == best_h and alien < best_a)
            if value > most or (value == most and earlier):
                best_h, best_a, most = human, alien, value
    return best_h, best_a, most


def guess(rules: Rules, pos: Sight, mind: Mind, partner: int) -> int:
    """The partner's likely cards: they will play the one in hand that does most by itself.

    It fills `mind.guess` and `mind.chance`, and returns how many guesses there are.
    """
    if pos.face_up[partner] != NONE:
        mind.guess[0], mind.chance[0] = pos.face_up[partner], 1.0
        return 1
    left = pos.size[partner] - pos.top
    listening = can_keep_word(rules, pos, partner, left)
    for card in range(rules.kinds):
        mind.copies[card] = 0
    for place in range(left):
        mind.copies[held(pos, partner, place)] += 1
    count = 0
    for card in range(rules.kinds):
        unfit = listening and rules.signal[pos.mode, card] != pos.signal[partner]
        if unfit or not mind.copies[card]:
            continue
        merit = outlook(rules, pos, mind, NONE if partner else card, card if partner else NONE)
        merit -= cost(rules, pos, mind, partner, card)
        place = count
        while place and mind.merit[place - 1] < merit:
            mind.merit[place], mind.guess[place] = mind.merit[place - 1], mind.guess[place - 1]
            place -= 1
        mind.merit[place], mind.guess[place] = merit, card
        count = min(count + 1, GUESSES)
    shown = wide(pos.shown[partner])
    unseen, none_yet = left - shown, 1.0
    for rank in range(count):
        copies = mind.copies[mind.guess[rank]]
        lacks = 0.0 if holds(pos, partner, mind.guess[rank], shown) else 1.0
        for place in range(HAND - shown):
            lacks *= max(0, unseen - copies - place) / max(1, unseen - place)
        mind.chance[rank] = none_yet * (1.0 - lacks)
        unseen, none_yet = unseen - copies, none_yet * lacks
    return count


def is_bound(rules: Rules, pos: Sight, player: int) -> bool:
    """A player keeps their word, unless the partner has told them something since."""
    heard = pos.signal[1 - player] != NONE or pos.face_up[1 - player] != NONE
    return not heard and can_keep_word(rules, pos, player, HAND)


def best_reply(rules: Rules, pos: Sight, mind: Mind, player: int, bound: bool) -> tuple[int, float]:
    """The card, and what it can be expected to bring. If `bound`, it fits one's own signal."""
    prepare(rules, pos, mind, player)
    guesses = guess(rules, pos, mind, 1 - player)
    best, most = 0, -inf
    for place in range(HAND):
        card = held(pos, player, place)
        unfit = bound and rules.signal[pos.mode, card] != pos.signal[player]
        if unfit or holds(pos, player, card, place):
            continue
        value, price = 0.0, cost(rules, pos, mind, player, card)
        for rank in range(guesses):
            human, alien = (mind.guess[rank], card) if player else (card, mind.guess[rank])
            value += mind.chance[rank] * (outlook(rules, pos, mind, human, alien) - price)
        if value > most or (value == most and card < best):
            best, most = card, value
    covered = 0.0
    for rank in range(guesses):
        covered += mind.chance[rank]
    return best, most / covered if covered else -inf


def only_fitting_card(rules: Rules, pos: Sight, player: int) -> int:
    """A signal often leaves no choice, which spares the thinking."""
    only = NONE
    for place in range(HAND):
        card = held(pos, player, place)
        if rules.signal[pos.mode, card] == pos.signal[player]:
            if only != NONE and only != card:
                return NONE
            only = card
    return only


def agreed_card(pos: Sight, player: int) -> int:
    """One's own card in the partner's suggestion, or else in one's own."""
    for speaker in (1 - player, player):
        card = wide(pos.suggested[speaker, player])
        if card != NONE and holds(pos, player, card, HAND):
            return card
    return NONE


def may_signal(pos: Sight, player: int) -> bool:
    has_signals = codes.PRACTICE < pos.mode < codes.STARE
    return has_signals and pos.awaited[1 - player] > 0 and pos.signal[player] == NONE


def early_cards(rules: Rules, pos: Sight, player: int) -> int:
    early = 0
    for place in range(HAND):
        early += rules.early[held(pos, player, place)]
    return early


def keep_or_redraw(rules: Rules, pos: Sight, player: int, fewest: int) -> Code:
    wanted = early_cards(rules, pos, player) < fewest
    return codes.REDRAW if wanted and pos.size[player] >= 2 * HAND else codes.KEEP, 0, 0


def split_move(pos: Sight) -> Code:
    takes = wide(pos.effects[0, codes.TAKE]), wide(pos.effects[1, codes.TAKE])
    human, alien = fair_split(tokens_of(pos), takes[0], takes[1])
    return codes.SPLIT, human, alien


def go_move(rules: Rules, pos: Sight, mind: Mind, player: int) -> Code:
    more = wide(pos.effects[player, codes.MORE])
    if more:
        tokens = run_to_more(tokens_of(pos), row_of(pos.effects, 0), row_of(pos.effects, 1))
        after = do_more(tokens, 0 if player else more, more if player else 0)
        human, alien = wide(pos.face_up[0]), wide(pos.face_up[1])
        prepare(rules, pos, mind, player)
        plain = appraise(rules, pos, mind, tokens, human, alien)
        if appraise(rules, pos, mind, after, human, alien) < plain:
            return codes.GO, 1 << codes.MORE, 0
    return codes.GO, 0, 0


def choose(rules: Rules, pos: Sight, mind: Mind, player: int) -> Code:
    if pos.phase == codes.CONFIRMING:
        return go_move(rules, pos, mind, player)
    if pos.phase == codes.SPLITTING:
        return split_move(pos)
    if pos.phase == codes.REDRAWING:
        return keep_or_redraw(rules, pos, player, FEWEST_EARLY_CARDS + mind.plans)
    if pos.phase == codes.ASKING:
        return codes.YES, 0, 0
    card = agreed_card(pos, player)
    if card != NONE:
        return codes.PLAY, card, 0
    if pos.mode == codes.PRACTICE and pos.face_up[1 - player] == NONE:
        human, alien, _ = best_pair(rules, pos, mind)
        if pos.awaited[1 - player]:
            return codes.SUGGEST, human, alien
        return codes.PLAY, alien if player else human, 0
    bound = is_bound(rules, pos, player)
    card = only_fitting_card(rules, pos, player) if bound else NONE
    if card == NONE:
        card, _ = best_reply(rules, pos, mind, player, bound)
    if may_signal(pos, player):
        return codes.SIGNAL, wide(rules.signal[pos.mode, card]), 0
    return codes.PLAY, card, 0
