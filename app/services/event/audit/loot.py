"""What a monster can have had. Its history stays on the crew's phone, so its card must answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from app.journal.history import History
from app.services.event.audit.accounts import Loot, mark_of
from app.services.event.library_records import BestiaryEntry, CatalogueEntry
from rules.core.things import Thing


class Cards:
    """The most that any version of each monster's card gave, since old cards still work."""

    def __init__(self, written: Sequence[BestiaryEntry | CatalogueEntry]) -> None:
        self.written = written
        self.versions: dict[bytes, Thing] = {}  # by the start of the mark
        self.loot: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in written:
            if isinstance(entry, CatalogueEntry):
                self.versions[mark_of(entry.thing)] = entry.thing
            else:
                self.loot[entry.id] |= Counter(dict(entry.loot))
        self.newest = {e.id: e.thing for e in written if isinstance(e, CatalogueEntry)}
        ids = {id for loot in self.loot.values() for id in loot}
        carried = (thing for thing in self.versions.values() if thing.id in ids)
        self.usable = {mark_of(replace(thing, text="")) for thing in carried}  # as a use names them

    def excess(self, dealt: Sequence[Loot]) -> tuple[Counter[str], set[bytes]]:
        """What one monster gave beyond its card and what it was given, and in which deals."""
        spare = Counter[bytes]()
        given: dict[tuple[int, bytes], list[tuple[Loot, str, int]]] = defaultdict(list)
        for deal in dealt:
            for _, mark, amount in deal.gave:
                spare[mark] += amount
            for id, mark, amount in deal.got:
                thing = self.versions.get(mark)
                # A unique thing does not come back with the next life.
                given[0 if thing and thing.unique else deal.life, mark].append((deal, id, amount))
        over, deals = Counter[str](), set[bytes]()
        for (_, mark), lots in sorted(given.items()):
            id = min(id for _, id, _ in lots)
            carded = (self.loot.get(deal.monster, Counter())[id] for deal, _, _ in lots)
            allowed = min(carded) if mark in self.versions else 0
            beyond = max(0, sum(amount for _, _, amount in lots) - allowed)
            if beyond > spare[mark]:
                over[id] += beyond - spare[mark]
                deals.update(deal.action for deal, _, _ in lots)
            spare[mark] = max(0, spare[mark] - beyond)
        return over, deals


@lru_cache(maxsize=2)
def cards_of(records: History | None) -> Cards:
    """The very same ones for as long as the library has not changed."""
    if records is None:
        return Cards(())
    before = records.earlier and records.earlier()
    written = [
        fact
        for action in (records.actions[-1:] if before else records.actions)
        for fact in (action.facts if action.entry.key == records.stream.founder else ())
        if isinstance(fact, BestiaryEntry | CatalogueEntry)
    ]
    if not before:
        return Cards(written)
    return Cards([*cards_of(before).written, *written]) if written else cards_of(before)
