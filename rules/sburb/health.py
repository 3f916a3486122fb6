"""The two modes of combat, and the Hit Points that each caste brings to them."""

from enum import StrEnum
from functools import cache

from rules.core import data_files
from rules.core.errors import RuleError
from rules.core.total import Total

MIN_MODIFIER = -19  # leaves 1 Hit Point in a Non-Lethal fight
MAX_MODIFIER = 50


class Mode(StrEnum):
    NON_LETHAL = "Non-Lethal"
    MURDER = "Willful Murder"


BASE_HIT_POINTS = {Mode.NON_LETHAL: 20, Mode.MURDER: 50}


@cache
def castes() -> dict[str, int]:
    """Each listed caste or species, with its bonus to Hit Points."""
    return data_files.load("sburb/castes", dict[str, int])


def hit_points(mode: Mode, caste: str, modifier: int | None = None) -> Total:
    """Full Hit Points. A species that the rulebook does not list needs a `modifier`."""
    if modifier is None:
        if caste not in castes():
            raise RuleError(f"{caste} is not a listed caste. Give its Hit Point bonus.")
        modifier = castes()[caste]
    return Total.of(mode.value, BASE_HIT_POINTS[mode]).plus(caste, modifier)
