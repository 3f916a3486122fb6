"""A BAPA monster, which no rule for building a character binds, and its row in a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.bapa.sheet import (
    MAX_LISTED,
    MOST_TRAITS,
    Attribute,
    CharacterClass,
    Sheet,
    Trait,
    Weapon,
)
from rules.core import monsters as core
from rules.core.fact import MAX_NAME, Amount, checked_name
from rules.core.monsters import Cells, either, joined, split
from rules.core.things import Thing

HIGHEST = 20  # of an attribute, for a monster or an NPC
_MOST = 99  # of armour, points or base damage

Score = Annotated[int, Meta(ge=1, le=HIGHEST)]
Scores = tuple[Score, Score, Score, Score]

_HIT_POINTS = "Hit Points"
_CLASSES = {each.label: each for each in CharacterClass}
# These are compiled at the first import of a spreadsheet, and not at every start.
_BRACKETED = r"(.+?) ?\(([^()]*\d[^()]*)\)"
_BARE = r"(?i)(.+?):? ((?:damage |dmg )?\+?\d+(?: (?:damage|dmg|ranged|melee))*)"
_DAMAGE = r"(?i)(?:base |damage |dmg )*\+?(\d\d?)(?: damage| dmg| ?\+ ?str\w*)?"
_ACCURACY = r"(?i)accuracy ([-+]?[01])"
_REACH = r"(?i)\b(ranged|melee)\b"


def spread(total: int) -> Scores:
    """As evenly as it goes, with what is over on the attributes that fight."""
    each, over = divmod(total, len(Attribute))
    a, b, c, d = (each + (attribute < over) for attribute in Attribute)
    return a, b, c, d


class Monster(core.Monster, frozen=True, tag="monster"):
    columns: ClassVar[Mapping[str, Sequence[str]]] = {
        "Class": (),
        **{each.label: (each.label[:3],) for each in Attribute},
        "Willpower": ("wil", "will", "wp"),
        _HIT_POINTS: ("hp", "hits", "health", "max hp"),
        "Armour": ("armor",),
        "Character Points": ("cp", "points"),
        "Weapons": ("weapon", "attacks", "attack"),
        "Traits": ("trait",),
    }
    also_read: ClassVar[Mapping[str, Sequence[str]]] = {"Damage": ("base damage", "dmg")}

    character_class: CharacterClass = CharacterClass.WARRIOR
    attributes: Scores = (2, 1, 1, 1)
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_LISTED)] = ()
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MAX_LISTED)] = ()
    armour: Amount = 0
    points: Amount = 0

    def unladen(self) -> Sheet:
        build = (self.character_class, self.attributes, self.traits, self.weapons, self.armour)
        return Sheet(self.name, *build, self.points)

    def like(self, sheet: Sheet) -> Self:
        build = ("character_class", "attributes", "weapons", "traits", "armour", "points")
        return replace(self, **{name: getattr(sheet, name) for name in build})

    def row(self) -> list[str | int]:
        numbers = (*self.attributes, sum(self.attributes), self.armour, self.points)
        return [self.character_class.label, *numbers, self._weapons_cell, self._traits_cell]

    @property
    def _weapons_cell(self) -> str:
        return joined(map(_written, self.weapons))

    @property
    def _traits_cell(self) -> str:
        return joined(trait.name for trait in self.traits)

    def read(self, cells: Cells, weapons: Sequence[Weapon], things: Sequence[Thing]) -> Self:
        monster = replace(
            self,
            character_class=cells.choice("Class", _CLASSES, *[self.character_class] * 2),
            attributes=self._scores(cells),
            armour=cells.whole("Armour", 0, _MOST, self.armour),
            points=cells.whole("Character Points", 0, _MOST, self.points),
        )
        if (names := split(cells, "Traits", self._traits_cell, MOST_TRAITS)) is not None:
            traits = (Trait(str(at), checked_name(name, "Trait")) for at, name in enumerate(names))
            monster = replace(monster, traits=tuple(traits))
        listed = (*(Weapon(each.name, each.damage, each.ranged) for each in things), *weapons)
        return replace(monster, weapons=self._arms(cells, {w.name.casefold(): w for w in listed}))

    def _arms(self, cells: Cells, listed: Mapping[str, Weapon]) -> tuple[Weapon, ...]:
        """Damage is that of each weapon that the row gives no number for."""
        damage = cells.whole("Damage", 0, _MOST) if cells.text("Damage") else None
        arms = self.weapons
        if (items := split(cells, "Weapons", self._weapons_cell, MAX_LISTED)) is not None:
            read = (weapon for item in items for weapon in _weapons(cells, item, listed, damage))
            arms = tuple({weapon.name: weapon for weapon in read}.values())[:MAX_LISTED]
        elif damage is not None and "Weapons" not in cells:
            arms = tuple(replace(weapon, damage=damage) for weapon in arms)
        return (Weapon("Attack", damage),) if damage and not arms else arms

    def _scores(self, cells: Cells) -> Scores:
        """Hit Points are the attributes' sum, so they count only where no attribute is given."""
        given = [cells.whole(each.label, 1, HIGHEST) for each in Attribute]
        total = cells.whole(_HIT_POINTS, 1, 9999)
        if any(given) or total in (0, sum(self.attributes)):
            blank = [e for e in Attribute if any(given) and not given[e] and e.label in cells]
            a, b, c, d = (1 if e in blank else given[e] or self.attributes[e] for e in Attribute)
            cells.notes.extend(f"It has no {each.label}, so that is 1." for each in blank)
            if total not in (0, a + b + c + d):
                said = f"Hit Points are the sum of the attributes, so it has {a + b + c + d}"
                cells.notes.append(f"{said}, and not {total}.")
            return a, b, c, d
        if total < (least := len(Attribute)):
            cells.notes.append(f"It has {least} Hit Points, which is the least, and not {total}.")
            return spread(least)
        return spread(cells.whole(_HIT_POINTS, least, least * HIGHEST))


def _written(weapon: Weapon) -> str:
    accuracy = [f"accuracy {weapon.accuracy:+}"] if weapon.accuracy else []
    more = ["ranged", *accuracy, *weapon.devices] if weapon.ranged else []
    return f"{weapon.name} ({', '.join([str(weapon.damage), *more])})"


def _weapons(
    cells: Cells, text: str, listed: Mapping[str, Weapon], usual: int | None
) -> list[Weapon]:
    """With a number, "Tooth and claw (2)" is one weapon. "Sword or bow" is two."""
    is_one = text.casefold() in listed or re.search(r"\d", text)
    return [_weapon(cells, each, listed, usual) for each in ([text] if is_one else either(text))]


def _weapon(cells: Cells, text: str, listed: Mapping[str, Weapon], usual: int | None) -> Weapon:
    """One of the event's by its name alone, or else as in "Claws 2" or "Bow (3, ranged)"."""
    if known := listed.get(text.casefold()):
        return known if usual is None else replace(known, damage=usual)
    if usual is not None and not re.search(r"\d", text):
        return Weapon(checked_name(text, "weapon"), usual)
    if match := re.fullmatch(_BRACKETED, text) or re.fullmatch(_BARE, text):
        ranged = "ranged" in map(str.casefold, re.findall(_REACH, match[2]))
        parts = re.sub(_REACH, "", match[2]).replace("−", "-").split(",")
        first, *rest = filter(None, map(str.strip, parts))
        accuracy = [int(found[1]) for part in rest if (found := re.fullmatch(_ACCURACY, part))]
        devices = tuple(part[:MAX_NAME] for part in rest if not re.fullmatch(_ACCURACY, part))
        if (damage := re.fullmatch(_DAMAGE, first)) and (ranged or not rest):
            name = checked_name(match[1], "weapon")
            return Weapon(name, int(damage[1]), ranged, sum(accuracy[:1]), devices)
    advice = "Give each its base damage, as in “Claws (2); Bow (3, ranged)”"
    raise cells.wrong("Weapons", f"{advice}, or in a column headed Damage.")
