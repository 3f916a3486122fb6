"""The organiser writes or changes one entry of the catalogue."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.services.event.things.catalogue_spreadsheet import kind_name
from app.ui import kit, theme
from app.ui.app import App
from app.ui.event.catalogue.picking import PickEntry
from app.ui.event.drafts import Draft
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.form import Field, replace
from app.ui.screen import Controls, Panel
from app.ui.shared.condition_form import condition_fields
from app.ui.shared.tabs import switcher
from app.ui.shared.things import PICTURES, picture
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE
from rules.core.things import (
    MAX_STRENGTH,
    MAX_USES,
    Condition,
    Kind,
    Thing,
)

_KINDS = {
    Kind.PLAIN: "A key, a letter, a gem. It changes no numbers.",
    Kind.WEAPON: "Its holder can fight with it.",
    Kind.ARMOUR: "The best that a character holds is worn.",
    Kind.CONSUMABLE: "It is gone once it is used.",
    Kind.ABILITY: "It never changes hands, and its uses come back with each session.",
    Kind.CONDITION: "Such as Poisoned. Staff, consumables and abilities give it.",
}


def _blank(kind: Kind) -> Thing:
    return Thing(
        "",
        "",
        kind,
        damage=1 if kind is Kind.WEAPON else 0,
        armour=1 if kind is Kind.ARMOUR else 0,
        uses=1 if kind is Kind.ABILITY else 0,
    )


class Editor(StaffScreen):
    """`start` is what a new entry begins as."""

    def __init__(
        self, app: App, staff: Staff, id: str, start: CatalogueEntry | None = None
    ) -> None:
        super().__init__(app, staff)
        self.saved = catalogue.find(staff, id)
        self.draft = Draft(self, self.saved or start or CatalogueEntry(id, _blank(Kind.PLAIN)))
        self.thing = self.draft.field.part(lambda e: e.thing)

    def title(self) -> str:
        return f"Edit {self.saved.thing.name}" if self.saved else "A new entry"

    def body(self) -> Controls:
        thing = self.thing.value
        pictures = partial(self.app.open, _Pictures(self.app, self.thing.part(lambda t: t.icon)))
        name = clear_above(kit.field("Name", self.thing.part(lambda t: t.name)))
        kinds = {kind: kind_name(kind) for kind in _KINDS}
        chosen = switcher(thing.kind, thing, _blank, self.set_kind)
        return [
            kit.row(
                kit.grow(name), kit.icon_button("Picture", picture(thing), pictures, outlined=True)
            ),
            kit.column(kit.choice("", kinds, chosen, 2), kit.small(_KINDS[thing.kind]), spacing=4),
            *self._what_it_does(),
        ]

    def set_kind(self, _: Kind, doing: Thing) -> None:
        now = self.thing.value
        words = replace(doing, id=now.id, name=now.name, icon=now.icon, text=now.text)
        self.thing.set(replace(words, unique=now.unique))

    def _what_it_does(self) -> Controls:
        thing = self.thing
        damage = thing.part(lambda t: t.damage)
        match thing.value.kind:
            case Kind.WEAPON:
                ranged = kit.switch("Ranged", thing.part(lambda t: t.ranged))
                return [kit.stepper("Base damage", damage, 0, MAX_STRENGTH), ranged]
            case Kind.ARMOUR:
                return [kit.stepper("Armour", thing.part(lambda t: t.armour), 0, MAX_STRENGTH)]
            case Kind.CONSUMABLE:
                return self._using()
            case Kind.ABILITY:
                uses, hint = thing.part(lambda t: t.uses), "In each session"
                return [kit.stepper("Uses", uses, 0, MAX_USES, hint=hint), *self._using()]
            case Kind.CONDITION:
                own, tests = (
                    thing.part(lambda t: t.condition),
                    catalogue.tests(self.staff.event.plan),
                )
                return condition_fields(Field(own.value or Condition(""), own.set), tests)
        return []

    def _using(self) -> Controls:
        thing = self.thing
        gives, cures = thing.part(lambda t: t.condition), thing.part(lambda t: t.cures)
        return [
            kit.stepper("Heals", thing.part(lambda t: t.heals), 0, MAX_STRENGTH),
            kit.stepper(
                "Damage",
                thing.part(lambda t: t.damage),
                0,
                MAX_STRENGTH,
                hint="To whoever it is used on",
            ),
            self._condition_choice("Gives", str(gives.value or ""), gives.set),
            self._condition_choice("Cures", cures.value, lambda c: cures.set(c.name if c else "")),
        ]

    def _condition_choice(
        self, verb: str, chosen: str, choose: Callable[[Condition | None], object]
    ) -> ft.Control:
        app, staff, title = self.app, self.staff, f"{verb} a condition"

        def pick() -> None:
            if not catalogue.conditions(staff):
                raise Refusal("First go back and add a Condition. What you wrote here is kept.")
            app.open(
                PickEntry(app, staff, title, [Kind.CONDITION], lambda e: choose(e.thing.condition))
            )

        item = kit.item(title, pick, None, chosen or "None")
        if not chosen:
            return item
        clear = kit.icon_button(f"{verb} none", ft.Icons.CLOSE, partial(choose, None))
        return kit.row(kit.grow(item), clear, spacing=0)

    def side(self) -> Controls:
        def text(label: str, typed: Field[str], hint: str) -> ft.Control:
            return clear_above(kit.field(label, typed, hint=hint, limit=MAX_NOTE, lines=3))

        public = text("Description", self.thing.part(lambda t: t.text), "Anyone may read this")
        if self.thing.value.kind is Kind.CONDITION:
            return [public]
        secret = self.draft.field.part(lambda e: e.secret)
        unique = self.thing.part(lambda t: t.unique)
        return [
            public,
            text("Holder's text", secret, "Only its holder and staff read this"),
            kit.switch("Unique", unique, hint="There is only one in the world"),
        ]

    def footer(self) -> Controls:
        return [
            kit.evenly(kit.button("Discard", self.draft.discard), kit.primary("Save", self.save))
        ]

    async def save(self) -> None:
        entry = catalogue.checked(self.staff.event.plan, self.draft.field.value)
        if entry == catalogue.find(self.staff, entry.id):
            await self.draft.done()
            return
        action = await catalogue.save(self.staff, entry)
        await self.draft.done()
        name = entry.thing.name
        told = (
            f"Changed {name}. Any already given stay as they were"
            if self.saved
            else f"Added {name}"
        )
        self.app.did(told, self.staff.records_id, action)


class _Pictures(Panel):
    def __init__(self, app: App, chosen: Field[str]) -> None:
        super().__init__(app)
        self.chosen = chosen

    def title(self) -> str:
        return "Picture"

    def body(self) -> Controls:
        return [kit.grid(list(map(self._tile, PICTURES)), 6, 6)]

    def _tile(self, name: str) -> ft.Control:
        chosen = name == self.chosen.value
        return kit.tappable(
            ft.Icon(PICTURES[name], color=theme.PAPER if chosen else theme.INK, size=26),
            partial(self.finish, self.chosen.to(name)),
            name=name.capitalize(),
            fill=Tone.ACCENT.strong if chosen else theme.CARD,
            padding=11,
            selected=chosen,
        )
