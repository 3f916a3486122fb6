"""Meeting another release: who must update, and what is kept meanwhile."""

from collections.abc import Iterable

import flet as ft

from app.release import EDITION
from app.services import newer_data
from app.services.sync import Arrival
from app.ui import kit
from app.ui.screen import Controls

KEPT = "It is kept and passed on, and shows once this device is updated."


def who_must_update(edition: int, arrivals: Iterable[Arrival] = (), whole: bool = True) -> Controls:
    """`edition` is the other device's. Usually there is nothing to say."""
    if not whole or not all(newer_data.is_whole(arrival.after) for arrival in arrivals):
        note = f"Some of this needs a newer Tabard. {KEPT}"
        return [kit.banner(note, title="Update this device", icon=ft.Icons.UPDATE)]
    if edition == EDITION:
        return []
    which = "The other device" if edition < EDITION else "This device"
    return [kit.small(f"{which} has an older Tabard. Update it when there is signal.")]
