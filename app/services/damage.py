"""Records that could not be read. They are set aside and named, and the rest opens."""

import io

import msgspec

from app.services.change import STREAM
from app.services.core import Core
from app.services.index import read_rows
from app.services.kinds import Summary


def names(core: Core) -> list[str]:
    """The index is left out: it is rebuilt by itself."""
    return sorted({_name(core, db) for db in core.store.damaged if not db.startswith("index-")})


def _stream_id(database: str) -> bytes | None:
    return bytes.fromhex(database.removeprefix(STREAM)) if database.startswith(STREAM) else None


def _name(core: Core, database: str) -> str:
    if (stream_id := _stream_id(database)) is None:
        return {"keys": "your owner keys", "device": "your settings"}.get(database, database)
    row = read_rows(core.store, [stream_id]).get(stream_id)
    if row is None or not row.summary:
        return "a character or fight"
    return msgspec.msgpack.decode(row.summary, type=Summary).name


def archive(core: Core) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, raw in core.store.set_aside().items():
            zipped.writestr(name, raw)
    return buffer.getvalue()


async def discard(core: Core) -> None:
    async with core.change() as change:
        for stream_id in map(_stream_id, core.store.damaged):
            if stream_id and change.held(stream_id) is None:
                change.remove(stream_id)
    await core.store.discard_damaged()
