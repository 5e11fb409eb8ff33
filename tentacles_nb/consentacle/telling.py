"""The log and the cards, in words."""

from collections.abc import Sequence

from tentacles_nb.consentacle.cards import Cards, Desire, Effect, Extension, title
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.public import Event, Public
from tentacles_nb.consentacle.rules import STEP_TITLES
from tentacles_nb.core.words import counted, listed, third_person

_DOES = {
    "build": "{who} builds {n} Trust",
    "share": "{who} shares {n} Trust",
    "take": "{who} takes {n} Satisfaction",
    "more": "{who} gives up 1 Satisfaction, and {other} gains {n} Trust",
}
_SAYS = {
    "yes": "{who} says yes.",
    "no": "{who} says no, and that is that.",
    "stop": "{who} chooses to stop here.",
    "keep": "{who} keeps their hand.",
    "extensions": "{who} brings {cards}.",
    "desire": "{who}'s desire is {cards}.",
    "reveal": "{who} pays {n} Trust to reveal {cards}.",
    "paid": "{who}'s desire, {cards}, is fulfilled: {n} Satisfaction.",
    "final": "A deck has run out, so this is the final turn.",
}
# For a card that the reader may not have seen: (seen, unseen).
_HIDES = {
    "deal": ("{who} draws {cards}.", "{who} draws a hand."),
    "redraw": ("{who} redraws: {cards}.", "{who} redraws."),
    "draw": ("{who} draws {cards}.", "{who} draws a card."),
    "play": ("{who} puts {cards} face down.", "{who} puts a card face down."),
}
_LOOKS = {"me": "yourself", "pool": "the pool", "you": "your partner"}
_ANSWERS = {
    "keep": "keep your hand",
    "redraw": "redraw your hand",
    "withdraw": "withdraw consent",
    "stop": "stop here",
}


def describe_effect(effect: Effect) -> str:
    return ", ".join(f"{step} {amount}" for step, amount in effect.steps().items()) or "nothing"


def describe_extension(extension: Extension) -> str:
    if extension.on_icon:
        gains = [("you", extension.you), ("your partner may", extension.partner)]
        parts = [f"{who} {describe_effect(effect)} extra" for who, effect in gains if any(effect)]
        return f"When you play a card with the {extension.on_icon} icon, {listed(parts)}."
    does = {
        "show": f"show {counted(extension.cards, 'card')} of your hand",
        "play-face-up": "play your card face up",
        "take-back": "exchange a card with your top discard",
    }[extension.ability or ""]
    limit = {0: "", 1: ", once a turn"}.get(
        extension.per_turn, f", {extension.per_turn} times a turn"
    )
    offer = f"Pay {extension.price} Trust to" if extension.price else "For no more Trust,"
    return f"{offer} {does}{limit}."


def describe_desire(desire: Desire) -> str:
    n = desire.at_least
    wish = {
        "combo": f"Make {desire.combo or 'an OOOH combo'} {counted(n, 'time')}",
        "partner-icon": f"Your partner plays {counted(n, 'card')} with the {desire.icon} icon",
        "end-partner-lead": f"End with your partner at least {n} Satisfaction ahead",
        "end-trust": f"End with at least {n} Trust",
        "end-level": f"End level, with at least {n} Satisfaction each",
        "end-pool-empty": f"End with no Satisfaction in the pool, and at least {n} held in all",
    }[desire.when]
    return f"{wish}: gain {desire.reward} Satisfaction."


def tell_signal(signal: str) -> str:
    return f"look at {_LOOKS[signal]}" if signal in _LOOKS else f"gesture {STEP_TITLES[signal]}"


def describe_signal(signal: str) -> str:
    return third_person(tell_signal(signal))


def _lowering(caps: Sequence[tuple[str, int]]) -> str:
    limits = [f"{'step 5' if step == 'more' else step} at {cap}" for step, cap in caps]
    return f", with {listed(limits)}" if caps else ""


def tell_move(move: Move, names: Sequence[str]) -> str:
    cards = [title(word) for word in move.words]
    match move.kind:
        case "play" | "reveal":
            return f"{move.kind} {cards[0]}"
        case "use":
            return f"use {cards[0]} on {listed(cards[1:])}"
        case "signal":
            return tell_signal(move.words[0])
        case "suggest" | "split":
            each = [
                f"{what} for {who}" for what, who in zip(cards or move.split, names, strict=True)
            ]
            return f"{'suggest' if cards else 'propose'} {listed(each)}"
        case "go" if move.caps:
            return f"say go{_lowering(move.caps)}"
    return _ANSWERS.get(move.kind, f"say {move.kind}")


def tell(event: Event, cards: Cards, public: Public, names: Sequence[str]) -> str:
    who = "" if event.player is None else names[event.player]
    titles, amounts = [title(word) for word in event.words], event.amounts
    facts = {"who": who, "cards": listed(titles), "n": amounts[0] if amounts else 0}
    if (event.kind, event.player) == ("stop", None):
        return "One of you chooses to stop here."
    if event.kind in _SAYS:
        return _SAYS[event.kind].format(**facts)
    if event.kind in _HIDES:
        return _HIDES[event.kind][not titles].format(**facts)
    match event.kind:
        case "suggest":
            return f"{who} suggests {titles[0]} for {names[0]} and {titles[1]} for {names[1]}."
        case "signal":
            return f"{who} {describe_signal(event.words[0])}."
        case "use":
            does = {
                "show": f"shows {listed(titles[1:])}",
                "play-face-up": f"plays {titles[1]} face up",
                "take-back": f"discards {titles[1]} and takes back {titles[-1]}",
            }[cards.extension[event.words[0]].ability or ""]
            return f"{who} pays {amounts[0]} Trust to use {titles[0]}, and {does}."
        case "cards":
            combo = cards.combo(*event.words)
            found = f" {'OOPS?' if combo.oops else 'OOOH!'} {combo.name}." if combo else ""
            return f"{names[0]} shows {titles[0]} and {names[1]} shows {titles[1]}.{found}"
        case "go":
            return f"{who} says go{_lowering(tuple(zip(event.words, amounts, strict=True)))}."
        case "withdraw":
            paid = f" and discards {amounts[0]} Trust" if amounts[0] else ""
            return f"{who} withdraws consent{paid}. Both take their card back."
        case "split":
            offer = f"{amounts[0]} for {names[0]}, {amounts[1]} for {names[1]}" if amounts else ""
            return f"{who} proposes {offer or 'a division'}."
        case "divide" if amounts[:2] == amounts[2:]:
            return f"The proposals match: {amounts[0]} and {amounts[1]}."
        case "divide":
            return "The proposals differ ({} and {}; {} and {}), so each gets half.".format(
                *amounts
            )
        case "step":
            return _tell_step(event.words[0], amounts, names)
    if public.outcome is None:
        return "No game this time."
    total = sum(public.tokens.satisfaction)
    return f"The game ends with {total} Satisfaction: {public.outcome.total.title}."


def _tell_step(step: str, amounts: tuple[int, ...], names: Sequence[str]) -> str:
    if not any(amounts):
        return f"{STEP_TITLES[step]}: no tokens move."
    if step == "create":
        return (
            f"{sum(amounts)} Satisfaction is created from {counted(sum(amounts), 'pair')} of Trust."
        )
    deeds = [
        _DOES[step].format(who=names[p], other=names[1 - p], n=n)
        for p, n in enumerate(amounts)
        if n
    ]
    return f"{'; '.join(deeds)}."
