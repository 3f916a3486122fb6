"""The way back to the newest challenge or duel. The sheet draws it, so it imports little."""

from functools import partial

import flet as ft

from app.services.bapa import newest_exchange
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls


def newest_challenge(app: App, character_id: bytes | None = None) -> Controls:
    if (exchange := newest_exchange(app.repo, character_id)) is None:
        return []
    if exchange.duel and character_id is None:
        return []  # the first screen lists it among the fights
    if exchange.duel:
        back = partial(app.open, to.Fight(bytes.fromhex(exchange.id)))
        return [kit.button(f"Duel with {exchange.opponent}", back, ft.Icons.SPORTS_KABADDI)]

    def reopen() -> None:
        from app.ui.bapa import challenge_codes

        challenge_codes.reopen(app, exchange)

    label = f"Show {exchange.opponent} the result" if exchange.opponent else "Your open challenge"
    return [kit.button(label, reopen, ft.Icons.QR_CODE_2)]
