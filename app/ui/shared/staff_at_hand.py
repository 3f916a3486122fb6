"""Whose bestiary and catalogue a screen outside the staff's own may offer."""

from app.services.event.monsters import bestiary
from app.services.event.staff import Staff, staff_roles
from app.ui.app import App


def staff_at_hand(app: App, game: str) -> Staff | None:
    """The event whose staff screen is open, or else the latest of this game."""
    on_show = (getattr(screen, "staff", None) for screen in reversed(app.stack))
    places = (*filter(None, on_show), *staff_roles(app.repo))
    return next((s for s in places if s.event.plan.game == game and not s.member.revoked), None)


def keeper(app: App, game: str) -> Staff | None:
    """That event, if it has monsters."""
    staff = staff_at_hand(app, game)
    return staff if staff and bestiary.has_monsters(staff) else None
