"""Consentacle games and card sets of every kind, for testing bots and analysis."""

from collections import Counter
from random import Random

from hypothesis import strategies as st

from support.engine import moves
from tentacles_nb import bots, consentacle
from tentacles_nb.consentacle.cards import (
    ABILITIES,
    DESIRE_KINDS,
    ICONS,
    ROLES,
    STEPS,
    from_data,
    house_cards,
)
from tentacles_nb.consentacle.game import MODES
from tentacles_nb.core.protocol import play_all


def odd_cards(seed, kinds=6, copies=(1, 3), most=4):
    """A valid set unlike the house's: mixed steps, uneven decks, every extension and desire."""
    rng = Random(seed)

    def effect():
        return {step: rng.randint(1, most) for step in rng.sample(STEPS, rng.choice([0, 1, 2, 3]))}

    cards = {}
    for index in range(kinds):
        counts = {role: rng.randint(*copies) if index < 6 else rng.randint(0, 1) for role in ROLES}
        icon = {"icon": rng.choice(ICONS)} if index % 4 else {}
        cards[f"c{index}"] = {"count": counts, **icon, **effect()}
    pairs = dict.fromkeys(tuple(sorted(rng.choices(list(cards), k=2))) for _ in range(kinds))
    combos = [
        {"name": f"Combo {i % 4}", "pair": pair, "effects": [effect(), effect()], "oops": i == 2}
        for i, pair in enumerate(pairs)
    ]
    extensions = {
        ability: {
            "cost": rng.randint(0, 2),
            "ability": ability,
            "price": rng.randint(0, 1),
            "per_turn": rng.randint(0, 2),
            "cards": rng.randint(1, 5) if ability == "show" else 1,
        }
        for ability in ABILITIES
    }
    for icon in ICONS:
        trigger = {"on_icon": icon, "you": effect(), "partner": effect()}
        extensions[icon] = {"cost": rng.randint(0, 2), **trigger}
    desires = {}
    for role in ROLES:
        base = {"role": role, "reward": rng.randint(1, 3)}
        for when in DESIRE_KINDS:
            icon = {"icon": rng.choice(ICONS)} if when == "partner-icon" else {}
            desires[f"{role}-{when}"] = {
                **base,
                "when": when,
                "at_least": rng.randint(0, 2),
                **icon,
            }
        desires[f"{role}-named"] = {**base, "when": "combo", "combo": "Combo 0", "at_least": 1}
    return from_data(
        {"cards": cards, "combos": combos, "extensions": extensions, "desires": desires}
    )


def odd_options(seed, **shape):
    """Options for `new_game`: each mode in turn, with house cards one time in three."""
    rng = Random(seed)
    cards = odd_cards(seed, **shape) if seed % 3 or shape else house_cards()
    offered = [[e.name for e in cards.extensions if role in e.roles] for role in ROLES]
    extensions = [rng.sample(names, rng.choice([0, 2, 3, 3])) for names in offered]
    return {
        "mode": MODES[seed % 4],
        "cards": cards,
        "extensions": extensions,
        "desires": seed % 5 > 0,
        "trust": rng.choice([(4, 5), (rng.randint(0, 12), rng.randint(0, 12))]),
    }


def wander(game, seed, most=400):
    """Each position of a game played with every kind of move, in any order."""
    rng = Random(seed)
    yield game
    while not game.is_over and game.moves_made < most:
        player = rng.choice(game.to_act)
        view = game.view(player)
        legal = [move for move in view.legal_moves() if move.kind != "no"]
        kind = rng.choice(sorted({move.kind for move in legal}))
        move = rng.choice([move for move in legal if move.kind == kind])
        if kind == "withdraw" and rng.random() < 0.75:
            step = rng.choice(STEPS[1:])
            move = f"go {step}={rng.randint(0, getattr(view.public.effects[player], step))}"
        elif kind == "play" and view.public.mode == "practice" and rng.random() < 0.3:
            move = "suggest " + " ".join(rng.choice(hand) for hand in view.hands)
        game = game.play(player, move)
        yield game


def play_out(game, names, seed=0, ask=min):
    """The game finished by named bots. `ask` picks who is asked, of those awaited."""
    seats = [bots.make("consentacle", name, seed=2 * seed + p) for p, name in enumerate(names)]
    limit = game.moves_made + 30 * game.view(None).public.last_turn + 10
    while not game.is_over:
        player = ask(game.to_act)
        game = game.play(player, seats[player].choose(game.view(player)))
        assert game.moves_made < limit, "the bots are going round in circles"
    return game


def started(mode="practice", first=None, **options):
    """A game at its first turn. `first` puts these cards on top of the house decks."""
    if first:
        rest = [Counter(house_cards().deck(p)) - Counter(first[p]) for p in (0, 1)]
        options["deal"] = [[*first[p], *rest[p].elements()] for p in (0, 1)]
    opening = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")]
    return play_all(consentacle.new_game(mode, **options), opening)


def pair(human, alien, mode="practice", size=19, **options):
    """A Consentacle game at its first turn. Each deck is these cards, then Winks."""
    deal = [(cards.split() + ["wink"] * size)[:size] for cards in (human, alien)]
    return moves(consentacle.new_game(mode, deal=deal, **options), "yes; yes; keep; keep")


def turns(game, script):
    """Play whole turns, "gaze wink; touch kiss", in which both go."""
    for turn in script.split(";"):
        human, alien = turn.split()
        game = moves(game, f"0 play {human}; 1 play {alien}; go; go")
    return game


@st.composite
def consentacle_games(draw):
    roles = (
        ["eyes", "hand", "tongue", "enthusiastic-consent"],
        ["eyes", "tentacle", "maw", "like-that-again"],
    )
    return consentacle.new_game(
        draw(st.sampled_from(["practice", "gestures", "eyes", "stare"])),
        draw(st.integers(0, 10**6)),
        extensions=[draw(st.permutations(names))[: draw(st.integers(0, 3))] for names in roles],
        desires=draw(st.booleans()),
    )
