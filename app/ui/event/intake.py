"""Bringing in many characters at once, from one text or from many files."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.codes.text import MAX_TEXT, find_all
from app.device.ports import ChosenFile, DeviceError
from app.services.errors import Refusal
from app.services.event import intake
from app.services.event.intake import Outcome, Piece, Problem, Report
from app.ui import kit
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.scanner import Paste, is_picture, text_of
from app.ui.shared.words import counted
from app.ui.theme import Tone

_LISTED = 5  # problems, until the rest are asked for


class Intake:
    """A part. `on_taken` is told once characters have been saved."""

    def __init__(self, screen: StaffScreen, on_taken: Callable[[], object]) -> None:
        self._screen, self._app, self._on_taken = screen, screen.app, on_taken
        self._report: Report | None = None
        self._listed = _LISTED
        self._reading: tuple[int, int] | None = None

    def buttons(self) -> ft.Control:
        app, idle = self._app, self._reading is None
        paste = partial(app.open, Paste(app, self._pasted, "Messages with codes"))
        pick = partial(app.spawn, self._pick)
        return kit.evenly(
            kit.button("Paste text", paste if idle else None, ft.Icons.CONTENT_PASTE),
            kit.button("Pick files", pick if idle else None, ft.Icons.IMAGE),
        )

    async def _pasted(self, text: str) -> None:
        await self._take(intake.pieces_of("", text))

    async def _pick(self) -> None:
        chosen = await self._app.device.files.choose(MAX_TEXT, several=True)
        brought: list[Piece | Problem] = []
        try:
            for done, file in enumerate(chosen):
                self._reading = done, len(chosen)
                self._app.redraw()
                brought += await self._read(file)
        finally:
            self._reading = None
        if brought:
            await self._app.deliver(self._screen, partial(self._take, brought))

    async def _read(self, file: ChosenFile) -> Sequence[Piece | Problem]:
        try:
            picked = await file.read()
            if not is_picture(picked):
                return intake.pieces_of(file.name, text_of(picked))
            texts = await self._app.device.camera.read_picture(picked.content)
            if not (codes := [code.text for text in texts for code in find_all(text)]):
                raise Refusal("No Tabard code can be read in it. Ask for the text or the file.")
            return [Piece(file.name, code) for code in codes]
        except (DeviceError, Refusal) as error:
            return [Problem(file.name, str(error))]

    async def _take(self, brought: Sequence[Piece | Problem]) -> None:
        self._report, self._listed = await intake.take(self._screen.staff, brought), _LISTED
        self._on_taken()

    def forget(self) -> None:
        self._report = None

    def view(self) -> Controls:
        if self._reading:
            done, total = self._reading
            words = kit.strong(f"Reading file {done + 1:,} of {total:,}")
            return [kit.card(words, kit.bar(done, total))]
        return [self._outcome(self._report)] if self._report else []

    def _outcome(self, report: Report) -> ft.Control:
        counts = Counter(report.outcomes.values())
        taken = " · ".join(f"{counts[each]:,} {each}" for each in Outcome if counts[each])
        headline = kit.strong(f"Read: {taken}" if taken else "No character was taken in")
        close = kit.icon_button("Close the report", ft.Icons.CLOSE, self.forget)
        rows = [kit.row(kit.grow(headline), close)]
        if problems := report.problems:
            rows.append(kit.strong(f"{len(problems):,} could not be used", Tone.DANGER))
            rows += (
                kit.column(kit.text(each.where), kit.small(each.reason), spacing=0)
                for each in problems[: self._listed]
            )
        if (more := len(problems) - self._listed) > 0:
            rows.append(kit.button(f"Show {counted(more, 'more problem')}", self._show_more))
        return kit.card(*rows, tone=Tone.GOLD if problems else Tone.GOOD, spacing=6)

    def _show_more(self) -> None:
        self._listed += 10 * _LISTED
