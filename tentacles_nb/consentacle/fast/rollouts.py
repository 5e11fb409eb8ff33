"""Values courses of action by redealing what a player hasn't seen and letting a policy play on."""

from tentacles_nb.analysis.protocol import Halt
from tentacles_nb.compiled.compiling import Struct, Structs, helper, inlined
from tentacles_nb.compiled.splitmix import reseed, shuffle
from tentacles_nb.consentacle.bots import codes, planning, policy
from tentacles_nb.consentacle.bots.codes import NONE, SLOTS, Code
from tentacles_nb.consentacle.bots.policy import best_reply, can_keep_word
from tentacles_nb.consentacle.bots.steps import tokens_of
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.engine import apply, show
from tentacles_nb.consentacle.fast.layout import copy_position
from tentacles_nb.core.numbers import wide

WORLD_STREAM = 0
MOST_TRIES = 30  # At dealing a partner a hand that fits their signal.


@inlined
def sort_cards(
    rules: Struct, pos: Struct, mind: Struct, player: int, start: int, stop: int
) -> None:
    for card in range(rules.kinds):
        mind.copies[card] = 0
    for place in range(start, stop):
        mind.copies[pos.cards[player, place]] += 1
    for card in range(rules.kinds):
        for _ in range(mind.copies[card]):
            pos.cards[player, start] = card
            start += 1


@inlined
def places_seen(pos: Struct, player: int, holder: int) -> int:
    """How much of the holder's hand the player sees."""
    return HAND if holder == player or pos.mode == codes.PRACTICE else wide(pos.shown[holder])


@helper
def forget(rules: Struct, pos: Struct, mind: Struct, player: int) -> None:
    """Wipe from a true position what the player hasn't seen, as `packing.pack_view` has it."""
    partner = 1 - player
    for holder in range(2):
        pos.like[holder] = pos.size[holder]
        if pos.face_up[holder] != NONE:
            show(pos, holder, wide(pos.face_up[holder]), 0)
        shown, seen = pos.top + pos.shown[holder], pos.top + places_seen(pos, player, holder)
        for start, stop in ((pos.top, shown), (shown, seen), (seen, wide(pos.size[holder]))):
            sort_cards(rules, pos, mind, holder, start, stop)
    pos.down[partner] = pos.face_up[partner]
    pos.split[partner, 0] = pos.split[partner, 1] = 0
    if pos.mode != codes.PRACTICE:
        pos.desire[partner] = NONE


@inlined
def imagine(
    rules: Struct, known: Struct, world: Struct, mind: Struct, player: int, index: int
) -> None:
    """Deal one of the positions that the player could be in."""
    partner = 1 - player
    copy_position(known, world)
    world.seed, world.index = mind.seed, index
    reseed(mind.rng, mind.seed + world.top, index, WORLD_STREAM)
    for holder in range(2):
        unseen = world.top + places_seen(world, player, holder)
        for _ in range(MOST_TRIES):
            shuffle(mind.rng, world.cards[holder], unseen, wide(world.size[holder]))
            silent = holder == player or world.signal[holder] == NONE
            if silent or can_keep_word(rules, world, holder, HAND):
                break
    secret_card = world.phase == codes.PLAYING and world.down[partner] == NONE
    # Search takes a partner at their word. Advice lets them answer the signal that it weighs.
    promised = world.signal[partner] != NONE and mind.kind == layout.SEARCH
    if secret_card and (promised or not world.awaited[partner]):
        if world.mode == codes.PRACTICE:
            kind, a, b = policy.choose(rules, world, mind, partner)
            card = b if partner and kind == codes.SUGGEST else a
        else:
            bound = can_keep_word(rules, world, partner, HAND)
            card, _ = best_reply(rules, world, mind, partner, bound)
        world.down[partner], world.awaited[partner] = card, 0
    elif world.phase == codes.SPLITTING:
        world.awaited[partner] = 1


@inlined
def planned(mind: Struct, option: int, place: int) -> Code:
    moves = mind.options
    return moves[option, place, 0], moves[option, place, 1], moves[option, place, 2]


@inlined
def openly(rules: Struct, pos: Struct, player: int, move: Code) -> Code:
    """Where it is free to play a card face up, and the partner has yet to choose, do that."""
    if move[0] == codes.PLAY and pos.revealed[player] and pos.awaited[1 - player]:
        for slot in range(SLOTS):
            row = rules.extensions[pos.extensions[player, slot]]
            free = row[codes.ABILITY] == codes.PLAY_FACE_UP and row[codes.PRICE] == 0
            if free and pos.revealed[player] >> slot & 1:
                return codes.USE, slot, move[1]
    return move


@helper
def roll_out(
    rules: Struct, positions: Structs, mind: Struct, player: int, first: int, stop: int, halt: Halt
) -> None:
    """Try each live option in deals `first` to `stop - 1`, from the position `positions[1]`."""
    known, world, trial = positions[1], positions[2], positions[3]
    for index in range(first, stop):
        if halt[0]:
            return
        imagine(rules, known, world, mind, player, index)
        base = 0.0
        for option in range(mind.count):
            if not mind.alive[option]:
                continue
            copy_position(world, trial)
            step = 0
            end = trial.top + mind.depth if mind.depth else trial.last + 1
            while trial.phase != codes.OVER and trial.top < end:
                mover = player
                if step < layout.LONGEST_OPTION and mind.options[option, step, 0] != NONE:
                    kind, a, b = planned(mind, option, step)
                    step += 1
                else:
                    step = layout.LONGEST_OPTION
                    mover = 0 if trial.awaited[0] else 1
                    usual = policy.choose(rules, trial, mind, mover)
                    kind, a, b = openly(rules, trial, mover, usual)
                apply(rules, trial, mind.rng, mover, kind, a, b)
            human, alien = trial.kept[0], trial.kept[1]
            value = human + alien - mind.unfairness * abs(human - alien)
            if trial.phase != codes.OVER:
                planning.survey(rules, trial, mind, player)
                turns = trial.last + 1 - trial.top
                value += planning.prospects(rules, turns, mind, tokens_of(trial), NONE, NONE)
            if option == 0:
                base = value
                mind.base += value
            mind.gain[option] += value - base
            mind.squares[option] += (value - base) ** 2
