"""The pearls that a player can still expect, so that a rollout may stop early.

The weights are a least-squares fit to strong two-player games at the standard table, just after an
offer. Only the difference between the two players' prospects means anything.
"""

from tentacles_nb.compiled.compiling import Struct, helper
from tentacles_nb.reef.bots.codes import EMPTY, WILD, count_bits, likes, pearls
from tentacles_nb.reef.fast.layout import HAND

ENDGAME = 3  # With so few tentacles between the players, a sum of weights is too rough.
TENTACLES = (0.0, 0.0, 4.6, 14.8, 26.8)  # By the number held.
UNKNOWN = -0.21  # For each critter that the player has yet to peek at.
IN_HAND = 0.65  # For each pearl there that they can hope to add.
BEST_COLOUR = 0.26  # For each of its pearls in the reef, and each tentacle but the last.
DRIFTING = 0.23  # For each pearl, and each tentacle of theirs that it would like.
THEIRS_ALONE = 0.17  # For each pearl in the reef that the rival can't score.


@helper
def prospects(p: Struct, player: int) -> float:
    held, rival = p.held[player], p.held[1 - player]
    total, unknown = 0.0, 0
    for place in range(p.size):
        critter = p.reef[place]
        if critter != EMPTY:
            total += pearls(critter) * THEIRS_ALONE * (critter & held != 0 and critter & rival == 0)
            unknown += p.rank[place] < p.down and p.seen[place] >> player & 1 == 0
    best = 0
    for colour in range(4):
        riches = 0
        for place in range(p.size):
            riches += pearls(p.reef[place]) * likes(p.reef[place] & held, colour)
        best = max(best, riches)
    total += best * BEST_COLOUR * (count_bits(held) - 1)
    for card in range(p.drawn, p.deck_size):
        total += pearls(p.deck[card]) * DRIFTING * count_bits(p.deck[card] & held)
    for slot in range(p.hand_size[player] if count_bits(held) > 1 else 0):
        critter = p.hands[HAND * player + slot]
        total += pearls(critter) * IN_HAND * (critter & held != 0 and critter & WILD == 0)
    return float(total + TENTACLES[count_bits(held)] + UNKNOWN * unknown)


@helper
def tentacles(p: Struct) -> int:
    total = 0
    for player in range(p.players):
        total += count_bits(p.held[player])
    return total
