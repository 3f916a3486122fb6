"""`tabard roster`: what the app would make of a file, before anyone is at the desk."""

import argparse
import sys
from pathlib import Path

from app.paperwork.export import csv_text
from app.paperwork.roster import Field, RosterError, read_roster
from app.paperwork.roster.tables import MAX_FILE
from app.services.games import with_sheets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV or xlsx")
    parser.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=HEADING",
        help=f"read a field ({', '.join(Field)}) from this column; FIELD= leaves it out",
    )


def roster(options: argparse.Namespace) -> None:
    """Print the expected players in a file as the app would read them, and its problems."""
    with options.file.open("rb") as file:
        data = file.read(MAX_FILE + 1)
    classes = [name for game in with_sheets().values() for name in game.sheet_rules.classes]
    try:
        read = read_roster(data, classes, dict(options.column))
    except RosterError as error:
        hint = " (--column FIELD=HEADING)" if error.headings else ""
        sys.exit(f"tabard: {options.file}: {error}{hint}")
    rows = [(r.player, r.character, r.ticket, r.character_class, r.points) for r in read.rows]
    table = csv_text([("player", "character", "ticket", "class", "points"), *rows])
    sys.stdout.buffer.write(table.replace("\r\n", "\n").encode())
    sys.stdout.flush()
    for problem in read.problems:
        print(problem, file=sys.stderr)
    if any(problem.serious for problem in read.problems):
        sys.exit(1)


def _column(text: str) -> tuple[Field, str | None]:
    field, equals, heading = text.partition("=")
    if not equals or field.lower() not in tuple(Field):
        raise argparse.ArgumentTypeError(f"write FIELD=HEADING, with one of {', '.join(Field)}")
    return Field(field.lower()), heading or None
