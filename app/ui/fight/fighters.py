"""Adding fighters, and what the tracker can do to any one of them."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, Any, Generic

import flet as ft
from msgspec.structs import replace

from app.services import fights
from app.services.errors import Refusal
from app.ui import kit
from app.ui.form import Field
from app.ui.handlers import done
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.panels import AskText, Menu, Option
from app.ui.theme import Tone
from rules.core.fact import MAX_NAME
from rules.core.fight import REMOVED, Fighter, S, T

if TYPE_CHECKING:
    from app.ui.fight.screen import FightScreen


def add_fighter(screen: "FightScreen[Any, Any]") -> None:
    if recruits := screen.recruits():
        new = Option("New fighter", screen.edit_fighter, ft.Icons.PERSON_ADD)
        screen.app.open(Menu(screen.app, "Add fighter", [*recruits, new]))
    else:
        screen.edit_fighter()


def free_names(used: Iterable[str], name: str) -> Iterator[str]:
    """Goblin, Goblin 2, Goblin 3 and so on, less those that are used."""
    taken = set(used)
    stem = (name.rstrip("0123456789 ") or name)[: MAX_NAME - 3]
    if name not in taken:
        taken.add(name)
        yield name
    yield from (numbered for n in count(2) if (numbered := f"{stem} {n}") not in taken)


def side_choice(screen: "FightScreen[Any, Any]", side: str, on_change: Any) -> ft.Control:
    used = (fighter.side for fighter in screen.fight.roster)
    sides = {each: each or "Alone" for each in ("", *screen.sides, *used, side)}
    chips = [
        kit.chip(label, partial(on_change, each), each == side, padding=12)
        for each, label in sides.items()
    ]
    other = AskText(screen.app, "Side", "", on_change)
    chips.append(kit.chip("Other", partial(screen.app.open, other), name="Other side", padding=12))
    return kit.column(kit.section("Side"), kit.wrap(*chips), spacing=4)


async def join(
    screen: "FightScreen[S, T]", name: str, stats: S, side: str, copies: int, opener: Screen
) -> None:
    names = islice(free_names((fighter.name for fighter in screen.fight.roster), name), copies)
    joiners = [Fighter(fights.new_fighter_id(screen.repo), each, stats, side) for each in names]
    await screen.play(lambda fight, dice: screen.tracker.join(fight, joiners, dice), opener.close)


class FighterForm(Screen, Generic[S, T]):
    def __init__(self, screen: "FightScreen[S, T]", fighter: Fighter[S] | None) -> None:
        super().__init__(screen.app)
        self.screen, self.editing = screen, fighter
        self.name = fighter.name if fighter else ""
        self.side_name = fighter.side if fighter else ""
        self.stats = fighter.stats if fighter else screen.new_stats()
        self.copies = 1
        self.keep = False

    def title(self) -> str:
        return "Edit fighter" if self.editing else "New fighter"

    def body(self) -> Controls:
        copies = kit.stepper("How many", Field(self.copies, self.setter("copies")), 1, 20)
        return [
            *([] if self.editing else self._saved()),
            kit.field("Name", Field(self.name, self.setter("name"))),
            side_choice(self.screen, self.side_name, self.setter("side_name")),
            *([] if self.editing else [copies]),
            *self.screen.stats_form(self.stats, self.setter("stats")),
            kit.switch("Save for later fights", Field(self.keep, self.setter("keep"))),
        ]

    def _saved(self) -> Controls:
        saved = fights.saved_fighters(self.repo, self.screen.tracker)
        if not saved:
            return []
        chips = [kit.chip(n, partial(self.load, n, s), n == self.name) for n, s in saved.items()]
        if self.name in saved:
            chips.append(kit.link("Forget", partial(self.forget, self.name, saved[self.name])))
        return [kit.section("Saved fighters"), kit.wrap(*chips)]

    def footer(self) -> Controls:
        return [kit.primary("Save" if self.editing else "Add", self.done, ft.Icons.CHECK)]

    def load(self, name: str, stats: S) -> None:
        saved = fights.saved_fighters(self.repo, self.screen.tracker).values()
        if self.stats not in (self.screen.new_stats(), *saved):
            self.app.say(f"Filled in from {name}", partial(self._fill, self.name, self.stats))
        self._fill(name, stats)

    def _fill(self, name: str, stats: S) -> None:
        self.name, self.stats = name, stats

    async def forget(self, name: str, stats: S) -> None:
        save = partial(fights.save_fighter, self.repo, self.screen.tracker, name)
        await save(None)
        self.app.say(f"Forgot {name}", partial(save, stats))

    @property
    def _name(self) -> str:
        return " ".join(self.name.split())

    async def done(self) -> None:
        if not self.keep:
            await self._play()
            return
        if not (name := self._name):
            raise Refusal("Give the fighter a name to save them under.")
        saved = fights.saved_fighters(self.repo, self.screen.tracker)
        if name not in saved or saved[name] == self.screen.fresh(self.stats):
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
        screen = self.screen
        await fights.save_fighter(self.repo, screen.tracker, name, screen.fresh(self.stats))
        self.keep = False  # or a refused move, tried again, would save them twice
        await self._play()

    async def _play(self) -> None:
        screen, name = self.screen, self._name
        if self.editing is None:
            await join(screen, name or "Fighter", self.stats, self.side_name, self.copies, self)
            return
        old = self.editing
        edited = replace(old, name=name or old.name, side=self.side_name, stats=self.stats)
        await screen.play(lambda fight, _: screen.tracker.edit(fight, edited), self.close)


class FighterPanel(Panel, Generic[S, T]):
    def __init__(self, screen: "FightScreen[S, T]", fighter_id: str) -> None:
        super().__init__(screen.app)
        self.screen, self.fighter_id = screen, fighter_id

    @property
    def fighter(self) -> Fighter[S]:
        return self.screen.fight.fighters[self.fighter_id]

    def title(self) -> str:
        return self.fighter.name

    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.fighter.side, self.fighter.gone)))

    def body(self) -> Controls:
        fighter, screen = self.fighter, self.screen
        chips = [
            kit.chip(name, partial(self.toggle, name), name in fighter.conditions)
            for name in dict.fromkeys((*screen.conditions, *fighter.conditions))
        ]
        other = AskText(self.app, "Condition", "", self.toggle)
        chips.append(kit.chip("Add a condition", partial(self.app.open, other), icon=ft.Icons.ADD))
        notes = [kit.small(f"{name}: {note}") for name, note in fighter.conditions.items() if note]
        if fighter.gone:
            presence = kit.button("Back in", self.come_back, ft.Icons.LOGIN)
        else:
            presence = kit.button(
                "Leaves" if screen.fight.round else "Remove", self.leave, ft.Icons.LOGOUT
            )
        buttons = [
            kit.button("Edit", partial(screen.edit_fighter, fighter), ft.Icons.EDIT),
            presence,
            kit.button("One more", partial(self.more, 1), ft.Icons.PERSON_ADD),
            kit.button("Five more", partial(self.more, 5), ft.Icons.GROUP_ADD),
        ]
        conditions = kit.column(kit.section("Conditions"), kit.wrap(*chips), *notes, spacing=4)
        return [*screen.fighter_view(fighter), conditions, kit.grid(buttons, 2)]

    async def toggle(self, condition: str) -> None:
        if not condition:
            raise Refusal("Give the condition a name.")
        fighter = self.fighter
        # A typed name means the chip that is already there, whatever its case.
        chips = (*self.screen.conditions, *fighter.conditions)
        condition = next((c for c in chips if c.casefold() == condition.casefold()), condition)
        if ruled := self.screen.condition_tap(fighter, condition):
            await done(ruled())
        else:
            toggle = self.screen.tracker.toggle_condition
            await self.screen.play(lambda fight, _: toggle(fight, fighter.id, condition))

    async def come_back(self) -> None:
        screen = self.screen
        await screen.play(lambda fight, _: screen.tracker.come_back(fight, self.fighter_id))

    async def leave(self) -> None:
        screen = self.screen
        how = "Left" if screen.fight.round else REMOVED
        await screen.play(lambda f, _: screen.tracker.leave(f, self.fighter_id, how), self.close)

    async def more(self, copies: int) -> None:
        fighter, screen = self.fighter, self.screen
        await join(screen, fighter.name, screen.fresh(fighter.stats), fighter.side, copies, self)
