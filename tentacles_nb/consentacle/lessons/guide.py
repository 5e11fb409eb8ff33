"""What the guide of a first game says, one thing at a time."""

from collections.abc import Iterator, Sequence

from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.cards import title
from tentacles_nb.course.syllabus import Guide, Tip


def tips(view: View, names: Sequence[str]) -> Iterator[Tip]:
    phase, partner = view.public.phase, names[1]
    if phase == "consent":
        yield Tip("ask", "C1", "Do you want to play? Yes and no are both good answers.")
    elif phase == "redraw" and 0 in view.to_act:
        early = len(_held(view, "build") + _held(view, "share"))
        words = f"Cards that build or share help at first. You hold {early}. Keep, or redraw?"
        yield Tip("hand", "C4", words, "hand 0")
    elif phase == "play" and 0 in view.to_act:
        yield from _choosing(view, partner)
    elif phase == "confirm" and 0 in view.to_act:
        yield from _answering(view, partner)
    elif phase == "split" and 0 in view.to_act:
        words = f"The pool's {view.pool[2]} is too little for you both. Propose how to divide it."
        yield Tip("divide", "C17", words, "options")


def _held(view: View, step: str) -> list[int]:
    """Where in the hand the cards of this step are."""
    return [n for n, name in enumerate(view.hand) if step in view.cards.card[name].effect.steps()]


def _choosing(view: View, partner: str) -> Iterator[Tip]:
    public, (red, blue, made) = view.public, view.pool

    def about(step: str, rule: str, words: str) -> Iterator[Tip]:
        for n in _held(view, step)[:1]:
            yield Tip(f"{step} now", rule, words.format(title(view.hand[n])), f"card:{n}")

    yield Tip(
        "play",
        "C7",
        "You each play one card a turn. Tap one to see what it would do, then Play.",
        "hand 0",
    )
    if public.final_turn:
        words = "Choose your final card. Satisfaction that stays in the pool won't count."
        yield Tip("final", "C19", words, "hand 0")
    if any(event.kind == "withdraw" for event in view.log):
        yield Tip(
            "afresh", "C9", "The turn starts afresh, and you both have your card back.", "hand 0"
        )
    if made:
        yield from about(
            "take", "C14", "Satisfaction counts once somebody holds it. {} takes it from the pool."
        )
    if red and blue:
        yield from about(
            "create", "C13", "The pool has both colours, so {} can turn pairs into Satisfaction."
        )
    if pair := dict(public.suggestions).get(1):
        words = (
            f"{partner} suggests {title(pair[0])} for you. It is only an idea, so choose any card."
        )
        yield Tip("idea", "C5", words, f"card:{view.hand.index(pair[0])}")
    if view.scores[0] and view.trust[1] < view.trust[0]:
        yield from about(
            "more", "C15", "{} turns 1 of your Satisfaction into fresh Trust for your partner."
        )
    if pair:  # These can wait, and must not get ahead of a suggestion that is on its way.
        words = f"You can suggest too. Tap one of your cards and one of {partner}'s, then Suggest."
        yield Tip("suggest", "C5", words, "suggest")
        yield Tip("stop", "C1", "Stop ends the game whenever you like, and costs nothing.", "stop")
        words = f"You discard and draw each turn, so the decks last until turn {public.last_turn}."
        yield Tip("draw", "C18", words, "hand 0")


def _answering(view: View, partner: str) -> Iterator[Tip]:
    assert view.public.effects
    own, theirs = view.public.effects
    words = "Say Go if you want this turn. Withdraw cancels it, and discards 1 of your Trust."
    yield Tip("go", "C9", words, "answers")
    words = (
        f"Your aim, together, is Satisfaction. It is made here, from your Trust and {partner}'s."
    )
    yield Tip("aim", "C20", words, "pool")
    if combo := view.cards.combo(*filter(None, view.public.face_up)):
        if combo.oops:
            yield Tip(
                "oops", "C8", "A clumsy combo replaces the cards too. You may withdraw.", "answers"
            )
        yield Tip(
            "combo",
            "C8",
            "These two make a combo, which you follow instead of both cards.",
            "card 0",
        )
    if own.share and view.trust[0]:
        yield Tip(
            "share",
            "C12",
            f"Go will share your red Trust here, to pair with {partner}'s blue.",
            "pool",
        )
    if (own.create or theirs.create) and all(view.pool[:2]):
        yield Tip(
            "create",
            "C13",
            "Go will turn each pair of one red and one blue into 1 Satisfaction.",
            "pool",
        )
    if own.take and view.pool[2]:
        yield Tip(
            "take", "C14", "What you take is yours, and counts for you both at the end.", "kept 0"
        )
    if own.build:
        yield Tip(
            "build", "C11", "Go will build: fresh Trust comes to you from the tray.", "trust 0"
        )
    if any(own[1:]):
        yield Tip(
            "less", "C16", "You may always do less. Lower the number before you say Go.", "options"
        )
    if len({*own.steps(), *theirs.steps()}) > 1:
        yield Tip(
            "order", "C10", "The steps run in order of their number, whoever played them.", "card 1"
        )


def stars(view: View) -> int:
    """Any game that was begun is a whole one, however it went and wherever it was stopped."""
    return 3 if view.outcome else 0


GUIDE = Guide(tips, stars)
