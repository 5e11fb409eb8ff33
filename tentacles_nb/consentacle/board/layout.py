"""The live Consentacle playmat, as HTML."""

from collections import Counter

from markupsafe import Markup

from tentacles_nb.consentacle import telling
from tentacles_nb.consentacle.board import art, clicks
from tentacles_nb.consentacle.board.controls import Controls
from tentacles_nb.consentacle.board.picture import hand_of, on_table
from tentacles_nb.consentacle.cards import ROLES, title
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import desire_progress
from tentacles_nb.consentacle.rules import MODE_TITLES, NOTICE
from tentacles_nb.consentacle.tokens import instructions
from tentacles_nb.core.words import listed
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.svg import icon


def _chip(name: str, state: str, does: str) -> Markup:
    return join(h("b", name), h("small", f" ({state}) "), h("span", does))


class ConsentacleLayout(Controls):
    def draw(self, bar: Markup) -> Markup:
        public = self.public
        # Behind a curtain the mat can turn round, so each has their hand beside the buttons.
        stays = self.overlay.anchored and not self.design.is_private(self.view)
        near = 0 if stays else self.view.player or 0
        middle = h("div", bar, self.controls(), cls="cs-ask")
        if public.phase == "consent" or public.ended_by == "no":
            # No card shows until both have read the notice and agreed.
            notice = public.phase == "consent" and h("div", NOTICE, cls="tn-panel cs-notice")
            return h("div", self.header(), notice, middle, cls="cs-mat")
        parts = [self.side(1 - near, "far"), self.centre(), self.side(near, "near"), middle]
        cls = classes("cs-mat dealt", public.phase, signalling=SIGNALS[public.mode])
        return h("div", self.header(), parts, cls=cls)

    def header(self) -> Markup:
        public = self.public
        turn = f"Turn {public.turn} of {public.last_turn}"
        stop = None
        if self.overlay.playable and not public.ended_by:
            why = "End the game here. Either of you can, at any moment."
            stop = button("Stop", "stop", marked="stop" in self.overlay.marked, title=why)
        return h(
            "div",
            h(
                "span",
                h("b", MODE_TITLES[public.mode], ". "),
                turn,
                public.final_turn and ", the final one",
                self.house_rules(),
            ),
            h("span", h("span", "Tray "), map(icon, art.TOKENS), cls="cs-tray", data_at="tray"),
            stop,
            cls="cs-header",
        )

    def side(self, player: int, place: str) -> Markup:
        public, overlay = self.public, self.overlay
        role = ", ".join(filter(None, [ROLES[player], *overlay.roles[player : player + 1]]))
        pile = public.discards[player]
        gone = [
            f"{title(card)} x{n}" if n > 1 else title(card) for card, n in Counter(pile).items()
        ]
        top = f" On top: {title(pile[-1])}." if len(gone) > 1 else ""
        discards = f"Discards: {', '.join(gone) or 'none yet'}.{top}"
        facts = h(
            "div",
            h("div", h("b", overlay.names[player]), " ", h("small", role), cls="cs-name"),
            art.heap(art.TRUST[player], public.tokens.trust[player], "Trust", f"trust {player}"),
            art.heap(art.SATISFACTION, self.view.scores[player], "Satisfaction", f"kept {player}"),
            h(
                "details",
                h("summary", f"Deck: {public.deck_sizes[player]}"),
                h("div", discards),
                cls="cs-piles",
            ),
            cls="cs-facts",
        )
        cards = [self.card(player, n, card) for n, card in enumerate(hand_of(self.view, player))]
        label = f"{overlay.names[player]}'s hand"
        hidden = self.view.hands[player] is None and not public.shown[player]
        whose = "yours" if player == (self.view.player or 0) else "theirs"
        return h(
            "div",
            facts,
            self.shows("hand" if place == "near" else "their hand")
            and h(
                "div",
                cards,
                cls=classes("cs-hand", unseen=hidden),
                role="group",
                aria_label=label,
                data_group=True,
            ),
            self.advanced(player),
            cls=classes("cs-side", place, whose, ROLES[player], turn=player in public.to_act),
        )

    def card(self, player: int, index: int, name: str | None) -> Markup:
        view, own = self.view, player == self.view.player
        picked = index in self.picks.cards if own else index == self.picks.theirs
        label = art.describe(view.cards, name) if name else "A hidden card"
        by = [
            self.overlay.names[who]
            for who, pair in self.public.suggestions
            if pair[player] == name and self.public.phase == "play"
        ]
        first = name and hand_of(view, player).index(name) == index
        tag = None
        if first and own and name == view.down and self.public.phase == "play":
            tag = "Played"
        elif first and by:
            tag = "Agreed" if len(by) > 1 else "Suggested"
            label += f"; suggested by {listed(by)}"
        return self.target(
            f"{'card' if own else 'theirs'}:{index}",
            art.card(view.cards, name) if name else art.BACK,
            tag and h("span", tag, cls="cs-tag"),
            cls=classes("cs-slot", own=own),
            aria_label=label,
            title=label,
            picked=picked,
            data_key=index + 1 if own else None,
        )

    def advanced(self, player: int) -> Markup | None:
        view, public, chips = self.view, self.public, []
        for name in view.extensions[player] or public.revealed[player]:
            extension, revealed = view.cards.extension[name], name in public.revealed[player]
            state = "face up" if revealed else f"{extension.cost} Trust to reveal"
            words = _chip(title(name), state, telling.describe_extension(extension))
            picked = player == view.player and name == self.picks.extension
            cls = classes("cs-chip", revealed=revealed)
            if player == view.player:
                chips.append(self.target(f"extension:{name}", words, cls=cls, picked=picked))
            else:
                chips.append(h("div", words, cls=cls, tabindex=0))
        if wish := view.desires[player]:
            desire = view.cards.desire[wish]
            so_far = max(0, desire_progress(view.cards, desire, player, public))
            state = "fulfilled" if public.paid[player] else f"{so_far} of {desire.at_least}"
            words = _chip(f"Desire: {title(wish)}", state, telling.describe_desire(desire))
            chips.append(
                h("div", words, cls=classes("cs-chip", revealed=public.paid[player]), tabindex=0)
            )
        return h("div", chips, cls="cs-advanced") if chips else None

    def centre(self) -> Markup:
        red, blue, made = self.view.pool
        pool = h(
            "div",
            h("div", "Intimacy Pool", cls="cs-pool-name"),
            art.heap(art.TRUST[0], red, "red", "pool 0"),
            art.heap(art.SATISFACTION, made, "Satisfaction", "pool 2"),
            art.heap(art.TRUST[1], blue, "blue", "pool 1"),
            cls="cs-pool",
        )
        signals = [
            h("div", h("b", f"{name} {telling.describe_signal(signal)}."))
            for name, signal in zip(self.overlay.names, self.public.signals, strict=True)
            if signal
        ]
        result = h("div", signals, self.result(), cls="cs-result")
        table = self.shows("pool") and [self.played(0), pool, self.played(1)]
        return h("div", table, result, cls="cs-centre")

    def played(self, player: int) -> Markup:
        view, name = self.view, self.overlay.names[player]
        down, card = on_table(view, player)
        if card:
            face, label = art.card(view.cards, card), art.describe(view.cards, card)
        elif down:
            face, label = art.BACK, "face down"
        else:
            face, label = h("span", cls="cs-card vacant"), "not played yet"
        return h(
            "div",
            h("div", face, role="img", aria_label=f"{name}'s card: {label}", data_flip=label),
            h("small", name),
            cls="cs-played",
        )

    def result(self) -> Markup | None:
        """What the cards on the table do, or else what the pair in mind would."""
        view, public, names = self.view, self.public, self.overlay.names
        lead, pair = "", tuple(filter(None, public.face_up))
        if len(pair) < 2:
            lead, pair = "If you play these: ", clicks.chosen_pair(view, self.picks) or ()
        if not pair and public.suggestions:
            who, pair = public.suggestions[-1]
            lead = f"{names[who]} suggests {title(pair[0])} and {title(pair[1])}: "
        if not pair:
            return None
        combo = view.cards.combo(*pair)
        effects = public.effects or instructions(view.cards, pair, public.revealed)
        banner = combo and h(
            "b", f"{'OOPS?' if combo.oops else 'OOOH!'} {combo.name}", cls="cs-combo"
        )
        orders = [
            f"{n}: {telling.describe_effect(e)}." for n, e in zip(names, effects, strict=True)
        ]
        return join(lead, banner, [join(" ", h("span", order)) for order in orders])
