"""The kernels of `hindsight`: grow a layer of positions, and keep those that no other outdoes."""

from tentacles_nb.compiled.compiling import Numbers, Struct, Structs, helper, inlined, kernel
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import NONE
from tentacles_nb.consentacle.bots.policy import fair_split, weights_of, worth
from tentacles_nb.consentacle.bots.steps import do_more, instructions, run_to_take, take, tokens_of
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast.engine import pay_desires, set_tokens
from tentacles_nb.consentacle.tokens import Tokens
from tentacles_nb.core.numbers import wide

# A node is a row. Up to TRUST it holds all but the tokens, two of each: hands are sorted, and
# DISCARD is kept only for a player who could take it back. From PARENT on it says how it arose.
HANDS, DISCARD, REVEALED, PROGRESS, PAID = 0, 10, 12, 14, 16
TRUST, RED, BLUE, MADE, KEPT = 18, 20, 21, 22, 23
PARENT, CARDS, SHARED, CREATED, TAKEN, MORE, MERIT, COLUMNS = 25, 26, 28, 30, 31, 33, 34, 35
# The places of `slack`: by how much each may be lowered.
SHARE_SLACK, CREATE_SLACK, TAKE_SLACK = 0, 2, 3
CARD_LAYER = NONE  # Any other layer is one extension: player * SLOTS + slot.
# The merit of a node is in these parts of one Satisfaction.
GRAIN = 256
HOPE = 0.04  # For each turn that a revealed extension has left to repay its cost.


@inlined
def node_tokens(nodes: Numbers, node: int) -> Tokens:
    return Tokens(
        (wide(nodes[node, TRUST]), wide(nodes[node, TRUST + 1])),
        (wide(nodes[node, RED]), wide(nodes[node, BLUE]), wide(nodes[node, MADE])),
        (wide(nodes[node, KEPT]), wide(nodes[node, KEPT + 1])),
    )


@helper
def exchange(nodes: Numbers, node: int, player: int, old: int, new: int) -> None:
    """Replace a card of the hand, and keep the hand sorted."""
    first = place = HANDS + player * HAND
    while nodes[node, place] != old:
        place += 1
    while place > first and nodes[node, place - 1] > new:
        nodes[node, place] = nodes[node, place - 1]
        place -= 1
    while place < first + HAND - 1 and nodes[node, place + 1] < new:
        nodes[node, place] = nodes[node, place + 1]
        place += 1
    nodes[node, place] = new


@inlined
def inherit(nodes: Numbers, parent: int, young: Numbers, child: int) -> None:
    for column in range(PARENT):
        young[child, column] = nodes[parent, column]
    young[child, PARENT] = parent


@inlined
def repeats(nodes: Numbers, node: int, player: int, place: int) -> bool:
    column = HANDS + player * HAND + place
    return bool(place > 0 and nodes[node, column] == nodes[node, column - 1])


@helper
def judge(rules: Struct, pos: Struct, nodes: Numbers, node: int) -> None:
    """A guess at how well the game will end, to choose what stays in the beam."""
    weights, left = weights_of(rules, pos), pos.last - pos.top
    merit = worth(node_tokens(nodes, node), weights)
    for place in range(2 * HAND):
        merit += weights[5] * rules.promise[nodes[node, HANDS + place]]
    for player in range(2):
        for slot in range(codes.SLOTS):
            merit += HOPE * left * (nodes[node, REVEALED + player] >> slot & 1)
        if left and nodes[node, PROGRESS + player]:
            desire = pos.desire[player]
            part = nodes[node, PROGRESS + player] / rules.desires[desire, codes.AT_LEAST]
            merit += rules.desires[desire, codes.REWARD] * part * part
    nodes[node, MERIT] = int(merit * GRAIN)


@inlined
def grow_extension(
    rules: Struct, pos: Struct, nodes: Numbers, node: int, young: Numbers, count: int, layer: int
) -> int:
    """Children that leave it be, reveal a trigger, or take a card back. CARDS says which."""
    player, slot = divmod(layer, codes.SLOTS)
    ext, hidden = pos.extensions[player, slot], not nodes[node, REVEALED + player] >> slot & 1
    trigger = rules.extensions[ext, codes.ABILITY] == NONE
    bill = (
        hidden * rules.extensions[ext, codes.COST]
        + (not trigger) * rules.extensions[ext, codes.PRICE]
    )
    ways = wide(hidden) if trigger else HAND * (pos.top > 0)
    for way in range(-1, ways if bill <= nodes[node, TRUST + player] else 0):
        if count == len(young):
            break
        inherit(nodes, node, young, count)
        young[count, CARDS] = NONE
        if way >= 0:
            card = young[count, CARDS] = nodes[node, HANDS + player * HAND + way]
            young[count, TRUST + player] -= bill
            young[count, REVEALED + player] |= 1 << slot
            if not trigger:
                exchange(young, count, player, wide(card), wide(nodes[node, DISCARD + player]))
                young[count, DISCARD + player] = card
        judge(rules, pos, young, count)
        count += 1
    return count


@inlined
def end_turn(rules: Struct, pos: Struct, young: Numbers, child: int, tokens: Tokens) -> None:
    """Pay desires, discard and draw. The child already has its CARDS."""
    set_tokens(pos, tokens)
    human, alien = wide(young[child, CARDS]), wide(young[child, CARDS + 1])
    if pos.desire[0] != NONE or pos.desire[1] != NONE:
        for player in range(2):
            pos.progress[player] = young[child, PROGRESS + player]
            pos.paid[player] = young[child, PAID + player]
        pay_desires(rules, pos, human, alien)
        for player in range(2):
            young[child, PROGRESS + player] = 0 if pos.paid[player] else pos.progress[player]
            young[child, PAID + player] = pos.paid[player]
    trust, pool, kept = tokens_of(pos)
    young[child, RED], young[child, BLUE], young[child, MADE] = pool
    for player in range(2):
        card = alien if player else human
        young[child, TRUST + player], young[child, KEPT + player] = trust[player], kept[player]
        if pos.top < pos.last:
            exchange(young, child, player, card, wide(pos.cards[player, pos.top + HAND]))
        if young[child, DISCARD + player] != NONE:
            young[child, DISCARD + player] = card
    judge(rules, pos, young, child)


@inlined
def grow_pair(
    rules: Struct,
    pos: Struct,
    nodes: Numbers,
    node: int,
    young: Numbers,
    count: int,
    slack: Numbers,
    pair: tuple[int, int],
) -> int:
    """A child for each way to follow this pair's instructions."""
    before = node_tokens(nodes, node)
    human, alien = instructions(rules, pos, pair[0], pair[1])
    most_h = min(human[codes.SHARE], before.trust[0] + human[codes.BUILD])
    most_a = min(alien[codes.SHARE], before.trust[1] + alien[codes.BUILD])
    for share_h in range(most_h, max(0, most_h - slack[SHARE_SLACK]) - 1, -1):
        for share_a in range(most_a, max(0, most_a - slack[SHARE_SLACK + 1]) - 1, -1):
            pairs = min(before.pool[0] + share_h, before.pool[1] + share_a)
            most = min(human[codes.CREATE] + alien[codes.CREATE], pairs)
            for new in range(most, max(0, most - slack[CREATE_SLACK]) - 1, -1):
                by_human = human[codes.BUILD], share_h, new, 0, 0
                ready = run_to_take(before, by_human, (alien[codes.BUILD], share_a, 0, 0, 0))
                fair_h, fair_a = fair_split(ready, human[codes.TAKE], alien[codes.TAKE])
                loose, made = slack[TAKE_SLACK], ready.pool[2]
                top_h = min(fair_h + loose, human[codes.TAKE], made)
                for take_h in range(max(0, fair_h - loose), top_h + 1):
                    top_a = min(fair_a + loose, alien[codes.TAKE], made - take_h)
                    for take_a in range(max(0, fair_a - loose), top_a + 1):
                        taken = take(ready, take_h, take_a)
                        may_h = human[codes.MORE] > 0 and taken.satisfaction[0] > 0
                        may_a = alien[codes.MORE] > 0 and taken.satisfaction[1] > 0
                        may = may_h + 2 * may_a
                        for more in range(may + 1):
                            if count == len(young):
                                return count
                            if more & ~may:
                                continue
                            inherit(nodes, node, young, count)
                            young[count, CARDS], young[count, CARDS + 1] = pair
                            young[count, SHARED], young[count, SHARED + 1] = share_h, share_a
                            young[count, TAKEN], young[count, TAKEN + 1] = take_h, take_a
                            young[count, CREATED], young[count, MORE] = new, more
                            gifts = human[codes.MORE] * (more & 1), alien[codes.MORE] * (more >> 1)
                            end_turn(rules, pos, young, count, do_more(taken, gifts[0], gifts[1]))
                            count += 1
    return count


@kernel
def grow(
    rulebook: Structs,
    positions: Structs,
    nodes: Numbers,
    young: Numbers,
    slack: Numbers,
    layer: int,
) -> int:
    """Fill `young` with the nodes' children, as far as there is room, and return their number."""
    rules, pos, count = rulebook[0], positions[0], 0
    for node in range(len(nodes)):
        if layer != CARD_LAYER:
            count = grow_extension(rules, pos, nodes, node, young, count, layer)
            continue
        pos.revealed[0], pos.revealed[1] = nodes[node, REVEALED], nodes[node, REVEALED + 1]
        for one in range(HAND):
            for other in range(HAND):
                if not (repeats(nodes, node, 0, one) or repeats(nodes, node, 1, other)):
                    pair = wide(nodes[node, HANDS + one]), wide(nodes[node, HANDS + HAND + other])
                    count = grow_pair(rules, pos, nodes, node, young, count, slack, pair)
    return count


@inlined
def outdoes(nodes: Numbers, one: int, other: int, strictness: int) -> bool:
    """Whether the first has the same cards, and tokens that are at least as good.

    At strictness 0 a token further along the five steps is taken to be better, which is nearly
    always so. At 1 each heap must be as large, which is sure, since any step can be lowered. At 2,
    for desires that more Satisfaction could spoil, its heaps must be equal.
    """
    for column in range(TRUST):
        if nodes[one, column] != nodes[other, column]:
            return False
    if strictness:
        for column in range(TRUST, PARENT):
            lead = nodes[one, column] - nodes[other, column]
            if lead < 0 or (lead > 0 and strictness == 2 and column >= MADE):
                return False
        return True
    kept = nodes[one, KEPT] + nodes[one, KEPT + 1] - nodes[other, KEPT] - nodes[other, KEPT + 1]
    made = kept + nodes[one, MADE] - nodes[other, MADE]
    for player in range(2):
        shared = made + nodes[one, RED + player] - nodes[other, RED + player]
        in_play = shared + nodes[one, TRUST + player] - nodes[other, TRUST + player]
        if min(kept, made, shared, in_play) < 0:
            return False
    return True


@kernel
def prune(
    nodes: Numbers,
    order: Numbers,
    strictness: int,
    kept: Numbers,
    chains: Numbers,
    buckets: Numbers,
) -> int:
    """Go through the nodes in this order, filling `kept` with those that no earlier one outdoes."""
    count = 0
    for node in order:
        code = 0
        for column in range(TRUST):
            code = (code * 1_000_003 + nodes[node, column] + 1) & 0xFFFF_FFFF_FF
        bucket = code % len(buckets)
        rival = buckets[bucket]
        while rival != NONE and not outdoes(nodes, kept[rival], node, strictness):
            rival = chains[rival]
        if rival == NONE:
            kept[count], chains[count], buckets[bucket] = node, buckets[bucket], count
            count += 1
            if count == len(kept):
                break
    return count
