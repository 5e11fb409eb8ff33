"""A whole game against a bot, in which each rule is pointed out when it first matters."""

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.protocol import Game
from tentacles_nb.course.exercise_page import ASSETS, NEXT, heading
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Screen
from tentacles_nb.screens.session import shown
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.my_games import my_games
from tentacles_nb.studio.tables import Link

SEED = 11


def guided_game(game: str) -> Board:
    """An ordinary board against the gentlest bot, with a guide beside it."""
    spec = games.get(game)
    seats = [HUMAN, next(iter(spec.ladder))]
    return shown(Board(GuidedGame(Match(spec.new_game(seed=SEED), seats, seed=SEED))))


class GuidedGame(Hosted):
    """The guide follows the learner's view, so it can give nothing away."""

    assets = (*Hosted.assets, *ASSETS)
    page = "07-whole-game"

    def __init__(self, match: Match, link: Link | None = None, *, remember: bool = True) -> None:
        super().__init__(match, link, remember=remember)
        self.guide, self._every_rule = syllabus_of(self.spec.name).guide, False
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
        self.met: list[str] = []
        self._latest = 0  # Where the rules on show begin.
        self._acted = False  # Whether the learner has moved since they appeared.
        self._guided: Game = self.match.game.setup.start()
        self._meet()
        self._catch_up()

    def _catch_up(self) -> None:
        for player, move in self.match.game.history[self._guided.moves_made :]:
            self._guided, self._acted = self._guided.play(player, move), self._acted or not player
            self._meet()

    def _meet(self) -> None:
        at_stake = dict.fromkeys(self.guide.at_stake(self._guided.view(0)))
        self._new = [rule for rule in at_stake if rule not in self.met]
        if self._new and self._acted:  # A bot's quick moves never push away an unread rule.
            self._latest, self._acted = len(self.met), False
        self.met += self._new

    def moved(self) -> None:
        # Not before the learner's first move, or each visit would leave a game behind.
        if not self.is_stored and self.match.latest_move_of(0) is not None:
            self.store()
        super().moved()
        self._catch_up() if self.match.game.moves_made > self._guided.moves_made else self._begin()

    def press_rules(self) -> None:
        self._every_rule = not self._every_rule

    def press_new(self) -> None:
        self.press_again()

    def spoken(self) -> str:
        rules = [self.spec.rules[id] for id in self._new]
        return " ".join([super().spoken(), *(f"{rule.title}. {rule.text}" for rule in rules)])

    def below(self) -> object:
        return None

    def above(self) -> object:
        stars = self.guide.stars(self.view) if self.view.is_over else 0
        tips = map(self._tip, self.met[0 if self._every_rule else self._latest :])
        label = "Only the latest" if self._every_rule else "Every rule so far"
        top = heading("Your guide", f"{self.spec.name}/guided-game", stars)
        guide = h("div", top, tips, button(label, "rules", "tn-link"), cls="tn-tips", tabindex=0)
        earlier = not self.is_stored and my_games(self.spec.name, page=self.page, unfinished=True)
        return [h("div", earlier), guide, super().above()]

    def tools(self) -> object:
        return [self.view.is_over and NEXT, super().tools()]

    def _tip(self, id: str) -> Markup:
        rule = self.spec.rules[id]
        extra = [ruling.text for ruling in rule.rulings[:1] if id in self.guide.with_ruling]
        words = " ".join([rule.text, *extra])
        return h("p", h("b", rule.title), h("span", id, cls="tn-rule"), " ", words, data_rule=id)
