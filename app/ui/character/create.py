"""Guided creation, in three short steps. Only the name needs the keyboard."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from app.services import characters, preferences
from app.ui import kit, theme
from app.ui.app import App
from app.ui.character import parts
from app.ui.character.gear import MAX_ARMOUR, WeaponPanel
from app.ui.character.sheet import open_sheet
from app.ui.character.traits import ideas
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from rules.bapa import building
from rules.bapa.facts import SheetFact
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Trait, Weapon

_STEPS = 3


@dataclass
class Draft:
    name: str = ""
    character_class: CharacterClass = CharacterClass.WARRIOR
    best: Attribute | None = None  # the class attribute, until another is chosen
    class_trait: str = ""
    other_trait: str = ""
    weapons: dict[str, Weapon] = field(default_factory=dict)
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


OnCreate = Callable[[Draft], Awaitable[object]]


class _Step(Screen):
    game = "bapa"
    number = 1

    def __init__(self, app: App, draft: Draft, on_create: OnCreate) -> None:
        super().__init__(app)
        self.draft, self.on_create = draft, on_create

    def subtitle(self) -> str:
        return f"Step {self.number} of {_STEPS}"

    def sets(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self.draft, name)

    def check(self) -> None:
        """Refuse now what would be refused at the end, if this step can mend it."""
        self.draft.creation(House())

    def go(self, step: "type[_Step]") -> None:
        self.check()
        self.app.open(step(self.app, self.draft, self.on_create))


class NewCharacter(_Step):
    """`on_create` takes the finished draft, for a desk that makes characters for others."""

    topic = "attributes"

    def __init__(self, app: App, draft: Draft | None = None, on_create: OnCreate | None = None):
        super().__init__(app, draft or Draft(), on_create or self.create)

    def title(self) -> str:
        return "Who are you?"

    def check(self) -> None:
        building.checked_name(self.draft.name, "character")

    def choose(self, option: CharacterClass) -> None:
        draft = self.draft
        if option is not draft.character_class and draft.class_trait in ideas(
            draft.character_class
        ):
            draft.class_trait = ""  # it was offered for the old class
        draft.character_class = option

    def body(self) -> Controls:
        name = kit.field("Name", self.draft.name, self.sets("name"))
        return [name, kit.section("Class"), kit.grid([*map(self._class, CharacterClass)], 2)]

    def _class(self, option: CharacterClass) -> ft.Control:
        chosen = option is self.draft.character_class
        face = kit.column(
            kit.icon(
                ft.Icons.CHECK_CIRCLE if chosen else parts.CLASS_ICONS[option], Tone.ACCENT, 34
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

    async def create(self, draft: Draft) -> None:
        character_id = await characters.create(
            self.repo, draft.creation(characters.house(self.repo))
        )
        self.close()
        open_sheet(self.app, character_id)


class _Talents(_Step):
    number = 2
    topic = "traits"

    def title(self) -> str:
        return "What can you do?"

    def body(self) -> Controls:
        draft = self.draft
        scores = {each: f"{each.label} {1 + (each is draft.highest)}" for each in Attribute}
        label = draft.character_class.label
        return [
            kit.choice("One attribute starts at 2", scores, draft.highest, self.sets("best"), 2),
            kit.section("Two Traits: each gives +1 where it applies"),
            *self._trait(f"{label} Trait", "class_trait", ideas(draft.character_class)[:3]),
            *self._trait("Any Trait", "other_trait", ideas(None)[:3]),
        ]

    def _trait(self, label: str, slot: str, offered: list[str]) -> Controls:
        value = getattr(self.draft, slot)
        chips = kit.choice("", {idea: idea for idea in offered}, value, self.sets(slot), 3)
        return [kit.field(label, value, self.sets(slot)), chips]

    def footer(self) -> Controls:
        return [kit.primary("Next", partial(self.go, _Gear))]


class _Gear(_Step):
    number = 3
    topic = "damage"

    def title(self) -> str:
        return "What do you carry?"

    def body(self) -> Controls:
        draft = self.draft
        offered = {weapon.name: weapon for weapon in preferences.weapons(self.repo)} | draft.weapons
        switches = (
            kit.switch(
                name,
                name in draft.weapons,
                partial(self.carry, weapon),
                hint=parts.weapon_numbers(weapon),
            )
            for name, weapon in offered.items()
        )
        custom = partial(self.app.open, WeaponPanel(self.app, None, self.carry))
        hint = "Usually 0 to 3"
        return [
            kit.card(
                kit.stepper("Armour", draft.armour, self.sets("armour"), 0, MAX_ARMOUR, hint=hint)
            ),
            kit.section("Weapons"),
            *switches,
            kit.button("Another weapon", custom, ft.Icons.ADD),
        ]

    def carry(self, weapon: Weapon, carried: bool = True) -> None:
        if carried:
            self.draft.weapons[weapon.name] = weapon
        else:
            del self.draft.weapons[weapon.name]

    def footer(self) -> Controls:
        return [
            kit.primary("Create character", partial(self.on_create, self.draft), ft.Icons.CHECK)
        ]
