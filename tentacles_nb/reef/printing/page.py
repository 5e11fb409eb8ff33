"""The page on which a visitor chooses what to print, and prints it."""

import json
from contextlib import suppress

from markupsafe import Markup

from tentacles_nb.core import fields as card_fields
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import counted
from tentacles_nb.files.cards import CARD_FILES, LARGEST_SET, open_cards
from tentacles_nb.reef.board.art import SPRITE
from tentacles_nb.reef.board.form import ReefForm
from tentacles_nb.reef.cards import COLOURS, Cards, from_data, house_cards
from tentacles_nb.reef.options import MOST_PLAYERS, PRINTED
from tentacles_nb.reef.printing.faces import HEIGHT, WIDTH, Tentacle, side
from tentacles_nb.reef.printing.sheets import PAPERS, Printout, printout
from tentacles_nb.screens.controls import alert, button, row, select, tick, upload
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.screens.svg import document
from tentacles_nb.studio.designing import drafts
from tentacles_nb.studio.setup_form import file_notices

STORAGE_KEY = "tentacles-nb.print.1"


class PrintPage(Screen):
    label = "<Reef Friends: print and play>"
    assets = (
        SPRITE,
        *drafts.ASSETS,
        "studio/play.css",
        "reef/printing/page.css",
        "reef/printing/page.js",
    )

    def __init__(self, cards: Cards | None = None, players: int = 2, **options: object) -> None:
        """With other options of `new_game`, a last sheet tells the house rules."""
        super().__init__()
        self.storage_key = "" if cards or options else STORAGE_KEY
        self.printout = printout(cards, players, "A4", True, **options)
        self.notices: tuple[str, ...] = ()

    def _show(self, chosen: Printout) -> None:
        self.printout = chosen
        stored = {"paper": chosen.paper, "backs": chosen.backs, **chosen.options._asdict()}
        self.session.store(json.dumps({**stored, "cards": chosen.cards.to_data()}))

    def _use(self, cards: Cards, rules: Keywords, notices: tuple[str, ...] = ()) -> None:
        """A design's rules take the place of those before. Cards alone bring the printed ones."""
        was = self.printout
        players = PRINTED.players if rules else was.players
        self._show(
            printout(cards, paper=was.paper, backs=was.backs, **{"players": players, **rules})
        )
        self.notices = notices

    def restore(self, stored: str) -> None:
        with suppress(ValueError, LookupError, TypeError):
            data = json.loads(stored)
            self.printout = printout(**{**data, "cards": from_data(data["cards"])})

    def edit(self, fields: Fields) -> None:
        if "draft" in fields:
            rules = drafts.Draft.read("reef", fields["draft"]).design()
            self._use(rules.pop("cards"), rules)
        if fields.keys() - {"draft"}:
            self._choose(fields)

    def _choose(self, fields: Fields) -> None:
        was = self.printout
        players = card_fields.as_number(fields.get("players", was.players))
        players = whole_number(players, "The number of players", 1, MOST_PLAYERS)
        head_start = (*was.options.first_pearls, *[0] * players)[:players]
        options = was.options._replace(players=players, head_start=head_start)._asdict()
        paper, backs = fields.get("paper", was.paper), bool(fields.get("backs", was.backs))
        self._show(printout(was.cards, paper=paper, backs=backs, **options))

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        file = await self.visit.work(open_cards, data, file_name, "reef")
        cards = file.cards()
        assert isinstance(cards, Cards)
        self._use(cards, file.rules(), file.notices)

    def press_house(self) -> None:
        self._use(house_cards(), {})

    def press_save(self) -> None:
        self.session.download(
            f"{self.printout.cards.name} to print", "html", self.printout.document()
        )

    def draw(self) -> Markup:
        chosen = self.printout
        cards, tentacles = chosen.cards, len(COLOURS) * chosen.players
        size = f"{counted(len(cards.critters), 'critter')} and {tentacles} tentacles"
        sides = "on both sides, flipped on the long edge" if chosen.backs else "on one side"
        sheets = counted(len(chosen.sheets), "sheet") + " and a page of rules" * bool(chosen.rules)
        form = h(
            "form",
            row(
                select("paper", "Paper", {paper: paper for paper in PAPERS}, chosen.paper),
                select("players", "Players", range(1, MOST_PLAYERS + 1), str(chosen.players)),
                tick("backs", "With backs", chosen.backs),
            ),
            row(
                button("Print", None, primary=True, data_print=True),
                button("Save as a file", "save"),
                upload("Open a design, or cards", "cards", CARD_FILES, LARGEST_SET),
                bool(cards != house_cards() or chosen.rules)
                and button("Use the printed game", "house"),
            ),
            drafts.shelf("reef"),
            file_notices(self.notices),
            h(
                "p",
                h("b", f"{cards.name}: {size}, on {sheets}."),
                f" Print at 100%, {sides}.",
                role="status",
            ),
            self._room(),
            cls="tn-form",
        )
        pages = h("div", chosen.pages(), cls="rf-sheets")
        return h(
            "rf-printout",
            form,
            h("div", chosen.drawings(), hidden=True),
            pages,
            data_style=chosen.style(),
        )

    def still(self) -> dict[str, str]:
        critter = self.printout.cards.critters[0]
        sides = side(critter, False), side(critter, True), side(Tentacle(0, COLOURS[0]), False)
        drawn = [
            h("g", each, transform=f"scale(2) translate({n * WIDTH})")
            for n, each in enumerate(sides)
        ]
        return {"image/svg+xml": document("Printed cards", 6 * WIDTH, 2 * HEIGHT, SPRITE, drawn)}

    def _room(self) -> Markup | None:
        try:
            reef = ReefForm().fitted(self.printout.cards, **self.printout.options._asdict())
        except GameError as error:
            return alert(str(error))
        return (
            h("p", "This deck fills a reef of {cols} by {rows}.".format(**reef)) if reef else None
        )


def print_page() -> Session:
    return shown(Session(PrintPage()))
