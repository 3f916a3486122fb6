"""A character's history, with its flags."""

from functools import partial

from app.journal.action import Action
from app.journal.vocabulary import Undone
from app.services import characters
from app.services.character import Character
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.screen import Controls
from app.ui.shared.history import HistoryScreen
from app.ui.theme import Tone
from rules.bapa.facts import Points

_FLAGS_AT_ONCE = 5
_RECENT = 8


class CharacterHistory(HistoryScreen):
    def __init__(self, app: App, character_id: bytes) -> None:
        super().__init__(app, character_id, lambda action: describe(self.history, action))

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.stream_id)

    def title(self) -> str:
        return "History"

    def subtitle(self) -> str:
        return self.character.sheet.name

    def told(self, action: Action) -> bool:
        """An undo that took effect shows on what it undid, not as a line of its own."""
        undoes = not action.void and any(isinstance(fact, Undone) for fact in action.facts)
        return not undoes and bool(self.describe(action))

    def body(self) -> Controls:
        flags = [self.flag_card(flag) for flag in self.character.flags[:_FLAGS_AT_ONCE]]
        return [*flags, *self.entries(self.history.actions)]

    def badges(self, action: Action) -> Controls:
        badges = [kit.badge("Pending", Tone.GOLD)] if action.pending else []
        own_awards = (f for f in action.facts if isinstance(f, Points) and f not in action.vouched)
        approved = any(approval.role for approval in self.character.approvals_of(action))
        if action.at_event and not approved and any(award.amount > 0 for award in own_awards):
            badges.append(kit.badge("Unverified", Tone.DANGER))
        return badges


def recent(app: App, character_id: bytes) -> Controls:
    """The last few actions, for a tablet's second pane."""
    history = CharacterHistory(app, character_id)
    history.limit.set(_RECENT)
    return [
        kit.section("History"),
        *history.entries(
            history.history.actions, partial(app.open, CharacterHistory(app, character_id))
        ),
    ]
