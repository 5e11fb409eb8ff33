"""The five steps (C10 to C17), as pure functions of tokens and instructions."""

from collections.abc import Sequence
from typing import NamedTuple

from tentacles_nb.consentacle.cards import Cards, Effect
from tentacles_nb.consentacle.options import PRINTED

Pair = tuple[int, int]
Effects = tuple[Effect, Effect]


class Tokens(NamedTuple):
    trust: Pair = PRINTED.trust
    pool: tuple[int, int, int] = (0, 0, 0)  # Red, blue, Satisfaction.
    satisfaction: Pair = (0, 0)

    def gain(self, player: int, trust: int = 0, satisfaction: int = 0) -> "Tokens":
        """Tokens from the tray, or back to it."""
        held, kept = list(self.trust), list(self.satisfaction)
        held[player] += trust
        kept[player] += satisfaction
        return Tokens((held[0], held[1]), self.pool, (kept[0], kept[1]))


def instructions(
    cards: Cards, played: Sequence[str], revealed: Sequence[Sequence[str]] = ((), ())
) -> Effects:
    """Each player's instructions for the human's and the alien's card (C8, C22)."""
    human, alien = played
    combo = cards.combo(human, alien)
    if combo:
        effects = list(combo.effects if combo.pair[0] == human else combo.effects[::-1])
    else:
        effects = [cards.card[human].effect, cards.card[alien].effect]
    for player in (0, 1):
        for name in revealed[player]:
            extension = cards.extension[name]
            if extension.on_icon and extension.on_icon == cards.card[played[player]].icon:
                effects[player] = effects[player].plus(extension.you)
                effects[1 - player] = effects[1 - player].plus(extension.partner)
    return effects[0], effects[1]


def run_step(step: str, tokens: Tokens, human: int, alien: int) -> tuple[Tokens, Pair]:
    """Both players do one step at once. Returns the tokens, and how much each did.

    For `take` the amounts must fit the pool together, unless one of them is 0: see `needs_split`.
    """
    (trust_h, trust_a), (red, blue, made), (kept_h, kept_a) = tokens
    if step == "build":
        trust_h, trust_a = trust_h + human, trust_a + alien
    elif step == "share":
        human, alien = min(human, trust_h), min(alien, trust_a)
        trust_h, trust_a, red, blue = trust_h - human, trust_a - alien, red + human, blue + alien
    elif step == "create":
        human = min(human, red, blue)
        alien = min(alien, red - human, blue - human)
        red, blue, made = red - human - alien, blue - human - alien, made + human + alien
    elif step == "take":
        human, alien = min(human, made), min(alien, made)
        kept_h, kept_a, made = kept_h + human, kept_a + alien, made - human - alien
    else:
        human, alien = human if kept_h else 0, alien if kept_a else 0
        kept_h, kept_a = kept_h - bool(human), kept_a - bool(alien)
        trust_h, trust_a = trust_h + alien, trust_a + human
    return Tokens((trust_h, trust_a), (red, blue, made), (kept_h, kept_a)), (human, alien)


def needs_split(tokens: Tokens, human: int, alien: int) -> bool:
    return human > 0 and alien > 0 and 0 < tokens.pool[2] < human + alien


def halves(tokens: Tokens, human: int, alien: int) -> Pair:
    """What each takes when their proposals differ."""
    half = tokens.pool[2] // 2
    return min(half, human), min(half, alien)
