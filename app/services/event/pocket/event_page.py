"""The organiser's page for players: writing it as plain lines, and printing it."""

import re
from datetime import date

from msgspec.structs import replace

from app.codes.text import to_text
from app.journal.documents import sign, verified
from app.paperwork import pages
from app.paperwork.schedule_text import as_text, moved, read_schedule
from app.paperwork.words import folded, tidy, tidy_lines
from app.services.errors import Refusal
from app.services.event import library, post
from app.services.event.library_records import LibraryEntry, PageEntry
from app.services.event.plan_words import house_rules
from app.services.event.pocket import outbox, post_codes
from app.services.event.staff import Staff
from app.services.pocket import items
from app.services.pocket.items import Call, Page, next_revision
from rules.core import data_files

_BETWEEN = re.compile(r"[:\t=\uff1a]|\s[-–—]\s")  # a call and its meaning


class Writing(LibraryEntry, frozen=True, tag="page"):
    """The page as it is typed. It is only ever kept as a draft."""

    emergency: str = ""
    calls: str = ""
    schedule: str = ""
    rules: str = ""


def _saved(staff: Staff) -> Page | None:
    entry = library.entries(staff, PageEntry).get(outbox.PAGE)
    return verified(entry.page, Page, staff.repo.crypto) if entry else None


def is_only_copied(staff: Staff) -> bool:
    """From the last event. Players get it once this one's organiser has saved it."""
    return _saved(staff) is not None and outbox.signed_page(staff) is None


def as_saved(staff: Staff) -> Writing:
    page = _saved(staff) or Page(0)
    return Writing(outbox.PAGE, page.emergency, _lines(page.calls), as_text(page.days), page.rules)


def _lines(calls: tuple[Call, ...]) -> str:
    return "\n".join(f"{call.word}: {call.meaning}" for call in calls)


def with_usual_calls(written: str) -> str:
    """A word that is there already keeps its own meaning."""
    taken = {folded(_BETWEEN.split(line)[0]) for line in written.splitlines()}
    usual = data_files.load("event/calls", dict[str, str]).items()
    added = tuple(Call(word, meaning) for word, meaning in usual if folded(word) not in taken)
    return f"{written.strip()}\n{_lines(added)}".strip()


def _calls(written: str) -> tuple[Call, ...]:
    calls = []
    for line in filter(tidy, written.splitlines()):
        word, meaning, *_ = (*map(tidy, _BETWEEN.split(line.lstrip("-*• "), 1)), "")
        if not (word and meaning):
            raise Refusal(f"Write the call “{tidy(line)[:40]}” as a word, a colon and its meaning.")
        if len(word) > items.MAX_WORD or len(meaning) > items.MAX_MEANING:
            raise Refusal(
                f"The call “{word[: items.MAX_WORD]}” is too long. A word has at most "
                f"{items.MAX_WORD} characters, and its meaning {items.MAX_MEANING}."
            )
        calls.append(Call(word, meaning))
    if len(calls) > items.MAX_CALLS:
        raise Refusal(f"A page has at most {items.MAX_CALLS} safety calls. This has {len(calls)}.")
    return tuple(calls)


def read(writing: Writing, now: float) -> Page:
    emergency, rules = tidy_lines(writing.emergency), tidy_lines(writing.rules)
    if len(emergency) > items.MAX_EMERGENCY or len(rules) > items.MAX_RULES:
        raise Refusal(
            f"A page has at most {items.MAX_EMERGENCY} characters for an emergency, "
            f"and {items.MAX_RULES:,} of house rules."
        )
    days = read_schedule(writing.schedule, date.fromtimestamp(now))
    return Page(next_revision(now), emergency, _calls(writing.calls), days, rules)


def with_schedule_moved(writing: Writing, days: int, now: float) -> Writing:
    return replace(writing, schedule=as_text(moved(read(writing, now).days, days)))


async def save(staff: Staff, writing: Writing) -> None:
    repo, staff_key = staff.repo, staff.organisers_key()
    page, last = read(writing, repo.now()), _saved(staff) if outbox.signed_page(staff) else None
    if last is None and page == Page(page.revision):
        raise Refusal("The page is empty. Write any one part of it first.")
    if last and page == replace(last, revision=page.revision):
        return
    page = replace(page, revision=next_revision(repo.now(), last.revision if last else 0))
    async with repo.transaction() as transaction:
        staff.record(transaction, PageEntry(outbox.PAGE, sign(page, staff_key.seed, repo.crypto)))
        outbox.pocket_the_page(staff, transaction)


def code_for(staff: Staff) -> bytes:
    if (signed := outbox.signed_page(staff)) is None:
        raise Refusal("The organiser has not written a page, or this device has yet to sync.")
    return post_codes.page_code(signed)


def for_print(staff: Staff) -> pages.PageSheet | None:
    """It has no code if that would be too fine to scan."""
    if (signed := outbox.signed_page(staff)) is None:
        return None
    kept, invitation = post.checked_page(signed, staff.repo.crypto)
    page, code = kept.page, post_codes.page_code(signed)
    return pages.PageSheet(
        event=invitation.plan.name,
        emergency=page.emergency,
        calls=[(call.word, call.meaning) for call in page.calls],
        days=page.days,
        rules=page.rules,
        settings=house_rules(invitation.plan),
        code=to_text(code) if len(code) <= pages.MAX_PAGE_BYTES else "",
    )
