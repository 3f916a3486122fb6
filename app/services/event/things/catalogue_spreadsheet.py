"""The catalogue as rows of a spreadsheet. The words are in `data/event/catalogue.toml`."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from app.paperwork.tables.cells import CellError, Cells, plain
from app.paperwork.words import folded, words
from app.services.event import library
from app.services.event.library_records import CatalogueEntry
from app.services.event.spreadsheets import Row, Spreadsheet
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.services.event.things.catalogue import Key
from app.services.event.things.catalogue_effects import clauses
from rules.core import data_files
from rules.core.effects import EVERY_TEST
from rules.core.fact import MAX_NOTE
from rules.core.things import (
    MAX_LENGTH,
    MAX_MODIFIER,
    MAX_STRENGTH,
    MAX_USES,
    Condition,
    Kind,
    Lasts,
    Thing,
)

SECRET, EFFECT = "Holder's text", "Effect"
_USED = ("Heals", "Damage", "Gives", "Cures")
_DOES = {
    Kind.WEAPON: ("Damage",),
    Kind.ARMOUR: ("Armour",),
    Kind.CONSUMABLE: _USED,
    Kind.ABILITY: (*_USED, "Uses"),
    Kind.CONDITION: ("Modifiers", "Lasts"),
}
# With no Kind, the first of these that a row fills says what it is.
_TELLING = {
    "Modifiers": Kind.CONDITION,
    "Lasts": Kind.CONDITION,
    "Uses": Kind.ABILITY,
    "Heals": Kind.CONSUMABLE,
    "Gives": Kind.CONSUMABLE,
    "Cures": Kind.CONSUMABLE,
    "Damage": Kind.WEAPON,
    "Armour": Kind.ARMOUR,
}
_EMPTY = ("", "0", "00", "000", "no", "n", "false", "none")
_MODIFIER = re.compile(r"([^-+\d]*)([-+]? ?\d{1,3})(?: (?:to|on))?([^-+\d]*)")
_LENGTH = re.compile(r"(?:for )?(\d{1,4}) ?(m|mins?|minutes?|h|hrs?|hours?|rounds?)\.?")
_UNTIMED = {"permanent": Lasts.UNTIL_CURED, "cured": Lasts.UNTIL_CURED, "session": Lasts.SESSION}
_UNTIMED_FILLER = {"for", "the", "until", "till", "end", "of", "rest", "1", "one", "a", "this"}


class _Words(Struct, frozen=True):
    columns: dict[str, list[str]]
    also_read: dict[str, list[str]]
    kinds: dict[str, list[str]]


@cache
def _words() -> _Words:
    return data_files.load("event/catalogue", _Words)


@cache
def _kinds() -> dict[str, Kind]:
    said = ((folded(word), Kind[name]) for name, all in _words().kinds.items() for word in all)
    return {word + plural: kind for word, kind in said for plural in ("", "s")}


def _said_kind(said: str) -> Kind | None:
    """Also by its last word, as in "Light armour". A "Magic item" could be anything."""
    last = "".join(words(said.partition("(")[0])[-1:])
    loosely = _kinds().get(last)
    return _kinds().get(folded(said), None if loosely is Kind.PLAIN else loosely)


def kind_name(kind: Kind) -> str:
    return _words().kinds[kind.name][0]


class CatalogueSpreadsheet(Spreadsheet[CatalogueEntry]):
    title, public = "catalogue", ("Description", EFFECT)

    def __init__(self, staff: Staff, pictures: Collection[str]) -> None:
        self.staff, self.pictures, self.columns = staff, pictures, _words().columns
        self.also_read, self._plan = _words().also_read, staff.event.plan
        self._known: dict[Key, CatalogueEntry] = {}  # with the rows that have been read
        self._read: set[Key] = set()

    def entries(self) -> Sequence[CatalogueEntry]:
        return catalogue.listed(self.staff)

    def row(self, entry: CatalogueEntry) -> Row:
        thing = entry.thing
        own = thing.condition if thing.kind is Kind.CONDITION else None
        return [
            thing.name,
            kind_name(thing.kind),
            thing.icon,
            thing.text,
            entry.secret,
            "yes" if thing.unique else "",
            thing.damage or None,
            "yes" if thing.ranged else "",
            thing.armour or None,
            thing.heals or None,
            thing.uses or None,
            thing.condition.name if thing.condition and not own else "",
            thing.cures,
            "; ".join(f"{test} {amount:+}" for test, amount in own.modifiers) if own else "",
            own.duration if own else "",
        ]

    def examples(self) -> Iterable[Row]:
        poisoned = Condition("Poisoned", ((EVERY_TEST, -1),), Lasts.MINUTES, 10)
        key = Thing("", "Iron key", icon="key", text="Cold, and very old.", unique=True)
        yield self.row(CatalogueEntry("", key, "It opens the crypt."))
        for thing in (
            Thing("", "Gold", Kind.COIN),
            Thing("", "Hunting bow", Kind.WEAPON, "arrow", damage=2, ranged=True),
            Thing("", "Leather coat", Kind.ARMOUR, armour=1),
            Thing("", "Healing draught", Kind.CONSUMABLE, heals=3, cures=poisoned.name),
            Thing("", "Venom bite", Kind.ABILITY, damage=1, uses=2, condition=poisoned),
            Thing("", poisoned.name, Kind.CONDITION, condition=poisoned),
        ):
            yield self.row(CatalogueEntry("", thing))

    def begin(self, rows: Sequence[Cells]) -> Iterable[Cells]:
        self._known = {catalogue.key_of(entry): entry for entry in self.entries()}
        self._read = set()
        return sorted(filter(_is_entry, rows), key=lambda cells: not self._is_condition(cells))

    def _is_condition(self, cells: Cells) -> bool:
        with suppress(CellError):
            return self._kind(cells, cells.line("Name")) is Kind.CONDITION
        return False

    def _kind(self, cells: Cells, name: str) -> Kind:
        if (said := _said_kind(cells.line("Kind"))) is not None:
            return said
        # A ring that says "+1 Strength" is no condition.
        implied = {column for _, column, _ in clauses(cells.text(EFFECT))} - {"Modifiers", "Lasts"}
        filled = [_TELLING[column] for column in _TELLING if _filled(cells, column)]
        filled += [_TELLING[column] for column in _TELLING if column in implied]
        told = filled[0] if filled else None
        kinds = (told,) if told else (Kind.PLAIN, Kind.CONDITION)
        known = (self._known.get(catalogue.key(name, kind)) for kind in kinds)
        was = next((entry.thing.kind for entry in known if entry), Kind.PLAIN)
        # Some columns alone, such as Damage, do not turn a poison into a weapon.
        return told if told and was is Kind.PLAIN else was

    def read(self, cells: Cells) -> CatalogueEntry:
        if not (name := cells.line("Name")):
            raise CellError("It has no name.")
        kind = self._kind(cells, name)
        if (said := cells.line("Kind")) and _said_kind(said) is None:
            cells.notes.append(f"Tabard has no kind “{said}”, so it is read as {kind_name(kind)}.")
        key = catalogue.key(name, kind)
        known = self._known.get(key) or CatalogueEntry(library.new_id(self.staff), Thing("", name))
        was = known.thing
        if was.id and (was.kind is Kind.COIN) != (kind is Kind.COIN):
            raise CellError(f"{was.name} is already there as {kind_name(was.kind)}.")
        cells = self._with_effect(cells, known, kind)
        likely = [word for word in words(name) if word in self.pictures and not was.id]
        thing = replace(
            was,
            name=was.name if was.kind is Kind.COIN else name,  # or it would be other coin
            kind=kind,
            icon=self._picture(cells, likely[-1] if likely else was.icon),
            text=cells.text("Description", was.text),
            unique=cells.yes("Unique", was.unique),
            damage=cells.whole("Damage", 0, MAX_STRENGTH, was.damage),
            ranged=cells.yes("Ranged", was.ranged) or "ranged" in words(said),
            armour=cells.whole("Armour", 0, MAX_STRENGTH, was.armour),
            heals=cells.whole("Heals", 0, MAX_STRENGTH, was.heals),
            uses=cells.whole("Uses", 0, MAX_USES, was.uses),
        )
        if kind is Kind.CONDITION:
            thing = replace(thing, condition=self._own_condition(cells, thing))
        elif kind in (Kind.CONSUMABLE, Kind.ABILITY):
            gives = self._named(cells, "Gives", was.condition)
            cures = self._named(cells, "Cures", Condition(was.cures) if was.cures else None)
            thing = replace(thing, condition=gives, cures=cures.name if cures else "")
        written = CatalogueEntry(known.id, thing, cells.text(SECRET, known.secret))
        entry = catalogue.checked(self._plan, written)
        self._note_unused(cells, entry)
        if key not in self._read:
            self._known[key] = entry
            self._read.add(key)
        return entry

    def _with_effect(self, cells: Cells, known: CatalogueEntry, kind: Kind) -> Cells:
        """Its Effect fills the row's empty columns. If it says any more, it is kept as text."""
        if not _filled(cells, EFFECT):
            return cells
        effect, columns = cells.text(EFFECT), _DOES.get(kind, ())
        told: dict[str, str] = {}
        rest, advice = [], ""
        for clause, column, cell in clauses(effect):
            if column not in columns or not self._is_readable(column, cell):
                rest.append(clause)
                if column in columns and column in ("Gives", "Cures"):
                    advice = f" If {cell[:40]} is a condition, give it a row of its own."
            elif _filled(cells, column) or (column in told and column != "Modifiers"):
                if cell != cells.text(column):
                    rest.append(clause)
            else:
                told[column] = f"{told[column]}; {cell}" if column in told else cell
        if kind is Kind.ABILITY and told and "Uses" not in told and not _filled(cells, "Uses"):
            told, rest = {}, [effect]
            advice = " Say how often it can be used, as in “twice a session”."
        texts = {**dict.fromkeys(columns if told else (), ""), **cells.texts, **told}
        if rest and kind is not Kind.COIN:
            is_open = kind is Kind.CONDITION
            home, was = ("Description", known.thing.text) if is_open else (SECRET, known.secret)
            text = cells.text(home, was)
            texts[home] = text if effect in text else f"{text}\n{effect}"
            kept = f"Tabard cannot apply “{rest[0][:40]}”, so it is kept as {home}."
            cells.notes.append(kept + advice)
        return Cells(cells.number, texts, cells.notes)

    def _is_readable(self, column: str, cell: str) -> bool:
        alone = Cells(0, {column: cell})
        try:
            if column in ("Gives", "Cures"):
                self._named(alone, column, None)
            self._own_condition(alone, Thing("", column))
        except CellError:
            return False
        return True

    def _note_unused(self, cells: Cells, entry: CatalogueEntry) -> None:
        kept = dict(zip(self.columns, self.row(entry), strict=True))
        if unused := [c for c in kept if c != "Picture" and not kept[c] and _filled(cells, c)]:
            kind = kind_name(entry.thing.kind)
            cells.notes.append(f"The kind {kind} has no use for {', '.join(unused)}.")

    def _picture(self, cells: Cells, otherwise: str) -> str:
        picture = cells.line("Picture", otherwise, MAX_NOTE).casefold()
        if picture in (*self.pictures, otherwise, ""):
            return picture
        cells.notes.append(f"Tabard has no picture “{picture[:30]}”. Choose one in the app.")
        return otherwise

    def _named(self, cells: Cells, column: str, was: Condition | None) -> Condition | None:
        name = cells.line(column, was.name if was else "")
        if known := self._known.get(catalogue.key(name, Kind.CONDITION)):
            return known.thing.condition
        if was and name == was.name:
            return was
        if _filled(cells, column):
            raise cells.wrong(column, "No such condition is listed. Give it a row of its own.")
        return None

    def _own_condition(self, cells: Cells, thing: Thing) -> Condition:
        condition = thing.condition or Condition(thing.name)
        if "Modifiers" in cells:
            parts = re.split(r"[;,\n]| and ", plain(cells.text("Modifiers")))
            parts = [part.strip() for part in parts if folded(part) not in _EMPTY]
            modifiers = [self._modifier(cells, part) for part in parts]
            if len(dict(modifiers)) < len(modifiers):
                raise cells.wrong("Modifiers", "Name each test once.")
            condition = replace(condition, modifiers=tuple(modifiers))
        if "Lasts" in cells:
            lasts, length = _lasting(cells)
            condition = replace(condition, lasts=lasts, length=length)
        return condition

    def _modifier(self, cells: Cells, text: str) -> tuple[str, int]:
        tests = catalogue.tests(self._plan)
        if match := _MODIFIER.fullmatch(text):
            amount, begun = int(match[2].replace(" ", "")), folded(match[1] + match[3])
            found = [test for test in tests if folded(test).startswith(begun or folded(EVERY_TEST))]
            if len(found) == 1 and abs(amount) <= MAX_MODIFIER:
                return found[0], amount
        advice = f"Write a test and an amount from -{MAX_MODIFIER} to +{MAX_MODIFIER}, such as"
        raise cells.wrong("Modifiers", f"{advice} “{tests[-1]} -1”. The tests: {', '.join(tests)}.")

    def check(self, entries: Sequence[CatalogueEntry]) -> None:
        before = self.entries()
        catalogue.check_room([*{each.id: each for each in (*before, *entries)}.values()], before)

    async def save(self, entries: Sequence[CatalogueEntry]) -> bytes:
        return await catalogue.save(self.staff, *entries)


def _filled(cells: Cells, column: str) -> bool:
    text = cells.text(column)
    return bool(text) and (not text.isascii() or folded(text) not in _EMPTY)


def _is_entry(cells: Cells) -> bool:
    """Not a row that holds only a word such as "Weapons", above those that follow it."""
    said = [text for text in cells.texts.values() if text.strip()]
    word = folded(said[0]) if len(said) == 1 else ""
    return not (word in _kinds() and (word.endswith("s") or _kinds()[word] is Kind.ARMOUR))


def _lasting(cells: Cells) -> tuple[Lasts, int]:
    text = plain(cells.line("Lasts")).casefold()
    if match := _LENGTH.fullmatch(text):
        length = int(match[1]) * (60 if match[2].startswith("h") else 1)
        if 1 <= length <= MAX_LENGTH:
            return Lasts.ROUNDS if match[2].startswith("r") else Lasts.MINUTES, length
    gist = "".join(word for word in words(text) if word not in _UNTIMED_FILLER)
    if gist in _UNTIMED or not text:
        return _UNTIMED.get(gist, Lasts.UNTIL_CURED), 0
    raise cells.wrong(
        "Lasts",
        f"Write “until cured”, “session”, or up to {MAX_LENGTH} minutes or rounds, as in "
        "“10 minutes”.",
    )
