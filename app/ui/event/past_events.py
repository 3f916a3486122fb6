"""The earlier events whose awards and approvals are good at this one."""

from functools import partial

import flet as ft

from app.journal.parcel import Parcel
from app.services import payloads, sync
from app.services.errors import Refusal
from app.services.event import joining, organising
from app.services.event.plan import Invitation
from app.services.event.staff import Staff, staff_roles
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.player_previews import plan_card
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls, Screen


class PastEvents(StaffScreen):
    def title(self) -> str:
        return "Earlier events"

    def body(self) -> Controls:
        trusted = self.staff.event.trusted
        held = {id: event.plan.name for id, event in organising.held(self.repo).items()}
        names = held | {id: name for id, (name, _) in trusted.items()}
        switches = [
            kit.switch(name, Field(id in trusted, partial(self.set, id)))
            for id, name in sorted(names.items(), key=lambda pair: pair[1])
            if id != self.staff.event_id
        ]
        intro = "Points that a trusted event's staff awarded or approved pass the desk as verified."
        return [kit.text(intro), kit.column(*switches, spacing=6)]

    def footer(self) -> Controls:
        return [kit.primary("Scan an earlier event", self.scan, ft.Icons.QR_CODE_SCANNER)]

    async def set(self, event_id: bytes, trusted: bool) -> None:
        staff = self.staff
        if not trusted:
            await organising.distrust(staff, event_id)
        elif earlier := organising.held(self.repo).get(event_id):
            await organising.trust(staff, earlier.invitation)

    def scan(self) -> None:
        prompt = "Scan the record that its organiser shows, or else its poster."
        self.app.open(to.Scan(prompt, self.scanned))

    def scanned(self, kind: int, body: bytes) -> Screen | None:
        if kind is CodeKind.INVITATION:
            earlier = joining.read_invitation(self.repo, body)
            return _TrustPreview(self.app, self.staff, earlier, None)
        return read_record(self.app, body, self.staff) if kind is CodeKind.EVENT_RECORD else None


def read_record(app: App, body: bytes, staff: Staff | None = None) -> Screen:
    record, earlier = organising.read_event(app.repo, payloads.decode(body, Parcel))
    own = (each for each in staff_roles(app.repo) if each.organises and each.event_id != earlier.id)
    if (staff := staff or next(own, None)) is None:
        raise Refusal(f"That is the record of {earlier.plan.name}, for a later event's organiser.")
    return _TrustPreview(app, staff, earlier.invitation, record)


class _TrustPreview(StaffScreen):
    def __init__(
        self, app: App, staff: Staff, earlier: Invitation, record: sync.Arrival | None
    ) -> None:
        super().__init__(app, staff)
        self.earlier, self.record = earlier, record

    def title(self) -> str:
        return "Trust this event?"

    def body(self) -> Controls:
        warning = "Anyone can make an event of any name, so take this code only from its organiser."
        if self.record is None:
            warning += " A poster does not say which of their devices were lost: their record does."
        return [plan_card(self.earlier.plan), kit.banner(warning)]

    def footer(self) -> Controls:
        trust = partial(
            self.finish, partial(organising.trust, self.staff, self.earlier, self.record)
        )
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", trust))]
