"""Runs matches: when to deal, count down, pause, and call a result."""

from collections.abc import Sequence
from math import inf
from random import Random

from msgspec.structs import replace

from speedcards.engine.cards import Card
from speedcards.engine.game import Rules
from speedcards.engine.match import Match
from speedcards.engine.moves import Move
from speedcards.engine.sides import SEATS, other_seat, with_side
from speedcards.protocol.events import Ending, Phase, Result
from speedcards.protocol.policy import policy_for
from speedcards.protocol.settings import Settings
from speedcards.table.absence import Absence
from speedcards.table.audience import Audience
from speedcards.table.live_round import LiveRound
from speedcards.table.players import Players
from speedcards.table.saved_table import SavedTable
from speedcards.table.scorebook import Scorebook
from speedcards.timings import Timings


class Dealer:
    """Decides the table's phase. Play goes on exactly while both players are present and ready.

    Other code reads its attributes, and changes it only through methods. After any change to it or
    its parts, call `settle`. With a `deck`, every round is dealt from that.
    """

    def __init__(
        self,
        settings: Settings,
        players: Players,
        book: Scorebook,
        audience: Audience,
        rng: Random,
        timings: Timings,
        deck: Sequence[Card] | None,
    ) -> None:
        self.settings = settings
        self.policy = policy_for(settings, timings)
        self.players = players
        self.book = book
        self.deck = deck
        self.phase: Phase = "waiting"
        self.round: LiveRound | None = None
        self.countdown_ends = inf
        self.absences = self._full_allowances()
        self._break_ends = inf
        # Until then nobody counts as absent, since it was the server that went away.
        self._excused_until = inf
        self._own_revision = 0
        self._audience = audience
        self._rng = rng
        self._timings = timings

    @property
    def revision(self) -> int:
        """Rises with each change that clients learn of through a snapshot."""
        return self._own_revision + self.players.revision + self.book.revision

    @property
    def deals(self) -> int:
        return self.book.deals

    @property
    def result(self) -> Result | None:
        return self.book.result

    @property
    def match(self) -> Match:
        return self.book.match(self.settings.best_of)

    @property
    def mid_match(self) -> bool:
        return self.deals > 0 and not (self.result and self.result.match_over)

    @property
    def deadline(self) -> float:
        if self.round and self.phase == "playing":
            return self.round.deadline
        waits = (self.countdown_ends, self.book.held_until, self._excused_until, self._break_ends)
        return min(*waits, *(absence.deadline for absence in self.absences))

    def on_deadline(self, now: float) -> None:
        if self.round and self.phase == "playing":
            self.round.on_deadline(now)
            self._forfeit_staller(now)
        elif self.round and self.phase == "countdown":
            self._enter("playing", now)
            self.round.run(now)
        elif now >= self.book.held_until:
            self.book.stop_holding()
        elif now >= self._excused_until:
            self._excused_until = inf
            self._own_revision += 1
        elif now >= self._break_ends:
            self._break_ends = inf
            self.players.set_ready(SEATS, True)

    def settle(self, now: float) -> None:
        """Move to the phase that the cards and the seats now call for."""
        if self.phase == "playing" and self.round:
            if outcome := self.round.cards.outcome:
                self._end(outcome.winner, outcome.reason, now)
            elif self.players.all_set:
                return
        if self.policy.absence_limit is not None and self.mid_match:
            self._watch_absences(now)
        if self.phase in ("countdown", "playing"):
            if not self.players.all_set:
                self._enter("paused", now)
        elif self.players.all_set and not self.book.holding:
            if self.phase != "paused":
                self._deal(new_match=not self.mid_match)
            self._enter("countdown", now)

    def restart(self, same_deal: bool, now: float) -> None:
        self._deal(new_match=True, deck=self.round.cards.deck if same_deal and self.round else None)
        self.players.set_ready(SEATS, True)
        self._enter("countdown", now)

    def resign(self, seat: int, now: float) -> None:
        self._end(other_seat(seat), "resigned", now, match_over=True)

    def set_rules(self, rules: Rules) -> None:
        """Change the rules from the next deal. Each person must then get ready again."""
        self._change_settings(rules=rules)
        self.players.set_ready(self.players.people, False)

    def set_highlights(self, seat: int, on: bool) -> None:
        self._change_settings(highlights=with_side(self.settings.highlights, seat, on))
        if on and self.round:
            self.round.rule_out_best_time()

    def note_late_move(self, seat: int, move: Move, now: float) -> None:
        """A move came after the round's end. If it was the seat's last card, say by how much."""
        result, round_ = self.result, self.round
        if round_ and result and result.reason == "out" and result.margin_ms is None:
            margin = round_.photo_finish(seat, move, now)
            if margin is not None:
                self.book.add_margin(margin)
                self.book.report(self.settings, self.players)

    def excuse_absences(self, now: float) -> None:
        """The server is at fault for whoever is away, so give them time to come back."""
        self._excused_until = now + self._timings.time_to_return

    def resume(self, saved: SavedTable, crashed: bool, now: float) -> None:
        """Bring a dealer that was made with the saved settings and seats to the saved state."""
        self.book.resume(saved)
        self.excuse_absences(now)
        if not saved.rounds:
            return
        self.absences = [Absence(seat.absence_left_ms / 1000) for seat in saved.seats if seat]
        # Somebody may have seen cards that they drew in plays which the crash has rewound.
        redeal = crashed and self.policy.redeals_after_crash and not saved.result
        # Earlier rounds are played through again for their reaction times, which are not saved.
        for history in saved.rounds[:-1] if redeal else saved.rounds:
            self.round = self._new_round(history.rules, history.deck, counts_for_best=False)
            self.round.replay(history, saved.clock_ms / 1000)
            self.book.add_resumed_round(self.round.history)
        self.phase = "over" if saved.result else "paused"
        self._time_break(now)
        if redeal:
            self._deal(new_match=False)
        elif saved.result and not saved.result.record:
            self.book.report(self.settings, self.players)

    def _change_settings(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)
        self._own_revision += 1

    def _deal(self, new_match: bool, deck: Sequence[Card] | None = None) -> None:
        settings, deck = self.settings, deck or self.deck
        if new_match:
            self.book.open_match()
            self.absences = self._full_allowances()
        counts_for_best = deck is None and settings.rules.classic and not any(settings.highlights)
        if deck is None:
            deck = list(settings.rules.deck)
            self._rng.shuffle(deck)
        self.round = self._new_round(settings.rules, deck, counts_for_best)
        self.book.open_round(self.round.history)

    def _new_round(self, rules: Rules, deck: Sequence[Card], counts_for_best: bool) -> LiveRound:
        bots = [seat for seat in SEATS if self.players[seat].bot]
        return LiveRound(
            rules,
            deck,
            forcible=bots or (SEATS if self.policy.forces_plays else ()),
            counts_for_best=counts_for_best,
            reactions_ms=self.book.reactions_ms,
            audience=self._audience,
            rng=self._rng,
            timings=self._timings,
        )

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase = phase
        self._own_revision += 1
        timings = self._timings
        countdown = timings.quick_countdown if self.settings.quick_start else timings.countdown
        self.countdown_ends = now + countdown if phase == "countdown" else inf
        self._time_break(now)
        if phase == "countdown" or self._excused_until <= now:
            self._excused_until = inf
        if self.round and phase == "paused":
            self.round.pause(now)
        if phase in ("paused", "over"):
            self.players.clear_pause_requests()

    def _end(
        self, winner: int | None, reason: Ending, now: float, match_over: bool = False
    ) -> None:
        assert self.round
        # A match can also end between rounds, and then the last round's result stands.
        best_time = None if self.result else self.round.end(winner, reason, now).best_time_ms
        match_over = match_over or self.match.over
        result = Result(winner=winner, reason=reason, match_over=match_over, best_time_ms=best_time)
        self.book.enter(result, now)
        self.book.report(self.settings, self.players)
        self.players.set_ready(SEATS, False)
        if match_over:
            self.absences = self._full_allowances()
        self._enter("over", now)

    def _time_break(self, now: float) -> None:
        limit, between_rounds = self.policy.break_limit, self.phase == "over" and self.mid_match
        self._break_ends = now + limit if limit is not None and between_rounds else inf

    def _full_allowances(self) -> list[Absence]:
        return [Absence(self.policy.absence_limit or 0.0) for _ in SEATS]

    def _forfeit_staller(self, now: float) -> None:
        limit = self.policy.stall_limit
        for seat in SEATS:
            if limit and self.book.forced_moves(seat) >= limit:
                self._end(other_seat(seat), "stalled", now, match_over=True)
                return

    def _watch_absences(self, now: float) -> None:
        # In an agreed pause or between rounds, nobody is late until somebody is ready.
        awaited = any(seat.ready for seat in self.players) and self._excused_until == inf
        for seat, absence in zip(self.players, self.absences, strict=True):
            absence.update(seat.present, awaited, now)
        still_in = [seat for seat in SEATS if not self.absences[seat].run_out]
        if not still_in:
            self._end(None, "void", now, match_over=True)
        elif len(still_in) == 1 and self.players[still_in[0]].present:
            self._end(still_in[0], "forfeit", now, match_over=True)
