"""Codes that several features show, and that the other device answers."""

from app.services import second_device
from app.ui import destinations as to
from app.ui.app import App


def ask_for_more(request: bytes, back: bool = False) -> to.CodeThenScan:
    """With `back`, the screen below is itself a scanner."""
    caption = (
        "This device needs more of the history than that code held. "
        "Let them scan this, then scan their new code."
    )
    return to.CodeThenScan(request, "Ask for the rest", caption, must_scan=True, back=back)


async def show_device_code(app: App, character_id: bytes = b"") -> None:
    code = await second_device.device_code(app.repo, character_id)
    caption = (
        "Scan this with the device that owns the character, then scan the code that it shows. "
        f"Both say {code.check}."
    )
    app.open(to.CodeThenScan(code.payload(), "This device", caption, must_scan=True))
