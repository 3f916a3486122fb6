"""Entries of the library as a spreadsheet: what a file would change, and an export."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Generic, TypeVar

from app.paperwork.tables.cells import CellError, Cells
from app.paperwork.tables.lists import Columns, ListFile, Listing
from app.paperwork.tables.problems import Problem
from app.services.errors import Refusal
from app.services.event.library_records import LibraryEntry
from rules.core.errors import RuleError

E = TypeVar("E", bound=LibraryEntry)
Row = Sequence[str | int | None]


class Spreadsheet(ABC, Generic[E]):
    """How one kind of entry is written as a row, and read back."""

    title: str  # such as "catalogue"
    columns: Columns  # in the order of `row`, with the names first
    also_read: Columns = MappingProxyType({})  # other ways to say the same, which no export has
    public: Collection[str] = ()  # the columns of text that players may read

    def open(self, content: bytes) -> ListFile:
        return ListFile(content, {**self.columns, **self.also_read}, self.public)

    @abstractmethod
    def entries(self) -> Sequence[E]:
        """Those that the event has now."""

    @abstractmethod
    def row(self, entry: E) -> Row: ...

    def examples(self) -> Iterable[Row]:
        """For the template."""
        return ()

    def begin(self, rows: Sequence[Cells]) -> Iterable[Cells]:
        """Before each reading. Gives the rows to read, each after any that it refers to."""
        return rows

    @abstractmethod
    def read(self, cells: Cells) -> E:
        """As it would be saved, with the id of any entry or earlier row that has its name.

        A `CellError` or a refusal leaves out the row.
        """

    def check(self, entries: Sequence[E]) -> None:
        """Refuse to save all of these, if they would pass a limit."""

    @abstractmethod
    async def save(self, entries: Sequence[E]) -> bytes:
        """In one action of the staff records, whose id it gives."""

    def exported(self) -> list[Row]:
        return [list(self.columns), *map(self.row, self.entries())]

    def template(self) -> list[Row]:
        return [list(self.columns), *self.examples()]


@dataclass(frozen=True)
class Changes(Generic[E]):
    """An import adds and changes entries, and never removes one."""

    new: list[E] = field(default_factory=list)
    changed: list[tuple[E, E]] = field(default_factory=list)  # as it is, and as it would be
    same: list[E] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def to_save(self) -> list[E]:
        return [*self.new, *(after for _, after in self.changed)]


def compare(spreadsheet: Spreadsheet[E], listing: Listing) -> Changes[E]:
    known = {entry.id: entry for entry in spreadsheet.entries()}
    changes, read = Changes[E](problems=[*listing.problems]), dict[str, tuple[int, E]]()
    for cells in spreadsheet.begin(listing.rows):
        try:
            entry = spreadsheet.read(cells)
        except (CellError, Refusal, RuleError) as error:
            changes.problems.append(Problem(cells.number, f"{error} The row is left out."))
            continue
        first, earlier = read.setdefault(entry.id, (cells.number, entry))
        if first != cells.number:
            how = "repeats" if entry == earlier else "has the same name as"
            why = f"It {how} row {first}, so it is left out."
            changes.problems.append(Problem(cells.number, why, serious=entry != earlier))
            continue
        changes.problems.extend(Problem(cells.number, note, serious=False) for note in cells.notes)
        if entry.id not in known:
            changes.new.append(entry)
        elif entry == known[entry.id]:
            changes.same.append(entry)
        else:
            changes.changed.append((known[entry.id], entry))
    changes.problems.sort(key=lambda problem: (not problem.serious, problem.number))
    return changes
