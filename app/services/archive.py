"""A long staff stream is stored in two parts, so that a save encrypts and writes only its end.

The stream's own database holds the recent entries, as a parcel that builds on the archive.
"""

from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream, body_id

ARCHIVE = "archive-"
MAX_RECENT = 200  # entries. A save that would leave more writes the whole stream


def archive_database(stream_id: bytes) -> str:
    return ARCHIVE + stream_id.hex()


def recent_part(stream: Stream, saved: Stream, saved_recent: Parcel) -> Parcel | None:
    """What `stream` adds to the archive of `saved`. None if the archive must be written anew."""
    archived = saved_recent.bases
    if not archived or not all(map(stream.holds, archived)):
        return None
    recent = pack(stream, archived)
    if sum(len(segment.entries) for segment in recent.segments) > MAX_RECENT:
        return None
    # A body that was erased, or that came late for an old entry, changes the archive itself.
    changed = set() if stream.bodies is saved.bodies else stream.bodies.keys() ^ saved.bodies.keys()
    return recent if changed <= set(map(body_id, recent.bodies)) else None


def split(stream: Stream) -> tuple[Parcel | None, Parcel]:
    """A new archive, which a short stream does without, and the recent part."""
    if len(stream.entries) <= MAX_RECENT:
        return None, pack(stream)
    return pack(stream), pack(stream, stream.heads)
