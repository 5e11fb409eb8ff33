"""The live Reef Friends table, as HTML."""

from functools import cached_property

from markupsafe import Markup

from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.clicks import turns_left
from tentacles_nb.reef.board.controls import Controls
from tentacles_nb.reef.board.picture import showing
from tentacles_nb.reef.board.words import is_unanswered
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.public import Event, Offer
from tentacles_nb.reef.telling import describe
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import icon

# For each kind of move that marks a spot: its symbol, and its words.
MARKS = {
    "peek": ("rf-peek", "peeked here"),
    "swap": ("rf-swap", "swapped here"),
    "trade": ("rf-trade", "traded here"),
    "offer": ("rf-offer", "offered here"),
    "share": ("rf-offer", "offered here"),
}
FITS_A_PHONE = 8  # Columns. board.css turns a longer reef on its side where it has to.
LOOKS = {"face up": "up", "peeked": "up", "remembered": "seen", "face down": "", "empty": "empty"}


class ReefLayout(Controls):
    def draw(self, bar: Markup) -> Markup:
        options, offer, over = self.public.options, self.public.offer, self.view.is_over
        seated = self.shows("players") and not (over and self.overlay.tools)
        tray = self.tray()
        seats = classes("rf-players", four=options.players == 4)
        seat_rows = (options.players + 1) // 2, (options.players + 2) // 3  # By twos, and threes.
        sizes = "--cols:{};--rows:{};--twos:{};--threes:{}".format(
            options.cols, options.rows, *seat_rows
        )
        said, ended = h("div", bar, cls="rf-bar"), over and self.overlay.tools
        sand = [
            None if ended else said,
            h("div", tray, cls=classes("rf-tray", bare=not self.shows("hand")))
            if tray or self.playing
            else None,
            self.dock() if self.playing or self.overlay.tools else None,
        ]
        return h(
            "div",
            said if ended else None,
            seated and h("div", map(self.player, range(options.players)), cls=seats),
            h("div", self.grid(), self.status(), cls="rf-sea"),
            h("div", sand, cls="rf-sand"),
            self.house_rules(),
            cls=classes(
                "rf-table",
                offer.colour if offer else None,
                seated=seated,
                holding=tray or self.playing,
                playing=self.playing,
                over=ended,
                deep=options.rows > 2 and options.cols < min(2.4 * options.rows, 11),
                vast=options.cols > FITS_A_PHONE or options.rows > 5,
                long=options.cols > max(options.rows, FITS_A_PHONE),
                wide=options.cols > 12,
                wider=options.cols > 17,
                roomy=options.hand_size > 3,
            ),
            style=sizes,
        )

    def player(self, player: int) -> Markup:
        public, overlay = self.public, self.overlay
        held, role = public.tentacles[player], overlay.roles[player] if overlay.roles else ""
        in_hand = public.hand_sizes[player]
        holds = h(
            "div",
            [icon(f"rf-{colour}", "" if colour in held else "gone") for colour in COLOURS],
            bool(in_hand or public.options.hand_size) and h("span", in_hand),
            cls="rf-holds",
            role="img",
            aria_label=f"Tentacles: {listed(held or ['none'])}. {in_hand} in hand.",
        )
        level, comma, habit = role.partition(",")
        aside = role and h("small", level, h("span", comma, habit))
        name = h("div", h("b", overlay.names[player]), " ", aside, cls="rf-name")
        return h(
            "div",
            art.octopus(player),
            h("div", name, holds),
            self.score(player),
            cls=classes("rf-player", turn=player in public.to_act, bot=role),
            style=f"--who:{art.OCTOPUS_PAINT[player]}",
        )

    def score(self, player: int) -> Markup:
        pearls = self.public.pearls[player]
        unit = h("span", " pearl", "s" * (pearls != 1), cls="tn-unseen")
        return h("b", pearls, unit, cls="rf-score", data_at=f"player {player}")

    def grid(self) -> Markup:
        options, offer = self.public.options, self.public.offer
        is_shown = self.overlay.demo and self.picks == self.design.no_picks
        return h(
            "div",
            [self.spot(spot, *shown) for spot, shown in showing(self.view, self.overlay).items()],
            offer and self.chain(offer),
            cls=classes("rf-grid", diagonals=options.diagonals),
            role="group",
            aria_label=f"The reef, {options.cols} columns by {options.rows} rows",
            data_group=True,
            data_demo=" ".join(self.overlay.demo) if is_shown else None,
        )

    @cached_property
    def marks(self) -> dict[str, Event]:
        """The latest thing that a rival did at each spot. An open offer shows for itself."""
        view, overlay = self.view, self.overlay
        lasting = is_unanswered(view, overlay) and not self.public.finale
        events = overlay.since if lasting else overlay.fresh
        return {
            spot: event
            for event in events
            if event.kind in MARKS and event.player != view.player and not self.public.offer
            for spot in event.spots
        }

    def spot(self, spot: str, critter: Critter | None, how: str) -> Markup:
        overlay, offer, target = self.overlay, self.public.offer, f"spot:{spot}"
        label = f"{spot}: {describe(critter)}, {how}" if critter else f"{spot}: {how}"
        parts, state = [critter and art.face(critter)], ""
        more: dict[str, object] = {}
        if offer and spot in offer.chain:
            label, state = f"{label}, number {offer.chain.index(spot) + 1} in the chain", "chained"
            parts.append(art.arm(offer.colour, "rf-tip") if spot == offer.chain[-1] else None)
        elif offer and spot == offer.refused:
            label, state = f"{label}, refused", "refused"
            parts.append(h("i", icon("rf-cancel", "")))
        elif offer and self.is_lit(target):
            state = "wary" if critter and not critter.likes(offer.colour) else "next"
        elif spot == self.picks.spot:
            label, state = f"{label}, chosen", "chosen"
            if self.touches.action == "offer" and self.picks.colour:
                parts.append(art.arm(self.picks.colour, "rf-aim"))
        elif (event := self.marks.get(spot)) and event.player is not None:
            symbol, deed = MARKS[event.kind]
            label, state = f"{label}, {overlay.names[event.player]} {deed}", "touched"
            parts.append(h("i", icon(symbol, "")))
            more["style"] = f"--who:{art.OCTOPUS_PAINT[event.player]}"
        elif how == "peeked":
            state = how
            parts.append(h("i", icon("rf-peek", "")))
        if spot in overlay.labels:
            label += f", {overlay.labels[spot]}"
            heat = f"--heat:{overlay.heat.get(spot, 0):.2f}"
            parts.append(h("span", h("b", overlay.labels[spot]), cls="rf-note", style=heat))
        if self.may_move and how != "empty":
            more |= self.grips(spot, critter, state)
        return self.target(
            target,
            parts,
            cls=classes("rf-spot", LOOKS[how], state),
            primary=False,
            picked=None,
            aria_label=label,
            data_at=spot,
            data_flip=str(critter) if LOOKS[how] == "up" else "",
            **more,
        )

    def grips(self, spot: str, critter: Critter | None, state: str) -> dict[str, object]:
        """What gestures.js and board.js need to answer a touch by themselves."""
        public, offer = self.public, self.public.offer
        if offer:
            is_open = not (offer.refused or state == "chained")
            worth = critter and (critter.pearls if critter.likes(offer.colour) else "no")
            return {
                "data_draw": state in ("next", "wary")
                or (not offer.refused and spot == offer.chain[-1]),
                "data_chain": is_open,
                "data_worth": worth if is_open else None,
                "data_drop": "hand",
            }
        tradable = public.finale or public.options.trade_face_up or not self.touches.is_up(spot)
        return {
            "data_drag": "spot" if self.shows("swap") else None,
            "data_drop": classes("spot tentacle", hand=tradable),
        }

    def chain(self, offer: Offer) -> list[Markup]:
        """The tentacle, in cells from the top left, and what it has gathered so far."""
        options, place = self.public.options, self.public.grid.place
        cells = [divmod(place[spot], options.cols) for spot in offer.chain or [offer.refused or ""]]
        line = "".join(f"L{col + 0.5} {row + 0.5}" for row, col in cells)
        strokes = [h("path", d=f"M{line[1:]}h0")] * 3 if offer.chain else None
        (row, col), box = cells[-1], f"0 0 {options.cols} {options.rows}"
        svg = {"viewBox": box, "preserveAspectRatio": "none", "aria_hidden": "true"}
        tally = h(
            "b",
            f"+{self.public.gain}",
            cls="rf-tally",
            style=f"--x:{col};--y:{row}",
            aria_hidden="true",
            data_at="offer",
            data_floats=True,
            data_pearls=self.public.gain,
        )
        return [h("svg", strokes, cls="rf-chain", data_spots=" ".join(offer.chain), **svg), tally]

    def status(self) -> Markup:
        public, offer, facts = self.public, self.public.offer, []
        if offer and offer.added:
            facts.append(h("b", f"{len(offer.added)} added from the hand"))
        if public.finale and not public.ended_by:
            facts.append(h("b", "The finale"))
        if public.options.oyster and not public.ended_by:
            held = icon("rf-oyster"), f" Oyster: {counted(public.oyster, 'pearl')}"
            facts.append(h("b", held, cls="rf-prize", data_at="oyster", data_flip=public.oyster))
        if public.bonus > public.oyster and not public.ended_by:
            bonus = icon("rf-pearl"), f" Opening bonus: {public.bonus - public.oyster}"
            facts.append(h("b", bonus, cls="rf-prize"))
        if public.calls and not public.ended_by:
            facts.append(h("b", f"{public.calls} of {len(public.holders)} have called the end"))
        left = turns_left(public)
        if left is not None and left <= public.quiet and not public.offered:
            words = icon("rf-clock"), f"Ends in {counted(left, 'turn')} with no offer"
            urgent = left <= 2 * len(public.holders)
            facts.append(h("b", words, cls="urgent" if urgent else None, data_at="clock"))
        if not self.shows("players"):
            facts.append(h("span", "Your pearls ", self.score(self.view.player or 0)))
        drifters = h("span", counted(public.drifters, "drifter"), data_at="drifters")
        return h("div", drifters, facts, cls="rf-status")
