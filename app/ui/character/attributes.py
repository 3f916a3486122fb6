"""One attribute: the working of its Test Value, and raising it."""

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.character.character_screen import CharacterPanel
from app.ui.screen import Controls
from rules.bapa import building
from rules.bapa.sheet import LEVELS, MAX_ATTRIBUTE, Attribute


class AttributePanel(CharacterPanel):
    topic = "attributes"

    def __init__(self, app: App, character_id: bytes, attribute: Attribute) -> None:
        super().__init__(app, character_id)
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
        if self.score == MAX_ATTRIBUTE:
            return []
        price = building.raise_price(self.sheet, self.attribute).value
        possible = price <= self.sheet.points and not self.sheet.incapacitated
        widget = kit.primary if possible else kit.button
        return [
            widget(f"Raise to {self.score + 1} for {price} CP", self.buy, ft.Icons.ARROW_UPWARD)
        ]

    async def buy(self) -> None:
        self.refuse_mid_test()
        await self.act(lambda sheet: building.raise_attribute(sheet, self.attribute), close=True)
