"""Whether a character keeps to an event's limits. Its phone and the desk ask the same question."""

from app.journal.action import Action
from app.journal.documents import event_id
from app.services.character import Character
from app.services.event import is_staff_anywhere, joining
from app.services.event.event import event_of
from app.services.event.plan import Invitation
from app.services.repository import Repository
from rules.core.limits import Breach


def invitations(repo: Repository) -> list[Invitation]:
    """Those of the events that this device attends or is on the staff of, the revised last."""
    held = [joining.attending(repo)]
    if is_staff_anywhere(repo):
        from app.services.event.staff import staff_roles  # a player's sheet needs none of its code

        held += (each.event.invitation for each in staff_roles(repo) if each.event.planned)
    return sorted(filter(None, held), key=lambda each: each.plan.revision)


def invitation_for(repo: Repository, character: Character) -> Invitation | None:
    """That of the event which it is at, if this device attends that event or is on its staff."""
    if (joined := character.history.event) is None:
        return None
    id = event_id(joined.organiser)
    held = [joining.attending(repo)]
    if (history := repo.history(id)) and (event := event_of(history)).planned:
        held.append(event.invitation)
    known = (each for each in held if each and each.event == id)
    return max(known, key=lambda each: each.plan.revision, default=None)


def breaches(character: Character, invitation: Invitation) -> list[str]:
    """A sentence for each that this event's staff have not allowed. No other event's can."""
    found = invitation.plan.limits.breaches(character.sheet)
    return [each.sentence for each in found if not _allowed(character, invitation.event, each)]


def _allowed(character: Character, event: bytes, breach: Breach) -> bool:
    history = character.history

    def by_staff(action: Action) -> bool:
        role = history.trust.role(action.entry.key, event)
        return role is not None and history.trust.stands(action.entry, role)

    card = history.stand_in
    ours = card and card.role and card.role.event == event
    if card and not ours and not any(map(by_staff, character.approvals)):
        return False
    return all(
        by_staff(action) or any(map(by_staff, character.approvals_of(action)))
        for action in history.actions
        if any(isinstance(fact, breach.causes) for fact in action.facts)
        if not (card and card.covers(action.entry))
    )
