"""Each game as a PettingZoo AEC environment."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.adapters.encoding import AnyEncoding, encoding_for, next_player
from tentacles_nb.adapters.extras import needs
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.display import paint
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Keywords, Move, View
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted

with needs("pettingzoo", extra="pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env", "seat"]

RENDER_MODES = ("ansi", "human", "svg")
Observation = dict[str, NDArray[np.float32 | np.int8]]


def env(
    name: str, *, render_mode: str | None = None, max_moves: int | None = None, **options: object
) -> AECEnv:
    """An environment for the game; `options` go to its `new_game`.

    An episode is truncated after `max_moves`. `env.encoding` says what the numbers mean.
    """
    return OrderEnforcingWrapper(Environment(games.get(name), render_mode, max_moves, options))


def seat(environment: AECEnv, policy: Callable[[Observation], object]) -> "PolicyBot":
    """A player for a board, from a function of this environment's observation to an action."""
    return PolicyBot(environment.unwrapped.encoding, policy)


@dataclass(eq=False)
class PolicyBot:
    encoding: AnyEncoding
    policy: Callable[[Observation], object]

    def choose(self, view: View) -> Move:
        self.encoding.require(view)
        return self.encoding.read(self.policy(_observation(self.encoding, view)), view)


def _observation(encoding: AnyEncoding, view: View) -> Observation:
    return {"observation": encoding.observe(view), "action_mask": encoding.mask(view)}


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self, spec: GameSpec, render_mode: str | None, max_moves: int | None, options: Keywords
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            known = listed(RENDER_MODES, "or")
            raise SetupError(f"render_mode can be {known}, not {quoted(render_mode)}.")
        self.render_mode, self.options = render_mode, dict(options)
        self.metadata = {
            "name": f"tentacles_{spec.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seed(self.options.pop("seed", None))
        spec.check_options(self.options)
        self.game = spec.new_game(**self.options)
        self.encoding = encoding = encoding_for(self.game.view(None))
        limit = encoding.max_moves if max_moves is None else max_moves
        self.max_moves = whole_number(limit, "max_moves", 1, None)
        self.possible_agents = [f"player_{player}" for player in range(self.game.players)]
        self.action_spaces = {
            agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.float32(0), encoding.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def _seed(self, seed: int | None) -> None:
        self._next_seed = fixed_seed(seed)
        self._seeds = stream(self._next_seed, "episodes")

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal as `new_game(seed=seed)` does. Later resets with no seed go on to new deals."""
        if seed is not None:
            self._seed(seed)
        self.game = games.get(self.game.name).new_game(seed=self._next_seed, **self.options)
        self._next_seed = int(self._seeds.random() * 2**53)
        self.agents = list(self.possible_agents)
        self._paid = [0.0] * len(self.agents)  # So the first move pays any head start.
        self.agent_selection = self.agents[self.game.to_act[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}

    def view(self, agent: str) -> View:
        """All that this agent knows, as the package's bots take it."""
        if agent not in self.possible_agents:
            raise SetupError(f"The agents are {listed(self.possible_agents)}, not {quoted(agent)}.")
        return self.game.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        observation = _observation(self.encoding, self.view(agent))
        if agent != self.agent_selection:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: object) -> None:
        """Make a move, given as an action, a move or its text. An illegal one changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        player, before = self.possible_agents.index(agent), self._paid
        self.game = game = self.game.play(player, self.encoding.read(action, self.view(agent)))
        self._paid = after = self.encoding.payoffs(game.scores)
        self.rewards = {name: after[p] - before[p] for p, name in enumerate(self.agents)}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        cut_off = not game.is_over and game.moves_made >= self.max_moves
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        self.truncations = dict.fromkeys(self.agents, cut_off)
        self.agent_selection = self.agents[next_player(game, player)]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        view = self.game.view(None)
        if self.render_mode is None:
            raise SetupError(f"To render, give env() a render_mode: {listed(RENDER_MODES, 'or')}.")
        if self.render_mode == "human":
            print(self.encoding.text(view), end="\n\n")
            return None
        return paint(view) if self.render_mode == "svg" else self.encoding.text(view)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""
