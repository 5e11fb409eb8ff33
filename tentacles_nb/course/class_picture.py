"""A class's results, drawn for its teacher: who is stuck, what was hardest, and everything."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from tentacles_nb.core.words import counted, listed
from tentacles_nb.course.pupils import Outcome, Pupil, hardest, outcomes
from tentacles_nb.course.results_file import Work
from tentacles_nb.screens.html import asset, classes, h, join

HARDEST_SHOWN, WRONG_SHOWN, STUCK_SHOWN = 8, 3, 4
MOST_CELLS = 50_000
_HELP = {"": "", "hint": "a hint", "solution": "the solution"}


def class_picture(pupils: Sequence[Pupil], problems: Mapping[str, str]) -> Markup:
    found = outcomes(pupils)
    count = f"{counted(len(pupils), 'pupil')} and {counted(len(found), 'exercise')}"
    return h(
        "div",
        h("style", Markup(asset("course/class.css"))),
        h("p", f"{count}. These results are as the pupils report them."),
        _problems(problems),
        _stuck(pupils, {each.id: each.title for each in found}),
        _hardest(hardest(found)[:HARDEST_SHOWN]),
        _grid(pupils, found),
        cls="tn-class mathjax_ignore tex2jax_ignore",
    )


def class_page(picture: Markup) -> str:
    """A file of its own, which asks for nothing else."""
    head = Markup(
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>The class\'s results</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
    )
    style = "max-width:80rem;margin:1.5rem auto;padding:0 1rem;font-family:system-ui,sans-serif"
    return str(head + h("main", h("h1", "The class's results"), picture, style=style))


def _problems(problems: Mapping[str, str]) -> object:
    lines = [h("li", h("b", file), f": {words}") for file, words in problems.items()]
    return lines and [h("h2", "Files to look at"), h("ul", lines)]


def _name(pupil: Pupil) -> str:
    return pupil.name or pupil.files[0].file


def _effort(work: Work) -> str:
    tries = f"{work.tries} {'try' if work.tries == 1 else 'tries'}"
    return listed(filter(None, [tries * bool(work.tries), _HELP[work.help]]))


def _stuck(pupils: Sequence[Pupil], titles: Mapping[str, str]) -> Markup:
    rows = []
    for pupil in sorted(pupils, key=lambda pupil: -len(pupil.stuck)):
        worst = sorted(pupil.stuck, key=lambda id: -pupil.work[id].tries)
        lines = [
            h(
                "li",
                h("b", titles[id]),
                f", after {_effort(work)}. ",
                work.wrong and ["Last answer: ", h("q", work.wrong[-1])],
            )
            for id in worst[:STUCK_SHOWN]
            for work in [pupil.work[id]]
        ]
        lines += [h("li", f"And {len(worst) - STUCK_SHOWN} more.")] * (len(worst) > STUCK_SHOWN)
        if lines:
            rows.append(h("tr", h("th", _name(pupil), scope="row"), h("td", h("ul", lines))))
    nobody = h("p", "Nobody has left an exercise unsolved after trying it.")
    return join(h("h2", "Who is stuck"), h("table", rows, cls="tn-lists") if rows else nobody)


def _hardest(found: Sequence[Outcome]) -> object:
    rows = [
        h(
            "tr",
            h("th", each.title, h("small", each.page), scope="row"),
            h(
                "td",
                h("meter", value=each.struggled, max=each.tried, aria_hidden="true"),
                f"{each.struggled} of {each.tried}",
                h("small", f"{each.tried - each.solved} unsolved, {each.helped} took help"),
            ),
            h("td", h("ul", [_wrong(*answer) for answer in each.wrong[:WRONG_SHOWN]])),
        )
        for each in found
    ]
    head = h("tr", [h("th", name) for name in ("Exercise", "Struggled", "Commonest wrong answers")])
    words = "A pupil struggled if they needed help or a second try, or haven't solved it."
    table = h("table", h("thead", head), h("tbody", rows), cls="tn-lists")
    return rows and [h("h2", "The hardest exercises"), h("p", words), table]


def _wrong(answer: str, pupils: int) -> Markup:
    return h("li", h("q", answer), f" from {counted(pupils, 'pupil')}")


def _grid(pupils: Sequence[Pupil], found: Sequence[Outcome]) -> object:
    if len(pupils) * len(found) > MOST_CELLS:
        return h("p", "There are too many pupils and exercises to draw. The CSV has them all.")
    tables = []
    for page, group in groupby(found, lambda each: each.page):
        these = list(group)
        head = [h("td"), *(h("th", h("span", each.title), scope="col") for each in these)]
        rows = [
            h("tr", h("th", _name(pupil), scope="row"), [_cell(pupil, each.id) for each in these])
            for pupil in pupils
        ]
        table = h("table", h("caption", page), h("thead", h("tr", head)), h("tbody", rows))
        tables.append(table)
    key = (
        "A number is the stars earned, and ✗ is tried but unsolved. A small h or s means that the "
        "hint or the solution was taken. A blank was never tried."
    )
    return tables and [
        h("h2", "Pupils by exercises"),
        h("p", key),
        h("div", tables, cls="tn-grids"),
    ]


def _cell(pupil: Pupil, id: str) -> Markup:
    stars, work = pupil.stars.get(id, 0), pupil.work.get(id)
    if not (stars or work):
        return h("td")
    told = work and ". ".join([_effort(work), *work.wrong])
    help = work and work.help and h("sup", work.help[0])
    return h("td", stars or "✗", help, cls=classes(f"stars-{stars}"), title=told)
