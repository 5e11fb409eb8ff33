"""The set-up form's fields for Reef Friends."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from tentacles_nb.core.errors import SetupError
from tentacles_nb.reef.cards import Cards, house_cards
from tentacles_nb.reef.game import Game, new_game
from tentacles_nb.reef.options import MOST_PLAYERS, OPTIONS, PRINTED
from tentacles_nb.reef.variants import DESCRIBED
from tentacles_nb.screens.screen import Fields
from tentacles_nb.studio import option_fields
from tentacles_nb.studio.parts import GameForm


class ReefForm(GameForm[Game, Cards]):
    variants = DESCRIBED
    levels = MappingProxyType(
        {
            "gentle": "It hardly peeks, and is glad of a few pearls.",
            "greedy": "It peeks, and builds a fair chain.",
            "builder": "It holds out for a long chain.",
            "planner": "It waits for its moment, and spoils your chains.",
            "strong": "It also trades to hide critters, and to fill its hand.",
            "search": "It thinks ahead before each move.",
        }
    )
    memories = MappingProxyType({"gentle": 2, "greedy": 4, "builder": 8})

    def fields_of(self, game: Game) -> tuple[Fields, Cards]:
        fields = option_fields.fields_of(game.options, MOST_PLAYERS)
        deck, house = tuple(sorted(game.setup.deal)), house_cards()
        return fields, house if list(deck) == sorted(house.critters) else Cards("Your own", deck)

    def seat_labels(self, fields: Fields) -> Sequence[str]:
        return [f"Player {seat + 1}" for seat in range(min(int(fields["players"]), MOST_PLAYERS))]

    def size(self, fields: Fields) -> str:
        return f"The reef is {fields['cols']} by {fields['rows']}."

    def new_game(self, fields: Fields, seed: int | None, cards: Cards, bots: Sequence[int]) -> Game:
        return new_game(seed=seed, cards=cards, **option_fields.keywords_of(OPTIONS, fields))

    def fitted(self, cards: Cards, players: int, **options: Any) -> Mapping[str, int]:
        dealt = players * options.get("hand_size", PRINTED.hand_size)
        room = len(cards.critters) - dealt
        if room < 1:
            raise SetupError(f"{players} players need at least {dealt + 1} critters.")
        cols, rows = options.get("cols", PRINTED.cols), options.get("rows", PRINTED.rows)
        if room >= cols * rows:
            return {}
        shapes = [(c + 1, r + 1) for c in range(cols) for r in range(rows)]
        *_, rows, cols = max((c * r, r <= c, r, c) for c, r in shapes if c * r <= room)
        return {"cols": cols, "rows": rows}
