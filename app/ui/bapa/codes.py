"""Reading BAPA's own codes: the table of readers, and the results of tests and fights."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.journal.action import Action
from app.services import characters
from app.services.bapa import BapaCode, challenges, fight_results
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import duel, quick, widgets
from app.ui.bapa.board import verdict
from app.ui.bapa.character import parts
from app.ui.bapa.healing import HealingPreview
from app.ui.bapa.settling import SettlePreview
from app.ui.games import Reader
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from rules.bapa import outcome, words
from rules.bapa.facts import SheetFact
from rules.bapa.sheet import Sheet, Trait
from rules.bapa.throws import SEATS, Seat, Throw


def _undone(sheet: Sheet, actions: Sequence[Action], what: str) -> Controls:
    said = f"{what} undone on {sheet.name}'s sheet. Accept puts it back."
    facts = [fact for action in actions for fact in action.facts if isinstance(fact, SheetFact)]
    return [kit.banner(said, icon=ft.Icons.REDO), *widgets.changes(sheet, facts)]


def _footer(anything_new: bool, accept: Handler, close: Handler) -> Controls:
    if not anything_new:
        return [kit.primary("Done", close)]
    return [kit.evenly(kit.button("Cancel", close), kit.primary("Accept", accept))]


class ResultPreview(Screen):
    game, topic = "bapa", "challenge"

    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.bill = challenges.read_result(self.repo, body)
        self.chosen: dict[Seat, list[Trait]] = {
            seat: outcome.spare_traits(self.bill.test, seat, character.sheet_as(Sheet))
            for seat, character in self.bill.owing.items()
        }
        for seat, spare in self.chosen.items():
            del spare[outcome.traits_owed(self.bill.test, seat) :]

    @property
    def anything_new(self) -> bool:
        return bool(self.bill.owing or self.bill.undone)

    def title(self) -> str:
        return "Result of a test"

    def subtitle(self) -> str:
        return " against ".join(side.name for side in self.bill.test.sides)

    def body(self) -> Controls:
        test, owing = self.bill.test, self.bill.owing
        own = [seat for seat in SEATS if self._owns(test.sides[seat].who)]
        me = own[0] if own else test.winner
        controls = [widgets.throws(test, me), verdict(test, me)]
        if len(own) != 1 and test.taken(Throw):
            controls.insert(0, kit.small(f"{test.sides[me].name}'s throws", centred=True))
        for character, action in self.bill.undone:
            controls += _undone(character.sheet_as(Sheet), [action], "This test was")
        if not self.anything_new:
            controls.append(kit.banner("This test is already on the sheet.", icon=ft.Icons.CHECK))
        for seat, character in owing.items():
            sheet = character.sheet_as(Sheet)
            facts = outcome.charges(test, seat, sheet, self.chosen[seat])
            free = kit.text(f"It costs {sheet.name} nothing.", centred=True)
            controls += [*self._traits(seat, sheet), *(widgets.changes(sheet, facts) or [free])]
        return controls

    def footer(self) -> Controls:
        return _footer(self.anything_new, self.accept, self.close)

    def _owns(self, who: str) -> bool:
        character = challenges.held(self.repo, who)
        return character is not None and characters.owns(self.repo, character)

    def _traits(self, seat: Seat, sheet: Sheet) -> Controls:
        spare = outcome.spare_traits(self.bill.test, seat, sheet)
        if not 0 < len(self.chosen[seat]) < len(spare):
            return []
        chips = (
            kit.chip(trait.name, partial(self.choose, seat, trait), trait in self.chosen[seat])
            for trait in spare
        )
        return [kit.section(f"Which does {sheet.name} sacrifice?"), kit.wrap(*chips)]

    def choose(self, seat: Seat, trait: Trait) -> None:
        if trait not in self.chosen[seat]:
            self.chosen[seat] = [*self.chosen[seat][1:], trait]

    async def accept(self) -> None:
        test = self.bill.test
        first, *_ = await challenges.accept(self.repo, self.bill, self.chosen)
        self.close()
        if isinstance(self.app.top, quick.QuickTest):
            self.app.top.close()  # where the challenge was set up
        self.app.open(to.Sheet(first))
        self.app.did(words.headline(test), first, bytes.fromhex(test.id))


class CollectPreview(Screen):
    game = "bapa"

    def __init__(self, app: App, result: fight_results.FightResult) -> None:
        super().__init__(app)
        self.result = result
        self.shares = fight_results.shares(self.repo, self.result)

    @property
    def anything_due(self) -> bool:
        return any(share.anything_due for share in self.shares)

    @property
    def anything_new(self) -> bool:
        return self.anything_due or any(share.undone for share in self.shares)

    def title(self) -> str:
        return "Result of a fight"

    def subtitle(self) -> str:
        return self.result.fight

    def body(self) -> Controls:
        return [control for share in self.shares for control in self._share(share)]

    def footer(self) -> Controls:
        return _footer(self.anything_new, self.accept, self.close)

    def _share(self, share: fight_results.Share) -> Controls:
        due, sheet = share.due, share.due.character.sheet_as(Sheet)
        facts = [fact for action in due.charges.values() for fact in action]
        if due.undos:
            controls = [kit.banner("The referee has undone or redone some of this fight.")]
            controls.append(parts.summary_card(share.after.sheet_as(Sheet)))
            if rows := parts.changes(sheet, share.after.sheet_as(Sheet)):
                controls.append(kit.card(*rows, spacing=4))
        elif share.undone and not self.anything_due:
            controls = _undone(sheet, share.undone, "Some of this fight was")
        else:
            said = "comes out of it unhurt" if facts else "has nothing more to collect"
            unchanged = kit.banner(f"{sheet.name} {said}.", icon=ft.Icons.CHECK)
            controls = widgets.changes(sheet, facts) or [unchanged]
        if due.for_staff:
            said = f"The referee undid something that only staff can take off {sheet.name}'s sheet."
            controls.append(kit.banner(f"{said} Show them your code, then scan theirs."))
        return controls

    async def accept(self) -> None:
        if self.anything_due:
            await fight_results.collect(self.repo, self.result)
        else:
            for share in self.shares:
                await fight_results.put_back(self.repo, share)
        self.close()
        self.app.open(to.Sheet(self.shares[0].after.id))
        self.app.say(f"Collected from {self.result.fight}")


def _read_fight_result(app: App, body: bytes) -> Screen:
    result = fight_results.read(body)
    return SettlePreview(app, result) if result.runner else CollectPreview(app, result)


READERS: dict[int, Reader] = {
    BapaCode.CHALLENGE: quick.read_challenge,
    BapaCode.TEST_RESULT: ResultPreview,
    BapaCode.FIGHT_RESULT: _read_fight_result,
    BapaCode.DUELLIST: duel.read_duellist,
    BapaCode.HEALING: HealingPreview,
}
