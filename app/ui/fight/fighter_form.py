"""The form that adds a fighter or edits one, and keeps their numbers for later fights."""

from functools import partial
from typing import Generic

import flet as ft

from app.services import fights
from app.services.errors import Refusal
from app.ui import kit
from app.ui.fight.session import FightSession, free_names
from app.ui.fight.view import FighterView
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import AskText, Menu, Option
from app.ui.shared.people_list import name_chips
from app.ui.theme import Tone
from rules.core.fight import Fighter, S, T

SIDES = ("Side A", "Side B")  # offered besides "Alone" and those in use


def side_choice(session: FightSession[S, T], side: Field[str]) -> ft.Control:
    used = (fighter.side for fighter in session.fight.participants)
    chips = [
        kit.chip(each or "Alone", side.to(each), each == side.value, padding=12)
        for each in dict.fromkeys(("", *SIDES, *used, side.value))
    ]
    ask = partial(session.app.open, AskText(session.app, "Side", "", side.set))
    chips.append(kit.chip("Other", ask, name="Other side", padding=12))
    return kit.column(kit.section("Side"), kit.wrap(*chips), spacing=4)


class FighterForm(Screen, Generic[S, T]):
    def __init__(
        self, session: FightSession[S, T], view: FighterView[S, T], fighter: Fighter[S] | None
    ) -> None:
        super().__init__(session.app)
        self.session, self.view, self.editing = session, view, fighter
        start = fighter or Fighter("", "", view.new_stats(session), view.new_side(session))
        self.name, self.side_name = Field(start.name), Field(start.side)
        self.stats, self.copies, self.keep = Field(start.stats), Field(1), Field(False)

    @property
    def saved(self) -> dict[str, S]:
        return fights.saved_fighters(self.repo, self.session.tracker)

    def title(self) -> str:
        return "Edit fighter" if self.editing else "New fighter"

    def body(self) -> Controls:
        return [
            *([] if self.editing else self._saved_chips()),
            kit.field("Fighter's name", self.name),
            side_choice(self.session, self.side_name),
            *([] if self.editing else [kit.stepper("How many", self.copies, 1, 20)]),
            *self.view.form(self.session, self.stats),
            kit.switch("Save for later fights", self.keep),
        ]

    def _saved_chips(self) -> Controls:
        saved, name = self.saved, self.name.value
        if not saved:
            return []
        chips = name_chips({n: n for n in saved}, lambda n: self.load(n, saved[n]), [name])
        if name in saved:
            chips.append(kit.link("Forget", partial(self.forget, name, saved[name])))
        return [kit.section("Saved fighters"), kit.wrap(*chips)]

    def footer(self) -> Controls:
        return [kit.primary("Save" if self.editing else "Add", self.done, ft.Icons.CHECK)]

    def load(self, name: str, stats: S) -> None:
        if self.stats.value not in (self.view.new_stats(self.session), *self.saved.values()):
            undo = partial(self._fill, self.name.value, self.stats.value)
            self.app.say(f"Filled in from {name}", undo)
        self._fill(name, stats)

    def _fill(self, name: str, stats: S) -> None:
        self.name.set(name)
        self.stats.set(stats)

    async def forget(self, name: str, stats: S) -> None:
        save = partial(fights.save_fighter, self.repo, self.session.tracker, name)
        await save(None)
        self.app.say(f"Forgot {name}", partial(save, stats))

    @property
    def _name(self) -> str:
        return " ".join(self.name.value.split())

    async def done(self) -> None:
        if not self.keep.value:
            await self._play()
            return
        if not (name := self._name):
            raise Refusal("Give the fighter a name to save them under.")
        saved = self.saved
        if name not in saved or saved[name] == self.view.fresh(self.stats.value):
            await self._save_as(name)
            return
        other = next(free_names(saved, name))
        both, lost = f"This one is saved as {other}", "Their saved numbers are lost"
        options = [
            Option("Keep both", partial(self._save_as, other), ft.Icons.GROUP_ADD, both),
            Option(
                f"Replace {name}", partial(self._save_as, name), ft.Icons.SYNC, lost, Tone.DANGER
            ),
        ]
        self.app.open(Menu(self.app, f"Another {name} is saved", options))

    async def _save_as(self, name: str) -> None:
        stats = self.view.fresh(self.stats.value)
        await fights.save_fighter(self.repo, self.session.tracker, name, stats)
        self.keep.set(False)  # or a refused move, tried again, would save them twice
        await self._play()

    async def _play(self) -> None:
        session, old = self.session, self.editing
        name, side, stats = self._name, self.side_name.value, self.stats.value
        if old is None:
            await session.join(name or "Fighter", stats, side, self.copies.value, self.close)
        else:
            edited = replace(old, name=name or old.name, side=side, stats=stats)
            await session.play(lambda fight, _: session.tracker.edit(fight, edited), self.close)
