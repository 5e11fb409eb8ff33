"""The Consentacle reference: its notation, its gallery with the combo chart, and its aid."""

from markupsafe import Markup

from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.cards import STEPS, Card, Cards, Combo, title
from tentacles_nb.consentacle.options import Options
from tentacles_nb.consentacle.outcome import BALANCES, TOTALS
from tentacles_nb.consentacle.rules import STEP_TITLES
from tentacles_nb.consentacle.telling import describe_desire, describe_effect, describe_extension
from tentacles_nb.core.words import listed
from tentacles_nb.course.reference.parts import box, lead, points, table
from tentacles_nb.course.syllabus import Reference
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.svg import icon

ABOUT = (
    "This is Naomi Clark's cooperative game, in the edition with 19-card decks; the later boxed "
    "edition differs. Kit, the human, is player 0, and Dup, the alien, is player 1."
)
SEARCHES = "withdraw, combo, final turn, C17"
KEYWORDS = {
    "C1": "yes consent quit leave end early safeword",
    "C2": "setup start tokens Kit Dup",
    "C3": "setup size many cards",
    "C4": "mulligan bad opening starting",
    "C5": "talk speak discuss open see partner",
    "C6": "talk speak silent wink secret difficulty",
    "C7": "simultaneous same time first reveal",
    "C8": "pair match bad",
    "C9": "cost pay price penalty lose free veto refuse undo",
    "C10": "first sequence timing resolve",
    "C11": "gain get",
    "C12": "give",
    "C13": "make convert",
    "C14": "score points",
    "C15": "cost pay Bite",
    "C16": "fewer reduce partial must",
    "C17": "split divide share disagree tie odd Release",
    "C18": "pile refill",
    "C19": "end long many turns rounds runs out empty",
    "C20": "win winner score points result goal",
    "C21": "pay price",
    "C22": "Hand Tentacle Tongue Maw",
    "C23": "pay price",
    "C24": "goal objective wish bonus",
}
SPELLING = (
    "A card's name has hyphens in place of spaces. Where both answer, they do so in either order, "
    "and an answer is final. `stop` is the one move open to a player who is not in `to_act`."
)
NOTATION = (
    ("yes", "You want to play.", "C1"),
    ("no", "You don't.", "C1"),
    ("stop", "End the game here.", "C1"),
    ("stop unnamed", "The same at a shared screen, without saying whose choice it was.", "C1"),
    ("keep", "Keep your first hand.", "C4"),
    ("redraw", "Draw another.", "C4"),
    ("suggest gaze wink", "Suggest the human's card, then the alien's.", "C5"),
    ("signal share", "A gesture: `build`, `share`, `create`, `take` or `more`.", "C6"),
    ("signal pool", "A look: `me`, `pool` or `you`.", "C6"),
    ("play gaze", "Put a card face down.", "C7"),
    ("go", "Go ahead, and do the most.", "C9"),
    ("go share=1 take=0", "Go ahead, with caps on your own steps.", "C16"),
    ("withdraw", "Withdraw consent, which cancels the turn.", "C9"),
    ("split 3 2", "Propose a division: the human's part, then the alien's.", "C17"),
    ("reveal eyes", "Pay for an extension, and turn it up.", "C21"),
    ("use eyes gaze gaze kiss", "Use an ability on these cards of your hand.", "C23"),
)
KNOWLEDGE = {
    "You both see": (
        "All tokens, the discards, the sizes of the decks, signals, that a card has been put "
        "down, revealed extensions, and cards that were shown or withdrawn."
    ),
    "Open only in Practice Consent": "Your partner's hand, face-down extensions and desire.",
    "Hidden in every mode": (
        "The order of a deck, your partner's face-down card, and their proposed division until "
        "you have given yours."
    ),
    "Withdrawing shows both cards": (
        "So it could serve to scout. It stays open to someone with no Trust all the same, because "
        "consent is never priced out. The bots don't scout."
    ),
}
COMBOS = "A combo replaces both cards. Most are good (OOOH!), and a few are poor (OOPS?)."
WIDEST_CHART = 14


def gallery(cards: Cards) -> Markup:
    actions = [
        h(
            "figure",
            h("div", art.card(cards, c.name), role="img", aria_label=art.describe(cards, c.name)),
            h("figcaption", _copies(c)),
        )
        for c in cards.actions
    ]
    extensions = [
        (title(e.name), listed(e.roles), f"{e.cost} Trust", describe_extension(e))
        for e in cards.extensions
    ]
    desires = [(title(d.name), d.role, describe_desire(d)) for d in cards.desires]
    return join(
        h("h2", "Action cards"),
        h(
            "p",
            "Each shows its step and amount, any icon, and the cards that it combines with.",
        ),
        h("div", actions, cls="tn-ref-cards"),
        cards.combos and [h("h2", "Combo chart"), h("p", COMBOS), _chart(cards), _combos(cards)],
        extensions and [h("h2", "Extensions"), table(["Card", "For", "Cost", "Does"], extensions)],
        desires and [h("h2", "Desires"), table(["Card", "For", "Wish"], desires)],
    )


def _copies(card: Card) -> str:
    human, alien = card.counts
    return f"{human} in each deck" if human == alien else f"Human {human}, alien {alien}"


def _chart(cards: Cards) -> Markup | None:
    names = [card.name for card in cards.actions if art.partners(cards, card.name)]
    if len(names) > WIDEST_CHART:
        return None
    numbers = {combo: number for number, combo in enumerate(cards.combos, 1)}

    def cell(one: str, other: str) -> Markup:
        combo = cards.combo(one, other)
        return h("span", combo and _badge(combo, numbers[combo]), title=combo and combo.name)

    rows = [(title(one), *[cell(one, other) for other in names]) for one in names]
    key = (
        "Find your card's row and your partner's column. A number is a combo in the list below. "
        "In an empty square, each card does its own."
    )
    return h("div", h("p", key), table(["Card", *map(title, names)], rows), cls="tn-ref-chart")


def _badge(combo: Combo, number: int) -> Markup:
    return h("b", number, "?" if combo.oops else "!", cls=classes("tn-ref-id", oops=combo.oops))


def _combos(cards: Cards) -> Markup:
    rows = [
        (join(_badge(combo, number), " ", combo.name), _pair(combo), _does(combo))
        for number, combo in enumerate(cards.combos, 1)
    ]
    return table(["Combo", "Cards", "In their place"], rows)


def _pair(combo: Combo) -> str:
    return " + ".join(map(title, combo.pair))


def _does(combo: Combo) -> str:
    first, second = map(describe_effect, combo.effects)
    if first == second:
        return f"Each: {first}."
    players = ("human", "alien") if combo.pair[0] == combo.pair[1] else combo.pair
    return f"{title(players[0])}: {first}. {title(players[1])}: {second}."


def aid(cards: Cards, options: Options) -> Markup:
    does = (
        "Take Trust from the tray.",
        "Move your Trust to the pool.",
        "In the pool, one red and one blue make 1 Satisfaction.",
        "Move Satisfaction from the pool to yourself.",
        "Discard 1 of your Satisfaction: your partner takes Trust from the tray.",
    )
    steps = [
        (lead(join(icon(f"cs-{step}"), f" {STEP_TITLES[step]}."), words), f"C{rule}")
        for rule, (step, words) in enumerate(zip(STEPS, does, strict=True), 11)
    ]
    combos = [
        h("li", h("b", _pair(combo), " (OOPS?)" if combo.oops else None), " → ", _does(combo))
        for combo in cards.combos
    ]
    outcomes = [
        (total.span, total.title, h("b", balance.span), balance.title)
        for total, balance in zip(TOTALS, BALANCES, strict=True)
    ]
    return join(
        box(
            "Begin",
            points(
                (lead("Ask.", "It takes two yeses, and either of you may stop at any time."), "C1"),
                (
                    "The human takes {} red Trust, and the alien {} blue.".format(*options.trust),
                    "C2",
                ),
                ("Shuffle your deck and draw 5. You may redraw once.", "C3, C4"),
                ("In Practice Consent, talk freely. In the Challenge, only signal.", "C5, C6"),
                ("Advanced: choose up to 3 extensions, and draw a desire.", "C21, C24"),
            ),
        ),
        box(
            "Each turn",
            points(
                ("Both play a card face down, then turn them up.", "C7"),
                ("A combo replaces both cards.", "C8"),
                (
                    "Say go, or withdraw consent: both take their card back, and whoever withdrew "
                    "discards 1 Trust, if they have any.",
                    "C9",
                ),
                ("Follow the steps in order, both at once.", "C10"),
                ("Discard and draw. After the last draw, play one more turn.", "C18, C19"),
                tag="ol",
            ),
        ),
        box(
            "The five steps",
            points(*steps, tag="ol"),
            points(
                ("Do as much as you can. From step 2 on, you may choose to do less.", "C16"),
                (
                    "Too little for you both to take? Each propose a division. If they differ, "
                    "each takes half, rounded down.",
                    "C17",
                ),
            ),
            wide=True,
        ),
        box(
            "Combos of the house cards, which differ from Naomi Clark's",
            h("ul", combos, cls="tn-ref-columns"),
            wide=True,
        ),
        box(
            "The outcome: nobody wins or loses, so talk it over (C20)",
            table(["Held together", "Reading", "Yours less theirs", "Your reading"], outcomes),
            wide=True,
        ),
    )


REFERENCE = Reference(ABOUT, SEARCHES, KEYWORDS, SPELLING, NOTATION, KNOWLEDGE, gallery, aid)
