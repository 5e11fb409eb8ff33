"""Values courses of action by redealing what a player hasn't seen and letting greedy play on."""

from typing import Any

from tentacles_nb.analysis.compiling import helper, inlined
from tentacles_nb.analysis.splitmix import reseed, shuffle
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout as at
from tentacles_nb.consentacle.fast.engine import apply, show
from tentacles_nb.consentacle.fast.layout import NONE, copy_position
from tentacles_nb.consentacle.fast.policy import best_reply, can_keep_word, greedy_move

WORLD_LUCK = 0
MOST_TRIES = 30  # At dealing a partner a hand that fits their signal.


@inlined
def sort_cards(rules: Any, pos: Any, mind: Any, player: int, start: int, stop: int) -> None:
    for card in range(rules.kinds):
        mind.copies[card] = 0
    for place in range(start, stop):
        mind.copies[pos.cards[player, place]] += 1
    for card in range(rules.kinds):
        for _ in range(mind.copies[card]):
            pos.cards[player, start] = card
            start += 1


@inlined
def places_seen(pos: Any, player: int, holder: int) -> int:
    """How much of the holder's hand the player sees."""
    return HAND if holder == player or pos.mode == at.PRACTICE else pos.shown[holder] + 0


@helper
def forget(rules: Any, pos: Any, mind: Any, player: int) -> None:
    """Wipe from a true position what the player hasn't seen, as `packing.pack_view` has it."""
    partner = 1 - player
    for holder in range(2):
        if pos.face_up[holder] != NONE:
            show(pos, holder, pos.face_up[holder] + 0, 0)
        shown, seen = pos.top + pos.shown[holder], pos.top + places_seen(pos, player, holder)
        for start, stop in ((pos.top, shown), (shown, seen), (seen, pos.size[holder] + 0)):
            sort_cards(rules, pos, mind, holder, start, stop)
    pos.down[partner] = pos.face_up[partner]
    pos.split[partner, 0] = pos.split[partner, 1] = 0
    if pos.mode != at.PRACTICE:
        pos.desire[partner] = NONE


@inlined
def imagine(rules: Any, known: Any, world: Any, mind: Any, player: int, index: int) -> None:
    """Deal one of the positions that the player could be in."""
    partner = 1 - player
    copy_position(known, world)
    world.seed, world.index = mind.seed, index
    reseed(mind.rng, mind.seed + world.top, index, WORLD_LUCK)
    for holder in range(2):
        unseen = world.top + places_seen(world, player, holder)
        for _ in range(MOST_TRIES):
            shuffle(mind.rng, world.cards[holder], unseen, world.size[holder] + 0)
            silent = holder == player or world.signal[holder] == NONE
            if silent or can_keep_word(rules, world, holder, HAND):
                break
    secret_card = world.phase == at.PLAYING and world.down[partner] == NONE
    # Search takes a partner at their word. Advice lets them answer the signal that it weighs.
    promised = world.signal[partner] != NONE and mind.kind == at.SEARCH
    if secret_card and (promised or not world.awaited[partner]):
        if world.mode == at.PRACTICE:
            kind, a, b = greedy_move(rules, world, mind, partner)
            card = b if partner and kind == at.SUGGEST else a
        else:
            card, _ = best_reply(
                rules, world, mind, partner, can_keep_word(rules, world, partner, HAND)
            )
        world.down[partner], world.awaited[partner] = card, 0
    elif world.phase == at.SPLITTING:
        world.awaited[partner] = 1


@helper
def roll_out(rules: Any, table: Any, mind: Any, player: int, first: int, stop: int) -> None:
    """Try each live option in deals `first` to `stop - 1`, from the position `table[1]`."""
    known, world, trial = table[1], table[2], table[3]
    for index in range(first, stop):
        imagine(rules, known, world, mind, player, index)
        base = 0.0
        for option in range(mind.count):
            if not mind.alive[option]:
                continue
            copy_position(world, trial)
            planned = 0
            while trial.phase != at.OVER:
                mover = player
                if planned < at.LONGEST_OPTION and mind.options[option, planned, 0] != NONE:
                    moves = mind.options
                    kind, a, b = (
                        moves[option, planned, 0],
                        moves[option, planned, 1],
                        moves[option, planned, 2],
                    )
                    planned += 1
                else:
                    planned = at.LONGEST_OPTION
                    mover = 0 if trial.awaited[0] else 1
                    kind, a, b = greedy_move(rules, trial, mind, mover)
                apply(rules, trial, mind.rng, mover, kind, a, b)
            human, alien = trial.kept[0], trial.kept[1]
            value = human + alien - mind.unfairness * abs(human - alien)
            if option == 0:
                base = value
                mind.base += value
            mind.gain[option] += value - base
            mind.squares[option] += (value - base) ** 2
