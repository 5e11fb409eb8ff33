"""What the unit's notebooks hand to a student. It is all plain Python, so it runs anywhere."""

from collections.abc import Callable
from random import Random
from typing import Any

from tentacles_nb.bots.own import seated
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.words import quoted
from tentacles_nb.reef import Game, View, new_game
from tentacles_nb.reef.fast.redeal import redeal
from tentacles_nb.reef.moves import Move

__all__ = ["imagine", "practice"]

Chooser = Callable[[View], Move | str]
MOST_MOVES = 500


def imagine(view: View, count: int, seed: int | None = 0) -> list[Game]:
    """Whole games that look to you just like this one, with all that you can't see dealt afresh."""
    rng = Random(seed)
    return [redeal(view, rng) for _ in range(count)]


def practice(bot: object, games: int = 30, seed: int = 0) -> list[int]:
    """A bot's pearls in each of some games alone, on a reef of 4 by 3 with no finale.

    The same seed gives every bot the same deals.
    """
    deals = range(seed * games, (seed + 1) * games)
    return [play(practice_game(deal), [seated("reef", bot, deal)]).scores[0] for deal in deals]


def practice_game(seed: int) -> Game:
    return new_game(players=1, cols=4, rows=3, seed=seed, finale=False)


def play(game: Game, bots: list[Any]) -> Game:
    while game.to_act:
        player = game.to_act[0]
        bot: Bot = bots[player]
        move = bot.choose(game.view(player))
        try:
            game = game.play(player, move)
        except GameError as error:
            raise SetupError(f"The bot played {quoted(move)}. {error}") from None
        if game.moves_made > MOST_MOVES:
            raise SetupError(
                f"The game isn't over after {MOST_MOVES} moves. Does the bot ever offer?"
            )
    return game
