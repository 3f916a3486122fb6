"""Challenges and results between phones: showing them, and the previews when they are scanned."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import flet as ft

from app.journal.action import Action
from app.services import characters
from app.services.bapa import BapaCode, Exchange, challenges, drafts, fight_results
from app.services.bapa.drafts import Draft
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import quick, widgets
from app.ui.bapa.board import verdict
from app.ui.bapa.character import parts
from app.ui.character.sheet import SheetScreen
from app.ui.destinations import Place
from app.ui.games import Reader
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from rules.bapa import outcome, words
from rules.bapa.challenge import Challenge, Result
from rules.bapa.facts import SheetFact
from rules.bapa.lineup import Entrant, Kind
from rules.bapa.sheet import Sheet, Trait
from rules.bapa.throws import SEATS, Seat, Throw, other
from rules.core.total import number

_PAGE = 8


def scan_character(
    app: App,
    prompt: str,
    then: Callable[[bytes], object],
    otherwise: Callable[[int, bytes], Place | None] = lambda *_: None,
) -> None:
    def on_code(kind: int, body: bytes) -> Place | None:
        return to.StreamsPreview(body, then) if kind is CodeKind.STREAMS else otherwise(kind, body)

    app.open(to.Scan(prompt, on_code))


def _offered(made: Challenge) -> str:
    figures = made.figures
    doing = "tests" if made.kind is Kind.PLAIN else ("attacks", "defends")[made.seat]
    value = number(figures.value)
    return f"{figures.name} {doing} with {figures.attribute.label}, Test Value {value}"


class ShowChallenge(Screen):
    game, topic = "bapa", "challenge"
    awake = public = True

    def __init__(self, app: App, payload: bytes, made: Challenge) -> None:
        super().__init__(app)
        self.caption = f"{_offered(made)}. They scan this, and you play on their phone."
        self.code = CodeView(app, payload, "Challenge")
        self.challenger = made.figures

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return "Challenge"

    @property
    def withdrawn(self) -> bool:
        character = challenges.held(self.repo, self.challenger.who)
        return character is not None and character.sheet_as(Sheet).incapacitated

    def actions(self) -> Controls:
        return [] if self.withdrawn else [self.code.send_button()]

    def body(self) -> Controls:
        if not self.withdrawn:
            return self.code.captioned(self.caption)
        said = f"{self.challenger.name} has been incapacitated since making this challenge."
        return [kit.banner(f"{said} If it was played before that, scan its result.")]

    def footer(self) -> Controls:
        scan = to.Scan("Scan the result on their phone.")
        go = partial(self.app.replace, self, scan)
        return [kit.primary("Scan the result", go, ft.Icons.QR_CODE_SCANNER)]


def result_code(result: Result) -> to.Code:
    headline = words.headline(result.replayed())
    caption = f"{headline}. Your opponent scans this to put it on their sheet."
    code = challenges.result_code(result)
    return to.Code(code, "Result", caption, game="bapa", topic="challenge")


class Challenges(Screen):
    """Every result and open challenge that this device keeps, to show again."""

    game, topic = "bapa", "challenge"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.limit = _PAGE

    def title(self) -> str:
        return "Earlier challenges"

    def body(self) -> Controls:
        results, waiting = challenges.results(self.repo), challenges.unanswered(self.repo)
        controls: Controls = []
        if results:
            items = map(self._result, results[: self.limit])
            controls += [kit.section("Results, newest first"), kit.column(*items, spacing=6)]
        if waiting:
            items = map(self._waiting, waiting[: self.limit])
            controls += [kit.section("Waiting for a result"), kit.column(*items, spacing=6)]
        if max(len(results), len(waiting)) > self.limit:
            controls.append(kit.button("Show older", self.show_older))
        return controls

    def show_older(self) -> None:
        self.limit += 2 * _PAGE

    def _result(self, result: Result) -> ft.Control:
        test = result.replayed()
        names = " against ".join(side.name for side in test.sides)
        show = partial(_show_result, self.app, result)
        return kit.item(names, show, ft.Icons.QR_CODE_2, words.headline(test))

    def _waiting(self, made: Challenge) -> ft.Control:
        return kit.item(
            _offered(made), partial(_show_challenge, self.app, made), ft.Icons.QR_CODE_2
        )


def _show_result(app: App, result: Result) -> None:
    app.open(result_code(result))


def _show_challenge(app: App, made: Challenge) -> None:
    app.open(ShowChallenge(app, challenges.challenge_code(made), made))


def reopen(app: App, exchange: Exchange) -> None:
    if result := next((r for r in challenges.results(app.repo) if r.id == exchange.id), None):
        _show_result(app, result)
    elif made := next((c for c in challenges.unanswered(app.repo) if c.id == exchange.id), None):
        _show_challenge(app, made)
    else:
        app.say("That test is on the sheet already.")


def read_challenge(app: App, body: bytes, me: Entrant | None = None) -> Place:
    """Straight to the test, which changes nothing until it is applied."""
    repo = app.repo
    offer = challenges.read_challenge(repo, body)
    if played := next((each for each in challenges.results(repo) if each.id == offer.id), None):
        app.say("You have played this challenge. Here is its result again.")
        return result_code(played)
    sheets = (screen for screen in reversed(app.stack) if isinstance(screen, SheetScreen))
    candidates = chain(
        [me] if me else [],
        (quick.entrant_for(repo, screen.session.id) for screen in sheets if screen.game == "bapa"),
        quick.own(repo),
    )
    me = next((each for each in candidates if each.who != offer.figures.who), Entrant("Player"))
    fresh = Draft(offer.id, offer.id, offer.answer(me), other(offer.seat))
    return quick.QuickTest(app, drafts.find(repo, offer.id) or fresh)


def _undone(sheet: Sheet, actions: Sequence[Action], what: str) -> Controls:
    said = f"{what} undone on {sheet.name}'s sheet. Accept puts it back."
    facts = [fact for action in actions for fact in action.facts if isinstance(fact, SheetFact)]
    return [kit.banner(said, icon=ft.Icons.REDO), *widgets.changes(sheet, facts)]


class _Preview(Screen):
    game = "bapa"

    @property
    def anything_new(self) -> bool:
        raise NotImplementedError

    async def accept(self) -> None:
        raise NotImplementedError

    def footer(self) -> Controls:
        if not self.anything_new:
            return [kit.primary("Done", self.close)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]


class ResultPreview(_Preview):
    topic = "challenge"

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


class CollectPreview(_Preview):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.result = fight_results.read(body)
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


READERS: dict[int, Reader] = {
    BapaCode.CHALLENGE: read_challenge,
    BapaCode.TEST_RESULT: ResultPreview,
    BapaCode.FIGHT_RESULT: CollectPreview,
}
