"""A line for each link to another staff device, on whatever screen is open."""

from typing import assert_never

import flet as ft

from app.services.event.link import Link, LinkState
from app.ui import kit
from app.ui.theme import Tone


def _told(link: Link) -> tuple[str, ft.IconData, Tone]:
    name = link.name or "the other device"
    match state := link.state:
        case LinkState.UP_TO_DATE:
            return f"Linked: up to date with {name}", ft.Icons.LINK, Tone.GOOD
        case LinkState.SYNCING if (progress := link.progress) is not None:
            return f"Linked: receiving from {name}, {progress:.0%}", ft.Icons.SYNC, Tone.ACCENT
        case LinkState.SYNCING:
            return f"Linked: syncing with {name}", ft.Icons.SYNC, Tone.ACCENT
        case LinkState.LOCKED:
            return "Link paused until this device is unlocked", ft.Icons.LOCK, Tone.GOLD
        case LinkState.THEY_ARE_LOCKED:
            return f"Link paused until {name} is unlocked", ft.Icons.LOCK, Tone.GOLD
        case LinkState.SILENT:
            return f"Link paused: {name} is not answering", ft.Icons.WIFI_OFF, Tone.GOLD
        case LinkState.ENDED:
            why = link.problem or "Link again, or sync by code."
            return f"The link with {name} has ended. {why}", ft.Icons.LINK_OFF, Tone.DANGER
    assert_never(state)


def link_line(link: Link) -> ft.Control:
    words, icon, tone = _told(link)
    parts = [kit.icon(icon, tone, 18), kit.grow(kit.small(words, Tone.PLAIN))]
    if link.state is LinkState.ENDED:
        parts.append(kit.icon_button("Dismiss", ft.Icons.CLOSE, link.close))
    return ft.Container(kit.row(*parts), padding=ft.Padding(12, 3, 2, 3), bgcolor=tone.soft)
