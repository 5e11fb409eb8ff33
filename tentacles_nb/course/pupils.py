"""A class as its pupils: each one's files joined, and how each exercise went for them all."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tentacles_nb.course.catalogue import steps, tasks, titles
from tentacles_nb.course.effort import HELPS
from tentacles_nb.course.model import OWN
from tentacles_nb.course.pages import pages
from tentacles_nb.course.results_file import WRONG_KEPT, Handed, Work

OWN_PAGE, OTHER_PAGE = "Your own exercises", "Others"


class Pupil(NamedTuple):
    name: str
    files: Sequence[Handed]  # The oldest first.
    stars: Mapping[str, int]
    work: Mapping[str, Work]

    @property
    def touched(self) -> set[str]:
        return {*self.work, *(id for id, count in self.stars.items() if count)}

    @property
    def stuck(self) -> list[str]:
        """What they tried or took help with, and haven't solved."""
        return [id for id in self.work if not self.stars.get(id)]

    def struggled(self, id: str) -> bool:
        """Whether it is unsolved, or took help or a second try. Format 1 tells only by stars."""
        work, stars = self.work.get(id), self.stars.get(id, 0)
        return bool(not stars or work.help or work.tries > 1 or work.wrong) if work else stars < 3


class Outcome(NamedTuple):
    """How one exercise went for the class."""

    id: str
    title: str
    page: str
    tried: int  # Pupils, as the next three are.
    solved: int
    helped: int
    struggled: int
    wrong: Sequence[tuple[str, int]]  # Answers, and how many pupils gave each, the commonest first.


def joined(files: Sequence[Handed]) -> list[Pupil]:
    """Files with one name are one pupil's. Each holds all of a browser's work, so nothing adds."""
    named: dict[str, list[Handed]] = defaultdict(list)
    for each in files:
        if each.stars is not None:
            named[each.name.casefold() or f"\n{each.file}"].append(each)
    return [_pupil(sorted(own, key=lambda each: each.saved)) for own in named.values()]


def _pupil(files: Sequence[Handed]) -> Pupil:
    stars: dict[str, int] = {}
    work: dict[str, Work] = {}
    for each in files:
        stars |= {id: max(count, stars.get(id, 0)) for id, count in (each.stars or {}).items()}
        for id, now in each.work.items():
            then = work.get(id, Work())
            wrong = (*(answer for answer in then.wrong if answer not in now.wrong), *now.wrong)
            help = max(then.help, now.help, key=HELPS.index)
            tries = max(then.tries, now.tries)
            work[id] = Work(now.title or then.title, tries, help, wrong[-WRONG_KEPT:])
    return Pupil(files[-1].name, files, stars, work)


def by_page(games: Sequence[str]) -> dict[str, list[str]]:
    """The ids that count towards each of our pages, under its title."""
    found: dict[str, list[str]] = {}
    for game in games:
        for page in pages(game):
            ids = [*steps(page)] if page.section == "lessons" else []
            ids += [task.id for task in tasks(game) if task.lesson == page.name]
            found |= {page.title: ids} if ids else {}
    return found


def outcomes(pupils: Sequence[Pupil]) -> list[Outcome]:
    """For all that anybody has tried: the teacher's own exercises, and then ours in order."""
    tried: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        touched = pupil.touched
        for id in dict.fromkeys([*pupil.work, *pupil.stars]):
            tried[id] += [pupil] * (id in touched)
    games = sorted({id.partition("/")[0] for id in tried})
    page_of = {id: OWN_PAGE for id in tried if f"/{OWN}" in id}
    page_of |= {id: title for title, ids in by_page(games).items() for id in ids}
    ours = {id: title for game in games for id, title in titles(game).items()}
    return [
        _outcome(id, ours.get(id, ""), page_of.get(id, OTHER_PAGE), tried[id])
        for id in dict.fromkeys([*page_of, *tried])
        if tried.get(id)
    ]


def _outcome(id: str, title: str, page: str, pupils: Sequence[Pupil]) -> Outcome:
    work = [pupil.work[id] for pupil in pupils if id in pupil.work]
    said = Counter(each.title for each in work if each.title).most_common(1)
    wrong = Counter(answer for each in work for answer in dict.fromkeys(each.wrong))
    return Outcome(
        id,
        title or (said[0][0] if said else id.rpartition("/")[2].replace("-", " ").capitalize()),
        page,
        len(pupils),
        sum(bool(pupil.stars.get(id)) for pupil in pupils),
        sum(bool(each.help) for each in work),
        sum(pupil.struggled(id) for pupil in pupils),
        wrong.most_common(),
    )


def hardest(found: Sequence[Outcome]) -> list[Outcome]:
    """By the share who struggled. Two more pupils who didn't keep one alone from coming first."""
    hard = [each for each in found if each.struggled]
    return sorted(hard, key=lambda each: (-each.struggled / (each.tried + 2), each.solved))
