"""An entry of the library while it is being written. Neither Back nor a restart loses it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import flet as ft

from app.services.event import drafts
from app.services.event.library_records import LibraryEntry
from app.ui import kit
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.theme import Tone

_E = TypeVar("_E", bound=LibraryEntry)


class Draft(Generic[_E]):
    """`field` begins as `saved`, unless an unfinished entry has its id."""

    def __init__(self, screen: StaffScreen, saved: _E) -> None:
        self._screen, self._saved, self._waiting = screen, saved, False
        begun = drafts.unfinished(screen.staff, type(saved)).get(saved.id, saved)
        self.field = Field(begun, self._changed)

    def _changed(self, _: _E) -> None:
        if not self._waiting:
            self._waiting = True
            self._screen.app.between_taps(self._keep)

    async def _keep(self) -> None:
        staff, entry, self._waiting = self._screen.staff, self.field.value, False
        if not staff.locked:
            await (drafts.drop if entry == self._saved else drafts.keep)(staff, entry)

    async def done(self) -> None:
        """It has been saved, so its screen closes."""
        self._saved = self.field.value
        await self._keep()
        self._screen.close()

    async def discard(self) -> None:
        app, staff, entry = self._screen.app, self._screen.staff, self.field.value
        changed = entry != self._saved
        await self.done()
        if changed:
            app.say("Your changes are thrown away.", partial(drafts.keep, staff, entry))


def unfinished_items(
    screen: StaffScreen, shape: type[_E], name: Callable[[_E], str], go_on: Callable[[_E], object]
) -> Controls:
    return [
        kit.item(
            name(entry).strip() or "With no name yet",
            partial(go_on, entry),
            ft.Icons.EDIT_NOTE,
            "Not saved yet. Tap to go on",
            tone=Tone.GOLD,
        )
        for entry in drafts.unfinished(screen.staff, shape).values()
    ]
