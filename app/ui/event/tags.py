"""Staff making tags for props and treasure."""

from collections.abc import Callable, Sequence
from functools import partial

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
from app.ui.shared.words import counted
from rules.core.possessions import listing
from rules.core.things import Lot

TAKINGS = {
    Taking.SINGLE: ("Single", "Each tag is taken once in the whole event."),
    Taking.EVERYONE: ("One each", "Each character takes it once, from any of its copies."),
    Taking.LOOK_ONLY: ("Look only", "Nobody takes it, or reads its text for a holder."),
}


def choose_for_tags(app: App, staff: Staff) -> Screen:
    def go_on(lots: Sequence[Lot]) -> None:
        app.open(MakeTags(app, staff, lots, partial(app.dismiss, picker)))

    picker = PickLots(app, staff, "What goes on tags?", "Next", go_on, stays=True)
    return picker


class MakeTags(StaffScreen):
    def __init__(
        self,
        app: App,
        staff: Staff,
        lots: Sequence[Lot],
        on_made: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(app, staff)
        self._on_made = on_made
        self.lots, self.doubts = tuple(lots), giving.already_given(staff, lots)
        self.taking, self.copies, self.named = Field(Taking.SINGLE), Field(1), Field(False)
        self.apart = False
        self._made: dict[tuple[Taking, tuple[Lot, ...]], tags.Tag] = {}

    def title(self) -> str:
        return "Tags"

    def body(self) -> Controls:
        options = {taking: label for taking, (label, _) in TAKINGS.items()}
        ways = {False: "All on one tag", True: "A tag for each"}
        apart = kit.choice("", ways, Field(self.apart, self.set_apart), 2)
        copies = "Tags of each" if self.apart else "Tags to print"
        return [
            kit.card(kit.strong(listing(self.lots))),
            *map(kit.banner, self.doubts),
            *([apart] if len(self.lots) > 1 else []),
            kit.choice("Kind of tag", options, self.taking, 3),
            kit.small(TAKINGS[self.taking.value][1]),
            kit.stepper(copies, self.copies, 1, tags.MAX_COPIES),
            kit.switch("Print what it is", self.named, hint="If not, only a scan tells"),
        ]

    def footer(self) -> Controls:
        if self.apart:
            count = counted(sum(copies for _, copies in self._wanted()), "tag")
            return [kit.primary(f"Print {count}", self.print, ft.Icons.PRINT)]
        show = kit.button("Show one", self.show, ft.Icons.QR_CODE_2)
        return [kit.evenly(show, kit.primary("Print", self.print, ft.Icons.PRINT))]

    def set_apart(self, apart: bool) -> None:
        """The other way makes new tags, and a unique thing may be on one by now."""
        self.apart, self.doubts = apart, giving.already_given(self.staff, self.lots)

    def _wanted(self) -> list[tuple[tuple[Lot, ...], int]]:
        if not self.apart:
            return [(self.lots, self.copies.value)]
        return [((lot,), 1 if lot.thing.unique else self.copies.value) for lot in self.lots]

    async def _tags(self, lots: tuple[Lot, ...], copies: int) -> list[tags.Tag]:
        """Asking again gives more of the same tag, unless single ones may be many."""
        taking = self.taking.value
        single = taking is Taking.SINGLE
        if (taking, lots) in self._made and (copies == 1 or not single):
            return [self._made[taking, lots]] * copies
        made = await tags.make(self.staff, lots, taking, copies)
        self._on_made()
        if not single or any(lot.thing.unique for lot in lots):
            self._made[taking, lots] = made[0]
        return made

    async def print(self) -> None:
        tags.check(self.staff, wanted := self._wanted(), self.taking.value)
        made = [tag for each in wanted for tag in await self._tags(*each)]
        page = tags.page(self.staff, made, self.named.value)
        await save_page(self.app, f"{self.staff.event.plan.name} tags", page)

    async def show(self) -> None:
        (tag,) = await self._tags(self.lots, 1)
        title = listing(self.lots) if self.named.value else "A tag"
        self.app.open(to.Code(tag.payload(), title, TAKINGS[tag.taking][1]))
