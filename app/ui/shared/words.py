"""Counts, lists and times in words."""

from collections.abc import Sequence

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_a_list(phrases: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))


def ago(then: float, now: float) -> str:
    for unit, seconds in _UNITS:
        if count := int(max(0, now - then) // seconds):
            return f"{counted(count, unit)} ago"
    return "just now"
