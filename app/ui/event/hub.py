"""An event's first staff screen."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.event import inbox, joining, key_backup, medical, pin, sync_peers
from app.services.event.staff import Staff
from app.services.event.staff_records import Presence
from app.ui import kit
from app.ui.app import App
from app.ui.event.broadcast import Broadcasts
from app.ui.event.desk import Desk
from app.ui.event.enrolment import StaffList
from app.ui.event.erasing import confirm_removal, request_banner
from app.ui.event.first_aid import first_aid_button, readers_item
from app.ui.event.importing import pick_roster
from app.ui.event.inbox import InboxScreen
from app.ui.event.key_backup import BackUpKey
from app.ui.event.library import LibraryMenu
from app.ui.event.manage import Manage
from app.ui.event.people import People
from app.ui.event.printing import EventCode
from app.ui.event.referee import RefereeScreen
from app.ui.event.roll_call import roll_call_item
from app.ui.event.staff_screen import StaffScreen, count_tiles
from app.ui.event.staff_sync import SyncScreen
from app.ui.event.submissions import submissions_item
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone


def first_screen(app: App, staff: Staff) -> Screen:
    return EventHub(app, staff) if key_backup.key_is_kept(staff) else BackUpKey(app, staff)


class EventHub(StaffScreen):
    def title(self) -> str:
        return self.staff.event.plan.name

    def subtitle(self) -> str:
        return self.staff.member.name

    def opener(self, screen: Callable[[App, Staff], Screen]) -> Handler:
        return lambda: self.app.open(screen(self.app, self.staff))

    def actions(self) -> Controls:
        return [kit.icon_button("Lock", ft.Icons.LOCK, partial(pin.lock, self.repo))]

    def body(self) -> Controls:
        staff = self.staff
        if staff.member.revoked:
            why = "The organiser has revoked this device. Ask them to enrol it again."
            remove = partial(self.app.open, confirm_removal(self.app, staff))
            return [kit.banner(why, kit.button("Remove the event", remove), tone=Tone.DANGER)]
        main = self._setting_up() if self._unopened else self._running()
        return [*request_banner(self.app, staff), *first_aid_button(self.app, staff), *main]

    def side(self) -> Controls:
        if self.staff.member.revoked:
            return []
        return self._running() if self._unopened else self._setting_up()

    @property
    def _unopened(self) -> bool:
        """Until someone checks in, setting up is what an organiser came for."""
        records = self.staff.records
        return (
            self.staff.organises and not (records.players or records.has_crew) and not self.app.wide
        )

    @property
    def _takes_submissions(self) -> bool:
        records = self.staff.records
        return bool(records.submissions) or (self.staff.organises and not records.players)

    def _running(self) -> Controls:
        staff = self.staff
        flags = inbox.inbox(staff).count
        items = [
            *roll_call_item(self.app, staff),
            kit.item(
                "People", partial(self.people, None), ft.Icons.GROUPS, "Search, notes, lost phones"
            ),
            kit.item(
                "Broadcast", self.opener(Broadcasts), ft.Icons.CAMPAIGN, "One code for a crowd"
            ),
            kit.item("Sync with staff", self.opener(SyncScreen), ft.Icons.SYNC, self._last_sync()),
            kit.item(
                "Flags",
                self.opener(InboxScreen),
                ft.Icons.FLAG,
                f"{counted(flags, 'flag')} to settle" if flags else "Nothing to settle",
                tone=Tone.DANGER if flags else Tone.ACCENT,
            ),
        ]
        return [count_tiles(staff.records, self.people), kit.column(*items, spacing=6)]

    def _last_sync(self) -> str:
        heard = [sync_peers.last_heard(self.staff, key) for key in self.staff.event.members]
        newest = max((time for time in heard if time is not None), default=None)
        return "Not yet" if newest is None else f"Synced {ago(newest, self.repo.now())}"

    def _setting_up(self) -> Controls:
        staff = self.staff
        devices = sum(not member.revoked for member in staff.event.members.values())
        more = (
            "Event rules, cards, exports, erasing" if staff.organises else "Cards, exports, the PIN"
        )
        items = [
            kit.item(
                "Import the roster",
                partial(pick_roster, self),
                ft.Icons.UPLOAD_FILE,
                "CSV, xlsx or zip",
            ),
            kit.item("Staff", self.opener(StaffList), ft.Icons.BADGE, counted(devices, "device")),
            *([readers_item(self.app, staff)] if staff.organises and medical.in_use(staff) else []),
            kit.item(
                "Event code",
                self.opener(EventCode),
                ft.Icons.QR_CODE_2,
                "For players, on screen or as a poster",
            ),
            *([submissions_item(self.app, staff)] if self._takes_submissions else []),
            kit.item(
                "Things and lore",
                self.opener(LibraryMenu),
                ft.Icons.AUTO_STORIES,
                "Catalogue, monsters, handouts",
            ),
            kit.item("More", self.opener(Manage), ft.Icons.MORE_HORIZ, more),
        ]
        return [kit.section("Setting up"), kit.column(*items, spacing=6)]

    def footer(self) -> Controls:
        if self.staff.member.revoked:
            return []
        desk = kit.primary("Desk", self.opener(Desk), ft.Icons.HOW_TO_REG)
        return [
            kit.evenly(desk, kit.primary("Referee", self.opener(RefereeScreen), ft.Icons.SPORTS))
        ]

    async def shown(self) -> None:
        # Rulings follow the device's rules, which another event or Settings may have changed.
        if await joining.resume(self.repo, self.staff.event.plan):
            self.app.say("This device is back on this event's house rules and weapons.")

    def people(self, presence: Presence | None) -> None:
        self.app.open(People(self.app, self.staff, presence))
