"""A long stream is stored in two parts, so that a save writes only its end.

The stream's own database holds the recent entries, as a parcel that builds on the archive.
"""

from app.journal.documents import STAFF
from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream, body_id

ARCHIVE = "archive-"
MAX_RECENT = 200  # entries. A save that would leave more writes the whole stream
# A character's entries can be large, since each thing is stored whole, so bytes count too.
MAX_RECENT_BYTES = 8_000
MAX_UNSPLIT_BYTES = 32_000


def archive_database(stream_id: bytes) -> str:
    return ARCHIVE + stream_id.hex()


def _exceeds(stream: Stream, raws: list[bytes], size: int) -> bool:
    return len(raws) > MAX_RECENT or (stream.kind != STAFF and sum(map(len, raws)) > size)


def recent_part(stream: Stream, saved: Stream, saved_recent: Parcel) -> Parcel | None:
    """What `stream` adds to the archive of `saved`. None if the archive must be written anew."""
    archived = saved_recent.bases
    if not archived or not all(map(stream.holds, archived)):
        return None
    recent = pack(stream, archived)
    raws = [raw for segment in recent.segments for raw in segment.entries]
    if _exceeds(stream, raws, MAX_RECENT_BYTES):
        return None
    # A body that was erased, or that came late for an old entry, changes the archive itself.
    changed = set() if stream.bodies is saved.bodies else stream.bodies.keys() ^ saved.bodies.keys()
    return recent if changed <= set(map(body_id, recent.bodies)) else None


def split(stream: Stream) -> tuple[Parcel | None, Parcel]:
    """A new archive, which a short stream does without, and the recent part."""
    if not _exceeds(stream, [entry.raw for entry in stream.entries], MAX_UNSPLIT_BYTES):
        return None, pack(stream)
    return pack(stream), pack(stream, stream.heads)
