"""The one row that a sheet gives to coin, things and abilities, once it has any."""

from functools import partial
from itertools import islice
from typing import Any

import flet as ft

from app.services.thing_facts.use_records import open_uses
from app.services.things.pending_deals import can_deal
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.pending_row import pending_row
from app.ui.character.session import CharacterSession
from app.ui.screen import Controls, Screen
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.holdings import holdings
from rules.core.sheet import AnySheet
from rules.core.things import Held, quantity

_TILES = 2  # abilities that have a place of their own
_HEIGHT, _HEIGHT_WITH_LARGE_TEXT = 46, 54  # inside its border


def possessions_row(screen: Screen, session: CharacterSession[AnySheet, Any]) -> Controls:
    character = session.character
    held = character.sheet.possessions
    # The last potion may be gone while its code has yet to be scanned.
    if not held and not open_uses(character.history, screen.repo.now()):
        return pending_row(session)
    deals = can_deal(screen.repo, character)
    row = screen.kept("possessions", (held, deals), partial(_row, session, deals))
    return [*pending_row(session), row]


def uses_left(held: Held) -> str:
    return f"{held.uses_left} of {counted(held.thing.uses, 'use')} left"


def _row(session: CharacterSession[AnySheet, Any], deals: bool) -> ft.Control:
    held = holdings(session.sheet.possessions)
    tiles = list(islice((each for each in held.abilities if each.thing.uses), _TILES))
    counts = [counted(held.things, "thing")] if held.things else []
    if not counts and (rest := len(held.abilities) - len(tiles)):  # there is no room for both
        counts.append(f"{rest}{' more' * bool(tiles)} {'ability' if rest == 1 else 'abilities'}")
    purse = " · ".join(quantity(each.thing, each.amount) for each in held.coin)
    lines = list(filter(None, (purse, " · ".join(["some owed"] * held.short + counts))))
    first, *second = lines if purse else ["Things", *lines]
    words = [
        kit.strong(first, Tone.DANGER if held.short else Tone.PLAIN, lines=1),
        *(kit.small(line, lines=1) for line in second),
    ]
    name = f"Things: {', '.join(lines) or 'none'}"
    every = _tile(session, words, name, "")
    cells = [kit.grow(every, 3), *(kit.grow(_ability(session, each), 2) for each in tiles)]
    if deals:
        deal = partial(session.app.open, to.Deal(session.id))
        cells.append(
            kit.icon_button("Give, trade or loot", ft.Icons.HANDSHAKE, deal, outlined=True)
        )
    return kit.row(*cells, spacing=6)


def _ability(session: CharacterSession[AnySheet, Any], held: Held) -> ft.Control:
    thing = held.thing
    face = [kit.small(thing.name, Tone.PLAIN, lines=1), kit.pips(held.uses_left, thing.uses)]
    return _tile(session, face, f"{thing.name}, {uses_left(held)}", thing.mark)


def _tile(
    session: CharacterSession[AnySheet, Any], lines: Controls, name: str, mark: str
) -> ft.Control:
    face = ft.Column(
        lines,
        spacing=2 if mark else 0,
        height=_HEIGHT_WITH_LARGE_TEXT if session.app.preferences.large_text else _HEIGHT,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=kit.STRETCH,
    )
    show = partial(session.app.open, to.Possessions(session.id, mark))
    return kit.tappable(face, show, name=name, padding=ft.Padding(8 if mark else 12, 0, 8, 0))
