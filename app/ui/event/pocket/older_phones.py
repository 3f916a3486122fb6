"""Telling staff what a phone on the first release will not get."""

from app.release import FIRST_EDITION
from app.services.event.pocket import outbox
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.screen import Controls
from app.ui.shared.post_words import summary
from app.ui.shared.words import in_a_list


def cannot_be_told(staff: Staff, visit: Visit) -> Controls:
    if visit.edition != FIRST_EDITION:
        return []
    missed = in_a_list(summary(outbox.lacking(staff, visit.character_id, b"").items))
    return [kit.banner(f"Their phone cannot show {missed}. Tell them yourself.")] if missed else []
