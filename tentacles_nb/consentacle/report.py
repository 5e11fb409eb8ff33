"""What the design report measures in Consentacle. Nobody wins it, so all is in Satisfaction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.analysis.reports.designs import Design, Trial
from tentacles_nb.analysis.reports.measures import (
    SKILL,
    Measure,
    ReportPart,
    Samples,
    lost,
    rungs,
)
from tentacles_nb.consentacle.cards import HAND, ROLES, STEPS, Cards, Effect, title
from tentacles_nb.consentacle.outcome import TOTALS, read_outcome
from tentacles_nb.consentacle.rules import MODE_TITLES, STEP_TITLES
from tentacles_nb.core.words import capitalised

LENGTH, OUTCOMES, BALANCE = "How long a game is", "The spread of outcomes", "The balance"
TALK, ACTIONS, CARDS = "What talk adds", "What each action is worth", "What each card is worth"
EXTRAS = "Extensions and desires"
SILENCE = "stare"
MOST_OF_A_KIND = 16  # Of cards, of extensions and of desires. Any more aren't measured.


class _Setting(NamedTuple):
    design: Design
    cards: Cards
    usual: Mapping[str, Sequence[Trial]]

    def loss(self, section: str, name: str, how: str, other: Design, habit: str = "") -> Measure:
        """What is lost with the other design, or by the habit."""
        trials = {bot: [*usual, Trial(other, bot, habit)] for bot, usual in self.usual.items()}
        words = f"{how}, a {{level}} pair gets {{value}} "
        less, more = (f"{words}{way} Satisfaction." for way in ("less", "more"))
        return Measure(section, name, less, trials, lost, fair=0, reverse=more)


class ConsentacleReport(ReportPart):
    levels = ("greedy", "planner")
    company = ("mode",)
    headlines = ("Satisfaction", "The gap", "Turns")
    tuned_for_any = ("mode",)
    caveat = (
        "The bots never withdraw or stop, so each of their games ends with the last card. "
        "You always may, whatever it costs in tokens."
    )

    def measures(self, design: Design, levels: Sequence[str]) -> Iterable[Measure]:
        assert isinstance(design.cards, Cards)
        setting = _Setting(design, design.cards, {bot: [Trial(design, bot)] for bot in levels})
        for section in (_length, _outcomes, _balance, _talk, _skill, _actions, _cards, _extras):
            yield from section(setting)

    def with_habit(self, bot: str, habit: str) -> object:
        from tentacles_nb.consentacle.fast.bot import Habits  # It loads numba.

        plans = bot == "planner"
        return Habits(0, plans=plans) if habit == "keep" else Habits(reveal_from=1, plans=plans)


def _total(played: Columns) -> Samples:
    return np.asarray(played["scores"].sum(axis=1))


def _length(setting: _Setting) -> Iterator[Measure]:
    turns = min(map(len, setting.design.start().setup.decks)) - HAND + 1  # type: ignore[attr-defined]
    yield Measure(
        LENGTH,
        "Turns",
        "Every game that is played to its end lasts {median} turns (C19).",
        setting.usual,
        lambda played: np.full(len(played["moves"]), turns),
    )
    words = "With {level} bots, a game takes {value} decisions, counting every signal and go."
    yield Measure(LENGTH, "Decisions", words, setting.usual, lambda played: played["moves"])


def _outcomes(setting: _Setting) -> Iterator[Measure]:
    def reads(band: int, played: Columns) -> Samples:
        totals, places = np.unique(_total(played), return_inverse=True)
        return np.array([read_outcome(int(n), 0).total.band == band for n in totals])[places]

    words = "A {level} pair gets {value} Satisfaction. Four games in five give {low} to {high}."
    yield Measure(OUTCOMES, "Satisfaction", words, setting.usual, _total)
    for reading in TOTALS:
        words = f"For a {{level}} pair, {{value}} of games end with {reading.span} Satisfaction."
        yield Measure(
            OUTCOMES, reading.title, words, setting.usual, partial(reads, reading.band), "rate"
        )


def _balance(setting: _Setting) -> Iterator[Measure]:
    def lead(played: Columns) -> Samples:
        return np.asarray(played["scores"][:, 0] - played["scores"][:, 1])

    words = "In a {level} pair, the human gets {value} %s Satisfaction than the alien."
    more, less = words % "more", words % "less"
    yield Measure(BALANCE, "The human's lead", more, setting.usual, lead, fair=0, reverse=less)
    words = "The partners of a {level} pair end {value} apart, whoever has more."
    yield Measure(BALANCE, "The gap", words, setting.usual, lambda played: abs(lead(played)))
    words = "The partners of a {level} pair end level in {value} of games."
    yield Measure(BALANCE, "Level", words, setting.usual, lambda played: lead(played) == 0, "rate")


def _gain(section: str, name: str, words: str, trials: Mapping[str, Sequence[Trial]]) -> Measure:
    more, less = (words.replace("{way}", way) for way in ("more", "less"))
    return Measure(section, name, more, trials, lost, fair=0, reverse=less)


def _talk(setting: _Setting) -> Iterator[Measure]:
    words = "In this mode a {level} pair gets {value} {way} Satisfaction than with no signals."
    for mode in reversed(MODE_TITLES):
        if mode != SILENCE:
            both = [setting.design.but(mode=each) for each in (mode, SILENCE)]
            trials = {bot: [Trial(design, bot) for design in both] for bot in setting.usual}
            yield _gain(TALK, MODE_TITLES[mode], words, trials)


def _skill(setting: _Setting) -> Iterator[Measure]:
    for weaker, bot in rungs(setting.design):
        words = f"A {bot} pair gets {{value}} {{way}} Satisfaction than a {weaker} pair."
        trials = {bot: [Trial(setting.design, bot), Trial(setting.design, weaker)]}
        yield _gain(SKILL, f"{capitalised(bot)} against {weaker}", words, trials)


def _with(setting: _Setting, cards: Cards) -> Design:
    """A desire for a combo that is gone can't be fulfilled, and stays in the set as one for 99."""
    names = {combo.name for combo in cards.combos}
    desires = tuple(
        each if each.combo in (None, *names) else each._replace(combo=None, at_least=99)
        for each in cards.desires
    )
    return setting.design.but(cards=replace(cards, desires=desires))


def _actions(setting: _Setting) -> Iterator[Measure]:
    cards = setting.cards
    yield setting.loss(ACTIONS, "Redrawing", "If it never redraws", setting.design, "keep")
    plain = _with(setting, replace(cards, combos=()))
    yield setting.loss(ACTIONS, "Combos", "With no combos", plain)
    for step in STEPS:
        cut = partial(_without_step, step)
        actions = tuple(card._replace(effect=cut(card.effect)) for card in cards.actions)
        combos = tuple(
            c._replace(effects=(cut(c.effects[0]), cut(c.effects[1]))) for c in cards.combos
        )
        without = _with(setting, replace(cards, actions=actions, combos=combos))
        yield setting.loss(ACTIONS, STEP_TITLES[step], "With this step on no card", without)


def _without_step(step: str, effect: Effect) -> Effect:
    return effect._replace(**{step: 0})


def _cards(setting: _Setting) -> Iterator[Measure]:
    """Taking a card out would shorten the game, so it is left in as a blank."""
    cards = setting.cards
    for card in [card for card in cards.actions if any(card.counts)][:MOST_OF_A_KIND]:
        blank = card._replace(effect=Effect(), icon=None)
        actions = tuple(blank if each is card else each for each in cards.actions)
        combos = tuple(combo for combo in cards.combos if card.name not in combo.pair)
        without = _with(setting, replace(cards, actions=actions, combos=combos))
        how = "If this card does nothing and makes no combo"
        yield setting.loss(CARDS, f"Card: {title(card.name)}", how, without)


def _extras(setting: _Setting) -> Iterator[Measure]:
    def fulfilled(player: int, played: Columns) -> Samples:
        return played["fulfilled"][:, player]

    design, levels = setting.design, list(setting.usual)
    bare = design.but(extensions=None)
    words = "A {level} pair that reveals this at the first chance gets {value} {way} Satisfaction."
    for extension in setting.cards.extensions[:MOST_OF_A_KIND]:
        brought = design.but(extensions=[[extension.name] * (r in extension.roles) for r in ROLES])
        trials = {bot: [Trial(brought, bot, "reveal"), Trial(bare, bot)] for bot in levels}
        idle = extension.ability in ("show", "play-face-up") and "mode" not in dict(design.options)
        note = " With open hands, nobody pays to show a card." * idle
        yield _gain(EXTRAS, f"Extension: {title(extension.name)}", words + note, trials)
    for desire in setting.cards.desires[:MOST_OF_A_KIND]:
        wished = design.but(desires=[desire.name if r == desire.role else None for r in ROLES])
        yield Measure(
            EXTRAS,
            f"Desire: {title(desire.name)}",
            "A {level} pair fulfils this in {value} of games.",
            {bot: [Trial(wished, bot)] for bot in levels},
            partial(fulfilled, ROLES.index(desire.role)),
            "rate",
        )


REPORT: ReportPart = ConsentacleReport()
