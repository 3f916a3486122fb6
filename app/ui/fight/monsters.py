"""The bestiary in a fight: adding monsters from it, reading their briefing, and their loot."""

from functools import partial
from typing import Generic

import flet as ft

from app.services.event.monsters import bestiary
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.fight.adding import Adding, monster_of
from app.ui.fight.fighter_form import side_choice
from app.ui.fight.session import FightSession
from app.ui.fight.view import FighterView
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.character_list import MONSTER_ICON
from app.ui.shared.keypad import Keypad
from app.ui.shared.monsters import about, monster_item
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PeopleList
from app.ui.shared.staff_at_hand import staff_with_monsters
from app.ui.theme import Tone
from rules.core.fight import MAX_FIGHTERS, Fighter, S, T
from rules.core.monsters import Monster

LOOTED = "Looted"  # a condition, so that the list shows it and a referee can take it off
_ON_KEYS = 9


def bestiary_option(session: FightSession[S, T], view: FighterView[S, T]) -> list[Option]:
    """Only on a staff device whose event has monsters."""
    stored = view.stored
    if not (stored and (staff := staff_with_monsters(session.app, session.tracker.id))):
        return []
    show = partial(session.app.open, _PickMonster(Adding(session, stored), staff))
    return [Option("Bestiary", show, MONSTER_ICON, "Add monsters to the fight")]


class _PickMonster(Screen, Generic[S, T]):
    def __init__(self, adding: Adding[S, T], staff: Staff) -> None:
        super().__init__(adding.session.app)
        self.adding, self.staff = adding, staff
        self.list = PeopleList(nobody="No monster")

    def locked_event(self) -> bytes:
        return self.staff.event_id if self.staff.locked else b""

    def title(self) -> str:
        return "Bestiary"

    def subtitle(self) -> str:
        return self.adding.session.fight.name

    def body(self) -> Controls:
        met = set(map(monster_of, self.adding.session.fight.participants))
        listed = sorted(bestiary.listed(self.staff), key=lambda each: each.id not in met)
        return self.list.draw(listed, lambda each: each.name, self._line)

    def _line(self, profile: bestiary.Profile) -> ft.Control:
        monster = profile.monster
        return monster_item(monster, lambda: self.app.open(HowMany(self.adding, monster)))


class HowMany(Panel, Generic[S, T]):
    """A tap on a number adds so many, and goes back to the fight."""

    def __init__(self, adding: Adding[S, T], monster: Monster) -> None:
        super().__init__(adding.session.app)
        self.adding, self.monster = adding, monster
        self.joining = Field(adding.monsters_side())

    def title(self) -> str:
        return self.monster.name

    def subtitle(self) -> str:
        return about(self.monster)

    def body(self) -> Controls:
        return [side_choice(self.adding.session, self.joining)]

    def footer(self) -> Controls:
        add = partial(self.adding.add_monsters, self.monster, self.joining.value)
        keys = [
            kit.button(str(n), partial(add, n), tone=Tone.ACCENT, name=f"Add {n}")
            for n in range(1, _ON_KEYS + 1)
        ]
        more = partial(self.app.open, Keypad(self.app, "How many", 1, MAX_FIGHTERS, add))
        keys.append(kit.button("10+", more, name="Add more"))
        return [kit.column(kit.section("How many join?"), kit.grid(keys, 5, 6), spacing=4)]


def monster_keys(
    session: FightSession[S, T], view: FighterView[S, T], fighter: Fighter[S]
) -> Controls:
    """For the panel of a fighter. One that crew play is looted on their phone."""
    app, id = session.app, monster_of(fighter)
    if not (id and view.stored and (staff := staff_with_monsters(app, session.tracker.id))):
        return []
    keys = [kit.button("Briefing", partial(app.open, to.Monster(staff, id)), ft.Icons.ARTICLE)]
    fallen = session.tracker.is_out(session.fight, fighter) and LOOTED not in fighter.conditions
    if fallen and not view.stored.character(fighter.stats) and _may_have_loot(staff, id):
        give = partial(_give_loot, session, staff, fighter)
        keys.append(kit.primary("Give loot", give, ft.Icons.REDEEM))
    return [kit.evenly(*keys)]


def _may_have_loot(staff: Staff, id: str) -> bool:
    return staff.locked or bool((found := bestiary.find(staff, id)) and found.monster.lootable)


def _give_loot(session: FightSession[S, T], staff: Staff, fighter: Fighter[S]) -> None:
    async def mark(looted: bool) -> None:
        if (LOOTED in session.fight.fighters[fighter.id].conditions) != looted:
            await session.play(lambda f, _: session.tracker.toggle_condition(f, fighter.id, LOOTED))

    lots = bestiary.get(staff, monster_of(fighter)).monster.lootable
    session.app.open(to.Loot(staff, lots, fighter.name, mark))
