"""Whose bestiary a screen outside the staff's own may offer."""

from app.services.event import bestiary
from app.services.event.staff import Staff, staff_roles
from app.ui.app import App


def keeper(app: App, game: str) -> Staff | None:
    """The event whose staff screen is open, or else the latest of this game, if it has monsters."""
    on_show = (getattr(screen, "staff", None) for screen in reversed(app.stack))
    places = (*filter(None, on_show), *staff_roles(app.repo))
    staff = next((s for s in places if s.event.plan.game == game and not s.member.revoked), None)
    return staff if staff and bestiary.has_monsters(staff) else None
