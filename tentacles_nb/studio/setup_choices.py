"""What the set-up form has been told, and the match that follows from it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import cast

from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.bots.shipped import can_forget, name_and_memory, spelt
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.options import PerPlayer, Variant
from tentacles_nb.core.protocol import Cards, Game, Keywords
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import quoted
from tentacles_nb.screens.screen import Fields
from tentacles_nb.studio.option_fields import keywords_of
from tentacles_nb.studio.parts import studio_of

BOT = "bot"  # A seat's bot is of the level that is chosen for them all.
USUAL, EVERYTHING = "", "all"  # A bot's memory, beside a number.


class SetupChoices:
    """`fields` are the user's wishes, but for a size that the deck can't fill."""

    def __init__(self, spec: GameSpec, like: Match | None = None) -> None:
        self.spec, self.form = spec, studio_of(spec.name).form
        self._printed, self.cards = self.form.fields_of(spec.new_game(seed=0))
        own = {"level": next(iter(spec.ladder)), "memory": USUAL, "seed": "", "apart": ""}
        for seat, name in enumerate(spec.player_names):
            own |= {f"name{seat}": name, f"seat{seat}": BOT if seat else HUMAN}
        self._wishes = {**self._printed, **own}
        self.fields = dict(self._wishes)
        self._by_hand: set[str] = set()  # Since the cards or the variant were chosen.
        self._players = self.players  # As many as there would be with no variant.
        # A browser sends every field, and may not have heard yet of those that were set for it.
        self.revision, self._set_at = 0, dict[str, int]()
        if like:
            self._take_rules(like.game)
            self._take_seats(like)

    @property
    def players(self) -> int:
        return len(self.form.seat_labels(self.fields))

    def edit(self, fields: Fields) -> None:
        heard = int(fields.get("revision", self.revision))
        changes = {
            name: text
            for name, text in fields.items()
            if text != self.fields.get(name, text) and self._set_at.get(name, 0) <= heard
        }
        if not changes.keys().isdisjoint(fitted := self._fitted()):
            self._wishes |= fitted
        self._by_hand |= changes.keys()
        self.fields |= changes
        self._wish(changes)
        if "players" in changes:
            self._players = self.players

    def use_cards(self, cards: Cards, rules: Keywords | None = None) -> None:
        """A design's `rules` take the place of every option."""
        if rules:
            self._take_rules(self.spec.new_game(cards=cards, **self.form.completed(cards, rules)))
        self.cards, self._by_hand = cards, set()
        self._wish({})

    def use_variant(self, name: str) -> None:
        variant, self._by_hand = self.form.variants[name], set()
        players = min(variant.players, key=lambda count: abs(count - self._players))
        count = {"players": str(players)} if "players" in self.fields else {}
        self._wish({**self._fields_of(variant), **count})

    @property
    def variant(self) -> str | None:
        """The one whose rules these are."""
        for name, variant in self.form.variants.items():
            if self._fields_of(variant).items() <= self._wishes.items():
                return name
        return None

    def _fields_of(self, variant: Variant) -> Fields:
        """A variant leaves alone how many play, and what each starts with."""
        fields, _ = self.form.fields_of(self.spec.new_game(seed=0, **variant.options))
        return {
            name: fields[name]
            for name, option in self.spec.options.items()
            if name != "players" and not isinstance(option, PerPlayer)
        }

    def _wish(self, wishes: Fields) -> None:
        self._wishes |= wishes
        fields = {**self._wishes, **self._fitted()}
        if changed := [name for name in fields if fields[name] != self.fields[name]]:
            self.revision += 1
            self._set_at |= dict.fromkeys(changed, self.revision)
        self.fields = fields

    def _fitted(self) -> dict[str, str]:
        with suppress(SetupError):  # `game` says why.
            if self._by_hand.isdisjoint(fitted := self._fit(self._wishes)):
                return {name: str(value) for name, value in fitted.items()}
        return {}

    def _fit(self, fields: Fields) -> Mapping[str, int]:
        options = {"players": self.players, **keywords_of(self.spec.options, fields)}
        return self.form.fitted(self.cards, **options)

    def _take_rules(self, game: Game) -> None:
        own, self.cards = self.form.fields_of(game)
        self._by_hand, self._players = set(), game.players
        self._wish(own)
        # A size that only a small deck forced was nobody's wish.
        with suppress(SetupError):
            printed = {name: self._printed[name] for name in self._fit(self._printed)}
            forced = self._fit({**own, **printed})
            if all(own[name] == str(value) for name, value in forced.items()):
                self._wish({name: self._printed[name] for name in forced})

    def _take_seats(self, match: Match) -> None:
        bots = {p: name_and_memory(self.spec.name, str(match.seats[p])) for p in match.bots}
        ranked = [bot for bot in bots.values() if bot[0] in self.spec.ladder]
        level, memory = next(iter(ranked), (self.fields["level"], None))
        wishes = {"level": level}
        if any(self.form.memories.get(bot) != size for bot, size in ranked):
            wishes["memory"] = EVERYTHING if memory is None else str(memory)
        for player, name in enumerate(match.names):
            who, _ = bots.get(player, (HUMAN, None))
            wishes |= {f"name{player}": name, f"seat{player}": BOT if who == level else who}
        self._wish(wishes)

    def memory(self, bot: str) -> int | None:
        """How many face-down cards that bot would hold in mind, or None for all."""
        asked = self.fields["memory"]
        if (
            asked == EVERYTHING
            or bot not in self.spec.ladder
            or not can_forget(self.spec.name, bot)
        ):
            return None
        return self.form.memories.get(bot) if asked == USUAL else int(asked)

    def who(self, way: str = "") -> list[str]:
        """Who plays each seat: with "bot", "together" or "apart", or else as the fields say."""
        if way in ("bot", "together", "apart"):
            return [HUMAN, *[BOT if way == "bot" else HUMAN] * (self.players - 1)]
        return [self.fields[f"seat{player}"] for player in range(self.players)]

    def seats(self, way: str = "") -> list[str]:
        named = [self.fields["level"] if who == BOT else who for who in self.who(way)]
        return [who if who == HUMAN else spelt(who, self.memory(who)) for who in named]

    @property
    def names(self) -> list[str]:
        return [self.fields[f"name{player}"] for player in range(self.players)]

    @property
    def seed(self) -> int | None:
        typed = self.fields["seed"].strip()
        if typed and not re.fullmatch(r"-?[0-9]{1,60}", typed):
            raise SetupError(f"The seed must be a whole number, or empty, not {quoted(typed)}.")
        return int(typed) if typed else None

    def game(self, bots: Sequence[int] = ()) -> Game:
        """May raise SetupError."""
        self._fit(self.fields)  # It knows best why no size will do.
        return cast(Game, self.form.new_game(self.fields, self.seed, self.cards, bots))

    def match(self, way: str) -> Match:
        seats = self.seats(way)
        bots = [player for player, seat in enumerate(seats) if seat != HUMAN]
        return Match(self.game(bots), seats, self.names)
