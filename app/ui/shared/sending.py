"""Sending a code to someone who is not here: as text, a picture or a file."""

from dataclasses import dataclass

import flet as ft

from app.codes import picture
from app.codes.text import to_text
from app.ui.app import App
from app.ui.handlers import Handler, done
from app.ui.shared.panels import Option
from app.ui.shared.saving import save_file

_PICTURE = 2000  # bytes: a saved picture is sharp, so it can be far denser than a screen
_MESSAGE = 2000  # characters: some chats take no more


@dataclass(frozen=True)
class Sending:
    """A file takes its `name`. In a text, `words` stand above the code."""

    app: App
    payload: bytes
    name: str
    words: str = ""
    copied: str = "On the other device, tap Scan, then Paste text."
    on_sent: Handler = lambda: None

    @property
    def fits_a_picture(self) -> bool:
        return len(self.payload) <= _PICTURE

    def options(self) -> list[Option]:
        long = len(self.words) + len(self.payload) * 8 // 5 > _MESSAGE
        hint = "Long enough for some chats to cut it" if long else "To paste into a chat"
        found = [
            Option("Copy as text", self._copy, ft.Icons.COPY, hint),
            Option("Save as a file", self.save_file, ft.Icons.SAVE_ALT),
        ]
        if self.fits_a_picture:
            found.append(Option("Save as a picture", self._save_picture, ft.Icons.IMAGE))
        return found

    def _text(self) -> str:
        return f"{self.words}\n{to_text(self.payload)}".lstrip()

    async def _copy(self) -> None:
        await self.app.device.files.copy(self._text())
        await done(self.on_sent())
        self.app.say(f"Copied. {self.copied}")

    async def save_file(self) -> None:
        await save_file(self.app, self.name, "txt", self._text().encode(), on_saved=self.on_sent)

    async def _save_picture(self) -> None:
        png = picture.png(to_text(self.payload), scale=8)
        await save_file(self.app, self.name, "png", png, on_saved=self.on_sent)
