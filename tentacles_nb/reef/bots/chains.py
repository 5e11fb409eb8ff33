"""The heaviest path through the places of a sight.

Set `weight` for each place (BLOCKED where a path can't go), and the search leaves its answer in
`chain[:length]` and `worth`. `exact` turns false if the budget, in steps, ran out first.
"""

from tentacles_nb.reef.bots.codes import WAYS, Sight, likes, pearls

BLOCKED = -1


def weigh(s: Sight, colour: int) -> int:
    """Weigh the known critters that would join a chain of this colour; returns their pearls."""
    total = 0
    for place in range(s.size + 1):
        critter = s.known[place]
        s.weight[place] = pearls(critter) if likes(critter, colour) else BLOCKED
        total += max(s.weight[place], 0)
    return total


def forget_chain(s: Sight) -> None:
    s.length, s.worth, s.exact = 0, BLOCKED, 1


def best_chain(s: Sight, goal: int, budget: int) -> None:
    """Search from every place, but stop at a path worth `goal`."""
    forget_chain(s)
    for place in range(s.size):
        s.marked[place] = 0
    for place in range(s.size):
        if s.weight[place] == BLOCKED or s.marked[place]:
            continue
        count, total = gather(s, place)
        ceiling, left = min(total, goal), budget
        for member in range(count):
            if s.worth >= ceiling:
                break
            if left <= 0:
                s.exact = 0
                break
            left -= walk(s, s.group[member], ceiling, count + budget // 4)


def gather(s: Sight, start: int) -> tuple[int, int]:
    """List in `group` all that can be reached from here; returns their number and weight."""
    s.group[0], s.marked[start] = start, 1
    count, total, done = 1, 0, 0
    while done < count:
        place = s.group[done]
        total += s.weight[place]
        done += 1
        for way in range(s.ways):
            other = s.near[WAYS * place + way]
            if s.weight[other] != BLOCKED and not s.marked[other]:
                s.group[count], s.marked[other] = other, 1
                count += 1
    return count, total


def walk(s: Sight, start: int, goal: int, budget: int) -> int:
    """Try the paths from one place, depth first; returns the steps taken."""
    depth, total, steps, place = -1, 0, 0, start
    while True:
        if s.weight[place] != BLOCKED:
            depth += 1
            steps += 1
            s.path[depth], s.way[depth], s.lifted[depth] = place, 0, s.weight[place]
            total += s.weight[place]
            s.weight[place] = BLOCKED
            if total > s.worth:
                s.worth, s.length = total, depth + 1
                for step in range(depth + 1):
                    s.chain[step] = s.path[step]
        stop = s.worth >= goal or steps > budget
        while depth >= 0 and (stop or s.way[depth] == s.ways):
            s.weight[s.path[depth]] = s.lifted[depth]
            total -= s.lifted[depth]
            depth -= 1
        if depth < 0:
            if steps > budget and s.worth < goal:
                s.exact = 0
            return steps
        place = s.near[WAYS * s.path[depth] + s.way[depth]]
        s.way[depth] += 1


def mark_chain(s: Sight) -> None:
    for place in range(s.size + 1):
        s.marked[place] = 0
    for step in range(s.length):
        s.marked[s.chain[step]] = 1
