"""The set-up form's fields for Reef Friends."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tentacles_nb.core.errors import SetupError
from tentacles_nb.reef.cards import Cards, house_cards
from tentacles_nb.reef.game import LONGEST_SIDE, MOST_PLAYERS, Game, new_game
from tentacles_nb.reef.public import HAND, Options
from tentacles_nb.screens.controls import row, select, tick
from tentacles_nb.screens.html import join
from tentacles_nb.screens.screen import Fields
from tentacles_nb.studio.parts import GameForm

_SIZES = {
    "players": ("Players", MOST_PLAYERS),
    "cols": ("Columns", LONGEST_SIDE),
    "rows": ("Rows", LONGEST_SIDE),
}
_SWITCHES = {
    "finale": "The last player gets a finale (R19)",
    "trade_face_up": "Face-up critters can be traded for (R6)",
    "wild_from_hand": "Wild critters score from a hand (R12)",
}
_USUAL = Options()


class ReefForm(GameForm[Game, Cards]):
    def fields_of(self, game: Game) -> tuple[Fields, Cards]:
        fields = {name: str(value or "") for name, value in game.setup.options._asdict().items()}
        deck, house = tuple(sorted(game.setup.deal)), house_cards()
        return fields, house if list(deck) == sorted(house.critters) else Cards("Your own", deck)

    def seat_labels(self, fields: Fields) -> Sequence[str]:
        return [f"Player {seat + 1}" for seat in range(min(int(fields["players"]), MOST_PLAYERS))]

    def draw(self, fields: Fields) -> Markup:
        turns = sorted({3, 6, 12, 24, int(fields["patience"] or 12)})
        patience = {**{str(n): f"{n} idle turns each (R22)" for n in turns}, "": "No limit"}
        sizes = _SIZES.items()
        return join(
            row(select(key, name, range(1, most + 1), fields[key]) for key, (name, most) in sizes),
            [tick(key, words, fields[key]) for key, words in _SWITCHES.items()],
            select("patience", "Patience", patience, fields["patience"]),
        )

    def new_game(self, fields: Fields, seed: int | None, cards: Cards, bots: Sequence[int]) -> Game:
        players, cols, rows = (int(fields[key]) for key in _SIZES)
        return new_game(
            *(players, cols, rows, seed),
            cards=cards,
            trade_face_up=bool(fields["trade_face_up"]),
            wild_from_hand=bool(fields["wild_from_hand"]),
            finale=bool(fields["finale"]),
            patience=int(fields["patience"]) if fields["patience"] else None,
        )

    def fitted(self, cards: Cards, players: int) -> Mapping[str, int]:
        room = len(cards.critters) - HAND * players
        if room < 1:
            raise SetupError(f"{players} players need at least {HAND * players + 1} critters.")
        if room >= _USUAL.cols * _USUAL.rows:
            return {}
        shapes = [(c + 1, r + 1) for c in range(_USUAL.cols) for r in range(_USUAL.rows)]
        *_, rows, cols = max((c * r, r <= c, r, c) for c, r in shapes if c * r <= room)
        return {"cols": cols, "rows": rows}
