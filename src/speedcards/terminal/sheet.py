"""A panel that lies over the table, with words and buttons."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import chop_cells

from speedcards.terminal.canvas import Box, Canvas
from speedcards.terminal.look import StyleName
from speedcards.wording import pgettext

MIN_WIDTH, MARGIN, GAP = 44, 3, 2


class Button(NamedTuple):
    key: str
    label: str
    action: str

    @property
    def text(self) -> str:
        names = {"enter": pgettext("key", "Enter"), "escape": pgettext("key", "Esc")}
        return f" {self.label} ({names.get(self.key, self.key.upper())}) "


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]

    def action_for(self, key: str) -> str | None:
        return next((button.action for button in self.buttons if button.key == key), None)

    def draw(self, canvas: Canvas, disabled: bool = False) -> None:
        max_width = canvas.width - 2 * MARGIN
        lines = [part for line in self.lines if line for part in chop_cells(line, max_width)]
        buttons = sum(canvas.measure(button.text) + GAP for button in self.buttons) - GAP
        widest = max(MIN_WIDTH, buttons, *map(canvas.measure, (self.title, *lines)))
        width, height = widest + 2 * MARGIN, len(lines) + 6
        box = Box(canvas.width // 2 - width // 2, (canvas.height - height) // 2 - 2, width, height)
        canvas.add_target(Box(0, 0, canvas.width, canvas.height), None)
        canvas.frame(box, "sheet_muted")
        canvas.centre(box.y + 1, self.title, "sheet_title")
        for y, line in enumerate(lines, start=box.y + 3):
            canvas.centre(y, line, "sheet")
        x, y = box.middle - buttons // 2, box.bottom - 2
        for button in self.buttons:
            style: StyleName = "button" if button.key == "enter" else "sheet_button"
            canvas.add_target(Box(x, y, canvas.measure(button.text), 1), button.action)
            x = canvas.write(x, y, button.text, "sheet_muted" if disabled else style) + GAP
