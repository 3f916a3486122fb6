"""A sheet in the fewest bytes, for a glance. Its names go apart, since only they compress."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bapa.monsters import Score
from rules.bapa.sheet import MAX_LISTED, CharacterClass, Fatigue, Sheet, Trait, Weapon
from rules.core.fact import Amount
from rules.core.sheet import shortened

# The bits of a Trait's first byte.
_CLASS_RELATED, _SACRIFICED, _ID_IN_NAMES = 1, 2, 4
_ID_SIZE = 3
_USUAL_ID = re.compile(r"[0-9a-f]{6}")

_Weapon = tuple[int, bool, int, Amount]  # base damage, ranged, accuracy, how many device Traits


class _Numbers(Struct, frozen=True, array_like=True):
    character_class: CharacterClass
    attributes: tuple[Score, Score, Score, Score]
    armour: Amount
    points: int
    damage: Amount
    fatigue: Fatigue
    retired: bool
    traits: Annotated[bytes, Meta(max_length=MAX_LISTED * (1 + _ID_SIZE))]
    weapons: Annotated[tuple[_Weapon, ...], Meta(max_length=MAX_LISTED)]


def abridged(sheet: Sheet, letters: int) -> Sheet:
    """With the names of its Traits and weapons cut."""
    traits = zip(sheet.traits, shortened((t.name for t in sheet.traits), letters), strict=True)
    weapons = zip(sheet.weapons, shortened((w.name for w in sheet.weapons), letters), strict=True)
    return replace(
        sheet,
        traits=tuple(replace(trait, name=name) for trait, name in traits),
        weapons=tuple(
            replace(weapon, name=name, devices=tuple(shortened(weapon.devices, letters)))
            for weapon, name in weapons
        ),
    )


def condensed(sheet: Sheet) -> tuple[object, list[str]]:
    names, traits = [sheet.name], b""
    for trait in sheet.traits:
        bits = _CLASS_RELATED * trait.class_related | _SACRIFICED * (trait.id in sheet.sacrificed)
        if _USUAL_ID.fullmatch(trait.id):
            traits += bytes([bits]) + bytes.fromhex(trait.id)
        else:
            traits += bytes([bits | _ID_IN_NAMES])
            names.append(trait.id)
        names.append(trait.name)
    names += [name for weapon in sheet.weapons for name in (weapon.name, *weapon.devices)]
    weapons = tuple((w.damage, w.ranged, w.accuracy, len(w.devices)) for w in sheet.weapons)
    numbers = _Numbers(
        sheet.character_class,
        sheet.attributes,
        sheet.armour,
        sheet.points,
        sheet.damage,
        sheet.fatigue,
        sheet.retired,
        traits,
        weapons,
    )
    return numbers, names


def expanded(numbers: object, names: Sequence[str]) -> Sheet:
    told, words = msgspec.convert(numbers, _Numbers), iter(names)
    name = next(words, "")
    traits = list(islice(_traits(told.traits, words), MAX_LISTED))
    weapons = [
        msgspec.convert([next(words, ""), *figures, list(islice(words, devices))], Weapon)
        for *figures, devices in told.weapons
    ]
    return Sheet(
        name,
        told.character_class,
        told.attributes,
        tuple(trait for trait, _ in traits),
        tuple(weapons),
        told.armour,
        told.points,
        told.damage,
        told.fatigue,
        tuple(trait.id for trait, sacrificed in traits if sacrificed),
        told.retired,
    )


def _traits(packed: bytes, words: Iterator[str]) -> Iterator[tuple[Trait, bool]]:
    data = iter(packed)
    for bits in data:
        id = next(words, "") if bits & _ID_IN_NAMES else bytes(islice(data, _ID_SIZE)).hex()
        trait = msgspec.convert([id, next(words, ""), bool(bits & _CLASS_RELATED)], Trait)
        yield trait, bool(bits & _SACRIFICED)
