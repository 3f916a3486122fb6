"""What can be done to a character as a whole."""

from functools import partial
from typing import Any

import flet as ft

from app.services import characters
from app.services.payloads import CodeKind
from app.services.things.pending_deals import can_deal
from app.ui import destinations as to
from app.ui.app import App
from app.ui.character import monster
from app.ui.character.pocket import notebook_option
from app.ui.character.sending import send_option
from app.ui.character.session import CharacterSession
from app.ui.character.view import UsualOptions, view_of
from app.ui.destinations import Place
from app.ui.shared.deleting import delete_option
from app.ui.shared.exchanges import show_device_code
from app.ui.shared.help import open_help
from app.ui.shared.panels import Menu, Option
from rules.core.sheet import AnySheet


def character_menu(session: CharacterSession[AnySheet, Any]) -> None:
    app, id, name = session.app, session.id, session.sheet.name
    if characters.owns(app.repo, session.character):
        device = Option("Put on my other device", partial(_give, app, id), ft.Icons.DEVICES)
    else:
        detail = "Ask its owner's device to make this one an owner too"
        claim = partial(show_device_code, app, id)
        device = Option("This character is mine", claim, ft.Icons.KEY, detail)
    rules = Option("Rules", partial(open_help, app, session.game), ft.Icons.MENU_BOOK)
    usual = UsualOptions(device, rules, delete_option(app, id, name, app.go_home))
    if session.character.monster:
        app.open(Menu(app, name, monster.options(session, usual)))
        return
    first = [*send_option(session), *_dealing(session), *notebook_option(app, session.character)]
    app.open(Menu(app, name, [*first, *view_of(session.game).menu(session, usual)]))


def _dealing(session: CharacterSession[AnySheet, Any]) -> list[Option]:
    """For someone who holds nothing yet. Once they do, the sheet has a button for it."""
    app, character = session.app, session.character
    if character.sheet.possessions or not can_deal(app.repo, character):
        return []
    deal = partial(app.open, to.Deal(session.id))
    return [Option("Give, trade or loot", deal, ft.Icons.HANDSHAKE)]


def _give(app: App, character_id: bytes) -> None:
    def on_code(kind: int, body: bytes) -> Place | None:
        return to.GiveToDevice(body, character_id) if kind is CodeKind.DEVICE else None

    prompt = "On your other device, open Settings and tap This device's code. Scan that."
    app.open(to.Scan(prompt, on_code))
