"""Whether a status says that someone is coming, in the languages of `data/roster/statuses.toml`."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from app.paperwork.words import folded
from rules.core import data_files


class _Language(Struct, forbid_unknown_fields=True):
    coming: list[str]
    cancelled: list[str]
    by: list[str]
    yes: list[str]
    no: list[str]


class _Glossary(NamedTuple):
    cancels: dict[str, bool]
    answers: dict[str, bool]
    remark: re.Pattern[str]  # what stands between a status and a remark on it


@cache
def _glossary() -> _Glossary:
    cancels: dict[str, bool] = {}
    answers: dict[str, bool] = {}
    by = []
    for language in data_files.load("roster/statuses", dict[str, _Language]).values():
        cancels |= _meaning(language.coming, False) | _meaning(language.cancelled, True)
        answers |= _meaning(language.no, False) | _meaning(language.yes, True)
        by += language.by
    return _Glossary(cancels, answers, re.compile(rf"[(\[,;:/]| [-–—] | (?:{'|'.join(by)})\b"))


def _meaning(phrases: Iterable[str], value: bool) -> dict[str, bool]:
    return dict.fromkeys(map(folded, phrases), value)


@lru_cache(256)
def cancels(status: str) -> bool | None:
    """None if it is unknown, or says both. An unknown remark puts only "paid" in doubt."""
    glossary = _glossary()
    if (whole := glossary.cancels.get(folded(status))) is not None:
        return whole
    first, *remarks = map(folded, glossary.remark.split(status.lower()))
    said = {glossary.cancels.get(each) for each in remarks if len(each) > 1}  # not the e of payé(e)
    if glossary.cancels.get(first):
        return None if False in said else True
    return glossary.cancels.get(first) if said <= {False} else None


def yes_or_no(cell: str) -> bool | None:
    return _glossary().answers.get(folded(cell))
