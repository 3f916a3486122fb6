"""What BAPA's panels work on."""

from collections.abc import Callable
from typing import Protocol

from app.services.characters import SheetRule
from app.ui.app import App
from app.ui.character.session import CharacterSession
from rules.bapa.house import House
from rules.bapa.sheet import Sheet

Session = CharacterSession[Sheet, House]


class Patient(Protocol):
    """Whoever is hit or healed: a stored character, or a fighter."""

    app: App

    @property
    def sheet(self) -> Sheet: ...
    @property
    def house(self) -> House: ...
    async def act(self, rule: SheetRule[Sheet], then: Callable[[], None] | None = None) -> None: ...


def refuse_mid_test(session: Session) -> None:
    from app.services.bapa import drafts

    drafts.refuse_mid_test(session.app.repo, session.id)
