"""A whole game against a bot, in which each rule is pointed out when it first matters."""

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.board import Board, board
from tentacles_nb.boards.html import h
from tentacles_nb.core.protocol import View
from tentacles_nb.course.widget import Lesson, heading
from tentacles_nb.tables.keeping import keep, kept_table

SEED = 11


class Guide(Lesson):
    """Follows a board from the learner's view, so it can give nothing away."""

    def __init__(self, table: Board) -> None:
        self.name = table.game.name
        super().__init__(self.name)
        self.met: list[str] = []
        self._table, self._part = table, games.part(self.name, "course", "guide")
        self._latest = 0  # Where the rules on show begin.
        self._acted = False  # Whether the learner has moved since they appeared.
        self._all = False
        game = table.game.setup.start()
        for player, move in table.game.history:  # What a game met before its page was reloaded.
            self.met = [*dict.fromkeys([*self.met, *self._part.at_stake(game.view(0))])]
            self._latest, game = max(0, len(self.met) - 1), game.play(player, move)
        table.on_change(self._follow)
        self._follow()

    def click(self, target: str) -> None:
        self._all = not self._all
        self._draw()

    def _follow(self) -> None:
        view, history = self._table.view, self._table.game.history
        self._acted |= bool(history) and history[-1][0] == view.player
        new = [rule for rule in dict.fromkeys(self._part.at_stake(view)) if rule not in self.met]
        if new and self._acted:  # A bot's quick moves never push away a rule that is still unread.
            self._latest, self._acted = len(self.met), False
        self.met += new
        self._draw(new)

    def _draw(self, new: list[str] | None = None) -> None:
        view: View = self._table.view
        rules = games.rules(self.name)
        shown = self.met if self._all else self.met[self._latest :]
        stars = self._part.stars(view) if view.is_over else 0
        label = "Only the latest" if self._all else "Every rule so far"
        more = h("button", label, cls="tn-link", data_click="all")
        tips = h("div", [self._tip(id) for id in shown], more, cls="tn-panel tn-tips", tabindex=0)
        top = heading("Your guide", f"{self.name}/guided-game", stars)
        self.show(
            h("div", top, tips, cls="tn-exercise", style="margin-bottom:8px"),
            announce=" ".join(f"{rules[id].title}. {rules[id].text}" for id in new or ()),
        )

    def _tip(self, id: str) -> Markup:
        rule = games.rules(self.name)[id]
        extra = [ruling.text for ruling in rule.rulings[:1] if id in self._part.WITH_RULING]
        words = " ".join([rule.text, *extra])
        return h("p", h("b", rule.title), h("span", id, cls="tn-rule"), " ", words, data_rule=id)


def guided_game(game: str) -> Board:
    """An ordinary board against the greedy bot, with a guide above it."""
    stored = kept_table(game)
    stored = stored if stored and stored.people == (0,) and stored.game.players == 2 else None
    start = stored.game if stored else games.part(game).new_game(seed=SEED)
    table = board(start, ["human", "greedy"], seed=SEED)
    table.match.assisted = bool(stored and stored.assisted)
    table.children = (Guide(table), *table.children)
    keep(table, stored)
    return table
