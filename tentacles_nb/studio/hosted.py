"""A game of the play page: stored if the server keeps games, and perhaps on several screens."""

from contextlib import suppress

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.match import Match
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.files import records
from tentacles_nb.screens.controls import alert, button, row
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Screen, in_notebook
from tentacles_nb.screens.surface import Surface
from tentacles_nb.studio import in_browser, links
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.playing import Playing
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.store import PLAY
from tentacles_nb.tables.stored_game import HOST, WATCH, StoredGame

DOWNLOADED = "The file holds every hand, so this now counts as an assisted game."


def resumed(game: str) -> Screen | None:
    """The game that the page's address names, if it names one. May raise TableError."""
    secret = visit.secret()
    store = None if secret is None else visit.store()
    return seated_at(store.open(secret or "", games.get(game).name)) if store else None


def reopen_game(surface: Surface, game: str) -> None:
    """A game begun on another kind of page comes back on top of it, after a reload."""
    with suppress(TableError):
        if screen := resumed(game):
            surface.open_screen(screen)


def seated_at(stored: StoredGame) -> Screen:
    """The host of a shared game gets its links, and no board."""
    if stored.role == HOST and stored.shared:
        return Invitations(stored)
    return Hosted(Match.resume(stored), remember=stored.remember)


def new_game_form(screen: Screen, match: Match) -> None:
    from tentacles_nb.studio.setup_form import SetupForm

    screen.surface.open_screen(SetupForm(match.game.name, like=match, replacing=screen))


class Invitations(Screen):
    assets = Playing.assets
    way_back = "Back to the links"

    def __init__(self, stored: StoredGame) -> None:
        super().__init__()
        self.stored = stored

    def press_new(self) -> None:
        new_game_form(self, Match.resume(self.stored))

    def draw(self) -> Markup:
        stored = self.stored
        return join(
            links.address(stored), links.invitations(stored), row(button("New game", "new"))
        )


class Hosted(Playing):
    trouble = ""
    page = PLAY
    _watching = _links = False

    def __init__(self, match: Match, *, remember: bool = True) -> None:
        super().__init__(match, remember=remember)
        self.kept_as = in_browser.key(self.spec.name, self.page)

    def moved(self) -> None:
        super().moved()
        self._keep_in_browser()

    def _keep_in_browser(self) -> None:
        # On top of the workshop or a replay, the browser keeps that page's things instead.
        if self.kept_as and hasattr(self, "surface") and self.surface.screens[0] is self:
            self.surface.keep(in_browser.write(self.record(), self.remember))

    def opened(self) -> None:
        super().opened()
        self._keep_in_browser()
        if self.match.stored and in_notebook() and not self._watching:
            self._watching = True
            self.run(self.match.stored.watch(self._changed_elsewhere))

    def _changed_elsewhere(self, trouble: str) -> None:
        stored, game = self.match.stored, self.match.game
        assert stored
        self.trouble = trouble
        if stored.held != self.match.held:
            return self.surface.open_screen(seated_at(stored), replacing=self)
        self.match.catch_up()
        return self.changed() if game is self.match.game else None

    def press_memory(self) -> None:
        super().press_memory()
        self.keep_memory()

    def keep_memory(self) -> None:
        self._keep_in_browser()
        if self.match.stored:
            with suppress(TableError):  # The next move will say why nothing can be stored.
                self.match.stored.remember = self.remember

    def press_again(self) -> None:
        stored, store = self.match.stored, visit.store()
        if not (stored and store):
            return super().press_again()
        rematch = store.rematch(stored, stored.game.setup.reshuffled().start())
        again = type(self)(Match.resume(rematch), remember=self.remember)
        again.keep_memory()
        return self.surface.open_screen(again, replacing=self)

    def press_new(self) -> None:
        new_game_form(self, self.match)

    def press_links(self) -> None:
        self._links = not self._links

    def press_share(self) -> None:
        assert self.match.stored
        self.match.stored.share()
        self._changed_elsewhere("")

    def press_download(self) -> None:
        if not self.view.is_over:
            self.match.assist()
            self._keep_in_browser()
            self.remark_on(DOWNLOADED)
        self.surface.download(self.spec.title, "json", records.dumps(*self.record()))

    def press_choose(self, choice: str) -> None:
        form, player = studio_of(self.spec.name).form, self.viewer or 0
        try:
            self.match.rewrite(lambda game: form.choose(game, player, choice))
        except IllegalMove as error:
            self.remark_on(error.reason, "refusal", error.rule)

    def may_play_again(self) -> bool:
        return not (self.match.stored and self.match.stored.role == WATCH)

    def above(self) -> object:
        stored = self.match.stored
        join_in = button("Join it" if self.match.held else "Watch it", "again", primary=True)
        invited = stored and stored.shared and stored.has_rematch
        return [
            links.address(stored),
            h("tn-turn", yours=self.match.shared and self.viewer in self.view.to_act),
            alert(self.trouble),
            row("A new game has begun.", join_in, role="status") if invited else None,
        ]

    def below(self) -> object:
        if self.viewer is None:
            return None
        choices = studio_of(self.spec.name).form.private_choices(self.match.game, self.viewer)
        return choices and h("div", choices, cls="tn-choices")

    def more(self) -> list[object]:
        stored, (memory, *notes) = self.match.stored, super().more()
        stored = stored if visit.allows_separate_screens() else None
        may_share = stored and stored.role == HOST and stored.people[1:] and not self.view.is_over
        sound = self.match.shared and h("tn-sound", data_own=True)
        closed = self.match.shared and not self.view.is_over  # A record holds every hand.
        return [
            row(
                memory,
                button("New game", "new"),
                not closed and button("Download the game", "download"),
            ),
            links.lifetime(),
            sound,
            notes,
            may_share and button("Give each player their own screen", "share"),
            stored and button("Links for another device, or to watch", "links", picked=self._links),
            links.own_links(stored) if stored and self._links else None,
        ]
