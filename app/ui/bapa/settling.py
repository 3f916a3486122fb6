"""Settling up a duel: showing its result on one phone, and taking it on the other."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from app.services.bapa import duels, fight_results
from app.services.bapa.fight_results import FightResult, Share
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character import parts
from app.ui.bapa.fight_actions import Session
from app.ui.screen import Controls, Screen
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa.facts import SheetFact
from rules.bapa.sheet import Sheet
from rules.bapa.state import Fighter


def settle_button(session: Session, guest: Fighter, main: bool = False) -> ft.Control:
    widget = kit.primary if main else kit.button
    return widget("Settle up", partial(settle_up, session, guest), ft.Icons.QR_CODE_2)


def standing(session: Session) -> Controls:
    """For the guest's card, while their own phone is behind."""
    if not duels.is_unsettled(session.app.repo, session.fight_id):
        return []
    return [kit.small("Not on their phone until you settle up", Tone.GOLD)]


async def settle_up(session: Session, guest: Fighter) -> None:
    if not session.fight.result and session.tracker.verdict(session.fight):
        await session.end()
    app = session.app
    result = await duels.settle_up(app.repo, session.fight_id, guest)
    code = fight_results.code_of(result)
    caption = f"{guest.name} scans this. Scanning it twice changes nothing."
    app.open(to.Code(code, "Settle up", caption, game="bapa", topic="duel"))
    # If the duel was handed to the guest's own phone, that cannot scan its own screen.
    if (
        duels.owned(app.repo, guest.stats.guest)
        and (own := SettlePreview(app, result)).anything_new
    ):
        app.open(own)


class SettlePreview(Screen):
    """It lists every blow that would go on the sheet or come off it."""

    game, topic = "bapa", "duel"

    def __init__(self, app: App, result: FightResult) -> None:
        super().__init__(app)
        self.result, self.shares = result, fight_results.shares(app.repo, result)
        self.anything_new = any(any(_blows(share)) for share in self.shares)

    def title(self) -> str:
        return "Settle up"

    def subtitle(self) -> str:
        return self.result.fight

    def body(self) -> Controls:
        return [control for share in self.shares for control in _share(share)]

    def footer(self) -> Controls:
        if not self.anything_new:
            return [kit.primary("Done", self.close)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        await fight_results.collect(self.repo, self.result)
        self.close()
        self.app.open(to.Sheet(self.shares[0].after.id))
        self.app.say(f"Settled up with {self.result.runner}")


def _blows(share: Share) -> Iterator[tuple[str, list[str]]]:
    """Each whose standing would change: how it would, and its words."""
    before = share.due.character.history.by_id
    for action in share.after.history.actions:
        old = before.get(action.id)
        said = [fact.describe() for fact in action.facts if isinstance(fact, SheetFact)]
        if said and action.counts != bool(old and old.counts):
            yield ("" if old is None else "Put back: " if action.counts else "Undone: "), said


def _share(share: Share) -> Controls:
    before, after = (each.sheet_as(Sheet) for each in (share.due.character, share.after))
    controls = []
    if share.due.for_staff:
        said = f"The duel undid something that only staff can take off {after.name}'s sheet."
        controls.append(kit.banner(f"{said} Show them your code, then scan theirs."))
    blows = [
        kit.column(kit.text(how + headline), *map(kit.small, details), spacing=0)
        for how, (headline, *details) in _blows(share)
    ]
    if not blows:
        done = kit.banner(f"{after.name} is settled up already.", icon=ft.Icons.CHECK)
        return [*(controls or [done]), parts.summary_card(after)]
    head = [kit.grow(kit.strong(after.name, lines=1))]
    if after.incapacitated:
        head.append(kit.badge("Incapacitated", Tone.DANGER))
    rows = parts.changes(before, after) or [kit.text("No numbers change")]
    outcome = kit.card(kit.row(*head), parts.health_pips(after, 10), *rows, spacing=4)
    return [*controls, outcome, kit.section(counted(len(blows), "blow")), kit.card(*blows)]
