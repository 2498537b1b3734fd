"""The Textual app, which leads the player from the menu to a table and back."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, TypeAlias

from textual.app import App
from textual.binding import Binding, BindingType

from speedcards.client.remote_table import RemoteTable
from speedcards.client.server import Server
from speedcards.terminal.choices import Choices
from speedcards.terminal.keys import Keys
from speedcards.terminal.look import Look
from speedcards.terminal.menu_screen import MenuChoice, MenuScreen
from speedcards.terminal.table_screen import TableExit, TableScreen
from speedcards.terminal.table_session import TableSession
from speedcards.terminal.wait_screen import WaitScreen
from speedcards.wording import gettext

OpenTable: TypeAlias = Callable[..., Awaitable[RemoteTable]]
"""Opens a table from the fields of the table form, on a server or in this process."""


class SpeedApp(App[str]):
    """Its result is the reason why an invite link gave no seat, or None."""

    TITLE = "Speed"
    ENABLE_COMMAND_PALETTE = False
    # Quitting does not leave the table, so a player who comes back still has their seat.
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
        self.run_worker(self._show_screens())

    async def _show_screens(self) -> None:
        table_exit = TableExit()
        if self._server and self._invited_to:
            table_exit = await self._play_at(self._server.table(self._invited_to))
            if table_exit.failed:
                self.exit(table_exit.notice, return_code=1)
                return
        while (choice := await self._next_choice(table_exit)).action != "quit":
            found = await self._find(choice, again=table_exit.called_off)
            table_exit = TableExit(found) if isinstance(found, str) else await self._play_at(found)
            # If a quick match is called off before we connect, its table is already gone.
            if choice.action == "quick" and table_exit.failed and not self._was_seated:
                table_exit = TableExit(called_off=True)
        self.exit()

    async def _next_choice(self, table_exit: TableExit) -> MenuChoice:
        if table_exit.called_off or table_exit.search_again:
            return MenuChoice("quick")
        if table_exit.next_level:
            self._choices.cycle("level", 1)
            choice = MenuChoice("bot")
        else:
            menu = MenuScreen(
                self._look, self._choices, self._server is not None, table_exit.notice
            )
            choice = await self.push_screen_wait(menu)
        self._choices.save()
        return choice

    async def _find(self, choice: MenuChoice, again: bool) -> RemoteTable | str:
        server, form = self._server, self._choices.form

        async def find() -> RemoteTable:
            if server and choice.action == "quick":
                return await server.quick_match(
                    str(form["game"]), on_offer=screen.show_offer, on_wait=screen.show_wait
                )
            if server and choice.action == "code":
                return await server.enter_code(choice.code)
            return await self._open_table(kind=choice.action, **form)

        title = (
            gettext("Looking for an opponent...")
            if choice.action == "quick"
            else gettext("Finding the table...")
        )
        if again:
            title = gettext("That match was called off. Looking again...")
        screen: WaitScreen = WaitScreen(self._look, title, find)
        return await self.push_screen_wait(screen)

    async def _play_at(self, table: RemoteTable) -> TableExit:
        keys = Keys(two_rows=bool(self._choices.values["two_rows"]))
        self.session = TableSession(table, self._choices.name, keys)
        screen = TableScreen(self._look, self._server, self.session, self._choices)
        return await self.push_screen_wait(screen)
