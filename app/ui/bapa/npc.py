"""A quick NPC's numbers, free of the limits on a new character."""

from collections.abc import Callable
from functools import partial
from itertools import count

import flet as ft
from msgspec.structs import replace

from app.services.bapa import sheets
from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character.gear import MAX_ARMOUR, WeaponPanel
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import AskText
from rules.bapa.lineup import MOST_TRAITS
from rules.bapa.sheet import LEVELS, Attribute, CharacterClass, Sheet, Trait, Weapon
from rules.core.fact import checked_name

NEW_NPC = Sheet("Fighter", CharacterClass.WARRIOR, (2, 1, 1, 1))
_HIGHEST = 20
_CLASSES = {each: each.label for each in CharacterClass}


def _spread(total: int) -> tuple[int, ...]:
    """As evenly as it goes, with what is over on the attributes that fight."""
    each, over = divmod(total, len(Attribute))
    return tuple(each + (attribute < over) for attribute in Attribute)


def npc_form(app: App, sheet: Sheet, on_change: Callable[[Sheet], None]) -> Controls:
    def put(name: str, value: object) -> None:
        on_change(replace(sheet, **{name: value}))

    def score(attribute: Attribute, value: int) -> None:
        put(
            "attributes", tuple(value if a is attribute else sheet.attributes[a] for a in Attribute)
        )

    def toggle(weapon: Weapon) -> None:
        others = tuple(each for each in sheet.weapons if each.name != weapon.name)
        put("weapons", others if weapon in sheet.weapons else (*others, weapon))

    def add_weapon(weapon: Weapon) -> None:
        if weapon.name in (each.name for each in sheet.weapons):
            raise Refusal(f"This fighter already carries {weapon.name}. Choose another name.")
        toggle(weapon)

    def add_trait(name: str) -> None:
        if len(sheet.traits) >= MOST_TRAITS:
            raise Refusal(f"A fighter has at most {MOST_TRAITS} Traits. Tap one to remove it.")
        taken = {trait.id for trait in sheet.traits}
        free = next(id for id in map(str, count()) if id not in taken)
        put("traits", (*sheet.traits, Trait(free, checked_name(name, "Trait"))))

    def drop_trait(trait: Trait) -> None:
        put("traits", tuple(each for each in sheet.traits if each != trait))

    def adder(label: str, panel: AskText | WeaponPanel) -> ft.Control:
        return kit.chip(label, partial(app.open, panel), icon=ft.Icons.ADD, padding=12)

    scores = (
        kit.stepper(each.label, Field(sheet.attributes[each], partial(score, each)), 1, _HIGHEST)
        for each in Attribute
    )
    levels = [
        kit.chip(name, partial(put, "attributes", _spread(total)), name == sheet.level, padding=2)
        for total, name in LEVELS.items()
    ]
    weapons = (
        kit.chip(weapon.name, partial(toggle, weapon), weapon in sheet.weapons, padding=12)
        for weapon in dict.fromkeys((*sheets.weapons(app.repo), *sheet.weapons))
    )
    traits = (
        kit.chip(each.name, partial(drop_trait, each), True, ft.Icons.CLOSE, padding=12)
        for each in sheet.traits
    )
    across = 2 if app.preferences.large_text else 4
    return [
        kit.section("Weapons"),
        kit.wrap(*weapons, adder("Weapon", WeaponPanel(app, None, add_weapon))),
        kit.section(f"{sheet.level}, {sheet.max_hit_points} Hit Points"),
        kit.grid(levels, 3, 6),
        kit.card(*scores, spacing=4),
        kit.choice(
            "Class", _CLASSES, Field(sheet.character_class, partial(put, "character_class")), across
        ),
        kit.card(
            kit.stepper("Armour", Field(sheet.armour, partial(put, "armour")), 0, MAX_ARMOUR),
            kit.stepper("Character Points", Field(sheet.points, partial(put, "points"))),
            spacing=4,
        ),
        kit.section("Traits"),
        kit.wrap(*traits, adder("Trait", AskText(app, "Trait", "", add_trait))),
    ]
