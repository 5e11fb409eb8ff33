"""A game being played: its table, with the tools, the log and the end screen round it."""

import asyncio
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.match import Match
from tentacles_nb.boards.pacing import PACE
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.coach.hint_panel import HintPanel
from tentacles_nb.coach.simple_hint import SimpleHint
from tentacles_nb.core import browser
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import rewind
from tentacles_nb.screens.controls import button, row, tool
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio import bookmarks, my_games
from tentacles_nb.studio.parts import rematch, studio_of
from tentacles_nb.studio.sealing import seal, unseal

TAKEN_BACK = "Your last move is taken back, so this now counts as an assisted game."
UNSEALABLE = "The data folder can't be written, so this game won't survive a reload."
SHORT_LOG = 5
KEYS = "Tab and the arrow keys move, and Enter or Space clicks."


class Playing(Presenter):
    assets: tuple[str, ...] = ("coach/coach.css", "studio/play.js", *my_games.ASSETS)
    style = "tn-playing"
    way_back = "Back to the game"

    def __init__(
        self,
        match: Match,
        *,
        held: Sequence[int] | None = None,
        remember: bool = True,
        pace: float = PACE,
    ) -> None:
        super().__init__(match, held=held, remember=remember, pace=pace)
        self.hint: HintPanel | SimpleHint | None = None
        self._whole_log = self._is_open = False
        self._outlives_reload = False  # Only a page of the app asks for that.
        self._told: Mapping[str, object] | None = None

    def opened(self) -> None:
        super().opened()
        self._is_open = True
        self.uncovered()

    def uncovered(self) -> None:
        self._told = None
        self.tell_browser()
        bookmarks.remove(self)

    def moved(self) -> None:
        if self.hint:
            self.hint.follow()
        self.tell_browser()

    def tell_browser(self) -> None:
        """Give it what it needs to bring this game back."""
        try:
            game = self.for_browser() if self._is_open else None
        except OSError:
            return self.session.send({"trouble": UNSEALABLE})
        if game != self._told:
            self._told = game
            self.session.send({"game": game})
        return None

    def for_browser(self) -> Mapping[str, object] | None:
        return {"sealed": self.sealed()} if self._outlives_reload else None

    def sealed(self) -> str:
        return seal(self.match.record(), self.remember)

    async def reopen(self, game: Mapping[str, object]) -> None:
        self._outlives_reload = games.has(self.spec.name, "formats")
        if "sealed" in game:
            record, remember = await self.visit.work(unseal, str(game["sealed"]), self.spec.name)
            if record.game.players == self.match.game.players:
                self.remember, self.match.assisted = remember, record.assisted
                self.match.update(record.game)
        self.return_to_bookmark(game)

    def return_to_bookmark(self, stored: Mapping[str, object]) -> None:
        """Only to what the end screen offers, since a browser may hand back anything."""
        bookmark = bookmarks.found(stored, self.match.game) if self.view.is_over else {}
        if bookmark.get("page") == "replay":
            self.press_replay(bookmark)
        elif bookmark.get("page") == "review" and self.is_coached:
            self.press_review()

    @property
    def is_alone(self) -> bool:
        """Whether no other screen holds a seat."""
        return True

    @property
    def allows_undo(self) -> bool:
        """Between people an undo would hand back what it revealed, so only one may be playing."""
        return self.is_alone and len(self.match.people) == len(self.held) == 1

    def press_hint(self, choice: str = "") -> None:
        self.hint = self.hint or (SimpleHint if browser.IN_BROWSER else HintPanel)(self)
        self.hint.choose(choice) if choice else self.hint.ask()

    def press_undo(self) -> None:
        self.run(self._undo(), awaited=True)

    async def _undo(self) -> None:
        game, at = self.match.game, self.match.latest_move_of(self.held[0])
        if at is None:
            return self.remark_on("You have no move to take back yet.")
        self.match.replace(await asyncio.to_thread(rewind, game, at), assisted=True)
        return self.remark_on(TAKEN_BACK)

    def press_memory(self) -> None:
        self.remember = not self.remember
        self.tell_browser()

    def press_log(self) -> None:
        self._whole_log = not self._whole_log

    def press_again(self) -> None:
        self.match.assisted, self.match.first_move = False, 0
        self.match.update(rematch(self.match))

    def press_choose(self, choice: str) -> None:
        form, player = studio_of(self.spec.name).form, self.viewer or 0
        try:
            self.match.replace(form.choose(self.match.game, player, choice))
        except IllegalMove as error:
            self.remark_on(error.reason, "refusal", error.rule)

    def press_review(self) -> None:
        from tentacles_nb.coach.review_page import ReviewPage

        match = self.match
        self.session.open_screen(ReviewPage(match.game, self.held[0], match.names, self.held))
        bookmarks.place(self, match.game, "review")

    def press_replay(self, bookmark: Mapping[str, object] = {}) -> None:
        from tentacles_nb.studio.viewer import Replay

        viewer = Replay(self.match.record(), self.viewer)
        viewer.return_to(bookmark)
        self.session.open_screen(viewer)

    def message(self) -> Markup:
        if not self.view.is_over:
            return super().message()
        return join(self.ending(row(self.next_steps())), self.remark and super().message())

    @property
    def is_coached(self) -> bool:
        return bool(self.held) and games.has(self.spec.name, "coach")

    def next_steps(self) -> list[object]:
        """What the end screen offers."""
        review = "Review our game" if self.held[1:] else "Review my game"
        return [
            self.may_play_again() and button("Play again", "again", primary=True),
            self.is_coached and not browser.IN_BROWSER and button(review, "review"),
            games.has(self.spec.name, "board.studio") and button("Watch the replay", "replay"),
        ]

    def below(self) -> object:
        if self.viewer is None or not games.has(self.spec.name, "board.studio"):
            return None
        choices = studio_of(self.spec.name).form.private_choices(self.match.game, self.viewer)
        return choices and h("div", choices, cls="tn-choices")

    def tools(self) -> object:
        return None if self.design.holds_tools else self.held_tools()

    def held_tools(self) -> Markup:
        recap = "Replay all since your last turn"
        return join(
            tool("More", None, "tn-more", data_opens="more", aria_expanded=False),
            self.is_coached and not self.view.is_over and tool("Hint", "hint", "tn-hint"),
            self.allows_undo and tool("Undo", "undo", "tn-undo"),
            bool(self.overlay.since) and tool("Replay", "recap", "tn-recap", aria_label=recap),
        )

    def may_play_again(self) -> bool:
        return True

    def more(self) -> list[object]:
        """What the More button unfolds."""
        remembers = self.design.uses_memory and self.held and not self.view.is_over
        memory = remembers and button("Remember for me", "memory", picked=self.remember)
        no_coach = browser.IN_BROWSER and h("p", browser.elsewhere("fuller hints, and reviews"))
        return [memory or None, no_coach, h("p", f"{KEYS} {self.design.keys}", cls="tn-muted")]

    def log(self) -> Markup:
        start = 0 if self._whole_log else max(0, self.view.log_size - SHORT_LOG)
        lines = [h("li", line) for line in self.log_lines(reversed(self.view.log_since(start)))]
        return h(
            "div",
            h("ol", lines, aria_label="The game so far, latest first"),
            button("Shorter log" if self._whole_log else "Whole log", "log", "tn-link"),
            self.match.assisted and h("span", "Assisted game"),
            cls="tn-log",
        )

    def beside(self) -> object:
        more = h("div", self.more(), cls="tn-more tn-panel", data_opened_by="more", tabindex=-1)
        return [more, self.hint and self.hint.draw(), self.log()]
