"""What staff have written for players: which of it a phone lacks, and signing it to send."""

from collections.abc import Sequence
from contextlib import suppress

from app.codes.errors import CodeError
from app.journal.documents import Grant, Signed, sign
from app.journal.feed import SHORT
from app.journal.history import History
from app.journal.stream import encoded
from app.services import sealed_texts
from app.services.event import library
from app.services.event.event import event_of
from app.services.event.library_records import (
    AnnouncementEntry,
    HandoutEntry,
    PageEntry,
    library_of,
)
from app.services.event.plan import Invitation
from app.services.event.post import Bulletin, Post, SignedPage, checked_page
from app.services.event.staff import Staff
from app.services.pocket import contents, marks
from app.services.pocket.facts import Announcement, Handed
from app.services.pocket.items import Handout, Item, KeptPage
from app.services.transaction import Transaction

PAGE = "page"  # its id in the library


def _page_in(records: History | None, invitation: Invitation) -> SignedPage | None:
    """One that was copied from an earlier event waits for this organiser to save it."""
    entry = library_of(records).get(PAGE)
    if isinstance(entry, PageEntry) and entry.page.key == invitation.organiser:
        return SignedPage(entry.page, invitation.signed)
    return None


def signed_page(staff: Staff) -> SignedPage | None:
    return _page_in(staff.records_history, staff.event.invitation)


def _kept(staff: Staff, page: SignedPage | None) -> list[KeptPage]:
    """A page that only a later release can read must not stop an answer or a sync."""
    with suppress(CodeError):
        return [checked_page(page, staff.repo.crypto)[0]] if page else []
    return []


def pocket_the_page(staff: Staff, transaction: Transaction) -> None:
    """Staff read the page as players do, so that no PIN stands before an emergency."""
    invitation = event_of(transaction.history(staff.event_id)).invitation
    if kept := _kept(staff, _page_in(transaction.held(staff.records_id), invitation)):
        contents.keep(staff.repo, transaction, staff.event_id, invitation.plan.name, kept)


def lacking(staff: Staff, character_id: bytes, heard: bytes | None) -> marks.Lacking:
    """`heard` is what their phone said that it has. None if it was not scanned."""
    handouts = library.entries(staff, HandoutEntry).values()
    items: list[Item] = [
        *_kept(staff, signed_page(staff)),
        *(each.announcement for each in library.entries(staff, AnnouncementEntry).values()),
        *(each.handout for each in handouts if each.character == character_id),
    ]
    return (
        marks.Lacking(marks.in_order(items), False)
        if heard is None
        else marks.lacking(items, heard)
    )


def for_all(staff: Staff, items: Sequence[Announcement | Handout]) -> Post:
    staff_key = staff.signing_key()
    bulletin = sign(Bulletin(staff.event_id, tuple(items)), staff_key.seed, staff.repo.crypto)
    return Post(staff_key.certificate, bulletin)


def for_one(staff: Staff, history: History, items: Sequence[Item]) -> Post | None:
    """Its handouts are sealed to the character's owners."""
    if not items:
        return None
    announcements = [each for each in items if isinstance(each, Announcement)]
    bulletin = for_all(staff, announcements).bulletin if announcements else None
    grants = tuple(_grant(staff, history, each) for each in items if isinstance(each, Handout))
    page = signed_page(staff) if KeptPage in map(type, items) else None
    return Post(staff.staff_key.certificate if bulletin or grants else None, bulletin, grants, page)


def _grant(staff: Staff, history: History, handout: Handout) -> Signed:
    repo, stream = staff.repo, history.stream
    # Without its founding feed, a copy has only a stranger's word for who else owns it.
    owners = history.trust.owners if stream.founded else {stream.founder}
    sealed = sealed_texts.seal_to(owners, handout.about, handout.whole, repo.crypto)
    facts = encoded([Handed(handout.about, handout.revision), sealed])
    grant = Grant(staff.event_id, repo.random.randbytes(SHORT), stream.id, facts)
    return sign(grant, staff.signing_key().seed, repo.crypto)
