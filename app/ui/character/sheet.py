"""What surrounds the sheet of every game: its header, flags, notes and codes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from app.services import characters
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character import monster
from app.ui.character.history import recent
from app.ui.character.menu import character_menu
from app.ui.character.pocket import pocket_button, unread_count
from app.ui.character.possessions_row import possessions_row
from app.ui.character.sending import approval_note, warnings
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.character.view import view_of
from app.ui.screen import Controls, Screen
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.bleeding import count_of
from rules.core.effects import Expiry
from rules.core.sheet import AnySheet, level_and_class


def sheet_screen(app: App, character_id: bytes) -> Screen:
    """If it is already open, that one is closed, with whatever is over it."""
    for screen in app.stack:
        if isinstance(screen, SheetScreen) and screen.session.id == character_id:
            app.close(screen)
    return SheetScreen(CharacterSession(app, character_id))


def sheet_on_top(app: App, character_id: bytes) -> Screen:
    """Whatever else is open stays, such as a duel whose result has yet to be shown."""
    page = [each for each in app.stack if isinstance(each, Screen) and not each.panel][-1]
    if isinstance(page, SheetScreen) and page.session.id == character_id:
        app.close(page)
        return page
    return SheetScreen(CharacterSession(app, character_id))


class SheetScreen(CharacterScreen[AnySheet, Any]):
    def title(self) -> str:
        return self.sheet.name

    def subtitle(self) -> str:
        character = self.session.character
        if character.monster:
            return monster.subtitle(self.session)
        notes = [
            level_and_class(character.sheet),
            "retired" if character.sheet.retired else "",
            f"at {event.name}" if (event := character.history.event) else "",
            "" if characters.owns(self.repo, character) else "someone else's",
        ]
        return " · ".join(filter(None, notes))

    def actions(self) -> Controls:
        unread = unread_count(self.repo, self.session.character)
        return [self.kept("actions", unread, partial(self._actions, unread))]

    def _actions(self, unread: int | None) -> ft.Control:
        menu = partial(character_menu, self.session)
        return kit.row(
            *([] if unread is None else [pocket_button(self.app, self.session.id, unread)]),
            kit.icon_button("History", ft.Icons.HISTORY, self.history),
            kit.icon_button("Character menu", ft.Icons.MORE_VERT, menu),
            spacing=0,
        )

    def body(self) -> Controls:
        sections = self._sections()
        above = [*self._flags(), *warnings(self.session)]
        below = [*possessions_row(self, self.session), *self._notes()]
        return [kit.column(*above, *sections, *below, spacing=6)]

    def _sections(self) -> Controls:
        session, usual = self.session, view_of(self.game).sections
        if not self.sheet.effects:
            return usual(self, session)
        from app.ui.character import conditions, going_down  # most sheets never need them

        if timer := self._own_count():
            return going_down.count(session, timer)
        row = [] if self.sheet.dead else conditions.condition_row(session)
        return [*going_down.fate(session), *row, *usual(self, session)]

    def _own_count(self) -> Expiry | None:
        timer = count_of(self.sheet)
        return timer if timer and characters.owns(self.repo, self.session.character) else None

    def side(self) -> Controls:
        return recent(self.app, self.session.id) if self.app.wide else []

    def footer(self) -> Controls:
        buttons = [] if self.sheet.dead else view_of(self.game).buttons(self, self.session)
        keys = [monster.keys(self.session)] if self.session.character.monster else []
        return [*keys, self.kept("codes", None, self._codes), *buttons]

    def likely(self) -> Sequence[Callable[[], Screen]]:
        return view_of(self.game).likely(self.session)

    def _codes(self) -> ft.Control:
        show = kit.button("Show code", self.show_code, ft.Icons.QR_CODE_2)
        scan = kit.button("Scan", partial(self.app.open, to.Scan()), ft.Icons.QR_CODE_SCANNER)
        return kit.evenly(show, scan)

    def _flags(self) -> Controls:
        if not (flags := self.session.character.flags):
            return []
        label = f"{counted(len(flags), 'flag')} to settle"
        return [kit.button(label, self.history, ft.Icons.FLAG, Tone.DANGER)]

    def _notes(self) -> Controls:
        character = self.session.character
        notes = approval_note(self.session)
        if character.needs_newer_app:
            notes.append("Part of this character needs a newer Tabard. It is kept and passed on.")
        if character.history.stand_in:
            notes.append("From a printed card. The full history takes its place when it arrives.")
        if character.glance:
            notes.append("Seen at a glance. Its history takes its place when it arrives.")
        if pending := character.pending:
            notes.append(f"{counted(pending, 'change')} pending until the owner scans this.")
        return [kit.small(note, centred=True) for note in notes]

    def history(self) -> None:
        self.app.open(to.CharacterHistory(self.session.id))

    def show_code(self) -> None:
        self.app.open(to.CharacterCode(self.session.id))
