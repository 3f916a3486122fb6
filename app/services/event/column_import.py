"""What an import does with a roster's other columns: a choice for each, and the cells to keep."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from textwrap import shorten

from msgspec import structs

from app.journal.feed import SHORT, digest
from app.journal.stream import Draft
from app.paperwork.roster import Roster, Row, column_uses
from app.paperwork.roster.column_uses import Use, answer
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event import columns, medical, people
from app.services.event.columns import DONE, DUE
from app.services.event.medical import Keys
from app.services.event.safety_records import Column, Filled, Mapped, SafetyRecords
from app.services.event.staff import Staff
from app.services.transaction import Transaction
from rules.core.fact import MAX_NAME, checked_name

Texts = dict[bytes, str]  # by column


@dataclass(frozen=True)
class Choice:
    column: Column | None = None  # None leaves the heading out
    lenient: bool = False  # any answer but a no is a tick

    @property
    def use(self) -> Use | None:
        return self.column.use if self.column else None

    def stored(self, cell: str) -> str:
        """An answer that is not understood leaves something outstanding, unless `lenient`."""
        if self.use is Use.TICK:
            return DONE if answer(cell) or (self.lenient and answer(cell) is None) else ""
        if self.use is Use.CHECK:
            return "" if answer(cell) is False else DUE
        return cell


def _hashed(heading: str) -> bytes:
    return digest("tabard.heading", (folded(heading) or heading).encode())[:SHORT]


def _name_for(heading: str) -> str:
    short = shorten(heading, MAX_NAME, placeholder="…")
    return heading[:MAX_NAME] if short == "…" else short


def _cells(row: Row) -> Iterator[tuple[str, str]]:
    """A shop may ask about allergies on the add-on for meals."""
    return (pair for each in (row, *row.add_ons) for pair in each.other)


class KeptColumns:
    """It starts from what was chosen at earlier imports, and else from how each column looks."""

    def __init__(self, staff: Staff, roster: Roster, before: "KeptColumns | None" = None) -> None:
        """`before` has the choices that were made before this file was read again."""
        self._staff, self._rows = staff, roster.rows
        self.answers: dict[str, Counter[str]] = {heading: Counter() for heading in roster.other}
        for row in roster.rows:
            for heading, cell in row.other if row.cancelled else _cells(row):
                self.answers[heading][cell] += 1
        looks = column_uses.sensitive(roster.headings, self.answers)
        self.sensitive = {heading: use for heading, use in looks.items() if heading in roster.other}
        self.choices: dict[str, Choice] = {}
        for heading in roster.other:
            self.choices[heading] = self._suggested(heading)
        self._suggestions = dict(self.choices)
        # Ticks that this file has no column for.
        self.done_by_all: set[bytes] = before.done_by_all if before else set()
        for heading, choice in before.choices.items() if before else ():
            if before and before.answers[heading] == self.answers.get(heading):
                self.choices[heading] = choice

    def _suggested(self, heading: str) -> Choice:
        safety, looks = self._staff.records.safety, self.sensitive.get(heading)
        if earlier := safety.headings.get(_hashed(heading)):
            column = safety.columns.get(earlier.column)
            if column is None or column.hidden:
                return Choice()
            if column.use.sealed or earlier.warned or not looks:
                return Choice(column, earlier.lenient)
        if looks:
            return Choice(self._column_for(heading, looks))
        tick = column_uses.usual_tick(heading)
        use = column_uses.tick_use(heading, self.answers[heading])
        for column in self.known:
            alike = column.use is use and column_uses.usual_tick(column.name) == tick
            if alike or folded(column.name) == folded(heading):
                return Choice(column)
        return Choice(self._column_for(heading, use) if use else None)

    @property
    def known(self) -> list[Column]:
        """The event's columns, and those that this file adds."""
        chosen = (each.column for each in self.choices.values() if each.column)
        return [*{each.id: each for each in (*columns.kept(self._staff), *chosen)}.values()]

    @property
    def lacking(self) -> list[Column]:
        """The event's ticks that this file says nothing of."""
        here = {each.column.id for each in self.choices.values() if each.column}
        return [each for each in self.known if each.use is Use.TICK and each.id not in here]

    def _column_for(self, heading: str, use: Use) -> Column:
        safety, name = self._staff.records.safety, _name_for(heading)
        mapped = safety.headings.get(_hashed(heading))
        for column in columns.kept(self._staff):
            if (mapped and mapped.column == column.id) or column.name == name == heading:
                if column.use is use:
                    return column
                if use.sealed and not column.use.ticked:  # its open cells are sealed too
                    return structs.replace(column, use=use)
        return structs.replace(columns.new_column(heading, use, safety.columns), name=name)

    def is_guarded(self, heading: str, use: Use | None) -> bool:
        """Whether that would show all staff what looks medical, or was sealed so far."""
        earlier, now = self._suggestions[heading].use, self.choices[heading].use
        secret = heading in self.sensitive or (earlier is not None and earlier.sealed)
        in_the_open = now is not None and not now.sealed
        return secret and not in_the_open and use is not None and not use.sealed

    def choose(self, heading: str, use: Use | Column | None) -> None:
        """A column is one that it is to be kept in, as when two shops head it differently."""
        column = self._column_for(heading, use) if isinstance(use, Use) else use
        if column and self.is_guarded(heading, column.use) and not self._staff.organises:
            raise Refusal("It looks medical, so only the organiser can show it to all staff.")
        self.choices[heading] = replace(self.choices[heading], column=column)

    def set_lenient(self, heading: str, lenient: bool) -> None:
        self.choices[heading] = replace(self.choices[heading], lenient=lenient)

    def has_odd_answers(self, heading: str) -> bool:
        return None in map(answer, self.answers[heading])

    def outstanding(self, heading: str) -> tuple[int, int]:
        """For how many of those who are coming, and out of how many."""
        choice, coming = self.choices[heading], [row for row in self._rows if not row.cancelled]
        said = sum(any(_said(row, {heading: choice}).values()) for row in coming)
        return len(coming) - said if choice.use is Use.TICK else said, len(coming)

    def rename(self, column: Column, name: str) -> None:
        renamed = structs.replace(column, name=checked_name(name, "column"))
        for heading, choice in self.choices.items():
            if choice.column == column:
                self.choices[heading] = replace(choice, column=renamed)

    def declarations(self) -> list[Column | Mapped]:
        """What the staff stream has yet to hear of these choices."""
        safety = self._staff.records.safety
        facts: dict[Column | Mapped, None] = {}
        used = {each.column.id for each in self.choices.values() if each.column}
        for heading, choice in self.choices.items():
            column, id = choice.column, _hashed(heading)
            if column is None and self._suggestions[heading].column is None:
                continue
            if column and safety.columns.get(column.id) != column:
                facts[column] = None
            warned = bool(column and heading in self.sensitive and not column.use.sealed)
            mapped = Mapped(id, column.id if column else b"", choice.lenient, warned)
            if (earlier := safety.headings.get(id)) != mapped:
                facts[mapped] = None
            # A tick that no heading feeds any longer would be outstanding for everyone.
            replaced = safety.columns.get(earlier.column) if earlier and column else None
            feeds = [h for h in safety.headings.values() if replaced and h.column == replaced.id]
            if replaced and replaced.id not in used and len(feeds) == 1 and not replaced.use.sealed:
                facts[structs.replace(replaced, hidden=True)] = None
        return list(facts)

    def news(self, rows: Iterable[Row]) -> Iterator[tuple[bytes, Texts, Texts]]:
        """Each person whose cells may have changed, with the open ones and the sealed ones."""
        staff = self._staff
        kept = {heading: each for heading, each in self.choices.items() if each.column}
        all_done = {each.id: DONE for each in self.lacking if each.id in self.done_by_all}
        if not (kept or all_done):
            return
        safety, records, keys = staff.records.safety, staff.records, Keys.of(staff)
        sealed_ids = {each.id for each in self.known if each.use.sealed}
        for row in rows:
            id = people.person_id(staff, row.id.encode())
            person = records.people.get(records.kept_as(id))
            if row.cancelled and not (person and person.moved):
                continue  # nothing more is kept about someone who is not coming
            said = _said(row, kept) | all_done
            before, before_sealed = _last_imported(safety, keys, id)
            plain = {c: t for c, t in said.items() if c not in sealed_ids}
            plain = {c: t for c, t in plain.items() if t != before.get(c, "")}
            # Everyone gets a box, so that having one says nothing about them.
            sealed = {c: t for c, t in said.items() if c in sealed_ids}
            if sealed.items() <= before_sealed.items():
                sealed = {}
            if plain or sealed:
                yield id, plain, sealed

    def drafts(self, transaction: Transaction, rows: Iterable[Row]) -> list[Draft]:
        writer = medical.Writer(self._staff, transaction)
        for id, plain, sealed in self.news(rows):
            writer.fill(Filled(id), plain, sealed)
        facts = self.declarations()
        return [*([transaction.draft(facts)] if facts else []), *writer.drafts]


def _said(row: Row, kept: dict[str, Choice]) -> Texts:
    found: dict[bytes, dict[str, None]] = {c.column.id: {} for c in kept.values() if c.column}
    own = dict(row.other)
    for heading, cell in _cells(row):
        choice = kept.get(heading)
        if choice and choice.column:
            # A meal that is paid for does not make its ticket so.
            text = choice.stored(own.get(heading, cell) if choice.use is Use.TICK else cell)
            found[choice.column.id][text] = None
    return {id: "; ".join(filter(None, texts)) for id, texts in found.items()}


def _last_imported(safety: SafetyRecords, keys: Keys, id: bytes) -> tuple[Texts, Texts]:
    """A device that cannot read the sealed cells knows none of them, and so writes them again."""
    plain: Texts = {}
    sealed: Texts = {}
    for _, filled, cells in safety.fills.get(id, ()):
        if not filled.by_hand:
            opened = keys.open(cells)
            plain, sealed = plain | cells.plain, {} if opened is None else sealed | opened
    return plain, sealed
