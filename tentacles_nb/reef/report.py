"""What the design report measures in Reef Friends."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

import numpy as np

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.analysis.reports.designs import Design, Trial
from tentacles_nb.analysis.reports.measures import (
    SKILL,
    Measure,
    ReportPart,
    Samples,
    lost,
    own_share,
    rungs,
    shares,
)
from tentacles_nb.bots.shipped import make
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.words import capitalised, counted
from tentacles_nb.reef.cards import Cards, Critter

LENGTH, ENDINGS, SEATS = "How long a game is", "How games end", "Who wins"
LEAD, ACTIONS, CRITTERS = (
    "How the lead moves",
    "What each action is worth",
    "What critters are worth",
)
MOST_KINDS = 8  # With more, critters are told apart by their number of colours alone.
_GOING_WITHOUT = {
    "peek": ("Peeking", "peeks"),
    "swap": ("Swapping", "swaps"),
    "trade": ("Trading", "trades"),
    "add": ("Adding from the hand", "adds from its hand"),
    "call": ("Calling the end", "calls the end"),
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_COLOURS = ("one colour", "two colours", "three colours", "four colours")
Usual = Mapping[str, Sequence[Trial]]  # Each level's games among its own kind.


class ReefReport(ReportPart):
    levels = ("gentle", "greedy", "strong")
    company = ("players",)
    headlines = ("Turns", "First seat", "Pearls")

    def measures(self, design: Design, levels: Sequence[str]) -> Iterable[Measure]:
        usual = {bot: [Trial(design, bot, by_turn=True)] for bot in levels}
        players = design.start().players
        yield from _length(usual)
        yield from _endings(usual)
        if players > 1:
            yield from _seats(usual, players)
            yield from _lead(usual)
            yield from _among_rivals(design, levels, players)
        else:
            yield from _alone(design, usual)
        yield from _critters(design, usual, players)

    def with_habit(self, bot: str, habit: str) -> object:
        return cast(Any, make("reef", bot, 0))._replace(never=(habit,))

    def of_turns(self, turns: Columns, games: range) -> Columns:
        game = turns["game"] - games.start
        scores = np.column_stack([turns[name] for name in turns if name.startswith("score_")])
        top = scores == scores.max(axis=1, keepdims=True)
        leader = np.where(top.sum(axis=1) == 1, top.argmax(axis=1), -1)
        lengths = np.bincount(game, minlength=len(games))
        # A tie between two leads is passed over: only a new leader is a change.
        led, by = game[leader >= 0], leader[leader >= 0]
        changed = (led[1:] == led[:-1]) & (by[1:] != by[:-1])
        return {
            "turns": lengths,
            "lead_changes": np.bincount(led[1:][changed], minlength=len(games)),
            "half_way_leader": leader[np.cumsum(lengths) - lengths + (lengths - 1) // 2],
        }


def _length(usual: Usual) -> Iterator[Measure]:
    yield Measure(
        LENGTH,
        "Turns",
        "With {level} bots, a game lasts {value} turns. The median is {median}, and four games "
        "in five take {low} to {high}.",
        usual,
        lambda played: played["turns"],
    )
    yield Measure(
        LENGTH,
        "Decisions",
        "With {level} bots, a game takes {value} decisions, counting every peek and share.",
        usual,
        lambda played: played["moves"],
    )
    yield Measure(
        LENGTH,
        "Pearls",
        "With {level} bots, a player ends with {value} pearls.",
        usual,
        lambda played: played["scores"].mean(axis=1),
    )


def _endings(usual: Usual) -> Iterator[Measure]:
    def ended_by(rule: int, played: Columns) -> Samples:
        return np.asarray((played["ended_by"] == rule) & (played["finalist"] < 0))

    endings: dict[str, tuple[str, Callable[[Columns], Samples]]] = {
        "A finale": ("end in a finale (R19)", lambda played: played["finalist"] >= 0),
        "Played out": (
            "run out of tentacles or critters with no finale (R20)",
            partial(ended_by, 20),
        ),
        "Called": ("end because everyone calls the end (R21)", partial(ended_by, 21)),
        "Stalled": ("stall, and end because nobody offers (R22)", partial(ended_by, 22)),
    }
    for name, (how, samples) in endings.items():
        words = "With {level} bots, {value} of games " + how + "."
        yield Measure(ENDINGS, name, words, usual, samples, "rate")


def _seats(usual: Usual, players: int) -> Iterator[Measure]:
    def share_of(seat: int, played: Columns) -> Samples:
        return shares(played)[:, seat]

    for seat, ordinal in enumerate(_ORDINALS[:players]):
        words = f"With {{level}} bots, the {ordinal} seat takes {{value}} of the wins. "
        words += f"An even share is {1 / players:.0%}."
        name = f"{capitalised(ordinal)} seat"
        yield Measure(SEATS, name, words, usual, partial(share_of, seat), "rate", 1 / players)
    yield Measure(
        SEATS,
        "Draws",
        "With {level} bots, {value} of games end in a shared win.",
        usual,
        lambda played: shares(played).max(axis=1) < 1,
        "rate",
    )


def _lead(usual: Usual) -> Iterator[Measure]:
    def comeback(played: Columns) -> Samples:
        leader = played["half_way_leader"]
        return np.where(leader < 0, np.nan, 1 - own_share({**played, "seat": leader}))

    yield Measure(
        LEAD,
        "Lead changes",
        "With {level} bots, the lead changes hands {value} times a game.",
        usual,
        lambda played: played["lead_changes"],
    )
    yield Measure(
        LEAD,
        "Comebacks",
        "With {level} bots, where one player leads after half the turns, someone who was behind "
        "takes {value} of the wins.",
        usual,
        comeback,
        "rate",
        absent="Nobody was ever ahead at half-way.",
    )


def _among_rivals(design: Design, levels: Sequence[str], players: int) -> Iterator[Measure]:
    fair = 1 / players
    even = f"An even share is {fair:.0%}."
    for weaker, bot in rungs(design):
        rivals = weaker if players == 2 else f"{players - 1} {weaker} bots"
        words = f"The {bot} bot takes {{value}} of the wins against {rivals}. {even}"
        trials = {bot: [Trial(design, bot, rivals=weaker)]}
        name = f"{capitalised(bot)} against {weaker}"
        yield Measure(SKILL, name, words, trials, own_share, "rate", fair)
    for kind, (name, does) in _GOING_WITHOUT.items():
        words = (
            f"Among {{level}} bots, one that never {does} takes {{kept}} of the wins. {even} "
            f"So {name.lower()} is worth {{value}} of the wins."
        )
        trials = {bot: [Trial(design, bot, kind, rivals=bot)] for bot in levels}
        yield Measure(ACTIONS, name, words, trials, own_share, "loss", fair)


def _alone(design: Design, usual: Usual) -> Iterator[Measure]:
    """Alone, every game is won, so pearls stand in for wins. It is all finale, if there is one."""
    for weaker, bot in rungs(design):
        more, fewer = _more_or_fewer(f"The {bot} bot wins {{value}} pearls %s than {weaker}.")
        trials = {bot: [Trial(design, bot), Trial(design, weaker)]}
        name = f"{capitalised(bot)} against {weaker}"
        yield Measure(SKILL, name, more, trials, lost, fair=0, reverse=fewer)
    for kind, (name, does) in _GOING_WITHOUT.items():
        more, fewer = _more_or_fewer(f"A {{level}} bot that never {does} wins {{value}} pearls %s.")
        trials = {bot: [*usual[bot], Trial(design, bot, kind)] for bot in usual}
        yield Measure(ACTIONS, name, fewer, trials, lost, fair=0, reverse=more)


def _more_or_fewer(words: str) -> tuple[str, str]:
    return words.replace("%s", "more"), words.replace("%s", "fewer")


def _critters(design: Design, usual: Usual, players: int) -> Iterator[Measure]:
    cards = design.cards
    assert isinstance(cards, Cards)
    deck = sorted(cards.critters, key=lambda each: (each.wild, len(each.colours), each.pearls))
    kind_of = partial(_kind, by_pearls=len({_kind(each, True) for each in deck}) <= MOST_KINDS)
    for kind, count in Counter(map(kind_of, deck)).items():
        rest = cards._replace(critters=tuple(c for c in cards.critters if kind_of(c) != kind))
        try:
            without = design.but(cards=rest)
            trials = {bot: [*usual[bot], Trial(without, bot)] for bot in usual}
        except GameError:
            trials = {}
        more, fewer = _more_or_fewer(
            f"With {'it' if count == 1 else f'these {count}'} out of the deck, each {{level}} bot "
            "wins {value} pearls %s."
        )
        yield Measure(
            CRITTERS,
            kind,
            fewer,
            trials,
            lambda usual, without: lost(usual, without) / players,
            fair=0,
            reverse=more,
            absent="Without these, the deck couldn't fill the reef.",
        )


def _kind(critter: Critter, by_pearls: bool) -> str:
    likes = "Wild" if critter.wild else capitalised(_COLOURS[len(critter.colours) - 1])
    return f"{likes}, {counted(critter.pearls, 'pearl')}" if by_pearls else likes


REPORT: ReportPart = ReefReport()
