"""The buttons that answer the present question."""

from markupsafe import Markup

from tentacles_nb.boards.design import Layout
from tentacles_nb.consentacle.board import clicks
from tentacles_nb.consentacle.board.clicks import Picks
from tentacles_nb.consentacle.cards import STEPS, title
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import Event, Public
from tentacles_nb.consentacle.view import View
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import classes, h

LOOKS = {"me": "At myself", "pool": "At the pool", "you": "At you"}


class Controls(Layout[View, Event, Picks]):
    @property
    def public(self) -> Public:
        return self.view.public

    @property
    def is_answering(self) -> bool:
        """Whether this is a player's side of the mat, and no question about it."""
        return self.view.player is not None and self.overlay.playable and self.shows("controls")

    @property
    def is_asked(self) -> bool:
        return self.is_answering and self.view.player in self.view.to_act

    def answers(self) -> Markup | None:
        """Stop keeps one place, and no answer about consent is dressed up as the expected one."""
        if self.public.ended_by or not (self.overlay.playable and self.shows("controls")):
            return None
        why = "End the game here. Either of you can, at any moment."
        marked = "stop" in self.overlay.marked
        stop = button("Stop", "stop", "tn-button cs-stop", marked=marked, title=why)
        return h(
            "div",
            self.is_answering and self.choices(),
            stop,
            cls="cs-answers",
            data_reveal="answers" if self.picks.cards or self.picks.extension else None,
            data_at="answers",
        )

    def choices(self) -> list[Markup]:
        match self.public.phase:
            case "consent":
                return [self.target("yes", "Yes, let's play"), self.target("no", "No, thanks")]
            case "redraw":
                return [self.target("keep", "Keep"), self.target("redraw", "Redraw")]
            case "confirm":
                why = "Withdraw consent: cancel this turn, and discard 1 Trust if you have any."
                pays = self.public.tokens.trust[self.view.own.player]
                price = h("small", "discard 1 Trust" if pays else "for nothing")
                withdraw = self.target("withdraw", "Withdraw ", price, title=why, data_key="w")
                return [self.target("go", "Go", data_key="g"), withdraw]
            case "split":
                return [self.target("split", "Propose this", primary=True)]
        return self.playing()

    def playing(self) -> list[Markup]:
        view, picks = self.view, self.picks
        if picks.extension:
            extension = view.cards.extension[picks.extension]
            using = extension.name in self.public.revealed[view.own.player]
            kind, price = ("use", extension.price) if using else ("reveal", extension.cost)
            label = f"{kind.title()} for {price} Trust"
            return [self.target(kind, label, primary=True), self.target("cancel", "Cancel")]
        chosen = f"Play {title(view.hand[picks.cards[0]])}" if picks.cards else None
        play = self.target("play", "Play", primary=True, aria_label=chosen, data_key="p")
        if self.public.mode == "practice" and self.shows("suggest"):
            return [play, self.target("suggest", "Suggest")]
        return [play]

    def options(self) -> Markup:
        """What may come before the answer: a signal, doing less, or the numbers of a division."""
        phase, parts = self.public.phase, []
        if self.is_answering and phase == "play" and self.shows("signals"):
            parts = self.signals()
        elif self.is_answering and phase == "confirm" and self.shows("less"):
            parts = self.lowering()
        elif self.is_answering and phase == "split":
            amounts = enumerate(clicks.split(self.view, self.picks))
            parts = [self.stepper(str(p), self.overlay.names[p], n) for p, n in amounts]
        return h("div", parts, cls=classes("cs-options", phase), data_at="options")

    def signals(self) -> list[Markup]:
        given = self.public.signals[self.view.own.player]
        return [
            self.target(
                f"signal:{signal}",
                h("small", "Look" if signal in LOOKS else "Gesture"),
                " ",
                LOOKS.get(signal, signal.title()),
                cls=classes("tn-button cs-signal", given=signal == given),
            )
            for signal in SIGNALS[self.public.mode]
        ]

    def lowering(self) -> list[Markup]:
        caps, most = clicks.caps(self.view, self.picks), clicks.caps(self.view, Picks())
        steppers = [
            self.stepper(step, step.title(), cap)
            for step, cap, limit in zip(STEPS, caps, most, strict=True)
            if limit and step != "build"
        ]
        if most[STEPS.index("more")]:
            steppers.append(self.target("decline", "Decline step 5"))
        return steppers

    def stepper(self, what: str, label: str, amount: int) -> Markup:
        less, more = (
            self.target(f"{way}:{what}", sign, aria_label=f"{label}: {words}", data_repeat=True)
            for way, sign, words in (
                ("less", "\N{MINUS SIGN}", f"fewer than {amount}"),
                ("more", "+", f"more than {amount}"),
            )
        )
        number = h("span", h("small", label), " ", h("b", amount), aria_live="polite")
        return h("span", less, number, more, cls="cs-stepper")
