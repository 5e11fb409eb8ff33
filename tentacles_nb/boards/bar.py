"""The bar of words on a board: whose move it is, and what was just said or done."""

from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import classes, h


class Remark(NamedTuple):
    text: str
    tone: str = "note"  # Or refusal, or praise.
    rule: str | None = None


def bar(prompt: str, said: object, tone: str = "", onward: Markup | None = None) -> Markup:
    words = h("div", prompt, cls="tn-prompt"), h("div", said, cls="tn-remark")
    return h("div", h("div", words, tabindex=0), onward, cls=classes("tn-bar", tone))


def hand_over(name: str, is_down: bool) -> Markup:
    label = f"I'm {name}: show my side" if is_down else "Hide it and pass on"
    return button(label, "hand-over", primary=True)
