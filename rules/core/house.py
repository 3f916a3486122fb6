"""House rules: the values that a rulebook lacks, and the second readings that tables want."""

from msgspec import Struct


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """A game's settings. Rules take them as an argument and never look them up.

    Each field has a default, is a `bool`, an `int`, an enum or a `dict[str, int]` table, and is
    annotated with `msgspec.Meta(title=..., description=...)`, plus `ge` and `le` on every int. The
    settings screen is drawn from those. Field names are a released format.
    """


def house_of(table: Struct) -> HouseRules | None:
    """A game that has house rules keeps a fight's own in its table, as `house`."""
    return getattr(table, "house", None)
