"""The card workshop: edit a set, see what it does to the scores, and play with it."""

import asyncio
from collections.abc import Mapping

from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards.board import Board
from tentacles_nb.core import browser
from tentacles_nb.core.errors import CardError, GameError
from tentacles_nb.core.protocol import Cards
from tentacles_nb.files.cards import CARD_FILES, KINDS, LARGEST_SET, open_cards
from tentacles_nb.screens.controls import button, row, upload
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.screens.session import shown
from tentacles_nb.studio.editor import Editor
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.setup_form import (
    SetupForm,
    download_template,
    file_notices,
    template_buttons,
)

WAIT = "Playing the games. The very first time, this takes up to half a minute."


class Workshop(Screen):
    assets = ("studio/studio.css", "studio/drafts.js", "studio/editor.js", *SetupForm.assets)
    way_back = "Back to the workshop"
    owns_address = True

    def __init__(self, game: str, cards: Cards | None) -> None:
        super().__init__()
        self.spec = spec = games.get(game)
        self.label = f"<{spec.title} card workshop>"
        self._fresh = files.read_cards(files.template(spec.name, "toml"))
        storage_key = "" if cards else f"tentacles-nb.workshop.1.{spec.name}"
        self.editor = Editor(spec.own_cards(cards or self._fresh), storage_key)
        self.trial, self.result = 0, _note(WAIT)
        self.fault: CardError | None = None
        self.notices: tuple[str, ...] = ()
        self._refreshes = 0
        self._one_at_a_time = asyncio.Lock()

    def opened(self) -> None:
        """The games wait for a browser to look, so the page loads without numba."""
        self.refresh()

    def refresh(self) -> None:
        """Check the tables, and play the games again."""
        self._refreshes += 1
        try:
            cards = self.editor.read()
        except CardError as error:
            self.fault, self.result = error, _note("The scores follow once the cards are mended.")
        else:
            if self.fault:
                self.fault, self.result = None, _note(WAIT)
            self.run(self._play(cards, self._refreshes))
        self.changed()

    async def _play(self, cards: Cards, refresh: int) -> None:
        await asyncio.sleep(0.05)  # The checked tables go to the page first.
        if refresh != self._refreshes:
            return None
        size = h("p", f"Your set has {studio_of(self.spec.name).size(cards)}.")
        if browser.IN_BROWSER:
            self.result = join(size, _note(browser.elsewhere("a chart of its scores")))
            return self.changed()
        async with self._one_at_a_time:
            if refresh == self._refreshes:
                # The first games wait for the compiler, and the page must answer meanwhile.
                result = join(await self.visit.work(_scores, cards, self.trial), size)
                if refresh == self._refreshes:
                    self.result = result
        return self.changed()

    def edit(self, fields: Fields) -> None:
        self.editor.draft = fields.get("draft", self.editor.draft)
        self.refresh()

    async def reopen(self, game: Mapping[str, object]) -> None:
        if screen := await Hosted.find(self.visit, self.spec.name, game):
            self.session.open_screen(screen)

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        file = await self.visit.work(open_cards, data, file_name, self.spec.name)
        self.editor.open(file)
        self.notices = file.notices
        self.refresh()

    def press_fresh(self) -> None:
        self.editor.fill(self._fresh)
        self.notices = ()
        self.refresh()

    def press_trial(self, number: str) -> None:
        self.trial = int(number)
        self.refresh()

    def press_template(self, kind: str) -> None:
        download_template(self, self.spec.name, kind)

    def press_save(self, kind: str) -> None:
        cards = self.editor.read()
        self.session.download(cards.name, kind, files.write_cards(cards, kind))

    def press_play(self) -> None:
        self.session.open_screen(SetupForm(self.spec.name, cards=self.editor.read()))

    def press_print(self) -> None:
        printer = studio_of(self.spec.name).printer
        assert printer
        self.session.open_screen(printer(self.editor.read()))

    def draw(self) -> Markup:
        trials = [
            button(trial.label, f"trial:{n}", picked=n == self.trial)
            for n, trial in enumerate(studio_of(self.spec.name).trials)
        ]
        who_plays = not browser.IN_BROWSER and row(trials, role="group", aria_label="Who plays")
        opening = upload("Open a file of cards", "cards", CARD_FILES, LARGEST_SET)
        return join(
            row(opening, template_buttons(), button("Start again", "fresh")),
            file_notices(self.notices),
            h(
                "div",
                self.editor.draw(self.fault),
                h("div", who_plays, self.result, cls="tn-spread"),
                cls="tn-workshop",
            ),
            row(
                button("Play with these cards", "play", primary=True),
                [button(f"Save as {kind.upper()}", f"save:{kind}") for kind in KINDS],
                studio_of(self.spec.name).printer and button("Print these cards", "print"),
            ),
        )

    def still(self) -> dict[str, str]:
        return {"text/html": str(self.editor.still())}


def _scores(cards: Cards, trial: int) -> Markup:
    from tentacles_nb.studio.spread import compare

    try:
        return compare(cards, studio_of(cards.game).trials[trial])
    except GameError as error:
        return _note(str(error))


def _note(words: str) -> Markup:
    return h("p", words, cls="tn-panel")


class WorkshopBoard(Board):
    @property
    def cards(self) -> Cards:
        """The set in the tables. While they hold a fault, this raises CardError."""
        assert isinstance(self.screens[0], Workshop)
        return self.screens[0].editor.read()


def workshop(game: str, cards: Cards | None = None) -> WorkshopBoard:
    """An editor for `cards`. Without them it opens on this browser's draft, or the house cards."""
    return shown(WorkshopBoard(Workshop(game, cards)))
