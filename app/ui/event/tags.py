"""Staff making tags for props and treasure."""

from collections.abc import Sequence

import flet as ft

from app.services.event.staff import Staff
from app.services.event.things import giving, tags
from app.services.event.things.tags import Taking
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.catalogue.picking import PickLots
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.saving import save_page
from rules.core.possessions import listing
from rules.core.things import Lot

TAKINGS = {
    Taking.SINGLE: ("Single", "Each tag is taken once in the whole event."),
    Taking.EVERYONE: ("One each", "Each character takes it once, from any of its copies."),
    Taking.LOOK_ONLY: ("Look only", "Nobody takes it, or reads its text for a holder."),
}


def choose_for_tags(app: App, staff: Staff) -> Screen:
    def go_on(lots: Sequence[Lot]) -> None:
        app.open(MakeTags(app, staff, lots))

    return PickLots(app, staff, "What is on the tag?", "Next", go_on)


class MakeTags(StaffScreen):
    def __init__(self, app: App, staff: Staff, lots: Sequence[Lot]) -> None:
        super().__init__(app, staff)
        self.lots, self.doubts = lots, giving.already_given(staff, lots)
        self.taking, self.copies, self.named = Field(Taking.SINGLE), Field(1), Field(False)
        self._made: dict[Taking, tags.Tag] = {}

    def title(self) -> str:
        return "Tags"

    def body(self) -> Controls:
        options = {taking: label for taking, (label, _) in TAKINGS.items()}
        return [
            kit.card(kit.strong(listing(self.lots))),
            *map(kit.banner, self.doubts),
            kit.choice("Kind of tag", options, self.taking, 3),
            kit.small(TAKINGS[self.taking.value][1]),
            kit.stepper("Tags to print", self.copies, 1, tags.MAX_COPIES),
            kit.switch("Print what it is", self.named, hint="If not, only a scan tells"),
        ]

    def footer(self) -> Controls:
        show = kit.button("Show one", self.show, ft.Icons.QR_CODE_2)
        return [kit.evenly(show, kit.primary("Print", self.print, ft.Icons.PRINT))]

    async def _tags(self, copies: int) -> list[tags.Tag]:
        """Asking again gives more of the same tag, unless single ones may be many."""
        taking = self.taking.value
        single = taking is Taking.SINGLE
        if taking in self._made and (copies == 1 or not single):
            return [self._made[taking]] * copies
        made = await tags.make(self.staff, self.lots, taking, copies)
        if not single or any(lot.thing.unique for lot in self.lots):
            self._made[taking] = made[0]
        return made

    async def print(self) -> None:
        made = await self._tags(self.copies.value)
        page = tags.page(self.staff, made, self.named.value)
        await save_page(self.app, f"{self.staff.event.plan.name} tags", page)

    async def show(self) -> None:
        (tag,) = await self._tags(1)
        title = listing(self.lots) if self.named.value else "A tag"
        self.app.open(to.Code(tag.payload(), title, TAKINGS[tag.taking][1]))
