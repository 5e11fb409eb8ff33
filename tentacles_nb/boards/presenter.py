"""From a view and a click to frames: whose side a screen shows, the curtain, and the moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median_low
from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import Overlay, design_of
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.boards.pacing import PACE, Pacer
from tentacles_nb.bots.shipped import name_and_memory
from tentacles_nb.core.errors import GameError, IllegalMove
from tentacles_nb.core.protocol import Event, Game, Move, View
from tentacles_nb.screens.controls import button, rule_tag
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.screen import Frame, Scene, Screen

TIME_TO_LOOK = 1.6
LONGEST_TAIL = 16  # No move has more events.


class Remark(NamedTuple):
    text: str
    tone: str = "note"  # Or refusal, or praise.
    rule: str | None = None


class Presenter(Screen):
    """Play, lessons, puzzles and replays each put their own things `around` its table."""

    hidden: frozenset[str] = frozenset()
    style = ""  # Classes for its HTML.

    def __init__(self, match: Match, *, remember: bool = True, pace: float = PACE) -> None:
        super().__init__()
        self.spec, self.remember, self.pace = games.get(match.game.name), remember, pace
        self.design = design_of(self.spec.name)
        self.label = f"<{self.spec.title} board>"
        self.assets = (self.design.css, self.design.sprite, *self.assets)
        self.anytime = tuple(self.design.anytime)
        self.listeners: list[Callable[[], None]] = []
        self.lay(match)

    def lay(self, match: Match) -> None:
        """Put this match on the table, in place of any other."""
        self.match, self._game = match, match.game
        self.notice = ""  # It replaces the prompt, and the table is then only to look at.
        self.viewer: int | None = None
        self.awaited: int | None = None  # Who should take the device next.
        self._frames: list[Frame] = []
        self._pacer = Pacer(match, self.design.can_wait, self.pace)
        self._seat_viewer()
        self._clear()
        match.listeners.append(self._follow)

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

    def above(self) -> object:
        return None

    def below(self) -> object:
        return None

    def tools(self) -> object:
        return None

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
        # Only the spots that stand out are shaded, and a tiny lead faintly.
        usual = median_low(heat.values() or [0])
        span = max(max(heat.values(), default=0) - usual, 1)
        self.overlay: Overlay[Event, object] = self.overlay._replace(
            marked=frozenset(t for move in moves for t in self.design.clicks(self.view, move)),
            labels={spot: f"{value:.1f}" for spot, value in heat.items()},
            heat={spot: max(0, value - usual) / span for spot, value in heat.items()},
        )
        self.changed()

    def hold(self, seconds: float) -> None:
        """Show the table as it stands for this long, before what happens next."""
        # The latest move's frame is left blank until now, so that it is drawn only once.
        blank = bool(self._frames) and not self._frames[-1].html
        motions = self._frames.pop().motions if blank else ()
        self._frames.append(Frame(self._table(), motions, seconds))

    def jump(self, game: Game, events: Sequence[Event], moving: bool) -> None:
        """Show any position of the match's game, with these as its latest events."""
        self.match.game = self._game = game
        self._clear()
        self.overlay = self.overlay._replace(fresh=tuple(events))
        self._frames = [Frame(Markup(), self.design.motions(self.view, events) if moving else ())]

    def opened(self) -> None:
        self._pacer.wake(self)

    def close(self) -> None:
        if self._follow in self.match.listeners:
            self.match.listeners.remove(self._follow)
        super().close()

    def click(self, target: str) -> None:
        super().click(target)
        self._pacer.wake(self)

    def press_hand_over(self) -> None:
        if self.awaited is not None:
            shown = (self.awaited, None) if self.viewer is None else (None, self.awaited)
            self.viewer, self.awaited = shown
            self._clear()
            self._tell()

    def press(self, target: str) -> None:
        if self.notice:
            return
        self.remark = None
        try:
            self._play(target)
        except IllegalMove as error:
            self.remark = Remark(error.reason, "refusal", error.rule)
        except GameError as error:
            self.remark = Remark(str(error), "refusal")

    def _play(self, target: str) -> None:
        view, held = self.view, self.match.held
        anytime = target in self.design.anytime
        if anytime and held[1:] and (self.awaited is not None or not self.design.is_private(view)):
            return self.match.play(held[0], self.design.anytime[target])
        if self.awaited is not None and self.viewer is None:
            raise GameError("First say that you have the device.")
        picks, move = self.design.click(view, self.overlay.picks, target)
        if move is None:
            self.overlay = self.overlay._replace(picks=picks, fresh=())
        elif view.player is not None:
            self.match.play(view.player, move, None if anytime else view.decision)
        return None

    def _clear(self) -> None:
        self.view: View = self.seen()
        self.overlay, self.remark = Overlay(self.match.names, self.design.no_picks), None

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
            latest = self._last_events(game.view(self.viewer))
            if not any(e.player == self.viewer and self.design.lingers(e) for e in latest):
                self.viewer = None

    def _last_events(self, view: View) -> tuple[Event, ...]:
        tail = view.log_since(max(0, view.log_size - LONGEST_TAIL))
        return tuple(event for event in tail if event.at == self.match.game.moves_made)

    def _follow(self) -> None:
        earlier, game = self._game, self.match.game
        stamp, picks = self.stamp(), self.overlay.picks
        if self._frames and not self._frames[-1].html:
            self.hold(0)
        self._game = game
        self._seat_viewer()
        self._clear()
        if self.stamp() == stamp and game.moves_made > earlier.moves_made:
            self.overlay = self.overlay._replace(picks=picks)  # A partner's answer spoils none.
        if game.moves_made > earlier.moves_made and game.setup == earlier.setup:
            self._show_move(earlier.view(self.viewer))
        self._tell()
        self.changed()
        self._pacer.wake(self)

    def _show_move(self, before: View) -> None:
        fresh = self._last_events(self.view)
        self.overlay = self.overlay._replace(fresh=fresh)
        stages = self.design.lead_in(before, self.view, self._overlay())
        for view, caption, motions, seconds in stages:
            table = self.design.draw(view, self._overlay(), self.bar("", caption))
            self._frames.append(Frame(table, motions, seconds))
        self._frames.append(Frame(Markup(), self.design.motions(self.view, fresh)))
        looking = any(e.player == self.viewer and self.design.lingers(e) for e in fresh)
        seconds = sum(stage.seconds for stage in stages) + looking * TIME_TO_LOOK
        self._pacer.rest(seconds, self.design.tempo(self.view))

    def _tell(self) -> None:
        self.moved()
        for listener in list(self.listeners):
            listener()

    def _overlay(self) -> Overlay[Event, object]:
        held, seats = self.match.held, self.match.seats
        return self.overlay._replace(
            roles=tuple(map(self.role, seats)),
            remember=self.remember,
            anchored=len(held) != 1,
            playable=bool(held) and not self.notice,
            hidden=self.hidden,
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
        return f"{self.viewer} {self.awaited} {self.view.decision}"

    def prompt(self) -> str:
        if self.notice or self.awaited is None:
            return self.notice or self.design.prompt(self.view, self._overlay())
        if self.viewer is None:
            return f"Pass the device to {self.match.names[self.awaited]}."
        return f"{self.match.names[self.viewer]}, take a good look. Your turn is over."

    def tell(self, events: Iterable[Event]) -> str:
        return " ".join(self.view.tell(event, self.match.names) for event in events)

    def spoken(self) -> str:
        """For a screen reader: the remark or else what has just happened, and then the prompt."""
        news = self.remark.text if self.remark else self.tell(self.overlay.fresh)
        return news if self.prompt() in news else f"{news} {self.prompt()}".strip()

    def bar(self, prompt: str, said: object, tone: str = "") -> Markup:
        onward = None
        if self.awaited is not None and prompt:
            name = self.match.names[self.awaited]
            label = f"I'm {name}: show my side" if self.viewer is None else "Hide it and pass on"
            onward = button(label, "hand-over", primary=True)
        words = h(
            "div", h("div", prompt, cls="tn-prompt"), h("div", said, cls="tn-remark"), tabindex=0
        )
        # The two buttons stand at opposite ends, so no second press can lift the curtain.
        cls = classes("tn-bar", tone, curtain=onward and self.viewer is None)
        return h("div", words, onward, cls=cls)

    def message(self) -> Markup:
        """What stands in the table's bar."""
        view, remark = self.view, self.remark
        said: object = "" if view.is_over else self.tell(self.design.headline(self.overlay.fresh))
        if remark:
            rule = self.spec.rules.get(remark.rule or "")
            said = join(remark.text, rule and rule_tag(rule))
        tone = classes(remark and remark.tone, yours=view.player in view.to_act)
        return self.bar(self.prompt(), said, tone)

    def ending(self) -> Markup:
        mark = self.match.assisted and h("div", "An assisted game.", cls="tn-muted")
        return h("div", self.design.ending(self.view, self.match.names), mark, cls="tn-ending")

    def log_lines(self, events: Iterable[Event]) -> list[str]:
        overlay = self._overlay()
        return [line for e in events if (line := self.design.log_line(self.view, e, overlay))]

    def _table(self) -> Markup:
        return self.design.draw(self.view, self._overlay(), self.message())

    def draw(self) -> Scene:
        self.hold(0)
        frames, self._frames, view = self._frames, [], self.view
        return Scene(
            [frame._replace(html=self.around(frame.html)) for frame in frames],
            self.spoken(),
            self.stamp(),
            self.viewer,
            waiting=not view.is_over and view.player not in view.to_act and self.awaited is None,
        )

    def picture(self) -> str:
        """The table as it stands, as SVG."""
        return self.design.picture(self.view, self._overlay())

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": self.picture()}
