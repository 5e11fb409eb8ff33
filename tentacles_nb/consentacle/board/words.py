"""What the mat says: the question, what has just happened, and what cards do."""

from collections.abc import Sequence

from tentacles_nb.boards.design import recent
from tentacles_nb.consentacle.board.clicks import OwnOverlay, Picks, caps
from tentacles_nb.consentacle.cards import STEPS, Effect, title
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.words import counted, listed, third_person

Speakers = tuple[str | None, ...]  # The players' names, with None for the one who is "you".
LATEST = 40  # Events enough for a turn.
_WAITING = {
    "consent": "say whether they want to play",
    "redraw": "keep or redraw",
    "play": "put a card down",
    "confirm": "say go or withdraw",
    "split": "propose a division",
}
_SHORT_OF = {
    "share": "too little Trust",
    "create": "too few pairs",
    "take": "too little in the pool",
}
_BOTS_MEANING = {
    "eyes": "To the bot, a look shows where your own card's tokens will go.",
    "gestures": "To the bot, a gesture names the step of your own card.",
}
_DID = {"build": "built", "share": "shared", "create": "created", "take": "took", "more": "gave"}


def is_shared(view: View, overlay: OwnOverlay) -> bool:
    """Whether two people look at this side of the mat together."""
    return overlay.anchored and view.public.mode == "practice"


def speakers(view: View, overlay: OwnOverlay) -> Speakers:
    you = None if is_shared(view, overlay) else view.player
    return tuple(None if player == you else name for player, name in enumerate(overlay.names))


def prompt(view: View, overlay: OwnOverlay) -> str:
    if view.is_over:
        return view.tell(view.log_since(view.log_size - 1)[0], overlay.names)
    if view.player is None or view.player not in view.to_act:
        names = listed(overlay.names[player] for player in view.to_act)
        return f"Waiting for {names} to {_WAITING[view.public.phase]}."
    return f"{overlay.names[view.player]}, {_question(view, overlay.picks, overlay.hidden)}"


def _question(view: View, picks: Picks, hidden: frozenset[str]) -> str:
    public = view.public
    if public.phase == "consent":
        return "do you want to play?"
    if public.phase == "redraw":
        return "keep this hand, or redraw?"
    if public.phase == "confirm":
        may_lower = any(caps(view, Picks())[1:]) and "less" not in hidden
        return "go ahead, do less, or withdraw?" if may_lower else "go ahead, or withdraw?"
    if public.phase == "split":
        return f"how would you divide the {view.pool[2]}?"
    if picks.extension in public.revealed[view.own.player]:
        extension = view.cards.extension[picks.extension or ""]
        return f"choose {counted(extension.cards, 'card')} for {title(extension.name)}."
    if picks.extension:
        return f"reveal {title(picks.extension)}?"
    may_signal = SIGNALS[public.mode] and not public.signals[view.own.player]
    if may_signal and "signals" not in hidden:
        return "signal if you like, and choose a card."
    return "choose your final card." if public.final_turn else "choose a card."


def latest(view: View) -> list[Event]:
    return [event for event in recent(view, LATEST) if isinstance(event, Event)]


def news(view: View, overlay: OwnOverlay) -> str:
    """What the mat can't show by itself. It stands until the next two cards are turned over."""
    if overlay.picks.extension:
        return ""
    public, log = view.public, latest(view)
    turned = max((n for n, event in enumerate(log) if event.kind == "cards"), default=0)
    events = log[turned:] if "history" not in overlay.hidden else overlay.fresh
    told = [event for event in events if _is_news(view, event, event in overlay.fresh)]
    if not told and public.phase == "redraw":
        return "Cards that build or share help most at first."
    lines = [view.tell(event, overlay.names) for event in told]
    steps = {event.words[0]: event.amounts for event in events if event.kind == "step"}
    if steps and public.phase == "play":
        done = [Effect(*(steps.get(step, (0, 0))[p] for step in STEPS)) for p in (0, 1)]
        lines.insert(0, _last_turn(done, speakers(view, overlay)))
    if not lines and public.phase == "play" and public.turn == 1:
        return bots_meaning(view, overlay)
    return " ".join(lines)


def bots_meaning(view: View, overlay: OwnOverlay) -> str:
    """People agree on what their signals mean, but a bot can't be asked."""
    has_bot = any("bot" in role for role in overlay.roles) and "history" not in overlay.hidden
    return _BOTS_MEANING.get(view.public.mode, "") * has_bot


def _is_news(view: View, event: Event, is_fresh: bool) -> bool:
    theirs, public = event.player != view.player, view.public
    match event.kind:
        case "yes":
            return theirs and public.phase == "consent"
        case "keep" | "redraw":
            return theirs and public.phase == "redraw"
        case "reveal" | "use":
            return theirs or is_fresh
        case "go":
            return theirs and bool(event.words and public.effects)
    return event.kind in ("withdraw", "divide", "paid")


def _last_turn(done: Sequence[Effect], names: Speakers) -> str:
    did = [listed(f"{_DID[s]} {n}" for s, n in each.steps().items()) for each in done]
    if not any(map(any, done)):
        return "Last turn no tokens moved."
    if did[0] == did[1]:
        return f"Last turn you both {did[0]}."
    told = [f"{names[p] or 'you'} {did[p]}" for p in _order(names) if any(done[p])]
    return f"Last turn {', and '.join(told)}."


def deeds(asked: Sequence[Effect], done: Sequence[Effect], names: Speakers) -> str:
    """What each would do of their instructions, and why not all."""
    each = [_deeds(*pair) for pair in zip(asked, done, strict=True)]
    if each[0] and each[0] == each[1]:
        return f"You both {listed(each[0])}."
    told = [
        f"{names[p]} {listed(map(third_person, each[p]))}."
        if names[p]
        else f"You {listed(each[p])}."
        for p in _order(names)
        if each[p]
    ]
    return " ".join(told) or "No tokens move."


def _order(names: Speakers) -> tuple[int, int]:
    return (0, 1) if names[1] else (1, 0)


def _deeds(asked: Effect, done: Effect) -> list[str]:
    told = []
    for step, most in asked.steps().items():
        did = getattr(done, step)
        if step == "more":
            spent = f"spend 1 Satisfaction to give {did} Trust"
            told.append(spent if did else "give nothing (no Satisfaction to spend)")
        else:
            told.append(f"{step} {did}" + f" of {most} ({_SHORT_OF.get(step)})" * (did < most))
    return told
