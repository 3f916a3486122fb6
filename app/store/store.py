"""Named databases on a device's disk, changed together or not at all."""

import zlib
from collections import OrderedDict
from collections.abc import Mapping

from app.device.disk import Disk
from app.store.database import Corrupt, Database

_ASIDE = "aside."
_OPEN_DATABASES = 64
_EMPTY = Database()

# By database, then by name. None removes a value, or a whole database.
Writes = Mapping[str, Mapping[str, bytes | None] | None]


class Store:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._open: OrderedDict[str, Database] = OrderedDict()
        self._corrupt: dict[str, bytes] = {}

    def names(self, prefix: str) -> list[str]:
        """What follows `prefix` in each database name that starts with it."""
        return [name.removeprefix(prefix) for name in self._disk.names() if name.startswith(prefix)]

    def database(self, name: str) -> Database:
        """Empty if there is none, or if it is corrupt: then the next commit sets it aside."""
        if name in self._corrupt:
            return _EMPTY
        if name not in self._open:
            raw = self._disk.read(name)
            try:
                self._keep(name, _EMPTY if raw is None else Database.decode(raw))
            except Corrupt:
                self.reject(name)
                return _EMPTY
        self._open.move_to_end(name)
        return self._open[name]

    def reject(self, name: str) -> None:
        """Treat this database as corrupt."""
        self._corrupt[name] = self._disk.read(name) or b""
        self._open.pop(name, None)

    def _keep(self, name: str, database: Database) -> None:
        self._open[name] = database
        if len(self._open) > _OPEN_DATABASES:
            self._open.popitem(last=False)

    @property
    def corrupt(self) -> set[str]:
        aside = (name.partition(".")[2] for name in self.names(_ASIDE))
        return {*self._corrupt, *aside}

    def set_aside(self) -> dict[str, bytes]:
        """The bytes of every corrupt database, for whoever wants to try mending them."""
        kept = {name: self._disk.read(_ASIDE + name) or b"" for name in self.names(_ASIDE)}
        return kept | self._corrupt

    async def discard_corrupt(self) -> None:
        gone = [*self._corrupt, *(_ASIDE + name for name in self.names(_ASIDE))]
        await self._disk.commit(dict.fromkeys(gone))
        self._corrupt.clear()

    async def commit(self, writes: Writes) -> None:
        """Durable when it returns. After a DiskError, everything reads as it did before."""
        databases = {
            name: None if values is None else self.database(name).changed(values)
            for name, values in writes.items()
        }
        changes: dict[str, bytes | None] = {}
        corrupt = dict(self._corrupt)
        for name, raw in corrupt.items():
            changes |= {name: None, f"{_ASIDE}{zlib.crc32(raw):x}.{name}": raw}
        changes |= {name: db.encode() if db else None for name, db in databases.items()}
        await self._disk.commit(changes)
        for name in corrupt:
            del self._corrupt[name]
        for name, database in databases.items():
            self._keep(name, database or _EMPTY)
