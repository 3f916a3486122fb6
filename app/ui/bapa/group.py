"""A group test: the sides, the Representatives, the helpers, and where the damage lands."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

import flet as ft

from app.services.bapa import drafts, sheet_updates
from app.services.bapa.drafts import GroupDraft
from app.ui import kit
from app.ui.bapa import group_views
from app.ui.bapa.board import Board
from app.ui.bapa.fight_actions import Session
from app.ui.bapa.group_setup import setup_controls
from app.ui.bapa.lineup import Candidate, LineupEditor, SidePanel
from app.ui.bapa.widgets import halted, prompt, throw_pad
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.people_list import PeopleList
from rules.bapa import group as groups
from rules.bapa.combat import GAME, apply_group, obstacle
from rules.bapa.group import Group
from rules.bapa.group_setup import GroupSetup
from rules.bapa.opposed import Test
from rules.bapa.state import entrant
from rules.bapa.throws import SEATS, Seat, Throw, other
from rules.core.fight import Move


class Stage(IntEnum):
    SIDES = 0
    REPRESENTATIVES = 1
    HELPERS = 2
    DAMAGE = 3


def open_group(session: Session) -> None:
    """Each step is a screen over the one before, so that Back goes back one step."""
    repo = session.app.repo
    saved = drafts.find_group(repo, session.fight_id)
    shared = Field(saved or GroupDraft(drafts.new_id(repo), GroupSetup.of(session.fight)))
    first = Stage.REPRESENTATIVES if saved else Stage.SIDES
    skipped = Stage.HELPERS if saved and saved.played and saved.played.alone else None
    for stage in Stage:
        if first <= stage <= max(first, shared.value.stage) and stage is not skipped:
            session.app.open(GroupScreen(session, shared, stage))


class GroupScreen(Screen):
    game = "bapa"
    awake = True

    def __init__(self, session: Session, shared: Field[GroupDraft], stage: Stage) -> None:
        super().__init__(session.app)
        self.session, self.shared, self.stage = session, shared, stage
        house = session.fight.table.house
        self.setup = shared.part(lambda d: d.setup)
        self.editor = LineupEditor(self.app, house, self.setup.part(lambda s: s.lineup))
        self.thrower = Field("")  # a helper who was picked out of turn
        self.list = PeopleList()

    @property
    def draft(self) -> GroupDraft:
        return self.shared.value

    @property
    def group(self) -> Group:
        draft = self.draft
        return draft.played or draft.setup.group(self.session.fight, draft.id)

    @property
    def board(self) -> Board:
        return Board(self.app, 0, lambda: self.group.test, self.save_test)

    @property
    def obstacle(self) -> str:
        fight = self.session.fight
        if self.draft.id in fight.table.ledger:
            return ""  # it has landed, and Apply only clears it away
        return obstacle(fight, (member.who for member in self.group.members))

    async def _save(self, played: Group | None, stage: Stage | None = None) -> None:
        draft = replace(self.draft, played=played, stage=self.stage if stage is None else stage)
        await drafts.save_group(self.repo, self.session.fight_id, draft)
        self.shared.set(draft)

    async def save_test(self, test: Test) -> None:
        group = groups.with_test(self.group, test)
        await self._save(group if group.begun else None)

    async def change(self, rule: Callable[[Group], Group]) -> None:
        await self._save(rule(self.group))

    async def go(self, stage: Stage) -> None:
        group = self.group
        begun = stage > Stage.REPRESENTATIVES or group.begun
        await self._save(group if begun else None, stage)
        self.app.open(GroupScreen(self.session, self.shared, stage))

    def title(self) -> str:
        return "Group test"

    def subtitle(self) -> str:
        stage = self.stage
        name = "Result" if stage is Stage.DAMAGE and not self.group.combat else stage.name.title()
        return f"{stage + 1} of {len(Stage)} · {name}"

    def actions(self) -> Controls:
        played = self.draft.played
        drop = [kit.icon_button("Drop this test", ft.Icons.DELETE_OUTLINE, self.drop)]
        if self.stage is Stage.REPRESENTATIVES and played and played.test.steps:
            return [self.board.take_back_button(), *drop]
        return drop if played else []

    def body(self) -> Controls:
        group, board = self.group, self.board
        self.topic = "groups"
        if reason := self.obstacle:
            return [halted(reason)]
        match self.stage:
            case Stage.SIDES if self.draft.played:
                return [kit.banner("Throws have been made. Drop the test to change the sides.")]
            case Stage.SIDES:
                return self._setup()[0]
            case Stage.REPRESENTATIVES if self.draft.played:
                self.topic = board.topic
                return [board.versus(), *board.progress()]
            case Stage.REPRESENTATIVES:
                sides = (c for seat in SEATS for c in self.editor.side(seat, weapon=False))
                versus = board.versus(lambda seat: SidePanel(self.editor, seat, self._others(seat)))
                ended = board.progress() if group.test.outclassed else []
                return [versus, *ended, kit.column(*sides, spacing=2)]
            case Stage.HELPERS:
                return group_views.helpers(group, self._next_helper(), self.thrower.set, self.list)
            case Stage.DAMAGE:
                self.topic = "group-damage" if group.combat else "groups"
                return group_views.damage(self.app, group, self.change, self.list)

    def side(self) -> Controls:
        if self.obstacle:
            return []
        if self.stage is Stage.SIDES:
            return [] if self.draft.played else self._setup()[1]
        if self.stage is Stage.REPRESENTATIVES:
            return self.board.workings()
        return group_views.workings(self.group) if self.app.wide else []

    def _setup(self) -> tuple[Controls, Controls]:
        return setup_controls(self.session.fight, self.setup, self.group, self.list)

    def _others(self, seat: Seat) -> list[Candidate]:
        """Anyone off the opposing side. Someone from a third side brings theirs instead."""
        fight, setup = self.session.fight, self.draft.setup
        foe, leader = setup.leader(fight, other(seat)), setup.leader(fight, seat)
        free = (f for f in GAME.standing(fight) if f.team != foe.team and f.id != leader.id)
        return [Candidate.of(entrant(fight, fighter)) for fighter in free]

    def _next_helper(self) -> str:
        return self.thrower.value or next((helper.who for helper in groups.waiting(self.group)), "")

    def footer(self) -> Controls:
        if self.obstacle:
            return [kit.primary("Drop the test", self.drop, ft.Icons.DELETE_OUTLINE)]
        group = self.group

        def onward(label: str, stage: Stage) -> ft.Control:
            return kit.primary(label, partial(self.go, stage), ft.Icons.ARROW_FORWARD)

        last = onward("Damage" if group.combat else "Result", Stage.DAMAGE)
        match self.stage:
            case Stage.SIDES:
                return [onward("Representatives", Stage.REPRESENTATIVES)]
            case Stage.REPRESENTATIVES:
                return self.board.keys(last if group.alone else onward("Helpers", Stage.HELPERS))
            case Stage.HELPERS:
                return self._helper_keys(group) or [last]
            case Stage.DAMAGE:
                if left := sum(map(group.unplaced, SEATS)):
                    place = partial(self.change, groups.place_rest)
                    return [kit.button(f"Place {left} on the fittest", place, ft.Icons.PUSH_PIN)]
                return [kit.primary("Apply", self.apply_result, ft.Icons.CHECK)]

    def _helper_keys(self, group: Group) -> Controls:
        if not (who := self._next_helper()):
            return []
        helper = group.member(who)
        against = group.test.sides[other(helper.seat)].name
        by_app = partial(self.change, lambda now: groups.throw_for_helpers(now, self.app.dice))
        skip = kit.link("Skip the rest", partial(self.go, Stage.DAMAGE))
        return [
            prompt(f"How did {helper.sheet.name} do against {against}?", skip),
            throw_pad(helper.seat, partial(self.helper_throws, who), by_app),
        ]

    async def helper_throws(self, who: str, throw: Throw) -> None:
        self.thrower.set("")
        self.list.clear()
        await self.change(lambda group: groups.helper_throws(group, group.member(who), throw))

    async def apply_result(self) -> None:
        group = self.group
        if group.test.id not in self.session.fight.table.ledger:
            await self.session.play(lambda fight, _: apply_group(fight, group))
        await self._forget()

    async def drop(self) -> None:
        group = self.group
        helpers = tuple(member.throw for member in group.members if member.throw)
        if note := sheet_updates.abandoned(replace(group.test, steps=group.test.steps + helpers)):
            await self.session.play(lambda fight, _: Move(fight, (note,)))
        await self._forget()
        self.app.say("Group test dropped. Nothing was charged.")

    async def _forget(self) -> None:
        await drafts.save_group(self.repo, self.session.fight_id, None)
        self.app.close(next(each for each in self.app.stack if isinstance(each, GroupScreen)))
