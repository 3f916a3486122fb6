"""A quick NPC's or a monster's numbers, free of the limits on a new character."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character.gear import MAX_ARMOUR, WeaponPanel
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import AskText
from rules.bapa.monsters import HIGHEST, Monster, spread
from rules.bapa.sheet import LEVELS, MOST_TRAITS, Attribute, CharacterClass, Sheet, Trait, Weapon
from rules.core.fact import checked_name

NEW_NPC = Sheet("Fighter", CharacterClass.WARRIOR, (2, 1, 1, 1))
_CLASSES = {each: each.label for each in CharacterClass}


def _scores(score: Callable[[Attribute], int]) -> tuple[int, int, int, int]:
    a, b, c, d = map(score, Attribute)
    return a, b, c, d


def monster_form(app: App, listed: Sequence[Weapon], form: Field[Monster]) -> Controls:
    sheet = Field(form.value.unladen(), lambda changed: form.set(form.value.like(changed)))
    return npc_form(app, listed, sheet)


def npc_form(app: App, listed: Sequence[Weapon], form: Field[Sheet]) -> Controls:
    sheet, attributes = form.value, form.part(lambda s: s.attributes)
    carried, known = form.part(lambda s: s.weapons), form.part(lambda s: s.traits)

    def score(attribute: Attribute, value: int) -> None:
        attributes.set(_scores(lambda a: value if a is attribute else sheet.attributes[a]))

    def toggle(weapon: Weapon) -> None:
        others = tuple(each for each in sheet.weapons if each.name != weapon.name)
        carried.set(others if weapon in sheet.weapons else (*others, weapon))

    def add_weapon(weapon: Weapon) -> None:
        if weapon.name in (each.name for each in sheet.weapons):
            raise Refusal(f"This fighter already carries {weapon.name}. Choose another name.")
        toggle(weapon)

    def add_trait(name: str) -> None:
        if len(sheet.traits) >= MOST_TRAITS:
            raise Refusal(f"A fighter has at most {MOST_TRAITS} Traits. Tap one to remove it.")
        taken = {trait.id for trait in sheet.traits}
        free = next(id for id in map(str, count()) if id not in taken)
        known.set((*sheet.traits, Trait(free, checked_name(name, "Trait"))))

    def drop_trait(trait: Trait) -> None:
        known.set(tuple(each for each in sheet.traits if each != trait))

    def adder(label: str, panel: AskText | WeaponPanel) -> ft.Control:
        return kit.chip(label, partial(app.open, panel), icon=ft.Icons.ADD, padding=12)

    scores = (
        kit.stepper(each.label, Field(sheet.attributes[each], partial(score, each)), 1, HIGHEST)
        for each in Attribute
    )
    levels = [
        kit.chip(name, attributes.to(spread(total)), name == sheet.level, padding=2)
        for total, name in LEVELS.items()
    ]
    weapons = (
        kit.chip(weapon.name, partial(toggle, weapon), weapon in sheet.weapons, padding=12)
        for weapon in dict.fromkeys((*listed, *sheet.weapons))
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
        kit.choice("Class", _CLASSES, form.part(lambda s: s.character_class), across),
        kit.card(
            kit.stepper("Armour", form.part(lambda s: s.armour), 0, MAX_ARMOUR),
            kit.stepper("Character Points", form.part(lambda s: s.points)),
            spacing=4,
        ),
        kit.section("Traits"),
        kit.wrap(*traits, adder("Trait", AskText(app, "Trait", "", add_trait))),
    ]
