"""The words between the hand and the buttons: what the cards in mind would do."""

from contextlib import suppress
from functools import cached_property
from itertools import product

from markupsafe import Markup

from tentacles_nb.consentacle.board import clicks, preview
from tentacles_nb.consentacle.board.clicks import Picks
from tentacles_nb.consentacle.board.preview import Outlook, Preview
from tentacles_nb.consentacle.board.seats import Seats, extras_of
from tentacles_nb.consentacle.board.words import deeds
from tentacles_nb.consentacle.cards import STEPS, Effect
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.telling import describe_extension
from tentacles_nb.consentacle.tokens import Effects
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.screens.html import classes, h


class Voice(Seats):
    def voice(self, shown: Preview, bar: Markup) -> Markup:
        told = h(
            "div",
            h("b", shown.heading),
            h("mark", shown.combo, cls=classes(oops=shown.combo.startswith("OOPS"))),
            h("span", shown.words),
            cls="cs-preview",
            role="status",
        )
        return h("div", told, bar, cls="cs-voice")

    @cached_property
    def outlook(self) -> Outlook:
        public, player = self.public, self.view.own.player
        suggested = dict(public.suggestions).get(1 - player)
        expected = public.face_up[1 - player] or (suggested[1 - player] if suggested else None)
        facts = self.view.cards, public.tokens, public.revealed
        return Outlook(*facts, player, expected, self.speakers, self.shows("combos"))

    @property
    def open_hand(self) -> Names:
        """The partner's, where one may choose from it."""
        is_open = self.public.mode == "practice"
        return (is_open and self.view.hands[1 - self.view.own.player]) or ()

    def preview(self, picks: Picks) -> Preview:
        view, public = self.view, self.public
        if picks.extension:
            return Preview(words=describe_extension(view.cards.extension[picks.extension]))
        if picks.reading and (
            extra := (extras_of(view, 0) | extras_of(view, 1)).get(picks.reading)
        ):
            return Preview(heading=extra.name, words=extra.does)
        if public.effects and not public.ended_by:
            combo = preview.banner(view.cards, public.face_up)
            return self.of_table(public.effects, picks)._replace(combo=combo)
        if not picks.cards and picks.theirs is None:
            return Preview()
        theirs = None if picks.theirs is None else self.open_hand[picks.theirs]
        return self.outlook.of_choice(view.hand[picks.cards[0]] if picks.cards else None, theirs)

    def of_table(self, effects: Effects, picks: Picks) -> Preview:
        view, tokens, names = self.view, self.public.tokens, self.speakers
        is_dividing = self.public.phase == "split"
        if not view.to_act or (is_dividing and not self.is_asked):
            return Preview()
        if not self.is_answering:  # In a lesson, what comes of the cards may be the question.
            return Preview(words=deeds(effects, effects, names))
        if is_dividing:
            return preview.of_division(tokens, effects, names, clicks.split(view, picks))
        own = Effect(*clicks.caps(view, picks))
        return preview.of_effects(
            tokens, (effects[0], own) if view.player else (own, effects[1]), names
        )

    def previews(self) -> str:
        """What preview.js needs to answer the next tap by itself."""
        if not self.is_asked or self.picks.extension:
            return ""
        if self.public.phase == "play":
            return preview.every_choice(self.outlook, self.view.hand, self.open_hand)
        whats, lines = ("0", "1") if self.public.phase == "split" else STEPS[1:], []
        for target in ("decline", *map(":".join, product(("less", "more"), whats))):
            with suppress(IllegalMove):
                picks, _ = clicks.click(self.view, self.picks, target)
                lines.append(self.preview(picks).line(target))
        return "\n".join(lines)
