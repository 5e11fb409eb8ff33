"""The whole position, and what each legal move does to it."""

from typing import NamedTuple

from tentacles_nb.core.trail import Trail, plus_all
from tentacles_nb.core.tuples import T, put, quick_replace, without
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.opening import Opening, usual_opening
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.public import Event, Offer, Public, grid

_changed = quick_replace(Public)


class State(NamedTuple):
    public: Public
    reef: tuple[Critter | None, ...]
    seen: tuple[int, ...]  # By place: a bit for each player who knows the face-down critter.
    hands: tuple[tuple[Critter, ...], ...]
    drifters: tuple[Critter, ...]
    logs: tuple[Trail[Event], ...]  # Each player's, then a spectator's.


def first_state(options: Options, deal: tuple[Critter, ...], given: Opening | None = None) -> State:
    opening, spots = given or usual_opening(options, deal), grid(options.cols, options.rows).spots
    laid = {spot: deal[place] for spot, place in opening.reef(options).items()}
    hands = tuple(deal[hand.start : hand.stop] for hand in opening.hands())
    public = Public(
        options,
        faces=tuple([laid[spot] if spot in opening.face_up else None for spot in spots]),
        empty=opening.empty,
        drifters=opening.drifters,
        hand_sizes=opening.hand_sizes,
        tentacles=opening.tentacles,
        pearls=opening.scores,
        used=opening.used,
    )
    logs = []
    for player in (*range(options.players), None):
        event = Event(0, "deal", "R2", player, critters=() if player is None else hands[player])
        if given:
            known = given.known_to(player, options, len(deal))
            seen = tuple([critter if at in known else None for at, critter in enumerate(deal)])
            event = Event(0, "position", "R2", critters=seen)
        logs.append(Trail([event]))
    reef, peeked = tuple(map(laid.get, spots)), tuple([int(s in opening.peeked) for s in spots])
    pile = opening.pile(options)
    after = Transition(
        State(public, reef, peeked, hands, deal[pile.start : pile.stop], tuple(logs)), 0
    )
    if options.finale and len(public.holders) == 1:
        after.begin_finale()
    return after.result()


def next_state(state: State, move: Move, at: int) -> State:
    """The state after a move that the referee has allowed."""
    after = Transition(state, at)
    getattr(after, f"on_{move.kind}")(move)
    return after.result()


class Transition:
    """A scratch copy of a state, changed by one move."""

    def __init__(self, state: State, at: int) -> None:
        self.public, self.reef, self.seen, self.hands, self.drifters, self.logs = state
        self.at = at
        self.player = self.public.turn
        self.place = self.public.grid.place

    def result(self) -> State:
        return State(self.public, self.reef, self.seen, self.hands, self.drifters, self.logs)

    def on_peek(self, move: Move) -> None:
        for spot in move.spots:
            place = self.place[spot]
            self.seen = put(self.seen, place, self.seen[place] | 1 << self.player)
        found = tuple([self.reef[self.place[spot]] for spot in move.spots])
        self.log_move(move, "R5", (None,) * len(found), private=found)
        self.spend(move.colour)

    def on_trade(self, move: Move) -> None:
        place, hand, given = self.place[move.spots[0]], self.hands[self.player], move.critter
        taken = self.reef[place]
        assert given and taken
        shown = given if self.public.finale else None
        rule = "R19" if self.public.finale else "R6"
        self.log_move(move, rule, (shown, self.public.faces[place]), private=(given, taken))
        self.hands = put(self.hands, self.player, put(hand, hand.index(given), taken))
        self.reef = put(self.reef, place, given)
        self.seen = put(self.seen, place, 1 << self.player)
        self.change(faces=put(self.public.faces, place, shown))
        self.spend(move.colour)

    def on_swap(self, move: Move) -> None:
        a, b = self.place[move.spots[0]], self.place[move.spots[1]]
        self.reef, self.seen = _swapped(self.reef, a, b), _swapped(self.seen, a, b)
        if self.public.faces[a] or self.public.faces[b]:
            self.change(faces=_swapped(self.public.faces, a, b))
        self.log_move(move, "R19" if self.public.finale else "R7")
        self.spend(move.colour)

    def on_offer(self, move: Move) -> None:
        assert move.colour
        self.change(offered=True, calls=0)
        self.approach(move, Offer(move.colour), "R8")

    def on_share(self, move: Move) -> None:
        assert self.public.offer
        self.approach(move, self.public.offer, "R9")

    def on_add(self, move: Move) -> None:
        offer, critter = self.public.offer, move.critter
        assert offer and critter
        hand = without(self.hands[self.player], critter)
        self.hands = put(self.hands, self.player, hand)
        self.change(
            offer=offer._replace(
                added=(*offer.added, critter), pearls=offer.pearls + critter.pearls
            ),
            hand_sizes=put(self.public.hand_sizes, self.player, len(hand)),
        )
        self.log(Event(self.at, "add", "R11", self.player, offer.colour, (), (critter,)))

    def on_done(self, move: Move) -> None:
        public, offer, player = self.public, self.public.offer, self.player
        assert offer
        scored = (*[self.reef[self.place[spot]] for spot in offer.chain], *offer.added)
        gain = public.gain
        self.log(Event(self.at, "done", "R13", player, offer.colour, offer.chain, scored, gain))
        self.change(
            offer=None,
            oyster=0 if scored else public.oyster,
            pearls=put(public.pearls, player, public.pearls[player] + gain),
            tentacles=put(
                public.tentacles, player, without(public.tentacles[player], offer.colour)
            ),
        )
        if offer.chain:
            self.refill(sorted(offer.chain, key=self.place.__getitem__))
        holders = self.public.holders
        if not holders or not any(self.reef):
            self.end("R20")
        elif len(holders) == 1 and public.options.finale:
            if not public.finale:
                self.begin_finale()
        elif not self.public.unused:
            self.end_turn()

    def on_pass(self, move: Move) -> None:
        self.log_move(move, "R4")
        if self.public.finale:
            self.end("R19")
        else:
            self.end_turn()

    def on_call(self, move: Move) -> None:
        self.log_move(move, "R21")
        self.end_turn(calls=self.public.calls + 1)

    def approach(self, move: Move, offer: Offer, rule: str) -> None:
        spot = move.spots[0]
        critter = self.reef[self.place[spot]]
        assert critter
        if critter.likes(offer.colour):
            offer = offer._replace(chain=(*offer.chain, spot), pearls=offer.pearls + critter.pearls)
        else:
            offer, rule = offer._replace(refused=spot), "R10"
        self.change(offer=offer, faces=put(self.public.faces, self.place[spot], critter))
        self.log(Event(self.at, move.kind, rule, self.player, offer.colour, move.spots, (critter,)))

    def refill(self, spots: list[str]) -> None:
        reef, seen, faces = list(self.reef), list(self.seen), list(self.public.faces)
        arrivals, self.drifters = self.drifters[: len(spots)], self.drifters[len(spots) :]
        for index, spot in enumerate(spots):
            place = self.place[spot]
            reef[place] = arrivals[index] if index < len(arrivals) else None
            faces[place] = reef[place] if self.public.finale else None
            seen[place] = 0
        self.reef, self.seen = tuple(reef), tuple(seen)
        empty = tuple([spot for spot, place in self.place.items() if reef[place] is None])
        self.change(faces=tuple(faces), empty=empty, drifters=len(self.drifters))
        if arrivals:
            filled = tuple(spots[: len(arrivals)])
            shown = tuple([faces[self.place[spot]] for spot in filled])
            self.log(Event(self.at, "refill", "R14", spots=filled, critters=shown))

    def spend(self, colour: str | None) -> None:
        if colour is None:
            return
        used = (*self.public.used, colour)
        if len(used) == len(self.public.tentacles[self.player]):
            self.end_turn()
        else:
            self.change(used=used)

    def end_turn(self, calls: int = 0) -> None:
        public, holders = self.public, self.public.holders
        quiet = 0 if public.offered else public.quiet + 1
        turn = next((p for p in holders if p > self.player), holders[0])
        self.change(turn=turn, used=(), offered=False, calls=calls, quiet=quiet)
        if public.options.oyster and quiet and len(holders) > 1:
            self.change(oyster=public.oyster + public.options.oyster)
        patience = public.options.patience
        if calls >= len(holders):
            self.end("R21")
        elif patience is not None and quiet >= patience * len(holders):
            self.end("R22")

    def begin_finale(self) -> None:
        (last,) = self.public.holders
        self.change(finale=True, turn=last, used=(), offered=False, quiet=0, faces=self.reef)
        spots, critters = tuple(self.public.filled), tuple(filter(None, self.reef))
        self.log(Event(self.at, "finale", "R19", last, None, spots, critters))

    def end(self, rule: str) -> None:
        self.change(ended_by=rule)
        self.log(Event(self.at, "end", rule))

    def change(self, **facts: object) -> None:
        self.public = _changed(self.public, facts)

    def log(self, event: Event) -> None:
        self.logs = plus_all(self.logs, event)

    def log_move(
        self,
        move: Move,
        rule: str,
        critters: tuple[Critter | None, ...] = (),
        private: tuple[Critter | None, ...] = (),
    ) -> None:
        """Everyone sees the move and `critters`; the mover sees `private` in their place."""
        facts = (self.at, move.kind, rule, self.player, move.colour, move.spots)
        own = self.logs[self.player]
        self.log(Event(*facts, critters))
        if private:
            self.logs = put(self.logs, self.player, own.plus(Event(*facts, private)))


def _swapped(items: tuple[T, ...], a: int, b: int) -> tuple[T, ...]:
    changed = list(items)
    changed[a], changed[b] = changed[b], changed[a]
    return tuple(changed)
