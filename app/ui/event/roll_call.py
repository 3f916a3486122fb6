"""The roll call: ticking people off by a scan or by name, and who is left."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial

import flet as ft

from app.journal.action import Action
from app.paperwork.pages import RollLine, roll_page
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event import identifying, roll_call
from app.services.event.roll_call import RollCall, Sighting, Tally, time_of
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.services.event.visits import Visit
from app.ui import kit, theme
from app.ui.app import App
from app.ui.event.medical_page import medical_action
from app.ui.event.person import PersonScreen
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen, about, presence_words
from app.ui.event.staff_sync import SyncScreen
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Running
from app.ui.shared.history import author
from app.ui.shared.people_list import PeopleList
from app.ui.shared.saving import save_page
from app.ui.shared.words import ago
from app.ui.theme import Tone

_ICON = ft.Icons.FACT_CHECK
_EARLIER = 5


def roll_call_item(app: App, staff: Staff) -> Controls:
    """Nothing until someone is on site."""
    if call := next(iter(roll_call.under_way(staff)), None):
        detail = f"Under way: {len(roll_call.tally(staff, call).missing):,} missing"
        carry_on = partial(_open, app, staff, call.ids[0])
        return [kit.item("Roll call", carry_on, _ICON, detail, tone=Tone.DANGER)]
    if not (staff.records.counts[Presence.IN] or staff.records.safety.calls):
        return []
    detail, tone = "Who is on site", Tone.ACCENT
    last = next(iter(roll_call.calls(staff)), None)
    # A search for the missing can go on for long with no tick.
    if last and not last.ended and (missing := roll_call.tally(staff, last).missing):
        detail, tone = f"The last was not ended: {len(missing):,} missing", Tone.DANGER
    return [kit.item("Roll call", lambda: app.open(_Begin(app, staff)), _ICON, detail, tone=tone)]


def _open(app: App, staff: Staff, call_id: bytes) -> None:
    app.open(RollCallScreen(app, staff, call_id))


def _clock(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%a %H:%M}"


def _begun(call: RollCall) -> str:
    return f"Begun {_clock(call.began)} by {', '.join(dict.fromkeys(map(author, call.starts)))}"


def _by(action: Action) -> str:
    return f"{author(action)}, {_clock(time_of(action))}"


def _who(person: Person) -> str:
    away = "" if person.presence is Presence.IN else presence_words(person)
    return " · ".join(filter(None, (about(person), away)))


def _last_seen(staff: Staff, person: Person, since: float) -> list[str]:
    seen = roll_call.last_seen(staff, person)
    notes = roll_call.notes_since(staff, person, since)
    return [*([_sighting(seen)] if seen else []), *notes]


def _sighting(seen: Sighting) -> str:
    return f"Last seen {_clock(time_of(seen.action))} by {author(seen.action)}: {seen.what.lower()}"


async def _print(app: App, staff: Staff, call: RollCall | None) -> None:
    now, event = app.repo.now(), staff.event.plan.name
    tally = roll_call.tally(staff, call) if call else Tally(roll_call.on_site(staff), {}, {}, {})
    missing = [
        RollLine(p.name, about(p), ". ".join(_last_seen(staff, p, call.began if call else now)))
        for p in tally.missing
    ]
    present = [RollLine(p.name, about(p), _by(ticks[0])) for p, ticks in tally.present.items()]
    present += [RollLine(tally.names[id], "", _by(t[0])) for id, t in tally.strangers.items()]
    for lines in (missing, present):
        lines.sort(key=lambda line: folded(line.name))
    known = f"As {staff.member.name} knew it on {datetime.fromtimestamp(now):%Y-%m-%d at %H:%M}."
    page = roll_page(
        event, f"{_begun(call)}. {known}" if call else known, missing, present if call else None
    )
    await save_page(app, f"{event} roll call", page)


class _Begin(StaffScreen):
    def title(self) -> str:
        return "Roll call"

    def body(self) -> Controls:
        count = self.staff.records.counts[Presence.IN]
        how = "Begin it on every device that helps. Their ticks join up when they sync."
        calls = [self._earlier(call) for call in roll_call.calls(self.staff)[:_EARLIER]]
        return [
            kit.card(
                kit.figure(f"{count:,}", big=True),
                kit.small("on site, as far as this device knows", centred=True),
                spacing=0,
            ),
            kit.text(how),
            kit.button(
                "Print the list", partial(_print, self.app, self.staff, None), ft.Icons.PRINT
            ),
            *([kit.section("Earlier"), kit.column(*calls, spacing=6)] if calls else []),
        ]

    def _earlier(self, call: RollCall) -> ft.Control:
        state = f"{roll_call.tally(self.staff, call).accounted:,} accounted for"
        reopen = partial(self._go_to, call.ids[0])
        return kit.item(_begun(call), reopen, None, state if call.ended else f"{state}, not ended")

    def footer(self) -> Controls:
        return [kit.primary("Begin a roll call", self.begin, _ICON)]

    async def begin(self) -> None:
        # One that a sync has brought meanwhile is the one that the others are ticking.
        call = next(iter(roll_call.under_way(self.staff)), None)
        self._go_to(call.ids[0] if call else await roll_call.begin(self.staff))

    def _go_to(self, call_id: bytes) -> None:
        self.app.replace(self, RollCallScreen(self.app, self.staff, call_id))


class RollCallScreen(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff, call_id: bytes) -> None:
        super().__init__(app, staff)
        self.call_id, self.shows_missing, self.list = call_id, Field(True), PeopleList()
        self._scanned = b""
        self._last: Person | None = None  # whom a scan or a tap last found
        self._order = cache(folded)
        self.scanner = StaffScanner(
            self, self.scanned, self.found, self._last_is_ticked, take=identifying.scanned
        )
        self.on_key = self.scanner.on_key

    @property
    def call(self) -> RollCall:
        if call := roll_call.find(self.staff, self.call_id):
            return call
        raise Refusal("That roll call was undone. Begin another.")

    def running(self) -> Sequence[Running]:
        return [self.scanner.inputs.camera]

    def title(self) -> str:
        return "Roll call"

    def subtitle(self) -> str:
        return _begun(self.call)

    def actions(self) -> Controls:
        last = medical_action(self.app, self.staff, self._last) if self._last else []
        return [*last, kit.icon_button("Print", ft.Icons.PRINT, self.print)]

    def body(self) -> Controls:
        call = self.call
        tally = roll_call.tally(self.staff, call)
        top = [*self._notices(call), self._tiles(tally)]
        return [*top, *([] if self.app.wide else self._finding(130)), *self._people(call, tally)]

    def side(self) -> Controls:
        return [*(self._finding(300) if self.app.wide else []), self.scanner.inputs.other_inputs()]

    def _finding(self, height: float) -> Controls:
        return [
            self.scanner.search(self._found_line),
            kit.column(*self.scanner.inputs.viewfinder(height)),
        ]

    def _found_line(self, person: Person, pick: Handler) -> ft.Control:
        ticked = bool(roll_call.ticks_of(self.staff, self.call, person.id))
        return self._line(person.name, [_who(person)], ticked, pick, person)

    def _notices(self, call: RollCall) -> Controls:
        notices = [kit.small(f"Ended: {_by(call.ended)}", centred=True)] if call.ended else []
        for other in roll_call.under_way(self.staff):
            if other.ids != call.ids:
                buttons = [kit.button("Go to it", partial(self.go_to, other))]
                if roll_call.may_join(self.staff, call, other):
                    buttons.append(kit.button("Count as one", partial(self.join, other)))
                title = "Another roll call is under way"
                notices.append(kit.banner(_begun(other), kit.evenly(*buttons), title=title))
        return notices

    def _tiles(self, tally: Tally) -> ft.Control:
        missing = len(tally.missing)
        return kit.evenly(
            self._tile("Missing", missing, Tone.DANGER if missing else Tone.GOOD, True),
            self._tile("Accounted for", tally.accounted, Tone.GOOD, False),
            spacing=6,
        )

    def _tile(self, label: str, count: int, tone: Tone, missing: bool) -> ft.Control:
        chosen = self.shows_missing.value == missing
        face = (kit.figure(f"{count:,}", tone, big=True), kit.small(label, centred=True))
        return kit.tappable(
            kit.column(*face, spacing=0),
            self.shows_missing.to(missing),
            name=f"{label} {count}",
            fill=(tone if chosen else Tone.PLAIN).soft,
            edge=tone.strong if chosen else theme.LINE,
            padding=ft.Padding(2, 2, 2, 6),
            selected=chosen,
        )

    def _people(self, call: RollCall, tally: Tally) -> Controls:
        if not self.shows_missing.value:
            lines = [(p.name, p, ticks) for p, ticks in tally.present.items()]
            both = [*lines, *((tally.names[id], None, t) for id, t in tally.strangers.items())]
            both.sort(key=lambda line: -time_of(line[2][0]))
            return [self.list.page(both, lambda line: self._present(*line))]
        if not tally.missing:
            why = "Sync with each desk, in case it has let in someone else."
            title, icon = "Everyone is accounted for", ft.Icons.CHECK_CIRCLE
            return [kit.banner(why, title=title, tone=Tone.GOOD, icon=icon)]
        missing = sorted(tally.missing, key=lambda person: self._order(person.name))
        return [self.list.page(missing, partial(self._missing, call))]

    def _missing(self, call: RollCall, person: Person) -> ft.Control:
        lines = [about(person), *_last_seen(self.staff, person, call.began)]
        return self._line(person.name, lines, False, partial(self.found, person), person)

    def _present(self, name: str, person: Person | None, ticks: list[Action]) -> ft.Control:
        who = _who(person) if person else "A character whose player this device does not know"
        return self._line(
            name, [who, _by(ticks[0])], True, partial(self.untick, name, ticks), person
        )

    def _line(
        self, name: str, lines: list[str], ticked: bool, on_tap: Handler, person: Person | None
    ) -> ft.Control:
        box = ft.Icons.CHECK_BOX if ticked else ft.Icons.CHECK_BOX_OUTLINE_BLANK
        words = kit.column(kit.strong(name), *map(kit.small, filter(None, lines)), spacing=0)
        face = kit.row(kit.icon(box, Tone.GOOD if ticked else Tone.PLAIN, 28), kit.grow(words))
        parts = [kit.grow(kit.tappable(face, on_tap, padding=8, selected=ticked))]
        if person:
            page = partial(self.app.open, PersonScreen(self.app, self.staff, person.id))
            parts.append(kit.icon_button(f"About {name}", ft.Icons.CHEVRON_RIGHT, page))
        return kit.row(*parts, spacing=0)

    def footer(self) -> Controls:
        app, staff = self.app, self.staff
        sync = kit.primary("Sync", lambda: app.open(SyncScreen(app, staff)), ft.Icons.SYNC)
        last = kit.button("Done", self.close) if self.call.ended else kit.button("End", self.end)
        return [kit.evenly(last, sync)]

    def _last_is_ticked(self) -> bool:
        return bool(roll_call.ticks_of(self.staff, self.call, self._scanned))

    async def scanned(self, visit: Visit) -> None:
        self._scanned, self._last = visit.character_id, None
        if player := self.staff.records.players.get(visit.character_id):
            await self.found(player)
        elif visit.shown:
            await self._tick(visit.character_id, visit.shown.name, visit.shown.name)

    async def found(self, person: Person) -> None:
        self._last = person
        await self._tick(person.id, person.name)

    async def _tick(self, subject: bytes, name: str, character: str = "") -> None:
        if ticks := roll_call.ticks_of(self.staff, self.call, subject):
            self.app.say(f"{name} was ticked off {ago(time_of(ticks[0]), self.repo.now())}.")
            return
        action = await roll_call.tick(self.staff, self.call, subject, character)
        self.app.did(f"{name} is here", self.staff.records_id, action)

    async def untick(self, name: str, ticks: list[Action]) -> None:
        action = await roll_call.untick(self.staff, ticks)
        self.app.did(f"Took back the tick for {name}", self.staff.records_id, action)

    def go_to(self, other: RollCall) -> None:
        self.call_id = other.ids[0]

    async def join(self, other: RollCall) -> None:
        action = await roll_call.join(self.staff, self.call, other)
        self.app.did("The two count as one", self.staff.records_id, action)

    async def print(self) -> None:
        await _print(self.app, self.staff, self.call)

    async def end(self) -> None:
        call = self.call
        missing = len(roll_call.tally(self.staff, call).missing)
        action = await roll_call.end(self.staff, call)
        left = f", with {missing:,} missing" if missing else ""
        self.app.did(f"Roll call ended{left}", self.staff.records_id, action)
