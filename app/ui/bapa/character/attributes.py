"""One attribute: the working of its Test Value, and raising it."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bapa.character.session import Session, refuse_mid_test
from app.ui.character.session import CharacterScreen
from app.ui.screen import Controls
from rules.bapa import building
from rules.bapa.house import House
from rules.bapa.sheet import LEVELS, MAX_ATTRIBUTE, Attribute, Sheet
from rules.core.sheet import after


class AttributePanel(CharacterScreen[Sheet, House]):
    panel = True
    topic = "attributes"

    def __init__(self, session: Session, attribute: Attribute) -> None:
        super().__init__(session)
        self.attribute = attribute

    def title(self) -> str:
        return self.attribute.label

    @property
    def score(self) -> int:
        return self.sheet.attributes[self.attribute]

    def body(self) -> Controls:
        sheet = self.sheet
        controls = [
            kit.card(kit.working(sheet.test_value(self.attribute), "Test Value")),
            kit.small("A Trait that applies adds 1 more in a test."),
        ]
        if self.session.character.monster:
            return controls
        if self.score == MAX_ATTRIBUTE:
            return [*controls, kit.small(f"{MAX_ATTRIBUTE} is as high as an attribute goes.")]
        gains = "one more Hit Point"
        if level := LEVELS.get(sheet.max_hit_points + 1):
            gains += f", the level {level} and two Trait slots"
        price = building.raise_price(sheet, self.attribute)
        return [
            *controls,
            kit.section(f"Raising it gives {gains}"),
            kit.card(kit.working(price, f"Price (you have {sheet.points} CP)")),
        ]

    def footer(self) -> Controls:
        if self.score == MAX_ATTRIBUTE or self.session.character.monster:
            return []
        price = building.raise_price(self.sheet, self.attribute).value
        possible = price <= self.sheet.points and not self.sheet.incapacitated
        widget = kit.primary if possible else kit.button
        return [
            widget(f"Raise to {self.score + 1} for {price} CP", self.buy, ft.Icons.ARROW_UPWARD)
        ]

    async def buy(self) -> None:
        refuse_mid_test(self.session)
        rule = partial(building.raise_attribute, attribute=self.attribute)
        raised = after(self.sheet, rule(self.sheet))
        level = f"Now {raised.level}, with two new Trait slots"
        await self.session.act(rule, self.close, level if raised.rank > self.sheet.rank else "")
