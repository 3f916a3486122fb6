"""The list of a fight's fighters, and what the tracker can do to any one of them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

import flet as ft

from app.services.errors import Refusal
from app.ui import kit, theme
from app.ui.fight.adding import MONSTER
from app.ui.fight.fighter_form import FighterForm
from app.ui.fight.monsters import monster_keys
from app.ui.fight.session import FightSession
from app.ui.fight.sides import SideLook, side_looks
from app.ui.fight.view import FighterView
from app.ui.handlers import done
from app.ui.screen import Controls, Panel
from app.ui.shared.panels import AskText
from app.ui.shared.people_list import NOBODY, PeopleList
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.fight import REMOVED, Fighter, S, T

_CROWD = 12  # a search box is worth its room only in a larger fight


class _Lists(dict[str, PeopleList]):
    """By the label of each one's search box."""


def some_fighters(
    session: FightSession[S, T],
    label: str,
    fighters: Sequence[Fighter[S]],
    line: Callable[[Fighter[S]], ft.Control],
) -> Controls:
    """A game's own list on the fight's screen. `label` tells its search from that of everyone."""
    search = session.memory(_Lists).setdefault(label, PeopleList(label))
    return search.draw(fighters, lambda each: each.name, line) if fighters else []


def fighter_list(session: FightSession[S, T], view: FighterView[S, T]) -> Controls:
    fight, looks = session.fight, side_looks(session.fight)
    if not (fighters := fight.participants):
        return [kit.banner("Add at least two fighters, then begin.", icon=ft.Icons.GROUPS)]
    search, head = session.memory(PeopleList), [kit.section(counted(len(fighters), "fighter"))]
    if len(fighters) > _CROWD or search.query:
        head.append(search.box())
    found = search.matching(fighters, lambda each: f"{each.name} {each.side}")
    cards = [_card(session, view, each, looks.get(each.side)) for each in found]
    return [*head, kit.column(*cards or [kit.small(NOBODY, centred=True)], spacing=6)]


def _card(
    session: FightSession[S, T], view: FighterView[S, T], fighter: Fighter[S], side: SideLook | None
) -> ft.Control:
    badges = [kit.badge(name, Tone.GOLD) for name in fighter.conditions]
    if fighter.gone or session.tracker.is_out(session.fight, fighter):
        badges.insert(0, kit.badge(fighter.gone or view.out_as(session, fighter), Tone.DANGER))
    head = [kit.grow(kit.strong(fighter.name, lines=1))]
    if side:
        head.append(side.tag())
    if has_turn := view.has_turn(session, fighter):
        head.insert(0, kit.icon(ft.Icons.PLAY_ARROW, Tone.ACCENT, 20))
    lines = [kit.row(*head, spacing=4), *view.status(session, fighter)]
    return kit.tappable(
        kit.column(*lines, *([kit.wrap(*badges, spacing=4)] if badges else []), spacing=4),
        lambda: session.app.open(FighterPanel(session, view, fighter.id)),
        fill=Tone.ACCENT.soft if has_turn else theme.CARD,
        edge=Tone.ACCENT.strong if has_turn else side.color if side else theme.LINE,
        padding=ft.Padding(12, 10, 12, 10),
    )


class FighterPanel(Panel, Generic[S, T]):
    def __init__(self, session: FightSession[S, T], view: FighterView[S, T], id: str) -> None:
        super().__init__(session.app)
        self.session, self.view, self.id = session, view, id

    @property
    def fighter(self) -> Fighter[S]:
        return self.session.fight.fighters[self.id]

    def title(self) -> str:
        return self.fighter.name

    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.fighter.side, self.fighter.gone)))

    def body(self) -> Controls:
        fighter, session, view = self.fighter, self.session, self.view
        chips = [
            kit.chip(name, partial(self.toggle, name), name in fighter.conditions)
            for name in dict.fromkeys((*view.conditions, *fighter.conditions))
        ]
        chips += view.sheet_conditions(session, fighter)
        chips.append(kit.chip("Add a condition", self.add_condition, icon=ft.Icons.ADD))
        notes = [kit.small(f"{name}: {note}") for name, note in fighter.conditions.items() if note]
        if fighter.gone:
            presence = kit.button("Back in", self.come_back, ft.Icons.LOGIN)
        else:
            label = "Leaves" if session.fight.round else "Remove"
            presence = kit.button(label, self.leave, ft.Icons.LOGOUT)
        edit = partial(self.app.open, FighterForm(session, view, fighter))
        buttons = [
            kit.button("Edit", edit, ft.Icons.EDIT),
            presence,
            kit.button("One more", partial(self.more, 1), ft.Icons.PERSON_ADD),
            kit.button("Five more", partial(self.more, 5), ft.Icons.GROUP_ADD),
        ]
        conditions = kit.column(kit.section("Conditions"), kit.wrap(*chips), *notes, spacing=4)
        details = (view.details or view.status)(session, fighter)
        return [*details, *monster_keys(session, view, fighter), conditions, kit.grid(buttons, 2)]

    def add_condition(self) -> None:
        place = self.view.new_condition(self.session, self.fighter)
        self.app.open(place or AskText(self.app, "Condition", "", self.toggle))

    async def toggle(self, condition: str) -> None:
        if not condition:
            raise Refusal("Give the condition a name.")
        fighter, session = self.fighter, self.session
        # A typed name means the chip that is already there, whatever its case.
        chips = (*self.view.conditions, *fighter.conditions)
        condition = next((c for c in chips if c.casefold() == condition.casefold()), condition)
        if ruled := self.view.on_condition(session, fighter, condition):
            await done(ruled())
        else:
            await session.play(lambda f, _: session.tracker.toggle_condition(f, self.id, condition))

    async def come_back(self) -> None:
        await self.session.play(lambda fight, _: self.session.tracker.come_back(fight, self.id))

    async def leave(self) -> None:
        session = self.session
        how = "Left" if session.fight.round else REMOVED
        await session.play(lambda fight, _: session.tracker.leave(fight, self.id, how), self.close)

    async def more(self, copies: int) -> None:
        fighter = self.fighter
        stats, marks = self.view.fresh(fighter.stats), fighter.effects_of(MONSTER)
        await self.session.join(fighter.name, stats, fighter.side, copies, self.close, marks)
