"""Setting up a position: the reef, a tray of every critter, and the ways on from there."""

from collections.abc import Mapping
from copy import deepcopy

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.design import picture
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.fields import LONGEST_NAME, tidy
from tentacles_nb.reef.board import art
from tentacles_nb.reef.editor import drawing
from tentacles_nb.reef.editor.desk import STORAGE_KEY, Desk
from tentacles_nb.reef.editor.draft import HAND, Draft
from tentacles_nb.reef.editor.exercises import SEED, Sketch, lesson_file
from tentacles_nb.reef.editor.recording import Recording
from tentacles_nb.screens.controls import alert, button, row, select, text_field
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields, Frame, Scene, Screen
from tentacles_nb.screens.session import shown
from tentacles_nb.studio import my_games
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.tables import FILE


def position_page() -> Board:
    """Set up a position, then play on from it, ask the coach, or make an exercise of it."""
    return shown(Board(PositionEditor()))


class PlayingOn(Hosted):
    def moved(self) -> None:
        # Not before the first move, or each question to the coach would leave a game behind.
        if not (self.link or self.id):
            self.store(FILE)
        super().moved()


class PositionEditor(Screen):
    assets = ("reef/board/board.css", art.SPRITE, drawing.STYLES, *my_games.ASSETS)
    label = "<Reef Friends: set up a position>"
    storage_key = STORAGE_KEY
    way_back = "Back to the position"

    def __init__(self) -> None:
        super().__init__()
        self.spec, self.desk = games.get("reef"), Desk()
        self.chosen, self.rival = "a1", next(iter(self.spec.ladder))
        self.said = self.refusal = ""
        self._visits = 0  # To the lesson, which is brought into view for each.
        self._undone: Desk | None = None  # From before the latest thing that took work away.

    @property
    def draft(self) -> Draft:
        return self.desk.sketch.draft

    def restore(self, stored: str) -> None:
        self.desk = Desk.loads(stored)

    async def reopen(self, game: Mapping[str, object]) -> None:
        if screen := await Hosted.find(self.visit, self.spec.name, game):
            self.session.open_screen(screen)

    def uncovered(self) -> None:
        super().uncovered()
        self.said = self.desk.news

    def click(self, target: str) -> None:
        self.said, self.refusal, self.desk.news, undone = "", "", "", self._undone
        try:
            super().click(target)
        except GameError as error:
            self.refusal = str(error)
        if self._undone is undone:
            self._undone = None
        self.session.store(self.desk.dumps())

    def edit(self, fields: Fields) -> None:
        self.draft.edit(fields)
        self.desk.title = tidy(fields.get("lesson", self.desk.title))[:LONGEST_NAME]
        self.rival = fields["rival"] if fields.get("rival") in self.spec.ladder else self.rival
        self.chosen = self.chosen if self.chosen in (*self.draft.spots, *HAND) else "a1"
        self.session.store(self.desk.dumps())

    def press_place(self, place: str) -> None:
        self.chosen = place

    def press_put(self, word: str) -> None:
        """The choice moves on, so that a real table is copied with one tap for each card."""
        places = (*self.draft.spots, *HAND)
        self.draft.put(self.chosen, word)
        self.said = drawing.told(self.draft, self.chosen)
        self.chosen = places[(places.index(self.chosen) + 1) % len(places)]

    def press_look(self, look: str) -> None:
        if self.chosen in HAND or not self.draft.critter(self.chosen):
            raise GameError("First tap a critter in the reef, and then say what you know of it.")
        self.draft.looks[self.chosen] = look
        self.said = drawing.told(self.draft, self.chosen)

    def press_clear(self) -> None:
        self._undone, self.chosen = deepcopy(self.desk), "a1"
        self.desk.sketch = Sketch(Draft(form=self.draft.form))

    def press_undo(self) -> None:
        self.desk = self._undone or self.desk

    def press_play(self) -> PlayingOn:
        game = self.draft.game(None)
        match = Match(game, [HUMAN, *[self.rival] * (game.players - 1)])
        match.assisted = True
        self.session.open_screen(playing := PlayingOn(match))
        return playing

    def press_coach(self) -> None:
        self.press_play().press_hint()

    def press_solve(self) -> None:
        self.session.open_screen(Recording(self.desk))

    def press_lesson(self) -> None:
        self._visits += 1

    def press_change(self, at: str) -> None:
        self._undone, self.chosen = deepcopy(self.desk), "a1"
        self.desk.sketch = deepcopy(self.desk.lesson[int(at)])
        self.press_solve()

    def press_remove(self, at: str) -> None:
        self._undone = deepcopy(self.desk)
        del self.desk.lesson[int(at)]

    def press_download(self) -> None:
        async def download(title: str) -> None:
            text = await self.visit.work(lesson_file, title, self.desk.lesson)
            self.session.download(title, "toml", text)

        self.run(download(self.desk.title or Desk.title), awaited=True)

    def _impossible(self) -> str:
        try:
            self.draft.game(SEED)
        except GameError as error:
            return str(error)
        return ""

    def draw(self) -> Scene:
        draft, impossible = self.draft, self._impossible()
        undo = self._undone and button("Undo", "undo")
        ways = [
            button("Play on from here", "play", primary=True, lit=not impossible),
            button("Ask the coach", "coach", lit=not impossible),
            button("Make an exercise", "solve", lit=not impossible),
        ]
        rival = draft.players > 1 and select("rival", "Play against", self.spec.ladder, self.rival)
        side = h(
            "form",
            h("div", alert(impossible)),
            h("div", ways, cls="rf-ways"),
            row(rival, button("Clear the table", "clear"), undo),
            drawing.settings(draft, self.spec.player_names),
            self._lesson(),
        )
        refusal = self.refusal * (self.refusal != impossible)
        table = drawing.table(draft, self.chosen, refusal)
        news = self.desk.news and [self.desk.news, button("Go to the lesson", "lesson")]
        body = h("div", h("div", news, cls="rf-news"), table, side, cls="rf-editor")
        stamp = str(len(self.desk.lesson))  # A second press must not remove the next exercise.
        return Scene([Frame(body)], self.refusal or self.said, stamp)

    def _lesson(self) -> Markup | None:
        lines = [
            h(
                "li",
                h("b", title),
                button("Change", f"change:{at}", aria_label=f"Change {title}"),
                button("Remove", f"remove:{at}", aria_label=f"Remove {title}"),
            )
            for at, title in enumerate(each.words["title"] for each in self.desk.lesson)
        ]
        if not lines:
            return None
        return h(
            "section",
            h("h2", "Your lesson"),
            text_field("lesson", "Its title", self.desk.title, maxlength=LONGEST_NAME),
            h("ol", lines),
            button("Download the exercise file", "download", primary=True),
            h("p", "Put the file in your course's folder, and it is a lesson.", cls="tn-muted"),
            cls="rf-lesson",
            data_reveal=self._visits or None,
        )

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": picture(self.draft.game(SEED).view(0))}
