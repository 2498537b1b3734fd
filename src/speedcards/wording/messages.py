"""Looks a message up in the current catalogue, and fills in its named values."""

from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import NullTranslations


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The messages of one language."""

    # As in <html lang>.
    language: str
    translations: NullTranslations
    # The translations that scripts need, in the form that js/common/i18n.js reads.
    for_browser: Mapping[str, str | Mapping[str, str]]


ENGLISH = Catalogue("en", NullTranslations(), {})

# A context variable, so that requests served at the same time can each have their own language.
current_catalogue = ContextVar("current_catalogue", default=ENGLISH)


def gettext(message: str, /, **values: object) -> str:
    """The translated message, as in `gettext("{name} resigned.", name=name)`."""
    return _fill(current_catalogue.get().translations.gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The translated form that suits `count`, which the message can show as {count}."""
    message = current_catalogue.get().translations.ngettext(singular, plural, count)
    return _fill(message, {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Like `gettext`, for English that has several meanings. `context` says which is meant."""
    return _fill(current_catalogue.get().translations.pgettext(context, message), values)


def translatable(message: str) -> str:
    """Mark a message for extraction, and return it in English.

    It is for text that is made before its reader is known, such as a constant. Whatever shows
    the text passes it to `gettext`.
    """
    return message


def _fill(message: str, values: dict[str, object]) -> str:
    # Text from a server is looked up without values, and may hold braces of its own.
    return message.format_map(values) if values else message
