"""The rule data as a page, and as the Markdown of docs/rules.md."""

import textwrap

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import Rule
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.course.catalogue import exercise_for
from tentacles_nb.course.pages import Html
from tentacles_nb.course.reference.parts import house_rules_in_force, lead, page, points
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown

_INTRODUCTION = """\
# Rules and rulings

<!-- Written by `python tools/write_rules.py` from each game's rules, options and reference. -->

Errors, lessons and tests cite a rule by its id. A **ruling** settles what the printed rules leave
open or contradict. The printed rules give no card faces, so the cards are house cards;
[your own](formats.md) can replace them.

Players are numbered from 0. A move is read in any letter case and with any spacing, and
`str(move)` gives its one standard spelling."""
_HOUSE_RULES = "Each is off unless you choose it for a new game, on the play page."
_OPTIONS = (
    "These are keywords of `new_game`. One that is marked as a house rule departs from the rules "
    "above when it is changed. The board then says so, and the record keeps it."
)


def rules(game: str, **options: object) -> Html:
    """Every rule and ruling, each with a link to its exercise, and the house rules on offer.

    With options for `new_game`, the house rules that they set come first.
    """
    spec = games.get(game)
    in_force = house_rules_in_force(spec, spec.new_game(**options))
    chosen = in_force and h("section", h("h2", "House rules in this game"), in_force, data_rule="")
    on_offer = [(lead(f"{o.label}.", o.meaning), o.rule) for o in spec.options.values() if o.told]
    house = on_offer and h(
        "section", h("h2", "House rules"), h("p", _HOUSE_RULES), points(*on_offer), data_rule=""
    )
    knowledge = h(
        "section",
        h("h2", "Who knows what"),
        [
            h("p", h("b", f"{who}."), " ", what)
            for who, what in syllabus_of(spec.name).reference.knowledge.items()
        ],
        data_rule="",
    )
    found = spec.rules.values()
    label = f"The {len(found)} rules of {spec.title}"
    return page(
        label,
        chosen,
        [_rule(game, rule) for rule in found],
        knowledge,
        house,
        cls=f"rules-of-{spec.name}",
    )


def search(game: str) -> Session:
    """A box that narrows the page's `rules(game)` as you type, all in the browser."""
    spec = games.get(game)
    examples = f"Search: {syllabus_of(spec.name).reference.searches}"
    box = h(
        "div",
        h("input", type="search", aria_label="Search the rules", placeholder=examples),
        h("label", h("input", type="checkbox"), "Only rules with a ruling"),
        h("span", role="status"),
        cls="tn-search no-print",
        data_search=spec.name,
    )
    still = h("p", "Use your browser's own search to find a rule on this page.")
    assets = "course/reference/search.css", "course/reference/search.js"
    return shown(Session(Fixed(f"<Search the rules of {spec.title}>", box, *assets, still=still)))


def _rule(game: str, rule: Rule) -> Markup:
    main = _practice(game, rule.id, None)
    rulings = []
    for number, ruling in enumerate(rule.rulings, 1):
        link = _practice(game, rule.id, number)
        rulings.append(
            h(
                "div",
                h("p", h("b", "Ruling."), " ", ruling.text),
                h("p", h("i", "Why:"), " ", ruling.reason),
                link if link != main else None,
                cls="tn-ref-ruling",
            )
        )
    heading = h("h2", h("span", rule.id, cls="tn-ref-id"), " ", rule.title, id=rule.id)
    keywords = syllabus_of(game).reference.keywords.get(rule.id)
    body = heading, h("p", rule.text), main, rulings
    return h("section", *body, data_rule=rule.id, data_keywords=keywords)


def _practice(game: str, rule: str, ruling: int | None) -> Markup | None:
    try:
        exercise = exercise_for(game, rule, ruling)
    except SetupError:
        return None
    return h("p", h("a", f"Try it: {exercise.title}", href=exercise.link), cls="tn-ref-try")


def markdown() -> str:
    blocks = [_INTRODUCTION]
    for spec in games.having("lessons"):
        words, notice = syllabus_of(spec.name).reference, spec.notice
        blocks.append(f"## {spec.title}")
        blocks += [_wrapped(notice, "> ")] if notice else []
        blocks.append(_wrapped(words.about))
        for rule in spec.rules.values():
            blocks.append(_wrapped(f"**{rule.id}. {rule.title}.** {rule.text}"))
            blocks += [_wrapped(f"**Ruling:** {r.text} *{r.reason}*", "> ") for r in rule.rulings]
        rows = [f"| `{move}` | {meaning} | {ids} |" for move, meaning, ids in words.notation]
        blocks += [f"### Options of {spec.title}", _wrapped(_OPTIONS), _options(spec)]
        blocks += [
            f"### Moves in {spec.title}",
            _wrapped(words.spelling),
            "\n".join(["| Move | Meaning | Rules |", "|---|---|---|", *rows]),
            f"### Who knows what in {spec.title}",
            *[_wrapped(f"**{who}.** {what}") for who, what in words.knowledge.items()],
        ]
    return "\n\n".join(blocks) + "\n"


def _options(spec: GameSpec) -> str:
    rows = [
        (
            f"`{option.name}`",
            f"`{option.default!r}`".replace("'", '"'),
            option.span,
            option.meaning,
            f"{option.rule}{', a house rule' * bool(option.told)}",
        )
        for option in spec.options.values()
    ]
    heads = [("Option", "Default", "Values", "Meaning", "Rule"), ("---",) * 5]
    return "\n".join(f"| {' | '.join(row)} |" for row in (*heads, *rows))


def _wrapped(text: str, margin: str = "") -> str:
    return textwrap.fill(
        text, 100, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )
