"""Look through simulated games for positions with one clearly best answer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tentacles_nb import bots, games
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.coach.puzzles import Puzzle, Theme
from tentacles_nb.core.protocol import Move, View
from tentacles_nb.core.shuffle import stream

CLEAR = 5  # Standard errors between a played-out answer and every other move.
EFFORTS = (0.02, 0.08, 0.5)  # For each move. A quick look discards most positions.
FEWEST_TRIES = 8  # For each answer, if there are several.
MOST_ANSWERS = 6
DOUBTS = (1, 6)  # The efforts with which a counted answer is played out.
DOUBTED = 4  # How many runners-up are played out against it.
MOST_POSITIONS = 6  # Of one game, for each theme: its turns are much alike.
LONGEST_GAME = 160  # In moves, as each puzzle stores the way to it.


class Solution(NamedTuple):
    answers: list[str]
    margin: float
    values: dict[str, float]


def mine(name: str, most_games: int = 3000) -> list[Puzzle]:
    """Puzzles of every theme, from easy to hard. No game gives more than one."""
    themes = adviser_of(name).themes
    found: dict[str, list[Puzzle]] = {theme: [] for theme in themes}
    for seed in range(most_games):
        wanted = [theme for theme in found if len(found[theme]) < themes[theme].wanted]
        if not wanted:
            break
        # The theme that lags most has the first pick of each game.
        wanted.sort(key=lambda theme: len(found[theme]) / themes[theme].wanted)
        for puzzle in _puzzles_in(name, seed, wanted):
            alike = [other for other in found[puzzle.theme] if other.answers == puzzle.answers]
            if len(alike) < 2:
                found[puzzle.theme].append(puzzle)
                break
    placed = [pair for puzzles in found.values() for pair in _placed(puzzles)]
    return [puzzle for _, puzzle in sorted(placed, key=lambda pair: pair[0])]


def _placed(puzzles: list[Puzzle]) -> Iterator[tuple[float, Puzzle]]:
    """Spread one theme over its span. More to choose from is harder, and so is a closer second."""

    def hardness(puzzle: Puzzle) -> float:
        tries = len(puzzle.kind.moves(puzzle.position().view(puzzle.player)))
        return tries / len(puzzle.answers) / puzzle.margin

    for rank, puzzle in enumerate(sorted(puzzles, key=hardness)):
        low, high = puzzle.kind.span
        yield low + (high - low) * (rank + 0.5) / len(puzzles), puzzle


def _puzzles_in(name: str, seed: int, wanted: list[str]) -> Iterator[Puzzle]:
    spec, rng = games.get(name), stream(seed, "puzzle")
    options, seats = adviser_of(spec.name).puzzle_game(rng)
    options["seed"] = seed
    game, asked = spec.new_game(**options), []
    players = [bots.make(name, seat, seed + player) for player, seat in enumerate(seats)]
    while not game.is_over and game.moves_made < LONGEST_GAME:
        # Partners take turns to speak first, so that both seats get puzzles.
        player = game.to_act[(seed + game.moves_made) % len(game.to_act)]
        asked.append((game, game.view(player)))
        game = game.play(player, players[player].choose(asked[-1][1]))
    asked.sort(key=lambda _: rng.random())  # Or the first turns would have every puzzle.
    for theme in wanted:
        kind = adviser_of(spec.name).themes[theme]
        fit = ((game, view) for game, view in asked if len(kind.moves(view)) > 1)
        for game, view in islice(fit, MOST_POSITIONS):
            if solution := solve(kind, view):
                history = [(mover, str(move)) for mover, move in game.history]
                yield Puzzle(name, theme, options, history, view.player or 0, *solution)


def solve(theme: Theme[View], view: View) -> Solution | None:
    """The answers to this theme's question, if they are clear and make a puzzle."""
    moves = theme.moves(view)
    return (_counted if theme.tally else _played_out)(theme, view, moves)


def _counted(theme: Theme[View], view: View, moves: Sequence[Move]) -> Solution | None:
    assert theme.tally
    slack, worth = adviser_of(view.name).slack, {m: theme.tally(view, m) for m in moves}
    ranked = sorted(moves, key=lambda move: -worth[move])
    answers = [move for move in ranked if worth[move] == worth[ranked[0]]]
    if len(answers) > max(1, min(MOST_ANSWERS, len(moves) // FEWEST_TRIES)):
        return None
    others = ranked[len(answers) :]
    margin = worth[answers[0]] - worth[others[0]]
    if margin < 2 * slack or not theme.is_fit(view, answers):
        return None
    # A count looks no further than this turn, so it must not go against play to the end.
    rivals = others[:DOUBTED]
    for look, effort in enumerate(DOUBTS):
        advice = {a.move: a for a in judging.rank(view, look, effort, [answers[0], *rivals])}
        answer, best = advice[answers[0]], next(iter(advice.values()))
        beaten = any(advice[move].value >= answer.value for move in rivals)
        if beaten or not Comparison(best, answer, slack).is_level:
            return None
    return Solution(list(map(str, answers)), margin, {})


def _played_out(theme: Theme[View], view: View, moves: Sequence[Move]) -> Solution | None:
    """Each look has deals of its own, so the last one's values owe nothing to being picked."""
    slack, answer = adviser_of(view.name).slack, None
    for look, effort in enumerate(EFFORTS):
        best, *others = ranked = judging.rank(view, look, effort * len(moves), moves, only=True)
        margin = best.value - others[0].value
        if answer not in (None, best.move) or margin < slack or not theme.is_fit(view, [best.move]):
            return None
        answer = best.move
    if any(best.value - other.value < CLEAR * other.error for other in others):
        return None
    values = {str(each.move): round(each.value, 1) for each in ranked}
    return Solution([str(answer)], round(margin, 1), values)
