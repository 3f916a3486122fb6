"""What an event may limit about a character, besides its weapons."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from rules.core.fact import Fact


class Breach(NamedTuple):
    sentence: str
    causes: tuple[type[Fact], ...]  # the kinds of fact that can bring it about


class Limits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A game subclasses this, and gives each field a default that limits nothing.

    Field names are a released format. An unknown one is refused, so no limit is ever passed over.
    """

    @property
    def binding(self) -> bool:
        """Whether any character could break them."""
        return False

    def breaches(self, sheet: Any) -> Iterable[Breach]:
        return ()

    def objection(self, armour: int) -> str:
        """Why so much armour is not allowed, if it is not."""
        return ""

    def describe(self) -> list[str]:
        """Lines for a player who is about to join."""
        return []
