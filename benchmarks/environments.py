"""Steps a second on one core: Gymnasium's vector environment, PettingZoo's, and Pgx if it is there.

Pgx is no dependency of the package: `python -m pip install pgx` adds it. Each environment replays
random legal actions that were drawn beforehand, so the time is that of its own steps, with their
observations, masks and resets.
"""

import os
import time
from importlib.util import find_spec
from statistics import median

import numpy as np

import tentacles_nb as tn

GAMES, STEPS, ROUNDS = 256, 200, 7


def vector(name, opponent):
    envs, actions = tn.adapters.gymnasium.vector_env(name, GAMES, opponent), []
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(STEPS):
        actions.append(envs.action_space.sample())
        envs.step(actions[-1])

    def replay():
        envs.reset(seed=0)
        for each in actions:
            envs.step(each)
        return GAMES * STEPS

    return replay


def pettingzoo(name):
    env, rng, actions = tn.adapters.pettingzoo.env(name), np.random.default_rng(0), []

    def replay(steps=1500):
        env.reset(seed=0)
        for step in range(steps):
            seen, _, over, cut_off, _ = env.last()
            if over or cut_off:
                env.reset()
                seen = env.last()[0]
            if step == len(actions):
                actions.append(rng.choice(np.flatnonzero(seen["action_mask"])))
            env.step(actions[step])
        return steps

    return replay


def pgx(name):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    first, *keys = jax.random.split(jax.random.key(0), (STEPS + 1, GAMES))
    start = state = jax.jit(jax.vmap(env.init))(first)
    rng, actions = np.random.default_rng(0), []
    for key in keys:
        legal = np.asarray(state.legal_action_mask)
        actions.append(jax.numpy.asarray((rng.random(legal.shape) * legal).argmax(axis=1)))
        state = step(state, actions[-1], key)
    print(f"Pgx's {name}: {np.prod(env.observation_shape)} numbers, {env.num_actions} actions")

    def replay():
        state = start
        for action, key in zip(actions, keys, strict=True):
            state = step(state, action, key)
        state.observation.block_until_ready()
        return GAMES * STEPS

    return replay


def speed(replay):
    began = time.process_time()
    return replay() / (time.process_time() - began)


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # JAX would take every core.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    replays = {}
    for game in tn.games.NAMES:
        replays[game, "PettingZoo"] = pettingzoo(game)
        for bot in ("random", "greedy", "planner"):
            replays[game, f"vector_env with {bot}"] = vector(game, bot)
    for game in ("sparrow_mahjong", "leduc_holdem") if find_spec("pgx") else ():
        replays[game, "Pgx"] = pgx(game)
    for replay in replays.values():
        replay()
    rounds = [{key: speed(replay) for key, replay in replays.items()} for _ in range(ROUNDS)]
    for game, kind in replays:
        line = f"{game}, {kind}: {median(r[game, kind] for r in rounds):,.0f} steps a second"
        if kind.startswith("vector"):
            line += f", {median(r[game, kind] / r[game, 'PettingZoo'] for r in rounds):.0f}x"
        print(line)
