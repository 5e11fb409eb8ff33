"""Each game as an OpenSpiel game, and OpenSpiel's bots and policies as players on a board."""

import json
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, ClassVar, Self

import numpy as np
from numpy.random import RandomState

from tentacles_nb import games
from tentacles_nb.adapters.encoding import AnyEncoding, encoding_for, encoding_of, next_player
from tentacles_nb.adapters.extras import needs
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Keywords, Move, View
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.files import load_cards

with needs("open-spiel", extra="openspiel"):
    import pyspiel
    from open_spiel.python.algorithms.ismcts import ISMCTSBot
    from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

__all__ = ["ismcts", "register", "seat"]

Agent = Any  # A bot or a policy. OpenSpiel has no types.


def register() -> tuple[str, ...]:
    """Make the games known to `pyspiel.load_game`, and return their names there."""
    for spec in games.having("encoding"):
        if _short_name(spec) not in pyspiel.registered_names():
            kind = _game_type(spec, encoding_for(spec.new_game().view(None)))
            pyspiel.register_game(kind, type("SpielGame", (SpielGame,), {"spec": spec}))
    return tuple(map(_short_name, games.having("encoding")))


def ismcts(
    game: "SpielGame", simulations: int = 100, *, seed: int | None = None, uct_c: float = 10
) -> ISMCTSBot:
    """OpenSpiel's Python ISMCTS bot with random rollouts. One seed gives one line of play."""
    rng = stream(fixed_seed(seed), "ismcts")
    state = RandomState(int(rng.random() * 2**32))
    # Its first simulation only opens the root, and leaves no move to choose.
    simulations = whole_number(simulations, "simulations", 2, None)
    return Ismcts(game, simulations, uct_c, state, rng)


class Ismcts(ISMCTSBot):  # type: ignore[misc]
    """OpenSpiel's own class can't be pickled, as an executor's workers need it to be."""

    def __init__(
        self, game: "SpielGame", simulations: int, uct_c: float, state: RandomState, rng: Random
    ) -> None:
        rollouts = RandomRolloutEvaluator(1, state)
        super().__init__(game, rollouts, uct_c, simulations, random_state=state)
        self.set_resampler(partial(_resample, rng))
        self._arguments = game, simulations, uct_c, state, rng

    def __reduce__(self) -> tuple[object, ...]:
        return Ismcts, self._arguments


def _resample(rng: Random, state: "SpielState", player: int) -> "SpielState":
    game: SpielGame = state.get_game()
    return game.imagine(state.view(player), rng, state)


def seat(game: "SpielGame", agent: Agent, *, seed: int | None = None) -> "AgentBot":
    """A player for a board, from a bot (`step`) or a policy (`action_probabilities`) of `game`."""
    if not hasattr(agent, "action_probabilities") and not hasattr(agent, "step"):
        raise SetupError("A seat needs an OpenSpiel bot or policy.")
    return AgentBot(game, agent, stream(fixed_seed(seed), "seat"))


@dataclass
class AgentBot:
    game: "SpielGame"
    agent: Agent
    rng: Random

    def choose(self, view: View) -> Move:
        self.game.encoding.require(view)
        # OpenSpiel's agents take a whole state, so they get one with the secrets dealt afresh.
        state = self.game.imagine(view, self.rng)
        if hasattr(self.agent, "action_probabilities"):
            chances = self.agent.action_probabilities(state)
            (action,) = self.rng.choices(list(chances), list(chances.values()))
        else:
            action = self.agent.step(state)
        return self.game.encoding.read(action, view)


def _short_name(spec: GameSpec) -> str:
    return f"tentacles_{spec.name}"


def _defaults(spec: GameSpec) -> Keywords:
    return {**encoding_of(spec.name).PARAMETERS, "cards": "", "max_moves": 0}


def _game_type(spec: GameSpec, encoding: AnyEncoding) -> pyspiel.GameType:
    kind = pyspiel.GameType
    return kind(
        short_name=_short_name(spec),
        long_name=spec.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.IDENTICAL if encoding.payoff_sum is None else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(encoding.PLAYERS),
        min_num_players=min(encoding.PLAYERS),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(spec),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    spec: ClassVar[GameSpec]

    def __init__(self, params: Keywords | None = None) -> None:
        chosen = {**_defaults(self.spec), **(params or {})}
        path = chosen.pop("cards")
        limit = whole_number(chosen.pop("max_moves"), "max_moves", 0, None)
        self.options = dict(encoding_of(self.spec.name).options(chosen))
        if path:
            self.options["cards"] = load_cards(path)
        self.encoding = encoding = encoding_for(self.spec.new_game(**self.options).view(None))
        self.max_moves = limit or encoding.max_moves
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.actions,
            max_chance_outcomes=len(encoding.cards),
            num_players=encoding.players,
            min_utility=encoding.payoff_range[0],
            max_utility=encoding.payoff_range[1],
            utility_sum=encoding.payoff_sum,
            max_game_length=self.max_moves,
        )
        super().__init__(_game_type(self.spec, encoding), info, params or {})

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (str(self),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        """Every deal is as long as any other."""
        dealt: list[Hashable] = []
        while left := self.encoding.undealt(self.options, dealt):
            dealt.append(left[0])
        return len(dealt)

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType = None, params: object = None
    ) -> "Observer":
        if params:
            raise SetupError("These games' observers take no parameters.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self.encoding, kind)

    def imagine(self, view: View, rng: Random, like: "SpielState | None" = None) -> "SpielState":
        """A state that agrees with the view, with all that it hasn't seen dealt at random."""
        state, at = SpielState(self), like.at if like else Position(player=view.player or 0)
        state.at = Position((), self.encoding.redeal(view, rng), at.player, at.moves)
        return state


def _load(text: str) -> pyspiel.Game:
    register()
    return pyspiel.load_game(text)


@dataclass(frozen=True)
class Position:
    dealt: tuple[Hashable, ...] = ()
    game: Game | None = None  # None while chance is still dealing.
    player: int = 0
    moves: int = 0

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones a state by copying its attributes.


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance deals every card first, one at a time; then `at.game` is the engine's game."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.at = Position()

    def view(self, player: int | None) -> View:
        if self.at.game is None:
            raise SetupError("There is nothing to see until chance has dealt every card.")
        return self.at.game.view(player)

    def current_player(self) -> int | pyspiel.PlayerId:
        if self.at.game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.at.player

    def is_terminal(self) -> bool:
        game = self.at.game
        return game is not None and (game.is_over or self.at.moves >= self.get_game().max_moves)

    def returns(self) -> list[float]:
        encoding: AnyEncoding = self.get_game().encoding
        if self.at.game and self.is_terminal():
            return encoding.payoffs(self.at.game.scores)
        return [0.0] * encoding.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        spiel = self.get_game()
        left = Counter(spiel.encoding.undealt(spiel.options, self.at.dealt))
        cards = enumerate(spiel.encoding.cards)
        return [(action, left[card] / left.total()) for action, card in cards if card in left]

    def _legal_actions(self, player: int) -> list[int]:
        return list(np.flatnonzero(self.get_game().encoding.mask(self.view(player))).tolist())

    def _apply_action(self, action: int) -> None:
        spiel, at = self.get_game(), self.at
        encoding: AnyEncoding = spiel.encoding
        if at.game:
            game = at.game.play(at.player, encoding.move(action, self.view(at.player)))
            self.at = Position((), game, next_player(game, at.player), at.moves + 1)
        elif action not in dict(self.chance_outcomes()):
            raise SetupError(f"Chance has no card {action} left to deal.")
        elif encoding.undealt(spiel.options, dealt := (*at.dealt, encoding.cards[action])):
            self.at = Position(dealt)
        else:
            self.at = Position((), encoding.deal(spiel.options, dealt))

    def _action_to_string(self, player: int, action: int) -> str:
        encoding: AnyEncoding = self.get_game().encoding
        if player == pyspiel.PlayerId.CHANCE:
            card = encoding.cards[action]
            return f"deal {getattr(card, 'name', card)}"
        return str(encoding.move(action, self.view(player) if self.at.game else None))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        return _resample(Random(sampler()), self, player)

    def __str__(self) -> str:
        if self.at.game is None:
            return f"dealing: {len(self.at.dealt)} cards so far"
        return str(self.get_game().encoding.text(self.view(None)))


class Observer:
    """What one player sees or, without private information, what a spectator does."""

    def __init__(self, encoding: AnyEncoding, kind: pyspiel.IIGObservationType) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("An observer sees one player's view, or a spectator's.")
        self.encoding, self.recall = encoding, kind.perfect_recall
        self.private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        # A log has no fixed size, so perfect recall is offered as a string alone.
        self.tensor = np.zeros(0 if self.recall else encoding.size, np.float32)
        parts = {} if self.recall else encoding.parts(self.tensor)
        self.dict = {name: part for name, part in parts.items() if part.size}

    def set_from(self, state: SpielState, player: int) -> None:
        if state.at.game and not self.recall:
            self.tensor[:] = self.encoding.observe(state.view(player if self.private else None))
        else:
            self.tensor[:] = 0

    def string_from(self, state: SpielState, player: int) -> str:
        if state.at.game is None:
            return str(state)
        view = state.view(player if self.private else None)
        if self.recall:
            return "\n".join([f"player {view.player}", *map(tuple.__repr__, view.log)])
        return json.dumps({key: fact for key, fact in view.to_dict().items() if key != "log"})
