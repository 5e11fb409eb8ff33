"""Bots for Reef Friends that try to exploit `search`, each a plain function of the view.

They are for two players and the default rules, and share no code with the shipped bots.
`hoarder` is the all-rounder: it keeps rich critters in its hand, breaks up chains, builds and
offers in one turn, and stalls when it is ahead.
"""

from tentacles_nb.reef.moves import Move


def best_plan(view, colour, swaps, known=None):
    """(pearls, path, critters to bring) for the richest chain within so many swaps."""
    known, public = view.known if known is None else known, view.public
    friends = {spot: critter.pearls for spot, critter in known.items() if colour in critter.colours}
    richest, near = sorted(friends, key=friends.get, reverse=True), public.grid.neighbours
    best, steps = (0, [], []), 0

    def extend(path, gaps, total):
        nonlocal best, steps
        steps += 1
        brought = [spot for spot in richest if spot not in path][:gaps]
        if len(brought) < gaps or steps > 1500:
            return
        if (worth := total + sum(map(friends.get, brought))) > best[0]:
            best = (worth, path, brought)
        for spot in sorted(near[path[-1]], key=friends.__contains__, reverse=True):
            if (
                spot not in path
                and spot not in public.empty
                and gaps + (spot not in friends) <= swaps
            ):
                extend([*path, spot], gaps + (spot not in friends), total + friends.get(spot, 0))

    for start in richest:
        steps = 0
        if best[0] < sum(friends.values()):
            extend([start], 0, friends[start])
    return best


def in_hand(view, colour):
    return [c for c in view.hand if colour in c.colours and not c.wild]


def sum_of(critters, colour):
    return sum(critter.pearls for critter in critters if colour in critter.colours)


def first_swap(view, colour, swaps, tentacle):
    _, path, brought = best_plan(view, colour, swaps)
    gaps = [
        spot for spot in path if spot not in view.known or colour not in view.known[spot].colours
    ]
    return Move("swap", tentacle, (gaps[0], brought[0])) if gaps else None


def finish_offer(view):
    offer, known, near = view.public.offer, view.known, view.public.grid.neighbours

    def onward(path):
        """The best (pearls, next spot), where an unknown critter at the end is worth a try."""
        options = [(0, None)]
        for spot in near[path[-1]]:
            if spot not in path and spot not in view.public.empty:
                if spot not in known:
                    options.append((0.8, spot))
                elif offer.colour in known[spot].colours:
                    options.append((known[spot].pearls + onward([*path, spot])[0], spot))
        return max(options, key=lambda option: option[0])

    if not offer.refused and (spot := onward(list(offer.chain))[1]):
        return Move("share", None, (spot,))
    return next((Move("add", critter=c) for c in in_hand(view, offer.colour)), Move("done"))


def hoard(view, tentacle):
    mine = set(view.public.tentacles[view.player])

    def worth(critter):
        return critter.pearls * (not critter.wild and bool(mine & set(critter.colours)))

    known = view.known
    spots = [spot for spot in view.public.face_down if spot in known]
    if view.hand and spots:
        given, spot = min(view.hand, key=worth), max(spots, key=lambda spot: worth(known[spot]))
        if worth(known[spot]) > max(worth(given), 2):
            return Move("trade", tentacle, (spot,), given)
    return None


def peek(view, tentacle):
    """Where the rival has just been busy, or else anywhere unknown."""
    known, down = view.known, view.public.face_down
    busy = [s for e in reversed(view.log[-8:]) if e.kind in ("swap", "trade") for s in e.spots]
    unknown = [spot for spot in dict.fromkeys(busy + down) if spot in down and spot not in known]
    spots = list(dict.fromkeys(unknown + down))[:2]
    return Move("peek", tentacle, tuple(spots)) if unknown else None


def threat(view):
    """The colour of the rival's best plan, and its path."""
    theirs = view.public.tentacles[1 - view.player]
    plans = {colour: best_plan(view, colour, min(len(theirs) - 1, 2)) for colour in theirs}
    colour = max(plans, key=lambda colour: plans[colour][0])
    return colour, plans[colour][1]


def spoil(view, tentacle):
    """The swap that does most harm to the rival's best plan."""
    known, (colour, path) = view.known, threat(view)
    near = view.public.grid.neighbours
    friends = [spot for spot in known if colour in known[spot].colours]
    lonely = [spot for spot in view.public.filled if spot not in friends]
    lonely.sort(key=lambda spot: sum(s in friends for n in near[spot] for s in (n, *near[n])))

    def left(pair):
        a, b = pair
        moved = {b if s == a else a if s == b else s: critter for s, critter in known.items()}
        return best_plan(view, colour, 1, moved)[0]

    pairs = [(a, b) for a in path if a in friends for b in lonely[:2]]
    return Move("swap", tentacle, min(pairs, key=left)) if pairs else None


def steal(view, tentacle):
    """Trade a critter out of the rival's best plan for one that would refuse them."""
    known, (colour, path) = view.known, threat(view)
    junk = [critter for critter in view.hand if colour not in critter.colours]
    down = [s for s in path if s in view.public.face_down and s in known]
    spots = [spot for spot in down if colour in known[spot].colours]
    if not junk or not spots:
        return None
    spot = max(spots, key=lambda spot: known[spot].pearls)
    return Move("trade", tentacle, (spot,), min(junk, key=lambda critter: critter.pearls))


def build(view, tentacle):
    mine = view.public.tentacles[view.player]
    colour = max(mine, key=lambda c: sum_of([*view.known.values(), *view.hand], c))
    return first_swap(view, colour, 2, tentacle)


def play(view, wants, chasing, leading, opens=True, stalls=True, keeps=1):
    """`wants` is pearls, by tentacles held. `chasing` and `leading` are its jobs, in order."""
    public, me = view.public, view.player
    if public.offer:
        return finish_offer(view)
    mine, lead = public.tentacles[me], view.scores[me] - view.scores[1 - me]
    riches = {c: sum_of(view.known.values(), c) + sum_of(in_hand(view, c), c) for c in mine}
    unused = sorted(public.unused, key=riches.get)
    if lead > 0 and public.calls:
        return Move("call")
    must = public.finale or (public.quiet >= 22 and not public.offered and lead < opens)
    wanted = 0 if must else wants[len(mine)] - public.quiet // 6
    if len(mine) == 2 and not must:
        wanted = max(wanted, 1 - lead)
    if must or (len(mine) > keeps and (lead < opens or (lead > 0 and not stalls))):
        swaps = 3 if public.finale else len(unused) - 1
        plans = {c: best_plan(view, c, swaps) for c in unused if riches[c] >= wanted}
        worth = {c: plans[c][0] + sum_of(in_hand(view, c), c) for c in plans}
        if worth and worth[colour := max(worth, key=worth.get)] >= wanted:
            tentacle = None if public.finale else next((c for c in unused if c != colour), None)
            start = (plans[colour][1] or public.filled)[0]
            return first_swap(view, colour, swaps, tentacle) or Move("offer", colour, (start,))
    jobs = chasing if lead < 0 else leading
    return next((move for job in jobs if (move := job(view, unused[0]))), Move("pass"))


def rival(name, wants, chasing, leading, **habits):
    def choose(view):
        return play(view, (0, *wants), chasing, leading, **habits)

    choose.__name__ = name
    return choose


TEND, GUARD = (hoard, peek, build), (hoard, peek, spoil)
RIVALS = {
    bot.__name__: bot
    for bot in (
        rival("hoarder", (0, 10, 19, 24), GUARD, GUARD),
        # Never opens, so that its rival has to, and trades critters out of that rival's plans.
        rival("thief", (0, 10, 20, 25), TEND, (hoard, peek, steal, spoil), opens=False),
        # Takes any good chain that it finds lined up, ahead or not.
        rival("snatcher", (0, 12, 19, 23), TEND, TEND, stalls=False),
        # Offers only when R22 makes it, and hopes to be left with the finale.
        rival("finale-hunter", (0, 99, 99, 99), TEND, GUARD, opens=False, keeps=4),
    )
}
