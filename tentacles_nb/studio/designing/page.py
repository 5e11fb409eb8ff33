"""The workshop's screen: the cards, the rules and the report, and what to do with a design."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from pkgutil import resolve_name
from typing import Any, NamedTuple

from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards.board import Board
from tentacles_nb.core import browser
from tentacles_nb.core.errors import CardError, GameError
from tentacles_nb.core.fields import LONGEST_NAME, UNNAMED
from tentacles_nb.core.protocol import Cards, Keywords
from tentacles_nb.files.cards import CARD_FILES, LARGEST_SET, open_cards, write_design
from tentacles_nb.files.rules import read_rules
from tentacles_nb.screens.controls import alert, button, row, upload
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.screens.session import shown
from tentacles_nb.studio import option_fields
from tentacles_nb.studio.designing import drafts, editor
from tentacles_nb.studio.designing.drafts import Draft
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.setup_form import (
    SetupForm,
    download_template,
    file_notices,
    template_buttons,
)

WAIT = "Playing the games. The very first time takes longer, as the engine is compiled."
PANES = {"cards": "Cards", "rules": "Rules", "report": "Report"}  # A narrow page shows one.
_OWN = [f"studio/designing/{name}" for name in ("workshop.css", "editor.js", "workshop.js")]


class Figures(NamedTuple):
    """The report of one design, as far as it has come."""

    so_far: bytes
    part: float
    headlines: Markup
    report: Markup


def _advance(game: str, design: Keywords, so_far: bytes) -> Figures:
    """By name, since that module loads numpy, which the page's own process must not."""
    advance = resolve_name("tentacles_nb.studio.designing.figures:advance")
    return Figures(*advance(game, design, so_far))


class Workshop(Screen):
    assets = ("analysis/reports/report.css", *drafts.ASSETS, *SetupForm.assets, *_OWN)
    way_back = "Back to the workshop"
    owns_address = True

    def __init__(self, game: str, cards: Cards | None, rules: Keywords) -> None:
        super().__init__()
        self.spec = spec = games.get(game)
        self.label, self.studio = f"<{spec.title} card workshop>", studio_of(spec.name)
        self._key = "" if cards or rules else drafts.storage_key(spec.name)
        self._fresh = Draft.of_cards(spec.house_cards(), {})._replace(name=UNNAMED)
        own = Draft.of_cards(spec.own_cards(cards), read_rules(spec, rules))
        self._first = own if cards else own._replace(name=UNNAMED)
        self.pane, self.notices = "cards", tuple[str, ...]()
        self.figures: Figures | None = None
        self._measured: Keywords | None = None  # The design whose figures those are.
        self._measuring = False
        self._take(self._first.text)

    def _take(self, text: str) -> None:
        """Check a draft. Its cards or its rules may be at fault, and then it is no design."""
        self.draft, self._text = Draft.read(self.spec.name, text), text
        self.design: Keywords | None = None  # Without its name: typing that begins no new report.
        self.bad_cards: CardError | None = None
        self.bad_rules = self._no_report = self._size = ""
        try:
            cards = self.draft.cards()
        except CardError as error:
            self.bad_cards = error
            return
        self._size = f"Your set has {self.studio.size(cards)}."
        try:
            unnamed = self.spec.cards_from_data({**cards.to_data(), "name": UNNAMED})
            self.design = {**self.draft.design(), "cards": unnamed}
        except GameError as error:
            self.bad_rules = str(error)

    def opened(self) -> None:
        """The games wait for a browser to look."""
        if browser.IN_BROWSER:
            self._no_report = browser.elsewhere("the report on a design")
        elif not games.has(self.spec.name, "report"):
            self._no_report = f"{self.spec.title} has no design report."
        elif not self._measuring:
            self._measuring = True
            self.run(self._measure())
        self.changed()

    async def _measure(self) -> None:
        """One small job at a time, and always for the latest design."""
        try:
            while wanted := self.design:
                figures = self.figures if wanted == self._measured else None
                if figures and figures.part == 1:
                    break
                so_far = figures.so_far if figures else b""
                self.figures = await self.visit.work(_advance, self.spec.name, wanted, so_far)
                self._measured = wanted
                self.changed()
        except GameError as error:
            self._no_report = str(error)
            self.changed()
        finally:
            self._measuring = False

    def _use(self, text: str) -> None:
        self._take(text)
        self.opened()

    def edit(self, fields: Fields) -> None:
        if "draft" in fields:
            self._use(fields["draft"])

    async def reopen(self, game: Mapping[str, object]) -> None:
        if screen := await Hosted.find(self.visit, self.spec.name, game):
            self.session.open_screen(screen)

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        file = await self.visit.work(open_cards, data, file_name, self.spec.name)
        draft, stem = editor.opened(file), PurePath(file_name).stem[:LONGEST_NAME]
        if draft.name == UNNAMED and stem.isprintable():
            draft = draft._replace(name=stem or UNNAMED)
        self.notices, self.pane = file.notices, "cards"
        self._use(draft.text)

    def press_fresh(self) -> None:
        self.notices = ()
        self._use(self._fresh.text)

    def press_pane(self, pane: str) -> None:
        self.pane = pane

    def press_template(self, kind: str) -> None:
        download_template(self, self.spec.name, kind)

    def _checked(self) -> tuple[Cards, dict[str, Any]]:
        rules = self.draft.design()
        return rules.pop("cards"), rules

    def press_save(self) -> None:
        cards, rules = self._checked()
        self.session.download(cards.name, "toml", write_design(cards, **rules))

    def press_csv(self) -> None:
        cards = self.draft.cards()
        self.session.download(cards.name, "csv", files.write_cards(cards, "csv"))

    def press_play(self) -> None:
        cards, rules = self._checked()
        self.session.open_screen(SetupForm(self.spec.name, cards=cards, rules=rules))

    def press_print(self) -> None:
        assert self.studio.printer
        cards, rules = self._checked()
        self.session.open_screen(self.studio.printer(cards, **rules))

    def draw(self) -> Markup:
        faults = {"cards": self.bad_cards, "rules": self.bad_rules}
        tabs = [
            button(words, f"pane:{pane}", picked=pane == self.pane, data_bad=bool(faults.get(pane)))
            for pane, words in PANES.items()
        ]
        cards, rules, report = (
            h("section", h("h2", PANES[name]), pane, data_pane=name)
            for name, pane in zip(
                PANES, (self._cards(), self._rules(), self._report()), strict=True
            )
        )
        return h(
            "tn-workshop",
            row(
                button("Play it", "play", primary=True),
                self.studio.printer and button("Print it", "print"),
                button("Save it", "save"),
                upload("Open a file", "cards", CARD_FILES, LARGEST_SET),
                button("Start again", "fresh"),
            ),
            file_notices(self.notices),
            h("header", self._headlines(), h("div", tabs, role="group", aria_label="Show")),
            h("div", h("div", cards, rules, cls="tn-design"), report, cls="tn-panes"),
            cls="tn-workshop",
            data_showing=self.pane,
        )

    def _obstacle(self) -> str:
        """Why there are no figures to show, if there are none."""
        if self.bad_cards or self.bad_rules:
            return (
                f"The report follows once the {'cards' if self.bad_cards else 'rules'} are mended."
            )
        return self._no_report or ("" if self.figures else WAIT)

    def _is_stale(self) -> bool:
        return self.design != self._measured

    def _headlines(self) -> Markup:
        if self._obstacle() or not self.figures:
            return h("div", h("p", self._obstacle()), cls="tn-headlines")
        part = 0 if self._is_stale() else self.figures.part
        bar = h("progress", value=f"{part:.2f}", aria_label="The report", hidden=part == 1)
        return h("div", self.figures.headlines, bar, cls="tn-headlines", aria_busy=not part)

    def _report(self) -> Markup:
        if self._obstacle() or not self.figures:
            return h("div", h("p", self._obstacle(), cls="tn-muted"))
        return h("div", self.figures.report, cls="tn-report", aria_busy=self._is_stale())

    def _cards(self) -> list[Markup]:
        return [
            editor.editor(self._text, self._first, self.bad_cards, self._key),
            h("p", self._size),
            row(button("Save the cards as CSV", "csv"), template_buttons()),
        ]

    def _rules(self) -> list[Markup]:
        rules: Keywords = {}
        with suppress(GameError):  # `bad_rules` says why.
            rules = self.design or self.draft.rules()
        fields = drafts.rule_fields(self.spec.name, {k: rules[k] for k in rules.keys() - {"cards"}})
        seats = self.studio.form.seat_labels(fields)
        return [
            h("div", alert(self.bad_rules)),
            h("div", option_fields.controls(self.spec.options, fields, seats), cls="tn-rules"),
            button(
                "Use the printed rules", None, data_printed=True, disabled=not self.draft.chosen
            ),
        ]

    def still(self) -> dict[str, str]:
        return {"text/html": str(editor.still(self.draft))}


class WorkshopBoard(Board):
    @property
    def _draft(self) -> Draft:
        assert isinstance(self.screens[0], Workshop)
        return self.screens[0].draft

    @property
    def cards(self) -> Cards:
        """The set in the tables. While they hold a fault, this raises CardError."""
        return self._draft.cards()

    @property
    def design(self) -> dict[str, Any]:
        """The cards and the rules, as keywords for `new_game` or `analysis.report`."""
        return self._draft.design()


def workshop(game: str, cards: Cards | None = None, **rules: object) -> WorkshopBoard:
    """An editor for a design. Without one it opens on this browser's draft, or the printed game."""
    return shown(WorkshopBoard(Workshop(game, cards, rules)))
