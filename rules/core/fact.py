"""The base of everything that a journal can record: what happened, and never a command."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_NAME = 60
MAX_NOTE = 500

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Note = Annotated[str, Meta(max_length=MAX_NOTE)]


class Fact(Struct, frozen=True, array_like=True):
    """One thing that happened, stored as `[tag, field, ...]`.

    Tags and field order are a released format. A fact may gain a last field with a default, if
    an older app that ignores it still gets the right result. Anything else needs a new tag.
    """
