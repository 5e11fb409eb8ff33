"""A position while it is being set up, when it need not yet be a possible one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from tentacles_nb.core import fields
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.reef import Game, house_cards, position
from tentacles_nb.reef.cards import COLOURS, Critter, read_critter
from tentacles_nb.reef.options import MOST_PLAYERS
from tentacles_nb.reef.positions import EMPTY, UNKNOWN
from tentacles_nb.reef.public import grid
from tentacles_nb.reef.telling import describe
from tentacles_nb.screens.screen import Fields

MOST_COLS, MOST_ROWS, MOST_PEARLS = 8, 6, 999
HAND = ("hand1", "hand2", "hand3")
LOOKS = {"known": "You have seen it", "up": "Face up", "hidden": "You haven't seen it"}
_FORM = {"cols": "4", "rows": "3", "players": "2", "drifters": "on"}
_FORM |= {f"pearls{player}": "0" for player in range(MOST_PLAYERS)}
_FORM |= {f"{c}{player}": "on" for player in range(MOST_PLAYERS) for c in COLOURS}
_FORM |= {f"used{colour}": "" for colour in COLOURS}


@dataclass
class Draft:
    """It is all text, as the browser stores it. What lies outside a shrunken reef is kept."""

    cards: dict[str, str] = field(default_factory=dict)  # By place: a critter, or EMPTY.
    looks: dict[str, str] = field(default_factory=dict)  # By spot: one of LOOKS.
    form: dict[str, str] = field(default_factory=_FORM.copy)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Raises ValueError, LookupError, TypeError or AttributeError for anything else."""
        draft, places = cls(), (*grid(MOST_COLS, MOST_ROWS).spots, *HAND)
        for place in places:
            if word := data["cards"].get(place):
                draft.cards[place] = word if word == EMPTY else str(read_critter(word))
            if (look := data["looks"].get(place)) in LOOKS:
                draft.looks[place] = look
        draft.edit({name: str(value) for name, value in data["form"].items()})
        return draft

    def edit(self, typed: Fields) -> None:
        limits = {"cols": MOST_COLS, "rows": MOST_ROWS, "players": MOST_PLAYERS}
        for name in _FORM.keys() & typed.keys():
            if name not in limits or typed[name] in map(str, range(1, limits[name] + 1)):
                self.form[name] = typed[name][:8]

    @property
    def size(self) -> tuple[int, int]:
        return int(self.form["cols"]), int(self.form["rows"])

    @property
    def players(self) -> int:
        return int(self.form["players"])

    @property
    def spots(self) -> tuple[str, ...]:
        return tuple(grid(*self.size).spots)

    def critter(self, place: str) -> Critter | None:
        word = self.cards.get(place, EMPTY)
        return None if word == EMPTY else read_critter(word)

    def look(self, spot: str) -> str:
        return self.looks.get(spot, "known")

    def spare(self) -> Counter[Critter]:
        """The copies of each critter that are not yet on the table."""
        left = Counter(house_cards().critters)
        left.subtract(filter(None, map(self.critter, (*self.spots, *HAND))))
        return left

    def put(self, place: str, word: str) -> None:
        """`word` is a critter, UNKNOWN or EMPTY. Either of those clears a place in the hand."""
        if word == UNKNOWN or (word == EMPTY and place in HAND):
            self.cards.pop(place, None)
            return
        if word not in (EMPTY, self.cards.get(place)) and self.spare()[read_critter(word)] <= 0:
            raise SetupError(f"Every {describe(read_critter(word))} is on the table already.")
        self.cards[place] = word

    def arguments(self) -> dict[str, Any]:
        """Those of `reef.position`, with none that it would suppose anyway."""
        form, players, (cols, _) = self.form, range(self.players), self.size
        words = [self._word(spot) for spot in self.spots]
        held = [" ".join(c for c in COLOURS if form[f"{c}{player}"]) for player in players]
        typed = [fields.as_number(form[f"pearls{player}"].strip() or 0) for player in players]
        scores = [whole_number(each, "A player's pearls", 0, MOST_PEARLS) for each in typed]
        given = {
            "reef": [" ".join(words[at : at + cols]) for at in range(0, len(words), cols)],
            "hand": " ".join(self.cards[place] for place in HAND if self.critter(place)),
            "face_up": " ".join(s for s in self.spots if self.critter(s) and self.look(s) == "up"),
            "tentacles": held if held != [" ".join(COLOURS)] * 2 else None,
            "used": " ".join(colour for colour in COLOURS if form[f"used{colour}"]),
            "scores": scores if any(scores) else None,
        }
        drifters = {} if form["drifters"] else {"drifters": 0}
        return {name: value for name, value in given.items() if value} | drifters

    def _word(self, spot: str) -> str:
        word = self.cards.get(spot, UNKNOWN)
        return f"({word})" if self.critter(spot) and self.look(spot) == "hidden" else word

    def game(self, seed: int | None) -> Game:
        """Raises GameError if no game could stand like this."""
        given = self.arguments()
        unseen = [spot for spot in self.spots if self._word(spot)[0] in (UNKNOWN, "(")]
        if unseen and not any(
            self.form[f"{c}{p}"] for c in COLOURS for p in range(1, self.players)
        ):
            cure = f"Put a critter that you know at {unseen[0]}, or give a rival a tentacle."
            raise SetupError(f"No rival has a tentacle, so the reef is face up (R19). {cure}")
        if set(given.get("used", "").split()) - {c for c in COLOURS if self.form[f"{c}0"]}:
            raise SetupError("A tentacle that has acted this turn must be one that you hold.")
        return position(seed=seed, **given)
