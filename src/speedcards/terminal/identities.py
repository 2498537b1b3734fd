"""Keeps a player's token for each server, since a seat and a rating belong to it."""

import json
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote


class Identities:
    """Stores one file for each server, which only its owner can read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def token_for(self, origin: str) -> str | None:
        with suppress(OSError, UnicodeError):
            # An editor may have changed the encoding, if the file was copied by hand.
            data = self._file(origin).read_bytes()
            token = data.decode(json.detect_encoding(data)).strip()
            if token.isascii() and token.isprintable():
                return token
        return None

    def keep(self, origin: str, token: str) -> None:
        """Save a token. If that fails, the player is a new guest on their next visit."""
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
            with os.fdopen(os.open(self._file(origin), flags, 0o600), "w") as file:
                file.write(token)

    def _file(self, origin: str) -> Path:
        return self._folder / quote(origin, safe="")
