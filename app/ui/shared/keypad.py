"""A number typed on big keys, for when a stepper would take too many taps."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Panel, repeating


class Keypad(Panel):
    def __init__(
        self,
        app: App,
        label: str,
        low: int,
        high: int,
        on_done: Callable[[int], Awaitable[object] | object],
    ) -> None:
        super().__init__(app)
        self.label, self.low, self.high, self.on_done = label, low, high, on_done
        self.digits = ""
        self.negative = False

    def title(self) -> str:
        return self.label

    def subtitle(self) -> str:
        return f"From {self.low:,} to {self.high:,}"

    @property
    def value(self) -> int:
        return int(self.digits or 0) * (-1 if self.negative else 1)

    def body(self) -> Controls:
        def key(digit: str) -> ft.Control:
            return kit.button(digit, repeating(digit, partial(self.press, digit)))

        flip = self.flip if self.low < 0 else None
        rub_out = repeating("Delete digit", self.rub_out)
        keys = [
            *map(key, "123456789"),
            kit.button("+/−", flip, name="Change sign"),
            key("0"),
            kit.icon_button("Delete digit", ft.Icons.BACKSPACE_OUTLINED, rub_out, outlined=True),
        ]
        shown = "−" * self.negative + f"{abs(self.value):,}"
        return [kit.figure(shown, big=True), kit.grid(keys, 3)]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.done)]

    def press(self, digit: str) -> None:
        self.digits = (self.digits + digit).lstrip("0")[:12]

    def rub_out(self) -> None:
        self.digits = self.digits[:-1]

    def flip(self) -> None:
        self.negative = not self.negative

    def done(self) -> object:
        if not self.low <= self.value <= self.high:
            raise Refusal(f"{self.label} runs from {self.low:,} to {self.high:,}.")
        self.close()
        return self.on_done(self.value)
