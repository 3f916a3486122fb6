"""The GM's screens: the map, the fatigue toll, a blast, and corrections to a fighter."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.people_list import FEW, PeopleList, person_choice
from app.ui.theme import Tone
from app.ui.warz.board import board
from app.ui.warz.forms import stat_steppers
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT, TurnHost
from rules.warz import referee
from rules.warz.arena import LARGEST, SMALLEST, Square
from rules.warz.state import positions
from rules.warz.stats import Wear
from rules.warz.techniques import Stat, tables


class MapScreen(Screen):
    game, topic = "warz", "map"

    def __init__(self, host: TurnHost) -> None:
        super().__init__(host.app)
        self.host = host
        self.placing = Field("")  # a fighter, or else obstacles

    def title(self) -> str:
        return "Map"

    def subtitle(self) -> str:
        if self.placing.value:
            return f"Tap a square to place {self.host.fight.fighters[self.placing.value].name}"
        return "Tap to add or clear an obstacle"

    def body(self) -> Controls:
        fight = self.host.fight
        pieces = {"": "Obstacles"} | {f.id: f.name for f in fight.participants if not f.gone}
        return [
            person_choice("", pieces, self.placing),
            board(self.app, fight, self.tapped, active=self.placing.value),
        ]

    def side(self) -> Controls:
        arena = self.host.fight.table.arena
        across, down = partial(self.resize, height=arena.height), partial(self.resize, arena.width)
        return [
            kit.stepper("Columns", Field(arena.width, across), SMALLEST, LARGEST),
            kit.stepper("Rows", Field(arena.height, down), SMALLEST, LARGEST),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close, ft.Icons.CHECK)]

    async def tapped(self, square: Square) -> None:
        if id := self.placing.value:
            await self.host.play(lambda fight, _: referee.put(fight, id, square))
        else:
            await self.host.play(lambda fight, _: referee.toggle_obstacle(fight, square))

    async def resize(self, width: int, height: int) -> None:
        await self.host.play(lambda fight, _: referee.resize(fight, width, height))


class TollPanel(Panel):
    game, topic = "warz", "rounds"

    def __init__(self, host: TurnHost, id: str) -> None:
        super().__init__(host.app)
        self.host, self.fighter = host, host.fight.fighters[id]
        self.over = host.fight.table.owed[id]
        self.losses = Field[dict[Stat, int]]({})

    def title(self) -> str:
        return "Fatigue toll"

    def body(self) -> Controls:
        loss = referee.house_toll(self.over, self.host.fight.table.house)
        by_formula = dict.fromkeys(Stat, loss)
        fill = self.losses.to(by_formula)
        return [
            kit.text(f"{self.fighter.name} overspent stamina by {self.over}. What do they lose?"),
            kit.chip(f"House formula: −{loss} to each", fill, self.losses.value == by_formula),
            stat_steppers(self.losses),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Take these off" if self.losses.value else "Waive the toll", self.pay)]

    async def pay(self) -> None:
        id = self.fighter.id
        await self.host.play(lambda f, _: referee.pay_fatigue(f, id, self.losses.value), self.close)


class BlastPanel(Panel):
    game, topic = "warz", "struggle"

    def __init__(self, host: TurnHost) -> None:
        super().__init__(host.app)
        self.host = host
        self.damage = {f.id: Field(0) for f in host.fight.participants if not f.gone}
        self.list, self.panel = PeopleList(), len(self.damage) <= FEW

    def title(self) -> str:
        return "Blast damage"

    def body(self) -> Controls:
        fight = self.host.fight
        squares = positions(fight)

        def line(id: str) -> ft.Control:
            hint = f"On {squares[id]}" + (", in the struggle" * (id in fight.table.blast))
            return kit.stepper(fight.fighters[id].name, self.damage[id], high=MOST_GENKI, hint=hint)

        return self.list.draw(list(self.damage), lambda id: fight.fighters[id].name, line)

    def footer(self) -> Controls:
        return [kit.primary("Apply the blast", self.apply)]

    async def apply(self) -> None:
        damage = {id: amount.value for id, amount in self.damage.items()}
        await self.host.play(lambda fight, _: referee.blast(fight, damage), self.close)


class HurtPanel(Panel):
    """Damage or healing from outside the turns, to genki or to one limb."""

    def __init__(self, host: TurnHost, id: str, limb: str = "") -> None:
        super().__init__(host.app)
        self.host, self.id, self.limb = host, id, limb
        self.amount = Field(10)

    def title(self) -> str:
        return tables().limbs[self.limb].name if self.limb else "Genki"

    def subtitle(self) -> str:
        return self.host.fight.fighters[self.id].name

    def body(self) -> Controls:
        amount = kit.stepper("Amount", self.amount, 1, MOST_GENKI)
        if not self.limb:
            return [amount]
        return [kit.small(f"If it breaks: {tables().limbs[self.limb].break_costs}"), amount]

    def footer(self) -> Controls:
        heal = kit.button(
            "Heal", partial(self.apply, -self.amount.value), ft.Icons.HEALING, Tone.GOOD
        )
        return [kit.evenly(heal, kit.primary("Damage", partial(self.apply, self.amount.value)))]

    async def apply(self, amount: int) -> None:
        await self.host.play(lambda f, _: referee.hurt(f, self.id, amount, self.limb), self.close)


def drain_steppers(wear: Field[Wear]) -> ft.Control:
    hint = "Genki lost each day"
    return kit.card(
        kit.stepper("Poison", wear.part(lambda w: w.poison), 0, MOST_GENKI, hint=hint),
        kit.stepper("Bloodloss", wear.part(lambda w: w.bloodloss), 0, MOST_GENKI, hint=hint),
        spacing=4,
    )


class AdjustScreen(Screen):
    def __init__(self, host: TurnHost, id: str) -> None:
        super().__init__(host.app)
        self.host, self.fighter = host, host.fight.fighters[id]
        self.by = Field[dict[Stat, int]]({})
        self.wear = Field(self.fighter.stats.wear)

    def title(self) -> str:
        return "Penalties and effects"

    def subtitle(self) -> str:
        return self.fighter.name

    def body(self) -> Controls:
        return [
            stat_steppers(self.by, -MOST_STAT),
            drain_steppers(self.wear),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Apply", self.apply, ft.Icons.CHECK)]

    async def apply(self) -> None:
        id, by, wear = self.fighter.id, self.by.value, self.wear.value
        await self.host.play(
            lambda f, _: referee.adjust(f, id, by, wear.poison, wear.bloodloss), self.close
        )
