"""A whole game against a bot, in which each rule is pointed out when it first matters."""

from contextlib import suppress

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Game
from tentacles_nb.course.exercise_page import ASSETS, NEXT, heading
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h
from tentacles_nb.studio import in_browser
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError

SEED = 11


def guided_game(game: str) -> Board:
    """An ordinary board against the gentlest bot, with a guide beside it."""
    spec = games.get(game)
    with suppress(TableError):
        if (secret := visit.secret()) and (store := visit.store()):
            stored = store.open(secret, spec.name)
            if stored.held == stored.people == (0,) and not stored.shared:
                return Board(GuidedGame(Match.resume(stored), remember=stored.remember))
    seats = [HUMAN, next(iter(spec.ladder))]
    return Board(GuidedGame(Match(spec.new_game(seed=SEED), seats, seed=SEED)))


class GuidedGame(Hosted):
    """The guide follows the learner's view, so it can give nothing away."""

    assets = (*Hosted.assets, *ASSETS)
    page = "07-whole-game"

    def __init__(self, match: Match, *, remember: bool = True) -> None:
        super().__init__(match, remember=remember)
        self.guide, self._every_rule = syllabus_of(self.spec.name).guide, False
        self._begin()

    def restore(self, kept: str) -> None:
        with suppress(GameError):
            match, remember = in_browser.read(kept, self.spec.name)
            self.surface.open_screen(GuidedGame(match, remember=remember), replacing=self)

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
        super().moved()
        match = self.match
        self._catch_up() if match.game.moves_made > self._guided.moves_made else self._begin()
        if match.game.moves_made and not (match.stored or self.trouble):
            try:  # Not before the first move, or each visit would leave a game behind.
                if store := visit.store():
                    match.store_in(store, page=self.page)
                    self.keep_memory()
                    self.opened()
            except TableError as error:
                self.trouble = f"This game is not being kept. {error}"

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
        return [guide, super().above()]

    def tools(self) -> object:
        return [self.view.is_over and NEXT, super().tools()]

    def _tip(self, id: str) -> Markup:
        rule = self.spec.rules[id]
        extra = [ruling.text for ruling in rule.rulings[:1] if id in self.guide.with_ruling]
        words = " ".join([rule.text, *extra])
        return h("p", h("b", rule.title), h("span", id, cls="tn-rule"), " ", words, data_rule=id)
