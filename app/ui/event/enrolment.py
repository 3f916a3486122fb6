"""Enrolling a device as staff, from both sides, and revoking one."""

from functools import partial

import flet as ft

from app.services import payloads
from app.services.errors import Refusal
from app.services.event import enrolment, key_backup
from app.services.event.enrolment import Application
from app.services.event.event import Member
from app.services.event.staff import Staff, staff_roles
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.pin import ChoosePin
from app.ui.event.player_previews import plan_card
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.event.staff_sync import last_met, show_sync
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.event_list import open_event
from app.ui.shared.panels import Confirm
from app.ui.theme import Tone


async def show_application(app: App) -> None:
    application = await enrolment.apply(app.repo)
    caption = f"Let the organiser scan this. Both devices then say {application.check}."
    app.open(to.CodeThenScan(application.payload(), "Join the staff", caption))


def read_application(app: App, body: bytes, staff: Staff | None = None) -> Screen:
    staff = staff or next((each for each in staff_roles(app.repo) if each.organises), None)
    if staff is None:
        raise Refusal("That device asks to join an event's staff. Its organiser must scan it.")
    staff.organisers_key()
    if not key_backup.key_is_kept(staff):
        raise Refusal(f"Open {staff.event.plan.name} and back up its key first.")
    return _Enrol(app, staff, payloads.decode(body, Application))


class _Enrol(StaffScreen):
    def __init__(self, app: App, staff: Staff, application: Application) -> None:
        super().__init__(app, staff)
        self.application = application
        taken = {member.name for member in staff.event.members.values()}
        self.suggested = [
            next(name for n in range(1, len(taken) + 1) if (name := f"{role} {n}") not in taken)
            for role in ("Desk", "Referee")
        ]
        self.role = Field(self.suggested[0])

    def title(self) -> str:
        return "Enrol this device?"

    def body(self) -> Controls:
        warning = (
            "Go on only if the device in front of you says the same. It can then award points."
        )
        options = {name: name for name in self.suggested}
        return [
            kit.card(kit.figure(self.application.check, big=True), kit.text(warning, centred=True)),
            kit.choice("Its post", options, self.role, 2),
            clear_above(kit.field("Post", self.role)),
            kit.small("Players see this name beside its awards for good, so use no real name."),
        ]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Enrol", self.enrol))]

    async def enrol(self) -> None:
        answer = await enrolment.enrol(self.staff, self.application, self.role.value)
        role = self.staff.event.members[self.application.key].name
        caption = "Let the new device scan this. Then scan its answer, to send it the event."
        self.app.replace(self, to.CodeThenScan(answer, f"For {role}", caption))


class EnrolmentPreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.offer = enrolment.read_offer(app.repo, body)

    def title(self) -> str:
        return "Join the staff"

    def body(self) -> Controls:
        role = kit.banner(f"This device will be {self.offer.member.name}.", icon=ft.Icons.BADGE)
        return [role, *self._former_role(), plan_card(self.offer.event.plan)]

    def _former_role(self) -> Controls:
        event = self.offer.event
        held = (
            event.members[each.key] for each in staff_roles(self.repo) if each.event_id == event.id
        )
        former = next(held, None)
        if former is None or former.revoked:
            return []
        stays = (
            f"It was {former.name}, which stays on the staff list. Do not revoke that: "
            "the cards that it printed would stop working."
        )
        return [kit.text(stays)]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    def accept(self) -> None:
        self.app.open(ChoosePin(self.app, self.offer.event.plan.name, self.join))

    async def join(self, pin: str) -> None:
        staff = await enrolment.accept(self.repo, self.offer, pin)
        open_event(self.app, staff)
        show_sync(self.app, staff, staff.event.members[staff.event.organiser])


class StaffList(StaffScreen):
    def title(self) -> str:
        return "Staff"

    def body(self) -> Controls:
        rows = [self._row(member) for member in self.staff.event.members.values()]
        how = (
            "On a new device: Settings, Run an event, Join the staff. The organiser scans its code."
        )
        return [kit.column(*rows, spacing=6), kit.small(how)]

    def _row(self, member: Member) -> ft.Control:
        met = [] if member.key == self.staff.key else [kit.small(last_met(self.staff, member))]
        words = kit.column(kit.strong(member.name), *met, spacing=0)
        parts = [kit.icon(ft.Icons.BADGE, Tone.ACCENT), kit.grow(words)]
        if member.revoked:
            parts.append(kit.badge("Revoked", Tone.DANGER, ft.Icons.BLOCK))
        elif member.key == self.staff.key:
            parts.append(kit.badge("This device"))
        elif self.staff.organises:
            parts.append(
                kit.link("Revoke", partial(self.revoke, member), name=f"Revoke {member.name}")
            )
        return kit.card(kit.row(*parts))

    def footer(self) -> Controls:
        if not self.staff.organises:
            return []
        return [kit.primary("Enrol a device", self.scan, ft.Icons.QR_CODE_SCANNER)]

    def scan(self) -> None:
        def scanned(kind: int, body: bytes) -> Screen | None:
            applies = kind is CodeKind.APPLICATION
            return read_application(self.app, body, self.staff) if applies else None

        prompt = "On the new device: Settings, Run an event, Join the staff. Scan that code."
        self.app.open(to.Scan(prompt, scanned))

    def revoke(self, member: Member) -> None:
        async def revoke() -> None:
            await enrolment.revoke(self.staff, member.key)
            self.app.say(f"{member.name} is revoked. Sync with your other staff now.")

        warning = (
            "What this device has seen from it stands. Anything else that it signed is flagged "
            "until staff endorse it, so sync with the others first if you can."
        )
        self.app.open(
            Confirm(self.app, f"Revoke {member.name}", warning, "Revoke for good", revoke)
        )
