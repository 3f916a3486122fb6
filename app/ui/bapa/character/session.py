"""What BAPA's panels work on."""

from collections.abc import Callable
from typing import Protocol

from app.services import characters
from app.services.character import Character
from app.services.characters import SheetRule
from app.ui import kit
from app.ui.app import App
from app.ui.character.session import CharacterSession
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.bapa.house import House
from rules.bapa.sheet import Sheet

Session = CharacterSession[Sheet, House]


class Patient(Protocol):
    """Whoever is hit or healed: a stored character, or a fighter."""

    app: App

    @property
    def sheet(self) -> Sheet: ...
    @property
    def character(self) -> Character | None: ...
    @property
    def house(self) -> House: ...
    async def act(self, rule: SheetRule[Sheet], then: Callable[[], None] | None = None) -> None: ...


def staff_will_see(patient: Patient, when: str) -> Controls:
    """For what a player gives their own character at an event."""
    character = patient.character
    if character and character.history.event and characters.owns(patient.app.repo, character):
        return [kit.small(f"Staff will see it {when}.", Tone.GOLD, centred=True)]
    return []


def refuse_mid_test(session: Session) -> None:
    from app.services.bapa import drafts

    drafts.refuse_mid_test(session.app.repo, session.id)
