"""One link's stay at a table: what its page shows, kept in step with the store."""

import asyncio
from collections.abc import Callable

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import h, join
from tentacles_nb.tables import links
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.match import StoredMatch
from tentacles_nb.tables.table import HOST, Table

POLL_SECONDS = 0.025
RETRY_SECONDS = 1.0
SHARE, REMATCH = "share", "rematch"


class Sitting:
    """`match` is None for the host of a shared table, who gets the links and no board."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._was_shared = table.shared
        inviting = table.role == HOST and table.shared
        self.match = None if inviting else StoredMatch(table)
        self._own_rules = games.part(table.game.name, "tables")
        self._task: asyncio.Task[None] | None = None

    def links(self) -> Markup:
        table = self.table
        if self.match is None:
            return links.invitations(table)
        can_share = table.role == HOST and len(table.people) > 1
        share = can_share and h("button", "Give each player their own screen", data_do=SHARE)
        return join(share, links.own_links(table))

    def private_choices(self) -> Markup:
        """What the game lets this seat settle before it begins, which the host must not see."""
        table = self.table
        if not (table.shared and table.held):
            return Markup()
        return join(self._own_rules.private_choices(table.game.view(table.held[0])))

    def invitation(self) -> Markup:
        if not (self.table.shared and self.table.has_rematch and self.match):
            return Markup()
        label = "Join it" if self.table.held else "Watch it"
        return h("p", "A new game has begun. ", h("button", label, data_do=REMATCH), role="status")

    def choose(self, choice: str) -> None:
        if self.match and self.private_choices():
            player = self.table.held[0]
            self.match.rewrite(lambda game: self._own_rules.choose(game, player, choice))

    def follow(self, on_shared: Callable[[], None], on_trouble: Callable[[str], None]) -> None:
        """Watch for other screens' moves until `leave`.

        `on_trouble` gets "" once trouble has passed, and when a rematch is dealt.
        """
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # Outside a kernel no browser is waiting.
            return
        self._task = loop.create_task(self._poll(on_shared, on_trouble))

    def leave(self) -> None:
        if self._task:
            self._task.cancel()

    async def _poll(self, on_shared: Callable[[], None], on_trouble: Callable[[str], None]) -> None:
        troubled = False
        while self.match and self.table.shared == self._was_shared:
            await asyncio.sleep(RETRY_SECONDS if troubled else POLL_SECONDS)
            had_rematch = self.table.has_rematch
            try:
                self.match.refresh()
            except TableError as error:
                troubled = True
                on_trouble(str(error))
            else:
                if troubled or had_rematch != self.table.has_rematch:
                    on_trouble("")
                troubled = False
        if self.match:
            on_shared()
