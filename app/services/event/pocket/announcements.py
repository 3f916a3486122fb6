"""What any staff announce to everyone, and can withdraw."""

from msgspec.structs import replace

from app.codes.frames import fits
from app.paperwork.words import tidy_lines
from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import AnnouncementEntry
from app.services.event.pocket import outbox, post_codes
from app.services.event.staff import Staff
from app.services.pocket.facts import MAX_ANNOUNCEMENT
from app.services.pocket.items import next_revision

MAX_ANNOUNCEMENTS = 50  # that stand at one time
_MOST_TRIED = 4


def listed(staff: Staff) -> list[AnnouncementEntry]:
    """The newest first, with those that were withdrawn."""
    entries = library.entries(staff, AnnouncementEntry).values()
    return sorted(entries, key=lambda each: (each.revision, each.id), reverse=True)


def _check_room(staff: Staff) -> None:
    if sum(not each.withdrawn for each in listed(staff)) >= MAX_ANNOUNCEMENTS:
        raise Refusal(f"At most {MAX_ANNOUNCEMENTS} announcements stand. Withdraw an old one.")


def _revision(staff: Staff) -> int:
    """After every one that this device knows, even if their writer's clock was ahead."""
    return next_revision(
        staff.repo.now(), max((each.revision for each in listed(staff)), default=0)
    )


async def announce(staff: Staff, text: str) -> AnnouncementEntry:
    if not (text := tidy_lines(text)):
        raise Refusal("Write the announcement first.")
    if len(text) > MAX_ANNOUNCEMENT:
        raise Refusal(f"An announcement has at most {MAX_ANNOUNCEMENT} characters. Use a handout.")
    _check_room(staff)
    entry = AnnouncementEntry(library.new_id(staff), _revision(staff), text, staff.member.name)
    await library.save(staff, [entry])
    return entry


async def set_withdrawn(staff: Staff, id: str, withdrawn: bool) -> AnnouncementEntry:
    """Always as a new revision, since phones may hold the last."""
    if not withdrawn:
        _check_room(staff)
    entry = library.entries(staff, AnnouncementEntry)[id]
    entry = replace(entry, revision=_revision(staff), withdrawn=withdrawn)
    await library.save(staff, [entry])
    return entry


def _code(staff: Staff, entries: list[AnnouncementEntry]) -> bytes:
    sent = outbox.for_all(staff, [each.announcement for each in entries])
    return post_codes.code_for(sent, staff.event.organiser)


def code_for(staff: Staff, entry: AnnouncementEntry) -> bytes:
    """With as many of the latest others as its picture has room for."""
    sent = [entry]
    for other in listed(staff)[:_MOST_TRIED]:
        if other.id != entry.id and fits(_code(staff, [*sent, other])):
            sent.append(other)
    return _code(staff, sent)


def code_for_all(staff: Staff) -> bytes:
    return _code(staff, listed(staff))
