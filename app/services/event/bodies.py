"""Dropping the private bodies of entries in the staff stream."""

from collections.abc import Iterable

from app.journal.vocabulary import Erased
from app.services.event.staff import Staff
from app.services.transaction import Transaction


def drop(staff: Staff, transaction: Transaction, ids: Iterable[bytes]) -> None:
    """The organiser's device drops them for all, and any other only from its own copy."""
    stream = transaction.history(staff.records_id).stream
    held = tuple(id for id in ids if id in stream.bodies)
    if held and staff.organises:
        staff.record(transaction, Erased(held))
    elif held:
        transaction.staged[staff.records_id] = staff.repo.read(stream.without_bodies(set(held)))
