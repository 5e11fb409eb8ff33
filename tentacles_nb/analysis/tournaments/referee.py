"""One game between bots in their own processes. Only the referee holds the game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tentacles_nb.analysis.simulation.readable import transcript_of
from tentacles_nb.analysis.tournaments.processes import BotProcess, Forfeit
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Game

# Where moves are free, a bot could go on for ever. These limit the moves of one player in a row.
MOST_IN_A_ROW, MOST_REPEATS = 1000, 50
MOST_MOVES = 20_000


class Played(NamedTuple):
    transcript: bytes
    moves: int
    scores: tuple[int, ...]
    unfinished: bool  # Stopped at `max_moves`.
    forfeits: Mapping[int, Forfeit]  # By seat.


def as_it_stands(game: Game, lines: Sequence[str], forfeits: Mapping[int, Forfeit]) -> Played:
    unfinished = not (game.is_over or forfeits)
    # Afresh, since one that was raised holds on to its frames, and so to the whole game.
    forfeits = {seat: Forfeit(each.cause, each.costly) for seat, each in forfeits.items()}
    return Played(transcript_of(lines), len(lines), game.scores, unfinished, forfeits)


def referee(
    game: Game, bots: Sequence[BotProcess], seeds: Sequence[int], max_moves: int | None
) -> Played:
    lines, seated, forfeits = list[str](), list[BotProcess](), dict[int, Forfeit]()
    try:
        for seat, bot in enumerate(bots):
            seated.append(bot)
            bot.sit_down(seeds[seat])
        first, made = 0, Counter[object]()  # Of this player's moves in a row.
        while game.to_act and len(lines) < (max_moves or MOST_MOVES):
            if game.to_act[0] != seat:
                seat, first, made = game.to_act[0], len(lines), Counter()
            if len(lines) - first >= MOST_IN_A_ROW:
                cause = f"It made {MOST_IN_A_ROW:,} moves in a row, and never ended its turn."
                raise Forfeit(cause, costly=True)
            move = bots[seat].choose(game.view(seat))
            made[move, game.scores] += 1
            if made[move, game.scores] > MOST_REPEATS:
                raise Forfeit(f"It went round in circles: {MOST_REPEATS} times the same move.")
            game = game.play(seat, move)
            lines.append(f"{seat} {move}")
        if game.to_act and not max_moves:
            endless = Forfeit(f"The game wasn't over in {MOST_MOVES:,} moves.")
            forfeits = dict.fromkeys(range(len(bots)), endless)
    except Forfeit as forfeit:
        forfeits[seat] = forfeit
    except GameError as error:  # The bot has changed its own process's idea of the rules.
        forfeits[seat] = Forfeit(f"It played an illegal move. {error}")
    for bot in seated:
        bot.stand_up()
    return as_it_stands(game, lines, forfeits)
