"""How `planner` values tokens: by what the cards that are still unplayed can do with them.

Satisfaction in the pool is worth only as much as can still be taken, a pair as much as can still
be created and taken, and so on back to the Trust that can still be built.
"""

from tentacles_nb.consentacle.bots.codes import BUILD, CREATE, NONE, PRACTICE, SHARE, TAKE
from tentacles_nb.consentacle.bots.sight import TENTHS, Mind, Rules, Sight
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.tokens import Tokens
from tentacles_nb.core.numbers import wide

# The columns of `rules.plans`, as in planner.toml. The first four say how much of what is left on
# the cards can be used, and the others are prices.
TAKE_PACE, CREATE_PACE, BUILD_YIELD, SHARE_YIELD = range(4)
TAKEABLE, CREATABLE, SHAREABLE, BUILDABLE, IN_POOL, IN_PLAY, BALANCED = range(4, 11)
TAKE_IN_HAND, CREATE_IN_HAND, BUILD_LEFT, SHARE_LEFT, CREATE_LEFT, TAKE_LEFT = range(11, 17)
COMBO_AWAITED, SPARE_COPY = range(17, 19)
Scope = tuple[float, float, float, float, float, float]


def survey(rules: Rules, pos: Sight, mind: Mind, player: int) -> None:
    """Count what each has left to play, and what each has in hand as far as this player knows."""
    for holder in range(2):
        for card in range(rules.kinds):
            mind.unplayed[2 * card + holder] = mind.in_hand[2 * card + holder] = 0
            mind.awaits[2 * card + holder] = 0
        seen = HAND if holder == player or pos.mode == PRACTICE else wide(pos.shown[holder])
        for place in range(pos.top, pos.size[holder]):
            mind.unplayed[2 * pos.cards[holder, place] + holder] += 1
            mind.in_hand[2 * pos.cards[holder, place] + holder] += place < pos.top + seen
        unseen = max(1, pos.size[holder] - pos.top - seen)
        for step in range(4):
            left, held = 0, 0
            for card in range(rules.kinds):
                left += mind.unplayed[2 * card + holder] * rules.power[card, step]
                held += mind.in_hand[2 * card + holder] * rules.power[card, step]
            mind.left[2 * step + holder] = left
            mind.ready[2 * step + holder] = held + (left - held) * (HAND - seen) // unseen
    for combo in range(rules.combos):
        bonus = wide(rules.bonus[combo, 2])
        for way in range(4):  # Either of its cards, held by either partner.
            own, other = rules.bonus[combo, way // 2], rules.bonus[combo, 1 - way // 2]
            mine, theirs = 2 * own + way % 2, 2 * other + 1 - way % 2
            if mind.unplayed[mine] <= mind.unplayed[theirs]:
                mind.awaits[mine] = max(mind.awaits[mine], bonus)


def _after(rules: Rules, amount: int, card: int, step: int) -> float:
    return (amount if card == NONE else max(0, amount - rules.power[card, step])) * (1 / TENTHS)


def scope(rules: Rules, amounts: list[int], human: int, alien: int) -> Scope:
    """What each can still build and share, and both create and take, without these two cards."""
    return (
        _after(rules, wide(amounts[0]), human, BUILD),
        _after(rules, wide(amounts[1]), alien, BUILD),
        _after(rules, wide(amounts[2]), human, SHARE),
        _after(rules, wide(amounts[3]), alien, SHARE),
        _after(rules, wide(amounts[4]), human, CREATE)
        + _after(rules, wide(amounts[5]), alien, CREATE),
        _after(rules, wide(amounts[6]), human, TAKE) + _after(rules, wide(amounts[7]), alien, TAKE),
    )


def prospects(
    rules: Rules, turns: int, mind: Mind, tokens: Tokens, human: int, alien: int
) -> float:
    """What the tokens that aren't yet held may come to, in these turns, without these cards."""
    (trust_h, trust_a), (red, blue, made), _ = tokens
    w = rules.plans[min(rules.reach, turns)]
    build_h, build_a, share_h, share_a, create, take = scope(rules, mind.left, human, alien)
    _, _, _, _, create_soon, take_soon = scope(rules, mind.ready, human, alien)
    take = min(take, w[TAKE_PACE] * turns * rules.stride)
    create = min(create, w[CREATE_PACE] * turns * rules.stride)
    pairs, pool = min(red, blue), 2 * made + red + blue
    shared = min(red + min(trust_h, share_h), blue + min(trust_a, share_a))
    built = min(
        red + min(trust_h + w[BUILD_YIELD] * build_h, w[SHARE_YIELD] * share_h),
        blue + min(trust_a + w[BUILD_YIELD] * build_a, w[SHARE_YIELD] * share_a),
    )
    return (
        w[TAKEABLE] * min(take, made)
        + w[CREATABLE] * min(take, made + min(create, pairs))
        + w[SHAREABLE] * min(take, made + min(create, shared))
        + w[BUILDABLE] * min(take, made + min(create, built))
        + w[IN_POOL] * pool
        + w[IN_PLAY] * (pool + trust_h + trust_a)
        + w[BALANCED] * (made + min(red + trust_h, blue + trust_a))
        + w[TAKE_IN_HAND] * min(made, take_soon)
        + w[CREATE_IN_HAND] * min(pairs, create_soon)
        + w[BUILD_LEFT] * (build_h + build_a)
        + w[SHARE_LEFT] * (share_h + share_a)
        + w[CREATE_LEFT] * create
        + w[TAKE_LEFT] * take
    )


def regret(rules: Rules, pos: Sight, mind: Mind, player: int, card: int) -> float:
    """For the combo that this card could have waited for."""
    w, own = rules.plans[min(rules.reach, pos.last - pos.top)], 2 * card + player
    return w[COMBO_AWAITED] * mind.awaits[own] - w[SPARE_COPY] * (mind.in_hand[own] > 1)
