"""What the staff screens have in common."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.character import Blast
from app.services.event.grants import Effect
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence, StaffRecords
from app.services.thing_facts.gift import Gift
from app.ui import kit
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone

PRESENCE = {
    Presence.EXPECTED: (Tone.PLAIN, ft.Icons.SCHEDULE),
    Presence.IN: (Tone.GOOD, ft.Icons.CHECK_CIRCLE),
    Presence.OUT: (Tone.GOLD, ft.Icons.LOGOUT),
    Presence.CANCELLED: (Tone.DANGER, ft.Icons.BLOCK),
}
_COUNTED = (Presence.EXPECTED, Presence.IN, Presence.OUT)


class StaffScreen(Screen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app)
        self.staff, self.staff_event, self.game = staff, staff.event_id, staff.event.plan.game

    def locked_event(self) -> bytes:
        return self.staff.event_id if self.staff.locked else b""

    def subtitle(self) -> str:
        return "" if self.panel else self.staff.event.plan.name


def count_tiles(records: StaffRecords, on_tap: Callable[[Presence], object]) -> ft.Control:
    tiles = (_count_tile(records, each, partial(on_tap, each)) for each in _COUNTED)
    return kit.evenly(*tiles, spacing=6)


def _count_tile(records: StaffRecords, presence: Presence, on_tap: Handler) -> ft.Control:
    count = records.counts[presence]
    label = "On site" if presence is Presence.IN and records.has_crew else presence.value
    face = kit.column(
        kit.figure(f"{count:,}", PRESENCE[presence][0], big=True),
        kit.small(label, centred=True, lines=1),
        spacing=0,
    )
    return kit.tappable(face, on_tap, name=f"{label} {count}", padding=ft.Padding(2, 6, 2, 8))


def clear_above(field: ft.Control) -> ft.Control:
    """A filled field's label rises over its top edge."""
    return ft.Container(field, padding=ft.Padding.only(top=6))


def about(person: Person) -> str:
    """Enough to tell namesakes apart."""
    details = person.details
    character = person.character_name if person.character_name != person.name else ""
    capacity = person.capacity.capitalize() if person.capacity else ""
    unlisted = "details erased" if person.forgotten else "walk-in"
    listed = details.row or capacity
    ticket = f"ticket {details.ticket}" if details.ticket else "" if listed else unlisted
    return " · ".join(filter(None, (capacity, character, details.character_class, ticket)))


def presence_words(person: Person) -> str:
    if person.signs:
        return "Signed in" if person.presence is Presence.IN else "Signed out"
    return person.presence.value


def cancellation(person: Person) -> str:
    """Why their ticket is no good, in the shop's word if it gave one."""
    bookings = (each.booking for each in person.listings.values() if each.booking)
    status = next((each.status for each in bookings if each.cancelled and each.status), "")
    return f"The roster says: {status}" if status else "Staff took them off the roster"


def cancelled_banner(person: Person) -> Controls:
    if not person.cancelled:
        return []
    why = cancellation(person)
    return [kit.banner(why, title="Ticket cancelled", tone=Tone.DANGER, icon=ft.Icons.BLOCK)]


def person_item(person: Person, on_tap: Handler) -> ft.Control:
    tone, icon = PRESENCE[person.presence]
    state = kit.badge(presence_words(person), tone, icon)
    here_anyway = person.cancelled and person.presence is not Presence.CANCELLED
    detail = " · ".join(filter(None, (about(person), "cancelled" if here_anyway else "")))
    return kit.item(person.name, on_tap, None, detail, trailing=state)


def effect_words(effect: Effect) -> str:
    if isinstance(effect, Blast):
        return f"{effect.damage} damage: {effect.source}"
    return effect.describe()


def taken_words(effect: Effect) -> str:
    is_things = isinstance(effect, Gift) and effect.lots
    return f"Got {effect_words(effect)}" if is_things else effect_words(effect)
