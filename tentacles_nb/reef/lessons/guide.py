"""What the guide of Reef Friends says, and when. It knows only what the learner has seen."""

from collections.abc import Iterator, Mapping, Sequence

from tentacles_nb.core.words import counted
from tentacles_nb.course.syllabus import Guide, Tip
from tentacles_nb.reef import View
from tentacles_nb.reef.board.clicks import turns_left
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.public import Offer, Public
from tentacles_nb.reef.telling import species

GOOD_HAUL = 15
FAIR_CHAIN = 7  # In pearls. Each turn without an offer makes the guide less choosy by one.
LONGEST_CHAIN = 6  # That the guide looks for.


def tips(view: View, names: Sequence[str]) -> Iterator[Tip]:
    public = view.public
    if public.turn != view.player:
        return _watching(view, names[1])
    return _offering(view, public.offer) if public.offer else _choosing(view, names[1])


def _watching(view: View, rival: str) -> Iterator[Tip]:
    public = view.public
    if public.finale:
        words = f"Only {rival} has tentacles left, and gets the finale. Your pearls can still win."
        yield Tip("their finale", "R19", words, "player 1")
    if not public.tentacles[0]:
        yield Tip("skipped", "R17", "With no tentacles left, you take no more turns.", "tentacles")
    yield from _of_the_offered(view)
    if public.offer:
        words = f"{rival} is offering {public.offer.colour}, for the pearls of each that likes it."
        yield Tip("their offer", "R8", words, "offer")


def _offering(view: View, offer: Offer) -> Iterator[Tip]:
    known, colour, moves = view.known, offer.colour, view.legal_moves()
    onward = [move.spots[0] for move in moves if move.kind == "share"]
    friends = [spot for spot in onward if spot in known and known[spot].likes(colour)]
    if offer.refused:
        words = f"The {species(known[offer.refused])} doesn't like {colour}, so the chain is over."
        yield Tip("refusal", "R10", f"{words} Say Done when you are ready.", offer.refused)
    if friends:
        words = f"This neighbour likes {colour} too. Tap it, or slide to it, to grow your chain."
        slide = f"spot:{offer.chain[-1]}", f"spot:{friends[0]}"
        yield Tip("share", "R9", words, friends[0], demo=slide)
        return
    for critter in (move.critter for move in moves if move.critter):
        words = f"Your {species(critter)} likes {colour}. Tap it to add its pearls, or keep it."
        yield Tip("add", "R11", words, f"hand:{view.hand.index(critter)}")
    for spot in (spot for spot in onward if spot not in known):
        words = f"Try your luck with a neighbour. If it refuses {colour}, you keep your chain."
        yield Tip("gamble", "R9", words, spot)
    words = f"Say Done to collect {counted(view.public.gain, 'pearl')}. That closes your offer."
    yield Tip("done", "R13", words, "done")


def _choosing(view: View, rival: str) -> Iterator[Tip]:
    public, log = view.public, view.log
    done = {event.kind for event in log if event.player == view.player and event.at}
    yield from _of_the_end(public, rival)
    if not done and public.face_down:
        words = "Most pearls wins, and the critters have them. Tap any two cards to peek."
        yield Tip("peek", "R5", words, public.face_down[-4:][0])
    yield from _of_the_offered(view)
    if log[-1].kind == "peek" and log[-1].player == view.player and len(public.used) == 1:
        words = "Only you saw those. Each tentacle has one action a turn, so peek again."
        yield Tip("actions", "R3", words, f"tentacle:{log[-1].colour}")
    if log[-1].player != view.player and not (public.used or public.offered) and done:
        words = f"The marks show where {rival} has been. Replay shows it all again. Your turn!"
        yield Tip("marks", "R3", words, "recap")
    for spot, critter in list(view.known.items())[-1:]:
        words = f"The {species(critter)} gives {counted(critter.pearls, 'pearl')} for a colour that"
        yield Tip("card", "R8", f"{words} it likes. Look for more that like the same.", spot)
    yield from _of_chains(view, done)
    yield from _of_critters(view)
    if public.used:
        words = "Your turn ends when every tentacle has acted, or sooner with End turn."
        yield Tip("end turn", "R4", words, "pass")


def _of_the_offered(view: View) -> Iterator[Tip]:
    held = view.public.tentacles[0]
    for colour in (colour for colour in COLOURS if held and colour not in held):
        words = (
            f"{colour.title()} is gone for good, so you have {counted(len(held), 'offer')} left."
        )
        yield Tip("gone", "R15", words, f"tentacle:{colour}")


def _of_the_end(public: Public, rival: str) -> Iterator[Tip]:
    if public.finale:
        words = "Only you have tentacles: your finale! Swap and trade for free, and then offer."
        yield Tip("finale", "R19", words, "tentacles")
    elif public.calls:
        words = f"{rival} proposes to end the game. Agree if you lead, or else just play on."
        yield Tip("call", "R21", words, "call")
    elif (left := turns_left(public)) is not None and left <= public.quiet and not public.offered:
        words = f"If nobody offers, the game ends in {counted(left, 'turn')}. Most pearls wins."
        yield Tip("clock", "R22", words, "clock")
    elif len(public.tentacles[0]) == 1:
        words = f"This is your last tentacle. Offer it, and {rival} gets the reef for a finale."
        yield Tip("last", "R19", words, f"tentacle:{public.tentacles[0][0]}")


def _of_chains(view: View, done: set[str]) -> Iterator[Tip]:
    """Toward the richest chain in sight, for as long as there is a gesture left to learn."""
    public, known = view.public, view.known

    def pearls(chain: Sequence[str]) -> int:
        return sum(known[spot].pearls for spot in chain)

    found = [
        (colour, chain)
        for colour in public.unused
        for spot, critter in known.items()
        if critter.likes(colour)
        for chain in _chains(public, known, colour, (spot,))
    ]
    if not found or len(known) < 3:
        return
    colour, chain = max(found, key=lambda each: pearls(each[1]))
    gaps = [s for s in public.grid.neighbours[chain[-1]] if s not in (*chain, *public.empty)]
    strays = [s for s, critter in known.items() if critter.likes(colour) and s not in chain]
    if public.unused[1:] and gaps and strays and "swap" not in done:
        words = f"The {species(known[strays[0]])} likes {colour} too. Drag it beside its friend"
        drag = f"spot:{strays[0]}", f"spot:{gaps[0]}"
        yield Tip("swap", "R7", f"{words}: the two cards swap.", strays[0], demo=drag)
    for gap in (gap for gap in gaps if gap in public.face_down and "trade" not in done):
        for index, critter in enumerate(view.hand):
            if critter.likes(colour) and public.unused[1:]:
                words = f"Your {species(critter)} likes {colour}. Drag it onto a face-down card"
                drag = f"hand:{index}", f"spot:{gap}"
                yield Tip("trade", "R6", f"{words}, to trade for that.", drag[0], demo=drag)
    if chain[1:] and "offer" not in done and pearls(chain) + public.quiet >= FAIR_CHAIN:
        words = f"These {len(chain)} like {colour}, for {counted(pearls(chain), 'pearl')}."
        drag = f"tentacle:{colour}", f"spot:{chain[0]}"
        words += f" Drag {colour} here to offer it, or find more first."
        yield Tip(f"offer {len(chain)} {colour}", "R8", words, chain[0], demo=drag)


def _chains(
    public: Public, known: Mapping[str, Critter], colour: str, chain: tuple[str, ...]
) -> Iterator[tuple[str, ...]]:
    yield chain
    for spot in public.grid.neighbours[chain[-1]] if len(chain) < LONGEST_CHAIN else ():
        if spot in known and spot not in chain and known[spot].likes(colour):
            yield from _chains(public, known, colour, (*chain, spot))


def _of_critters(view: View) -> Iterator[Tip]:
    public = view.public
    for spot, face in zip(public.grid.spots, public.faces, strict=True):
        if face and not public.finale:
            words = f"This {species(face)} refused, and stays face up. Anyone may offer to it."
            yield Tip("face up", "R16", words, spot)
    for spot in (spot for spot, critter in view.known.items() if critter.wild):
        yield Tip("wild", "R12", "A clam is wild: it joins a chain of any colour.", spot)
    for index in (index for index, critter in enumerate(view.hand) if critter.wild):
        words = "A clam likes every colour, but can't score from a hand. Trade it into the reef."
        yield Tip("wild in hand", "R12", words, f"hand:{index}")
    if not view.hand:
        words = "Your hand is never refilled, so you have nothing more to trade or add."
        yield Tip("empty hand", "R18", words, "hand")


def stars(view: View) -> int:
    pearls = view.scores[0]
    return (pearls > 0) * (1 + (pearls >= GOOD_HAUL) + (0 in (view.outcome or ())))


GUIDE = Guide(tips, stars)
