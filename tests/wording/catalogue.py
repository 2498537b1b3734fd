"""The extracted messages, and a made-up language that marks each of them."""

import re
import subprocess
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from speedcards.wording.messages import current_catalogue

ROOT = Path(__file__).parents[2]
# The letters of a tag, an entity or a value's name are not words.
NOT_WORDS = re.compile(r"(<[^>]*>|&\w+;|\{\w+\})")
# Each Latin letter becomes a Cyrillic one, so any Latin word on a screen missed the catalogue.
MARKS = {ord("a") + n: 0x430 + n for n in range(26)} | {ord("A") + n: 0x410 + n for n in range(26)}


@cache
def extracted():
    with TemporaryDirectory() as folder:
        file = Path(folder) / "messages.pot"
        subprocess.run([ROOT / "scripts/extract-messages", file], check=True)
        with file.open("rb") as stream:
            return [message for message in read_po(stream) if message.id]


def forms_of(message):
    return list(message.id) if message.pluralizable else [message.id]


def marked(text):
    parts = NOT_WORDS.split(text)
    return "".join(part if index % 2 else part.translate(MARKS) for index, part in enumerate(parts))


def compiled(catalog):
    file = BytesIO()
    write_mo(file, catalog)
    return GNUTranslations(BytesIO(file.getvalue()))


def pseudo_catalogue():
    catalog = Catalog(locale="en")
    for message in extracted():
        forms = [marked(form) for form in forms_of(message)]
        catalog.add(message.id, forms if len(forms) > 1 else forms[0], context=message.context)
    return compiled(catalog)


@contextmanager
def speaking(translations):
    token = current_catalogue.set(translations)
    try:
        yield
    finally:
        current_catalogue.reset(token)
