"""`tabard roster`: what the app would make of some files, before anyone is at the desk."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.paperwork.directory import Directory, Entry
from app.paperwork.export import csv_text
from app.paperwork.roster import (
    Changes,
    Field,
    Roster,
    RosterFile,
    Row,
    compare,
)
from app.paperwork.roster.columns import named
from app.paperwork.tables.files import MAX_FILE
from app.paperwork.tables.problems import Problem, TableError
from app.paperwork.words import folded
from app.services.games import with_sheets

_FOUND = 20
_CANCELS = {"coming": False, "cancelled": True}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="CSV, xlsx or zip, the oldest first"
    )
    parser.add_argument(
        "--find", metavar="TEXT", help="print only whom the desk finds for this, best first"
    )
    parser.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=HEADING",
        help=f"read a field ({', '.join(Field)}) from this column; FIELD= leaves it out",
    )
    parser.add_argument("--sheet", default="", metavar="NAME", help="read this sheet of a workbook")
    parser.add_argument(
        "--status",
        type=_status,
        action="append",
        default=[],
        metavar="TEXT=MEANING",
        help="say whether an unknown status means coming or cancelled",
    )
    parser.add_argument(
        "--missing",
        choices=_CANCELS,
        default="coming",
        help="what to make of people whom a later file lacks; default: coming",
    )


def roster(options: argparse.Namespace) -> None:
    """Import the files in order as the app would, and print who is then expected."""
    people: dict[str, Row] = {}
    notes, failed = [], False
    answers = dict(options.status)
    for path, read in _rosters(options):
        unknown = read.unknown_statuses
        statuses = {each: answers[folded(each)] for each in unknown if folded(each) in answers}
        changes = compare(read, path.name, people.values(), statuses)
        gone = changes.missing if _CANCELS[options.missing] else []
        people |= {row.id: row for row in (*changes.rows, *changes.to_keep(gone))}
        about = f"{path}: " if len(options.files) > 1 else ""
        notes += [about + note for note in _notes(read, changes, statuses, bool(gone))]
        failed |= any(problem.serious for problem in read.problems)

    rows = list(people.values())
    if options.find is not None:
        rows = [people[id] for id in _directory(rows).find(options.find, _FOUND)]
        notes += [f"{row.player} is found too, but is cancelled." for row in rows if row.cancelled]
    _print([row for row in rows if not row.cancelled])
    for note in notes:
        print(note, file=sys.stderr)
    if failed:
        sys.exit(1)


def _rosters(options: argparse.Namespace) -> Iterator[tuple[Path, Roster]]:
    """A choice of sheet or column is for the files that have it. If none has, that is an error."""
    classes = [name for game in with_sheets().values() for name in game.sheet_rules.classes]
    paths: list[Path] = options.files
    files, headings = [], []
    for path in paths:
        with _reading(path), path.open("rb") as opened:
            files.append(RosterFile(opened.read(MAX_FILE + 1)))
    sheets = [name or "" for name in _where(options.sheet, [file.sheets for file in files])]
    for path, file, sheet in zip(paths, files, sheets, strict=True):
        with _reading(path):
            headings.append(file.headings(sheet))
    columns = {field: _where(name, headings) for field, name in options.column}
    for place, path in enumerate(paths):
        here = {field: names[place] for field, names in columns.items()}
        chosen = {field: name or None for field, name in here.items() if name is not None}
        with _reading(path):
            yield path, files[place].read(classes, chosen, sheets[place])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        hint = " (--column FIELD=HEADING)" if error.headings else ""
        sys.exit(f"tabard: {path}: {error}{hint}")


def _where(name: str, offered: list[tuple[str, ...]]) -> list[str | None]:
    """For each file, the name if it applies there."""
    has = [bool(name) and named(name, names) is not None for names in offered]
    return [name if each or not any(has) else None for each in has]


def _notes(read: Roster, changes: Changes, answered: dict[str, bool], gone: bool) -> Iterator[str]:
    problems = list(read.problems)
    for row in changes.rows:
        if row.cancelled and row.status:
            message = f"Its status is {row.status}, so it is left out."
            problems.append(Problem(row.number, message, serious=False))
    for status, rows in read.unknown_statuses.items():
        if status not in answered:
            message = (
                f"The status “{status}” is unknown, so those who have it are expected. "
                "To say otherwise, use --status TEXT=cancelled."
            )
            problems.append(Problem(rows[0].number, message, serious=False))
    yield from map(str, sorted(problems, key=lambda problem: problem.number))
    in_file = {row.id for row in changes.rows}
    for row in changes.cancelled:
        if row.id not in in_file:
            yield f"The ticket of {row.player} is now someone else's."
    if changes.missing:
        names = ", ".join(row.player for row in changes.missing[:5])
        more = f" and {len(changes.missing) - 5:,} more" if len(changes.missing) > 5 else ""
        outcome = "so cancelled" if gone else "but still expected (see --missing)"
        yield f"Not in this file, {outcome}: {names}{more}."


def _directory(rows: list[Row]) -> Directory[str]:
    return Directory(
        (row.id, Entry(f"{row.player} {row.character}", row.ticket, row.codes, row.cancelled))
        for row in rows
    )


def _print(rows: list[Row]) -> None:
    cells = [(r.player, r.character, r.ticket, r.character_class, r.points) for r in rows]
    table = csv_text([("player", "character", "ticket", "class", "points"), *cells])
    sys.stdout.buffer.write(table.replace("\r\n", "\n").encode())
    sys.stdout.flush()


def _column(text: str) -> tuple[Field, str]:
    field, equals, heading = text.partition("=")
    if not equals or field.lower() not in tuple(Field):
        raise argparse.ArgumentTypeError(f"write FIELD=HEADING, with one of {', '.join(Field)}")
    return Field(field.lower()), heading


def _status(text: str) -> tuple[str, bool]:
    status, _, meaning = text.rpartition("=")
    if not status or meaning.lower() not in _CANCELS:
        raise argparse.ArgumentTypeError("write TEXT=coming or TEXT=cancelled")
    return folded(status), _CANCELS[meaning.lower()]
