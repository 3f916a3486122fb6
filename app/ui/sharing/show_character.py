"""An owner's Show code at an event: one picture, or the history for whoever needs it."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from app.services import characters, confirmed, glances, sync
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.sharing.show import scan_theirs_or_done


class _Extent(StrEnum):
    GLANCE = "Sheet"
    NEW = "For the desk"
    WHOLE = "Everything"


_CAPTIONS = {
    _Extent.GLANCE: "For a referee or a fight.",
    _Extent.NEW: "The history since the desk last saw it.",
    _Extent.WHOLE: "For checking in, another phone or an older Tabard.",
}
_UNCONFIRMED = _CAPTIONS | {_Extent.GLANCE: "For a referee. For the desk, choose Everything."}


def character_code(app: App, character_id: bytes) -> Place:
    character = characters.get(app.repo, character_id)
    if glance := glances.code_for(app.repo, character):
        return ShowCharacter(app, character_id, glance)
    return to.StreamsCode([character_id], character.sheet.name)


class ShowCharacter(Screen):
    awake = public = True

    def __init__(self, app: App, character_id: bytes, glance: bytes) -> None:
        super().__init__(app)
        character = characters.get(app.repo, character_id)
        self.id, self.name, self.glance = character_id, character.sheet.name, glance
        self.confirmed = confirmed.heads(app.repo, character)
        self.extent = (
            _Extent.WHOLE if glances.history_first(app.repo, character) else _Extent.GLANCE
        )
        self.code = CodeView(app, self._payload(self.extent), self.name)

    def _payload(self, extent: _Extent) -> bytes:
        if extent is _Extent.GLANCE:
            return self.glance
        theirs = {self.id: self.confirmed} if extent is _Extent.NEW else None
        return sync.code_for(self.repo, [self.id], theirs)

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return self.name

    def actions(self) -> Controls:
        return [self.code.send_button(self._before_sending)]

    def _before_sending(self) -> None:
        """Until it checks in, whoever it is sent to needs the history and cannot ask for it."""
        if not self.confirmed:
            self.switch(_Extent.WHOLE)

    def body(self) -> Controls:
        chips = [
            kit.chip(each.value, partial(self.switch, each), each is self.extent, padding=2)
            for each in _Extent
            if self.confirmed or each is not _Extent.NEW
        ]
        captions = _CAPTIONS if self.confirmed else _UNCONFIRMED
        caption = kit.small(captions[self.extent], centred=True)
        return [kit.column(*self.code.picture(), kit.evenly(*chips, spacing=6), caption, spacing=6)]

    def footer(self) -> Controls:
        return scan_theirs_or_done(self)

    def switch(self, extent: _Extent) -> None:
        self.code.load(self._payload(extent))
        self.code.start()
        self.extent = extent
