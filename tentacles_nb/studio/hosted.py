"""A game that outlives its page: at a server's table, or else stored in the browser."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from tentacles_nb.boards.match import Match
from tentacles_nb.core.errors import RecordError
from tentacles_nb.files import records
from tentacles_nb.screens.controls import alert, button, row
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Screen
from tentacles_nb.screens.visit import Visit
from tentacles_nb.studio import links, my_games
from tentacles_nb.studio.parts import rematch
from tentacles_nb.studio.playing import Playing
from tentacles_nb.studio.sealing import unseal
from tentacles_nb.studio.tables import (
    HOST,
    ONE_SCREEN,
    PLAY,
    WATCH,
    Link,
    Settings,
    TableError,
    TableVisit,
)

DOWNLOADED = "The file holds every hand, so this now counts as an assisted game."
NOT_HERE = "This browser doesn't hold that game. It is kept where it was played."


def new_game_form(screen: Screen, match: Match, *, apart: bool = False) -> None:
    from tentacles_nb.studio.setup_form import SetupForm

    form = SetupForm(match.game.name, like=match, apart=apart, replacing=screen)
    screen.session.open_screen(form)


class Hosted(Playing):
    assets: tuple[str, ...] = (*Playing.assets, links.STYLES)
    page = PLAY
    owns_address = True

    def __init__(self, match: Match, link: Link | None = None, *, remember: bool = True) -> None:
        super().__init__(match, held=link.held if link else None, remember=remember)
        self.link: Link | None = None
        self.id = ""  # Its name in the browser, if that is where it is stored.
        self.trouble = ""
        self._shows_links = False
        if link:
            self._sit(link)

    @classmethod
    def at(cls, link: Link) -> Screen:
        """The host of a shared game gets its links, and no board until it is over."""
        from tentacles_nb.studio.invitations import Invitations

        table = link.table
        if link.role == HOST and table.settings.shared and not table.match.game.is_over:
            return Invitations(link)
        return cls(table.match, link, remember=link.role not in table.settings.forgetful)

    @classmethod
    def start(cls, match: Match, *, remember: bool = True, known: str = "") -> Self:
        """A new game for one screen."""
        screen = cls(match, remember=remember)
        screen.store(known)
        return screen

    @classmethod
    async def find(cls, visit: Visit, name: str, game: Mapping[str, object]) -> Screen | None:
        """The screen for the game that a browser names. May raise a GameError."""
        if "seat" in game and isinstance(visit, TableVisit):
            return cls.at(await visit.open(str(game["seat"]), name))
        if "seat" in game and visit.shows_widgets:
            from tentacles_nb.studio.jupyter_tables import stored_record

            record, remember = stored_record(id := str(game["seat"]), name)
        elif "id" not in game and "seat" not in game:
            return None
        elif game.get("sealed"):
            id = str(game["id"])
            record, remember = await visit.work(unseal, str(game["sealed"]), name)
        else:
            raise RecordError(NOT_HERE)
        screen = cls(Match.from_record(record), remember=remember)
        screen.id, screen.match.first_move = id, 0
        return screen

    def store(self, known: str = "") -> None:
        """Put the match on the server if there is one that can take it, or else in the browser."""
        if isinstance(self.visit, TableVisit):
            settings = Settings(False, known, frozenset(() if self.remember else (HOST,)))
            try:
                return self._sit(self.visit.store(self.match, self.page, settings))
            except TableError as error:
                self.trouble = f"{error} This browser keeps the game instead."
        self.id = secrets.token_hex(8)
        return None

    def _sit(self, link: Link) -> None:
        self.link = link
        link.table.watchers.append(self._table_changed)

    def _table_changed(self) -> None:
        assert self.link
        with self.session.guarded():
            if self.link.held != self.held:
                self.session.open_screen(self.at(self.link), replacing=self)
            self.changed()

    def _change(self, settings: Settings) -> None:
        assert self.link and isinstance(self.visit, TableVisit)
        self.visit.change(self.link.table, settings)

    def close(self) -> None:
        if self.link:
            self.link.table.watchers.remove(self._table_changed)
        super().close()

    def for_browser(self) -> Mapping[str, object] | None:
        if not self.id:
            return {"seat": self.link.secret} if self.link else None
        game = self.match.game
        scores = game.scores if game.is_over else None
        about = my_games.about(game.name, self.page, self.match.names, game.moves_made, scores)
        return {"id": self.id, "about": about, "sealed": self.sealed()}

    async def reopen(self, game: Mapping[str, object]) -> None:
        screen = await self.find(self.visit, self.spec.name, game)
        if screen:
            self.session.open_screen(screen, replacing=self)
        if isinstance(screen, Playing):
            screen.return_to_bookmark(game)

    @property
    def is_alone(self) -> bool:
        return not self.link or self.link.is_alone

    def press_memory(self) -> None:
        super().press_memory()
        if self.link:
            settings = self.link.table.settings
            others = settings.forgetful - {self.link.role}
            forgetful = others if self.remember else others | {self.link.role}
            with suppress(TableError):  # The next move will say why nothing can be stored.
                self._change(settings._replace(forgetful=forgetful))

    def press_again(self) -> None:
        if self.link:
            return self.run(self._rematch(self.link), awaited=True)
        match = self.match
        again = Match(rematch(match), match.seats, match.names)
        return self.session.open_screen(self.start(again, remember=self.remember), replacing=self)

    async def _rematch(self, link: Link) -> None:
        assert isinstance(self.visit, TableVisit)
        self.session.open_screen(self.at(await self.visit.rematch(link)), replacing=self)

    def press_new(self) -> None:
        new_game_form(self, self.match, apart=bool(self.link and self.link.table.settings.shared))

    def press_links(self) -> None:
        self._shows_links = not self._shows_links

    def press_share(self) -> None:
        assert self.link
        settings = self.link.table.settings
        forgetful = frozenset(() if self.remember else self.link.table.secrets)
        self._change(settings._replace(shared=True, known=ONE_SCREEN, forgetful=forgetful))

    def press_download(self) -> None:
        if not self.view.is_over:
            self.match.assist()
            self.tell_browser()
            self.remark_on(DOWNLOADED)
        self.session.download(self.spec.title, "json", records.dumps(*self.match.record()))

    def may_play_again(self) -> bool:
        return not (self.link and self.link.role == WATCH)

    def above(self) -> object:
        link = self.link
        join_in = button("Join it" if self.held else "Go to it", "again", primary=True)
        invited = link and link.table.settings.shared and link.table.has_rematch
        return [
            h("tn-turn", yours=not self.is_alone and self.viewer in self.view.to_act),
            alert(self.trouble),
            link and links.notices(link),
            row("A new game has begun.", join_in, role="status") if invited else None,
        ]

    def more(self) -> list[object]:
        link, (memory, *notes), over = self.link, super().more(), self.view.is_over
        may_share = link and link.is_alone and self.match.people[1:] and not over
        own_links = None
        if link and self._shows_links and isinstance(self.visit, TableVisit):
            own_links = links.own_links(self.visit, link)
        return [
            row(
                memory,
                button("New game", "new"),
                # A record holds every hand.
                (self.is_alone or over) and button("Download the game", "download"),
            ),
            not self.is_alone and h("tn-sound", data_own=True),
            may_share and button("Give each player their own screen", "share"),
            link
            and button("Links for another device, or to watch", "links", picked=self._shows_links),
            own_links,
            notes,
        ]
