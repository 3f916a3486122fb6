"""Staff choosing a condition to give, from the catalogue or made up on the spot."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services.event import made_up_conditions
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import Staff
from app.services.event.things import catalogue, giving
from app.services.thing_facts.gift import Gift
from app.ui import kit
from app.ui.app import App
from app.ui.event.awarding import show_grant
from app.ui.event.catalogue.picking import CatalogueList
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.condition_form import condition_fields
from app.ui.shared.people_list import FEW
from app.ui.shared.things import thing_item
from rules.core.fact import MAX_NOTE
from rules.core.things import Condition, Kind, Lasts

OnPick = Callable[[Condition], Awaitable[object]]


def known_conditions(staff: Staff) -> list[CatalogueEntry]:
    return [*made_up_conditions.latest(staff), *catalogue.listed(staff, Kind.CONDITION)]


def give_a_condition(app: App, staff: Staff, title: str, label: str, on_pick: OnPick) -> Screen:
    """With none to choose from, it goes straight to making one up."""
    new = _MakeUp(app, staff, title, label, on_pick)
    return PickCondition(app, staff, title, on_pick, new) if known_conditions(staff) else new


def broadcast_items(app: App, staff: Staff) -> Controls:
    async def give(condition: Condition) -> None:
        show_grant(app, await giving.to_crowd(staff, Gift(conditions=(condition,))))

    async def cure(condition: Condition) -> None:
        show_grant(app, await giving.to_crowd(staff, Gift(cures=(condition.name,))))

    def choose() -> None:
        app.open(give_a_condition(app, staff, "A condition for all", "Show code", give))

    def choose_cure() -> None:
        app.open(PickCondition(app, staff, "A cure for all", cure))

    items = [kit.item("A condition for all", choose, ft.Icons.CORONAVIRUS, "Such as Poisoned")]
    if known_conditions(staff):
        items.append(kit.item("A cure for all", choose_cure, ft.Icons.HEALING, "It ends one"))
    return items


class PickCondition(StaffScreen):
    def __init__(
        self, app: App, staff: Staff, title: str, on_pick: OnPick, make_up: Screen | None = None
    ) -> None:
        super().__init__(app, staff)
        self._title, self.on_pick, self.make_up = title, on_pick, make_up
        self.entries, self.list = known_conditions(staff), CatalogueList(app)
        self.panel = len(self.entries) <= FEW

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.list.draw(self.entries, self._line)

    def _line(self, entry: CatalogueEntry) -> ft.Control:
        condition = entry.thing.condition or Condition(entry.thing.name)
        pick = partial(self.finish, partial(self.on_pick, condition))
        return thing_item(entry.thing, pick)

    def footer(self) -> Controls:
        if self.make_up is None:
            return []
        make_up = partial(self.app.replace, self, self.make_up)
        return [kit.button("Make one up", make_up, ft.Icons.ADD)]


class _MakeUp(StaffScreen):
    def __init__(self, app: App, staff: Staff, title: str, label: str, on_pick: OnPick) -> None:
        super().__init__(app, staff)
        self._title, self.label, self.on_pick = title, label, on_pick
        self.condition = Field(Condition("", lasts=Lasts.MINUTES, length=10))

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        name, text = self.condition.part(lambda c: c.name), self.condition.part(lambda c: c.text)
        return [
            clear_above(kit.field("Name, such as Poisoned", name)),
            *condition_fields(self.condition, catalogue.tests(self.staff.event.plan)),
            clear_above(kit.field("What the player is told", text, limit=MAX_NOTE)),
        ]

    def footer(self) -> Controls:
        return [kit.primary(self.label, partial(self.finish, self.give))]

    async def give(self) -> None:
        await self.on_pick(await made_up_conditions.keep(self.staff, self.condition.value))
