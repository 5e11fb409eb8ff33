"""Each game as a PettingZoo AEC environment."""

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from tentacles_nb import games
from tentacles_nb.adapters.encoding import Floats, encoding_for, next_player
from tentacles_nb.adapters.learners import (
    RENDER_MODES,
    Observation,
    check_render_mode,
    observation_of,
    observation_space,
    rendered,
    seat,
)
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Keywords, View
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted

__all__ = ["env", "seat"]


def env(
    name: str, *, render_mode: str | None = None, max_moves: int | None = None, **options: object
) -> AECEnv:
    """An environment for the game; `options` go to its `new_game`.

    An episode is truncated after `max_moves`. `env.encoding` says what the numbers mean.
    """
    return OrderEnforcingWrapper(Environment(games.get(name), render_mode, max_moves, options))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self, spec: GameSpec, render_mode: str | None, max_moves: int | None, options: Keywords
    ) -> None:
        super().__init__()
        self.render_mode, self.options = check_render_mode(render_mode), dict(options)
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
            agent: observation_space(encoding) for agent in self.possible_agents
        }
        high = np.tile(encoding.high, encoding.players)
        self.state_space = spaces.Box(np.float32(0), high, dtype=np.float32)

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
        observation = observation_of(self.encoding, self.view(agent))
        if agent != self.agent_selection:
            observation["action_mask"][:] = 0
        return observation

    def state(self) -> Floats:
        """Every player's observation, in seat order, for a critic that sees them all."""
        views = map(self.game.view, range(self.game.players))
        return np.concatenate([self.encoding.observe(view) for view in views])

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
        return rendered(self.encoding, self.game.view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""
