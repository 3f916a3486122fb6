"""Rolled pools and their odds on screen, and the pad that takes Marks counted on real dice."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Panel
from app.ui.shared.keypad import Keypad
from app.ui.shared.rolling import DicePad, OnFaces
from app.ui.theme import Tone
from rules.bakuhatsu.house import House
from rules.bakuhatsu.log import SixSidedDice
from rules.bakuhatsu.pools import MAX_DICE, Marks, MarksNeeded, Roll, is_mark
from rules.bakuhatsu.state import Fight
from rules.bakuhatsu.terms import Affliction
from rules.bakuhatsu.turns import chance_despite_confusion
from rules.core.dice import DiceNeeded
from rules.core.log import Line
from rules.core.odds import percent
from rules.core.total import count

_MARK_KEYS = 9
_VERDICTS = {
    True: (Tone.GOOD, ft.Icons.CHECK_CIRCLE),
    False: (Tone.DANGER, ft.Icons.CANCEL),
    None: (Tone.GOLD, ft.Icons.BALANCE),
}


def marks_pad(app: App, need: DiceNeeded, on_done: OnFaces) -> Panel:
    """A pool's Marks can be counted on the table. Any other roll needs its faces."""
    return (
        MarksPad(app, need, on_done)
        if isinstance(need, MarksNeeded)
        else DicePad(app, need, on_done)
    )


class MarksPad(Panel):
    def __init__(self, app: App, need: MarksNeeded, on_done: OnFaces) -> None:
        super().__init__(app)
        self.need, self.on_done = need, on_done

    def title(self) -> str:
        return f"Roll {self.need.count}d{self.need.sides}"

    def body(self) -> Controls:
        asked = f"How many Marks? A die counts from {self.need.mark_from}."
        return [kit.text(self.need.purpose), kit.strong(asked)]

    def footer(self) -> Controls:
        keys = [
            kit.button(str(n), partial(self.counted, n), name=count(n, "Mark"))
            for n in range(_MARK_KEYS)
        ]
        more = partial(self.app.open, Keypad(self.app, "Marks", 0, MAX_DICE, self.counted))
        keys.append(kit.button(f"{_MARK_KEYS}+", more, name="More Marks"))
        by_face = partial(self.app.replace, self, DicePad(self.app, self.need, self.on_done))
        others = kit.link("Tap in faces", by_face), kit.link("Roll it for me", self.roll)
        return [kit.grid(keys, 5, 6), kit.evenly(*others)]

    async def counted(self, marks: int) -> None:
        self.close()
        await self.on_done((Marks(marks),))

    async def roll(self) -> None:
        faces = self.app.dice.roll(self.need.count, self.need.sides, self.need.purpose)
        self.close()
        await self.on_done(tuple(faces))


def roll_card(roll: Roll, house: House, note: str = "") -> ft.Control:
    head = kit.row(kit.grow(kit.strong(roll.purpose)), kit.figure(count(roll.marks, "Mark")))
    if roll.faces:
        dice = kit.dice(roll.faces, lambda face: is_mark(face, house))
    else:
        dice = kit.text("Counted on real dice" if roll.size.value else "No dice to roll")
    notes = filter(None, (f"Dice: {roll.size}", note))
    return kit.card(head, dice, *map(kit.small, notes), spacing=6)


def logged_line(
    line: Line, house: House, style: Callable[[str], ft.Control] = kit.small
) -> ft.Control:
    """A line of the log. One that records a roll has its dice drawn."""
    if not (isinstance(line, SixSidedDice) and line.dice):
        return style(str(line))
    dice = kit.dice(line.dice, lambda face: line.counts(face, house), compact=True)
    working = [kit.small(line.working)] if line.working else []
    return kit.column(kit.text(line.outcome), dice, *working, spacing=2)


def verdict(title: str, good: bool | None, detail: str = "") -> ft.Control:
    """A tie is neither good nor bad, so it is None."""
    tone, icon = _VERDICTS[good]
    return kit.banner(detail, title=title, tone=tone, icon=icon)


def odds_line(chances: Mapping[str, Fraction]) -> ft.Control:
    """Side by side. Three or more have their labels below, so that they fit a phone."""

    def cell(label: str, chance: Fraction) -> ft.Control:
        spoken = f"{label} {percent(chance)}"
        if len(chances) < 3:
            return kit.strong(spoken, Tone.ACCENT, centred=True)
        figure = kit.strong(percent(chance), Tone.ACCENT, centred=True)
        face = kit.column(figure, kit.small(label, centred=True), spacing=0)
        return ft.Semantics(content=face, label=spoken, exclude_semantics=True, container=True)

    return kit.row(*(kit.grow(cell(*each)) for each in chances.items()), spacing=4)


def confused_odds(fight: Fight, id: str, then: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Someone Confused must first act as they mean to. The other odds suppose that they do."""
    if Affliction.CONFUSED not in fight.fighters[id].conditions:
        return dict(then)
    following = {f"Then {label.lower()}": chance for label, chance in then.items()}
    return {"As meant": chance_despite_confusion(fight, id), **following}


def odds_bars(title: str, chances: Mapping[str, Fraction]) -> ft.Control:
    rows = (
        kit.row(
            kit.grow(kit.text(label), 4),
            kit.grow(kit.bar(float(chance), 1), 3),
            kit.grow(kit.strong(percent(chance), end=True), 2),
        )
        for label, chance in chances.items()
    )
    return kit.card(kit.small(title), *rows, spacing=4)
