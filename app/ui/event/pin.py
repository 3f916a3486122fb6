"""The keys of a PIN pad, and choosing a PIN."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event import pin
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Screen, repeating

OnDigits = Callable[[str], Awaitable[object]]


class PinKeys:
    """`on_entered` is given the digits as soon as there are `length` of them."""

    def __init__(self, length: int, on_entered: OnDigits) -> None:
        self._on_entered = on_entered
        self.length = Field(length, lambda _: self._clear())
        self._digits = ""

    def dots(self) -> ft.Control:
        typed, length = len(self._digits), self.length.value
        dots = [
            kit.icon(ft.Icons.CIRCLE if n < typed else ft.Icons.CIRCLE_OUTLINED, size=22)
            for n in range(length)
        ]
        row = kit.row(*dots, spacing=min(14, 54 // length), centred=True)
        return ft.Semantics(content=row, label=f"{typed} of {length} digits")

    def grid(self, corner: ft.Control) -> ft.Control:
        keys = [
            kit.button(digit, repeating(digit, partial(self._press, digit)))
            for digit in "1234567890"
        ]
        rub_out = repeating("Delete digit", self._rub_out)
        back = kit.icon_button("Delete digit", ft.Icons.BACKSPACE_OUTLINED, rub_out, outlined=True)
        return kit.grid([*keys[:9], corner, keys[9], back], 3)

    def _clear(self) -> None:
        self._digits = ""

    def _rub_out(self) -> None:
        self._digits = self._digits[:-1]

    async def _press(self, digit: str) -> None:
        self._digits += digit
        if len(self._digits) == self.length.value:
            digits, self._digits = self._digits, ""
            await self._on_entered(digits)


async def let_in(pad: Screen, then: Handler | None) -> None:
    pad.app.dismiss(pad)
    await pad.app.pin_entered()
    if then:
        await done(then())


def turn_back(pad: Screen) -> None:
    """Close the pad. The screens that it hides go with it."""
    pad.app.close(next((each for each in pad.app.stack if each.locked_event()), pad))


class ChoosePin(Screen):
    public = True

    def __init__(
        self,
        app: App,
        event_name: str,
        on_chosen: OnDigits,
        then: Handler | None = None,
        news: str = "",
    ) -> None:
        super().__init__(app)
        self.event_name, self.on_chosen, self.then = event_name, on_chosen, then
        self.keys = PinKeys(pin.LENGTHS[0], self.entered)
        self.first, self.news = "", news

    def title(self) -> str:
        return "Choose a PIN"

    def subtitle(self) -> str:
        return self.event_name

    def body(self) -> Controls:
        if self.first:
            return [kit.text("Enter it once more.", centred=True), self.keys.dots()]
        why = "It locks players' details on this device. A longer one is much harder to break."
        lengths = {length: f"{length} digits" for length in pin.LENGTHS}
        choice = kit.choice("", lengths, self.keys.length, len(lengths))
        news = [kit.strong(self.news, centred=True)] if self.news else []
        return [*news, kit.text(why, centred=True), choice, self.keys.dots()]

    def footer(self) -> Controls:
        return [self.keys.grid(ft.Container())]

    async def entered(self, digits: str) -> None:
        first, self.first = self.first, "" if self.first else digits
        if first and first != digits:
            raise Refusal("The two differ. Start again.")
        if first:
            await self.on_chosen(digits)
            await let_in(self, self.then)

    def close(self) -> None:
        turn_back(self)


def change_pin(app: App, staff: Staff, then: Handler | None = None) -> ChoosePin:
    async def keep(digits: str) -> None:
        await pin.set_pin(staff, digits)
        app.say("PIN set.")

    return ChoosePin(app, staff.event.plan.name, keep, then)
