"""Traits: filling slots, rewording, sacrificing, and their return with a new session."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bapa.character import parts
from app.ui.bapa.character.session import Session
from app.ui.character.session import CharacterScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa import building, facts, points
from rules.bapa.house import House
from rules.bapa.sheet import CharacterClass, Sheet, Trait
from rules.core import data_files


def ideas(character_class: CharacterClass | None) -> list[str]:
    """Traits to offer as chips: those of a class, or those for anyone."""
    listed = data_files.load("bapa/traits", dict[str, list[str]])
    return listed["any" if character_class is None else character_class.label.lower()]


class TraitsScreen(CharacterScreen[Sheet, House]):
    topic = "traits"

    def title(self) -> str:
        return "Traits"

    def subtitle(self) -> str:
        return f"{len(self.sheet.traits)} of {self.sheet.trait_slots} slots filled"

    def body(self) -> Controls:
        sheet = self.sheet
        controls = [self._trait(trait) for trait in sheet.traits]
        if sheet.free_trait_slots:
            label = f"Add a Trait ({counted(sheet.free_trait_slots, 'free slot')})"
            controls.append(kit.button(label, partial(self.edit, None), ft.Icons.ADD, Tone.GOLD))
        return [*controls, parts.level_card(sheet)]

    def _trait(self, trait: Trait) -> ft.Control:
        sheet = self.sheet
        given_up = trait.id in sheet.sacrificed
        about = "Sacrificed until the next session" if given_up else "Usable"
        about += " · class-related" if trait.class_related else ""
        name = kit.text(trait.name, struck=True) if given_up else kit.strong(trait.name)
        if given_up:
            restore = partial(self.session.act, lambda _: facts.Restored(trait))
            action = kit.link("Restore", restore, name=f"Restore {trait.name}")
        else:
            sacrifice = partial(self.session.act, lambda now: points.sacrifice(now, trait))
            action = kit.link("Sacrifice", sacrifice, name=f"Sacrifice {trait.name}")
        edit = kit.icon_button(f"Edit {trait.name}", ft.Icons.EDIT, partial(self.edit, trait))
        words = kit.grow(kit.column(name, kit.small(about), spacing=0))
        return kit.card(kit.row(words, action, edit, spacing=0))

    def footer(self) -> Controls:
        begin = partial(self.session.act, lambda _: facts.SessionBegan())
        widget = kit.primary if self.sheet.sacrificed else kit.button
        return [widget("New session of play", begin, ft.Icons.WB_TWILIGHT)]

    def edit(self, trait: Trait | None) -> None:
        self.app.open(TraitPanel(self.session, trait))


class TraitPanel(CharacterScreen[Sheet, House]):
    panel = True

    def __init__(self, session: Session, trait: Trait | None) -> None:
        super().__init__(session)
        self.trait = trait
        self.name = Field(trait.name if trait else "")
        self.class_related = Field(trait.class_related if trait else True)

    def title(self) -> str:
        return "Edit Trait" if self.trait else "New Trait"

    def body(self) -> Controls:
        suits = f"Related to the {self.sheet.character_class.label} class"
        hint = "At least half of your Traits must be"
        editing = self.trait is not None
        return [
            *([] if editing else self._ideas()),
            kit.field("Trait", self.name, focus=editing, on_submit=self.save),
            kit.switch(suits, self.class_related, hint=hint),
        ]

    def _ideas(self) -> Controls:
        sheet = self.sheet
        held = {trait.name for trait in sheet.traits}
        suited, general = (
            [idea for idea in ideas(each) if idea not in held][:3]
            for each in (sheet.character_class, None)
        )

        def take(idea: str) -> None:
            self.name.set(idea)
            self.class_related.set(idea in suited)

        offered = {idea: idea for idea in suited + general}
        return [kit.choice("", offered, Field(self.name.value, take), 3)] if offered else []

    def footer(self) -> Controls:
        buttons = [kit.primary("Save", self.save)]
        if trait := self.trait:
            remove = partial(
                self.session.act, lambda now: building.remove_trait(now, trait), self.close
            )
            buttons.insert(0, kit.button("Remove", remove, tone=Tone.DANGER))
        return [kit.evenly(*buttons)]

    async def save(self) -> None:
        id = self.trait.id if self.trait else self.repo.random.randbytes(3).hex()
        trait = Trait(id, self.name.value, self.class_related.value)
        await self.session.act(lambda sheet: building.set_trait(sheet, trait), self.close)
