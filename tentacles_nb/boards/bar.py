"""The bar of words on a board: whose move it is, and what was just said or done."""

from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.core.rules import Rule
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import classes, h


class Remark(NamedTuple):
    text: str
    tone: str = "note"  # Or refusal, praise or hint.
    rule: str | None = None


def bar(
    prompt: object, said: object, tone: str = "", onward: object = None, **attributes: object
) -> Markup:
    words = h("div", prompt, cls="tn-prompt"), h("div", said, cls="tn-remark")
    return h("div", h("div", words), onward, cls=classes("tn-bar", tone), **attributes)


def hand_over(name: str, is_down: bool) -> Markup:
    label = f"I'm {name}: show my side" if is_down else "Hide it and pass on"
    return button(label, "hand-over", primary=True)


def rule_button(rule: Rule, is_open: bool) -> Markup:
    label = [h("small", "Rule"), h("b", rule.id)]
    about = f"Rule {rule.id} {rule.title}"
    return button(label, f"rule:{rule.id}", "tn-why", picked=is_open, aria_label=about)


def whole_rule(rule: Rule) -> Markup:
    rulings = [h("p", h("i", "Ruling: "), ruling.text) for ruling in rule.rulings]
    text = h("p", h("b", f"{rule.id} {rule.title}. "), rule.text)
    return h("div", text, rulings, cls="tn-whole-rule", role="note", data_reveal=rule.id)
