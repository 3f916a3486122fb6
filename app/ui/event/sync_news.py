"""What a staff sync brings, in words."""

from collections.abc import Sequence

from app.journal.documents import EVENT, STAFF
from app.services.character import character_of
from app.services.event import sync_peers
from app.services.event.event import Member
from app.services.event.staff import Staff
from app.services.stream_kinds import is_character
from app.services.sync import Arrival
from app.ui import kit
from app.ui.screen import Controls
from app.ui.shared.words import ago, counted

_NAMED = 6


def last_met(staff: Staff, member: Member) -> str:
    heard = sync_peers.last_heard(staff, member.key)
    return "Never met" if heard is None else f"Last met {ago(heard, staff.repo.now())}"


def news_in(arrivals: Sequence[Arrival]) -> list[tuple[str, str]]:
    """A headline and its detail for each kind of news."""
    news = []
    for known, words in ((False, "new character"), (True, "changed character")):
        if found := [
            a for a in arrivals if is_character(a.stream.kind) and bool(a.before) is known
        ]:
            names = ", ".join(character_of(each.after).sheet.name for each in found[:_NAMED])
            news.append((counted(len(found), words), names + "…" * (len(found) > _NAMED)))
    for arrival in arrivals:
        if arrival.stream.kind == STAFF:
            count = counted(len(arrival.new), "staff record")
            news.append((count, "Roster, check-ins, notes and broadcasts"))
    if any(arrival.stream.kind == EVENT for arrival in arrivals):
        news.append(("Changes to the event rules or the staff", ""))
    return news


def news_card(news: Sequence[tuple[str, str]]) -> Controls:
    lines = []
    for headline, detail in news:
        lines += [kit.strong(headline), *([kit.small(detail)] if detail else [])]
    return [kit.card(*lines, spacing=4)] if lines else []
