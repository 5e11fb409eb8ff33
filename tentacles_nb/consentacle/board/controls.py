"""The buttons that answer the present question."""

from markupsafe import Markup

from tentacles_nb.boards.design import Layout
from tentacles_nb.consentacle.board import clicks
from tentacles_nb.consentacle.board.clicks import Picks
from tentacles_nb.consentacle.cards import STEPS, title
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import Event, Public
from tentacles_nb.consentacle.view import View
from tentacles_nb.screens.html import h, join

_LOOKS = {"me": "At myself", "pool": "At the pool", "you": "At you"}
_BOTS_MEANING = {
    "Look": "To the bot, a look shows where your own card's tokens will go.",
    "Gesture": "To the bot, a gesture names the step of your own card.",
}


class Controls(Layout[View, Event, Picks]):
    @property
    def public(self) -> Public:
        return self.view.public

    def controls(self) -> Markup | None:
        player, phase = self.view.player, self.public.phase
        if phase == "over" or not self.shows("controls"):
            return None
        if player is None:  # Their place is kept while the curtain is down.
            return h("div", cls="cs-controls") if self.overlay.playable else None
        # Neither answer to a question of consent is dressed up as the expected one.
        if phase == "consent":
            parts = [self.target("yes", "Yes, let's play"), self.target("no", "No, thank you")]
        elif phase == "redraw":
            parts = [self.target("keep", "Keep"), self.target("redraw", "Redraw")]
        elif phase == "play":
            parts = [*self.choosing(player), self.withdraw(), *self.signals(player)]
        elif phase == "confirm":
            parts = [self.target("go", "Go", data_key="g"), self.withdraw(), *self.lowering()]
        else:
            parts = [*self.dividing(), self.target("split", "Propose this", primary=True)]
        return h("div", parts, cls="tn-row cs-controls")

    def withdraw(self) -> Markup:
        why = "Cancel this turn, and discard 1 Trust if you have any"
        label = "Withdraw consent" if self.public.phase == "confirm" else "Withdraw"
        return self.target("withdraw", label, title=why, data_key="w")

    def choosing(self, player: int) -> list[Markup]:
        view, picks = self.view, self.picks
        if picks.extension:
            extension = view.cards.extension[picks.extension]
            using = extension.name in self.public.revealed[player]
            kind, price = ("use", extension.price) if using else ("reveal", extension.cost)
            label = f"{kind.title()} {title(extension.name)} for {price} Trust"
            return [self.target(kind, label, primary=True), self.target("cancel", "Cancel")]
        card = title(view.hand[picks.cards[0]]) if picks.cards else "a card"
        buttons = [self.target("play", f"Play {card}", primary=True, data_key="p")]
        if self.public.mode == "practice":
            buttons.append(self.target("suggest", "Suggest pair"))
        return buttons

    def signals(self, player: int) -> list[Markup]:
        signals = SIGNALS[self.public.mode]
        buttons = [self.target(f"signal:{s}", _LOOKS.get(s, s.title())) for s in signals]
        if not buttons:
            return []
        label = "Look" if signals[0] in _LOOKS else "Gesture"
        caption = h("span", f"{label}:", aria_hidden="true")
        # People agree on their own meanings, but a bot can't be asked.
        bot = any(role.endswith(" bot") for role in self.overlay.roles)
        meaning = bot and h("div", _BOTS_MEANING[label], cls="tn-muted cs-meaning")
        row = h("div", caption, buttons, cls="tn-row cs-signals", role="group", aria_label=label)
        return [join(row, meaning)]

    def lowering(self) -> list[Markup]:
        amounts = clicks.caps(self.view, self.picks), clicks.caps(self.view, Picks())
        steppers = [
            self.stepper(step, step.title(), cap)
            for step, cap, most in zip(STEPS, *amounts, strict=True)
            if most and step != "build"
        ]
        if amounts[0][STEPS.index("more")]:
            steppers.append(self.target("decline", "Decline", aria_label="Decline step 5"))
        caption = h("span", "Do less, if you like:", cls="tn-muted cs-less")
        return [h("div", caption, steppers, cls="tn-row")] if steppers else []

    def dividing(self) -> list[Markup]:
        amounts = clicks.split(self.view, self.picks)
        return [self.stepper(str(p), self.overlay.names[p], n) for p, n in enumerate(amounts)]

    def stepper(self, what: str, label: str, amount: int) -> Markup:
        return h(
            "span",
            self.target(
                f"less:{what}",
                "\N{MINUS SIGN}",
                aria_label=f"{label}: fewer than {amount}",
                data_repeat=True,
            ),
            h("span", f"{label} ", h("b", amount), aria_live="polite"),
            self.target(
                f"more:{what}", "+", aria_label=f"{label}: more than {amount}", data_repeat=True
            ),
            cls="cs-stepper",
        )
