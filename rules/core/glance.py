"""The part of a glance that every game shares: a sheet's effects, its gear and its coin."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.conditions import Afflicted, Cured, without
from rules.core.effects import (
    ARMOUR,
    BLED_OUT,
    BLEEDING,
    CONDITION,
    DAMAGE,
    DEAD,
    EVERY_TEST,
    RANGED,
    WEAPON,
    Clock,
    Effect,
    Expiry,
)
from rules.core.fact import Fact
from rules.core.possessions import Gained, Lost
from rules.core.sheet import ELLIPSIS, AnySheet, Points, S, after, shortened
from rules.core.things import Held, Kind, Thing, currency

# Each travels as its place here, and a game's own tests as theirs from 32. A released format.
_WORDS = (
    *(CONDITION, WEAPON, ARMOUR, DAMAGE, RANGED, EVERY_TEST),
    *(Clock.SECONDS, Clock.ROUNDS, Clock.SESSIONS, Clock.PAUSED),
    *(BLEEDING, BLED_OUT, DEAD),
)
_GAMES_WORDS = 32
_NAMED_BY_PEOPLE = (CONDITION, WEAPON, ARMOUR)
_MOST = 100

_Word = int | str
_Number = Annotated[int, Meta(ge=-(2**40), le=2**40)]


class _Row(Struct, frozen=True, array_like=True):
    kind: _Word
    modifiers: Annotated[dict[_Word, _Number], Meta(max_length=_MOST)] = {}
    expiry: tuple[_Word, _Number] | None = None
    length: Annotated[int, Meta(ge=0, le=2**20)] = 0  # of that expiry


class _Numbers(Struct, frozen=True, array_like=True):
    effects: Annotated[tuple[_Row, ...], Meta(max_length=_MOST)] = ()
    coin: Annotated[tuple[_Number, ...], Meta(max_length=_MOST)] = ()


def abridged(sheet: S, letters: int) -> S:
    """With no things but coin, and its effects' names cut. No Test Value changes.

    At 3 letters or fewer, the conditions are added up as one. At 1 the coin goes too.
    """
    effects = list(sheet.in_play)
    if letters <= 3 and (conditions := [e for e in effects if e.kind == CONDITION]):
        effects = [*(e for e in effects if e.kind != CONDITION), _as_one(conditions)]
    names = shortened((each.name for each in effects), letters)
    cut = tuple(
        replace(each, name=name if each.kind in _NAMED_BY_PEOPLE else each.name, note="")
        for each, name in zip(effects, names, strict=True)
    )
    held = sheet.possessions.items() if letters > 1 else ()
    coin = {mark: each for mark, each in held if _is_currency(each.thing)}
    whole: Any = sheet
    shorter: S = replace(whole, effects=cut, possessions=coin)
    return shorter


def _is_currency(thing: Thing) -> bool:
    """Coin travels as its name alone, so a counterfeit would take the place of the real one."""
    return thing.kind is Kind.COIN and thing == currency(thing.name)


def _as_one(conditions: Sequence[Effect]) -> Effect:
    sums = Counter[str]()
    for condition in conditions:
        sums.update(condition.modifiers)
    return Effect(ELLIPSIS, modifiers=dict(sorted(sums.items())))


def taken_back(sheet: S, fact: Fact) -> S:
    """A glance's sheet without a fact that it includes, as far as that can be worked out."""
    match fact:
        case Points(amount):
            return after(sheet, [replace(fact, amount=-amount)])
        case Afflicted(condition):
            return after(sheet, [Cured(condition.name)])
        case Gained(lots) | Lost(lots):
            coin = tuple(lot for lot in lots if _is_currency(lot.thing))
            if isinstance(fact, Lost):
                return after(sheet, [Gained(coin)])
            gear = [lot.thing.gear for lot in lots]
            keys = {each.key for each in gear if each}
            return without(after(sheet, [Lost(coin)]), lambda effect: effect.key in keys)
    return sheet


def _vocabulary(tests: Sequence[str]) -> dict[int, str]:
    return dict(enumerate(_WORDS)) | dict(enumerate(tests, _GAMES_WORDS))


def condensed(sheet: AnySheet, tests: Sequence[str]) -> tuple[bytes, list[str]]:
    """The numbers and the names of an abridged sheet. Both are empty if it has nothing to tell."""
    places = {word: place for place, word in _vocabulary(tests).items()}

    def short(word: str) -> _Word:
        return places.get(word, word)

    rows = tuple(
        _Row(
            short(each.kind),
            {short(number): amount for number, amount in each.modifiers.items() if amount},
            (short(each.expiry.clock), each.expiry.at) if each.expiry else None,
            each.expiry.length if each.expiry else 0,
        )
        for each in sheet.effects
    )
    coin = sheet.possessions.values()
    names = [*(each.name for each in sheet.effects), *(each.thing.name for each in coin)]
    numbers = _Numbers(rows, tuple(each.amount for each in coin))
    return msgspec.msgpack.encode(numbers) if names else b"", names


def expanded(
    numbers: bytes, names: list[str], tests: Sequence[str]
) -> tuple[tuple[Effect, ...], dict[str, Held]]:
    """Effects and coin, or a `ValueError`. Their names are taken off the end of `names`."""
    told, words = msgspec.msgpack.decode(numbers or b"\x90", type=_Numbers), _vocabulary(tests)

    def whole(word: _Word) -> str:
        return word if isinstance(word, str) else words.get(word, str(word))

    first = max(0, len(names) - len(told.effects) - len(told.coin))
    own, names[first:] = iter(names[first:]), []
    effects = tuple(
        Effect(
            next(own, ""),
            whole(row.kind),
            expiry=row.expiry and Expiry(Clock(whole(row.expiry[0])), row.expiry[1], row.length),
            modifiers={whole(number): amount for number, amount in row.modifiers.items()},
        )
        for row in told.effects
    )
    coin = (Held(currency(next(own, "")), amount) for amount in told.coin)
    return effects, {each.thing.mark: each for each in coin}
