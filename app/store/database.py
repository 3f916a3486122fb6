"""One small TinyDB database, kept as one checksummed record of bytes."""

import zlib
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document, Table

FORMAT = 1
Tables = dict[str, dict[str, Any]]


class Corrupt(Exception):
    """The bytes are not a database that this version wrote."""


class _Record(Struct, array_like=True):
    format: int
    checksum: int
    tables: bytes


class _Staging(Storage):
    """Holds TinyDB's writes until the store commits all of an action's databases together."""

    def __init__(self, tables: Tables) -> None:
        self.tables = dict(tables)

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


class _NamedTable(Table):
    document_id_class = str  # type: ignore[assignment]


class _TinyDB(TinyDB):
    table_class = _NamedTable


class Database:
    """Named values. A change gives a new database, so a failed save leaves this one true."""

    def __init__(self, tables: Tables | None = None) -> None:
        self._db = _TinyDB(tables or {}, storage=_Staging)
        self._table = self._db.table("values", cache_size=0)

    @classmethod
    def decode(cls, raw: bytes) -> "Database":
        try:
            record = msgspec.msgpack.decode(raw, type=_Record)
            if record.format != FORMAT or zlib.crc32(record.tables) != record.checksum:
                raise Corrupt
            return cls(msgspec.msgpack.decode(record.tables, type=Tables))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Corrupt from error

    def encode(self) -> bytes:
        tables = msgspec.msgpack.encode(self._db.storage.read())
        return msgspec.msgpack.encode(_Record(FORMAT, zlib.crc32(tables), tables))

    def get(self, name: str) -> bytes | None:
        document: Any = self._table.get(doc_id=name)  # type: ignore[call-overload]
        return document["value"] if document else None

    def all(self) -> dict[str, bytes]:
        return {str(document.doc_id): document["value"] for document in self._table}

    def changed(self, values: Mapping[str, bytes | None]) -> "Database":
        """With these values set; None removes one."""
        new = Database(self._db.storage.read())
        stale: list[Any] = [name for name in values if self.get(name) is not None]
        if stale:
            new._table.remove(doc_ids=stale)
        new._table.insert_multiple(
            Document({"value": value}, name)  # type: ignore[arg-type]
            for name, value in values.items()
            if value is not None
        )
        return new
