"""One test or attack, from its set-up to the sheets."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.bapa import drafts, sheet_updates
from app.services.bapa.drafts import Draft
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import widgets
from app.ui.bapa.attack_damage import harm_controls
from app.ui.bapa.board import Board
from app.ui.bapa.lineup import KINDS, Candidate, LineupEditor, SidePanel
from app.ui.form import Field, replace
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.bapa import outcome
from rules.bapa.house import House
from rules.bapa.lineup import Kind
from rules.bapa.opposed import Phase, Test
from rules.bapa.throws import SEATS, Seat, other
from rules.core.sheet import after


class OpposedForm:
    """`others` gives who else could take a seat. `obstacle` says what has happened since the test
    was set up that keeps it from going on, if anything has.
    """

    def __init__(
        self,
        app: App,
        draft: Draft,
        house: House,
        others: Callable[[Seat], list[Candidate]],
        obstacle: Callable[[], str],
    ) -> None:
        self.app, self.others, self.obstacle = app, others, obstacle
        self.edited = Field(draft)
        self.editor = LineupEditor(app, house, self.edited.part(lambda d: d.lineup))

    @property
    def draft(self) -> Draft:
        return self.edited.value

    def read(self) -> Test:
        draft = self.draft
        return draft.played or draft.lineup.preview(draft.id, self.editor.house)

    async def save(self, test: Test) -> None:
        draft = replace(self.draft, played=test if test.steps else None)
        await drafts.save(self.app.repo, draft)
        self.edited.set(draft)

    @property
    def board(self) -> Board:
        return Board(self.app, self.draft.me, self.read, self.save, self.unknown)

    @property
    def unknown(self) -> list[Seat]:
        """The seats that still need a Test Value."""
        entrants = self.draft.lineup.entrants
        return [] if self.draft.played else [seat for seat in SEATS if entrants[seat].lacks_value]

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

    @property
    def topic(self) -> str:
        if self.draft.played or not (self.draft.surprise or self.unopposed):
            return self.board.topic
        return "surprise" if self.draft.surprise else "unopposed"

    def body(self, extras: Callable[[], Controls] = list) -> Controls:
        draft, board = self.draft, self.board
        if draft.played and self.refusal:
            return [widgets.halted(self.refusal), board.versus()]
        if draft.played:
            told = [*board.progress(), *self._outcome(board)]
            # A phone has no room for both, and by now the damage matters more than the values.
            if outcome.harm(board.test) and not self.app.wide:
                return [*told, board.versus()]
            return [board.versus(), *told]
        controls = [
            *([] if self.fixed_kind else [self._kinds()]),
            board.versus(lambda seat: SidePanel(self.editor, seat, self.others(seat))),
        ]
        if self.refusal:
            controls.append(kit.banner(self.refusal, tone=Tone.DANGER))
        sides = (*self.editor.side(draft.me), *self.editor.side(other(draft.me)))
        return [*controls, kit.column(*sides, spacing=2), *extras()]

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
        self.editor.lineup.part(lambda x: x.kind).set(kind)

    def defend(self) -> None:
        """Swap attacker and target. From a plain test, it is a melee attack that they meet."""
        draft = self.draft
        first, second = draft.lineup.entrants
        kind = Kind.MELEE if draft.lineup.kind is Kind.PLAIN else draft.lineup.kind
        lineup = replace(draft.lineup, entrants=(second, first), kind=kind)
        self.edited.set(replace(draft, lineup=lineup, me=other(draft.me)))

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

    def actions(self, on_drop: Handler) -> Controls:
        if not self.draft.played:
            return []
        drop = kit.icon_button("Drop this test", ft.Icons.DELETE_OUTLINE, on_drop)
        return [self.board.take_back_button(), drop]

    def footer(self, on_apply: Handler, on_drop: Handler, label: str = "") -> Controls:
        on_sheets = any(entrant.sheet for entrant in self.draft.lineup.entrants)
        label = label or ("Apply" if on_sheets else "Done")
        if self.unknown:
            names = " and for ".join(self.draft.lineup.entrants[seat].name for seat in self.unknown)
            pad = widgets.throw_pad(self.draft.me, None, on_apply)
            return [widgets.prompt(f"Tap a Test Value for {names}."), pad]
        blocked = bool(self.refusal)
        if blocked and self.draft.played:
            return [kit.primary("Drop the test", on_drop, ft.Icons.DELETE_OUTLINE)]
        finish = kit.primary(label, None if blocked else on_apply, ft.Icons.CHECK)
        return self.board.keys(finish, blocked)

    async def drop(self) -> None:
        await sheet_updates.abandon(self.app.repo, self.draft)
        self.app.say("Test dropped. Nothing was charged.")
