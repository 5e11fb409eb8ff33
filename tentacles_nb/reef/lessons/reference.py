"""The Reef Friends reference: its notation, its gallery and its aid."""

from collections import Counter

from markupsafe import Markup

from tentacles_nb.core.words import counted, listed
from tentacles_nb.course.reference.parts import box, lead, points, table
from tentacles_nb.course.syllabus import Reference
from tentacles_nb.reef.board import art
from tentacles_nb.reef.cards import COLOURS, Cards, Critter, read_critter
from tentacles_nb.reef.options import PRINTED, Options
from tentacles_nb.reef.telling import describe, species
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.svg import icon

ABOUT = (
    "Octopuses make friends with the critters of a reef, who thank them with pearls. It is "
    "competitive, and for all ages. The mechanics are those of a published grid card game; the "
    "theme, words and art are this project's own."
)
SEARCHES = "wild, face up, finale, R9"
KEYWORDS = {
    "R1": "many number players people arms solo",
    "R2": "setup start begin cards board grid layout draw pile",
    "R3": "first starts order twice again same move",
    "R4": "skip end",
    "R5": "secret hidden see reveal",
    "R6": "exchange blind hand",
    "R7": "move switch rearrange exchange adjacent",
    "R8": "score befriend friend flip likes crab turtle whale starfish shrimp jellyfish",
    "R9": "adjacent neighbour neighbor next corner path fork twice revisit jump",
    "R10": "fail wrong reject dislike lose miss",
    "R11": "cards play draw refill",
    "R12": "clam joker rainbow wildcard any colour hand",
    "R13": "score points count finish",
    "R14": "replace draw deck pile runs out gap hole",
    "R15": "lose lost cost spent discard reuse again back twice",
    "R16": "flip revealed visible turn back down over refused",
    "R17": "skip skipped eliminated",
    "R18": "cards draw",
    "R19": "last final endgame solo alone free cost",
    "R20": "over finish long",
    "R21": "stop early quit vote",
    "R22": "stall stalemate limit wait forever",
    "R23": "winner victory tie draw tiebreak points score goal",
}
SPELLING = (
    "A spot is a column letter and a row number: `a1` is top left, and `b1` is to its right. A "
    "critter is its pearls, then the colours that it likes in the order r, g, b, y: `3r`, `1gb`, "
    "or `1w` for a wild one. Two spots are spelt in reading order, row by row."
)
NOTATION = (
    ("peek red a1 b2", "Look at two face-down critters.", "R5"),
    ("peek red a1", "Look at the only face-down critter.", "R5"),
    ("trade red 3r a1", "Put `3r` from your hand on `a1`, and take what was there.", "R6"),
    ("swap red a1 b2", "Two critters change spots.", "R7"),
    ("offer red a1", "Offer the tentacle, and start a chain.", "R8"),
    ("share a2", "Pass it on from the last critter of the chain.", "R9"),
    ("add 3r", "Score a critter from your hand.", "R11"),
    ("done", "Close the offer.", "R13"),
    ("pass", "End your turn. In the finale, end the game.", "R4, R19"),
    ("call", "End your turn, and propose that the game ends.", "R21"),
    ("swap a1 b2", "A free swap in the finale.", "R19"),
    ("trade 3r a1", "A free trade in the finale.", "R19"),
)
KNOWLEDGE = {
    "Everyone sees": (
        "Each move's kind, tentacle and spots; face-up and scored critters; everyone's pearls and "
        "tentacles; and how many critters are in each hand and among the drifters."
    ),
    "Only you see": (
        "Your hand, what you peeked at, and which critters your trade put down and picked up."
    ),
    "You can keep track": (
        "You know a face-down critter that you saw or put down, and follow it through swaps. Once "
        "someone else trades at its spot, you no longer know what lies there."
    ),
}


def gallery(cards: Cards) -> Markup:
    counts, size = Counter(cards.critters), len(cards.critters)
    groups: dict[str, list[Markup]] = {}
    for critter, count in counts.items():
        likes = "Wild" if critter.wild else f"Like {counted(len(critter.colours), 'colour')}"
        caption = join(h("b", species(critter).title()), f" \u00d7 {count}")
        groups.setdefault(likes, []).append(h("figure", _card(critter), h("figcaption", caption)))
    odds = []
    for colour in COLOURS:
        fans = [critter.pearls for critter in cards.critters if critter.likes(colour)]
        name = join(icon(f"rf-{colour}"), f" {colour.title()}")
        odds.append((name, f"{len(fans)} of {size} ({len(fans) / size:.0%})", sum(fans)))
    return join(
        [
            [h("h2", title), h("div", figures, cls="tn-ref-cards")]
            for title, figures in sorted(groups.items())
        ],
        h("h2", "Who likes each tentacle"),
        table(["Tentacle", "Critters that like it", "Their pearls"], odds),
    )


def _card(critter: Critter) -> Markup:
    return h("div", art.card(critter), role="img", aria_label=describe(critter))


def aid(cards: Cards, options: Options) -> Markup:
    chain = [("3r", "1"), ("2rg", "2"), ("1w", "3"), ("5b", "refuses")]
    example = [h("figure", _card(read_critter(c)), h("figcaption", note)) for c, note in chain]
    kinds = Counter(critter._replace(pearls=0) for critter in cards.critters)
    census = [
        h(
            "span",
            icon(f"rf-{species(kind)}"),
            h(
                "span",
                [icon(f"rf-{colour}") for colour in kind.colours],
                role="img",
                aria_label=f"{species(kind)}, likes {listed(kind.colours)}",
            ),
            f"\u00d7 {count}",
        )
        for kind, count in kinds.items()
    ]

    hand, size = counted(options.hand_size, "critter"), f"{options.cols} by {options.rows}"
    size += " or 8 by 3" * ((options.cols, options.rows) == (PRINTED.cols, PRINTED.rows))
    traded = "one in the reef" if options.trade_face_up else "a face-down one, unseen"
    touches = "touches" if options.diagonals else "shares an edge with"
    wild = "or from a hand" if options.wild_from_hand else "never from a hand"
    last_player = (
        "turns the whole reef face up, swaps and trades for free, and makes their offers"
        if options.finale
        else "goes on with ordinary turns"
    )
    endings = ["when the tentacles or the critters run out"]
    endings.append("when all with tentacles call the end in turn")
    if options.patience:
        endings.append(f"after {counted(options.patience, 'round')} with no offer")

    def action(name: str, words: str) -> Markup:
        return lead(join(icon(f"rf-{name}"), f" {name.title()}"), words)

    return join(
        box(
            "Set up",
            points(
                ("Each of 1 to 6 players takes four tentacles: red, green, blue, yellow.", "R1"),
                (f"Deal {hand} to each hand. Lay the reef face down, {size}.", "R2"),
                ("The rest, face down, are the drifters.", "R2"),
                (lead("Most pearls wins.", "A tie is shared."), "R23"),
            ),
        ),
        box(
            "Your turn",
            h("p", "Each tentacle may do one action, in any order, until you pass. (R3, R4)"),
            points(
                (action("peek", "at two face-down critters, in secret."), "R5"),
                (action("trade", f"one from your hand for {traded}."), "R6"),
                (action("swap", "any two critters, face up or down."), "R7"),
                (action("offer", "the tentacle, and score."), "R8"),
            ),
        ),
        box(
            "An offer",
            points(
                (lead("Turn up", "any critter. If it likes the colour, a chain begins."), "R8"),
                (
                    lead("Share:", f"turn up one that {touches} the last in the chain."),
                    "R9",
                ),
                ("Go on until one refuses, or you choose to stop. You keep the chain.", "R10"),
                (lead("Add", "critters from your hand that like the colour, at any point."), "R11"),
                (lead("Done:", "take their pearls. Those critters leave the game."), "R13"),
                ("Refill empty spots face down from the drifters, row by row.", "R14"),
                ("The tentacle is gone for good. Your unused ones may still act.", "R15"),
                tag="ol",
            ),
            h(
                "div",
                example,
                h("p", "Red is offered and shared from left to right: 3 + 2 + 1 = 6 pearls."),
                cls="tn-ref-example",
            ),
            wide=True,
        ),
        box(
            "Easy to get wrong",
            points(
                ("A tentacle that peeked, traded or swapped can't be offered that turn.", "R3"),
                (
                    f"A chain has no {'' if options.diagonals else 'diagonals, '}branches or gaps.",
                    "R9",
                ),
                (f"A wild critter scores in the reef, {wild}.", "R12"),
                ("Hands are never refilled.", "R11, R18"),
                ("A critter that refused stays face up, even when swapped.", "R16"),
            ),
        ),
        box(
            "The finale and the end",
            points(
                ("With no tentacles you are skipped, but can still win.", "R17"),
                (f"The last player with tentacles {last_player}.", "R19"),
                (f"The game ends {', '.join(endings[:-1])}, or {endings[-1]}.", "R20, R21, R22"),
            ),
        ),
        box(
            f"The {len(cards.critters)} critters of the house deck",
            h("div", census, cls="tn-ref-census"),
            wide=True,
        ),
    )


REFERENCE = Reference(ABOUT, SEARCHES, KEYWORDS, SPELLING, NOTATION, KNOWLEDGE, gallery, aid)
