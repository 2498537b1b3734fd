"""The way from screen to screen."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, TypeAlias

from textual.app import App
from textual.binding import Binding, BindingType

from speedcards.client.remote_table import RemoteTable
from speedcards.client.server import Server
from speedcards.terminal.choices import Choices
from speedcards.terminal.keys import Keys
from speedcards.terminal.look import Look
from speedcards.terminal.menu_screen import MenuScreen, Wish
from speedcards.terminal.table_screen import Parting, TableScreen
from speedcards.terminal.table_session import TableSession
from speedcards.terminal.wait_screen import WaitScreen

OpenTable: TypeAlias = Callable[..., Awaitable[RemoteTable]]
"""Opens a table from the fields of the table form, on a server or in this process."""


class SpeedApp(App[str]):
    """Returns why an invite link gave no seat, if it did not."""

    TITLE = "Speed"
    ENABLE_COMMAND_PALETTE = False
    # Quitting does not leave the table, so the seat is there for a player who comes back.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        open_table: OpenTable,
        choices: Choices,
        look: Look,
        *,
        server: Server | None = None,
        table: str | None = None,
    ) -> None:
        super().__init__(ansi_color=not look.colour)
        self.session: TableSession | None = None
        self._server, self._choices, self._look = server, choices, look
        self._open_table, self._invited_to = open_table, table

    @property
    def _was_seated(self) -> bool:
        return self.session is not None and self.session.snapshot is not None

    def on_mount(self) -> None:
        self.run_worker(self._visit())

    async def _visit(self) -> None:
        parting = Parting()
        if self._server and self._invited_to:
            parting = await self._sit(self._server.table(self._invited_to))
            if parting.failed:
                self.exit(parting.notice, return_code=1)
                return
        while (wish := await self._next_wish(parting)).way != "quit":
            found = await self._find(wish)
            parting = Parting(found) if isinstance(found, str) else await self._sit(found)
            # A quick match that is called off quickly enough leaves no table to say so.
            if wish.way == "quick" and parting.failed and not self._was_seated:
                parting = Parting(called_off=True)
        self.exit()

    async def _next_wish(self, parting: Parting) -> Wish:
        if parting.called_off:
            return Wish("quick")
        if parting.next_level:
            self._choices.turn("level", 1)
            wish = Wish("bot")
        else:
            menu = MenuScreen(self._look, self._choices, self._server is not None, parting.notice)
            wish = await self.push_screen_wait(menu)
        self._choices.save()
        return wish

    async def _find(self, wish: Wish) -> RemoteTable | str:
        server, form = self._server, self._choices.form

        async def find() -> RemoteTable:
            if server and wish.way == "quick":
                return await server.quick_match(str(form["game"]), on_offer=screen.show_offer)
            if server and wish.way == "code":
                return await server.enter_code(wish.code)
            return await self._open_table(kind=wish.way, **form)

        title = "Looking for an opponent..." if wish.way == "quick" else "Finding the table..."
        screen: WaitScreen = WaitScreen(self._look, title, find)
        return await self.push_screen_wait(screen)

    async def _sit(self, table: RemoteTable) -> Parting:
        keys = Keys(two_rows=bool(self._choices.values["two_rows"]))
        self.session = TableSession(table, self._choices.name, keys)
        return await self.push_screen_wait(TableScreen(self._look, self._server, self.session))
