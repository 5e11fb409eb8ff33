"""The live Reef Friends table, as HTML."""

from string import ascii_lowercase

from markupsafe import Markup

from tentacles_nb.boards.design import Layout
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.clicks import ACTIONS, Picks
from tentacles_nb.reef.board.picture import showing
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.public import Event, Public
from tentacles_nb.reef.telling import describe
from tentacles_nb.reef.view import View
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.svg import icon

_HELP = {
    "peek": "Look at two face-down critters",
    "trade": "Exchange a critter in your hand for one in the reef",
    "swap": "Make two critters change spots",
    "offer": "Spend the tentacle to start a chain and score",
}


def _axis(label: str) -> Markup:
    return h("span", label, cls="rf-axis", aria_hidden="true")


class ReefLayout(Layout[View, Event, Picks]):
    @property
    def public(self) -> Public:
        return self.view.public

    def draw(self, bar: Markup) -> Markup:
        options = self.public.options
        spots = [_axis(letter) for letter in ("", *ascii_lowercase[: options.cols])]
        for spot, shown in showing(self.view, self.overlay).items():
            if spot[0] == "a":
                spots.append(_axis(spot[1:]))
            spots.append(self.spot(spot, *shown))
        grid = h(
            "div",
            spots,
            cls="rf-grid",
            role="group",
            aria_label=f"The reef, {options.cols} columns by {options.rows} rows",
            data_group=True,
        )
        players = self.shows("players") and map(self.player, range(options.players))
        return h(
            "div",
            h("div", players, cls="rf-players"),
            h("div", bar, self.house_rules(), cls="rf-bar"),
            h("div", h("div", grid, cls="rf-scroll"), self.status(), cls="rf-sea"),
            h("div", self.controls(), cls="rf-side"),
            cls=classes("rf-table", playing=self.playing),
            style=f"--cols:{options.cols};--rows:{options.rows}",
        )

    @property
    def playing(self) -> bool:
        """Whether the controls have a place, which they keep while the curtain is down."""
        return self.overlay.playable and self.shows("controls") and not self.view.is_over

    def player(self, player: int) -> Markup:
        public, overlay = self.public, self.overlay
        held, role = public.tentacles[player], overlay.roles[player] if overlay.roles else ""
        tentacles = h(
            "span",
            [
                icon(f"rf-{colour}", classes("tn-icon", gone=colour not in held))
                for colour in COLOURS
            ],
            role="img",
            aria_label=f"Tentacles: {listed(held)}",
        )
        return h(
            "div",
            art.octopus(player),
            h(
                "div",
                h("div", h("b", overlay.names[player]), " ", h("small", role), cls="rf-name"),
                h(
                    "div",
                    tentacles,
                    h("small", f" {public.hand_sizes[player]}", h("span", " in hand")),
                ),
            ),
            h(
                "div",
                public.pearls[player],
                h("span", " pearl", "s" * (public.pearls[player] != 1), cls="tn-unseen"),
                cls="rf-score",
                data_at=f"player {player}",
            ),
            cls=classes("rf-player", turn=player in public.to_act),
        )

    def spot(self, spot: str, critter: Critter | None, how: str) -> Markup:
        overlay, offer = self.overlay, self.public.offer
        chain = offer.chain if offer else ()
        refused = bool(offer and offer.refused == spot)
        label = f"{spot}: {describe(critter)}, {how}" if critter else f"{spot}: {how}"
        link = badge = paint = None
        if offer and (spot in chain or refused):
            order = chain.index(spot) if spot in chain else len(chain)
            label += ", refused" if refused else f", number {order + 1} in the chain"
            badge = h("span", "No" if refused else order + 1, cls="rf-order")
            paint = f"--chain:{art.PAINT[offer.colour]}"
            if order and not refused:
                link = h("i", cls=f"rf-link {self.side(spot, chain[order - 1])}")
        elif how == "peeked":
            badge = h("span", icon("rf-peek"), cls="rf-order")
        note = None
        if spot in overlay.labels:
            label += f", {overlay.labels[spot]}"
            heat = f"--heat:{overlay.heat.get(spot, 0):.2f}"
            note = h("span", h("b", overlay.labels[spot]), cls="rf-note", style=heat)
        touched = any(spot in e.spots for e in overlay.fresh if e.kind in ("peek", "trade", "swap"))
        picked = spot == self.picks.spot
        button = self.target(
            f"spot:{spot}",
            None if how == "empty" else art.card(critter, how == "remembered"),
            note,
            badge,
            cls=classes(
                "rf-spot",
                empty=how == "empty",
                chained=spot in chain,
                chosen=picked,
                touched=touched,
            ),
            aria_label=label + (", chosen" if picked else ""),
            title=label if critter else None,
            data_at=spot,
            data_flip=str(critter) if how in ("face up", "peeked") else "",
        )
        return h("div", button, link, cls=classes("rf-cell", refused=refused), style=paint)

    def side(self, spot: str, earlier: str) -> str:
        across = "west" if earlier[0] < spot[0] else "east"
        down = "north" if int(earlier[1:]) < int(spot[1:]) else "south"
        return classes(across * (spot[0] != earlier[0]), down * (spot[1:] != earlier[1:]))

    def status(self) -> Markup:
        public, offer = self.public, self.public.offer
        facts, holders = [], len(public.holders)
        if public.finale:
            facts.append("The finale")
        if public.bonus:
            facts.append(f"An opening bonus of {public.bonus} to win")
        if public.calls and not public.ended_by:
            facts.append(f"{public.calls} of {holders} have called the end")
        limit = (public.options.patience or 0) * holders
        if 0 < limit <= 2 * public.quiet and not public.ended_by:
            facts.append(f"ends in {counted(limit - public.quiet, 'turn')} without an offer")
        tally, me = None, self.view.player or 0
        if offer:
            added = f", {len(offer.added)} added from hand" if offer.added else ""
            worth = f" Offer: {counted(offer.pearls, 'pearl')}{added}"
            tally = h("b", icon(f"rf-{offer.colour}"), worth)
        return h(
            "div",
            h("span", counted(public.drifters, "drifter"), data_at="drifters"),
            h("span", tally, data_at="offer"),
            h("span", ", ".join(facts)),
            not self.shows("players")
            and h("b", counted(public.pearls[me], "pearl"), data_at=f"player {me}"),
            cls="rf-status",
        )

    def controls(self) -> Markup | None:
        if self.view.player is None or self.view.is_over:
            return None
        cards = [self.hand_card(index, critter) for index, critter in enumerate(self.view.hand)]
        empty, cls = h("span", "Empty", cls="tn-muted"), classes("rf-hand", large=cards[3:])
        hand = self.shows("hand") and self.group("Your hand", cards or empty, cls, "hand")
        if not self.playing:
            return join(hand)
        return join(
            self.group("Your tentacles", map(self.tentacle, COLOURS), "rf-tentacles"),
            self.group("Actions", map(self.action, ACTIONS), "rf-actions"),
            hand,
            h("div", self.closers(), cls="rf-closers"),
        )

    def group(self, title: str, items: object, cls: str, at: str | None = None) -> Markup:
        body = h("div", items, role="group", aria_label=title, data_group=True, data_at=at)
        return h("div", h("div", title, cls="rf-heading", aria_hidden="true"), body, cls=cls)

    def tentacle(self, colour: str) -> Markup:
        public, player = self.public, self.view.player or 0
        state = ""
        if colour not in public.tentacles[player]:
            state = "gone"
        elif player == public.turn and colour in public.used:
            state = "used"
        picked = colour == self.picks.colour
        offered = player == public.turn and public.offer and public.offer.colour == colour
        return self.target(
            f"tentacle:{colour}",
            art.tentacle(colour),
            h("small", state or colour),
            cls=classes("rf-tentacle", state, offered=offered),
            aria_label=f"{colour} tentacle{f', {state}' if state else ''}",
            picked=picked,
            data_key=colour[0],
        )

    def action(self, action: str) -> Markup:
        picked = action == self.picks.action
        return self.target(
            action,
            icon(f"rf-{action}"),
            action.title(),
            title=_HELP[action],
            picked=picked,
            data_key=action[0],
        )

    def hand_card(self, index: int, critter: Critter) -> Markup:
        picked = index == self.picks.card
        return self.target(
            f"hand:{index}",
            art.card(critter),
            cls=classes("rf-spot", chosen=picked),
            aria_label=f"In your hand: {describe(critter)}{', chosen' if picked else ''}",
            title=describe(critter),
            data_key=index + 1,
            data_flip=str(critter),
        )

    def closers(self) -> list[object]:
        public = self.public
        worth = f" (+{public.gain})" if public.offer and self.view.player == public.turn else ""
        passing = "End the game" if public.finale else "End turn"
        call = "End your turn, and propose that the game ends"
        return [
            self.target("done", f"Done{worth}", primary=True, data_key="d"),
            self.target("pass", passing, title="Pass", data_key="e"),
            self.shows("call") and self.target("call", "Call the end", title=call, data_key="c"),
        ]
