"""One screen at a match: whose view it shows, the curtain, and what a click does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import Look, design_for
from tentacles_nb.boards.html import classes, h, join
from tentacles_nb.boards.match import Match
from tentacles_nb.boards.surface import Frame
from tentacles_nb.core.errors import GameError, IllegalMove

SHORT_LOG = 5


class Remark(NamedTuple):
    text: str
    tone: str = "note"  # Or refusal, or praise.
    rule: str | None = None


class Screen:
    def __init__(self, match: Match, *, remember: bool, log: bool, ending: bool) -> None:
        self.match, self.design = match, design_for(match.game.name)
        self.shows_log, self.shows_ending = log, ending
        self.look = Look(match.names, picks=self.design.no_picks, remember=remember)
        self.remark: Remark | None = None
        self.on_refusal: list[Callable[[IllegalMove], None]] = []
        self.viewer: int | None = None
        self.awaited: int | None = None  # Who should take the device next.
        self._opened: str | None = None  # "log" or "keys"
        self._seat_viewer()
        self.view = match.game.view(self.viewer)
        self._game = match.game

    @property
    def stamp(self) -> str:
        return f"{self.viewer} {self.awaited} {self.view.decision}"

    def click(self, target: str) -> None:
        self.remark = None
        if target in ("log", "keys"):
            self._opened = None if self._opened == target else target
        elif target == "hand-over" and self.awaited is not None:
            self._show(self.awaited if self.viewer is None else None)
        else:
            try:
                self._play(target)
            except IllegalMove as error:
                self.remark = Remark(error.reason, "refusal", error.rule)
                for listener in list(self.on_refusal):
                    listener(error)
            except GameError as error:
                self.remark = Remark(str(error), "refusal")

    def _play(self, target: str) -> None:
        view = self.view
        if self.awaited is not None and self.viewer is None:
            if target not in self.design.anytime:
                self.remark = Remark("First say that you have the device.", "refusal")
                return
            view = self.match.game.view(self.awaited)
        picks, move = self.design.click(view, self.look.picks, target)
        if move is None:
            self.look = self.look._replace(picks=picks, fresh=())
        else:
            assert view.player is not None
            self.match.play(view.player, move, view.decision)

    def _show(self, viewer: int | None) -> None:
        self.viewer = viewer
        self.awaited = None if viewer is not None else self.awaited
        self.view = self.match.game.view(viewer)
        self.look = self._cleared()
        self.remark = self._opened = None

    def _cleared(self) -> Look:
        return Look(self.match.names, picks=self.design.no_picks, remember=self.look.remember)

    def _seat_viewer(self) -> None:
        game, held = self.match.game, self.match.held
        due = [player for player in game.to_act if player in held]
        self.awaited = None
        if len(held) < 2:
            self.viewer = held[0] if held else None
        elif self.viewer in due:
            pass
        elif not self.design.is_private(game.view(None)):
            self.viewer = due[0] if due else self.viewer
        elif due or game.is_over or self.viewer is not None:
            self.awaited = due[0] if due else None
            latest = () if self.viewer is None else self._latest(game.view(self.viewer))
            if not any(e.player == self.viewer and self.design.lingers(e) for e in latest):
                self.viewer = None

    def _latest(self, view: Any) -> tuple[Any, ...]:
        """The events of the latest move, of which there are never many."""
        tail = view.log_since(max(0, view.log_size - 16))
        return tuple(event for event in tail if event.at == self.match.game.moves_made)

    def catch_up(self) -> list[Frame]:
        """Follow the match to its present game. Returns the frames that show the change."""
        earlier, game = self._game, self.match.game
        stamp, picks, viewer = self.stamp, self.look.picks, self.viewer
        self._seat_viewer()
        own_news = self.look.fresh if self.viewer == viewer else ()
        self._game, self.view = game, game.view(self.viewer)
        self.look, self.remark = self._cleared(), None
        if self.stamp == stamp and game.moves_made > earlier.moves_made:
            self.look = self.look._replace(picks=picks)  # A partner's answer spoils no choice.
        if game.setup is not earlier.setup and game.setup != earlier.setup:
            return [self.frame()]
        before = earlier.view(self.viewer)
        news = self.view.log_since(before.log_size) if game is not earlier else own_news
        fresh = tuple(event for event in news if event.at == game.moves_made)
        self.look = self.look._replace(fresh=fresh)
        stages = [
            frame._replace(html=self._page(view, self._bar("", caption)))
            for view, caption, frame in self.design.lead_in(before, self.view, self._full_look())
        ]
        return [*stages, self.frame()._replace(motions=self.design.motions(self.view, self.look))]

    def _full_look(self) -> Look:
        held = self.match.held
        return self.look._replace(
            roles=self.match.roles, anchored=len(held) > 1, playable=bool(held)
        )

    def prompt(self) -> str:
        if self.awaited is None:
            return self.design.prompt(self.view, self._full_look())
        if self.viewer is None:
            return f"Pass the device to {self.look.names[self.awaited]}."
        return f"{self.look.names[self.viewer]}, take a good look. Your turn is over."

    def news(self) -> str:
        """The remark, or else what has just happened."""
        if self.remark:
            return self.remark.text
        return " ".join(self.view.tell(event, self.look.names) for event in self.look.fresh)

    def frame(self) -> Frame:
        view, remark = self.view, self.remark
        latest = () if view.is_over else self.design.headline(self.look.fresh)
        said: object = " ".join(view.tell(event, self.look.names) for event in latest)
        if remark:
            rule = games.rules(view.name).get(remark.rule or "")
            said = join(remark.text, rule and h("span", f"{rule.id} {rule.title}", cls="tn-rule"))
        yours = view.player in view.to_act
        tone = remark.tone if remark else None
        bar = self._bar(self.prompt(), said, classes(tone, yours=yours))
        if view.is_over and self.shows_ending:
            mark = self.match.assisted and h("div", "An assisted game.", cls="tn-muted")
            ending = h("div", self.design.ending(view, self.look.names), mark, cls="tn-ending")
            bar = join(ending, bar if remark else None)
        return Frame(self._page(view, bar))

    def _bar(self, prompt: str, said: object, tone: str = "") -> Markup:
        button = None
        if self.awaited is not None and prompt:
            name = self.look.names[self.awaited]
            label = f"I'm {name}: show my side" if self.viewer is None else "Hide it and pass on"
            button = h("button", label, cls="tn-button lit primary", data_click="hand-over")
        words = h("div", h("div", prompt, cls="tn-prompt"), h("div", said, cls="tn-remark"))
        return h("div", words, button, cls=classes("tn-bar", tone, curtain=button))

    def _page(self, view: Any, bar: Markup) -> Markup:
        return join(
            self.design.draw(view, self._full_look(), bar), self.shows_log and self._log(view)
        )

    def _log(self, view: Any) -> Markup:
        whole, keys = self._opened == "log", self._opened == "keys"
        events = view.log_since(0 if whole else max(0, view.log_size - SHORT_LOG))
        told = [self.design.log_line(view, event, self.look) for event in reversed(events)]
        lines = [h("li", line) for line in told if line]
        general = "Tab and the arrow keys move, and Enter or Space clicks."
        return h(
            "div",
            h(
                "ol",
                lines,
                aria_label="The game so far, latest first",
                tabindex=0 if whole else None,
            ),
            h("button", "Shorter log" if whole else "Whole log", cls="tn-link", data_click="log"),
            h(
                "button",
                "Keyboard",
                cls="tn-link",
                data_click="keys",
                aria_expanded=str(keys).lower(),
            ),
            self.match.assisted and h("span", "Assisted game"),
            keys and h("div", f"{general} {self.design.keys}"),
            cls="tn-log",
        )
