"""The screen of a shared table's host: its links, and no hand."""

from markupsafe import Markup

from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Screen
from tentacles_nb.studio import links
from tentacles_nb.studio.hosted import Hosted, new_game_form
from tentacles_nb.studio.tables import ONE_SCREEN, Link, TableVisit


class Invitations(Screen):
    assets = Hosted.assets
    way_back = "Back to the links"
    owns_address = True
    visit: TableVisit

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link, self.table = link, link.table
        self.table.watchers.append(self._table_changed)

    def opened(self) -> None:
        self.session.send({"game": {"seat": self.link.secret}})

    uncovered = opened

    def _table_changed(self) -> None:
        with self.session.guarded():
            if not self.table.settings.shared:
                self.session.open_screen(Hosted.at(self.link), replacing=self)
            elif self.table.has_rematch:
                self.run(self._follow_rematch())
            self.changed()

    async def _follow_rematch(self) -> None:
        self.session.open_screen(Invitations(await self.visit.rematch(self.link)), replacing=self)

    def press_new(self) -> None:
        new_game_form(self, self.table.match, apart=True)

    def press_together(self) -> None:
        self.visit.change(self.table, self.table.settings._replace(shared=False, known=ONE_SCREEN))

    def close(self) -> None:
        self.table.watchers.remove(self._table_changed)
        super().close()

    def draw(self) -> Markup:
        ways = button("New game", "new"), button("Play at this one screen instead", "together")
        return h("div", links.invitations(self.visit, self.link), row(ways), cls="tn-links")
