"""The task in code that ends each lesson. A function here is the solution that a learner sees."""

from random import Random

from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.lessons.fresh import fresh_view
from tentacles_nb.course.tasks import coded

Pair = tuple[int, int]


def created(red: int, blue: int, amount: int) -> int:
    return min(red, blue, amount)


def early_cards(view: View) -> int:
    effects = [view.cards.card[name].effect for name in view.hand]
    return sum(1 for effect in effects if effect.build or effect.share)


def trust_left(trust: int, build: int, share: int) -> int:
    trust += build
    return trust - min(share, trust)


def good_partners(view: View, card: str) -> set[str]:
    found = set()
    for mine in view.hand:
        combo = view.cards.combo(mine, card)
        if combo and not combo.oops:
            found.add(mine)
    return found


def divide(pool: int, limits: Pair, mine: Pair, theirs: Pair) -> Pair:
    if mine == theirs:
        return mine
    half = pool // 2
    return min(half, limits[0]), min(half, limits[1])


def turns_left(view: View) -> int:
    return min(view.public.deck_sizes) + 1


def affordable(view: View) -> set[str]:
    down = set(view.extensions[0] or ()) - set(view.public.revealed[0])
    return {name for name in down if view.cards.extension[name].cost <= view.trust[0]}


def readings(view: View) -> Pair:
    mine, theirs = view.scores
    return mine + theirs, mine - theirs


def expected_early(held: int, in_all: int) -> float:
    return 5 * (in_all - held) / 14


def _division(rng: Random) -> tuple[int, Pair, Pair, Pair]:
    limits = rng.randint(1, 4), rng.randint(3, 4)
    limits = limits if rng.random() < 0.5 else (limits[1], limits[0])
    pool = rng.randint(sum(limits) - 2, sum(limits) - 1)
    fits = [(a, pool - a) for a in range(limits[0] + 1) if 0 <= pool - a <= limits[1]]
    mine, other = rng.sample(fits, 2)
    return pool, limits, mine, mine if rng.random() < 0.25 else other


def _with_extensions(rng: Random) -> View:
    chosen = rng.sample(["eyes", "hand", "tongue", "enthusiastic-consent"], 3)
    before = rng.choice(["", f"reveal {chosen[0]}"])
    return fresh_view(rng, 3, before=before, extensions=(chosen, ()))


TASKS = (
    coded(
        "consentacle/00-play-tonight",
        created,
        lambda rng: (rng.randint(0, 6), rng.randint(0, 6), rng.randint(2, 4)),
        "Return how much Satisfaction a card creates from this much red and blue Trust.",
        "Three things can run short: red, blue and the card's amount. min takes them all at once.",
        {
            lambda red, blue, amount: min(
                red, blue
            ): "A card creates no more than its amount (C13).",
            lambda red, blue, amount: min((red + blue) // 2, amount): (
                "A pair is one red and one blue, never two of a colour (C13)."
            ),
        },
    ),
    coded(
        "consentacle/01-asking",
        early_cards,
        lambda rng: fresh_view(rng, 0),
        "Return how many cards of your hand build or share.",
        "For each name in view.hand, look at view.cards.card[name].effect.build and .share.",
        {
            lambda view: sum(bool(view.cards.card[name].effect.build) for name in view.hand): (
                "It leaves out the cards that share."
            ),
            lambda view: sum(sum(view.cards.card[name].effect[:2]) for name in view.hand): (
                "That adds up their amounts. Count the cards."
            ),
        },
    ),
    coded(
        "consentacle/02-five-steps",
        trust_left,
        lambda rng: (rng.randint(0, 4), rng.randint(0, 3), rng.randint(2, 6)),
        "Return the Trust that you hold after a turn in which you build and share.",
        "Step 1 comes before step 2, and you can't share more than you have.",
        {
            lambda trust, build, share: trust + build - share: (
                "With too few tokens you share all that you have, and no more (C16)."
            ),
            lambda trust, build, share: max(0, trust - share) + build: (
                "It shares first. Building comes first, so the new Trust can be shared too (C10)."
            ),
        },
    ),
    coded(
        "consentacle/03-combos-and-consent",
        good_partners,
        lambda rng: (fresh_view(rng, 0), rng.choice(["wink", "wink", "gaze", "touch", "bite"])),
        "Return the cards of your hand that make an OOOH! with your partner's card.",
        "view.cards.combo(mine, card) is a combo, or None. A combo has .oops.",
        {
            lambda view, card: {mine for mine in view.hand if view.cards.combo(mine, card)}: (
                "It counts an OOPS? too."
            ),
        },
        count=60,
    ),
    coded(
        "consentacle/04-less-and-dividing",
        divide,
        _division,
        "Return what Kit and Dup take, given their limits and their two proposals.",
        "Matching proposals stand. Otherwise each gets pool // 2, or their limit if that is less.",
        {
            lambda pool, limits, mine, theirs: mine if mine == theirs else (pool // 2, pool // 2): (
                "Nobody's half goes past their own limit (C17)."
            ),
            lambda pool, limits, mine, theirs: [min(pool // 2, limit) for limit in limits]: (
                "When the proposals match, they stand (C17)."
            ),
        },
        count=100,
    ),
    coded(
        "consentacle/05-signals-and-ending",
        turns_left,
        lambda rng: fresh_view(rng, 14),
        "Return how many turns are left, counting this one.",
        "view.public.deck_sizes has the cards left to draw. What follows the last draw?",
        {
            lambda view: view.public.deck_sizes[0]: "One more turn follows the last draw (C19).",
            lambda view: view.public.deck_sizes[0] + len(view.hand): (
                "You don't play out your hand (C19)."
            ),
        },
        count=12,
    ),
    coded(
        "consentacle/06-extensions-and-desires",
        affordable,
        _with_extensions,
        "Return the names of the extensions that Kit could reveal now.",
        "One must be in view.extensions[0], not in view.public.revealed[0], and within your Trust.",
        {
            lambda view: set(view.extensions[0]) - set(view.public.revealed[0]): (
                "You can reveal one only if you can pay its whole cost (C21)."
            ),
            lambda view: {
                name
                for name in view.extensions[0]
                if view.cards.extension[name].cost <= view.trust[0]
            }: "It counts extensions that are face up already.",
        },
        count=60,
    ),
    coded(
        "consentacle/07-whole-game",
        readings,
        lambda rng: fresh_view(rng, 15, at_least=15),
        "Return the two numbers that Kit looks up on the outcome chart.",
        "view.scores has Kit's Satisfaction, then Dup's. The pool doesn't count.",
        {
            lambda view: (sum(view.scores) + view.pool[2], readings(view)[1]): (
                "Satisfaction that is left in the pool doesn't count (C20)."
            ),
            lambda view: (sum(view.scores), abs(readings(view)[1])): (
                "The second number is Kit's less Dup's, so it can be below 0 (C20)."
            ),
        },
    ),
    coded(
        "consentacle/08-play-better",
        expected_early,
        lambda rng: (rng.randint(0, 5), rng.randint(6, 13)),
        "Return how many early cards a redraw brings, on average.",
        "Each of the 5 new cards comes from the 14 that you weren't dealt. How many are early?",
        {
            lambda held, in_all: 5 * in_all / 19: (
                "You draw before your old cards are shuffled back, so they can't come again (C4)."
            ),
            lambda held, in_all: (in_all - held) / 14: "That is for one card, and you draw five.",
        },
        tolerance=0.005,
    ),
)
