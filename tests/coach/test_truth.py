"""What the coach says of a move is read back from its words, and tried on the engine."""

import re
from collections import Counter
from random import Random

import pytest

import tentacles_nb as tn
from support.consentacle_play import wander
from support.reef_play import after, positions
from tentacles_nb.coach.puzzle_page import PuzzlePage
from tentacles_nb.coach.puzzles import puzzles
from tentacles_nb.consentacle.cards import title
from tentacles_nb.consentacle.fast import reasons as card_reasons
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.reasons import reason

COLOUR, SPOT = "red|green|blue|yellow", r"\b[a-z]\d+\b"


def replies(name, each):
    """(puzzle, game, move, words) for the answers, their near misses and other moves."""
    page, rng = PuzzlePage(name), Random(0)
    for number, puzzle in enumerate(puzzles(name)):
        page.lay(page._set_up(number))
        moves, best = puzzle.kind.moves(page.view), set(puzzle.answers[0].split())
        near = sorted(moves, key=lambda move: (len(best - set(str(move).split())), rng.random()))
        for move in dict.fromkeys([*near[:each], *rng.sample(moves, min(each, len(moves)))]):
            page.judge(move)
            yield puzzle, page.match.game, move, f"{page.latest.headline} {page.latest.text}"


def in_hand(hand, colour):
    return [critter for critter in hand if critter.likes(colour) and not critter.wild]


def sure(view, colour, hand, bonus=0):
    added = in_hand(hand, colour)
    scores = bool(added) or any(critter.likes(colour) for critter in view.known.values())
    return odds.best_chain(view, colour).pearls + sum(c.pearls for c in added) + bonus * scores


def known_hand(view, move):
    """The hand after this move, less a critter taken blind."""
    hand = Counter(view.hand)
    if move.kind == "trade":
        hand += Counter([view.known[spot] for spot in move.spots if spot in view.known])
        hand -= Counter([move.critter])
    return list(hand.elements())


def gathered(game, move, words):
    """Follow the words, and return what that scores and what they promise."""
    player = game.to_act[0]
    view = game.view(player)
    colour, rest = re.search(rf"({COLOUR}) is sure of (.*?)\.", words).groups()
    chain, hand = re.findall(SPOT, rest), known_hand(view, move)
    assert set(chain) <= set(after(game, move).view(player).known)
    before = game.scores[player] + (view.public.offer.pearls if view.public.offer else 0)
    game, shares = after(game, move), chain[1:]
    if move.kind in ("offer", "share"):
        assert chain[:1] in ([], [*move.spots])
    else:
        game = after(game, f"offer {colour} {(chain or ['a1'])[0]}")
    luck = 0 if chain else game.view(player).public.offer.pearls + game.scores[player] - before
    adds = [f"add {critter}" for critter in in_hand(hand, colour) if "your hand" in rest]
    game = after(game, *[f"share {spot}" for spot in shares], *adds, "done")
    promised = 0 if rest.startswith("nothing") else int(rest.split()[0])
    return game.scores[player] - before - luck, promised


def test_every_reply_in_a_reef_puzzle_is_true_of_the_move_made():
    said = Counter()
    for puzzle, game, move, words in replies("reef", 8):
        view = game.view(puzzle.player)
        answers = [view.check(answer) for answer in puzzle.answers]
        assert words.startswith("Yes!") == (move in answers)
        if move.kind == "done":
            continue
        if spoils := "rival" in puzzle.kind.question:
            seen = after(game, move).view(puzzle.player)
            theirs = view.public.tentacles[1 - puzzle.player]
            figure = int(re.search(r"leaves them (\d+|no)", words)[1].replace("no", "0"))
            assert figure == max(odds.best_chain(seen, colour).pearls for colour in theirs)
        else:
            scored, figure = gathered(game, move, words)
            assert scored == figure, words
        if move.kind in ("swap", "trade") and not spoils:
            seen = after(game, move).view(puzzle.player)
            assert figure == max(sure(seen, c, known_hand(view, move)) for c in seen.public.unused)
        if move in answers:
            continue
        best = int(re.search(r"The best .* (\d+)\.", words)[1])
        assert (figure - best if spoils else best - figure) >= puzzle.margin

        def differs_in(*fields, move=move, answers=answers):
            return any(
                {f for f in move._fields if getattr(move, f) != getattr(a, f)} <= set(fields)
                for a in answers
            )

        assert ("wrong tentacle" in words) == differs_in("colour"), words
        for phrase, true in {
            "wrong tentacle": True,
            "wrong start": differs_in("spots"),
            "wrong critter from your hand": differs_in("critter", "colour"),
            "right critter to trade": differs_in("spots", "colour"),
            "Half right": any(f": {spot} is one" in words for a in answers for spot in a.spots),
            "doesn't like": move.spots[0] in view.known,
            "You don't know": move.spots[0] not in view.known,
        }.items():
            if phrase in words:
                assert true, words
                said[phrase] += 1
    assert len(said) == 7


def test_a_reason_in_reef_friends_is_true_of_the_move():
    said, rng = Counter(), Random(0)
    for game in positions(40, 4, seed=5):
        player = game.to_act[0]
        view = game.view(player)
        if view.public.options.wild_from_hand or len(view.public.filled) > 24:
            continue
        moves, bonus = view.legal_moves(), view.public.bonus
        for move in [*rng.sample(moves, min(10, len(moves))), *moves[-2:]]:
            words, later = reason(view, move), game.play(player, move)
            seen, hand = later.view(player), known_hand(view, move)
            if move.kind in ("pass", "call"):
                assert ("This ends the game" in words) == later.is_over
                said["end"] += later.is_over
            if found := re.search(r"surest (\w+) offer (grows|falls) from (\d+) to (\d+)", words):
                figures = sure(view, found[1], view.hand, bonus), sure(seen, found[1], hand, bonus)
                assert figures == (int(found[3]), int(found[4]))
                now = later.to_act == (player,) and found[1] in seen.public.unused
                assert found[2] == "falls" or "not this turn" in words or now
                said[found[2]] += 1
            if found := re.search(r"cuts the (\w+) chain .* from (\d+) to (\d+)", words):
                figures = [odds.best_chain(each, found[1]).pearls for each in (view, seen)]
                assert figures == [int(found[2]), int(found[3])]
                said["cuts"] += 1
            if "changes no offer" in words:
                for colour in view.public.tentacles[player]:
                    assert sure(view, colour, view.hand, bonus) == sure(seen, colour, hand, bonus)
                said["nothing"] += 1
            if found := re.search(r"You collect (\d+)", words):
                assert later.scores[player] - game.scores[player] == int(found[1])
                said["done"] += 1
    assert len(+said) == 6


def test_a_plan_in_a_hint_scores_what_it_says():
    game = tn.reef.position(["3r 2g 3r 2b 5r", "2y 2b 2g 2y 2r"], "2r 2b 2b", seed=0)
    view = game.view(0)
    line = [view.check(m) for m in ("swap green b1 e2", "swap blue d1 e1", "offer red a1")]
    assert reason(view, *line) == (
        "Next, swap d1 and e1, then offer red to a1: 15 sure pearls this turn."
    )
    assert after(game, *line, "share b1", "share c1", "share d1", "add 2r", "done").scores[0] == 15


def check_the_turn(game, player, move, words):
    """Play the two cards that the words name, and hold the turn's steps to them."""
    view, partner = game.view(player), 1 - player
    named = re.search(r"partner(?: plays|'s) (\w+)", words)[1]
    theirs = next(card for card in view.cards.card if title(card) == named)
    worlds = (redeal(view, Random(seed)) for seed in range(300))
    game = next(world for world in worlds if theirs in world.view(partner).hand)
    start = game.view(player).log_size
    game = game.play(player, f"play {move.words[player if move.kind == 'suggest' else 0]}")
    game = game.play(partner, f"play {theirs}")
    wanted = game.view(player).public.effects
    combo = view.cards.combo(*game.view(player).public.face_up)
    game = game.play(0, "go").play(1, "go")
    while game.view(0).public.phase == "split":
        mover = game.to_act[0]
        game = game.play(mover, tn.bots.make("consentacle", "greedy").choose(game.view(mover)))
    done = {e.words[0]: e.amounts for e in game.view(player).log_since(start) if e.kind == "step"}
    deeds = re.search(r"together you (.*?)\.", words)[1].replace("turn Satisfaction into", "more")
    told = {step: int(amount) for step, amount in re.findall(r"(\w+) (\d+)", deeds)}
    assert told == {step: sum(amounts) for step, amounts in done.items() if any(amounts)}, words
    assert (f"it makes {combo.name}" in words) if combo else "it makes" not in words
    if found := re.search(r"(\d+) of (your|their) (\d+) goes unused", words):
        who = player if found[2] == "your" else partner
        gaps = [(n - done[step][who], n) for step, n in wanted[who].steps().items()]
        assert (int(found[1]), int(found[3])) in gaps, words
    return told


def test_every_reply_in_a_consentacle_puzzle_is_true_of_the_move_made():
    said = Counter()
    for puzzle, game, move, words in replies("consentacle", 4):
        me, view = puzzle.player, game.view(puzzle.player)
        assert words.startswith("Yes!") == (str(move) in puzzle.answers)
        if move.words:
            told = check_the_turn(game, me, move, words)
        if str(move) in puzzle.answers:
            continue
        if puzzle.values:
            own, best = map(float, re.search(r"about ([\d.]+) .* gives (.*)\.$", words).groups())
            assert (own, best) == (puzzle.values[str(move)], max(puzzle.values.values()))
        else:
            own, best = told.get("take", 0), int(re.search(r"best pair takes (\d+)", words)[1])
        assert best - own >= puzzle.margin - 0.11
        answers = [view.check(answer).words for answer in puzzle.answers]
        steps = [
            {*view.cards.card[cards[0]].effect.steps()} for cards in (move.words, *answers) if cards
        ]
        for phrase, true in {
            "wrong partner": move.words[::-1] in answers,
            "right for you,": any(a[me:][:1] == move.words[me:][:1] for a in answers),
            "right for your partner": any(
                a[1 - me :][:1] == move.words[1 - me :][:1] for a in answers
            ),
            "right step": steps[:1] == steps[1:],
        }.items():
            if phrase in words:
                assert true, words
                said[phrase] += 1
    assert len(said) == 4


@pytest.mark.parametrize("mode", ["practice", "eyes", "stare"])
def test_a_reason_for_a_card_is_true_of_the_turn(mode):
    games = wander(tn.consentacle.new_game(mode, seed=2), 2)
    asked = [g for g in games if g.view(0).public.phase == "play" and g.to_act == (0, 1)]
    assert len(asked) > 10
    for game in asked[::3]:
        view = game.view(game.moves_made % 2)
        for move in view.legal_moves():
            if move.kind == "play":
                check_the_turn(game, view.player, move, card_reasons.reason(view, (move,)))
