"""The best chain that a few swaps could make, so that it can be built and offered in one turn.

A plan is a path of friends (known critters that like the colour) and gaps. Each swap brings the
richest friend that is off the path into a gap or, once there are none, to an end.
"""

from tentacles_nb.reef.bots.chains import mark_chain
from tentacles_nb.reef.bots.codes import EMPTY, SWAP, WAYS, Sight, likes, move_code, pearls
from tentacles_nb.reef.bots.policy import open_offer, richest_outsider, roomiest_end

GAP, WALL = -1, -2


def plan(s: Sight, colour: int, swaps: int, need: int, steps: int) -> bool:
    """Whether `need` pearls can be lined up. If so the best plan is in `chain` and `worth`."""
    friends = list_friends(s, colour)
    s.length, s.worth = 0, need - 1
    for friend in range(friends):
        if s.worth < s.riches[colour]:
            trace(s, int(s.group[friend]), friends, swaps, steps)
    if not s.length:
        s.worth = 0
    return bool(s.worth >= need)


def list_friends(s: Sight, colour: int) -> int:
    """Weigh every place, and list the friends in `group`, richest first; returns their number."""
    friends = 0
    for place in range(s.size + 1):
        critter = s.known[place]
        s.weight[place] = WALL if critter == EMPTY else GAP
        if likes(critter, colour):
            s.weight[place], rank = pearls(critter), friends
            while rank and s.weight[s.group[rank - 1]] < pearls(critter):
                s.group[rank] = s.group[rank - 1]
                rank -= 1
            s.group[rank] = place
            friends += 1
    return friends


def brought(s: Sight, friends: int, swaps: int, gaps: int) -> int:
    """The pearls that the swaps would bring, or WALL if friends are too few to fill the gaps."""
    total = found = 0
    for friend in range(friends):
        if found == swaps:
            break
        if s.weight[s.group[friend]] >= 0:
            total += s.weight[s.group[friend]]
            found += 1
    return total if found >= gaps else WALL


def trace(s: Sight, place: int, friends: int, swaps: int, steps: int) -> None:
    """Try the paths from one friend, depth first. Two gaps in a row are seldom worth the time."""
    depth, total, gaps, most = -1, 0, 0, brought(s, friends, swaps, 0)
    while True:
        weight = s.weight[place]
        if weight >= 0 or (weight == GAP and gaps < swaps and s.lifted[depth] != GAP):
            depth, steps = depth + 1, steps - 1
            s.path[depth], s.way[depth], s.lifted[depth], s.weight[place] = place, 0, weight, WALL
            gaps, total = gaps + (weight == GAP), total + max(weight, 0)
            if weight >= 0 and total + most > s.worth:
                more = brought(s, friends, swaps, gaps)
                if more != WALL and total + more > s.worth:
                    s.worth, s.length = total + more, depth + 1
                    for step in range(depth + 1):
                        s.chain[step] = s.path[step]
        while depth >= 0 and (steps < 0 or s.way[depth] == s.ways):
            weight = s.weight[s.path[depth]] = s.lifted[depth]
            depth, gaps, total = depth - 1, gaps - (weight == GAP), total - max(weight, 0)
        if depth < 0:
            return
        place = s.near[WAYS * s.path[depth] + s.way[depth]]
        s.way[depth] += 1


def next_step(s: Sight, colour: int, tentacle: int) -> int:
    """The plan's next swap, made with this tentacle, or else its offer."""
    mark_chain(s)
    outsider, gap = richest_outsider(s, colour, False), roomiest_end(s)
    for step in range(s.length):
        if not likes(s.known[s.chain[step]], colour):
            gap = s.chain[step]
    if tentacle == colour or outsider == gap or max(outsider, gap) == s.size:
        return open_offer(s, colour)
    return move_code(SWAP, tentacle, outsider, gap)
