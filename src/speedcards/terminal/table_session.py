"""A player's time at one table: what they see there, and what their presses do."""

from contextlib import aclosing
from time import perf_counter

import msgspec

from speedcards.client.remote_table import Dropped, RemoteTable
from speedcards.client.server import Invite
from speedcards.engine.moves import CALL
from speedcards.protocol.events import Closed, CloseReason, Skipped, Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.protocol.settings import Settings
from speedcards.terminal import table_sheets
from speedcards.terminal.board import Board
from speedcards.terminal.canvas import Canvas
from speedcards.terminal.effects import Effects
from speedcards.terminal.games import presentation_of, scene_of
from speedcards.terminal.keys import Keys, KeyTarget, PressGuard
from speedcards.terminal.layout import Layout, Place
from speedcards.terminal.player_bars import draw_player_bars
from speedcards.terminal.sheet import Sheet


class TableSession:
    def __init__(self, table: RemoteTable, name: str | None, keys: Keys) -> None:
        self.table, self.keys, self.guard = table, keys, PressGuard()
        self.invite: Invite | None = None
        self.held: int | None = None
        self._name, self._effects, self._menu_open = name, Effects(), False
        # The settings when the player was last ready, or first sat down.
        self._agreed: Settings | None = None

    @property
    def snapshot(self) -> Snapshot | None:
        """None until the player has a seat."""
        snapshot = self.table.snapshot
        return snapshot if snapshot and snapshot.seats else None

    async def follow(self) -> CloseReason:
        phase = None
        async with aclosing(self.table.events()) as events:
            async for event in events:
                if isinstance(event, Closed):
                    return event.reason
                if isinstance(event, Snapshot):
                    await self.table.take_seat(self._name)
                    if phase is None and self._name and _seats_unasked(event):
                        await self.table.send("rename", name=self._name)
                    if event.result and event.result.match_over:
                        self._menu_open = False
                    if event.phase == "over" and phase != "over":
                        self._menu_open = False
                        self.guard.start(perf_counter())
                    phase = event.phase
                    self._note_agreement(event)
                if isinstance(event, Skipped):
                    self.table.screen.lock.until -= event.skipped_ms / 1000
                if self.snapshot and not isinstance(event, Dropped):
                    self._effects.on_event(event, self.snapshot, perf_counter())
        raise AssertionError("events end only with Closed")

    def sheet(self, now: float) -> Sheet | None:
        if not self.snapshot:
            return table_sheets.connecting()
        if not self.table.connected:
            return table_sheets.reconnecting(self.snapshot)
        if self._menu_open:
            return table_sheets.confirm_leaving(self.snapshot)
        agreed, age = self._agreed or self.snapshot.settings, now - self._effects.snapshot_at
        return table_sheets.sheet_for(self.snapshot, self.invite, agreed, age)

    def draw(self, canvas: Canvas, now: float) -> None:
        state, snapshot, effects = self.table.screen, self.snapshot, self._effects
        if snapshot and (view := state.view):
            layout, scene = Layout.fitting(canvas.width, canvas.height), scene_of(view)
            running = state.playing and self.table.connected
            locked = running and now < state.lock.until
            Board(
                canvas, layout, snapshot, view, scene, effects, self.keys, locked, self.held, now
            ).draw()
            clock = effects.clock(now) if running else snapshot.clock_ms / 1000
            skipping = running and effects.shows_skip(now)
            draw_player_bars(canvas, layout, snapshot, view, scene, clock, skipping)
        if sheet := self.sheet(now):
            sheet.draw(canvas, disabled=self.guard.is_active(now))

    async def press_key(self, target: KeyTarget) -> None:
        view = self.table.view
        if not view or target.slot >= len(view.hand):
            return
        if scene_of(view).slap:
            if target.side is not None:
                await self.table.slap(target.side)
            return
        # A row of keys names a pile, but must still be able to shift a card that fits neither.
        fits = any(card == view.hand[target.slot] for card, _ in view.legal_plays)
        shifts = presentation_of(view).shifts and not fits
        await self._press(target.slot, None if shifts else target.pile)

    async def draw_or_call(self) -> None:
        view = self.table.view
        if view and view.seat is not None and (move := view.draw_or_call(view.seat)):
            await (self.table.call() if move == CALL else self.table.draw())

    async def play_again_with_reshuffle(self) -> None:
        if snapshot := self.snapshot:
            upcoming = snapshot.next_settings or snapshot.settings
            rules = msgspec.to_builtins(upcoming.rules) | {"reshuffle": True}
            await self.table.send("set_up", rules=rules, best_of=upcoming.best_of)
            await self.table.send("ready")

    async def drop(self, slot: int, place: Place) -> None:
        """Handle a card that the mouse let go of. On its own slot, that counts as a tap."""
        view = self.table.view
        if place.zone == "pile":
            await self._press(slot, place.number)
        elif place.number == slot:
            await self._press(slot, None)
        elif view and self.snapshot and presentation_of(view).shifts:
            verdict = await self.table.shift(slot, place.number)
            self._effects.on_press(verdict, self.snapshot.seats[0], slot, perf_counter())

    async def toggle_menu(self) -> None:
        """Open or close the question about leaving. Against a bot, a pause comes first."""
        if self._menu_open or (self.snapshot and policy_for(self.snapshot.settings).online):
            self._menu_open = not self._menu_open
        else:
            await self.table.send("pause")

    def ask_to_leave(self) -> None:
        self._menu_open = True

    def _note_agreement(self, snapshot: Snapshot) -> None:
        me = snapshot.players[snapshot.seats[0]] if snapshot.seats else None
        if me and (me.ready or not self._agreed):
            self._agreed = snapshot.settings

    async def _press(self, slot: int, pile: int | None) -> None:
        verdict = await self.table.press_by_hand(slot, pile)
        if self.snapshot:
            self._effects.on_press(verdict, self.snapshot.seats[0], slot, perf_counter())


def _seats_unasked(snapshot: Snapshot) -> bool:
    """Whether the server seated both players itself, and so never asked for a name."""
    policy = policy_for(snapshot.settings)
    return policy.online and not policy.takes_guest
