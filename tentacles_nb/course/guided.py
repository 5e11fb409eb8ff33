"""A whole game against a bot, in which each rule is pointed out when it first matters."""

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.asking import with_column
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.protocol import Game
from tentacles_nb.course.exercise_page import ASSETS, NEXT, heading
from tentacles_nb.course.syllabus import Tip, syllabus_of
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Screen
from tentacles_nb.screens.session import shown
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.my_games import my_games
from tentacles_nb.studio.tables import Link

SEED = 11


def guided_game(game: str) -> Board:
    """An ordinary board against the gentlest bot, with a guide that says one thing at a time."""
    spec = games.get(game)
    seats = [HUMAN, next(iter(spec.ladder))]
    return shown(Board(GuidedGame(Match(spec.new_game(seed=SEED), seats, seed=SEED))))


class GuidedGame(Hosted):
    """The guide follows the learner's view, so it can give nothing away."""

    assets = (*Hosted.assets, *ASSETS)
    page = "07-whole-game"

    def __init__(self, match: Match, link: Link | None = None, *, remember: bool = True) -> None:
        super().__init__(match, link, remember=remember)
        self.guide = syllabus_of(self.spec.name).guide
        self._begin()

    @classmethod
    def at(cls, link: Link) -> Screen:
        """The guide follows the learner's view, so no other link may have it."""
        return super().at(link) if link.is_alone and link.held == (0,) else Hosted.at(link)

    @property
    def is_stored(self) -> bool:
        return bool(self.link or self.id)

    def saved(self) -> dict[str, object]:
        return {"stars": f"{self.spec.name}/guided-game"}

    def _begin(self) -> None:
        self.read: list[str] = []  # The tips that the learner has made a move under.
        self.tip: Tip | None = None
        self._guided: Game = self.match.game.setup.start()
        self._choose_tip()
        self._catch_up()

    def _catch_up(self) -> None:
        for player, move in self.match.game.history[self._guided.moves_made :]:
            if player == 0 and self.tip:
                self.read += [] if self.tip.stays else [self.tip.id]
                self.tip = None
            self._guided = self._guided.play(player, move)
            self._choose_tip()

    def _choose_tip(self) -> None:
        """A bot's quick moves never push away a tip that is still true."""
        given = self.guide.tips(self._guided.view(0), self.match.names)
        tips = [tip for tip in given if tip.id not in self.read]
        same = [tip for tip in tips if self.tip and tip.id == self.tip.id]
        self.tip = next(iter(same or tips), None)

    def moved(self) -> None:
        # Not before the learner's first move, or each visit would leave a game behind.
        if not self.is_stored and self.match.latest_move_of(0) is not None:
            self.store()
        super().moved()
        self._catch_up() if self.match.game.moves_made > self._guided.moves_made else self._begin()

    def press_new(self) -> None:
        self.press_again()

    def shown_tip(self) -> Tip | None:
        """In the middle of a move, the board's own prompt says what comes next."""
        is_busy = self.remark or self.overlay.picks != self.design.no_picks
        return None if is_busy or self.view.is_over else self.tip

    def spoken(self) -> str:
        tip = self.shown_tip()
        return f"{super().spoken()} Your guide: {tip.words}" if tip else super().spoken()

    def message(self) -> Markup:
        if not (tip := self.shown_tip()):
            return super().message()
        pointing = {"data_points": tip.at or None, "data_demo": " ".join(tip.demo) or None}
        return self.say(tip.words, "", "guide", tip.rule, data_tip=tip.id, **pointing)

    def around(self, table: Markup) -> Markup:
        """The log and the hints stand under the lesson's words, where there is room."""
        earlier = not self.is_stored and my_games(self.spec.name, page=self.page, unfinished=True)
        tools = h("div", self.tools(), cls="tn-tools")
        main = h("div", table, cls="tn-table"), None if self.design.holds_tools else tools
        side = h("div", self.beside(), cls="tn-side")
        return with_column([earlier, self.above()], main, side, cls=self.style)

    def next_steps(self) -> list[object]:
        stars = heading("Your stars", f"{self.spec.name}/guided-game", self.guide.stars(self.view))
        return [stars, NEXT, super().next_steps()]
