"""The notebook: its list, a handout to read and a note to write."""

from functools import partial

import flet as ft

from app.paperwork.search import mentioning
from app.paperwork.words import tidy
from app.services import characters
from app.services.pocket import contents, notebook, notes
from app.services.pocket.notebook import Notebook, Received
from app.services.pocket.notes import MAX_NOTE, Note
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.people_list import PeopleList
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone

_HEADLINE = 60
_EMPTY = "Handouts that you scan stay here, beside your own notes. Only you can read your notes."


class NotebookList:
    def __init__(self, app: App, event: bytes, character_id: bytes) -> None:
        self._app, self._event, self._character_id = app, event, character_id
        self._list = PeopleList("Search the journal", nobody="Nothing")

    @property
    def _notebook(self) -> Notebook:
        repo = self._app.repo
        return notebook.of(repo, self._event, characters.find(repo, self._character_id))

    def draw(self) -> Controls:
        held, query = self._notebook, self._list.query
        controls = [self._list.box()] if len(held.entries) > 1 or query else []
        if held.entries:
            controls.append(self._list.page(mentioning(held.entries, query), self._line))
        if held.unopened:
            sealed = f"{counted(held.unopened, 'handout')} cannot be opened on this device."
            remedy = "Swap codes with your other device, or show yours at that event's desk."
            controls.append(kit.banner(f"{sealed} {remedy}", icon=ft.Icons.LOCK))
        return controls or [kit.small(_EMPTY, centred=True)]

    def _line(self, entry: Received | Note) -> ft.Control:
        app = self._app
        if isinstance(entry, Note):
            first = tidy(entry.text.strip().partition("\n")[0][: 2 * _HEADLINE])
            headline = first if len(first) <= _HEADLINE else f"{first[:_HEADLINE].rstrip()}…"
            detail = f"Your note · {ago(entry.revision, app.repo.now())}"
            write = partial(_write, app, entry)
            return kit.item(
                headline or "A note", write, ft.Icons.EDIT_NOTE, detail, tone=Tone.PLAIN
            )
        unread = contents.unread(app.repo, [entry.handout])
        return kit.item(
            entry.handout.title,
            lambda: app.open(HandoutScreen(app, entry)),
            ft.Icons.LOCK if entry.private else ft.Icons.DESCRIPTION,
            _source(entry),
            trailing=kit.badge("New", Tone.GOLD) if unread else None,
        )

    def new_note_button(self) -> ft.Control:
        def begin() -> None:
            self._list.clear()
            _write(self._app, notes.new(self._app.repo, self._notebook.owner))

        return kit.primary("New note", begin, ft.Icons.EDIT_NOTE)


def _source(entry: Received) -> str:
    return f"{'For you alone' if entry.private else 'Handout'} · {entry.event_name}"


def _write(app: App, note: Note) -> None:
    app.open(NoteScreen(app, note))


class HandoutScreen(Screen):
    def __init__(self, app: App, entry: Received) -> None:
        super().__init__(app)
        self.entry = entry

    def title(self) -> str:
        return "Handout"

    def subtitle(self) -> str:
        return _source(self.entry) if self.entry.private else self.entry.event_name

    def body(self) -> Controls:
        handout = self.entry.handout
        return [kit.card(kit.heading(handout.title), kit.text(handout.text))]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    async def shown(self) -> None:
        await contents.mark_read(self.repo, [self.entry.handout])


class NoteScreen(Screen):
    """It is saved as it is typed."""

    def __init__(self, app: App, note: Note) -> None:
        super().__init__(app)
        self.note, self._saved = note, note.text
        self.text = Field(note.text, lambda _: app.between_taps(self._save))

    async def _save(self) -> None:
        if (text := self.text.value) != self._saved:
            await notes.save(self.repo, self.note, text)
            self._saved = text

    def title(self) -> str:
        return "Your note"

    def actions(self) -> Controls:
        return [kit.icon_button("Delete the note", ft.Icons.DELETE_OUTLINE, self.delete)]

    def body(self) -> Controls:
        field = kit.field("Note", self.text, limit=MAX_NOTE, lines=6, focus=not self.note.text)
        field.max_lines = None  # it grows with the note
        return [ft.Container(field, padding=ft.Padding.only(top=6))]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.done)]

    async def done(self) -> None:
        await self._save()
        self.close()

    async def delete(self) -> None:
        written = self.text.value
        self.text.set("")
        await self.done()
        self._offer_back(written, "Note deleted")

    def close(self) -> None:
        super().close()
        now, before = self.text.value, self.note.text
        if now != before:
            self._offer_back(before, "Note changed" if now.strip() else "Note deleted")

    def _offer_back(self, text: str, did: str) -> None:
        if text.strip():
            self.app.say(did, partial(notes.save, self.repo, self.note, text))
