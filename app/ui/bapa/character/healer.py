"""The healer's side of healing another player: choosing how much, and showing the code."""

from functools import partial

import flet as ft

from app.services.bapa import healings
from app.ui import destinations as to
from app.ui import kit
from app.ui.bapa.character.session import Session
from app.ui.handlers import Handler
from rules.bapa.healing import ALL_WOUNDS, REVIVAL

_MOST = 99


def healer_keys(session: Session) -> ft.Control:
    """One tap on any of them brings up the code."""
    show = partial(_show, session)

    def key(label: str, name: str, on_tap: Handler, share: int = 2) -> ft.Control:
        return kit.grow(kit.chip(label, on_tap, name=name, padding=0), share)

    more = partial(session.app.open, to.Keypad("Hit Points to heal", 1, _MOST, show))
    keys = [
        *(key(f"+{n}", f"Heal another player by {n}", partial(show, n)) for n in (1, 2, 3)),
        key("…", "Heal another player by more", more),
        key("All", "Heal another player fully", partial(show, ALL_WOUNDS)),
        key("Revive", "Revive another player", partial(show, REVIVAL), 3),
    ]
    title = kit.section("Heal another player: they scan your code")
    return kit.column(title, kit.row(*keys, spacing=4), spacing=4)


async def _show(session: Session, amount: int) -> None:
    healing = await healings.offer(session.app.repo, session.id, amount)
    caption = "On their phone, tap Scan. It works once for each character"
    if session.character.history.event:
        caption += f", for {healings.MINUTES} minutes"
    title = healing.does[0].upper() + healing.does[1:]
    code = to.Code(healings.code(healing), title, f"{caption}.", game="bapa", topic="healing")
    session.app.open(code)
