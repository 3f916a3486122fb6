"""An attack or a Tricky Move in a fight."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.actor import Actor
from app.ui.bakuhatsu.attack_form import AttackForm
from app.ui.bakuhatsu.editors import toggled
from app.ui.bakuhatsu.marks import confused_odds, odds_line
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared import rolling
from app.ui.shared.people_list import PeopleList, name_chips
from rules.bakuhatsu import attack_moves, turns
from rules.bakuhatsu.attack_moves import Declaration
from rules.bakuhatsu.state import Fight, Move, is_up, pair, with_entries
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import Affliction, Bond, Focus, Kind
from rules.bakuhatsu.tricks import BARE_HANDS, Trick
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.odds import percent

_BONDS = {None: "Other", Bond.DEAR: "Dear", Bond.HATED: "Rival"}
_BOND_HINT = "Dear is a Best Friend, Idol, Beloved or Sempai. An Enemy counts as a Rival."


class FightAttack(Screen):
    def __init__(self, actor: Actor, trick: Trick | None = None) -> None:
        super().__init__(actor.app)
        self.actor, self.topic = actor, "tricks" if trick else "attacks"
        fight, me = actor.fight, actor.fighter
        turns.spend(fight, me.id, "", major=True)  # to refuse before the form is filled in
        others = [f for f in fight.participants if f.id != me.id and is_up(fight, f)]
        if not others:
            raise RuleError("There is nobody to attack.")
        self.candidates = sorted(
            others, key=lambda f: (f.team == me.team, list(Kind).index(f.stats.kind))
        )
        weapon = BARE_HANDS if trick else me.stats.in_hand
        declared = Declaration(me.id, weapon, (self.candidates[0].id,))
        self.form = AttackForm(self.app, declared, trick, self.steadied)
        self.declared, self.bystanders = self.form.declared, PeopleList()

    def focused(self, focus: Focus | None) -> Fight:
        fight = self.actor.fight
        return with_entries(fight, self.actor.id, focus=focus) if focus else fight

    def steadied(self, focus: Focus | None) -> Fight:
        return turns.as_if_confusion_passed(self.focused(focus), self.actor.id)

    @property
    def area(self) -> bool:
        return not self.form.trick and bool(
            self.declared.value.weapon.blast or self.actor.fighter.stats.kind is Kind.MOB
        )

    def title(self) -> str:
        return self.form.title

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def actions(self) -> Controls:
        return [rolling.dice_toggle(self.app)]

    def body(self) -> Controls:
        names = {f.id: f.name for f in self.candidates}
        chips = name_chips(names, self.aim, self.declared.value.targets)
        fight, id = self.actor.fight, self.actor.id
        may_focus = id == fight.turn and id not in fight.table.minors
        return [
            *self.form.means(self.actor.fighter.stats.arsenal, self.arm),
            *self.swapping(),
            kit.section("Everyone in the area" if self.area else "Target"),
            kit.wrap(*chips),
            *(self.form.focus_choice() if may_focus else []),
            *self.form.forecast(),
            *self.form.target_terms(),
            *self.defenders(),
            *(self.confusion() if Affliction.CONFUSED in self.actor.fighter.conditions else []),
        ]

    def side(self) -> Controls:
        return [*self.form.circumstances(), *self.form.damage_bars()]

    def footer(self) -> Controls:
        if refused := self.form.refused(self.check):
            return refused
        focused = self.focused(self.form.focus.value)
        odds = odds_line(confused_odds(focused, self.actor.id, self.form.chances()))
        return [odds, kit.primary("Roll", self.actor.playing(self.rule), ft.Icons.CASINO)]

    def check(self) -> None:
        fight = self.actor.fight
        if self.form.focus.value:
            fight = turns.focus(fight, self.actor.id, self.form.focus.value).fight
        attack_moves.ready(fight, self.declared.value)

    def lacks(self, weapon: Weapon) -> bool:
        return weapon.is_item and weapon != self.actor.fighter.stats.in_hand

    def arm(self, weapon: Weapon) -> None:
        self.form.arm(weapon)
        self.declared.part(lambda d: d.swap).set(self.lacks(weapon))

    def swapping(self) -> Controls:
        if not self.lacks(self.declared.value.weapon):
            return []
        hint = "The Minor Action. Untick if they already hold it"
        return [kit.switch("Swap to it first", self.declared.part(lambda d: d.swap), hint=hint)]

    def aim(self, id: str) -> None:
        targets = toggled(self.declared.value.targets, id) if self.area else ()
        self.declared.part(lambda d: d.targets).set(targets or (id,))

    def defenders(self) -> Controls:
        fight, declared = self.form.fight, self.declared.value
        ids = (
            d
            for each in declared.targets
            for d in attack_moves.defenders(fight, declared.attacker, each)
        )

        def switch(id: str) -> ft.Control:
            label, off = f"{fight.fighters[id].name}'s Defend holds", declared.out_of_reach
            hint = "They must be able to reach its subject"
            flip = self.declared.part(lambda d: d.out_of_reach).set
            return kit.switch(
                label, Field(id not in off, lambda _: flip(toggled(off, id))), hint=hint
            )

        return [switch(id) for id in dict.fromkeys(ids)]

    def confusion(self) -> Controls:
        fight, id = self.focused(self.form.focus.value), self.actor.id
        declared = self.declared.value
        victims = (
            ", ".join(f.name for f in turns.stray_victims(fight, id, declared.far)) or "nobody"
        )
        aimed = f"{percent(turns.chance_despite_confusion(fight, id))} to attack as meant"
        controls = [kit.banner(f"Otherwise at random: {victims}", title=f"Confused: {aimed}")]
        bystanders = turns.bystanders(fight, id)
        controls += self.bystanders.box_among(len(bystanders))
        for other in self.bystanders.matching(bystanders, lambda each: each.name):
            bond = fight.table.bonds.get(pair(id, other.id))
            far = self.declared.part(lambda d: d.far).to(toggled(declared.far, other.id))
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
        id = self.actor.id
        await self.actor.session.play(lambda fight, _: turns.set_bond(fight, id, other, bond))

    def rule(self, fight: Fight, dice: Dice) -> Move:
        def act(fight: Fight) -> Move:
            if self.form.trick:
                return attack_moves.tricky_move(fight, self.form.trick, self.declared.value, dice)
            return attack_moves.attack(fight, self.declared.value, dice)

        return turns.focusing(fight, self.actor.id, self.form.focus.value, act)
