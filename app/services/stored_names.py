"""The names that a device holds, for choosing its fonts, read without opening every stream."""

import msgspec

from app.journal.documents import STAFF, event_id
from app.services.errors import Refusal
from app.services.index import Row
from app.services.repository import Repository


class StoredNames:
    """A roster is slow to open. Given `rosters_known`, one is read only after it has changed."""

    def __init__(self, repo: Repository, rosters_known: bool) -> None:
        self._repo = repo
        self._seen: dict[bytes, Row] = self._rosters() if rosters_known else {}
        self.met_a_lock = False

    def _rosters(self) -> dict[bytes, Row]:
        return {id: row for id, row in self._repo.rows.items() if row.kind == STAFF}

    @property
    def has_read_rosters(self) -> bool:
        rosters = self._rosters()
        return bool(rosters) and all(id in self._seen for id in rosters)

    def unseen(self) -> str:
        """Text with every name that has been stored since the last call."""
        found, self.met_a_lock = [], False
        for id, row in list(self._repo.rows.items()):
            if self._seen.get(id) is not row and row.summary:
                try:
                    found.append(self._names(id, row))
                    self._seen[id] = row
                except Refusal:
                    self.met_a_lock = True
        return msgspec.json.encode(found).decode()  # its texts stay as they are; the rest is ASCII

    def _names(self, id: bytes, row: Row) -> object:
        if row.kind != STAFF:
            return msgspec.msgpack.decode(row.summary)
        if (records := self._repo.history(id)) is None:
            return None
        from app.services.event.staff import Staff  # a player's start needs none of its code

        people = Staff(self._repo, event_id(records.stream.founder)).records.people.values()
        return [(each.details.player, each.character_name) for each in people]
