"""A player sending their character before the day, and reading the reply."""

from functools import partial
from typing import Any

import flet as ft

from app.services import characters, sync
from app.services.event import joining, limits, replies
from app.services.event.replies import Kept
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from app.ui.shared.sending import Sending
from app.ui.theme import Tone
from rules.core.sheet import AnySheet

_Session = CharacterSession[AnySheet, Any]


def _is_approved(session: _Session, kept: Kept | None) -> bool:
    return bool(kept and kept.reply.approved and not kept.is_outdated(session.character))


def _breaches(session: _Session, kept: Kept | None) -> Controls:
    invitation = session.invitation
    if not invitation or (kept and kept.event == invitation.event and _is_approved(session, kept)):
        return []
    found = limits.breaches(session.character, invitation)
    return [kit.banner(" ".join(found), icon=ft.Icons.WARNING_ROUNDED)] if found else []


def warnings(session: _Session) -> Controls:
    """For the top of the sheet: what the desk will object to, or staff already have."""
    app = session.app
    kept = replies.current(app.repo, session.character)
    if kept is None or kept.reply.approved or kept.put_away:
        return _breaches(session, kept)
    read = partial(app.open, SendScreen(session))
    title = f"{kept.event_name} asks for changes"
    return [kit.item(title, read, ft.Icons.MAIL, tone=Tone.GOLD), *_breaches(session, kept)]


def approval_note(session: _Session) -> list[str]:
    kept = replies.current(session.app.repo, session.character)
    if kept is None or not kept.reply.approved or kept.put_away:
        return []
    if kept.is_outdated(session.character):
        return [f"Changed since {kept.event_name} approved it."]
    return [f"Approved for {kept.event_name}."]


def send_option(session: _Session) -> list[Option]:
    """For its owner's menu, from when the phone joins an event until the character checks in."""
    app, character = session.app, session.character
    playing = character.event_id and replies.is_checked_in(character, character.event_id)
    invited = character.event_id or joining.attending(app.repo)
    if playing or not invited or not characters.owns(app.repo, character):
        return []
    screen, why = SendScreen(session), "To be approved before an event"
    return [Option(screen.title(), partial(app.open, screen), ft.Icons.SEND, why)]


class SendScreen(CharacterScreen[AnySheet, Any]):
    def title(self) -> str:
        return "Send to the organiser"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        kept = replies.current(self.repo, self.session.character)
        why = "They can approve it before the day, so that you are quick at the gate."
        return [
            *([self._reply(kept)] if kept else [kit.text(why)]),
            *_breaches(self.session, kept),
            *self._ways(kept),
        ]

    def _reply(self, kept: Kept) -> ft.Control:
        if not kept.reply.approved:
            away = [] if kept.put_away else [kit.link("Take this off my sheet", self.put_away)]
            title = f"{kept.event_name} asks for changes"
            return kit.banner(kept.reply.changes, *away, title=title, icon=ft.Icons.MAIL)
        if _is_approved(self.session, kept):
            title, icon = f"Approved for {kept.event_name}", ft.Icons.CHECK_CIRCLE
            return kit.banner("At the gate, tap Show code.", title=title, tone=Tone.GOOD, icon=icon)
        advice = "Send it again, or the desk will go over the changes with you."
        return kit.banner(advice, title=f"Changed since {kept.event_name} approved it")

    def _ways(self, kept: Kept | None) -> Controls:
        name, event = self.sheet.name, self.session.character.history.event
        about = f"{name}, for {event.name}" if event else name
        sending = Sending(
            self.app,
            sync.code_for(self.repo, [self.session.id]),
            about,
            f"{about}:",
            "Paste it into a message to the organiser.",
            self.put_away if kept and not kept.reply.approved else lambda: None,
        )
        items = (kit.item(o.label, o.on_tap, o.icon, o.detail) for o in sending.options())
        note = "Each holds the whole history, but not the key that makes the character yours."
        if not sending.fits_a_picture:
            note += " This history is too long for a picture."
        return [kit.column(*items, spacing=6), kit.small(note)]

    def footer(self) -> Controls:
        prompt = "Paste the organiser's reply, or pick its picture or file."
        read = kit.button("Read a reply", partial(self.app.open, to.Scan(prompt)))
        return [kit.evenly(read, kit.primary("Done", self.close))]

    async def put_away(self) -> None:
        await replies.put_away(self.repo, self.session.id)
