"""Character Points: the ledger, earning, and spending."""

from functools import partial

import flet as ft

from app.services.character import LedgerLine
from app.ui import kit
from app.ui.bapa.character import parts
from app.ui.bapa.character.attributes import AttributePanel
from app.ui.bapa.character.health import open_health
from app.ui.bapa.character.session import Session, staff_will_see
from app.ui.character.session import CharacterScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.history import PAGE
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.bapa import building
from rules.bapa.facts import Points
from rules.bapa.house import House
from rules.bapa.sheet import MAX_ATTRIBUTE, Attribute, Sheet
from rules.core.fact import MAX_NOTE
from rules.core.total import number, signed

_EARNED_FOR = ("A session", "Role-play", "A quest")
_SPENT_ON = ("A test", "A counter", "A ruling")


class PointsScreen(CharacterScreen[Sheet, House]):
    topic = "points"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.limit = Field(PAGE if session.app.wide else PAGE // 2)  # a phone scrolls to them

    def title(self) -> str:
        return "Character Points"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        sheet = self.sheet
        balance = kit.row(
            kit.icon(ft.Icons.TOLL, Tone.GOLD, 32),
            kit.figure(f"{number(sheet.points)} CP", Tone.GOLD, big=True),
            centred=True,
        )
        raises = kit.grid([self._raise(each) for each in Attribute], 2, 6)
        controls = [
            balance,
            kit.column(kit.section("Raise"), raises, spacing=4),
            parts.level_card(sheet),
        ]
        if sheet.fatigue:
            health = partial(open_health, self.session)
            controls.append(kit.button("Buy fatigue down", health, ft.Icons.BATTERY_2_BAR))
        return controls

    def _raise(self, attribute: Attribute) -> ft.Control:
        sheet = self.sheet
        score = sheet.attributes[attribute]
        offer, tone = "At its highest", None
        if score < MAX_ATTRIBUTE:
            price = building.raise_price(sheet, attribute).value
            offer, tone = (
                f"{score} → {score + 1} for {price} CP",
                Tone.GOOD if price <= sheet.points else None,
            )
        face = kit.column(kit.strong(attribute.label), kit.small(offer, tone), spacing=0)
        panel = partial(self.app.open, AttributePanel(self.session, attribute))
        return kit.tappable(face, panel, name=f"Raise {attribute.label}: {offer}", padding=10)

    def side(self) -> Controls:
        ledger = self.session.character.ledger
        rows = [self._line(line) for line in ledger[: -self.limit.value - 1 : -1]]
        if len(ledger) > self.limit.value:
            rows.append(kit.link("Show older", self.limit.to(self.limit.value + 2 * PAGE)))
        return [kit.section("Ledger"), kit.card(*rows or [kit.small("No points yet.")], spacing=10)]

    def _line(self, line: LedgerLine) -> ft.Control:
        about = [
            ago(line.action.entry.record.time, self.repo.now()) if line.action else "",
            line.role.name if line.role else "unverified" if line.unverified else "",
            f"balance {number(line.balance)}",
        ]
        words = kit.column(
            kit.text(line.points.reason), kit.small(" · ".join(filter(None, about))), spacing=0
        )
        tone = Tone.GOOD if line.points.amount > 0 else Tone.DANGER
        return kit.row(kit.grow(words), kit.figure(signed(line.points.amount), tone))

    def footer(self) -> Controls:
        def panel(earning: bool) -> None:
            self.app.open(PointsPanel(self.session, earning))

        spend = kit.button("Spend", partial(panel, False), ft.Icons.REMOVE)
        return [kit.evenly(spend, kit.primary("Earn", partial(panel, True), ft.Icons.ADD))]


class PointsPanel(CharacterScreen[Sheet, House]):
    panel = True

    def __init__(self, session: Session, earning: bool) -> None:
        super().__init__(session)
        self.earning = earning
        self.reasons = _EARNED_FOR if earning else _SPENT_ON
        self.amount = Field(1)
        self.reason = Field(self.reasons[0])
        self.own_words = Field("")

    def title(self) -> str:
        return "Earn points" if self.earning else "Spend points"

    def body(self) -> Controls:
        reasons = {reason: reason for reason in self.reasons}
        return [
            kit.stepper("Points", self.amount, 1, 999),
            kit.choice("For", reasons, self.reason, 3),
            kit.field("Another reason", self.own_words, limit=MAX_NOTE),
        ]

    def footer(self) -> Controls:
        label = f"{'Earn' if self.earning else 'Spend'} {self.amount.value} CP"
        when = "if you give yourself points. They stay unverified until the desk approves them"
        warning = staff_will_see(self.session, when) if self.earning else []
        return [*warning, kit.primary(label, self.save)]

    async def save(self) -> None:
        amount, reason = self.amount.value, self.own_words.value.strip() or self.reason.value
        if self.earning:
            await self.session.act(
                lambda sheet: Points.award(sheet, amount, reason, self.session.house), self.close
            )
        else:
            await self.session.act(lambda sheet: Points.spend(sheet, amount, reason), self.close)
