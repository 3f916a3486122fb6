"""Guided creation, in three short steps. Only the name needs the keyboard."""

from functools import partial

import flet as ft
from msgspec import Struct

from app.services.bapa import sheets
from app.ui import kit, theme
from app.ui.app import App
from app.ui.bapa.character import parts
from app.ui.bapa.character.class_icons import CLASS_ICONS
from app.ui.bapa.character.gear import WeaponPanel, armour_card
from app.ui.bapa.character.traits import ideas
from app.ui.character.view import Brief
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from rules.bapa import building
from rules.bapa.facts import SheetFact
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Trait, Weapon
from rules.core.fact import checked_name

_STEPS = 3


class Draft(Struct, frozen=True):
    name: str = ""
    character_class: CharacterClass = CharacterClass.WARRIOR
    best: Attribute | None = None  # the class attribute, until another is chosen
    class_trait: str = ""
    other_trait: str = ""
    weapons: dict[str, Weapon] = {}
    armour: int = 0

    @property
    def highest(self) -> Attribute:
        return self.character_class.attribute if self.best is None else self.best

    def creation(self, house: House) -> list[SheetFact]:
        slots = (Trait("1", self.class_trait, True), Trait("2", self.other_trait))
        traits = [trait for trait in slots if trait.name.strip()]
        weapons = list(self.weapons.values())
        return building.create(
            self.name, self.character_class, self.highest, house, traits, weapons, self.armour
        )


class _Step(Screen):
    game = "bapa"
    number = 1

    def __init__(self, app: App, draft: Field[Draft], brief: Brief[House]) -> None:
        super().__init__(app)
        self.draft, self.brief = draft, brief

    def subtitle(self) -> str:
        return f"Step {self.number} of {_STEPS}"

    def check(self) -> None:
        """Refuse now what would be refused at the end, if this step can mend it."""
        self.draft.value.creation(House())

    def go(self, step: "type[_Step]") -> None:
        self.check()
        self.app.open(step(self.app, self.draft, self.brief))


def first_step(app: App, brief: Brief[House]) -> Screen:
    classes = {each.label: each for each in CharacterClass}
    draft = Draft(brief.name, classes.get(brief.class_name, CharacterClass.WARRIOR))
    return _Identity(app, Field(draft), brief)


class _Identity(_Step):
    topic = "attributes"

    def title(self) -> str:
        return "Who are you?"

    def check(self) -> None:
        checked_name(self.draft.value.name, "character")

    def choose(self, option: CharacterClass) -> None:
        draft = self.draft.value
        if option is not draft.character_class and draft.class_trait in ideas(
            draft.character_class
        ):
            draft = replace(draft, class_trait="")  # it was offered for the old class
        self.draft.set(replace(draft, character_class=option))

    def body(self) -> Controls:
        name = kit.field("Character's name", self.draft.part(lambda d: d.name))
        return [name, kit.section("Class"), kit.grid([*map(self._class, CharacterClass)], 2)]

    def _class(self, option: CharacterClass) -> ft.Control:
        chosen = option is self.draft.value.character_class
        face = kit.column(
            kit.icon(
                ft.Icons.CHECK_CIRCLE if chosen else CLASS_ICONS[option.label], Tone.ACCENT, 34
            ),
            kit.figure(option.label),
            kit.small(f"+1 on {option.attribute.label}, and cheaper to raise", centred=True),
            spacing=2,
        )
        return kit.tappable(
            face,
            partial(self.choose, option),
            name=option.label,
            fill=Tone.ACCENT.soft if chosen else theme.CARD,
            edge=Tone.ACCENT.strong if chosen else theme.LINE,
            selected=chosen,
        )

    def footer(self) -> Controls:
        return [kit.primary("Next", partial(self.go, _Talents))]


class _Talents(_Step):
    number = 2
    topic = "traits"

    def title(self) -> str:
        return "What can you do?"

    def body(self) -> Controls:
        draft = self.draft.value
        scores = {each: f"{each.label} {1 + (each is draft.highest)}" for each in Attribute}
        label = draft.character_class.label
        best = Field(draft.highest, self.draft.part(lambda d: d.best).set)
        class_trait = self.draft.part(lambda d: d.class_trait)
        return [
            kit.choice("One attribute starts at 2", scores, best, 2),
            kit.section("Two Traits: each gives +1 where it applies"),
            *self._trait(f"{label} Trait", class_trait, ideas(draft.character_class)[:3]),
            *self._trait("Any Trait", self.draft.part(lambda d: d.other_trait), ideas(None)[:3]),
        ]

    def _trait(self, label: str, slot: Field[str], offered: list[str]) -> Controls:
        chips = kit.choice("", {idea: idea for idea in offered}, slot, 3)
        return [kit.field(label, slot), chips]

    def footer(self) -> Controls:
        return [kit.primary("Next", partial(self.go, _Gear))]


class _Gear(_Step):
    number = 3
    topic = "damage"

    def title(self) -> str:
        return "What do you carry?"

    def body(self) -> Controls:
        draft = self.draft.value
        offered = {weapon.name: weapon for weapon in sheets.weapons(self.repo)} | draft.weapons
        switches = (
            kit.switch(
                name,
                Field(name in draft.weapons, partial(self.carry, weapon)),
                hint=parts.weapon_numbers(weapon),
            )
            for name, weapon in offered.items()
        )
        custom = partial(self.app.open, WeaponPanel(self.app, None, self.carry))
        return [
            armour_card(self.draft.part(lambda d: d.armour), self.brief.limits, "Usually 0 to 3"),
            kit.section("Weapons"),
            *switches,
            kit.button("Another weapon", custom, ft.Icons.ADD),
        ]

    def carry(self, weapon: Weapon, carried: bool = True) -> None:
        weapons = self.draft.part(lambda d: d.weapons)
        if carried:
            weapons.set(weapons.value | {weapon.name: weapon})
        else:
            weapons.set({name: each for name, each in weapons.value.items() if name != weapon.name})

    def footer(self) -> Controls:
        return [kit.primary("Create character", self.create, ft.Icons.CHECK)]

    async def create(self) -> None:
        await self.brief.on_create(self.draft.value.creation(self.brief.house))
