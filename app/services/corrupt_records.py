"""Records that could not be read. They are set aside and named, and the rest opens."""

import io

import msgspec

from app.services.archive import ARCHIVE
from app.services.index import read_rows
from app.services.repository import Repository
from app.services.stream_kinds import Summary
from app.services.transaction import STREAM


def names(repo: Repository) -> list[str]:
    """The index is left out, as it is rebuilt by itself. An archive takes its stream with it."""
    named = (db for db in repo.store.corrupt if not db.startswith(("index-", ARCHIVE)))
    return sorted({_name(repo, database) for database in named})


def _stream_id(database: str) -> bytes | None:
    return bytes.fromhex(database.removeprefix(STREAM)) if database.startswith(STREAM) else None


def _name(repo: Repository, database: str) -> str:
    if (stream_id := _stream_id(database)) is None:
        return {"keys": "your owner keys", "device": "your settings"}.get(database, database)
    row = read_rows(repo.store, [stream_id]).get(stream_id)
    if row is None or not row.summary:
        return "a character or fight"
    return msgspec.msgpack.decode(row.summary, type=Summary).name


def archive(repo: Repository) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, raw in repo.store.set_aside().items():
            zipped.writestr(name, raw)
    return buffer.getvalue()


async def discard(repo: Repository) -> None:
    async with repo.transaction() as transaction:
        for stream_id in map(_stream_id, repo.store.corrupt):
            if stream_id and transaction.held(stream_id) is None:
                transaction.remove(stream_id)
    await repo.store.discard_corrupt()
