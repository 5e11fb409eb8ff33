"""`random` and `greedy` for kernels: the twins of bots/consentacle.py, move for move."""

from math import inf
from typing import Any

from tentacles_nb.analysis.compiling import helper, inlined
from tentacles_nb.analysis.splitmix import below
from tentacles_nb.consentacle import bots as simple
from tentacles_nb.consentacle.bots import FEWEST_EARLY_CARDS, GUESSES, REFUSED
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout as at
from tentacles_nb.consentacle.fast.engine import (
    Amounts,
    do_more,
    instructions,
    needs_split,
    row_of,
    run_to_take,
    take,
    tokens_of,
)
from tentacles_nb.consentacle.fast.layout import NONE, Code
from tentacles_nb.consentacle.tokens import Tokens

worth = inlined(simple.worth)
fair_split = inlined(simple.fair_split)


@inlined
def weights_of(rules: Any, pos: Any) -> tuple[float, ...]:
    row = rules.weights[min(rules.horizon, pos.last - pos.top)]
    return row[0], row[1], row[2], row[3], row[4], row[5]


@inlined
def run_to_more(tokens: Tokens, human: Amounts, alien: Amounts) -> Tokens:
    tokens, take_h, take_a = run_to_take(tokens, human, alien), human[at.TAKE], alien[at.TAKE]
    if needs_split(tokens, take_h, take_a):
        take_h, take_a = fair_split(tokens, take_h, take_a)
    return take(tokens, take_h, take_a)


@inlined
def outlook(rules: Any, pos: Any, human: Amounts, alien: Amounts) -> float:
    """Step 5 counts only where it helps, since it can be declined."""
    tokens, weights = run_to_more(tokens_of(pos), human, alien), weights_of(rules, pos)
    value = plain = worth(tokens, weights)
    if human[at.MORE]:
        value += max(0.0, worth(do_more(tokens, human[at.MORE], 0), weights) - plain)
    if alien[at.MORE]:
        value += max(0.0, worth(do_more(tokens, 0, alien[at.MORE]), weights) - plain)
    return value


@inlined
def pair_outlook(rules: Any, pos: Any, human: int, alien: int) -> float:
    first, second = instructions(rules, pos, human, alien)
    return outlook(rules, pos, first, second)


@inlined
def cost(rules: Any, pos: Any, player: int, card: int) -> float:
    refused = 0
    for place in range(pos.refusals[player]):
        if pos.refused[player, place] == card:
            refused = place + 1
    return float(weights_of(rules, pos)[5] * rules.promise[card] + REFUSED * refused)


@inlined
def held(pos: Any, player: int, place: int) -> int:
    return pos.cards[player, pos.top + place] + 0  # type: ignore[no-any-return]


@inlined
def holds(pos: Any, player: int, card: int, places: int) -> bool:
    """Whether the card is in the first `places` of the hand."""
    found = False
    for place in range(places):
        found |= held(pos, player, place) == card
    return found


@inlined
def can_keep_word(rules: Any, pos: Any, player: int, places: int) -> bool:
    """Whether the player has signalled, and one of these cards fits the signal."""
    if pos.signal[player] != NONE:
        for place in range(places):
            if rules.signal[pos.mode, held(pos, player, place)] == pos.signal[player]:
                return True
    return False


@helper
def best_pair(rules: Any, pos: Any) -> tuple[int, int, float]:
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
            value = pair_outlook(rules, pos, human, alien)
            value = value - cost(rules, pos, 0, human) - cost(rules, pos, 1, alien)
            earlier = human < best_h or (human == best_h and alien < best_a)
            if value > most or (value == most and earlier):
                best_h, best_a, most = human, alien, value
    return best_h, best_a, most


@inlined
def guess(rules: Any, pos: Any, mind: Any, partner: int) -> int:
    """Fill `mind.guess` and `mind.chance`, and return how many guesses there are."""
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
        alone, idle = row_of(rules.effects, card), (0, 0, 0, 0, 0)
        merit = outlook(rules, pos, idle if partner else alone, alone if partner else idle)
        merit -= cost(rules, pos, partner, card)
        place = count
        while place and mind.merit[place - 1] < merit:
            mind.merit[place], mind.guess[place] = mind.merit[place - 1], mind.guess[place - 1]
            place -= 1
        mind.merit[place], mind.guess[place] = merit, card
        count = min(count + 1, GUESSES)
    shown = pos.shown[partner] + 0
    unseen, none_yet = left - shown, 1.0
    for rank in range(count):
        copies = mind.copies[mind.guess[rank]]
        lacks = 0.0 if holds(pos, partner, mind.guess[rank], shown) else 1.0
        for place in range(HAND - shown):
            lacks *= max(0, unseen - copies - place) / max(1, unseen - place)
        mind.chance[rank] = none_yet * (1.0 - lacks)
        unseen, none_yet = unseen - copies, none_yet * lacks
    return count


@inlined
def is_bound(rules: Any, pos: Any, player: int) -> bool:
    """A player keeps their word, unless the partner has told them something since."""
    heard = pos.signal[1 - player] != NONE or pos.face_up[1 - player] != NONE
    return not heard and can_keep_word(rules, pos, player, HAND)


@helper
def best_reply(rules: Any, pos: Any, mind: Any, player: int, bound: bool) -> tuple[int, float]:
    """The card, and what it can be expected to bring. If `bound`, it fits one's own signal."""
    guesses = guess(rules, pos, mind, 1 - player)
    best, most = 0, -inf
    for place in range(HAND):
        card = held(pos, player, place)
        unfit = bound and rules.signal[pos.mode, card] != pos.signal[player]
        if unfit or holds(pos, player, card, place):
            continue
        value, price = 0.0, cost(rules, pos, player, card)
        for rank in range(guesses):
            human, alien = (mind.guess[rank], card) if player else (card, mind.guess[rank])
            value += mind.chance[rank] * (pair_outlook(rules, pos, human, alien) - price)
        if value > most or (value == most and card < best):
            best, most = card, value
    covered = 0.0
    for rank in range(guesses):
        covered += mind.chance[rank]
    return best, most / covered


@inlined
def only_fitting_card(rules: Any, pos: Any, player: int) -> int:
    """A signal often leaves no choice, which spares the thinking."""
    only = NONE
    for place in range(HAND):
        card = held(pos, player, place)
        if rules.signal[pos.mode, card] == pos.signal[player]:
            if only != NONE and only != card:
                return NONE
            only = card
    return only


@inlined
def agreed_card(pos: Any, player: int) -> int:
    for speaker in (1 - player, player):
        card = pos.suggested[speaker, player] + 0
        if card != NONE and holds(pos, player, card, HAND):
            return card  # type: ignore[no-any-return]
    return NONE


@inlined
def may_signal(pos: Any, player: int) -> bool:
    has_signals = at.PRACTICE < pos.mode < at.STARE
    return bool(has_signals and pos.awaited[1 - player] > 0 and pos.signal[player] == NONE)


@inlined
def early_cards(rules: Any, pos: Any, player: int) -> int:
    early = 0
    for place in range(HAND):
        early += rules.early[held(pos, player, place)]
    return early


@inlined
def keep_or_redraw(rules: Any, pos: Any, player: int, fewest: int) -> Code:
    wanted = early_cards(rules, pos, player) < fewest
    return at.REDRAW if wanted and pos.size[player] >= 2 * HAND else at.KEEP, 0, 0


@inlined
def split_move(pos: Any) -> Code:
    takes = pos.effects[0, at.TAKE] + 0, pos.effects[1, at.TAKE] + 0
    human, alien = fair_split(tokens_of(pos), takes[0], takes[1])
    return at.SPLIT, human, alien


@inlined
def go_move(rules: Any, pos: Any, player: int) -> Code:
    more = pos.effects[player, at.MORE] + 0
    if more:
        tokens = run_to_more(tokens_of(pos), row_of(pos.effects, 0), row_of(pos.effects, 1))
        after = do_more(tokens, 0 if player else more, more if player else 0)
        if worth(after, weights_of(rules, pos)) < worth(tokens, weights_of(rules, pos)):
            return at.GO, 1 << at.MORE, 0
    return at.GO, 0, 0


@helper
def greedy_move(rules: Any, pos: Any, mind: Any, player: int) -> Code:
    if pos.phase == at.CONFIRMING:
        return go_move(rules, pos, player)
    if pos.phase == at.SPLITTING:
        return split_move(pos)
    if pos.phase == at.REDRAWING:
        return keep_or_redraw(rules, pos, player, FEWEST_EARLY_CARDS)
    if pos.phase == at.ASKING:
        return at.YES, 0, 0
    card = agreed_card(pos, player)
    if card != NONE:
        return at.PLAY, card, 0
    if pos.mode == at.PRACTICE and pos.face_up[1 - player] == NONE:
        human, alien, _ = best_pair(rules, pos)
        if pos.awaited[1 - player]:
            return at.SUGGEST, human, alien
        return at.PLAY, alien if player else human, 0
    bound = is_bound(rules, pos, player)
    card = only_fitting_card(rules, pos, player) if bound else NONE
    if card == NONE:
        card, _ = best_reply(rules, pos, mind, player, bound)
    if may_signal(pos, player):
        return at.SIGNAL, rules.signal[pos.mode, card] + 0, 0
    return at.PLAY, card, 0


@inlined
def random_move(pos: Any, mind: Any, player: int) -> Code:
    if pos.phase == at.PLAYING:
        return at.PLAY, held(pos, player, below(mind.rng, HAND)), 0
    if pos.phase == at.CONFIRMING:
        return at.GO, 0, 0
    if pos.phase == at.SPLITTING:
        return split_move(pos)
    return at.YES if pos.phase == at.ASKING else at.KEEP, 0, 0
