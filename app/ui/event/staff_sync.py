"""Two staff devices bringing each other up to date, by codes or by a file."""

from functools import partial

import flet as ft

from app.codes.text import to_text
from app.journal.documents import EVENT, STAFF
from app.release import EDITION
from app.services.character import character_of
from app.services.event import staff_sync
from app.services.event.event import Member
from app.services.event.staff import Staff
from app.services.stream_kinds import is_character
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.event.erasing import erasure_news
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.saving import save_file
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone

_NAMED = 6


def show_sync(app: App, staff: Staff, member: Member) -> None:
    outgoing = staff_sync.code_for(staff, member.key)
    caption = "On that device, tap Scan. Then scan its answer, until one says In step."
    if outgoing.left:
        caption += " There is more than one code holds, so the rest follows in the next round."
    app.open(to.CodeThenScan(outgoing.payload, f"For {member.name}", caption))


def last_met(staff: Staff, member: Member) -> str:
    heard = staff_sync.last_heard(staff, member.key)
    return "Never met" if heard is None else f"Last met {ago(heard, staff.repo.now())}"


class SyncScreen(StaffScreen):
    def title(self) -> str:
        return "Sync with staff"

    def body(self) -> Controls:
        staff = self.staff
        serving = (member for member in staff.event.members.values() if not member.revoked)
        others = [each for each in serving if each.key != staff.key or staff_sync.has_twin(staff)]
        detail = "For any staff device. Nobody else can read it"
        file = kit.item("Save the whole event as a file", self.save, ft.Icons.SAVE_ALT, detail)
        if not others:
            alone = (
                "This device knows of no other staff. If there are some, have one pick "
                f"{staff.member.name} under Sync with staff, and scan its code."
            )
            return [kit.banner(alone), file]
        items = [
            kit.item(
                each.name,
                partial(show_sync, self.app, staff, each),
                ft.Icons.SYNC,
                last_met(staff, each),
            )
            for each in others
        ]
        how = (
            "One of you picks the other here, and the other taps Scan. Only what is new travels, "
            "and it passes on through any chain of devices."
        )
        return [kit.text(how), kit.column(*items, file, spacing=6)]

    def footer(self) -> Controls:
        scanner = to.Scan("Point the camera at the other device's sync code.")
        return [kit.primary("Scan", partial(self.app.open, scanner), ft.Icons.QR_CODE_SCANNER)]

    async def save(self) -> None:
        text = to_text(staff_sync.code_for(self.staff, None, room=None).payload)
        then = "On the other device, tap Scan, then Picture or file."
        await save_file(self.app, f"{self.staff.event.plan.name} sync", "txt", text.encode(), then)


def read_sync(app: App, body: bytes) -> Place:
    try:
        return _SyncPreview(app, staff_sync.read(app.repo, body))
    except staff_sync.Unacquainted as stranger:
        introduction = staff_sync.introduction(stranger.staff)
        caption = f"{stranger} Let it scan this, then scan its answer."
        return to.CodeThenScan(introduction, "Introduce the two", caption)


class _SyncPreview(StaffScreen):
    def __init__(self, app: App, incoming: staff_sync.Incoming) -> None:
        super().__init__(app, incoming.staff)
        self.incoming = incoming

    def title(self) -> str:
        return f"From {self.incoming.sender.name}"

    def body(self) -> Controls:
        incoming = self.incoming
        controls = who_must_update(EDITION, incoming.arrivals)
        if incoming.sender.revoked:
            warning = "That device is revoked. What it signed since will be flagged."
            controls.append(kit.banner(warning, tone=Tone.DANGER))
        if incoming.misaddressed:
            why = "That code was made for another device. Accept, and the next one will fit."
            return [*controls, kit.banner(why)]
        if not incoming.arrivals:
            return [*controls, kit.banner("It brings nothing new.", icon=ft.Icons.CHECK)]
        for arrival in incoming.arrivals:
            if arrival.stream.kind == STAFF:
                controls += erasure_news(self.staff, arrival.after)
        news = self._news()
        return [*controls, kit.card(*news, spacing=4)] if news else controls

    def _news(self) -> Controls:
        arrivals, lines = self.incoming.arrivals, []
        for known, words in ((False, "new character"), (True, "changed character")):
            found = [a for a in arrivals if is_character(a.stream.kind) and bool(a.before) is known]
            if found:
                names = ", ".join(character_of(each.after).sheet.name for each in found[:_NAMED])
                more = "…" if len(found) > _NAMED else ""
                lines += [kit.strong(counted(len(found), words)), kit.small(names + more)]
        for arrival in arrivals:
            if arrival.stream.kind == STAFF:
                lines.append(kit.strong(counted(len(arrival.new), "staff record")))
                lines.append(kit.small("Roster, check-ins, notes and broadcasts"))
        if any(arrival.stream.kind == EVENT for arrival in arrivals):
            lines.append(kit.strong("Changes to the plan or the staff"))
        return lines

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        sender = self.incoming.sender
        await staff_sync.accept(self.incoming)
        self.close()
        if sender.revoked:
            self.app.say(f"Took in what {sender.name} held.")
        elif staff_sync.in_step(self.staff, self.incoming):
            self.app.say(f"In step with {sender.name}.")
        else:
            show_sync(self.app, self.staff, sender)
