"""A design's report beside the printed game's, a little more of it at each call.

This is slow work, for `visit.work`. Only findings and HTML travel back: the games stay in the
process that played them, which keeps the latest, and so the printed game's.
"""

import pickle
import time
from functools import lru_cache

from markupsafe import Markup

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.analysis.reports import drawing
from tentacles_nb.analysis.reports.designs import Design, Piece, Trial
from tentacles_nb.analysis.reports.findings import Finding, Report, side_of
from tentacles_nb.analysis.reports.measures import report_part
from tentacles_nb.analysis.reports.pieces import play_piece
from tentacles_nb.analysis.reports.plans import Plan
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import counted
from tentacles_nb.screens.html import h, join

# Behind each figure: the most of these that the strongest bots can play in TRIAL_SECONDS.
GAMES, TRIAL_SECONDS = (1000, 500, 200, 50, 12), 1.5
STEP_SECONDS = 0.4  # Then another visitor's work gets its turn.

_played = lru_cache(maxsize=2048)(play_piece)


def advance(game: str, keywords: Keywords, so_far: bytes) -> tuple[bytes, float, Markup, Markup]:
    """What to pass as `so_far` next time, the part that is done, the headlines and the report."""
    design = Design.checked(game, keywords)
    games, findings = pickle.loads(so_far) if so_far else (_affordable(design), ())
    plan, played = _plan(design, games), dict[Piece, Columns]()
    report, until = plan.report(played, findings), time.monotonic() + STEP_SECONDS
    for finding in report:
        if finding.waiting and not (played and time.monotonic() > until):
            played |= {piece: _played(piece) for piece in plan.pieces_for(finding.name)}
    report = plan.report(played, findings)
    part = sum(not each.waiting for each in report) / len(report.findings)
    headlines = join(_headline(f) for f in report if f.name in report_part(game).headlines)
    return pickle.dumps((games, report.findings)), part, headlines, _whole(report)


@lru_cache(maxsize=32)
def _plan(design: Design, games: int) -> Plan:
    return Plan(design.game, design.keywords, beside={}, games=games)


@lru_cache(maxsize=32)
def _affordable(design: Design) -> int:
    trial = Trial(design, report_part(design.game).levels[-1])
    play_piece(Piece(trial, design.cards, 0, range(0), 0))  # It may compile.
    began = time.thread_time()
    play_piece(Piece(trial, design.cards, 0, range(GAMES[-1]), 0))
    each = (time.thread_time() - began) / GAMES[-1]
    return next((games for games in GAMES if games * each < TRIAL_SECONDS), GAMES[-1])


def _headline(finding: Finding) -> Markup:
    if finding.waiting or finding.value is None:
        return h("div", h("small", finding.name), h("b", "…"))
    level, spec = finding.level, finding.spec
    side = side_of(finding.changes[level])
    return h(
        "div",
        h("small", finding.name),
        h("b", f"{finding.value.value:{spec}}", drawing.arrow(side)),
        h("small", f"printed: {finding.beside[level].value:{spec}}"),
    )


def _whole(report: Report) -> Markup:
    about = (
        f"{report.method} The printed game is played with our house cards. "
        f"The headlines are those of {report.levels[-1]} bots."
    )
    summary = h("summary", f"How far to trust it: {counted(len(report.warnings), 'warning')}")
    return join(
        h("details", summary, drawing.warnings(report), h("p", about)), drawing.sections(report)
    )
