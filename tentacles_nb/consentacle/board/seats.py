"""One player's side of the mat: their tokens, their hand, and their extensions and desire."""

from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.consentacle import telling
from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.board.controls import Controls
from tentacles_nb.consentacle.board.picture import hand_of
from tentacles_nb.consentacle.board.words import Speakers, speakers
from tentacles_nb.consentacle.cards import ROLES, STEPS, title
from tentacles_nb.consentacle.public import desire_progress
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.words import counted, listed
from tentacles_nb.screens.html import classes, h, join

SHORT_NAME = 4  # One that fits in a tag on a card.
ROOM_FOR_WORDS = 2  # On a phone, more extras than this show their words only when tapped.


class Extra(NamedTuple):
    """An extension or a desire."""

    name: str
    state: str
    does: str
    is_up: bool
    extension: str | None = None


def extras_of(view: View, player: int) -> dict[str, Extra]:
    """Those that the viewer can see, by the target that reads each."""
    public, extras = view.public, []
    for name in view.extensions[player] or public.revealed[player]:
        extension, is_up = view.cards.extension[name], name in public.revealed[player]
        state = "Face up" if is_up else f"Costs {extension.cost}"
        extras.append(Extra(title(name), state, telling.describe_extension(extension), is_up, name))
    if wish := view.desires[player]:
        desire, is_paid = view.cards.desire[wish], bool(public.paid[player])
        so_far = max(0, desire_progress(view.cards, desire, player, public))
        state = (
            "Desire, met"
            if is_paid
            else f"Desire, {min(so_far, desire.at_least)}/{desire.at_least}"
        )
        extras.append(Extra(title(wish), state, telling.describe_desire(desire), is_paid))
    return {f"read:{player}.{index}": extra for index, extra in enumerate(extras)}


class Seats(Controls):
    @cached_property
    def speakers(self) -> Speakers:
        return speakers(self.view, self.overlay)

    def seat(self, player: int, place: str, changes: tuple[int, ...]) -> Markup:
        view, overlay = self.view, self.overlay
        role = "".join(overlay.roles[player : player + 1]) or ROLES[player]
        trust, kept = changes[player], changes[5 + player]
        heaps = (
            art.heap(art.TRUST[player], view.trust[player], "Trust", f"trust {player}", trust),
            art.heap(art.SATISFACTION, view.scores[player], "Satisfaction", f"kept {player}", kept),
        )
        name = h("div", h("b", overlay.names[player]), " ", h("small", role), cls="cs-name")
        facts = h("div", name, h("div", heaps, cls="cs-held"), cls="cs-facts")
        part = "hand" if place == "near" else "their hand"
        has_hand = self.shows(part) and not self.public.ended_by
        return h(
            "div",
            facts,
            has_hand and self.hand(player),
            self.extras(player),
            cls=classes(
                "cs-seat", place, ROLES[player], asked=self.is_asked and player == view.player
            ),
        )

    def hand(self, player: int) -> Markup:
        view, name = self.view, self.overlay.names[player]
        cards = hand_of(view, player)
        parts = [self.card(player, n, card) for n, card in enumerate(cards) if card]
        if hidden := cards.count(None):
            label = counted(hidden, "hidden card")
            parts.append(h("span", art.BACK * hidden, cls="cs-backs", role="img", aria_label=label))
        if (signal := self.public.signals[player]) and player != view.player:
            parts.append(h("span", self.said(signal), cls="cs-said"))
        return h(
            "div",
            parts,
            cls=classes("cs-hand", unseen=hidden),
            role="group",
            aria_label=f"{name}'s hand",
            data_group=True,
            data_at=f"hand {player}",
        )

    def said(self, signal: str) -> str:
        if signal == "you" and self.view.player is not None:
            return "looks at you"
        return f"gestures {signal.title()}" if signal in STEPS else telling.describe_signal(signal)

    def card(self, player: int, index: int, name: str) -> Markup:
        view, public, own = self.view, self.public, player == self.view.player
        label, tag = art.describe(view.cards, name), None
        by = [who for who, pair in public.suggestions if pair[player] == name]
        if hand_of(view, player).index(name) == index:
            if own and name == view.down and public.phase == "play":
                tag, label = "Played", f"{label}; played"
            elif by and public.phase == "play":
                tag = "Agreed" if by[1:] else self.idea(by[0])
                label += f"; suggested by {listed(self.overlay.names[who] for who in by)}"
        has_combos = view.hands[player] is not None
        face = join(
            art.card(view.cards, name, combos=has_combos and self.shows("combos")),
            tag and h("span", tag, cls="cs-tag", data_floats=True),
        )
        is_choice = public.phase == "play" and (own or public.mode == "practice")
        if not (is_choice and self.is_answering):
            return h(
                "span",
                face,
                cls=classes("cs-slot", spent=tag == "Played"),
                role="img",
                aria_label=label,
            )
        return self.target(
            f"{'card' if own else 'theirs'}:{index}",
            face,
            cls=classes("cs-slot", spent=tag == "Played"),
            picked=index in self.picks.cards if own else index == self.picks.theirs,
            aria_label=label,
            data_key=index + 1 if own else None,
        )

    def idea(self, player: int) -> str:
        name = self.speakers[player]
        return (
            "Suggested"
            if name and len(name) > SHORT_NAME
            else f"{name}'s idea"
            if name
            else "Your idea"
        )

    def extras(self, player: int) -> Markup | None:
        extras = extras_of(self.view, player)
        chips = [self.extra(player, target, extra) for target, extra in extras.items()]
        cls = classes("cs-extras", brief=self.is_answering and len(chips) > ROOM_FOR_WORDS)
        return h("div", chips, cls=cls) if chips else None

    def extra(self, player: int, target: str, extra: Extra) -> Markup:
        words = h("b", extra.name), " ", h("small", extra.state), " ", h("span", extra.does)
        cls = classes("cs-extra", up=extra.is_up)
        if not self.is_answering:
            return h("span", words, cls=cls)
        if player == self.view.player and self.can_choose(extra):
            picked = extra.extension == self.picks.extension
            return self.target(
                f"extension:{extra.extension}", words, cls=f"{cls} ready", picked=picked
            )
        return self.target(target, words, cls=cls, picked=target == self.picks.reading)

    def can_choose(self, extra: Extra) -> bool:
        try:
            self.design.click(self.view, self.design.no_picks, f"extension:{extra.extension}")
        except IllegalMove:
            return False
        return True
