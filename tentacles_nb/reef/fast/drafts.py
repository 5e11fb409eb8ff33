"""Ways to spend the rest of a turn on one job, drafted with the parts of the strong policy.

A draft acts only on what the player knows, so it is the same, and legal, in every world.
"""

from tentacles_nb.compiled.compiling import Numbers, Structs, helper, kernel
from tentacles_nb.reef.bots import plans, policy, preparing, tactics
from tentacles_nb.reef.bots.codes import (
    NO_COLOUR,
    NO_MOVE,
    OFFER,
    PEEK,
    SWAP,
    Sight,
    count_bits,
    move_code,
    move_parts,
)
from tentacles_nb.reef.fast.engine import fill_sight, play

# Build and offer; the same, with a tentacle left for afterwards; build a chain, or a cluster, for
# later; scatter or hide a rival's colour; trade for the richest hand; peek.
STRIKE, HURRY, LINE_UP, GATHER, SCATTER, HIDE, HOARD, LOOK = range(8)
STEPS = 24_000  # Over the size of the reef, for each search for a plan.


@kernel
def draft(
    worlds: Structs, positions: Structs, sights: Structs, jobs: Numbers, lines: Numbers
) -> None:
    """Complete each row of `lines` for its row of `jobs`, which is a job and a colour."""
    p, s = positions[0], sights[0]
    for row in range(len(jobs)):
        positions[0] = worlds[0]
        for step in range(count_bits(p.unused)):
            fill_sight(p, s)
            tactics.take_stock(s)
            move = lines[row, step]
            if move == NO_MOVE:
                move = _next_move(s, jobs[row, 0], jobs[row, 1])
            if move == NO_MOVE or move & 15 > OFFER:
                break
            lines[row, step] = move
            if move & 15 == OFFER or move & 15 == PEEK:
                break
            play(p, move)


@helper
def _next_move(s: Sight, job: int, colour: int) -> int:
    actions, steps = count_bits(s.unused), STEPS // max(s.size, 24)
    tentacle = preparing.spare(s, colour if job <= GATHER else NO_COLOUR)
    if job in (STRIKE, HURRY):
        swaps = max(actions - 1 - (job == HURRY), 0)
        plans.plan(s, colour, swaps, 0, steps)
        return plans.next_step(s, colour, tentacle if swaps else colour)
    if job == LINE_UP:
        plans.plan(s, colour, actions, 0, steps // 4)
        kind, _, place, other = move_parts(plans.next_step(s, colour, NO_COLOUR))
        return move_code(SWAP, tentacle, place, other) if kind == SWAP else NO_MOVE
    if job == LOOK:
        return policy.peek(s, tentacle, True) if s.unknown else NO_MOVE
    if job in (SCATTER, HIDE):
        s.rivals_hold &= 1 << colour
    preparing.set_taste(s, colour, 10 * (job == GATHER), colour, 5 * (job in (SCATTER, HIDE)))
    if job == GATHER:
        preparing.consider_swaps(s, tentacle, preparing.stray(s, colour, 10))
    elif job == SCATTER:
        preparing.consider_swaps(s, tentacle, preparing.linchpin(s))
    elif job == HIDE:
        preparing.consider_trades(s, tentacle, 60 if actions == 1 else 10, 20)
    else:
        preparing.consider_trades(s, tentacle, 60, 1)
    return int(s.move)
