"""One person's medical and emergency details, and the button that leads to them."""

from functools import partial

import flet as ft

from app.journal.action import Action
from app.paperwork.roster.column_uses import Use, says_nothing
from app.services import characters, corrections
from app.services.event import columns, identifying, medical, medical_notes
from app.services.event.columns import Whose
from app.services.event.medical_notes import Line, Notes
from app.services.event.staff import Staff
from app.services.event.staff_records import Person
from app.ui import kit
from app.ui.app import App
from app.ui.event import ticks
from app.ui.event.staff_screen import StaffScreen, about, clear_above
from app.ui.event.verdict import remarks
from app.ui.form import Field
from app.ui.kit.typography import Style, words
from app.ui.screen import Controls
from app.ui.shared.history import author
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE

ICON = ft.Icons.MEDICAL_SERVICES
_NAME = "Medical and emergency"
_TITLES = {Use.MEDICAL: "Medical", Use.EMERGENCY: "Emergency contact"}
_LARGE = 100  # characters. A longer line in large type would push the next off the screen


def who_reads(staff: Staff, joined_by: str = "and") -> str:
    *others, last = (member.name for member in medical.readers(staff))
    return f"{', '.join(others)} {joined_by} {last}" if others else last


def medical_action(
    app: App, staff: Staff, person: Person | None, character: bytes = b""
) -> Controls:
    """For a header. It is the same for everyone, since other players see the screen."""
    if not (medical.in_use(staff) and medical.may_read(staff)):
        return []
    page = partial(app.open, MedicalPage(app, staff, person.id if person else b"", character))
    icon = kit.icon(ICON, Tone.DANGER, 24)
    return [kit.tappable(icon, page, name=_NAME, fill=None, edge=None, radius=24)]


def medical_item(app: App, staff: Staff, person: Person) -> Controls:
    """Any staff get it, to add a note or to learn whom to ask."""
    if person.forgotten or not medical.in_use(staff):
        return []
    page = partial(app.open, MedicalPage(app, staff, person.id))
    if medical.may_read(staff):
        return [kit.item(_NAME, page, ICON, tone=Tone.DANGER)]
    return [kit.item(_NAME, page, ft.Icons.LOCK, f"For {who_reads(staff)} to read")]


class MedicalPage(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff, person_id: bytes, character_id: bytes = b"") -> None:
        super().__init__(app, staff)
        self.person_id, self.character_id = person_id, character_id

    @property
    def person(self) -> Person | None:
        records = self.staff.records
        listed = records.people.get(records.kept_as(self.person_id))
        return listed or records.players.get(self.character_id)

    @property
    def whose(self) -> Whose:
        return Whose.of(self.person, self.character_id)

    def title(self) -> str:
        return self.person.name if self.person else "Player unknown"

    def subtitle(self) -> str:
        return about(self.person) if self.person else ""

    def body(self) -> Controls:
        staff = self.staff
        if self.whose.erased:
            return [kit.banner("Their details were erased.", icon=ft.Icons.PERSON_OFF)]
        if not medical.may_read(staff):
            why = f"Ask {who_reads(staff, 'or')}. A note that you add here is for them alone."
            return [kit.banner(why, title="This device cannot read these", icon=ft.Icons.LOCK)]
        notes = medical_notes.read(staff, self.whose)
        certain = self.person and not notes.incomplete  # that there is nothing more
        cards = [self._card(notes, use) for use in _TITLES if notes.of(use) or certain]
        if notes.incomplete:
            why = "They were written before that device knew of this one. Sync with the organiser."
            cards.insert(0, kit.banner(why, title="Some details are missing", tone=Tone.DANGER))
        return cards if self.person else [*self._who_might_it_be(), *cards]

    def _who_might_it_be(self) -> Controls:
        app, staff = self.app, self.staff
        character = characters.find(self.repo, self.character_id)
        name = character.sheet.name if character else ""
        items = [
            kit.item(p.name, partial(app.open, MedicalPage(app, staff, p.id)), None, about(p))
            for p in identifying.possible_players(staff.records, self.character_id, name)
        ]
        advice = "Check their name, and tap it." if items else "Search for them by name, or sync."
        title = f"This device does not know who plays {name or 'that character'}"
        return [kit.banner(advice, title=title, tone=Tone.DANGER), *items]

    def _card(self, notes: Notes, use: Use) -> ft.Control:
        tone = Tone.DANGER if use is Use.MEDICAL and notes.declared else Tone.PLAIN
        icon = kit.icon(ICON if use is Use.MEDICAL else ft.Icons.CALL, tone)
        lines = sorted(notes.of(use), key=lambda line: says_nothing(line.text))
        rows = [self._line(each) for each in lines] or [kit.text("Nothing is recorded. Ask them.")]
        return kit.card(kit.row(icon, kit.strong(_TITLES[use], tone)), *rows, tone=tone, spacing=10)

    def _line(self, line: Line) -> ft.Control:
        large = len(line.text) <= _LARGE and not says_nothing(line.text)
        label = [] if line.column.name == _TITLES[line.column.use] else [line.column.name]
        if line.by:
            label.append(f"{author(line.by)}, {ago(line.by.entry.record.time, self.repo.now())}")
        if line.emptied:
            label.append("a later file left this empty")
        above = [kit.small(said)] if (said := " · ".join(filter(None, label))) else []
        # Not as a heading, whose old-style figures make a phone number hard to read.
        text = words(line.text, Style.TITLE_LARGE) if large else kit.text(line.text)
        lines = kit.column(*above, text, spacing=0)
        if line.by is None:
            return lines
        remove = partial(self.remove, line.by)
        return kit.row(
            kit.grow(lines),
            kit.icon_button(f"Remove the note: {line.text}", ft.Icons.CLOSE, remove),
        )

    def side(self) -> Controls:
        staff, whose = self.staff, self.whose
        checks = [
            v for v in columns.values(staff, whose) if v.column.use is Use.CHECK and v.applies
        ]
        badges = [kit.badge(each.column.name, Tone.GOLD, ft.Icons.INFO) for each in checks]
        return [
            *([kit.wrap(*badges)] if badges else []),
            *remarks(self.app, staff, *whose.subjects),
            *ticks.details(staff, whose),
        ]

    def footer(self) -> Controls:
        add = None if self.whose.erased else lambda: self.app.open(_AddNote(self))
        return [kit.evenly(kit.button("Add a note", add), kit.primary("Done", self.close))]

    async def remove(self, note: Action) -> None:
        undo = await corrections.undo(self.repo, self.staff.records_id, note.id)
        self.app.did("Note removed", self.staff.records_id, undo)


class _AddNote(StaffScreen):
    panel = True

    def __init__(self, below: MedicalPage) -> None:
        super().__init__(below.app, below.staff)
        self.whose, self.use, self.text = below.whose, Field(Use.MEDICAL), Field("")

    def title(self) -> str:
        return "Add a note"

    def body(self) -> Controls:
        return [
            kit.choice("", {Use.MEDICAL: "Medical", Use.EMERGENCY: "Contact"}, self.use, 2),
            clear_above(kit.field("Note", self.text, limit=MAX_NOTE, lines=3, focus=True)),
            kit.small(f"Only {who_reads(self.staff)} can read it."),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Save", partial(self.finish, self.save))]

    async def save(self) -> None:
        action = await medical_notes.add(self.staff, self.whose, self.use.value, self.text.value)
        self.app.did("Noted", self.staff.records_id, action)
