"""The log in words."""

from collections.abc import Sequence

from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.public import Event, Public

ENDINGS = {
    "R19": "The finale is over",
    "R20": "Every tentacle has been offered",
    "R21": "Everyone agrees that nothing is left to score",
    "R22": "Nobody has made an offer for a long while",
}
# A critter's animal follows from the colours that it likes, which gives memory a second hook.
SPECIES = {
    "r": "crab",
    "g": "turtle",
    "b": "whale",
    "y": "starfish",
    "rg": "shrimp",
    "rb": "jellyfish",
    "ry": "clownfish",
    "gb": "seahorse",
    "gy": "snail",
    "by": "pufferfish",
}


def species(critter: Critter) -> str:
    letters = "".join(colour[0] for colour in critter.colours)
    return "clam" if critter.wild else SPECIES.get(letters, "ray")


def describe(critter: Critter | None) -> str:
    if critter is None:
        return "a critter"
    likes = "wild" if critter.wild else listed(critter.colours)
    return f"a {species(critter)} ({likes}, {counted(critter.pearls, 'pearl')})"


def tell_bonus(pearls: int, options: Options) -> str:
    if not options.oyster:
        return f"the opening bonus of {pearls}"
    return f"a bonus of {pearls}" if options.opening_bonus else f"the oyster's {pearls}"


def ending(public: Public) -> str:
    if public.ended_by == "R20" and public.holders:
        return "The reef is empty"
    return ENDINGS[public.ended_by or ""]


def result(public: Public, names: Sequence[str]) -> str:
    winners, pearls = [names[p] for p in public.winners or ()], counted(max(public.pearls), "pearl")
    if public.options.players == 1:
        return f"{winners[0]} gathered {pearls}"
    if len(winners) == 1:
        return f"{winners[0]} wins with {pearls}"
    return f"{listed(winners)} share the win with {pearls} each"


def tell_move(move: Move, public: Public) -> str:
    spots, using = listed(move.spots), f" with {move.colour}" if move.colour else ""
    yours = f"your {describe(move.critter).removeprefix('a ')}"
    return {
        "peek": f"peek at {spots}{using}",
        "trade": f"trade {yours} for the critter at {spots}{using}",
        "swap": f"swap {spots}{using}",
        "offer": f"offer {move.colour} to {spots}",
        "share": f"share the tentacle with {spots}",
        "add": f"add {yours}",
        "done": "say Done",
        "pass": "end the game" if public.finale else "end your turn",
        "call": "call for the end",
    }[move.kind]


def tell(event: Event, public: Public, names: Sequence[str]) -> str:
    who = "" if event.player is None else names[event.player]
    spots, critters = listed(event.spots), [describe(critter) for critter in event.critters]
    using = f" with {event.colour}" if event.colour else ""
    match event.kind:
        case "deal":
            return f"{who} is dealt {listed(critters)}." if critters else "The reef is dealt."
        case "position":
            return "The game begins from a given position."
        case "peek":
            found = f": {listed(critters)}" if any(event.critters) else ""
            return f"{who} peeks at {spots}{using}{found}."
        case "trade" if any(event.critters):
            return f"{who} trades at {spots}{using}: puts down {critters[0]}, takes {critters[1]}."
        case "trade":
            return f"{who} trades at {spots}{using}."
        case "swap":
            return f"{who} swaps {spots}{using}."
        case "offer" | "share":
            verb = "offers" if event.kind == "offer" else "passes"
            answer = "refuses" if event.rule == "R10" else "likes it"
            return f"{who} {verb} {event.colour} to {spots}: {critters[0]} {answer}."
        case "add":
            return f"{who} adds {critters[0]} from their hand."
        case "done":
            gain = counted(event.pearls, "pearl")
            if bonus := event.pearls - sum(c.pearls for c in event.critters if c):
                gain += f", with {tell_bonus(bonus, public.options)}"
            return f"{who} gains {gain}. The {event.colour} tentacle is gone."
        case "refill":
            return f"Drifters fill {spots}."
        case "pass":
            return f"{who} ends their turn."
        case "call":
            return f"{who} calls for the end of the game."
        case "finale":
            return f"The finale: only {who} has tentacles, and the whole reef turns face up."
        case _:
            return f"{ending(public)}. {result(public, names)}."
