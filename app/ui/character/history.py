"""A character's history, with its flags."""

from functools import partial

from app.journal.action import Action
from app.journal.vocabulary import Undone
from app.services import characters
from app.services.character import Character
from app.services.thing_facts import deals
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.screen import Controls, Screen
from app.ui.shared.history import PAGE, HistoryList
from app.ui.theme import Tone
from rules.core.possessions import Gained
from rules.core.sheet import Points

_FLAGS_AT_ONCE = 5
_RECENT = 8


def _has_a_line(action: Action) -> bool:
    """An undo that took effect shows on what it undid, not as a line of its own."""
    return action.void or not any(isinstance(fact, Undone) for fact in action.facts)


def _badges(character: Character, action: Action) -> Controls:
    badges = [kit.badge("Pending", Tone.GOLD)] if action.pending else []
    own_awards = (f for f in action.facts if isinstance(f, Points) and f not in action.vouched)
    own_gains = (f for f in action.facts if isinstance(f, Gained) and f not in action.vouched)
    gained = any(award.amount > 0 for award in own_awards) or (
        any(own_gains) and not deals.is_half(action)
    )
    approved = any(approval.role for approval in character.approvals_of(action))
    if action.at_event and not approved and gained:
        badges.append(kit.badge("Unverified", Tone.DANGER))
    return badges


def history_list(app: App, character_id: bytes, limit: int = PAGE) -> HistoryList:
    character = partial(characters.get, app.repo, character_id)
    return HistoryList(
        app,
        character_id,
        lambda action: describe(character().history, action),
        listed=_has_a_line,
        badges=lambda action: _badges(character(), action),
        limit=limit,
        point=character().rules.points.noun,
    )


class CharacterHistory(Screen):
    def __init__(self, app: App, character_id: bytes) -> None:
        super().__init__(app)
        self.character_id = character_id
        self.list = history_list(app, character_id)

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.character_id)

    def title(self) -> str:
        return "History"

    def subtitle(self) -> str:
        return self.character.sheet.name

    def body(self) -> Controls:
        flags = map(self.list.flag_card, self.character.flags[:_FLAGS_AT_ONCE])
        return [*flags, *self.list.entries(self.list.history.actions)]


def recent(app: App, character_id: bytes) -> Controls:
    """The last few actions, for a tablet's second pane."""
    latest = history_list(app, character_id, _RECENT)
    older = partial(app.open, to.CharacterHistory(character_id))
    return [kit.section("History"), *latest.entries(latest.history.actions, older)]
