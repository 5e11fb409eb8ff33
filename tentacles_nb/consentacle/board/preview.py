"""What cards would do to the tokens. It is given nothing that both players can't see."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.board.words import Speakers, deeds
from tentacles_nb.consentacle.cards import STEPS, Cards, Effect, title
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.telling import describe_effect
from tentacles_nb.consentacle.tokens import (
    Effects,
    Tokens,
    halves,
    instructions,
    needs_split,
    run_step,
)


class Preview(NamedTuple):
    changes: tuple[int, ...] = (0,) * 7  # To each number of a `Tokens`, in order.
    heading: str = ""
    combo: str = ""
    words: str = ""

    def line(self, *key: str) -> str:
        """For preview.js. Tabs part its fields, as no name holds one."""
        return "\t".join([*key, " ".join(map(str, self.changes)), *self[1:]])


class Outlook(NamedTuple):
    """What a player's choice of card is weighed against."""

    cards: Cards
    tokens: Tokens
    revealed: tuple[Names, ...]
    player: int
    expected: str | None  # The card that the partner has played face up, or has suggested.
    names: Speakers
    tells_combos: bool

    def of_choice(self, mine: str | None, theirs: str | None) -> Preview:
        """For a card in mind from each hand, or from just one."""
        if mine is None:
            return self._alone(1 - self.player, theirs) if theirs else Preview()
        theirs = theirs or self.expected
        if theirs is None:
            return self._alone(self.player, mine)
        pair = (theirs, mine) if self.player else (mine, theirs)
        found = of_effects(self.tokens, instructions(self.cards, pair, self.revealed), self.names)
        heading = f"{title(mine)} with {title(theirs)}"
        return found._replace(heading=heading, combo=banner(self.cards, pair))

    def _alone(self, player: int, name: str) -> Preview:
        card = self.cards.card[name]
        own, other = card.effect, Effect()
        for extension in map(self.cards.extension.__getitem__, self.revealed[player]):
            if card.icon and extension.on_icon == card.icon:
                own, other = own.plus(extension.you), other.plus(extension.partner)
        found = of_effects(self.tokens, (other, own) if player else (own, other), self.names)
        words, partners = found.words, art.partners(self.cards, name) if self.tells_combos else []
        for partner, _ in partners[: art.MOST_PARTNERS]:
            pair = (partner, name) if player else (name, partner)
            effect = instructions(self.cards, pair, self.revealed)[player]
            words += f" With {title(partner)}: {describe_effect(effect)}."
        return Preview(found.changes, f"{title(name)} alone", words=words)


@lru_cache(maxsize=256)
def every_choice(outlook: Outlook, mine: Names, theirs: Names) -> str:
    """A line for each card of each hand, and for each pair."""
    pairs = product(dict.fromkeys(("", *mine)), dict.fromkeys(("", *theirs)))
    return "\n".join(
        outlook.of_choice(a or None, b or None).line(title(a), title(b)) for a, b in pairs
    )


def banner(cards: Cards, pair: Sequence[str | None]) -> str:
    combo = cards.combo(pair[0] or "", pair[1] or "")
    return f"{'OOPS?' if combo.oops else 'OOOH!'} {combo.name}" if combo else ""


@lru_cache(maxsize=2048)
def of_effects(before: Tokens, effects: Effects, names: Speakers) -> Preview:
    tokens, done, divided = before, [], 0
    for step, asked in zip(STEPS, zip(*effects, strict=True), strict=True):
        if step == "take" and needs_split(tokens, *asked):
            divided = tokens.pool[2]
        if divided or not any(asked):  # What follows a division depends on it.
            done.append(asked)
        else:
            tokens, did = run_step(step, tokens, *asked)
            done.append(did)
    changes = tuple(b - a for a, b in zip(sum(before, ()), sum(tokens, ()), strict=True))
    words = deeds(effects, [Effect(*each) for each in zip(*done, strict=True)], names)
    if divided:
        words += f" With only {divided} to take, you will divide it."
    return Preview(changes, words=words)


def of_division(tokens: Tokens, effects: Effects, names: Speakers, split: Sequence[int]) -> Preview:
    fallback = halves(tokens, *(effect.take for effect in effects))
    shares = [f"{name or 'you'} {n}" for name, n in zip(names, fallback, strict=True)]
    words = f"If your proposals differ, each gets half: {', '.join(shares)}."
    return Preview((0, 0, 0, 0, -sum(split), *split), words=words)
