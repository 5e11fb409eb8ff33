"""What a learning program gets from PettingZoo and from Gymnasium alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.adapters.encoding import AnyEncoding, encoding_for
from tentacles_nb.core.display import paint
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Move, View
from tentacles_nb.core.words import listed, quoted

if TYPE_CHECKING:
    from gymnasium import spaces

RENDER_MODES = ("ansi", "human", "svg")
Observation = dict[str, NDArray[Any]]


def observation_of(encoding: AnyEncoding, view: View) -> Observation:
    return {"observation": encoding.observe(view), "action_mask": encoding.mask(view)}


def observation_space(encoding: AnyEncoding, *games: int) -> "spaces.Dict":
    from gymnasium import spaces  # Not sooner: a seat on a board needs only numpy.

    high = np.broadcast_to(encoding.high, (*games, encoding.size))
    return spaces.Dict(
        observation=spaces.Box(np.float32(0), high.copy(), dtype=np.float32),
        action_mask=spaces.Box(0, 1, (*games, encoding.actions), np.int8),
    )


def seat(environment: Any, policy: Callable[[Observation], object]) -> "PolicyBot":
    """A player for a board, from a function of an observation to an action.

    In place of the environment, any game with the same options and cards will do.
    """
    if hasattr(environment, "setup"):
        return PolicyBot(encoding_for(environment.view(None)), policy)
    return PolicyBot(environment.unwrapped.encoding, policy)


@dataclass(eq=False)
class PolicyBot:
    encoding: AnyEncoding
    policy: Callable[[Observation], object]

    def choose(self, view: View) -> Move:
        self.encoding.require(view)
        return self.encoding.read(self.policy(observation_of(self.encoding, view)), view)


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise SetupError(f"render_mode can be {listed(RENDER_MODES, 'or')}, not {quoted(mode)}.")
    return mode


def rendered(encoding: AnyEncoding, view: View, mode: str | None) -> str | None:
    if mode is None:
        raise SetupError(f"To render, give env() a render_mode: {listed(RENDER_MODES, 'or')}.")
    if mode == "human":
        print(encoding.text(view), end="\n\n")
        return None
    return paint(view) if mode == "svg" else encoding.text(view)
