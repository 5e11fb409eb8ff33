"""The card workshop: edit a set, see what it does to the scores, and play with it."""

from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards import transfer
from tentacles_nb.boards.html import classes, h
from tentacles_nb.boards.surface import Surface
from tentacles_nb.core.errors import CardError, GameError, SetupError
from tentacles_nb.core.words import quoted
from tentacles_nb.files.cards import KINDS
from tentacles_nb.studio.editor import Editor
from tentacles_nb.studio.parts import button, resume_below, row, show_below
from tentacles_nb.tables.page import play_page

_WAIT = "Playing the games. The very first time, this takes up to half a minute."


class Workshop(widgets.VBox):  # type: ignore[misc]
    """`cards` is the set in the tables. While they hold a fault, it raises CardError."""

    def __init__(self, game: str, cards: Any = None) -> None:
        self._game, self._extras = game, games.part(game, "studio")
        self._fresh = files.read_cards(files.template(game, "toml"))
        if cards is not None and getattr(cards, "game", None) != game:
            raise SetupError(f"cards must be {games.title(game)} cards, not {quoted(cards)}.")
        kept_as = "" if cards else f"tentacles-nb.workshop.1.{game}"
        self._editor = Editor(cards or self._fresh, kept_as)
        # The games wait for a browser to look, so a page loads without numba.
        self._surface = Surface(self._choose_trial, on_open=self.refresh)
        self._trial, self._result = 0, Markup()
        self._below = widgets.VBox()
        guard = self._surface.guarded
        bringing = row(
            transfer.upload_cards(game, self._editor.fill, "Open a file of cards"),
            *[transfer.download_template(game, kind) for kind in KINDS],
            button("Start again", lambda: self._editor.fill(self._fresh), guard),
        )
        taking = row(
            button("Play with these cards", self.play, guard, primary=True),
            *map(self._download, KINDS),
        )
        panes = widgets.Box([self._editor, self._surface], _dom_classes=["tn-workshop"])
        super().__init__([bringing, panes, taking, self._below], _dom_classes=["tn-board"])
        self._editor.observe(lambda _: self.refresh(), "draft")
        self._draw(_WAIT)
        resume_below(self._below, game)

    @property
    def cards(self) -> Any:
        return self._editor.read()

    def refresh(self) -> None:
        """Check the tables, and play the games again."""
        with self._surface.guarded():
            try:
                cards = self.cards
            except CardError as error:
                self._editor.fault = str(error)
                self._draw("The scores will follow once the cards are mended.")
                return
            self._editor.fault = ""
            if not self._result:
                self._draw(_WAIT)
            from tentacles_nb.studio.spread import compare

            try:
                self._result = compare(cards, self._trial)
            except GameError as error:
                self._draw(str(error))
            else:
                self._draw(size=f"Your set has {self._extras.size(cards)}.")

    def play(self) -> None:
        cards, page = self.cards, play_page(self._game)
        page.offer(cards)
        show_below(self._below, f"Play with {cards.name}", page)

    def _download(self, kind: str) -> transfer.Download:
        def make() -> tuple[str, bytes]:
            cards = self.cards
            return transfer.file_name(cards.name, kind), files.write_cards(cards, kind)

        return transfer.Download(f"Save as {kind.upper()}", make)

    def _choose_trial(self, target: str) -> None:
        self._trial = [label for label, _, _ in self._extras.TRIALS].index(target)
        self.refresh()

    def _draw(self, hindrance: str = "", size: str = "") -> None:
        trials = [
            h(
                "button",
                label,
                cls=classes("tn-button lit", picked=trial == self._trial),
                aria_pressed=str(trial == self._trial).lower(),
                data_click=label,
            )
            for trial, (label, _, _) in enumerate(self._extras.TRIALS)
        ]
        body = h("p", hindrance, cls="tn-panel") if hindrance else [self._result, h("p", size)]
        choices = h("div", trials, cls="tn-row", role="group", aria_label="Who plays")
        self._surface.show(h("div", choices, body, cls="tn-spread"))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": str(self._editor.still())}

    def __repr__(self) -> str:
        return f"<{games.title(self._game)} card workshop>"


def workshop(game: str, cards: Any = None) -> Workshop:
    """An editor for `cards`. Without them it opens on this browser's draft, or the house cards."""
    return Workshop(game, cards)
