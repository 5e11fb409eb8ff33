"""The best chain that a few swaps could make, so that it can be built and offered in one turn.

A plan is a path of friends (known critters that like the colour) and gaps. Each swap brings the
richest friend that is off the path into a gap or, once there are none, to an end.
"""

from tentacles_nb.core.numbers import wide
from tentacles_nb.reef.bots.chains import mark_chain
from tentacles_nb.reef.bots.codes import EMPTY, SWAP, WAYS, Sight, likes, move_code, pearls
from tentacles_nb.reef.bots.policy import open_offer, richest_outsider, roomiest_end

GAP, WALL = -1, -2


def plan(s: Sight, colour: int, swaps: int, need: int, steps: int) -> bool:
    """Whether `need` pearls can be lined up. If so the best plan is in `chain` and `worth`."""
    friends = list_friends(s, colour)
    s.length, s.worth = 0, need - 1
    most, (first, second) = brought(s, friends, swaps, 0, -1), weigh_clusters(s, friends)
    for friend in range(friends):
        # Each swap brings one friend, and bridges a gap to one more cluster at best.
        start = wide(s.group[friend])
        own = s.cluster[start]
        hope = own + most + swaps * (second if own == first else first)
        if s.worth < min(hope, s.riches[colour]):
            trace(s, start, friends, swaps, most, steps)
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


def weigh_clusters(s: Sight, friends: int) -> tuple[int, int]:
    """Give each friend the pearls of all that it is joined to. Returns the two richest sums."""
    first = second = 0
    for friend in range(friends):
        s.cluster[s.group[friend]] = WALL
    for friend in range(friends):
        if s.cluster[s.group[friend]] == WALL:
            s.path[0], s.cluster[s.group[friend]] = s.group[friend], 0
            count, done, total = 1, 0, 0
            while done < count:
                place = s.path[done]
                total, done = total + s.weight[place], done + 1
                for way in range(s.ways):
                    other = s.near[WAYS * place + way]
                    if (s.weight[other] >= 0) & (s.cluster[other] == WALL):
                        s.path[count], s.cluster[other], count = other, 0, count + 1
            for member in range(count):
                s.cluster[s.path[member]] = total
            first, second = max(first, total), max(second, min(first, total))
    return first, second


def brought(s: Sight, friends: int, swaps: int, gaps: int, depth: int) -> int:
    """The pearls that the swaps would bring, or WALL if friends are too few to fill the gaps."""
    total = found = 0
    for friend in range(friends):
        if found == swaps:
            break
        comes = is_off_path(s, s.group[friend], depth)
        total, found = total + comes * s.weight[s.group[friend]], found + comes
    return total if found >= gaps else WALL


def is_off_path(s: Sight, place: int, depth: int) -> bool:
    """Off `path` as far as this depth. `step` is where on a path each place last stood."""
    return bool((s.step[place] > depth) | (s.path[s.step[place]] != place))


def trace(s: Sight, start: int, friends: int, swaps: int, most: int, steps: int) -> None:
    """Try the paths from one friend, depth first. Two gaps in a row are seldom worth the time.

    `todo` is a stack of the places to try, each with its depth. Every neighbour is written there,
    and only those that fit are kept, which spares a kernel a branch that it can't predict.
    """
    s.todo[0], s.gaps[0], s.total[0], waiting = start, 0, 0, 1
    while waiting and steps >= 0:
        waiting, steps = waiting - 1, steps - 1
        place, depth = s.todo[waiting] & 1023, s.todo[waiting] >> 10
        weight = s.weight[place]
        gaps, total = s.gaps[depth] + (weight == GAP), s.total[depth] + max(weight, 0)
        s.path[depth], s.step[place], s.gaps[depth + 1], s.total[depth + 1] = (
            place,
            depth,
            gaps,
            total,
        )
        if (weight >= 0) & (total + most > s.worth):
            more = brought(s, friends, swaps, gaps, depth)
            if more != WALL and total + more > s.worth:
                s.worth, s.length = total + more, depth + 1
                for step in range(depth + 1):
                    s.chain[step] = s.path[step]
        lightest = GAP * ((weight >= 0) & (gaps < swaps))
        for way in range(s.ways - 1, -1, -1):
            other = s.near[WAYS * place + way]
            s.todo[waiting] = (depth + 1) << 10 | other
            waiting += (s.weight[other] >= lightest) & is_off_path(s, other, depth)


def next_step(s: Sight, colour: int, tentacle: int) -> int:
    """The plan's next swap, made with this tentacle, or else its offer."""
    if tentacle == colour:
        return open_offer(s, colour)
    mark_chain(s)
    outsider, gap = richest_outsider(s, colour, False), s.size
    for step in range(s.length):
        if not likes(s.known[s.chain[step]], colour):
            gap = s.chain[step]
    gap = roomiest_end(s) if gap == s.size else gap
    if outsider == gap or max(outsider, gap) == s.size:
        return open_offer(s, colour)
    return move_code(SWAP, tentacle, outsider, gap)
