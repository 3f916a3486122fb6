"""The flags of a whole event, each with the taps that settle it."""

from dataclasses import replace
from functools import partial

import flet as ft

from app.journal.action import Action, Flag
from app.journal.vocabulary import Carded
from app.services import characters
from app.services.event import inbox, visits
from app.services.event.library_records import LibraryEntry, Removed
from app.services.event.safety_records import Column, Counted, Filled, RollCalled, Shared, Signing
from app.services.event.staff import Staff
from app.services.event.staff_records import (
    Announced,
    Arrived,
    Departed,
    Details,
    Doubted,
    Forgotten,
    Remark,
    RolledBack,
)
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import as_written
from app.ui.character.history import history_list
from app.ui.event.matters import matter_card, names_in, open_waiting
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.verdict import faults, revoked_signers
from app.ui.event.visit import VisitScreen
from app.ui.screen import Controls
from app.ui.shared.history import HistoryList
from app.ui.shared.people_list import NOBODY, PeopleList
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone

_AT_ONCE = 6
_EACH = 2  # flags of one kind for one character


def _record_words(action: Action) -> list[str]:
    for fact in action.facts:
        match fact:
            case Arrived():
                return [f"Checked in {fact.name}"]
            case Departed():
                return ["Checked someone out"]
            case Details():
                return [f"Listed {fact.player}"]
            case Remark():
                return [f"Noted: {fact.text}"]
            case Doubted():
                return ["Scanned a character with faults"]
            case Announced():
                return ["Made a broadcast"]
            case LibraryEntry() | Removed():
                return ["Changed the event's things or lore"]
            case Forgotten():
                return ["Asked to erase someone's details"]
            case Signing():
                return [f"Signed someone {'in' if fact.here else 'out'}"]
            case Column() | Filled() | Shared():
                return ["Set a tick, a detail or a medical note"]
            case RollCalled() | Counted():
                return ["Took part in a roll call"]
    return ["Changed the staff records"]


class InboxScreen(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList("Player or character")

    def title(self) -> str:
        return "Flags"

    def body(self) -> Controls:
        waiting = inbox.inbox(self.staff)
        if waiting.count:
            flags = self._flags(waiting)
        else:
            flags = [kit.banner("Nothing to settle.", tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE)]
        if not waiting.waiting:
            return flags
        about = f"{counted(len(waiting.waiting), 'gain')} that cannot be checked yet"
        show = partial(open_waiting, self.app, self.staff)
        return [*flags, kit.item("Waiting for histories", show, ft.Icons.HOURGLASS_TOP, about)]

    def _flags(self, waiting: inbox.Inbox) -> Controls:
        doubts = {doubt.character_id: doubt for doubt in waiting.doubts}
        rolled_back = [rollback.character for _, rollback in waiting.rollbacks]
        everyone = list(dict.fromkeys([*rolled_back, *doubts, *waiting.characters]))
        found = self.list.matching(everyone, self._names)
        between = self.list.matching(waiting.matters, partial(names_in, self.staff))[:_AT_ONCE]
        controls = self.list.box_among(len(everyone) + len(waiting.matters))
        controls += (matter_card(self.app, self.staff, matter) for matter in between)
        shown = len(between)
        for id in found[:_AT_ONCE]:
            history = history_list(self.app, id)
            flags = characters.get(self.repo, id).flags[:_EACH]
            rollbacks = [pair for pair in waiting.rollbacks if pair[1].character == id][:_EACH]
            controls += [
                self._whose(id, flags),
                *(self._rollback(*pair) for pair in rollbacks),
                *([self._doubt(doubts[id])] if id in doubts else []),
                *map(history.flag_card, flags),
            ]
            shown += len(rollbacks) + (id in doubts) + len(flags)
        if self.list.query:
            return controls if found or between else [*controls, kit.small(NOBODY, centred=True)]
        if flags := waiting.records[:_AT_ONCE]:
            records = HistoryList(self.app, self.staff.records_id, _record_words)
            signers = map(kit.small, revoked_signers(self.staff, flags))
            controls += [kit.section("Staff records"), *signers, *map(records.flag_card, flags)]
            shown += len(flags)
        if waiting.count > shown:
            controls.append(
                kit.small(f"{counted(waiting.count - shown, 'more flag')} after these.")
            )
        return controls

    def _names(self, character_id: bytes) -> str:
        player = self.staff.records.players.get(character_id)
        name = characters.get(self.repo, character_id).sheet.name
        return f"{name} {player.details.player}" if player else name

    def _whose(self, character_id: bytes, flags: list[Flag]) -> ft.Control:
        player = self.staff.records.players.get(character_id)
        visit = VisitScreen(self.app, self.staff, visits.Visit(character_id))
        name = player.details.player if player else ""
        detail = " · ".join(filter(None, (name, *revoked_signers(self.staff, flags))))
        return kit.item(visit.sheet.name, partial(self.app.open, visit), ft.Icons.PERSON, detail)

    def _rollback(self, action: Action, rollback: RolledBack) -> ft.Control:
        history = characters.get(self.repo, rollback.character).history
        hidden = [history.by_id[id] for id in rollback.actions[-_AT_ONCE:] if id in history.by_id]
        glanced = any(isinstance(fact, Carded) for each in hidden for fact in each.facts)
        effect = "Compare the sheet, and dock what is due." if glanced else "They still count."
        role = action.role.name if action.role else "staff"
        what = (
            f"A copy shown to {role}, {ago(action.entry.record.time, self.repo.now())}, lacked "
            f"these changes of its own. {effect} An old backup, a screenshot or a "
            "friend's copy does this too."
        )
        return kit.banner(
            what,
            *(kit.strong(" · ".join(words)) for a in hidden if (words := as_written(history, a))),
            kit.button("Noted", partial(self.clear, action), tone=Tone.DANGER),
            title="History was rolled back",
            tone=Tone.DANGER,
            icon=ft.Icons.FLAG,
        )

    def _doubt(self, doubt: inbox.Doubt) -> ft.Control:
        app, id, last = self.app, doubt.character_id, doubt.actions[-1]
        role = last.role.name if last.role else "staff"
        when = ago(last.entry.record.time, self.repo.now())
        at_the_desk = kit.button("To the desk", partial(app.open, to.Desk(self.staff, id)))
        return kit.card(
            *faults(app, self.staff, id, replace(doubt.verdict, flags=[])),
            kit.small(f"Scanned by {role}, {when}. Only approving at the desk vouches for it."),
            kit.evenly(kit.button("Noted", partial(self.clear, *doubt.actions)), at_the_desk),
            spacing=8,
        )

    async def clear(self, *noted: Action) -> None:
        self.app.did("Settled", self.staff.records_id, await inbox.clear(self.staff, *noted))
