"""A bot that holds only so many face-down critters in mind (H6).

`when[place]` is the moment at which the bot saw the critter there, or put it down. It is below 0
once the bot has forgotten it, and 0 if there is nothing to remember. Each new critter pushes out
the oldest for good, so what is forgotten comes back only with another peek.
"""

from tentacles_nb.reef.bots.codes import (
    NO_LIMIT,
    OFFER,
    PEEK,
    SHARE,
    SWAP,
    TRADE,
    UNKNOWN,
    Sight,
    move_parts,
)


def witness(s: Sight, move: int, own: bool) -> None:
    """Follow anyone's move. It takes nothing from the move that the table didn't see."""
    kind, _, place, other = move_parts(move)
    if kind == SWAP:
        s.when[place], s.when[other] = s.when[other], s.when[place]
    elif own and kind <= TRADE:
        learn(s, place, other if kind == PEEK else place)
    elif kind == TRADE or OFFER <= kind <= SHARE:
        s.when[place] = 0


def learn(s: Sight, one: int, other: int) -> None:
    """Two critters of one peek are seen in reading order."""
    s.clock += 2
    s.when[min(one, other)], s.when[max(one, other)] = s.clock - 1, s.clock
    while True:
        oldest, earliest, count = 0, NO_LIMIT, 0
        for place in range(s.size):
            count += s.when[place] > 0
            if 0 < s.when[place] < earliest:
                oldest, earliest = place, s.when[place]
        if count <= s.memory:
            return
        s.when[oldest] = -earliest


def forget(s: Sight) -> None:
    """Take what is forgotten out of the sight."""
    for place in range(s.size if s.memory < NO_LIMIT else 0):
        if s.when[place] < 0 and not s.face_up[place]:
            s.known[place] = UNKNOWN


def is_curious(s: Sight) -> bool:
    """Whether there is a critter that it never saw, or room for one that it has forgotten."""
    held = forgotten = 0
    for place in range(s.size):
        if s.known[place] == UNKNOWN and not s.when[place]:
            return True
        held += s.when[place] > 0
        forgotten += s.known[place] == UNKNOWN
    return bool(forgotten > 0 and held < s.memory)
