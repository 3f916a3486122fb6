"""Whose bestiary and catalogue a screen outside the staff's own may offer."""

from app.services.event.monsters import bestiary
from app.services.event.staff import Staff, staff_roles
from app.ui.app import App


def staff_at_hand(app: App, game: str) -> Staff | None:
    """The event whose staff screen is open, or else the latest of this game."""
    on_show = next((each.staff_event for each in reversed(app.stack) if each.staff_event), b"")
    places = sorted(staff_roles(app.repo), key=lambda staff: staff.event_id != on_show)
    return next((s for s in places if s.event.plan.game == game and not s.member.revoked), None)


def staff_with_monsters(app: App, game: str) -> Staff | None:
    """That event, if it has monsters."""
    staff = staff_at_hand(app, game)
    return staff if staff and bestiary.has_monsters(staff) else None
