"""Telling a phone that hides what staff have seen from one that is only behind."""

from collections.abc import Sequence, Set

from app.journal.action import Action
from app.journal.history import History, KeptGlance
from app.journal.vocabulary import OwnerAdded
from app.services import glance_sheets
from app.services.character import character_of
from app.services.event.staff import Staff
from app.services.event.staff_records import RolledBack
from app.services.transaction import Transaction
from rules.core.conditions import Timekeeping
from rules.core.sheet import Points


class ShownCopy:
    """What a phone showed of a history: the ids of its entries, and the keys that wrote them."""

    def __init__(
        self, staff: Staff, history: History, entries: Set[bytes], writers: Set[bytes]
    ) -> None:
        self._history, self._entries, self._writers = history, entries, writers
        self._owners = history.trust.owners
        self._handovers = [
            action
            for action in history.actions
            if action.role and staff.event.trusts(action.role.event)
            if any(isinstance(fact, OwnerAdded) for fact in action.facts)
        ]

    def dropped(self, lacking: Sequence[Action], glances: Sequence[KeptGlance]) -> list[Action]:
        """Of what it lacks, that which the player wrote or showed, on any of their devices."""
        if self._history.stream.founded and self._owners.isdisjoint(self._writers):
            return []
        knew = self._history.knew
        written = [
            action
            for action in lacking
            if action.entry.key in self._owners and self._matters(action)
            if not self._elsewhere(action.entry.key, [knew(action, h) for h in self._handovers])
        ]
        shown = [
            kept.action
            for kept in glances
            if self._shows_a_loss(kept)
            if not self._elsewhere(
                kept.signed.key, [kept.reach.covers(h.entry) for h in self._handovers]
            )
        ]
        return written + shown

    def _elsewhere(self, key: bytes, knew: Sequence[bool]) -> bool:
        """Staff replaced a phone, and this is the old one's, or the old one is being shown."""
        return any(
            not known if handover.entry.id in self._entries else key not in self._writers and known
            for handover, known in zip(self._handovers, knew, strict=True)
        )

    def _matters(self, action: Action) -> bool:
        """One of several devices may simply be behind, so it answers only for its losses."""
        if len(self._owners) < 2:
            return not all(isinstance(fact, Timekeeping) for fact in action.content)
        spends = (isinstance(fact, Points) and fact.amount < 0 for fact in action.facts)
        return any(spends) or any(map(character_of(self._history).rules.is_loss, action.facts))

    def _shows_a_loss(self, kept: KeptGlance) -> bool:
        history = self._history
        if len(self._owners) < 2 or (shown := glance_sheets.shown_in(history, kept)) is None:
            return True
        known = glance_sheets.accounted_for(history, kept, character_of(history).start)
        return shown.points < known.points or shown.hit_points < known.hit_points


def record(
    staff: Staff, transaction: Transaction, character_id: bytes, dropped: list[Action], id: bytes
) -> None:
    """Every device that is shown the same copy records it under the same `id`."""
    records = transaction.held(staff.records_id)
    if dropped and (records is None or id not in records.by_id):
        staff.record(transaction, RolledBack(character_id, tuple(a.id for a in dropped)), action=id)
