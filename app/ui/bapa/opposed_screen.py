"""One test or attack, from its set-up to the sheets."""

from functools import partial

import flet as ft
from msgspec.structs import replace

from app.services.bapa import drafts, sheet_updates, sheets
from app.services.bapa.drafts import Draft
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import widgets
from app.ui.bapa.attack_damage import harm_controls
from app.ui.bapa.board import Board
from app.ui.bapa.lineup import KINDS, LineupEditor, SidePanel
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from rules.bapa import outcome
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.opposed import Phase, Test
from rules.bapa.throws import Seat, other
from rules.core.sheet import after


class TestScreen(Screen):
    """A subclass says who else could take part, and where the result lands."""

    game = "bapa"
    awake = True

    def __init__(self, app: App, draft: Draft, house: House | None = None) -> None:
        super().__init__(app)
        self.draft = draft
        house = house or sheets.house(app.repo)
        self.editor = LineupEditor(app, house, lambda: self.draft.lineup, self.set_lineup)

    def others(self, seat: Seat) -> list[Entrant]:
        raise NotImplementedError

    async def apply_result(self) -> None:
        raise NotImplementedError

    def obstacle(self) -> str:
        """What has happened since it was set up that keeps it from going on, if anything."""
        raise NotImplementedError

    def extras(self) -> Controls:
        """More ways to set it up."""
        return []

    def set_lineup(self, lineup: Lineup) -> None:
        self.draft = replace(self.draft, lineup=lineup)

    def read(self) -> Test:
        draft = self.draft
        return draft.played or draft.lineup.preview(draft.id, self.editor.house)

    async def save(self, test: Test) -> None:
        draft = replace(self.draft, played=test if test.steps else None)
        await drafts.save(self.repo, draft)
        self.draft = draft

    @property
    def board(self) -> Board:
        return Board(self.app, self.draft.me, self.read, self.save)

    @property
    def refusal(self) -> str:
        unready = "" if self.draft.played else self.draft.lineup.refusal(self.editor.house)
        return unready or self.obstacle()

    @property
    def unopposed(self) -> bool:
        return any(entrant.unopposed for entrant in self.draft.lineup.entrants)

    @property
    def fixed_kind(self) -> bool:
        return self.draft.lineup.scanned or self.unopposed or self.draft.surprise

    def title(self) -> str:
        if self.draft.surprise:
            return "Surprise"
        return "Unopposed test" if self.unopposed else KINDS[self.draft.lineup.kind]

    def body(self) -> Controls:
        draft, board = self.draft, self.board
        self.topic = board.topic
        if draft.played and self.refusal:
            return [widgets.halted(self.refusal), board.versus()]
        if draft.played:
            told = [*board.progress(), *self._outcome(board)]
            # A phone has no room for both, and by now the damage matters more than the values.
            if outcome.harm(board.test) and not self.app.wide:
                return [*told, board.versus()]
            return [board.versus(), *told]
        if draft.surprise or self.unopposed:
            self.topic = "surprise" if draft.surprise else "unopposed"
        controls = [
            *([] if self.fixed_kind else [self._kinds()]),
            board.versus(lambda seat: SidePanel(self.editor, seat, self.others(seat))),
        ]
        if self.refusal:
            controls.append(kit.banner(self.refusal, tone=Tone.DANGER))
        sides = (*self.editor.side(draft.me), *self.editor.side(other(draft.me)))
        return [*controls, kit.column(*sides, spacing=2), *self.extras()]

    def side(self) -> Controls:
        return self.board.workings()

    def _kinds(self) -> ft.Control:
        kind, defending = self.draft.lineup.kind, self.draft.me == 1
        chips = (
            kit.chip(label, partial(self.set_kind, each), each is kind, padding=2)
            for each, label in KINDS.items()
        )
        defend = kit.chip("Defend", self.defend, defending, padding=2)
        return kit.evenly(*chips, defend, spacing=6)

    def set_kind(self, kind: Kind) -> None:
        if kind is Kind.PLAIN and self.draft.me:
            self.defend()
        self.editor.set("kind", kind)

    def defend(self) -> None:
        """Swap attacker and target. From a plain test, it is a melee attack that they meet."""
        draft = self.draft
        first, second = draft.lineup.entrants
        kind = Kind.MELEE if draft.lineup.kind is Kind.PLAIN else draft.lineup.kind
        lineup = replace(draft.lineup, entrants=(second, first), kind=kind)
        self.draft = replace(draft, lineup=lineup, me=other(draft.me))

    def _outcome(self, board: Board) -> Controls:
        test = board.test
        if test.phase is not Phase.DONE:
            return []
        harm, left_with, changes = outcome.harm(test), None, []
        for seat in (other(self.draft.me), self.draft.me):
            if sheet := self.draft.lineup.entrants[seat].sheet:
                charges = outcome.charges(test, seat, sheet)
                changes += widgets.changes(sheet, charges)
                if harm and harm.seat == seat:
                    left_with = after(sheet, charges).fatigue
        return [*harm_controls(board, left_with), *changes]

    def actions(self) -> Controls:
        if not self.draft.played:
            return []
        drop = kit.icon_button("Drop this test", ft.Icons.DELETE_OUTLINE, self.drop)
        return [self.board.take_back_button(), drop]

    def finish_label(self) -> str:
        on_sheets = any(entrant.sheet for entrant in self.draft.lineup.entrants)
        return "Apply" if on_sheets else "Done"

    def footer(self) -> Controls:
        blocked = bool(self.refusal)
        if blocked and self.draft.played:
            return [kit.primary("Drop the test", self.drop, ft.Icons.DELETE_OUTLINE)]
        finish = kit.primary(
            self.finish_label(), None if blocked else self.apply_result, ft.Icons.CHECK
        )
        return self.board.keys(finish, blocked)

    async def drop(self) -> None:
        await sheet_updates.abandon(self.repo, self.draft)
        self.close()
        self.app.say("Test dropped. Nothing was charged.")
