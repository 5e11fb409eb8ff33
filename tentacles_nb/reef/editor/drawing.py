"""A draft of a position as HTML, with the live board's cards."""

from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb.core.words import counted
from tentacles_nb.reef.board import art
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.editor.draft import HAND, LOOKS, MOST_COLS, MOST_ROWS, Draft
from tentacles_nb.reef.options import MOST_PLAYERS
from tentacles_nb.reef.positions import EMPTY, UNKNOWN
from tentacles_nb.reef.telling import describe
from tentacles_nb.screens.controls import button, fold, row, select, text_field, tick
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import icon

STYLES = "reef/editor/editor.css"
_CARDS = {"known": "seen", "up": "up", "hidden": "hidden"}


def told(draft: Draft, place: str) -> str:
    critter = draft.critter(place)
    if place in HAND:
        return f"In your hand: {describe(critter) if critter else 'nothing'}"
    if critter:
        return f"{place}: {describe(critter)}. {LOOKS[draft.look(place)]}"
    return f"{place}: {'empty' if place in draft.cards else 'unknown'}"


def table(draft: Draft, chosen: str, refusal: str) -> Markup:
    cols, rows = draft.size
    reef = [_place(draft, spot, chosen) for spot in draft.spots]
    hand = [h("span", "Your hand"), *(_place(draft, place, chosen) for place in HAND)]
    has_look = chosen not in HAND and draft.critter(chosen)
    looks = [
        button(words, f"look:{look}", lit=bool(has_look), picked=bool(has_look and is_so))
        for look, words in LOOKS.items()
        for is_so in [draft.look(chosen) == look]
    ]
    prompt = f"Tap what {'is in your hand' if chosen in HAND else f'lies at {chosen}'}."
    return h(
        "div",
        h(
            "div",
            h("div", reef, cls="rf-grid", role="group", aria_label="The reef", data_group=True),
            cls="rf-sea",
        ),
        h("div", hand, cls="rf-hand", role="group", aria_label="Your hand", data_group=True),
        h("p", refusal or prompt, cls=classes("rf-asks", refusal=refusal)),
        h("div", _tray(draft), cls="rf-deck", role="group", aria_label="Critters", data_group=True),
        h("div", looks, cls="rf-looks", role="group", aria_label=f"What you know of {chosen}"),
        cls="rf-table",
        style=f"--cols:{cols};--rows:{rows}",
    )


def _card(face: object, target: str, label: str, cls: str, **more: object) -> Markup:
    """Each may be tapped again before Python has answered, as quick fingers do."""
    parts = {"aria_label": label, "data_chain": True, "data_repeat": True, **more}
    return h("button", face, type="button", cls=f"rf-spot lit {cls}", data_click=target, **parts)


def _place(draft: Draft, place: str, chosen: str) -> Markup:
    critter = draft.critter(place)
    look = "empty" if place in HAND or place in draft.cards else ""
    if critter:
        look = "up" if place in HAND else _CARDS[draft.look(place)]
    is_chosen, face = place == chosen, critter and art.face(critter)
    cls = classes(look, chosen=is_chosen)
    more = {"aria_pressed": is_chosen, "data_at": place}
    return _card(face, f"place:{place}", told(draft, place), cls, **more)


def _tray(draft: Draft) -> list[Markup]:
    def kind(critter: Critter, left: int) -> Markup:
        label, cls = f"{describe(critter)}, {max(left, 0)} left", classes("up", spent=left <= 0)
        return _card(art.face(critter), f"put:{critter}", label, cls)

    return [
        _card(h("span", "?"), f"put:{UNKNOWN}", "An unknown critter", "unknown"),
        _card(h("span", "None"), f"put:{EMPTY}", "None: an empty spot", "empty"),
        *(kind(critter, left) for critter, left in draft.spare().items()),
    ]


def settings(draft: Draft, names: Sequence[str]) -> Markup:
    form, (cols, rows) = draft.form, draft.size
    size = row(
        select("cols", "Columns", range(1, MOST_COLS + 1), form["cols"]),
        select("rows", "Rows", range(1, MOST_ROWS + 1), form["rows"]),
    )
    drifters = tick("drifters", "The rest of the deck are the drifters", form["drifters"])
    players = [
        h(
            "fieldset",
            h("legend", name, " (you)" * (not player)),
            row(
                _colours(form, f"{{}}{player}", f"{name} holds"),
                text_field(
                    f"pearls{player}", "Pearls", form[f"pearls{player}"], inputmode="numeric"
                ),
            ),
        )
        for player, name in enumerate(names[: draft.players])
    ]
    used = _colours(form, "used{}", "You have used")
    return h(
        "div",
        fold("The reef", f"{cols} by {rows}", size, drifters),
        fold(
            "Players, tentacles and pearls",
            counted(draft.players, "player"),
            select("players", "Players", range(1, MOST_PLAYERS + 1), form["players"]),
            players,
            h("fieldset", h("legend", "Tentacles that you have used this turn"), row(used)),
        ),
    )


def _colours(form: dict[str, str], field: str, says: str) -> list[Markup]:
    return [
        h(
            "label",
            h("input", type="checkbox", name=name, checked=bool(form[name]), aria_label=label),
            icon(f"rf-{colour}"),
            cls="tn-chip",
        )
        for colour in COLOURS
        for name, label in [(field.format(colour), f"{says} {colour}")]
    ]
