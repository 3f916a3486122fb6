"""Enrolling a device as staff, from both sides, and revoking one."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.release import FIRST_EDITION
from app.services import payloads
from app.services.errors import Refusal
from app.services.event import enrolment, key_backup, medical
from app.services.event.enrolment import Application
from app.services.event.event import Member
from app.services.event.staff import Staff, staff_roles
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.event.pin import ChoosePin
from app.ui.event.staff_scanner import staff_preview
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.staff_sync import SyncScreen, fetch_the_event, send_the_event
from app.ui.event.sync_file import code_for_older
from app.ui.event.sync_news import last_met
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.event_list import open_event
from app.ui.shared.face_to_face import FaceToFace
from app.ui.shared.panels import AskText, Confirm
from app.ui.shared.people_list import PeopleList
from app.ui.theme import Tone


async def show_application(app: App) -> None:
    app.open(_Apply(app, await enrolment.apply(app.repo)))


class _Apply(Screen):
    awake = public = True

    def __init__(self, app: App, application: Application) -> None:
        super().__init__(app)
        self.check = application.check
        self.codes = FaceToFace(self, self.read)
        self.codes.show(application.payload())

    def title(self) -> str:
        return "Join the staff"

    def running(self) -> Sequence[Running]:
        return self.codes.running()

    def actions(self) -> Controls:
        return self.codes.actions()

    def body(self) -> Controls:
        return self.codes.picture()

    def side(self) -> Controls:
        words = (
            kit.strong("Let the organiser scan this"),
            kit.text(f"Both devices then say {self.check}."),
            kit.small("Then scan their answer."),
        )
        return [*self.codes.camera(*words), self.codes.other_inputs()]

    async def read(self, kind: int, body: bytes) -> None:
        if kind is not CodeKind.ENROLMENT:
            raise Refusal("That is not the organiser's answer. Let them scan this code first.")
        self.app.replace(self, read_enrolment(self.app, body))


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
        self.reads_medical = Field(False)
        taken = {member.name for member in staff.event.members.values()}
        self.suggested = [
            next(name for n in range(1, len(taken) + 1) if (name := f"{role} {n}") not in taken)
            for role in ("Desk", "Referee")
        ]

    def title(self) -> str:
        return "Enrol this device?"

    def body(self) -> Controls:
        warning = (
            "Go on only if the device in front of you says the same. It can then award points."
        )
        return [
            kit.card(kit.figure(self.application.check, big=True), kit.text(warning, centred=True)),
            kit.small("Players see its role beside its awards for good, so use no real name."),
            *self._medical(),
        ]

    def _medical(self) -> Controls:
        switch = kit.switch("It sees medical details", self.reads_medical, hint="For a first-aider")
        return [switch] if medical.in_use(self.staff) else []

    def footer(self) -> Controls:
        if known := self.staff.event.members.get(self.application.key):
            return [kit.primary("Show its code again", partial(self.enrol, known.name))]
        roles = (
            kit.primary(f"Enrol as {role}", partial(self.enrol, role)) for role in self.suggested
        )
        other = AskText(self.app, "Role", "", self.enrol)
        return [*roles, kit.button("Another role", partial(self.app.open, other))]

    async def enrol(self, role: str) -> None:
        answer = await enrolment.enrol(self.staff, self.application, role)
        if self.reads_medical.value:
            await medical.permit(self.staff, self.application.key, True)
        title = f"For {self.staff.event.members[self.application.key].name}"
        if self.application.edition == FIRST_EDITION:
            caption = "Let the new device scan this. Then scan its answer, to send it the event."
            self.app.replace(self, to.CodeThenScan(answer, title, caption))
        else:
            self.app.replace(self, _Enrolled(self.app, self.staff, self.application, answer, title))


class _Enrolled(StaffScreen):
    awake = True

    def __init__(
        self, app: App, staff: Staff, application: Application, answer: bytes, title: str
    ) -> None:
        super().__init__(app, staff)
        self.application, self.code = application, CodeView(app, answer, title)

    def title(self) -> str:
        return self.code.name

    def running(self) -> Sequence[Running]:
        return [self.code]

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        return self.code.captioned("Let the new device scan this. It then asks for a PIN.")

    def footer(self) -> Controls:
        return [kit.primary("Next: send the event", self.send, ft.Icons.SYNC)]

    def send(self) -> None:
        app, staff = self.app, self.staff
        is_new = enrolment.is_new(staff, self.application)
        key = self.application.key
        app.replace(self, send_the_event(app, staff, key) if is_new else SyncScreen(app, staff))


def read_enrolment(app: App, body: bytes) -> Screen:
    """Choosing the PIN accepts it."""
    offer = enrolment.read_offer(app.repo, body)
    event = offer.event

    async def join(pin: str) -> None:
        staff = await enrolment.accept(app.repo, offer, pin)
        open_event(app, staff)
        if offer.edition == FIRST_EDITION:
            app.open(code_for_older(staff, event.members[event.organiser]))
        else:
            app.open(fetch_the_event(app, staff, body))
        if former and not former.revoked:
            app.say(
                f"This device was {former.name}, which stays on the staff list. Do not revoke "
                "that: the cards that it printed would stop working."
            )

    held = (each for each in staff_roles(app.repo) if each.event_id == event.id)
    former = next((event.members.get(each.key) for each in held), None)
    return ChoosePin(app, event.plan.name, join, news=f"This device will be {offer.member.name}.")


class StaffList(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList("Search by role")

    def title(self) -> str:
        return "Staff"

    def body(self) -> Controls:
        members = list(self.staff.event.members.values())
        how = "On a new device: Run an event, Join the staff. The organiser scans its code."
        return [*self.list.draw(members, lambda each: each.name, self._row), kit.small(how)]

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
        def scanned(kind: int, body: bytes) -> Place:
            if kind is CodeKind.APPLICATION:
                return read_application(self.app, body, self.staff)
            return staff_preview(self.app, self.staff, kind, body)

        prompt = "On the new device: Run an event, Join the staff. Scan that code."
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
