"""The player's own things on the sand: the tentacles, the hand, and the buttons of the moment."""

from functools import cached_property

from markupsafe import Markup

from tentacles_nb.boards.design import Layout
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.words import counted
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.clicks import ACTIONS, CLEAR, SURE, Picks, Touches
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.public import Event, Public
from tentacles_nb.reef.telling import describe
from tentacles_nb.reef.view import View
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.svg import icon

KEYS = {**{kind: kind[0] for kind in (*ACTIONS, "done", "call")}, "pass": "e", CLEAR: "escape"}
_KEYS_ALONE = {
    target: h("button", cls="rf-key", data_click=target, data_key=key, hidden=True)
    for target, key in KEYS.items()
}
VERB = "tn-button rf-verb"


class Controls(Layout[View, Event, Picks]):
    @property
    def public(self) -> Public:
        return self.view.public

    @cached_property
    def touches(self) -> Touches:
        return Touches(self.view, self.overlay)

    @cached_property
    def playing(self) -> bool:
        """Whether the controls have a place, which they keep while the curtain is down."""
        return self.overlay.playable and self.shows("controls") and not self.view.is_over

    @cached_property
    def may_move(self) -> bool:
        return self.playing and self.view.player == self.public.turn

    def is_lit(self, target: str) -> bool:
        try:
            return self.may_move and bool(self.touches.touch(target))
        except IllegalMove:
            return False

    def tray(self) -> Markup:
        if self.view.player is None or self.view.is_over:
            return Markup()
        hand, group = self.view.hand, {"role": "group", "data_group": True}
        cards = [self.hand_card(index, critter) for index, critter in enumerate(hand)]
        tentacles = self.playing and h(
            "div",
            map(self.tentacle, COLOURS),
            cls="rf-tentacles",
            aria_label="Your tentacles",
            data_at="tentacles",
            **group,
        )
        dealt = max(self.public.options.hand_size, len(hand))
        held = h(
            "div",
            cards or h("span", "Your hand is empty", cls="tn-muted"),
            cls=classes("rf-hand", large=dealt > 3),
            style=f"--held:{dealt}",
            aria_label="Your hand",
            data_at="hand",
            **group,
        )
        return join(tentacles, held if dealt and self.shows("hand") else None)

    def tentacle(self, colour: str) -> Markup:
        public, state = self.public, ""
        if colour not in public.tentacles[self.view.player or 0]:
            state = "gone"
        elif self.may_move and public.offer and public.offer.colour == colour:
            state = "offered"
        elif self.may_move and colour in public.used:
            state = "used"
        is_ready = self.may_move and not (state or public.offer)
        is_next = is_ready and (self.picks.colour or self.shows("peek")) and self.touches.colour
        return self.target(
            f"tentacle:{colour}",
            art.arm(colour),
            icon(f"rf-{colour}", "rf-badge"),
            cls=classes("rf-tentacle", state),
            aria_label=f"{colour} tentacle{f', {state}' if state else ''}",
            picked=colour == is_next,
            data_key=colour[0],
            data_drag="tentacle" if is_ready else None,
        )

    def hand_card(self, index: int, critter: Critter) -> Markup:
        picked, target = index == self.picks.card, f"hand:{index}"
        offer, lit = self.public.offer, self.is_lit(target)
        movable = lit if offer else self.may_move and self.shows("trade")
        return self.target(
            target,
            art.face(critter),
            cls=classes("rf-spot up", chosen=picked, next=offer and lit),
            aria_label=f"In your hand: {describe(critter)}{', chosen' if picked else ''}",
            data_key=index + 1,
            data_flip=str(critter),
            data_drag="hand" if movable else None,
            data_drop="spot" if movable and not offer else None,
        )

    def dock(self) -> Markup:
        """The tools, and then the few buttons that the moment needs. The rest are keys alone."""
        buttons = self.buttons() if self.may_move else {}
        shown = {target.partition(":")[0] for target in buttons}
        keys = [
            key
            for target, key in _KEYS_ALONE.items()
            if self.may_move and self.shows(target) and target not in (*shown, self.picks.asked)
        ]
        waits = self.picks.asked or (self.touches.action == "offer" and self.picks.spot)
        actions = h("div", buttons.values(), keys, cls="rf-actions", data_reveal=waits or None)
        is_busy = self.may_move and (self.public.offer or "pass" not in buttons)
        return h("div", self.overlay.tools, actions, cls=classes("rf-dock", busy=is_busy))

    def buttons(self) -> dict[str, Markup]:
        public, picks, action = self.public, self.picks, self.touches.action
        if public.offer:
            gain = h("b", f"+{public.gain}", cls="rf-score")
            about = f"Done: collect {counted(public.gain, 'pearl')}"
            return self.button("done", "Done", gain, primary=True, aria_label=about)
        if picks.asked:
            ends = picks.asked == "pass" or public.calls + 1 >= len(public.holders)
            words = "End it" if ends else "Call it"
            sure = self.target(SURE, words, data_key=KEYS[picks.asked])
            # The way out lies under the finger that asked.
            buttons = {SURE: sure} | self.button(CLEAR, "Play on", primary=True)
            return buttons if picks.asked == "pass" else dict(reversed(buttons.items()))
        cancel = self.button(CLEAR, icon("rf-cancel", ""), "Cancel", cls="tn-tool")
        if action == "offer" and picks.spot and picks.colour:
            return cancel | self.offer_button("tn-button")
        if picks.spot and action != "trade":
            buttons = {}
            for verb in ("peek", "swap"):
                if self.shows(verb) and self.is_lit(verb):
                    label = icon(f"rf-{verb}"), verb.title()
                    buttons |= self.button(verb, label, cls=VERB, picked=verb == action)
            return buttons | self.offer_button(VERB)
        return cancel if action else self.closers()

    def button(
        self,
        target: str,
        *label: object,
        cls: str = "tn-button",
        primary: bool = False,
        picked: bool | None = None,
        aria_label: str | None = None,
    ) -> dict[str, Markup]:
        key = KEYS[target.partition(":")[0]]
        more = {"data_key": key, "aria_label": aria_label}
        return {target: self.target(target, label, cls=cls, primary=primary, picked=picked, **more)}

    def offer_button(self, cls: str) -> dict[str, Markup]:
        if colour := self.picks.colour:
            label = icon(f"rf-{colour}", "tn-icon rf-badge"), f"Offer {colour}"
            return self.button(f"offer:{colour}", label, cls=cls, primary=True)
        return self.button("offer", icon("rf-offer"), "Offer", cls=cls)

    def closers(self) -> dict[str, Markup]:
        public, buttons = self.public, {}
        if self.shows("call") and not public.finale:
            label = icon("rf-call", ""), "Agree" if public.calls else "Call"
            about = f"{label[1]}: end your turn, and propose that the game ends"
            buttons = self.button("call", label, cls="tn-tool", aria_label=about)
        if self.shows("pass"):
            buttons |= self.button("pass", "End the game" if public.finale else "End turn")
        return buttons
