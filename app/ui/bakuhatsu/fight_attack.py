"""An attack or a Tricky Move in a fight."""

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.bakuhatsu.attack_form import AttackForm
from app.ui.bakuhatsu.editors import toggled
from app.ui.bakuhatsu.marks import confused_odds, odds_line
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared import rolling
from rules.bakuhatsu import attack_moves, turns
from rules.bakuhatsu.attack_moves import Declaration
from rules.bakuhatsu.state import Fight, Fighter, Move, is_up, pair, with_entries
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import Affliction, Bond, Kind
from rules.bakuhatsu.tricks import BARE_HANDS, Trick
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.odds import percent

if TYPE_CHECKING:
    from app.ui.bakuhatsu.fight import BakuhatsuFight

_BONDS = {None: "Other", Bond.DEAR: "Dear", Bond.HATED: "Rival"}
_BOND_HINT = "Dear is a Best Friend, Idol, Beloved or Sempai. An Enemy counts as a Rival."


class FightAttack(AttackForm):
    def __init__(self, screen: "BakuhatsuFight", attacker: str, trick: Trick | None = None) -> None:
        super().__init__(screen.app)
        self.screen, self.trick, self.topic = screen, trick, "tricks" if trick else "attacks"
        fight = screen.fight
        turns.spend(fight, attacker, "", major=True)  # to refuse before the form is filled in
        actor = fight.fighters[attacker]
        others = [f for f in fight.roster if f is not actor and is_up(fight, f)]
        if not others:
            raise RuleError("There is nobody to attack.")
        self.candidates = sorted(
            others, key=lambda f: (f.team == actor.team, list(Kind).index(f.stats.kind))
        )
        weapon = BARE_HANDS if trick else actor.stats.in_hand
        self.declared = Declaration(attacker, weapon, (self.candidates[0].id,))

    @property
    def fight(self) -> Fight:
        return turns.as_if_confusion_passed(self.focused, self.declared.attacker)

    @property
    def focused(self) -> Fight:
        fight = self.screen.fight
        return (
            with_entries(fight, self.declared.attacker, focus=self.focus) if self.focus else fight
        )

    @property
    def actor(self) -> Fighter:
        return self.screen.fight.fighters[self.declared.attacker]

    @property
    def area(self) -> bool:
        return not self.trick and bool(
            self.declared.weapon.blast or self.actor.stats.kind is Kind.MOB
        )

    def subtitle(self) -> str:
        return self.actor.name

    def actions(self) -> Controls:
        return [rolling.dice_toggle(self.app)]

    def body(self) -> Controls:
        chips = (
            kit.chip(f.name, partial(self.aim, f.id), f.id in self.declared.targets)
            for f in self.candidates
        )
        fight, id = self.screen.fight, self.declared.attacker
        may_focus = id == fight.turn and id not in fight.table.minors
        return [
            *self.means(self.actor.stats.arsenal),
            *self.swapping(),
            kit.section("Everyone in the area" if self.area else "Target"),
            kit.wrap(*chips),
            *(self.focus_choice() if may_focus else []),
            *self.forecast(),
            *self.target_terms(),
            *self.defenders(),
            *(self.confusion() if Affliction.CONFUSED in self.actor.conditions else []),
        ]

    def side(self) -> Controls:
        return [*self.circumstances(), *self.damage_bars()]

    def footer(self) -> Controls:
        if refused := self.refused():
            return refused
        roll = partial(self.screen.act, self.rule)
        return [odds_line(self.chances()), kit.primary("Roll", roll, ft.Icons.CASINO)]

    def check(self) -> None:
        fight = self.screen.fight
        if self.focus:
            fight = turns.focus(fight, self.declared.attacker, self.focus).fight
        attack_moves.ready(fight, self.declared)
        super().check()

    def chances(self) -> dict[str, Fraction]:
        return confused_odds(self.focused, self.declared.attacker, super().chances())

    def lacks(self, weapon: Weapon) -> bool:
        return weapon.is_item and weapon != self.actor.stats.in_hand

    def arm(self, weapon: Weapon) -> None:
        super().arm(weapon)
        self.declared = replace(self.declared, swap=self.lacks(weapon))

    def swapping(self) -> Controls:
        if not self.lacks(self.declared.weapon):
            return []
        hint = "The Minor Action. Untick if they already hold it"
        return [self.fields.switch("Swap to it first", "swap", hint)]

    def aim(self, id: str) -> None:
        targets = toggled(self.declared.targets, id) if self.area else ()
        self.declared = replace(self.declared, targets=targets or (id,))

    def defenders(self) -> Controls:
        fight, declared = self.fight, self.declared
        ids = (
            d
            for each in declared.targets
            for d in attack_moves.defenders(fight, declared.attacker, each)
        )

        def switch(id: str) -> ft.Control:
            label, off = f"{fight.fighters[id].name}'s Defend holds", declared.out_of_reach
            hint = "They must be able to reach its subject"
            flip = self.fields.set("out_of_reach")
            return kit.switch(
                label, Field(id not in off, lambda _: flip(toggled(off, id))), hint=hint
            )

        return [switch(id) for id in dict.fromkeys(ids)]

    def confusion(self) -> Controls:
        fight, declared, id = self.focused, self.declared, self.declared.attacker
        victims = (
            ", ".join(f.name for f in turns.stray_victims(fight, id, declared.far)) or "nobody"
        )
        aimed = f"{percent(turns.chance_despite_confusion(fight, id))} to attack as meant"
        controls = [kit.banner(f"Otherwise at random: {victims}", title=f"Confused: {aimed}")]
        for other in turns.bystanders(fight, id):
            bond = fight.table.bonds.get(pair(id, other.id))
            far = partial(self.fields.set("far"), toggled(declared.far, other.id))
            chips = [
                kit.chip(
                    label,
                    partial(self.feel, other.id, each),
                    each is bond,
                    name=f"{other.name}: {label}",
                    padding=2,
                )
                for each, label in _BONDS.items()
            ]
            chips.append(
                kit.chip(
                    "Far off", far, other.id in declared.far, name=f"{other.name}: Far", padding=2
                )
            )
            controls += [kit.section(other.name), kit.grid(chips, 4, 6)]
        return [*controls, kit.small(_BOND_HINT)]

    async def feel(self, other: str, bond: Bond | None) -> None:
        id = self.declared.attacker
        await self.screen.play(lambda fight, _: turns.set_bond(fight, id, other, bond))

    def rule(self, fight: Fight, dice: Dice) -> Move:
        def act(fight: Fight) -> Move:
            if self.trick:
                return attack_moves.tricky_move(fight, self.trick, self.declared, dice)
            return attack_moves.attack(fight, self.declared, dice)

        return turns.focusing(fight, self.declared.attacker, self.focus, act)
