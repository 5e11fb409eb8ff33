"""The parts of the set-up form: what most people choose, then the rest, folded by subject."""

from markupsafe import Markup

from tentacles_nb.boards.match import HUMAN, LONGEST_NAME, tidy_names
from tentacles_nb.bots.shipped import bots_here
from tentacles_nb.core.options import Choice, PerPlayer
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.words import counted, listed
from tentacles_nb.screens.controls import button, chips, fold, select, text_field
from tentacles_nb.screens.html import h
from tentacles_nb.studio.option_fields import control
from tentacles_nb.studio.setup_choices import BOT, EVERYTHING, USUAL, SetupChoices

MEMORIES = (0, 2, 4, 6, 8, 12)
EVENING = (
    "For a child against a grown-up or a bot. After a one-sided game, give the player who lost "
    "a head start of about the gap."
)


def variants(choices: SetupChoices) -> Markup:
    every, current = choices.form.variants, choices.variant
    buttons = [
        button(variant.title, f"variant:{name}", "tn-chip", picked=name == current)
        for name, variant in every.items()
    ]
    words = every[current].words if current else "Your own house rules, as they stand below."
    parts = h("legend", choices.form.variants_title), h("div", buttons, cls="tn-chips")
    return h("fieldset", parts, h("p", words)) if buttons else Markup()


def _levels(choices: SetupChoices) -> dict[str, str]:
    here = bots_here(choices.spec.name)
    return {bot: level for bot, level in choices.spec.ladder.items() if bot in here}


def level(choices: SetupChoices) -> Markup:
    levels, current = _levels(choices), choices.fields["level"]
    words = [choices.form.levels.get(current, "")]
    if choices.form.memories:
        memory = choices.memory(current)
        limited = f"It remembers {counted(memory or 0, 'face-down card')} at a time."
        words.append("It forgets nothing." if memory is None else limited)
    return chips("level", "The bot's level", levels, current, h("p", " ".join(words)))


def players(choices: SetupChoices, game: Game | None) -> Markup:
    fields, options = choices.fields, choices.spec.options
    who = {HUMAN: "A person", BOT: "A bot"}
    who |= {bot: f"{level} bot" for bot, level in _levels(choices).items()}
    who["random"] = "Random bot"
    seats = [
        h(
            "div",
            text_field(f"name{p}", label, fields[f"name{p}"], maxlength=LONGEST_NAME),
            select(
                f"seat{p}", "Played by", who if seat in who else {**who, seat: "As before"}, seat
            ),
            cls="tn-seat",
            role="group",
            aria_label=label,
        )
        for p, label in enumerate(choices.form.seat_labels(fields))
        for seat in [fields[f"seat{p}"]]
    ]
    count = "players" in options and control(options["players"], fields, ())
    return fold("Players", listed(_names(choices, game)), count, seats)


def _names(choices: SetupChoices, game: Game | None) -> list[str]:
    return list(tidy_names(game, choices.names)) if game else choices.names


def fair_game(choices: SetupChoices, game: Game | None) -> Markup:
    """Only a game that somebody wins needs evening up."""
    spec, fields, names = choices.spec, choices.fields, _names(choices, game)
    starts = [option for option in spec.options.values() if isinstance(option, PerPlayer)]
    if spec.cooperative or not starts:
        return Markup()
    asked = {int(fields["memory"])} if fields["memory"].isdecimal() else set()
    sizes = {str(n): counted(n, "card") for n in sorted({*MEMORIES, *asked})}
    memories = {USUAL: "By its level", **sizes, EVERYTHING: "Every card"}
    rules = spec.house_rules(game, names) if game else []
    state = [rule.words for rule in rules if spec.options[rule.option] in starts]
    if fields["memory"] != USUAL:
        state.append(f"A bot's memory: {memories[fields['memory']].lower()}.")
    return fold(
        "A fair game",
        " ".join(state) or "A head start, or a bot that forgets more",
        h("p", EVENING),
        [control(option, fields, names) for option in starts],
        bool(choices.form.memories)
        and select("memory", "A bot's memory", memories, fields["memory"]),
    )


def house_rules(choices: SetupChoices, game: Game | None) -> Markup:
    spec, names = choices.spec, _names(choices, game)
    own = {
        name: option
        for name, option in spec.options.items()
        # The others have a place of their own.
        if name != "players" and not isinstance(option, Choice if spec.cooperative else PerPlayer)
    }
    rules = [r.words for r in (spec.house_rules(game, names) if game else ()) if r.option in own]
    size = choices.form.size(choices.fields)
    printed = "All else is as printed." if size else "All is as printed."
    state = [size, *(rules or [printed] * bool(game))]
    fields = [control(option, choices.fields, names) for option in own.values()]
    return fold("House rules", " ".join(state).strip(), fields)
