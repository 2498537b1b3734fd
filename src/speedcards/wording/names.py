"""What to call a player who has given no name."""

from speedcards.wording.messages import gettext


def name_or_guest(name: str | None) -> str:
    return gettext("Guest") if name is None else name


def seat_name(seat: int) -> str:
    """For a reader who must tell two players apart."""
    return gettext("Player {number}", number=seat + 1)
