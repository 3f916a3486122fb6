"""What the quick resolvers share: their odds by the thumb, and a panel for the result."""

from collections.abc import Callable, Mapping
from fractions import Fraction

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.marks import marks_pad, odds_line
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Panel
from app.ui.shared.rolling import roll
from rules.core.dice import Dice

Report = Callable[[], Controls]  # draws a result
Chances = Mapping[str, Fraction]


def roll_footer(
    app: App,
    title: str,
    chances: Callable[[], Chances],
    resolve: Callable[[Dice], Report],
    verb: str = "Roll",
) -> Controls:
    def show(dice: Dice) -> None:
        app.open(Result(app, title, resolve(dice), chances(), start))

    async def start() -> None:
        await roll(app, show, marks_pad)

    odds = [odds_line(found)] if (found := chances()) else []
    return [*odds, kit.primary(verb, start, ft.Icons.CASINO)]


class Result(Panel):
    def __init__(
        self, app: App, title: str, report: Report, chances: Chances, roll_again: Handler
    ) -> None:
        super().__init__(app)
        self._title, self.report, self.chances, self.roll_again = title, report, chances, roll_again

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return [*self.report(), *([odds_line(self.chances)] if self.chances else [])]

    def footer(self) -> Controls:
        again = kit.button("Again", self.again, ft.Icons.REPLAY)
        return [kit.evenly(again, kit.primary("Done", self.close))]

    async def again(self) -> None:
        self.close()
        await done(self.roll_again())
