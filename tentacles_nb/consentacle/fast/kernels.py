"""The ways into the compiled game."""

from tentacles_nb.analysis.protocol import Halt
from tentacles_nb.compiled.compiling import Numbers, Struct, Structs, inlined, kernel
from tentacles_nb.compiled.splitmix import below, reseed, shuffle_like
from tentacles_nb.consentacle.bots import codes, policy
from tentacles_nb.consentacle.bots.codes import NONE, Code
from tentacles_nb.consentacle.bots.policy import early_cards
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.engine import apply, random_move
from tentacles_nb.consentacle.fast.layout import copy_position
from tentacles_nb.consentacle.fast.rollouts import roll_out
from tentacles_nb.consentacle.fast.search import considered_move
from tentacles_nb.consentacle.fast.turns import note_move
from tentacles_nb.core.numbers import wide

SEAT_STREAM = 3  # A purpose for `reseed`, and the next one too. The engine's redraws have 1 and 2.
# What is noted about each player of each game.
FACTS = ("scores", "early", "redrew", "withdrawals", "reveals", "fulfilled")
SCORE, EARLY, REDREW, WITHDRAWALS, REVEALS, FULFILLED = range(len(FACTS))


@inlined
def deal_to(
    opening: Struct, shuffled: bool, desires: Numbers, pos: Struct, mind: Struct, player: int
) -> None:
    """A player's deck and desire, in a copy of the opening that has its `seed` and `index`."""
    reseed(mind.rng, pos.seed, pos.index, SEAT_STREAM + player)
    if shuffled:
        size, like = wide(pos.size[player]), wide(pos.like[player])
        for place in range(size, like):
            pos.cards[player, place] = opening.cards[player, place]
        shuffle_like(mind.rng, pos.cards[player], 0, size, like)
    if desires[player, 0]:
        pos.desire[player] = desires[player, 1 + below(mind.rng, desires[player, 0])]
    mind.seed = below(mind.rng, 1 << 31) << 16


@inlined
def bot_move(
    rules: Struct, pos: Struct, scratch: Structs, mind: Struct, player: int, halt: Halt
) -> Code:
    """A bot thinks in all of `scratch` but its first position."""
    if mind.kind == layout.RANDOM:
        return random_move(pos, mind, player)
    if mind.kind == layout.GREEDY:
        return policy.choose(rules, pos, mind, player)
    return considered_move(rules, pos, scratch, mind, player, halt)


@kernel
def play_games(
    rulebook: Structs,
    opening: Structs,
    shuffled: bool,
    both_signal: bool,
    desires: Numbers,
    positions: Structs,
    minds: Structs,
    history: Numbers,
    redraws: Numbers,
    max_moves: int,
    seed: int,
    start: int,
    facts: Numbers,
    moves: Numbers,
    trace: Numbers,
    dealt: Numbers,
    turns: Numbers,
    halt: Halt,
) -> None:
    """Play a game for each of `moves`, asking the human first, once the `history` is played.

    A redraw leaves the cards as in `redraws`, if it has rows. A row of `moves` gets how many the
    bots made, and whether `max_moves` stopped them.
    Each row of `desires` is how many can be drawn, then their numbers. If `trace` has room it
    gets the moves, and `dealt` gets the decks as they were before and after any redraw. If
    `turns` has room it gets a row for each turn of each game.
    """
    rules, pos = rulebook[0], positions[0]
    for game in range(len(moves)):
        copy_position(opening[0], pos)
        pos.seed, pos.index = seed, start + game
        for player in range(2):
            deal_to(opening[0], shuffled, desires, pos, minds[player], player)
            facts[game, EARLY, player] = early_cards(rules, pos, player)
            if len(trace):
                for place in range(pos.size[player]):
                    dealt[0, player, place] = pos.cards[player, place]
        made, listener = 0, 0
        while pos.phase != codes.OVER and made - len(history) < max_moves:
            player = listener if pos.awaited[listener] else 1 - listener
            if made < len(history):
                player = history[made, 0]
            mind, turn = minds[player], pos.top
            if made < len(history):
                kind, a, b = history[made, 1], history[made, 2], history[made, 3]
            else:
                kind, a, b = bot_move(rules, pos, positions, mind, player, halt)
            apply(rules, pos, mind.rng, player, kind, a, b)
            spoke = kind == codes.SIGNAL or kind == codes.SUGGEST
            listener = 1 - player if both_signal and spoke else 0
            if len(turns):
                note_move(rules, pos, turns[game, turn], turn, player, kind, a)
            if kind == codes.REDRAW:
                facts[game, REDREW, player] += 1
                for place in range(pos.size[player] if len(redraws) else 0):
                    pos.cards[player, place] = redraws[player, place]
            elif kind == codes.WITHDRAW or kind == codes.REVEAL:
                facts[game, REVEALS if kind == codes.REVEAL else WITHDRAWALS, player] += 1
            if made < len(trace):
                trace[made, 0], trace[made, 1], trace[made, 2], trace[made, 3] = player, kind, a, b
                for place in range(pos.size[player] if kind == codes.REDRAW else 0):
                    dealt[1, player, place] = pos.cards[player, place]
            made += 1
        moves[game, 0], moves[game, 1] = made - len(history), pos.phase != codes.OVER
        for player in range(2):
            facts[game, SCORE, player] = pos.kept[player]
            facts[game, FULFILLED, player] = pos.paid[player]


@kernel
def think(
    rulebook: Structs,
    positions: Structs,
    minds: Structs,
    player: int,
    first: int,
    stop: int,
    halt: Halt,
) -> Code:
    """Roll out the mind's options in deals `first` to `stop - 1`; with no deals, choose a move.

    One kernel does both, since each further one would compile the whole game again.
    """
    if first < stop:
        copy_position(positions[0], positions[1])
        roll_out(rulebook[0], positions, minds[0], player, first, stop, halt)
        return NONE, 0, 0
    return considered_move(rulebook[0], positions[0], positions, minds[0], player, halt)
