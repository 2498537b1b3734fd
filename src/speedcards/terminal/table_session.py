"""A player's time at one table: what they see there, and what their presses do."""

from contextlib import aclosing
from time import monotonic

from speedcards.client.remote_table import Dropped, RemoteTable
from speedcards.client.server import Invite
from speedcards.protocol.events import Closed, CloseReason, Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.terminal import table_sheets
from speedcards.terminal.board import Board
from speedcards.terminal.canvas import Canvas
from speedcards.terminal.effects import Effects
from speedcards.terminal.games import presentation_of, scene_of
from speedcards.terminal.keys import Aim, Guard, Keys
from speedcards.terminal.layout import Layout, Place
from speedcards.terminal.player_bars import draw_player_bars
from speedcards.terminal.sheet import Sheet


class TableSession:
    def __init__(self, table: RemoteTable, name: str | None, keys: Keys) -> None:
        self.table, self.keys, self.guard = table, keys, Guard()
        self.invite: Invite | None = None
        self.held: int | None = None
        self._name, self._effects, self._menu_open = name, Effects(), False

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
                    if phase is None and event.settings.kind == "quick" and self._name:
                        # A quick match seats a player without asking who they are.
                        await self.table.send("rename", name=self._name)
                    if event.phase == "over" and phase != "over":
                        self._menu_open = False
                        self.guard.raise_at(monotonic())
                    phase = event.phase
                if self.snapshot and not isinstance(event, Dropped):
                    self._effects.hear(event, self.snapshot, monotonic())
        raise AssertionError("events end only with Closed")

    def sheet(self, now: float) -> Sheet | None:
        if not self.snapshot:
            return table_sheets.CONNECTING
        if not self.table.connected:
            return table_sheets.RECONNECTING
        sheet = table_sheets.sheet_for(self.snapshot, self.invite, now - self._effects.snapshot_at)
        return sheet or (table_sheets.MENU if self._menu_open else None)

    def draw(self, canvas: Canvas, now: float) -> None:
        screen, snapshot, effects = self.table.screen, self.snapshot, self._effects
        if snapshot and (view := screen.view):
            layout, scene = Layout.fitting(canvas.width, canvas.height), scene_of(view)
            running = screen.playing and self.table.connected
            locked = running and now < screen.lock.until
            Board(
                canvas, layout, snapshot, view, scene, effects, self.keys, locked, self.held, now
            ).draw()
            clock = snapshot.clock_ms / 1000 + (now - effects.snapshot_at if running else 0)
            draw_player_bars(canvas, layout, snapshot, view, scene, clock)
        if sheet := self.sheet(now):
            sheet.draw(canvas, asleep=self.guard.is_up(now))

    async def press_key(self, aim: Aim) -> None:
        view = self.table.view
        if not view:
            return
        if scene_of(view).slap:
            if aim.side is not None:
                await self.table.slap(aim.side)
            return
        # A row of keys names a pile, but must still be able to shift a card that fits neither.
        fits = any(card == view.hand[aim.slot] for card, _ in view.legal_plays)
        await self._press(aim.slot, None if presentation_of(view).shifts and not fits else aim.pile)

    async def drop(self, slot: int, place: Place) -> None:
        """The mouse let go of a card. Where it was picked up, that is a tap."""
        view = self.table.view
        if place.zone == "pile":
            await self._press(slot, place.number)
        elif place.number == slot:
            await self._press(slot, None)
        elif view and self.snapshot and presentation_of(view).shifts:
            verdict = await self.table.shift(slot, place.number)
            self._effects.pressed(verdict, self.snapshot.seats[0], slot, monotonic())

    async def toggle_menu(self) -> None:
        """Against a bot the pause is the menu. Nobody can stop a game with a person alone."""
        if self.snapshot and policy_for(self.snapshot.settings).online:
            self._menu_open = not self._menu_open
        else:
            await self.table.send("pause")

    async def _press(self, slot: int, pile: int | None) -> None:
        verdict = await self.table.press_by_hand(slot, pile)
        if self.snapshot:
            self._effects.pressed(verdict, self.snapshot.seats[0], slot, monotonic())
