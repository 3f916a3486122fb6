"""Handouts that staff write, for everyone or for one character: their codes and their tags."""

from collections.abc import Sequence

from app.codes.text import to_text
from app.journal.feed import SHORT
from app.paperwork.pages import MAX_TAG_BYTES, Tag, tags_page
from app.paperwork.words import tidy, tidy_lines
from app.services import characters
from app.services.character import CharacterSummary
from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import HandoutEntry
from app.services.event.pocket import outbox, post_codes
from app.services.event.staff import Staff
from app.services.pocket.items import MAX_HANDOUT, next_revision
from app.services.repository import Listed
from rules.core.fact import MAX_NAME

MAX_HANDOUTS = 500
MAX_FOR_ONE = 20  # they can all ride with one answer


def listed(staff: Staff) -> list[HandoutEntry]:
    """The newest first."""
    return list(reversed(library.entries(staff, HandoutEntry).values()))


def find(staff: Staff, id: str) -> HandoutEntry | None:
    return library.entries(staff, HandoutEntry).get(id)


def reader(staff: Staff, character_id: bytes) -> str:
    if not character_id:
        return "everyone"
    character = characters.find(staff.repo, character_id)
    return character.sheet.name if character else "a character that is not on this device"


def possible_readers(staff: Staff) -> list[Listed[CharacterSummary]]:
    """With those that were sent before the day, so that their letters can be ready."""
    sent, held = staff.records.submissions, characters.listed(staff.repo)
    return [each for each in held if staff.event_id in each.summary.events or each.id in sent]


async def save(staff: Staff, written: HandoutEntry) -> HandoutEntry:
    """An edit takes the place of the earlier text in every notebook that it reaches."""
    id, character_id = written.id, written.character
    title, text = tidy(written.title), tidy_lines(written.text)
    if not (title and text):
        raise Refusal("Give the handout a title and a text.")
    if len(title) > MAX_NAME or len(text) > MAX_HANDOUT:
        limits = f"{MAX_NAME} characters in its title, and {MAX_HANDOUT:,} in its text"
        raise Refusal(f"A handout has at most {limits}.")
    others, last = [each for each in listed(staff) if each.id != id], find(staff, id)
    if len(others) >= MAX_HANDOUTS:
        raise Refusal(f"An event has at most {MAX_HANDOUTS} handouts. Delete one first.")
    if character_id and sum(each.character == character_id for each in others) >= MAX_FOR_ONE:
        raise Refusal(f"A character gets at most {MAX_FOR_ONE} handouts. Delete one of theirs.")
    if last and (last.title, last.text, last.character) == (title, text, character_id):
        return last
    revision = next_revision(staff.repo.now(), last.revision if last else 0)
    # Another reader gets another id, since the first could test guesses at the text with it.
    same = last and last.character == character_id
    id = id if same else staff.repo.random.randbytes(SHORT).hex()
    entry = HandoutEntry(id, revision, title, text, character_id)
    await library.save(staff, [entry], [last] if last and not same else [])
    return entry


def code_for(staff: Staff, entry: HandoutEntry) -> bytes:
    organiser = staff.event.organiser
    if not entry.character:
        return post_codes.code_for(outbox.for_all(staff, [entry.handout]), organiser)
    history = characters.get(staff.repo, entry.character).history
    sent = outbox.for_one(staff, history, [entry.handout])
    assert sent
    return post_codes.code_for(sent, organiser, entry.character)


def tags(staff: Staff, entries: Sequence[HandoutEntry]) -> tuple[str, list[HandoutEntry]]:
    """A page to print, and those that are too long for a tag. A private one shows no title."""
    event, printed, too_long = staff.event.plan.name, [], []
    for entry in entries:
        if len(code := code_for(staff, entry)) > MAX_TAG_BYTES:
            too_long.append(entry)
            continue
        title = f"For {reader(staff, entry.character)}" if entry.character else entry.title
        footnote = "Scan this in Tabard to read it."
        printed.append(Tag(code=to_text(code), title=title, event=event, footnote=footnote))
    if not printed:
        raise Refusal(
            f"A tag holds {MAX_TAG_BYTES:,} bytes, or about 2,000 characters of English. "
            "Split the handout in two, or show its code on a screen."
        )
    return tags_page(f"{event} handouts", printed), too_long
