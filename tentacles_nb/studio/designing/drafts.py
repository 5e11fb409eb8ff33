"""A draft is a design as it was typed, faults and all. The browser stores it, as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.protocol import Cards, Keywords
from tentacles_nb.files.formats import formats_of
from tentacles_nb.files.rules import read_rules
from tentacles_nb.files.sheets import Cells, Sheet, read_row
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields
from tentacles_nb.studio import option_fields
from tentacles_nb.studio.parts import studio_of

ASSETS = ("studio/designing/drafts.js", "studio/designing/drafts.css")


def storage_key(game: str) -> str:
    return f"tentacles-nb.workshop.1.{game}"


def shelf(game: str) -> Markup:
    """A list of this browser's drafts for another page. Choosing one sends it as `draft`."""
    return h("tn-drafts", storage_key=storage_key(game), data_own=True)


class Draft(NamedTuple):
    game: str
    name: str
    rows: Mapping[str, Sequence[Cells]]  # By the table's key.
    chosen: Fields  # Those of the rules' fields that have been set.

    @classmethod
    def of(
        cls, game: str, name: str, rows: Mapping[str, Sequence[Cells]], rules: Keywords
    ) -> "Draft":
        for key, table in rows.items():
            fields.within_limit(len(table), "The file", things=key)
        printed = rule_fields(game, {})
        chosen = {k: text for k, text in rule_fields(game, rules).items() if text != printed[k]}
        return cls(game, name, rows, chosen)

    @classmethod
    def of_cards(cls, cards: Cards, rules: Keywords) -> "Draft":
        return cls.of(
            cards.game, cards.name, formats_of(cards.game).to_rows(cards.to_data()), rules
        )

    @classmethod
    def read(cls, game: str, text: str) -> "Draft":
        try:
            data = json.loads(text)
            rows = {
                table.key: [_texts(cells) for cells in data["rows"][table.key]]
                for table in formats_of(game).tables
            }
            return cls(game, str(data["name"]), rows, _texts(data.get("rules", {})))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CardError("This draft is damaged, and can't be read.") from None

    @property
    def text(self) -> str:
        """With no rule set, it is a draft as the first release stored one."""
        rules = {"rules": self.chosen} if self.chosen else {}
        return json.dumps({"name": self.name, "rows": self.rows, **rules})

    def cards(self) -> Cards:
        """A CardError begins with its table and row, if it has one."""
        formats, tables = formats_of(self.game), {}
        for table in formats.tables:
            rows = [
                read_row(
                    f"{table.title}, row {number}",
                    [(column, cells.get(column.name, "")) for column in table.written],
                )
                for number, cells in enumerate(self.rows[table.key], 1)
            ]
            tables[table.key] = [row for row in rows if row.cells]
        name = fields.label(self.name.strip() or fields.UNNAMED, "The set")
        return formats.from_sheet(Sheet(name, tables))

    def rules(self) -> dict[str, Any]:
        """The options that were set, even to their defaults. Raises GameError."""
        spec = games.get(self.game)
        printed = rule_fields(self.game, {})
        typed = {name: self.chosen.get(name, text) for name, text in printed.items()}
        changed = read_rules(spec, option_fields.keywords_of(spec.options, typed))
        return {n: o.default for n, o in spec.options.items() if n in self.chosen} | changed

    def design(self) -> dict[str, Any]:
        """Keywords that `new_game` takes: the cards, and each option that isn't its default."""
        spec, cards = games.get(self.game), self.cards()
        rules = read_rules(spec, studio_of(self.game).form.completed(cards, self.rules()))
        spec.new_game(cards=cards, **rules)
        return {"cards": cards, **rules}


def _texts(data: Any) -> dict[str, str]:
    return {name: str(value) for name, value in data.items()}


def rule_fields(game: str, rules: Keywords) -> Fields:
    """Every field of the game's options, with these rules in place of the printed ones."""
    spec = games.get(game)
    options = spec.new_game(seed=0).options._replace(**rules)
    return option_fields.fields_of(options, len(spec.player_names))
