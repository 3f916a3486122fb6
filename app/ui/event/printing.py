"""The event's code, its poster, and character cards."""

import re
from collections.abc import Sequence

import flet as ft

from app.codes.text import to_text
from app.paperwork.pages import PageSheet, poster_page
from app.paperwork.words import folded
from app.services import characters, streams
from app.services.errors import Refusal
from app.services.event import cards
from app.services.event.pocket import event_page
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.panels import AskText
from app.ui.shared.saving import save_page

_THIS_DEVICE = re.compile(r"(https?://)?(localhost|127\.0\.0\.1)([:/]|$)")


class EventCode(Screen):
    awake = public = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app)
        self.staff, self.invitation = staff, staff.event.invitation
        self.code = CodeView(app, self.invitation.payload(), self.title())

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return self.invitation.plan.name

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        caption = "Players tap Scan to get the event's rules and bring their characters."
        return self.code.captioned(caption)

    def footer(self) -> Controls:
        address = self.app.device.shell.address
        ask = AskText(self.app, "The address where players get Tabard", address, self.poster, 200)
        poster = kit.button("Print a poster", lambda: self.app.open(ask), ft.Icons.PRINT)
        return [kit.evenly(poster, kit.primary("Done", self.close))]

    async def poster(self, address: str) -> None:
        if not address:
            raise Refusal("Give the address that you host Tabard at.")
        plan, beside = self.invitation.plan, event_page.for_print(self.staff)
        page = poster_page(plan.name, plan.sessions, address, to_text(self.code.payload), beside)
        unreachable = f"No phone can reach {address}. Host Tabard, and print it anew."
        advice = unreachable if _THIS_DEVICE.match(address) else page_advice(beside)
        await save_page(self.app, f"{plan.name} poster", page, advice)


def page_advice(sheet: PageSheet | None) -> str:
    too_long = "The event's page is too long for a printed code, so it prints in words alone."
    return too_long if sheet and not sheet.code else ""


async def print_cards(app: App, staff: Staff, character_ids: Sequence[bytes] | None) -> None:
    """None is every character that has checked in, by player."""
    if character_ids is None:
        players = sorted(staff.records.players.items(), key=lambda pair: folded(pair[1].name))
        character_ids = [id for id, _ in players if streams.is_held(app.repo, id)]
    if not character_ids:
        raise Refusal("No character has checked in yet, so there is no card to print.")
    one = len(character_ids) == 1
    title = characters.get(app.repo, character_ids[0]).sheet.name if one else staff.event.plan.name
    await save_page(app, f"{title} {'card' if one else 'cards'}", cards.page(staff, character_ids))
