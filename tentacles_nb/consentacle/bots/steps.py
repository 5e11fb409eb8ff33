"""The five steps on plain numbers, for the policy's look ahead and for the fast engine."""

from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import NONE, SLOTS
from tentacles_nb.consentacle.bots.sight import Matrix, Rules, Sight
from tentacles_nb.consentacle.tokens import Tokens
from tentacles_nb.core.numbers import wide

Amounts = tuple[int, int, int, int, int]


def tokens_of(pos: Sight) -> Tokens:
    trust, pool, kept = pos.trust, pos.pool, pos.kept
    return Tokens(
        (wide(trust[0]), wide(trust[1])),
        (wide(pool[0]), wide(pool[1]), wide(pool[2])),
        (wide(kept[0]), wide(kept[1])),
    )


def plus_row(amounts: Amounts, rows: Matrix, row: int, first: int) -> Amounts:
    build, share, create, take, more = amounts
    return (
        build + rows[row, first],
        share + rows[row, first + 1],
        create + rows[row, first + 2],
        take + rows[row, first + 3],
        more + rows[row, first + 4],
    )


def row_of(rows: Matrix, row: int) -> Amounts:
    return plus_row((0, 0, 0, 0, 0), rows, row, 0)


def with_triggers(
    rules: Rules, pos: Sight, human: int, alien: int, first: Amounts, second: Amounts
) -> tuple[Amounts, Amounts]:
    for player in range(2):
        icon = rules.icon[alien if player else human]
        for slot in range(SLOTS):
            ext = pos.extensions[player, slot]
            fires = pos.revealed[player] >> slot & 1 and rules.extensions[ext, codes.ICON] == icon
            if fires and icon != NONE:
                to_first, to_second = (
                    (codes.PARTNER, codes.YOU) if player else (codes.YOU, codes.PARTNER)
                )
                first = plus_row(first, rules.extensions, ext, to_first)
                second = plus_row(second, rules.extensions, ext, to_second)
    return first, second


def instructions(rules: Rules, pos: Sight, human: int, alien: int) -> tuple[Amounts, Amounts]:
    row = rules.pairing[human, alien]
    first = row_of(rules.effects, row if row else human)
    second = row_of(rules.effects, row ^ 1 if row else alien)
    if pos.revealed[0] | pos.revealed[1]:
        return with_triggers(rules, pos, human, alien, first, second)
    return first, second


def run_to_take(tokens: Tokens, human: Amounts, alien: Amounts) -> Tokens:
    (trust_h, trust_a), (red, blue, made), kept = tokens
    trust_h, trust_a = trust_h + human[codes.BUILD], trust_a + alien[codes.BUILD]
    share_h, share_a = min(human[codes.SHARE], trust_h), min(alien[codes.SHARE], trust_a)
    red, blue = red + share_h, blue + share_a
    new = min(human[codes.CREATE] + alien[codes.CREATE], red, blue)
    return Tokens((trust_h - share_h, trust_a - share_a), (red - new, blue - new, made + new), kept)


def take(tokens: Tokens, human: int, alien: int) -> Tokens:
    trust, (red, blue, made), (kept_h, kept_a) = tokens
    human, alien = min(human, made), min(alien, made)
    return Tokens(trust, (red, blue, made - human - alien), (kept_h + human, kept_a + alien))


def do_more(tokens: Tokens, human: int, alien: int) -> Tokens:
    (trust_h, trust_a), pool, (kept_h, kept_a) = tokens
    human, alien = human if kept_h else 0, alien if kept_a else 0
    kept = (kept_h - (human > 0), kept_a - (alien > 0))
    return Tokens((trust_h + alien, trust_a + human), pool, kept)
