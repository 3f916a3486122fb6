"""What is done once an event: its plan, its printing, and clearing up afterwards."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.paperwork.export import Writer
from app.services.event import exports, organising, pin
from app.services.event.audit.books import books_of
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.columns import ColumnList
from app.ui.event.erasing import confirm_erasing_everyone, confirm_removal
from app.ui.event.key_backup import BackUpKey
from app.ui.event.past_events import PastEvents
from app.ui.event.pin import change_pin
from app.ui.event.plan import PlanScreen
from app.ui.event.printing import print_cards
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.submissions import submissions_item
from app.ui.screen import Controls, Screen
from app.ui.shared.saving import save_table
from app.ui.theme import Tone


class Manage(StaffScreen):
    def title(self) -> str:
        return "More"

    def _opens(
        self,
        title: str,
        screen: Callable[[App, Staff], Screen],
        icon: ft.IconData,
        detail: str = "",
    ) -> ft.Control:
        return kit.item(title, lambda: self.app.open(screen(self.app, self.staff)), icon, detail)

    def body(self) -> Controls:
        cards = partial(print_cards, self.app, self.staff, None)
        items = [
            submissions_item(self.app, self.staff),
            kit.item(
                "Print every card", cards, ft.Icons.PRINT, "One for each character checked in"
            ),
            self._opens(
                "Change the PIN", change_pin, ft.Icons.PIN, f"{pin.length(self.staff)} digits"
            ),
        ]
        if self.staff.organises:
            items += [
                self._opens(
                    "Change the event rules", PlanScreen, ft.Icons.EDIT, "Sessions, rules, weapons"
                ),
                self._opens(
                    "Details and ticks", ColumnList, ft.Icons.CHECKLIST, "Waivers, medical notes"
                ),
                self._opens(
                    "Earlier events", PastEvents, ft.Icons.VERIFIED, "Whose points are good here"
                ),
                self._opens("Back up the key", BackUpKey, ft.Icons.KEY),
            ]
        return [kit.column(*items, spacing=6)]

    def side(self) -> Controls:
        after = [
            kit.item(
                "Export the roster",
                partial(self.export, "roster", exports.roster),
                ft.Icons.TABLE_VIEW,
            ),
            kit.item(
                "Export the ledger", partial(self.export, "ledger", exports.ledger), ft.Icons.TOLL
            ),
            *self._possessions(),
            kit.item(
                "Create the next event",
                self.sequel,
                ft.Icons.EVENT_REPEAT,
                "With this one's points, things and monsters",
            ),
            kit.item(
                "Record for another organiser",
                self.record,
                ft.Icons.QR_CODE_2,
                "So that theirs can too",
            ),
            *self._erasing(),
            kit.item("Remove from this device", self.remove, ft.Icons.DELETE, tone=Tone.DANGER),
        ]
        return [kit.section("Afterwards"), kit.column(*after, spacing=6)]

    def _possessions(self) -> Controls:
        export = partial(self.export, "possessions", exports.possessions)
        used = any(books_of(self.staff).groups.values())
        return [kit.item("Export the possessions", export, ft.Icons.BACKPACK)] if used else []

    def export(self, name: str, make: Callable[[Staff, Writer], bytes]) -> None:
        save_table(self.app, self.staff.event.plan.name, name, partial(make, self.staff))

    def sequel(self) -> None:
        self.app.open(PlanScreen(self.app, after=self.staff.event))

    def record(self) -> None:
        caption = "The other organiser scans this under Earlier events. It names no player."
        event = self.staff.event
        self.app.open(to.Code(organising.record_code(event), event.plan.name, caption))

    def _erasing(self) -> Controls:
        if not self.staff.organises:
            return []
        erase = partial(self.app.open, confirm_erasing_everyone(self.app, self.staff))
        return [kit.item("Erase everyone's details", erase, ft.Icons.PERSON_OFF, tone=Tone.DANGER)]

    def remove(self) -> None:
        self.app.open(confirm_removal(self.app, self.staff))
