"""Pieces of a sheet that several screens show."""

import flet as ft

from app.ui import kit
from app.ui.bapa.character.class_icons import CLASS_ICONS
from app.ui.character.view import change_rows
from app.ui.screen import Controls
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa.sheet import LEVELS, Attribute, Sheet, Weapon
from rules.core.sheet import level_and_class
from rules.core.total import number, signed

ATTRIBUTES = {attribute: attribute.label for attribute in Attribute}


def short(attribute: Attribute) -> str:
    return attribute.label[:3].upper()


def hit_points(sheet: Sheet) -> str:
    return f"Hit Points {sheet.hit_points} of {sheet.max_hit_points}"


def health_pips(sheet: Sheet, height: float = 16) -> ft.Control:
    left, most = sheet.hit_points, sheet.max_hit_points
    return kit.pips(left, most, kit.health_tone(left, most), height)


def penalty_badges(sheet: Sheet) -> Controls:
    badges = []
    if sheet.wound_penalty:
        badges.append(kit.badge(f"Wounds −{sheet.wound_penalty}", Tone.DANGER, ft.Icons.WATER_DROP))
    if sheet.fatigue:
        badges.append(kit.badge(str(sheet.fatigue), Tone.GOLD, ft.Icons.BATTERY_2_BAR))
    return badges


def level_card(sheet: Sheet) -> ft.Control:
    """The level, and a pip for each raise on the way to the next."""
    total = sheet.max_hit_points
    level = kit.row(kit.icon(ft.Icons.MILITARY_TECH, Tone.GOLD), kit.grow(kit.strong(sheet.level)))
    coming = next((each for each in LEVELS if each > total), None)
    if coming is None:
        return kit.card(level, kit.small("There is no higher level."), spacing=4)
    reached = max((each for each in LEVELS if each <= total), default=0)
    note = f"{counted(coming - total, 'more raise')} to {LEVELS[coming]}, and two more Traits"
    pips = kit.pips(total - reached, coming - reached, Tone.GOLD, 8)
    return kit.card(level, pips, kit.small(note), spacing=4)


def weapon_numbers(weapon: Weapon) -> str:
    if not weapon.ranged:
        return f"{weapon.damage} + Strength"
    accuracy = [f"accuracy {signed(weapon.accuracy)}"] if weapon.accuracy else []
    return ", ".join([f"{weapon.damage} ranged", *accuracy, *weapon.devices])


def summary_card(sheet: Sheet) -> ft.Control:
    scores = "  ".join(f"{short(each)} {sheet.attributes[each]}" for each in Attribute)
    badges = [
        *([kit.badge("Incapacitated", Tone.DANGER)] if sheet.incapacitated else []),
        *penalty_badges(sheet),
        kit.badge(f"{number(sheet.points)} CP", Tone.GOLD, ft.Icons.TOLL),
        *(kit.badge(trait.name) for trait in sheet.usable_traits),
    ]
    gear = [weapon.name for weapon in sheet.arms]
    gear += [f"Armour {sheet.protection}"] if sheet.protection else []
    names = kit.column(
        kit.heading(sheet.name),
        kit.small(level_and_class(sheet)),
        spacing=0,
    )
    return kit.card(
        kit.row(kit.icon(CLASS_ICONS[sheet.class_name], Tone.ACCENT, 30), kit.grow(names)),
        kit.row(
            kit.grow(health_pips(sheet, 12)),
            kit.strong(f"{sheet.hit_points}/{sheet.max_hit_points} HP"),
        ),
        kit.small(" · ".join([scores, *gear])),
        kit.wrap(*badges, spacing=4),
    )


def values(sheet: Sheet) -> dict[str, object]:
    return {
        "Name": sheet.name,
        "Class": sheet.character_class.label,
        "Level": sheet.level,
        "Hit Points": sheet.hit_points,
        "Wound penalty": signed(-sheet.wound_penalty) if sheet.wound_penalty else "none",
        "Fatigue": str(sheet.fatigue).replace(" Fatigue", "") if sheet.fatigue else "none",
        "Character Points": number(sheet.points),
        **{attribute.label: sheet.attributes[attribute] for attribute in Attribute},
        "Usable Traits": len(sheet.usable_traits),
        "Armour": sheet.protection,
    }


def changes(before: Sheet, after: Sheet) -> Controls:
    return change_rows(values(before), values(after))
