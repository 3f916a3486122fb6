"""The screen that scans one code, and opens what it holds."""

from collections.abc import Sequence

from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.handlers import done
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.scanner import Scanner


class ScanScreen(Screen):
    awake = True

    def __init__(self, app: App, asked: to.Scan) -> None:
        super().__init__(app)
        self.asked = asked
        self.scanner = Scanner(self, self.read)
        self.on_key = self.scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self.scanner.camera]

    def title(self) -> str:
        return "Scan"

    def body(self) -> Controls:
        height = max(200, min(self.app.width - 24, self.app.height - 270, 480))
        controls = self.scanner.viewfinder(height)
        if self.scanner.camera.problem:
            controls.append(kit.text("Pasted text, a picture or a file work too.", centred=True))
        elif self.scanner.progress is None:
            prompt = self.asked.prompt or "Point the camera at any Tabard code."
            controls.append(kit.text(prompt, centred=True))
        return controls

    def footer(self) -> Controls:
        return [self.scanner.other_inputs()]

    async def read(self, text: str) -> None:
        if code := self.scanner.decode(text):
            place = await done(self.asked.on_code(*code)) if self.asked.on_code else None
            self.app.replace(self, place or to.Preview(*code))
            self.app.buzz()
