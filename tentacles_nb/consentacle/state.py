"""The whole position, and what each legal move does to it."""

from collections import Counter
from typing import NamedTuple

from tentacles_nb.consentacle.cards import HAND, STEPS, Cards
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.options import PRINTED, Options
from tentacles_nb.consentacle.public import Event, Names, Public, desire_progress
from tentacles_nb.consentacle.tokens import Tokens, halves, instructions, needs_split, run_step
from tentacles_nb.core.trail import Trail, plus_all
from tentacles_nb.core.tuples import put, quick_replace, without

STEP_RULES = dict(zip(STEPS, ("C11", "C12", "C13", "C14", "C15"), strict=True))
BOTH = (0, 1)
_changed = quick_replace(Public)


class Deal(NamedTuple):
    """All that is settled before the first move. Tuples are (the human's, the alien's)."""

    cards: Cards
    mode: str
    decks: tuple[Names, ...]  # Top card first.
    redraws: tuple[Names, ...]  # The deck after a redraw, shuffled before play begins.
    extensions: tuple[Names, ...]
    desires: tuple[str | None, ...]
    trust: tuple[int, int] = PRINTED.trust

    @property
    def options(self) -> Options:
        return Options(self.mode, self.trust)


class State(NamedTuple):
    public: Public
    hands: tuple[Names, ...]  # A played card stays here until it is discarded.
    decks: tuple[Names, ...]
    down: tuple[str | None, ...]
    splits: tuple[tuple[int, ...], ...]
    logs: tuple[Trail[Event], ...]  # The human's, the alien's, a spectator's.


def first_state(deal: Deal) -> State:
    hands = tuple(deck[:HAND] for deck in deal.decks)
    decks = tuple(deck[HAND:] for deck in deal.decks)
    sizes = tuple(map(len, decks))
    public = Public(deal.mode, sizes, tokens=Tokens(deal.trust), first_trust=deal.trust)
    dealt = State(public, hands, decks, (None, None), ((), ()), (Trail(),) * 3)
    after = Transition(deal, dealt, 0, 0)
    for player, desire in enumerate(deal.desires):
        after.log_hand("deal", "C3", player, hands[player])
        if deal.extensions[player]:
            after.log_hand("extensions", "C21", player, deal.extensions[player], noticed=False)
        if desire:
            after.log_hand("desire", "C24", player, (desire,), noticed=False)
    return after.result()


def next_state(deal: Deal, state: State, player: int, move: Move, at: int) -> State:
    """The state after a move that the referee has allowed."""
    after = Transition(deal, state, player, at)
    after.change(acts=put(state.public.acts, player, state.public.acts[player] + 1))
    getattr(after, f"on_{move.kind}")(move)
    return after.result()


class Transition:
    """A scratch copy of a state, changed by one move."""

    def __init__(self, deal: Deal, state: State, player: int, at: int) -> None:
        self.public, self.hands, self.decks, self.down, self.splits, self.logs = state
        self.deal, self.player, self.at = deal, player, at

    def result(self) -> State:
        return State(self.public, self.hands, self.decks, self.down, self.splits, self.logs)

    def on_yes(self, move: Move) -> None:
        self.log("yes", "C1", self.player)
        if self.answer():
            self.ask("redraw")

    def on_no(self, move: Move) -> None:
        self.log("no", "C1", self.player)
        self.end("no", "C1")

    def on_stop(self, move: Move) -> None:
        who = None if move.words else self.player
        self.log("stop", "C1", who)
        never_agreed = self.public.phase == "consent" and who in (None, *self.public.to_act)
        self.end("no" if never_agreed else "stop", "C1")

    def on_keep(self, move: Move) -> None:
        self.log("keep", "C4", self.player)
        if self.answer():
            self.begin_turn()

    def on_redraw(self, move: Move) -> None:
        player = self.player
        self.hands = put(self.hands, player, self.decks[player][:HAND])
        self.decks = put(self.decks, player, self.deal.redraws[player])
        self.log_hand("redraw", "C4", player, self.hands[player])
        if self.answer():
            self.begin_turn()

    def on_suggest(self, move: Move) -> None:
        others = [entry for entry in self.public.suggestions if entry[0] != self.player]
        self.change(suggestions=(*others, (self.player, move.words)))
        self.log("suggest", "C5", self.player, move.words)

    def on_signal(self, move: Move) -> None:
        self.set_own("signals", move.words[0])
        self.log("signal", "C6", self.player, move.words)

    def on_reveal(self, move: Move) -> None:
        self.set_own("revealed", self.public.revealed[self.player] + move.words)
        self.pay(self.deal.cards.extension[move.words[0]].cost, move, "C21")

    def on_use(self, move: Move) -> None:
        player, public = self.player, self.public
        extension, picked = self.deal.cards.extension[move.words[0]], move.words[1:]
        if extension.per_turn:
            self.set_own("used", (*public.used[player], extension.name))
        if extension.ability == "take-back":
            hand, (*pile, back) = self.hands[player], public.discards[player]
            self.hands = put(self.hands, player, put(hand, hand.index(picked[0]), back))
            self.set_own("discards", (*pile, picked[0]))
            self.set_own("shown", tuple(sorted((*without(public.shown[player], picked[0]), back))))
            move = Move(move.kind, (*move.words, back))
        else:
            self.show(player, picked)
        self.pay(extension.price, move, "C23")
        if extension.ability == "play-face-up":
            self.set_own("face_up", picked[0])
            self.put_down(picked[0])

    def on_play(self, move: Move) -> None:
        self.log_own(Event(self.at, "play", "C7", self.player, move.words))
        self.put_down(move.words[0])

    def on_go(self, move: Move) -> None:
        effects = self.public.effects
        assert effects
        if move.caps:
            self.set_own("effects", effects[self.player]._replace(**dict(move.caps)))
            steps, caps = zip(*move.caps, strict=True)
            self.log("go", "C16", self.player, steps, caps)
        else:
            self.log("go", "C9", self.player)
        if self.answer():
            self.run_to_take()

    def on_withdraw(self, move: Move) -> None:
        for player, card in enumerate(self.down):
            self.show(player, (card or "",))
        self.pay(min(1, self.public.tokens.trust[self.player]), move, "C9")
        self.clear_table()

    def on_split(self, move: Move) -> None:
        self.splits = put(self.splits, self.player, move.split)
        self.log_own(Event(self.at, "split", "C17", self.player, (), move.split))
        if self.answer():
            human, alien = self.splits
            self.log("divide", "C17", amounts=human + alien)
            agreed = human if human == alien else halves(self.public.tokens, *self.amounts("take"))
            self.finish_turn(agreed)

    def put_down(self, card: str) -> None:
        self.down = put(self.down, self.player, card)
        if self.answer():
            pair = tuple(filter(None, self.down))
            effects = instructions(self.deal.cards, pair, self.public.revealed)
            self.ask("confirm", face_up=pair, effects=effects)
            self.log("cards", "C8" if self.deal.cards.combo(*pair) else "C7", words=pair)

    def run_to_take(self) -> None:
        for step in STEPS[:3]:
            self.run(step, self.amounts(step))
        if needs_split(self.public.tokens, *self.amounts("take")):
            self.ask("split")
        else:
            self.finish_turn(self.amounts("take"))

    def finish_turn(self, taken: tuple[int, ...]) -> None:
        self.run("take", taken)
        self.run("more", self.amounts("more"))
        final, pair = self.public.final_turn, tuple(filter(None, self.down))
        for player, card in enumerate(pair):
            drawn = () if final else self.decks[player][:1]
            self.hands = put(self.hands, player, without(self.hands[player], card) + drawn)
            self.decks = put(self.decks, player, self.decks[player][len(drawn) :])
            if drawn:
                self.log_hand("draw", "C18", player, drawn)
        public = self.public
        self.change(
            played=(*public.played, pair),
            discards=tuple([(*public.discards[p], pair[p]) for p in BOTH]),
            shown=tuple([without(public.shown[p], pair[p]) for p in BOTH]),
            deck_sizes=tuple(map(len, self.decks)),
            turn=public.turn + (not final),
        )
        self.pay_desires(at_end=False)
        if final:
            self.pay_desires(at_end=True)
            self.clear_table()
            self.end("cards", "C20")
        else:
            self.begin_turn()

    def run(self, step: str, amounts: tuple[int, ...]) -> None:
        if any(self.amounts(step)):
            tokens, done = run_step(step, self.public.tokens, *amounts)
            self.change(tokens=tokens)
            self.log("step", STEP_RULES[step], None, (step,), done, tokens)

    def pay_desires(self, at_end: bool) -> None:
        judged, cards = self.public, self.deal.cards  # Both are judged on the same tokens.
        for player, name in enumerate(self.deal.desires):
            if name is None or judged.paid[player]:
                continue
            desire = cards.desire[name]
            due = desire.when.startswith("end-") == at_end
            if due and desire_progress(cards, desire, player, judged) >= desire.at_least:
                tokens = self.public.tokens.gain(player, satisfaction=desire.reward)
                self.change(tokens=tokens, paid=put(self.public.paid, player, name))
                self.log("paid", "C24", player, (name,), (desire.reward,), tokens)

    def begin_turn(self) -> None:
        self.clear_table()
        if self.public.final_turn:
            self.log("final", "C19")

    def clear_table(self) -> None:
        self.down, self.splits = (None, None), ((), ())
        nothing = (None, None)
        self.ask(
            "play", signals=nothing, suggestions=(), used=((), ()), face_up=nothing, effects=None
        )

    def end(self, how: str, rule: str) -> None:
        self.change(phase="over", to_act=(), ended_by=how, asked=self.public.asked + 1)
        self.log("end", rule, words=(how,))

    def ask(self, phase: str, **facts: object) -> None:
        facts.update(phase=phase, to_act=BOTH, asked=self.public.asked + 1)
        self.public = _changed(self.public, facts)

    def answer(self) -> bool:
        """Note the mover's answer, and say whether both are in."""
        last = len(self.public.to_act) == 1
        if not last:  # Otherwise the next question sets who is to act.
            self.change(to_act=(1 - self.player,))
        return last

    def amounts(self, step: str) -> tuple[int, ...]:
        assert self.public.effects
        human, alien = self.public.effects
        return getattr(human, step), getattr(alien, step)

    def pay(self, trust: int, move: Move, rule: str) -> None:
        tokens = self.public.tokens.gain(self.player, trust=-trust)
        self.change(tokens=tokens)
        self.log(move.kind, rule, self.player, move.words, (trust,), tokens)

    def show(self, player: int, cards: Names) -> None:
        # A card seen twice may be the same copy, so the larger count is all that is sure.
        sure = Counter(self.public.shown[player]) | Counter(cards)
        self.change(shown=put(self.public.shown, player, tuple(sorted(sure.elements()))))

    def change(self, **facts: object) -> None:
        self.public = _changed(self.public, facts)

    def set_own(self, fact: str, value: object) -> None:
        self.change(**{fact: put(getattr(self.public, fact), self.player, value)})

    def log(
        self,
        kind: str,
        rule: str,
        player: int | None = None,
        words: Names = (),
        amounts: tuple[int, ...] = (),
        tokens: Tokens | None = None,
    ) -> None:
        event = Event(self.at, kind, rule, player, words, amounts, tokens)
        self.logs = plus_all(self.logs, event)

    def log_hand(
        self, kind: str, rule: str, player: int, cards: Names, noticed: bool = True
    ) -> None:
        """Cards that are open in practice mode, and otherwise their holder's secret."""
        if self.deal.mode == "practice":
            self.log(kind, rule, player, cards)
        else:
            self.log_own(Event(self.at, kind, rule, player, cards), noticed)

    def log_own(self, event: Event, noticed: bool = True) -> None:
        """An event for its player alone. If it is `noticed`, the others see that it happened."""
        assert event.player is not None
        own = self.logs[event.player].plus(event)
        if noticed:
            self.log(event.kind, event.rule, event.player)
        self.logs = put(self.logs, event.player, own)
