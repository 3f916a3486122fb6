"""What staff made of a character before the day, and what has changed since."""

from app.services.character import Character
from app.services.event import starting_points, submissions
from app.services.event.staff import Staff
from app.services.event.submission_records import Review, actions_past
from app.ui import kit
from app.ui.character.action_words import describe
from app.ui.character.view import view_of
from app.ui.event.verdict import finding
from app.ui.screen import Controls
from app.ui.shared.history import author
from app.ui.shared.words import ago
from app.ui.theme import Tone

_LISTED = 6


def early_review(staff: Staff, character: Character, passes: bool) -> Controls:
    """Rows for a verdict's card. There are none once the character has arrived."""
    if submissions.has_arrived(staff, character):
        return []
    tone = Tone.GOOD if passes else Tone.GOLD  # no green tick stands beside a fault
    review = submissions.review_of(staff, character.id)
    if review is None:
        on_card = starting_points.due_on_card(staff, character) is not None
        return [finding(tone, "Approved before the day", "By its card")] if on_card else []
    when = f"{author(review.action)}, {ago(review.action.entry.record.time, staff.repo.now())}"
    unchanged = submissions.is_unchanged(character, review)
    if not review.fact.approved:
        asked = finding(Tone.GOLD, "Was asked to change", *filter(None, [review.changes]), when)
        since = finding(Tone.GOLD, "Not changed since" if unchanged else "Changed since")
        rows = [asked, since]
    elif unchanged:
        waived = ["Staff allowed its faults"] if review.fact.waived else []
        rows = [finding(tone, "Approved before the day, and unchanged", when, *waived)]
    else:
        rows = [finding(Tone.GOLD, "Changed since it was approved", when)]
    return rows if unchanged else [*rows, *_changes(character, review)]


def _changes(character: Character, review: Review) -> Controls:
    history, before = character.history, submissions.reviewed_sheet(character, review)
    rows = view_of(character.game).changes(before, character.sheet) if before else []
    since = actions_past(history, review.fact.heads)
    news = [" · ".join(words) for action in since if (words := describe(history, action))]
    rows += map(kit.small, news[: -_LISTED - 1 : -1])
    if len(news) > _LISTED:
        rows.append(kit.small(f"and {len(news) - _LISTED} earlier"))
    return [kit.card(*rows, tone=Tone.GOLD, spacing=2)] if rows else []
