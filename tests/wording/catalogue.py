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

from speedcards.wording.messages import Catalogue, current_catalogue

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


def compiled(catalog, for_browser=()):
    file = BytesIO()
    write_mo(file, catalog)
    translations = GNUTranslations(BytesIO(file.getvalue()))
    return Catalogue(str(catalog.locale), translations, dict(for_browser))


def pseudo_catalogue():
    catalog, for_browser = Catalog(locale="bg"), {}
    for message in extracted():
        forms = [marked(form) for form in forms_of(message)]
        catalog.add(message.id, forms if len(forms) > 1 else forms[0], context=message.context)
        key = "\x04".join(filter(None, (message.context, forms_of(message)[0])))
        for_browser[key] = {"one": forms[0], "other": forms[1]} if len(forms) > 1 else forms[0]
    return compiled(catalog, for_browser)


def unmarked_words(text):
    """The Latin words in a text. A single letter is a rank or a key."""
    return set(re.findall(r"[A-Za-z]{2,}", text))


@contextmanager
def speaking(catalogue):
    token = current_catalogue.set(catalogue)
    try:
        yield
    finally:
        current_catalogue.reset(token)
