"""Look through simulated games for positions with one clearly best answer."""

from collections.abc import Iterator
from itertools import zip_longest

from tentacles_nb import bots, games
from tentacles_nb.coach.puzzles import Puzzle
from tentacles_nb.core.shuffle import stream


def mine(name: str, most_games: int = 500) -> list[Puzzle]:
    """Puzzles of every theme, the themes in turn. No game gives more than one."""
    coach = games.get(name).coach
    kinds, least = coach.themes, 2 * coach.slack
    found: dict[str, list[Puzzle]] = {theme: [] for theme in kinds}
    for seed in range(most_games):
        wanted = [theme for theme in found if len(found[theme]) < kinds[theme].wanted]
        wanted.sort(key=lambda theme: len(found[theme]))
        if not wanted:
            break
        for puzzle in _puzzles_in(name, seed, wanted):
            repeat = any(puzzle.answers == other.answers for other in found[puzzle.theme])
            if puzzle.margin >= least and not repeat:
                found[puzzle.theme].append(puzzle)
                break
    return [puzzle for turn in zip_longest(*found.values()) for puzzle in turn if puzzle]


def _puzzles_in(name: str, seed: int, wanted: list[str]) -> Iterator[Puzzle]:
    spec = games.get(name)
    options, seats = spec.coach.puzzle_game(stream(seed, "puzzle"))
    options["seed"], kinds = seed, spec.coach.themes
    game = spec.new_game(**options)
    players = [bots.make(name, seat, seed + player) for player, seat in enumerate(seats)]
    while not game.is_over:
        # Partners take turns to speak first, so that both seats get puzzles.
        player = game.to_act[(seed + game.moves_made) % len(game.to_act)]
        view = game.view(player)
        for theme in wanted:
            moves = kinds[theme].moves(view)
            if len(moves) > 1 and (solution := kinds[theme].solve(view, moves, 0)):
                history = [(mover, str(move)) for mover, move in game.history]
                yield Puzzle(name, theme, options, history, player, *solution)
        game = game.play(player, players[player].choose(view))
