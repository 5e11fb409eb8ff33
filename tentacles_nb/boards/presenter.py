"""A match on a screen: from its view to frames, and from clicks to its moves."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from statistics import median_low

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards import recap
from tentacles_nb.boards.bar import Remark, bar, hand_over, rule_button, whole_rule
from tentacles_nb.boards.curtain import Curtain
from tentacles_nb.boards.design import Overlay, design_of, recent
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.boards.pacing import PACE
from tentacles_nb.boards.reel import Reel
from tentacles_nb.bots.shipped import name_and_memory
from tentacles_nb.core.errors import GameError, IllegalMove
from tentacles_nb.core.protocol import Event, Game, Move, View
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.screen import Frame, Scene, Screen

TIME_TO_LOOK = 1.6
DRAWN_BEAT = 0.25  # Seconds for each of the moves that one drag makes.
ASSETS = ("boards/board.css", "boards/icons.svg", "boards/gestures.js", "boards/pointing.js")


class Presenter(Screen):
    """Play, lessons, puzzles and replays each put their own things `around` its table."""

    hidden: frozenset[str] = frozenset()
    style = ""  # Classes for its HTML.

    def __init__(
        self,
        match: Match,
        *,
        held: Sequence[int] | None = None,
        remember: bool = True,
        pace: float = PACE,
    ) -> None:
        super().__init__()
        self.spec, self.remember, self.pace = games.get(match.game.name), remember, pace
        self.design = design = design_of(self.spec.name)
        self.label = f"<{self.spec.title} board>"
        self.assets = (*ASSETS, design.css, design.sprite, *design.scripts, *self.assets)
        self.anytime = (*design.anytime, "dismiss", "recap")
        self.listeners: list[Callable[[], None]] = []
        self.lay(match, held)

    def lay(self, match: Match, held: Sequence[int] | None = None) -> None:
        """Put this match on the table, in place of any other, to play the seats `held`."""
        self.match, self._game = match, match.game
        self.notice = ""  # It replaces the prompt, and the table is then only to look at.
        self.open_rule = ""  # The one whose whole text is shown.
        self.curtain = Curtain(self.design, match.held if held is None else held)
        self.curtain.follow(match.game)
        self._reel = Reel(self._table)
        self._dismissed: dict[int | None, int] = {}  # By viewer: the last move that they took in.
        self._clear()
        match.listeners.append(self._hear)

    @property
    def held(self) -> tuple[int, ...]:
        return self.curtain.held

    @property
    def viewer(self) -> int | None:
        return self.curtain.viewer

    def around(self, table: Markup) -> Markup:
        """What must be in view together, and then what stands beside or below it."""
        main = h(
            "div",
            h("div", self.above(), cls="tn-above"),
            h("div", table, self.below(), cls="tn-table"),
            h("div", self.tools(), cls="tn-tools"),
            cls="tn-main",
        )
        return h("div", main, h("div", self.beside(), cls="tn-side"), cls=f"tn-play {self.style}")

    def meanwhile(self, table: Markup) -> Markup:
        """As `around`, for a frame on the way to the present one."""
        return self.around(table)

    def above(self) -> object:
        return None

    def below(self) -> object:
        return None

    def tools(self) -> object:
        return None

    def held_tools(self) -> Markup:
        """Those that stand among the table's own buttons, if its design `holds_tools`."""
        return Markup()

    def beside(self) -> object:
        return None

    def moved(self) -> None:
        """The game has changed, or whose side is shown."""

    def seen(self) -> View:
        """The view to show: a spectator's while the curtain is down."""
        return self.match.game.view(self.viewer)

    def remark_on(self, text: str, tone: str = "note", rule: str | None = None) -> None:
        """Say something on the table, until the next click or move."""
        self.remark: Remark | None = Remark(text, tone, rule)
        self.changed()

    def mark(self, moves: Iterable[Move | str] = (), heat: Mapping[str, float] = {}) -> None:
        """Point at what makes these moves, and label and shade spots, until the next move."""
        moves = list(moves)
        # Only the spots that stand out are shaded, and a tiny lead faintly.
        usual = median_low(heat.values() or [0])
        span = max(max(heat.values(), default=0) - usual, 1)
        self.overlay: Overlay[Event, object] = self.overlay._replace(
            marked=frozenset(t for move in moves for t in self.design.clicks(self.view, move)),
            demo=self.design.drag_for(self.view, moves) if len(moves) == 1 else (),
            labels={spot: f"{value:.1f}" for spot, value in heat.items()},
            heat={spot: max(0, value - usual) / span for spot, value in heat.items()},
        )
        self.changed()

    def hold(self, seconds: float) -> None:
        """Show the table as it stands for this long, before what happens next."""
        self._reel.hold(seconds)

    def jump(self, game: Game, events: Sequence[Event], moving: bool) -> None:
        """Show any position of the match's game, with these as its latest events."""
        self.match.game = self._game = game
        self._clear()
        self.overlay = self.overlay._replace(fresh=tuple(events), since=(), looking=())
        self._reel = Reel(self._table)
        self._reel.move(self.design.motions(self.view, events) if moving else ())

    def opened(self) -> None:
        self.match.pacer.wake(self)

    def close(self) -> None:
        if self._hear in self.match.listeners:
            self.match.listeners.remove(self._hear)
        self.match.pacer.leave(self)
        super().close()

    def click(self, target: str) -> None:
        super().click(target)
        self.match.pacer.wake(self)

    def press_hand_over(self) -> None:
        if self.curtain.awaited is not None:
            self.press_dismiss()
            self.curtain.hand_over()
            self._clear()
            self._tell()

    def press_dismiss(self) -> None:
        self._dismissed[self.viewer] = self.match.game.moves_made
        self.overlay = self.overlay._replace(looking=(), fresh=())

    def press_rule(self, id: str) -> None:
        self.open_rule = "" if self.open_rule == id else id

    def press_recap(self) -> None:
        self.run(self._recap(), awaited=True)

    async def _recap(self) -> None:
        game, viewer, since = self.match.game, self.viewer, self.overlay.since
        if not since:
            return
        start = since[0].at - 1
        views = await asyncio.to_thread(recap.views_of, game, viewer, start, since[-1].at)
        if viewer != self.viewer:
            return
        frames = list(recap.frames(self.design, views, start, self._overlay()))
        self._reel.before_change()
        for frame in frames:
            self._reel.add(frame)
        self._recapped = " ".join(self.log_lines(since))
        self.match.pacer.rest(sum(frame.pause for frame in frames))
        self.changed()

    def press(self, target: str) -> None:
        with self._refusals():
            self._play(target)

    def drag(self, path: Sequence[str]) -> None:
        """Click what the drag stands for. One that is refused leaves nothing picked."""
        with self._refusals():
            made, viewer = self.match.game.moves_made, self.viewer
            for target in self.design.dragged(self.view, self.overlay.picks, path):
                if self.match.game.moves_made > made:
                    if not self._is_lit(target) or viewer != self.viewer:
                        break
                    self.hold(DRAWN_BEAT)
                self._play(target)
        if self.remark and self.remark.tone == "refusal":
            self.overlay = self.overlay._replace(picks=self.design.no_picks)
        self.match.pacer.wake(self)

    def _is_lit(self, target: str) -> bool:
        try:
            self.design.touch(self.view, self._overlay(), target)
        except IllegalMove:
            return False
        return not self.notice

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as error:
            self.remark = Remark(error.reason, "refusal", error.rule)
        except GameError as error:
            self.remark = Remark(str(error), "refusal")

    def _play(self, target: str) -> None:
        if self.notice:
            return None
        view, held, self.remark, self.open_rule = self.view, self.held, None, ""
        anytime = target in self.design.anytime
        if (
            anytime
            and held[1:]
            and (self.curtain.awaited is not None or not self.design.is_private(view))
        ):
            return self.match.play(held[0], self.design.anytime[target])
        if self.curtain.is_down:
            raise GameError("First say that you have the device.")
        picks, move = self.design.touch(view, self._overlay(), target)
        if move is None:
            self.overlay = self.overlay._replace(picks=picks, fresh=())
        elif view.player is not None:
            self.match.play(view.player, move, None if anytime else view.decision)
        return None

    def _clear(self) -> None:
        self.view: View = self.seen()
        self.remark, self._recapped = None, ""
        self.overlay = Overlay(self.match.names, self.design.no_picks)
        if self.viewer is not None:
            own = [e for e in recent(self.view) if e.player == self.viewer]
            looking = [e for e in own if e.at == own[-1].at > self._dismissed.get(e.player, 0)]
            self.overlay = self.overlay._replace(
                since=self.design.since(self.view),
                looking=tuple(filter(self.design.lingers, looking)),
            )

    def _hear(self) -> None:
        """Where visitors share a match, one screen's fault must not keep a move from the rest."""
        is_shared = hasattr(self, "session") and not self.visit.shows_widgets
        with self.session.guarded() if is_shared else nullcontext():
            self._follow()

    def _follow(self) -> None:
        earlier, game = self._game, self.match.game
        stamp, was, remark = self.stamp(), self.overlay, self.remark
        self._reel.before_change()
        self._game = game
        self.curtain.follow(game)
        if game.moves_made < earlier.moves_made:
            self._dismissed.clear()
        self._clear()
        if self.stamp() == stamp and game.moves_made > earlier.moves_made:
            # A partner's answer spoils no picks, and no hint.
            self.remark = remark if remark and remark.tone == "hint" else None
            self.overlay = self.overlay._replace(
                picks=was.picks, marked=was.marked, labels=was.labels, heat=was.heat
            )
        if game.moves_made > earlier.moves_made and game.setup == earlier.setup:
            self._show_move(earlier.view(self.viewer))
        self._tell()
        self.changed()
        self.match.pacer.wake(self)

    def _show_move(self, before: View) -> None:
        fresh = self.curtain.latest(self.match.game)
        self.overlay = self.overlay._replace(fresh=fresh)
        stages = self.design.lead_in(before, self.view, self._overlay())
        for view, caption, motions, seconds in stages:
            table = self.design.draw(view, self._overlay(), bar("", caption))
            self._reel.add(Frame(table, motions, seconds))
        self._reel.move(self.design.motions(self.view, fresh))
        looking = self.curtain.is_looking(self.match.game)
        seconds = sum(stage.seconds for stage in stages) + looking * TIME_TO_LOOK
        if self.pace:
            self.match.pacer.rest(seconds + self.pace / self.design.tempo(self.view))

    def _tell(self) -> None:
        self.moved()
        for listener in list(self.listeners):
            listener()

    def _overlay(self) -> Overlay[Event, object]:
        held, seats = self.held, self.match.seats
        return self.overlay._replace(
            roles=tuple(map(self.role, seats)),
            remember=self.remember,
            anchored=len(held) != 1,
            playable=bool(held) and not self.notice,
            hidden=self.hidden,
            tools=self.held_tools() if self.design.holds_tools else Markup(),
        )

    def role(self, seat: object) -> str:
        if not isinstance(seat, str):
            return "bot"
        if seat == HUMAN:
            return ""
        name, memory = name_and_memory(self.spec.name, seat)
        level = f"{self.spec.ladder.get(name, name).lower()} bot"
        return level if memory is None else f"{level}, remembers {memory}"

    def stamp(self) -> str:
        return f"{self.viewer} {self.curtain.awaited} {self.view.decision}"

    def prompt(self) -> str:
        if self.notice or self.curtain.awaited is None:
            return self.notice or self.design.prompt(self.view, self._overlay())
        if self.viewer is None:
            return f"Pass the device to {self.match.names[self.curtain.awaited]}."
        return f"{self.match.names[self.viewer]}, take a good look. Your turn is over."

    def tell(self, events: Iterable[Event]) -> str:
        return " ".join(self.view.tell(event, self.match.names) for event in events)

    def spoken(self) -> str:
        """For a screen reader: the remark or else what has just happened, and then the prompt."""
        news = self.remark.text if self.remark else self.tell(self.overlay.fresh)
        news = self._recapped or news
        return news if self.prompt() in news else f"{news} {self.prompt()}".strip()

    def message(self) -> Markup:
        """What stands in the table's bar."""
        view, remark = self.view, self.remark
        if remark:
            reveal = remark.text if remark.tone == "hint" else None  # Its panel may be far below.
            return self.say(self.prompt(), *remark, data_reveal=reveal)
        news = "" if view.is_over else self.design.news(view, self._overlay())
        return self.say(self.prompt(), news)

    def say(
        self, prompt: str, said: object, tone: str = "", rule: str | None = None, **more: object
    ) -> Markup:
        """The bar, with the buttons that it needs now, and the whole `rule` if it is asked for."""
        view, awaited, is_down = self.view, self.curtain.awaited, self.curtain.is_down
        cited = self.spec.rules.get(rule or "")
        onward = [cited and rule_button(cited, self.open_rule == rule)]
        if awaited is not None:
            onward.append(hand_over(self.match.names[awaited], is_down))
        elif self.overlay.looking and self.design.uses_memory and not self.remember:
            onward.append(button("Got it", "dismiss"))
        # The curtain's two buttons stand at opposite ends, so no second press can lift it.
        tone = classes(tone, yours=view.player in view.to_act, curtain=is_down)
        whole = cited and self.open_rule == rule and whole_rule(cited)
        return join(bar(prompt, said, tone, onward, **more), whole)

    def ending(self, *after: object) -> Markup:
        mark = self.match.assisted and h("div", "An assisted game.", cls="tn-muted")
        told = self.design.ending(self.view, self.match.names)
        return h("div", told, mark, after, cls="tn-ending", data_reveal="ending")

    def log_lines(self, events: Iterable[Event]) -> list[str]:
        overlay = self._overlay()
        return [line for e in events if (line := self.design.log_line(self.view, e, overlay))]

    def _table(self) -> Markup:
        return self.design.draw(self.view, self._overlay(), self.message())

    def draw(self) -> Scene:
        (*earlier, last), view = self._reel.take(), self.view
        frames = [frame._replace(html=self.meanwhile(frame.html)) for frame in earlier]
        scene = Scene(
            [*frames, last._replace(html=self.around(last.html))],
            self.spoken(),
            self.stamp(),
            self.viewer,
            waiting=not view.is_over
            and view.player not in view.to_act
            and self.curtain.awaited is None,
            stepped=bool(self._recapped),
        )
        self._recapped = ""
        return scene

    def picture(self) -> str:
        """The table as it stands, as SVG."""
        return self.design.picture(self.view, self._overlay())

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": self.picture()}
