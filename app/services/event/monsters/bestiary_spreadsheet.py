"""The bestiary as rows of a spreadsheet. The columns of the numbers are the game's own."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from app.paperwork.tables.cells import CellError, Cells, plain
from app.services.event.library_records import BestiaryEntry
from app.services.event.monsters import bestiary
from app.services.event.monsters.bestiary import Profile
from app.services.event.spreadsheets import Row, Spreadsheet
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from rules.core.monsters import MAX_BRIEFING, MAX_LOOT, either, joined, split
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing

_NAME = ("monster", "monster name", "monsters", "creature", "creature name", "npc", "names")
_BRIEFING = (
    *("brief", "crew briefing", "crew brief", "crew notes", "roleplay notes", "rp notes"),
    *("roleplay", "how to play", "behaviour", "behavior", "description", "notes", "text"),
)
_DICE = re.compile(r"\b\d*d\d+\b|\d ?[-–] ?\d", re.IGNORECASE)
_LOOT = ("drops", "treasure", "carries", "items", "things")
_AMOUNT = r"(?P<amount>\d{1,3}(?:,\d{3})+|\d{1,9})"
_LOTS = (
    re.compile(rf"{_AMOUNT}(?: ?[x×*] | ?[×*]| )(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)(?: ?[×*] ?| x ?|:? | ?\(x?){_AMOUNT}\)?", re.IGNORECASE),
)


class BestiarySpreadsheet(Spreadsheet[BestiaryEntry]):
    title = "bestiary"

    def __init__(self, staff: Staff) -> None:
        self.staff, self._plan = staff, staff.event.plan
        self.columns = {
            "Name": _NAME,
            **self._plan.rules.monster.columns,
            "Abilities": ("ability", "powers", "skills"),
            "Loot": _LOOT,
            "Briefing": _BRIEFING,
        }
        self.also_read = self._plan.rules.monster.also_read
        self._known: dict[str, Profile] = {}
        self._weapons: list[Thing] = []
        self._things: dict[str, Thing] = {}

    def entries(self) -> Sequence[BestiaryEntry]:
        return [bestiary.entry_of(self.staff, each) for each in bestiary.listed(self.staff)]

    def row(self, entry: BestiaryEntry) -> Row:
        monster = bestiary.profile_of(self.staff, entry).monster
        carried = (_cell(monster.abilities), _cell(monster.lootable))
        return [monster.name, *monster.row(), *carried, entry.briefing]

    def examples(self) -> Iterable[Row]:
        coin = [Lot(entry.thing, 3) for entry in catalogue.listed(self.staff, Kind.COIN)]
        ghoul = self._plan.rules.monster("example", "Ghoul", tuple(coin[:1]))
        yield self.row(
            bestiary.entry_of(self.staff, Profile(ghoul, "Shamble, and flee from fire."))
        )

    def begin(self, rows: Sequence[Cells]) -> Iterable[Cells]:
        self._known = {bestiary.key(each.name): each for each in bestiary.listed(self.staff)}
        held = catalogue.listed(self.staff, *catalogue.HELD)
        self._things = {bestiary.key(entry.thing.name): entry.thing for entry in held}
        self._weapons = [entry.thing for entry in held if entry.thing.kind is Kind.WEAPON]
        return rows

    def read(self, cells: Cells) -> BestiaryEntry:
        if not (name := cells.line("Name")):
            raise CellError("It has no name.")
        was = self._known.setdefault(bestiary.key(name), bestiary.blank(self.staff))
        monster = was.monster.read(cells, self._plan.weapons, self._weapons)
        loot = (
            *self._lots(cells, "Abilities", monster.abilities),
            *self._lots(cells, "Loot", monster.lootable),
        )
        briefing = cells.text("Briefing", was.briefing, MAX_BRIEFING)
        read = bestiary.checked(Profile(replace(monster, name=name, loot=loot), briefing))
        return bestiary.entry_of(self.staff, read)

    def _lots(self, cells: Cells, column: str, was: Sequence[Lot]) -> Sequence[Lot]:
        listed = split(cells, column, _cell(was), MAX_LOOT)
        if listed is None:
            return was
        return [lot for item in listed for lot in self._item(cells, column, item)]

    def _item(self, cells: Cells, column: str, item: str) -> list[Lot]:
        try:
            return [self._lot(cells, column, item)]
        except CellError:
            if " or " in item:  # that is a choice, and a monster drops all that it has
                raise
            return [self._lot(cells, column, each) for each in either(item)]

    def _lot(self, cells: Cells, column: str, text: str) -> Lot:
        """As in "Iron key", "3 Gold", "2 Healing draughts" or "Healing draught x2"."""
        matches = filter(None, (pattern.fullmatch(text) for pattern in _LOTS))
        readings = [(text, "1"), *((match["name"], match["amount"]) for match in matches)]
        for name, digits in readings:
            key, amount = bestiary.key(name), int(plain(digits).replace(",", ""))
            if thing := self._things.get(key) or self._things.get(key.removesuffix("s")):
                if not 1 <= amount <= MAX_AMOUNT:
                    raise cells.wrong(column, f"An amount runs from 1 to {MAX_AMOUNT:,}.")
                return Lot(thing, amount)
        if _DICE.search(text):
            raise cells.wrong(column, "Tabard does not roll for loot, so write one amount.")
        name = readings[-1][0][:60]
        raise CellError(f"{column} names “{name}”, which is not in the catalogue. Add it there.")

    def check(self, entries: Sequence[BestiaryEntry]) -> None:
        before = {each.id for each in bestiary.listed(self.staff)}
        bestiary.check_room(len(before.union(each.id for each in entries)), len(before))

    async def save(self, entries: Sequence[BestiaryEntry]) -> bytes:
        read = (bestiary.profile_of(self.staff, each) for each in entries)
        return await bestiary.save(self.staff, *read)


def _cell(lots: Iterable[Lot]) -> str:
    return joined(map(str, lots))
