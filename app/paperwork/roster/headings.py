"""What a heading means, in the languages of `data/roster/headings.toml`."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from app.paperwork.roster.model import NAME_PARTS, Field
from app.paperwork.tables.header import LONGEST_HEADING
from app.paperwork.words import words
from rules.core import data_files

_HINT = re.compile(r"[(\[,?\n]| / ")
_NAME_HINT = re.compile(r":| [-–—] ")  # "Name: as on your ID", but not "Character: background"


class _Language(Struct, forbid_unknown_fields=True):
    name: list[str]
    ticket: list[str]
    id: list[str]
    number: list[str]
    filler: list[str]
    endings: list[str]
    real: list[str]
    in_play: list[str]
    others: list[str]
    negation: list[str]
    columns: dict[Field, list[str]]


class Meaning(NamedTuple):
    field: Field
    rank: int  # the lower, the surer
    vague: bool = False  # its cells or the other headings must bear it out
    hinted: bool = False  # only its beginning is known


class _Glossary:
    def __init__(self, languages: list[_Language]) -> None:
        self._numbers = _plain(word for each in languages for word in each.number)
        self._fillers = _plain(word for each in languages for word in each.filler)
        endings = "|".join(ending for each in languages for ending in each.endings)
        self._ending = re.compile(rf"(?<=\w)([*:_/·]-?({endings})\b|\(({endings})\))", re.I)
        self._negations = _pattern(phrase for each in languages for phrase in each.negation)
        self._whose = {
            Field.PLAYER: _pattern(phrase for each in languages for phrase in each.real),
            Field.CHARACTER: _pattern(phrase for each in languages for phrase in each.in_play),
            None: _pattern(phrase for each in languages for phrase in each.others),
        }
        self._names = _plain(word for each in languages for word in each.name)
        tickets = {word for each in languages for word in each.ticket}
        listed = [(f, h) for each in languages for f, all in each.columns.items() for h in all]
        known = [(field, heading, heading in tickets) for field, heading in listed]
        for each in languages:
            vague = {Field.PLAYER: each.name, Field.TICKET: each.ticket, Field.CODE: each.id}
            known += [(field, heading, True) for field in vague for heading in vague[field]]
        self._spelt: dict[str, Meaning] = {}
        self._worded: dict[frozenset[str], Meaning] = {}
        for rank, (field, heading, is_vague) in enumerate(known):
            parts, meaning = words(heading), Meaning(field, rank, is_vague)
            self._spelt.setdefault("".join(parts), meaning)
            self._worded.setdefault(self._gist(parts), meaning)
        # "Reference" alone is a ticket, but "No." alone is as vague as "ID".
        self._worded[frozenset(["number"])] = self._spelt["number"]

    def _gist(self, parts: list[str]) -> frozenset[str]:
        kept = (word for word in parts if word not in self._fillers)
        return frozenset("number" if word in self._numbers else word for word in kept)

    def _look_up(self, text: str) -> Meaning | None:
        parts = words(text)
        return self._spelt.get("".join(parts)) or self._worded.get(self._gist(parts))

    def meaning(self, heading: str) -> Meaning | None:
        heading = self._ending.sub("", heading).replace("#", " number ")
        if whole := self._look_up(heading):
            return whole
        lead = _HINT.split(heading)[0]
        if self._names.intersection(words(before := _NAME_HINT.split(lead)[0])):
            lead = before
        if not (meaning := self._look_up(lead)):
            return None
        meaning = meaning._replace(hinted=True)
        if meaning.field not in (Field.PLAYER, *NAME_PARTS):
            return meaning
        return self._by_hint(meaning, " ".join(words(lead)), " ".join(words(heading[len(lead) :])))

    def _by_hint(self, name: Meaning, lead: str, hint: str) -> Meaning | None:
        """The first person that the hint speaks of is the one, unless it says "not"."""
        said = [(m.start(), f) for f, pattern in self._whose.items() if (m := pattern.search(hint))]
        if not said or self._whose[Field.PLAYER].search(lead):
            return name
        place, whose = min(said, key=lambda each: each[0])
        if self._negations.search(hint[:place]):
            whose = Field.CHARACTER if whose is Field.PLAYER else Field.PLAYER
        if whose is Field.PLAYER:
            return name._replace(vague=False, hinted=False) if name.field is whose else name
        if whose is Field.CHARACTER and name.field is Field.PLAYER:
            return Meaning(whose, name.rank, hinted=True)
        return None


def _plain(phrases: Iterable[str]) -> set[str]:
    return {" ".join(words(phrase)) for phrase in phrases}


def _pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(sorted(_plain(phrases)))})\b")


@cache
def _glossary() -> _Glossary:
    return _Glossary([*data_files.load("roster/headings", dict[str, _Language]).values()])


def meaning_of(heading: str) -> Meaning | None:
    return _glossary().meaning(heading[:LONGEST_HEADING])
