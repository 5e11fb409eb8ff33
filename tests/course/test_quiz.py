"""Each kind of quiz question against its own words, worked out with no help from the engine.

Only the table is read from the game. EFFORT=50 in the environment tries 50 times the seeds.
"""

import os
import re
from collections import Counter
from random import Random

import pytest

from tentacles_nb import games
from tentacles_nb.consentacle.cards import house_cards
from tentacles_nb.course.questions import make
from tentacles_nb.course.syllabus import syllabus_of

SEEDS = 60 * int(os.environ.get("EFFORT", "1"))
COLOUR, SPOT = "red|green|blue|yellow", r"\b[a-c][12]\b"
CARD = {card.name.title(): card.effect for card in house_cards().actions}


def find(pattern, question):
    return re.findall(pattern, question.task)


def numbers(question):
    return [int(n) for n in find(r"\b\d+\b", question)]


def touch(a, b):
    return abs(ord(a[0]) - ord(b[0])) + abs(int(a[1]) - int(b[1])) == 1


def refusal(question, view):
    (colour,), pearls = find(COLOUR, question), 0
    for spot in find(SPOT, question):
        if colour not in view.known[spot].colours:
            break
        pearls += view.known[spot].pearls
    return pearls


def broken_chain(question, view):
    (colour,) = find(COLOUR, question)
    assert [colour in critter.colours for critter in view.known.values()] == [True] * 6
    path = [re.findall(SPOT, choice.text)[0] for choice in question.choices]
    bad = next(n for n in range(1, 4) if path[n] in path[:n] or not touch(path[n - 1], path[n]))
    return question.choices[bad].text


def busy_tentacle(question, view):
    colours = [re.findall(COLOUR, choice.text)[0] for choice in question.choices]
    return next(c.text for n, c in enumerate(question.choices) if colours[n] in colours[:n])


def follow_swaps(question, view):
    (spot,) = [spot for spot, critter in view.known.items() if critter.pearls == 5]
    for a, b in find(f"({SPOT}) with ({SPOT})", question):
        spot = {a: b, b: a}.get(spot, spot)
    return spot


def adding(question, view):
    (colour,), (spot,) = find(COLOUR, question), find(SPOT, question)
    offered = [view.known[spot], *(critter for critter in view.hand if not critter.wild)]
    return sum(critter.pearls for critter in offered if colour in critter.colours)


def refill(question, view):
    path = find(SPOT, question)
    assert view.public.drifters == len(path) - 1
    return max(path, key=lambda spot: spot[::-1])


def finale(question, view):
    (colour,), (spot,) = find(COLOUR, question), find(SPOT, question)
    inky, coral, bubbles = view.public.tentacles
    assert inky and coral == (colour,)
    up = set(view.known) - set(view.public.face_down)
    leaves = colour in view.known[spot].colours
    return len(up - {spot} if leaves else up | {spot}) if bubbles else 6


def calling(question, view):
    said = "".join(find(r"\b(c|p)(?:all|ass)", question)[:4])
    return len(said) - len(said.rstrip("c"))


def pair(question):
    return [CARD[name] for name in find(r"[Pp]lays? (\w+)", question)]


def creating(question, view):
    return min(pair(question)[0].create, *view.pool[:2])


def in_order(question, view):
    mine, theirs = pair(question)
    return min(mine.take, view.pool[2] + min(theirs.create, *view.pool[:2]))


def combo(question, view):
    names = [name.lower() for name in find(r"[Pp]lays? (\w+)", question)]
    assert house_cards().combo(*names).name in question.task
    told = Counter({step: int(n) for step, n in find(r"(build|share) (\d)", question)})
    return max(0, view.trust[0] + told["build"] - told["share"])


def withdrawing(question, view):
    return max(0, view.trust[0] - ("You withdraw" in question.task))


def too_few(question, view):
    return view.pool[0] + min(view.trust[0], pair(question)[0].share)


def halves(question, view):
    said = numbers(question)
    assert said[:2] != said[2:]
    return min(4, view.pool[2] // 2)


def turns_left(question, view):
    left, held, both = numbers(question)
    assert (view.public.deck_sizes, len(view.hand), both) == ((left, left), held, left + held)
    return 15 - view.public.turn + 1


def total(question, view):
    assert view.public.turn == 15
    return sum(view.scores) + min(numbers(question)[0], view.pool[2])


MAKERS = [maker for name in games.NAMES for maker in syllabus_of(name).quiz]


@pytest.mark.parametrize("maker", MAKERS, ids=lambda maker: maker.__name__)
def test_the_ticked_answer_is_what_the_words_ask_for(maker):
    questions = [make(maker, Random(seed)) for seed in range(SEEDS)]
    for question in questions:
        view, texts = question.start.view(0), [choice.text for choice in question.choices]
        ticked = [choice.text for choice in question.choices if choice.right]
        assert ticked == [str(globals()[maker.__name__](question, view))], question.task
        assert len(set(texts)) == len(texts) >= 3
        assert len(question.task) <= 112
        assert question.game == "reef" or view.public.last_turn == 15
        for words in (question.task, *texts, *(choice.why.text for choice in question.choices)):
            assert not re.search(r"\b\d[rgbyw]{1,4}\b|\w=\d|\b1 (pearl|card|pair)s", words)
    assert len({question.start.setup for question in questions}) > SEEDS / 2
    assert len({question.answer for question in questions}) > 1
