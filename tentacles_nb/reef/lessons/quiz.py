"""The Reef Friends quiz."""

from functools import partial
from random import Random

from tentacles_nb.core.words import listed
from tentacles_nb.course import questions
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.questions import offering, with_numbers
from tentacles_nb.reef.cards import COLOURS, Critter, house_cards
from tentacles_nb.reef.public import grid

draft = partial(questions.draft, "reef")
SPOTS = grid(3, 2).spots
NEIGHBOURS = grid(3, 2).neighbours


def _deal(rng: Random, count: int, liking: str | None = None) -> list[Critter]:
    deck = [c for c in house_cards().critters if liking is None or c.likes(liking)]
    return rng.sample(deck, count)


def _table(critters: list[Critter], **more: object) -> dict[str, object]:
    return {"reef": [critters[:3], critters[3:]], "hand": "2g 2b 2y", **more}


def _walk(rng: Random, length: int) -> list[str]:
    path = [rng.choice(SPOTS)]
    while len(path) < length and (ways := [s for s in NEIGHBOURS[path[-1]] if s not in path]):
        path.append(rng.choice(ways))
    return path


def _chain(colour: str, path: list[str]) -> list[str]:
    return [f"offer {colour} {path[0]}", *(f"share {spot}" for spot in path[1:])]


def refusal(rng: Random) -> Exercise | None:
    colour, critters, path = rng.choice(COLOURS), _deal(rng, 6), _walk(rng, rng.choice([3, 4]))
    met = [critters[SPOTS.index(spot)] for spot in path]
    if not all(critter.likes(colour) for critter in met[:-1]):
        return None
    question = draft(
        "R10 Every critter in the chain scores, and one that refuses doesn't.",
        f"You take {colour} to {listed(path, 'and then')}, and say Done. How many pearls is that?",
        position=_table(critters),
        moves="; ".join([*_chain(colour, path), "done"]),
        ask="pearls",
    )
    return with_numbers(question, rng, 0, sum(critter.pearls for critter in met))


def broken_chain(rng: Random) -> Exercise:
    colour, path = rng.choice(COLOURS), _walk(rng, 3)
    path.insert(rng.randint(1, 3), rng.choice(SPOTS))
    return draft(
        "R9 Each step crosses an edge of the last critter.",
        f"Every critter here likes {colour}. Which step first breaks a rule?",
        position=_table(_deal(rng, 6, colour)),
        plan=[(move, "") for move in _chain(colour, path)],
    )


def busy_tentacle(rng: Random) -> Exercise:
    colours = rng.choices(COLOURS, k=4)
    kinds = rng.choices(["peek", "swap"], k=3)
    moves = [
        f"{kind} {colour} {' '.join(rng.sample(SPOTS, 2))}"
        for kind, colour in zip(kinds, colours, strict=False)
    ]
    return draft(
        "R3 Each tentacle has one action a turn.",
        "All of this happens in one turn. Which step first breaks a rule?",
        position={"reef": ["? ? ?"] * 2, "hand": _deal(rng, 3)},
        plan=[(move, "") for move in [*moves, f"offer {colours[3]} {rng.choice(SPOTS)}"]],
    )


def follow_swaps(rng: Random) -> Exercise | None:
    critters, swaps = _deal(rng, 6), [rng.sample(SPOTS, 2) for _ in range(3)]
    rich = [SPOTS[place] for place, critter in enumerate(critters) if critter.pearls == 5]
    if len(rich) != 1 or rich[0] not in swaps[0]:
        return None
    told = listed((f"{a} with {b}" for a, b in swaps), "and then")
    question = draft(
        "R7 A swap exchanges the critters of two spots, in full view.",
        f"Coral swaps {told}. Where does the 5-pearl critter end up?",
        position=_table(critters, before="pass"),
        moves="; ".join(f"swap {c} {a} {b}" for c, (a, b) in zip(COLOURS, swaps, strict=False)),
        ask="richest",
    )
    return offering(question, SPOTS)


def adding(rng: Random) -> Exercise:
    colour, spot = rng.choice(COLOURS), rng.choice(SPOTS)
    critters, wild = _deal(rng, 6), Critter(1, COLOURS, wild=True)
    hand = rng.sample([wild, *_deal(rng, 1, colour), *_deal(rng, 1)], 3)
    adds = [f"add {critter}" for critter in hand if critter.likes(colour) and not critter.wild]
    question = draft(
        "R12 You may add all that like the colour, even after a refusal, but never a wild one.",
        f"You offer {colour} to {spot}, add all that you may from your hand, and say Done. "
        "How many pearls is that?",
        position=_table(critters, hand=hand),
        moves="; ".join([f"offer {colour} {spot}", *adds, "done"]),
        ask="pearls",
    )
    return with_numbers(question, rng, questions.outcome(question) + wild.pearls)


def refill(rng: Random) -> Exercise:
    colour, path = rng.choice(COLOURS), _walk(rng, rng.choice([3, 4]))
    question = draft(
        "R14 Drifters fill spots row by row from the top left, so the last in that order is empty.",
        f"Your chain runs {', '.join(path)}, and there is one drifter too few to replace it. "
        "Which spot stays empty?",
        position=_table(_deal(rng, 6, colour), drifters=len(path) - 1),
        moves="; ".join([*_chain(colour, path), "done"]),
        ask="empty",
    )
    return offering(question, sorted(path))


def finale(rng: Random) -> Exercise:
    last, spot, up = rng.choice(COLOURS), rng.choice(SPOTS), rng.sample(SPOTS, rng.randint(1, 3))
    tentacles = [COLOURS, last, rng.sample(COLOURS, rng.choice([0, 0, 1]))]
    question = draft(
        "R19 The whole reef turns face up when just one player has tentacles, and not before.",
        f"Coral offers a last tentacle, {last}, to {spot} and says Done. "
        "How many critters are face up then?",
        position=_table(_deal(rng, 6), tentacles=tentacles, face_up=up, before="pass"),
        moves=f"offer {last} {spot}; done",
        ask="face_up",
    )
    return with_numbers(question, rng, 6, len(up))


def calling(rng: Random) -> Exercise:
    turns = [*rng.choices(["call", "call", "pass"], k=3), "call"]
    names = ["You", "Coral", "Bubbles", "you"]
    verbs = [
        f"{who} {move}{'' if who.lower() == 'you' else {'call': 's', 'pass': 'es'}[move]}"
        for who, move in zip(names, turns, strict=True)
    ]
    question = draft(
        "R21 Only calls in a row count, and three would end this game.",
        f"{listed(verbs)}. How many calls now count towards the end?",
        position=_table(_deal(rng, 6), players=3),
        moves="; ".join(turns),
        ask="calls",
    )
    return offering(question, range(4))


MAKERS = (refusal, broken_chain, busy_tentacle, follow_swaps, adding, refill, finale, calling)
