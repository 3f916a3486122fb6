"""Rolls for any rule: by the app, or from real dice whose faces are tapped in."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Generic, TypeVar

import flet as ft

from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.handlers import done
from app.ui.screen import Controls, Panel, Screen, repeating
from rules.core.dice import Dice, DiceNeeded, ScriptedDice

Rolling = Callable[[Dice], Awaitable[object] | object]
OnFaces = Callable[[tuple[int, ...]], Awaitable[None]]
Pad = Callable[[App, DiceNeeded, OnFaces], Screen]  # asks what real dice showed
_R = TypeVar("_R")
_V = TypeVar("_V")
_MOST_KEYS = 20


async def roll(app: App, act: Rolling, pad: Pad | None = None) -> None:
    """Run `act` with dice. With real ones it starts again after each roll that it asks for,
    so it must change nothing until its last roll is made. A game may bring its own `pad`.
    """
    await _attempt(app, act, () if app.preferences.real_dice else None, pad or DicePad)


async def _attempt(app: App, act: Rolling, faces: tuple[int, ...] | None, pad: Pad) -> None:
    try:
        await done(act(app.dice if faces is None else ScriptedDice(faces)))
    except DiceNeeded as need:
        if faces is None:
            raise
        app.open(pad(app, need, lambda more: _attempt(app, act, faces + more, pad)))
    else:
        app.buzz()


def dice_toggle(app: App) -> ft.Control:
    """A header button that switches between the app's dice and real ones."""
    real = app.preferences.real_dice

    async def flip() -> None:
        await preferences.save(app.repo, replace(app.preferences, real_dice=not real))
        app.say("The app rolls for you" if real else "Real dice: tap in what you roll")

    if real:
        return kit.icon_button("Let the app roll", ft.Icons.BACK_HAND, flip)
    return kit.icon_button("Use real dice", ft.Icons.CASINO_OUTLINED, flip)


class DicePad(Panel):
    def __init__(self, app: App, need: DiceNeeded, on_done: OnFaces) -> None:
        super().__init__(app)
        self.need, self.on_done = need, on_done
        self.faces: tuple[int, ...] = ()
        self.large = Field(1)

    def title(self) -> str:
        return f"Roll {self.need.count}d{self.need.sides}"

    def body(self) -> Controls:
        need = self.need
        controls = [kit.text(need.purpose)]
        if need.count > 1:
            left = need.count - len(self.faces)
            controls += [kit.small(f"Tap each face: {left} to go"), kit.dice(self.faces)]
        return controls

    def footer(self) -> Controls:
        sides = self.need.sides
        if sides > _MOST_KEYS:
            keys = kit.column(
                kit.stepper("Face", self.large, 1, sides),
                kit.primary("Enter", lambda: self.add(self.large.value)),
            )
        else:
            faces = range(1, sides + 1)
            keys = kit.grid(
                [self.key(face) for face in faces], min(sides, 3 if sides <= 9 else 5), 6
            )
        others = [kit.link("Roll it for me", self.roll_rest)]
        if self.faces:
            back = repeating("Take one back", self.take_back)
            others.append(kit.link("Take one back", back))
        return [keys, kit.evenly(*others)]

    def key(self, face: int) -> ft.Control:
        name = f"Rolled {face}"
        return kit.button(str(face), repeating(name, partial(self.add, face)), name=name)

    def take_back(self) -> None:
        self.faces = self.faces[:-1]

    async def add(self, *faces: int) -> None:
        self.faces += faces
        if len(self.faces) == self.need.count:
            self.close()
            await self.on_done(self.faces)

    async def roll_rest(self) -> None:
        need = self.need
        await self.add(*self.app.dice.roll(need.count - len(self.faces), need.sides, need.purpose))


class Roller(Generic[_R]):
    """A quick resolver's newest result, rolled by the app or on real dice."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.result: _R | None = None

    def input(self, value: _V) -> Field[_V]:
        """Changing it drops the result, so that the result always agrees with the inputs."""

        def forget(_: _V) -> None:
            self.result = None

        return Field(value, forget)

    def button(self, label: str, rule: Callable[[Dice], _R]) -> ft.Control:
        return kit.primary(label, partial(self.roll, rule), ft.Icons.CASINO)

    async def roll(self, rule: Callable[[Dice], _R]) -> None:
        def keep(dice: Dice) -> None:
            self.result = rule(dice)

        await roll(self.app, keep)
