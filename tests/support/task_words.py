"""What each task's words ask, stated again with no use of its goal or of the course's facts."""

from functools import cached_property
from itertools import groupby, product


class Try:
    """A line of play, as the engine's own log tells it."""

    def __init__(self, exercise, game):
        self.exercise, self.game, self.me = exercise, game, exercise.player
        self.view = game.view(self.me)
        self.public = self.view.public
        self.made = game.history[exercise.start.moves_made :]
        self.moves = [str(move) for who, move in self.made if who == self.me]
        self.events = [e for e in self.view.log if e.at > exercise.start.moves_made]

    def own(self, *kinds):
        return [e for e in self.events if e.player == self.me and e.kind in kinds]

    @cached_property
    def turns_over(self):
        if self.game.name == "consentacle":
            return len(self.public.played) - len(self.exercise.start.view(0).public.played)
        movers = [who for who, _ in groupby([*(who for who, _ in self.made), *self.game.to_act])]
        return movers[:-1].count(self.me)

    def choices(self):
        """Every move that the board allows."""
        moves = [str(move) for move in self.view.legal_moves()]
        if self.game.name == "reef":
            return moves
        if self.public.phase == "confirm":
            most = self.public.effects[self.me]._asdict()
            steps = [step for step in most if most[step] and step != "build"]
            for caps in product(*(range(most[step] + 1) for step in steps)):
                lowered = [f"{s}={n}" for s, n in zip(steps, caps, strict=True) if n < most[s]]
                moves += [" ".join(["go", *lowered])] if lowered else []
        if (self.public.phase, self.public.mode) == ("play", "practice"):
            pairs = product(*map(dict.fromkeys, self.view.hands))
            moves += [f"suggest {a} {b}" for a, b in pairs if self.exercise.name == "suggest"]
        return [*moves, "stop"]

    def gathered(self, pearls, colour=None):
        """With one offer."""
        return any(e.pearls >= pearls and colour in (None, e.colour) for e in self.own("done"))

    def chained(self, *critters):
        chains = [sorted(map(str, e.critters[: len(e.spots)])) for e in self.own("done")]
        return sorted(critters) in chains

    def scored(self, *critters):
        return set(critters) <= {str(c) for e in self.own("done") for c in e.critters}

    def showed(self, critter):
        return any(critter in map(str, e.critters) for e in self.own("offer", "share", "add"))

    def at(self, spot, *kinds):
        return any(spot in e.spots for e in self.own(*kinds))

    def step(self, name):
        """What each did in this step."""
        found = [e.amounts for e in self.events if e.kind == "step" and e.words == (name,)]
        return [sum(amounts[p] for amounts in found) for p in (0, 1)]


def peeked_then_befriended(t):
    peeks = [e.at for e in t.own("peek")]
    wins = [e.at for e in t.own("done") if "5r" in map(str, e.critters)]
    return bool(peeks and wins) and peeks[0] < wins[0]


def crabs_lie_apart(t):
    crabs = {spot for spot, critter in t.view.known.items() if critter.likes("red")}
    return not any(crabs & set(t.public.grid.neighbours[spot]) for spot in crabs)


def out_of_blues_reach(t):
    left = sum(critter.pearls for critter in t.view.known.values() if critter.likes("blue"))
    return bool(t.own("done")) and t.view.scores[0] > t.view.scores[1] + left


# For each exercise: how many turns its words allow (None for no limit), and what they ask.
REEF = {
    "make-an-offer": (1, lambda t: t.chained("3r")),
    "grow-a-chain": (1, lambda t: t.chained("2b", "3b", "2b")),
    "turn-a-corner": (1, lambda t: t.gathered(13, "green")),
    "no-branches": (1, lambda t: t.gathered(9, "green")),
    "stop-early": (1, lambda t: t.scored("2r", "3r") and not t.showed("5g")),
    "the-table": (1, lambda t: t.moves[0].startswith("peek") and t.moves[0].endswith("a1 f4")),
    "peek-then-offer": (1, peeked_then_befriended),
    "wait-a-turn": (2, lambda t: t.scored("5r")),
    "two-offers": (1, lambda t: t.view.scores[0] >= 10),
    "swap": (1, lambda t: t.gathered(8) and t.scored("3g", "5g")),
    "trade": (1, lambda t: t.gathered(8, "blue")),
    "last-secret": (
        1,
        lambda t: t.at("c1", "peek") and not t.at("c1", "swap", "trade", "offer", "share"),
    ),
    "set-the-table": (1, lambda t: t.chained("3y", "5y", "2y", "2y")),
    "add": (1, lambda t: t.gathered(6, "red")),
    "add-after-refusal": (None, lambda t: t.gathered(8, "blue")),
    "wild-bridge": (1, lambda t: t.gathered(7, "green")),
    "plant-a-wild": (1, lambda t: t.gathered(9, "yellow")),
    "free-swaps": (None, lambda t: t.view.scores[0] >= 11),
    "free-trades": (None, lambda t: t.view.scores[0] >= 9),
    "solo": (
        None,
        lambda t: len(t.own("done")) == 2 and t.scored("3r", "2r") and t.view.scores[0] >= 15,
    ),
    "empty-reef": (1, lambda t: t.game.outcome == (0,)),
    "call": (1, lambda t: t.moves[-1] == "call" and t.game.outcome == (0,)),
    "tie": (None, lambda t: 0 in (t.game.outcome or ())),
    "one-turn": (1, lambda t: t.gathered(13, "red")),
    "hoard": (1, lambda t: sum(critter.pearls for critter in t.view.hand) >= 13),
    "spoil": (1, crabs_lie_apart),
    "overtake": (1, lambda t: t.view.scores[0] > t.view.scores[1] and any(t.public.tentacles[0])),
    "clock": (1, lambda t: t.game.outcome == (0,)),
    "count": (1, out_of_blues_reach),
}
CONSENTACLE = {
    "ask-first": (None, lambda t: t.moves == ["yes"]),
    "redraw": (1, lambda t: t.moves[0] == "redraw"),
    "play-together": (1, lambda t: t.view.trust[0] == 7),
    "stop": (1, lambda t: t.game.is_over),
    "share": (1, lambda t: t.step("share")[0] == 3),
    "create": (1, lambda t: t.view.pool == (0, 0, 4)),
    "take": (1, lambda t: t.step("take")[0] == 3),
    "more": (1, lambda t: t.step("more")[0] == 8),
    "take-in-time": (1, lambda t: t.turns_over == 1 and t.view.scores[0] == 3),
    "start-to-finish": (2, lambda t: t.turns_over == 2 and t.view.scores[0] == 3),
    "a-combo": (1, lambda t: t.view.trust[0] == 9),
    "two-steps-at-once": (1, lambda t: sum(t.step("create")) == 3),
    "withdraw": (1, lambda t: "withdraw" in t.moves and not t.game.is_over),
    "withdraw-for-nothing": (1, lambda t: t.turns_over == 1 and t.view.trust[0] == 5),
    "share-less": (1, lambda t: t.turns_over == 1 and t.step("share")[0] == 2),
    "decline": (1, lambda t: t.turns_over == 1 and t.step("more")[0] == 0),
    "divide": (1, lambda t: t.moves[0] == "split 3 2"),
    "suggest": (1, lambda t: t.moves[0] == "suggest kiss lick"),
    "gesture": (1, lambda t: t.moves[0] == "signal share"),
    "final-turn": (None, lambda t: t.game.is_over and sum(t.view.scores) >= 12),
    "two-turns-left": (2, lambda t: t.game.is_over and t.view.scores == (6, 6)),
    "reveal": (1, lambda t: t.step("share")[0] == 3),
    "eyes": (1, lambda t: "use eyes gaze gaze kiss" in t.moves),
    "face-up": (1, lambda t: "use enthusiastic-consent touch" in t.moves),
    "take-back": (1, lambda t: t.turns_over == 1 and t.public.played[-1] == ("gaze", "gaze")),
    "desire": (1, lambda t: t.turns_over == 1 and t.public.played[-1] == ("gaze", "gaze")),
    "end-desire": (None, lambda t: t.public.ended_by == "cards" and t.view.trust[0] >= 4),
    "two-early": (1, lambda t: t.moves[0] == "redraw"),
    "four-early": (1, lambda t: t.moves[0] == "keep"),
    "read-a-gesture": (1, lambda t: t.turns_over == 1 and t.public.played[-1][0] == "gaze"),
    "save-for-a-combo": (2, lambda t: t.step("share")[0] >= 9),
    "take-together": (2, lambda t: t.public.ended_by == "cards" and t.view.pool[2] == 0),
    "leave-it-down": (1, lambda t: t.step("share")[0] == 4),
}
WORDS = {
    f"{game}/{name}": words
    for game, table in (("reef", REEF), ("consentacle", CONSENTACLE))
    for name, words in table.items()
}
