"""The live Consentacle playmat, as HTML."""

from collections import Counter

from markupsafe import Markup

from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.board.picture import on_table
from tentacles_nb.consentacle.board.voice import Voice
from tentacles_nb.consentacle.board.words import bots_meaning, is_shared
from tentacles_nb.consentacle.cards import ROLES, title
from tentacles_nb.consentacle.rules import MODE_TITLES, NOTICE
from tentacles_nb.core.words import counted
from tentacles_nb.screens.controls import tool
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import icon

LONGEST_LABEL = 7  # A longer name doesn't fit under a card, so the role stands there.


class ConsentacleLayout(Voice):
    def draw(self, bar: Markup) -> Markup:
        public = self.public
        if public.phase == "consent" or public.ended_by == "no":
            return self.invitation(bar)
        # Behind a curtain the mat can turn round, so each has their hand beside the buttons.
        shared = is_shared(self.view, self.overlay)
        near = 0 if shared else self.view.player or 0
        shown = self.preview(self.picks)
        advanced = any(self.view.extensions) or any(self.view.desires) or any(public.revealed)
        voice = self.voice(shown, bar)
        return h(
            "div",
            self.header(),
            self.seat(1 - near, "far", shown.changes),
            self.shows("pool") and self.centre(shown.changes),
            self.seat(near, "near", shown.changes),
            h("div", voice, self.options(), self.answers(), cls="cs-ask"),
            self.tools(),
            self.shows("history") and self.piles(),
            cls=classes(
                "cs-mat dealt",
                public.phase,
                moving=not (public.to_act or public.ended_by),
                advanced=advanced,
                shared=shared,
            ),
            data_previews=self.previews() or None,
            data_demo=self.next_tap(),
            data_reveal="mat",
        )

    def invitation(self, bar: Markup) -> Markup:
        """No card shows until both have read the notice and agreed."""
        phase, emblem = self.public.phase, [icon(art.TOKENS[n]) for n in (0, 2, 1)]
        notice = self.shows("notice") and h("p", NOTICE, cls="cs-notice")
        welcome = phase == "consent" and [h("div", emblem, cls="cs-emblem"), notice]
        parts = self.header(), welcome, h("div", bar, cls="cs-voice"), self.answers(), self.tools()
        return h("div", parts, cls=f"cs-mat {phase}", data_demo=self.next_tap())

    def next_tap(self) -> str | None:
        """Where a lesson lights the way, a finger shows it."""
        marked = () if self.shows("history") else self.overlay.marked
        return min(marked) if len(marked) == 1 else None

    def header(self) -> Markup:
        public = self.public
        turn = "Final turn" if public.final_turn else f"Turn {public.turn} of {public.last_turn}"
        is_on = public.phase not in ("consent", "over")
        tray = h("span", "Tray", map(icon, art.TOKENS), cls="cs-tray", data_at="tray")
        return h(
            "div",
            is_on and h("b", turn),
            h("span", MODE_TITLES[public.mode]),
            is_on and tray,
            self.house_rules(),
            cls="cs-header",
        )

    def centre(self, changes: tuple[int, ...]) -> Markup:
        heaps = [
            art.heap(art.TOKENS[n], self.view.pool[n], label, f"pool {n}", changes[2 + n])
            for n, label in ((0, "red"), (2, "Satisfaction"), (1, "blue"))
        ]
        pool = h("div", h("b", "Intimacy Pool"), heaps, cls="cs-pool", data_at="pool")
        return h("div", self.played(0), pool, self.played(1), cls="cs-centre")

    def played(self, player: int) -> Markup:
        """This turn's card, or until there is one, the last turn's."""
        view, public, name = self.view, self.public, self.overlay.names[player]
        down, card = on_table(view, player)
        words = name if len(name) <= LONGEST_LABEL else ROLES[player].title()
        past = (
            not (down or card)
            and self.shows("history")
            and public.played
            and public.played[-1][player]
        )
        if shown := card or past:
            face, label = art.card(view.cards, shown, combos=False), art.describe(view.cards, shown)
        else:
            face, label = (art.BACK, "face down") if down else (Markup(), "not played yet")
        if past:
            words = "Last turn"
        elif public.phase == "confirm" and player not in public.to_act:
            words = "Said go"
        whose = f"{name}'s {'last ' if past else ''}card"
        return h(
            "div",
            h("div", face, role="img", aria_label=f"{whose}: {label}", data_flip=card or down),
            h("small", words),
            cls=classes("cs-played", ROLES[player], past=past),
            data_at=f"card {player}",
        )

    def piles(self) -> Markup:
        lines = []
        for name, size, pile in zip(
            self.overlay.names, self.public.deck_sizes, self.public.discards, strict=True
        ):
            gone = [f"{n} {title(card)}" for card, n in Counter(pile).items()]
            top = f", with {title(pile[-1])} on top" if gone[1:] else ""
            words = (
                f" has {counted(size, 'card')} to draw. Discards: {', '.join(gone) or 'none'}{top}."
            )
            lines.append(h("p", h("b", name), words))
        if meaning := bots_meaning(self.view, self.overlay):
            lines.append(h("p", meaning))
        return h("div", lines, cls="cs-piles", data_opened_by="piles", tabindex=-1)

    def tools(self) -> Markup:
        is_dealt = self.public.phase not in ("consent", "over") and self.shows("history")
        piles = tool("Discards", None, "cs-piles", data_opens="piles", aria_expanded=False)
        return h("div", self.overlay.tools, is_dealt and piles, cls="cs-tools")
