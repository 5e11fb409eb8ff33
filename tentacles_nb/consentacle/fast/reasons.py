"""A learner's sentence for each move, computed from the position."""

from tentacles_nb.consentacle.bots import Judge, split_move
from tentacles_nb.consentacle.bots.sight import is_early, signal_for, unplayed
from tentacles_nb.consentacle.cards import HAND, STEPS, Effect, title
from tentacles_nb.consentacle.fast.odds import Result, chances, result
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.tokens import halves
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.words import counted, listed

CLOSE_COUNT = 0.5
_YOURS_TO_CHOOSE = {
    "yes": "Only you can answer this. Yes and no are both good answers.",
    "no": "Only you can answer this. Yes and no are both good answers.",
    "stop": "Stopping is always yours to choose, and you both keep what you have.",
    "withdraw": "Withdrawing is always yours to choose. You both take your card back and go again.",
}
_DEEDS = {
    "build": "build {} Trust",
    "share": "share {} Trust",
    "create": "create {} Satisfaction",
    "take": "take {} Satisfaction",
    "more": "turn Satisfaction into {} new Trust",
}
_SHORTAGES = {
    "share": "{} too little Trust",
    "create": "the pool has too few red and blue pairs",
    "take": "the pool has too little Satisfaction",
    "more": "{} no Satisfaction yet",
}


def reason(view: View, plan: tuple[Move, ...]) -> str:
    """For the plan's first move. The others are what it leads up to."""
    move, me = plan[0], view.own.player
    match move.kind:
        case "keep" | "redraw":
            return _opening(view, me, move.kind)
        case "play":
            return _playing(view, me, move.words[0])
        case "suggest":
            return _pair(view, me, move.words, f"With your partner's {title(move.words[1 - me])},")
        case "signal" if len(plan) > 1:
            card = plan[-1].words[0]
            alone = _deeds(view.cards.card[card].effect)
            return (
                f"It tells your partner to expect a card like {title(card)}, which would {alone}."
            )
        case "signal":
            return "Your partner would expect a kind of card that you don't hold."
        case "reveal":
            return _revealing(view, me, move.words[0])
        case "use":
            return _using(view, me, move.words)
        case "go":
            return _going(view, me, move)
        case "split":
            return _splitting(view, me, move)
    return _YOURS_TO_CHOOSE[move.kind]


def _deeds(effect: Effect) -> str:
    deeds = [_DEEDS[step].format(amount) for step, amount in effect.steps().items()]
    return listed(deeds) if deeds else "move no tokens"


def _together(outcome: Result) -> str:
    return _deeds(outcome.done[0].plus(outcome.done[1]))


def _opening(view: View, me: int, kind: str) -> str:
    early = sum(is_early(view.cards.card[name]) for name in view.hand)
    deck = view.decks[me]
    others = sum(is_early(view.cards.card[name]) for name in deck) - early
    average = HAND * others / (len(deck) - HAND)
    words = (
        f"A new hand averages {average:.1f} cards that build or share, and this one has {early}."
    )
    if kind == "keep":
        words = f"{early} of your {HAND} cards can build or share, which the first turns need."
    if abs(average - early) < CLOSE_COUNT:
        words += " That count is too close to decide: here it matters which cards they are."
    return words


def _playing(view: View, me: int, card: str) -> str:
    public, partner = view.public, 1 - me
    suggested = dict(public.suggestions)
    if theirs := public.face_up[partner]:
        opening = f"With your partner's {title(theirs)},"
    elif public.mode == "practice":
        pair = suggested.get(me) or suggested.get(partner)
        theirs = (pair or Judge(view, plans=True).best_pair())[partner]
        opening = f"If your partner plays {title(theirs)}{', as suggested' if pair else ''},"
    else:
        theirs = Judge(view, plans=True).likeliest_card()
        clue = f"{chances(view)[theirs].chance:.0%} likely to be in their hand"
        opening = f"If your partner plays {title(theirs)}"
        said = public.signals[partner]
        fits = said and said == signal_for(view.cards.card[theirs], public.mode)
        opening += ", which fits their signal," if fits else f" ({clue}),"
    return _pair(view, me, (theirs, card) if me else (card, theirs), opening)


def _pair(view: View, me: int, pair: Names, opening: str) -> str:
    outcome = result(view, pair)
    words = f"together you {_together(outcome)}."
    if combo := outcome.combo:
        words = f"it makes {combo.name}{', an OOPS' * combo.oops}, and {words}"
    for player, whose, who in ((me, "Your", "you have"), (1 - me, "Their", "they have")):
        steps = zip(STEPS, outcome.instructions[player], outcome.done[player], strict=True)
        for step, wanted, done in steps:
            if done < wanted:
                unused = f"{whose} part is {step} {wanted}, and {wanted - done} of that goes unused"
                return f"{opening} {words} {unused}: {_SHORTAGES[step].format(who)}."
    return f"{opening} {words}"


def _revealing(view: View, me: int, name: str) -> str:
    extension = view.cards.extension[name]
    cost = f"It costs {extension.cost} of your {view.trust[me]} Trust"
    if extension.ability:
        turns = counted(view.public.last_turn - view.public.turn + 1, "turn")
        return f"{cost}, then {extension.price} for each use, with {turns} to go."
    left = unplayed(view, me).elements()
    fitting = sum(view.cards.card[card].icon == extension.on_icon for card in left)
    return f"{cost}, and you have {counted(fitting, f'{extension.on_icon} card')} left to fire it."


def _using(view: View, me: int, words: Names) -> str:
    extension, cards = view.cards.extension[words[0]], listed(map(title, words[1:]))
    price = f"For {extension.price} Trust"
    if extension.ability == "take-back":
        back = view.public.discards[me][-1]
        again = _deeds(view.cards.card[back].effect)
        return f"{price} you give up {cards} and get back {title(back)}, which would {again}."
    if extension.ability == "show":
        return f"{price} your partner learns that you hold {cards}."
    if 1 - me in view.to_act:
        return f"{price} your partner sees {cards} before choosing their own card."
    return f"{price} you show {cards}, though your partner has already chosen."


def _going(view: View, me: int, move: Move) -> str:
    effects = view.public.effects
    assert effects
    own = effects[me]._replace(**dict(move.caps))
    pair = tuple(filter(None, view.public.face_up))
    outcome = result(view, pair, (effects[0], own) if me else (own, effects[1]))
    lowered = "Doing less is always yours to choose. " if move.caps else ""
    return f"{lowered}Together you {_together(outcome)}."


def _splitting(view: View, me: int, move: Move) -> str:
    effects, even = view.public.effects, split_move(view)
    assert effects
    shares = f"you take {move.split[me]} and your partner {move.split[1 - me]}"
    if move == even:
        return f"The most even split is the easiest to agree on: {shares}."
    fallback = halves(view.public.tokens, effects[0].take, effects[1].take)
    otherwise = f"If not, you take {fallback[me]} and they take {fallback[1 - me]}."
    return f"If your partner proposes the same, {shares}. {otherwise}"
