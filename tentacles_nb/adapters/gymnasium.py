"""Each game as a Gymnasium environment: one seat against bots, or with one."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.adapters.encoding import Mask, encoding_for
from tentacles_nb.adapters.episodes import DEAL, WAIT, Integers, Terms, episodes_for
from tentacles_nb.adapters.learners import (
    RENDER_MODES,
    Observation,
    check_render_mode,
    observation_space,
    rendered,
)
from tentacles_nb.bots.own import checked_bot
from tentacles_nb.core import checks
from tentacles_nb.core.errors import IllegalMove, SetupError, UnreadableMove
from tentacles_nb.core.protocol import Game, Keywords, View
from tentacles_nb.core.words import counted, quoted

__all__ = ["env", "vector_env"]

MOST_MOVES = 100_000  # In an episode, since its moves are kept.
MOST_BYTES = 2**31  # For the masks and the observations of one step.
_ROWS = 2**24  # A game's number is its row, and this much more for each episode before it.
_MOST_DEALS = 1000
Flags = NDArray[np.bool_]
Info = dict[str, Any]


def env(
    name: str,
    opponent: object = "greedy",
    *,
    seat: int | None = 0,
    max_moves: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> "Environment":
    """One game at a time. The arguments are those of `vector_env`."""
    single = Environment(
        VectorEnvironment(name, 1, opponent, seat, max_moves, options), render_mode
    )
    given = {"name": name, "opponent": opponent, "seat": seat, "max_moves": max_moves, **options}
    title = f"tentacles_{games.get(name).name}-v0"
    single.spec = EnvSpec(title, f"{__name__}:env", kwargs={**given, "render_mode": render_mode})
    return single


def vector_env(
    name: str,
    num_envs: int,
    opponent: object = "greedy",
    *,
    seat: int | None = 0,
    max_moves: int | None = None,
    **options: object,
) -> "VectorEnvironment":
    """Many games, all stepped in one call. Other keywords go to the game's `new_game`.

    The `opponent` is a bot, or a list with one for each other seat. With `seat=None` the learner
    takes each seat in turn. An episode is truncated once all players have made `max_moves` in all.
    """
    return VectorEnvironment(name, num_envs, opponent, seat, max_moves, options)


class _Sample(int):
    """An action that was drawn at random, and so stands for any legal one."""


class LegalActions(spaces.Discrete[np.int64]):
    """With no mask of its own, a sample is one of the actions that are legal now."""

    def __init__(self, legal: Mask) -> None:
        super().__init__(len(legal))
        self.legal = legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            return _Sample(super().sample(self.legal))
        return super().sample(mask, probability)


class LegalActionsOfEach(spaces.MultiDiscrete[np.int64]):
    """The same, for each game."""

    def __init__(self, legal: Mask) -> None:
        super().__init__([legal.shape[1]] * len(legal))
        self.legal = legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        unmasked = mask is None and probability is None
        return super().sample(tuple(self.legal) if unmasked else mask, probability)


class VectorEnvironment(VectorEnv[Observation, Any, Any]):
    def __init__(
        self,
        name: str,
        num_envs: int,
        opponent: object,
        seat: int | None,
        max_moves: int | None,
        options: Keywords,
    ) -> None:
        spec = games.get(name)
        spec.check_options(options)
        self.encoding = encoding = encoding_for(spec.new_game(**options).view(None))
        room = min(MOST_BYTES // (encoding.actions + 4 * encoding.size), _ROWS)
        self.num_envs = size = checks.whole_number(num_envs, "num_envs", 1, room)
        self.seat = None if seat is None else checks.seat(seat, encoding.players)
        limit = min(encoding.max_moves, MOST_MOVES) if max_moves is None else max_moves
        self.max_moves = checks.whole_number(limit, "max_moves", 1, MOST_MOVES)
        opponents = _opponents(spec.name, opponent, encoding.players - 1)
        terms = Terms(spec.name, dict(options), encoding, opponents, size, self.max_moves)
        self._episodes = episodes_for(terms)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = observation_space(encoding)
        self.observation_space = observation_space(encoding, size)
        self.single_action_space = spaces.Discrete(encoding.actions)
        self.action_space = LegalActionsOfEach(self._episodes.masks)
        self._seed: int | None = None
        self._rows, self._dealt = np.arange(size), np.zeros(size, np.int64)
        self._paid, self._ended = np.zeros(size), np.zeros(size, bool)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal every game afresh, or those that are true in `options["reset_mask"]`."""
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            self._require_games()
            if seed is not None or np.shape(chosen) != (self.num_envs,):
                raise SetupError("A reset_mask has a flag for each game, and goes with no seed.")
        elif seed is not None or self._seed is None:
            super().reset(seed=seed if seed is None else checks.whole_number(seed, "seed", 0, None))
            self._seed, self._dealt[:] = int(self.np_random.integers(2**63)), 0
        self._advance(np.where(np.ones(self.num_envs) if chosen is None else chosen, DEAL, WAIT))
        return self._observation(), {}

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """A game that has just ended ignores its action, and is dealt afresh.

        If any action is illegal, this raises IllegalMove and no game changes.
        """
        dealt = self._ended
        self._advance(self._checked(actions))
        scores, seats = self._episodes.scores, self.seats
        payoffs = np.array(self.encoding.payoffs(cast(Any, scores.T)))[seats, self._rows]
        paid = np.where(dealt, 0.0, payoffs)
        rewards, self._paid = paid - self._paid, paid
        over = self._episodes.progress["over"] > 0
        return self._observation(), rewards, over, self._ended & ~over, {}

    def action_masks(self) -> Flags:
        return self._episodes.masks > 0

    @property
    def seats(self) -> Integers:
        """The learner's seat in each game."""
        return self._episodes.progress["seat"].copy()

    def game(self, index: int) -> Game:
        """One of the games as it stands, secrets and all, on the readable engine."""
        self._require_games()
        return self._episodes.game(checks.whole_number(index, "The game", 0, self.num_envs - 1))

    def view(self, index: int) -> View:
        """All that the learner knows of that game."""
        return self.game(index).view(int(self.seats[index]))

    def _observation(self) -> Observation:
        episodes = self._episodes
        return {"observation": episodes.observations.copy(), "action_mask": episodes.masks.copy()}

    def _require_games(self) -> None:
        if self._seed is None:
            raise ResetNeeded("There is no game yet. Call reset() first.")

    def _advance(self, actions: Integers) -> None:
        assert self._seed is not None
        progress = self._episodes.progress
        for _ in range(_MOST_DEALS):
            rows = np.flatnonzero(actions == DEAL)
            turn = (rows + self._dealt[rows]) % self.encoding.players
            progress["number"][rows] = rows + _ROWS * self._dealt[rows]
            progress["seat"][rows] = turn if self.seat is None else self.seat
            self._dealt[rows] += 1
            self._paid[rows] = 0
            self._episodes.advance(self._seed, actions)
            self._ended = (progress["over"] > 0) | (progress["moves"] >= self.max_moves)
            if not self._ended[rows].any():
                return
            # A game that ends before the learner's first move is no episode.
            actions = np.where((actions == DEAL) & self._ended, DEAL, WAIT)
        raise SetupError("These games end, or reach max_moves, before the learner's first move.")

    def _checked(self, actions: object) -> Integers:
        self._require_games()
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            wanted = f"{counted(self.num_envs, 'whole number')}, one for each game"
            raise UnreadableMove(f"The actions must be {wanted}, not {quoted(actions)}.")
        numbers = given.astype(np.int64)
        known = (numbers >= 0) & (numbers < self.encoding.actions)
        legal = known & (self._episodes.masks[self._rows, numbers * known] > 0)
        for row in np.flatnonzero(~(legal | self._ended)).tolist():
            numbers[row] = self._allowed(row, given[row])
        return np.where(self._ended, DEAL, numbers)

    def _allowed(self, row: int, action: object) -> int:
        """An action that is off the mask is illegal, unless it picks the twin of a card."""
        view = self.view(row)
        where = f"Game {row} of {games.get(view.name).title}"
        try:
            move = self.encoding.move(action, view)
            twin = self.encoding.action(view.check(move), view)
        except UnreadableMove as error:
            raise UnreadableMove(f"{where}: {error}") from None
        except IllegalMove as error:
            raise IllegalMove(error.rule, f"{where} can't take '{move}'. {error.reason}") from None
        if not self._episodes.masks[row, twin]:
            rule, reason = self.encoding.MASKED
            raise IllegalMove(rule, f"{where} can't take '{move}'. {reason}")
        return twin


def _opponents(game: str, opponent: object, seats: int) -> Sequence[object]:
    several = isinstance(opponent, list | tuple) and not hasattr(opponent, "choose")
    bots = checks.sequence(opponent, "opponent") if several else [opponent] * seats
    if len(bots) != seats:
        raise SetupError(f"This game needs {counted(seats, 'opponent')}, not {len(bots)}.")
    return [checked_bot(game, bot) for bot in bots]


class Environment(Env[Observation, Any]):
    def __init__(self, one: VectorEnvironment, render_mode: str | None) -> None:
        self._one, self.encoding = one, one.encoding
        self.render_mode = check_render_mode(render_mode)
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.observation_space = one.single_observation_space
        self.action_space = self._actions = LegalActions(np.zeros(one.encoding.actions, np.int8))
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        observations, info = self._one.reset(seed=seed)
        super().reset(seed=seed if seed is None else int(seed))
        self._ended = False
        return self._seen(observations), info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action, a move or its text. An illegal one raises IllegalMove."""
        if self._ended:
            raise ResetNeeded("This game has ended. Call reset() for the next.")
        legal = self._actions.legal
        if isinstance(action, str | tuple):
            action = self.encoding.action(cast(Any, action), self.view())
        elif isinstance(action, _Sample) and not legal[action] and legal.any():
            # Gymnasium's `check_env` draws an action in one game, and takes it in another.
            action = np.flatnonzero(legal)[action % legal.sum()]
        observations, rewards, over, cut_off, info = self._one.step(np.ravel(action))
        self._ended = bool(over[0] or cut_off[0])
        return self._seen(observations), float(rewards[0]), bool(over[0]), bool(cut_off[0]), info

    def action_masks(self) -> Flags:
        """As sb3-contrib's MaskablePPO asks for it."""
        return self._actions.legal > 0

    @property
    def game(self) -> Game:
        """The game as it stands, secrets and all, on the readable engine."""
        return self._one.game(0)

    def view(self) -> View:
        """All that the learner knows."""
        return self._one.view(0)

    def render(self) -> Any:
        """The table as the learner sees it."""
        return rendered(self.encoding, self.view(), self.render_mode)

    def _seen(self, observations: Observation) -> Observation:
        self._actions.legal[:] = observations["action_mask"][0]
        if self.render_mode == "human":
            self.render()
        return {name: rows[0] for name, rows in observations.items()}
