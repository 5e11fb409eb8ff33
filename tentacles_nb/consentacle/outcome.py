"""The outcome chart (C20)."""

from typing import NamedTuple


class Reading(NamedTuple):
    band: int  # 0 to 6, lowest first.
    span: str
    title: str
    text: str


class Outcome(NamedTuple):
    total: Reading
    balance: tuple[Reading, Reading]  # The human's and the alien's.


def _chart(*rows: tuple[str, str, str]) -> tuple[Reading, ...]:
    return tuple(Reading(band, *row) for band, row in enumerate(rows))


TOTALS = _chart(
    ("0-1", "Lukewarm tea", "Pleasant enough, and a little puzzling. You have met, at least."),
    ("2-4", "A flicker", "Something almost caught. You both noticed, and both wonder what it was."),
    ("5-9", "A warm glow", "A few crossed signals, a few good laughs, and a fond goodbye."),
    ("10-15", "In step", "You found a rhythm that belongs to neither planet, and kept it."),
    ("16-20", "Fireworks", "You read each other so well that the neighbours saw the lights."),
    ("21-23", "Out of orbit", "Gravity has filed a complaint. Neither of you plans to answer it."),
    ("24+", "A new constellation", "Astronomers on both your worlds are redrawing their maps."),
)
BALANCES = _chart(
    ("-6 or less", "Self-forgetting", "You gave nearly everything. What would you have liked?"),
    ("-5 to -3", "Devoted", "Your partner came first. There is room to ask for more."),
    ("-2 to -1", "Generous", "You held the door open, and were glad to."),
    ("level", "Mutual", "You gave and received in the very same measure."),
    ("1 to 2", "Cherished", "You were looked after a little extra, and you let yourself be."),
    ("3 to 5", "Indulged", "This one was mostly yours. Ask how it felt from the other side."),
    (
        "6 or more",
        "Self-assured",
        "You knew just what you wanted. Next time, find out what they do.",
    ),
)
_TOTAL_FLOORS = (2, 5, 10, 16, 21, 24)
_BALANCE_FLOORS = (-5, -2, 0, 1, 3, 6)


def read_outcome(human: int, alien: int) -> Outcome:
    def balance(lead: int) -> Reading:
        return BALANCES[sum(lead >= floor for floor in _BALANCE_FLOORS)]

    total = TOTALS[sum(human + alien >= floor for floor in _TOTAL_FLOORS)]
    return Outcome(total, (balance(human - alien), balance(alien - human)))
