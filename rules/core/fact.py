"""The base of everything that a journal can record: what happened, and never a command."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.core.errors import RuleError

MAX_NAME = 60
MAX_NOTE = 500

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Note = Annotated[str, Meta(max_length=MAX_NOTE)]
Amount = Annotated[int, Meta(ge=0, le=9999)]


def checked_name(name: str, of: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise RuleError(f"Give the {of} a name.")
    if len(name) > MAX_NAME:
        raise RuleError(f"A {of}'s name has at most {MAX_NAME} letters. This has {len(name)}.")
    return name


class Fact(Struct, frozen=True, array_like=True):
    """One thing that happened, stored as `[tag, field, ...]`.

    Tags and field order are a released format. A fact may gain a last field with a default, if
    an older app that ignores it still gets the right result. Anything else needs a new tag.
    """
