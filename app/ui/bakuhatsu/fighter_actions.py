"""What can be done to a fighter at any time: Afflictions, damage, healing and waking."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.care import Treatment
from app.ui.bakuhatsu.checks import difficulty_choice
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.marks import odds_line
from app.ui.bakuhatsu.sheet import affinity_summary
from app.ui.bakuhatsu.turn import ActorPanel, Testing
from app.ui.bakuhatsu.weapons import DamageForm
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from rules.bakuhatsu import harm, turns
from rules.bakuhatsu.afflictions import MENTAL, PHYSICAL
from rules.bakuhatsu.checks import pass_chance
from rules.bakuhatsu.game import GAME
from rules.bakuhatsu.state import Fight, Move, stance
from rules.bakuhatsu.terms import Affliction, DamageType, Difficulty, Fate, Kind
from rules.core.dice import Dice

if TYPE_CHECKING:
    from app.ui.bakuhatsu.fight import BakuhatsuFight

EFFECTS = {
    Affliction.AFRAID: "Must Focus to attack, or to approach what they fear.",
    Affliction.BLOCKED: "No Energy abilities. A 6 at the end of a turn ends it.",
    Affliction.BURNING: "1 damage a turn, and a Partial Grade Penalty.",
    Affliction.CONFUSED: "Must pass a Test to act as meant. A 6 ends it, on two dice if idle.",
    Affliction.DISTRACTED: "Half speed, and a Full Grade Penalty without a Focus.",
    Affliction.IMMOBILE: "No actions. If tied up, a Hunting student can try to escape.",
    Affliction.PRONE: "Half speed, a Full Grade Penalty to Gym, and Trivial to hit.",
}


class FighterActions(ActorPanel):
    """The game's part of a fighter's panel. It is never opened itself."""

    def body(self) -> Controls:
        buttons = [kit.button(label, tap) for label, tap in self.offers().items()]
        summary = affinity_summary(self.actor.stats)
        return [*([kit.small(summary)] if summary else []), kit.grid(buttons, 2, 6)]

    def toggle(self, affliction: Affliction) -> Handler:
        if affliction in self.actor.conditions:
            return self.doing(harm.cure, affliction)
        if affliction is Affliction.PRONE:
            return self.doing(harm.afflict, affliction, rolls=True)
        return self.opening(Afflicting, affliction)

    def offers(self) -> dict[str, Handler]:
        actor = self.actor
        offers = {"Damage": self.opening(Hurting)}
        if actor.stats.kind is Kind.OBJECT:
            return offers
        offers["Test"] = self.opening(Testing)
        if Affliction.AFRAID in actor.conditions:
            offers["Fear's source gone"] = self.doing(harm.fear_fades)
        if actor.stats.kind is Kind.MOB:
            return offers | {"Casualties": self.opening(Casualties)}
        offers["Heal"] = self.opening(Treatment)
        if actor.gone in (Fate.COMA, Fate.DEAD):
            return offers
        if actor.stats.is_down(self.fight.table.house):
            offers["Wake, or worse"] = self.menu("Knocked out", self.knocked_out())
        elif project := actor.stats.project:
            endings = [
                Option("Finish it", self.doing(turns.end_project, True)),
                Option("Abandon it", self.doing(turns.end_project, False), detail="Work is lost"),
            ]
            offers["End project"] = self.menu(project, endings)
        else:
            offers["Start a project"] = self.ask("Dedicated Project", turns.start_project)
        return offers

    def knocked_out(self) -> list[Option]:
        waiting = partial(self.doing, harm.await_waking, rolls=True)
        agreed = "Only if both players want it"
        return [
            Option("Attend to them", waiting(True), detail="Awake within d6 minutes"),
            Option("Leave them", waiting(False), detail="Awake within d6 hours"),
            Option("Wake now", self.doing(harm.wake), detail="With 1 Hit Point"),
            *(Option(fate, self.doing(GAME.apply_fate, fate), detail=agreed) for fate in Fate),
        ]


class Afflicting(ActorPanel):
    topic = "afflictions"
    turns = 0
    resist: Difficulty | None = None

    def __init__(self, screen: "BakuhatsuFight", id: str, affliction: Affliction) -> None:
        super().__init__(screen, id)
        self.affliction = affliction
        self.note: str = DamageType.FIRE if affliction is Affliction.BURNING else MENTAL

    def title(self) -> str:
        return self.affliction

    @property
    def cause_matters(self) -> bool:
        return bool(self.resist) or self.affliction in (Affliction.BURNING, Affliction.CONFUSED)

    def body(self) -> Controls:
        burning = self.affliction is Affliction.BURNING
        causes: dict[str, str] = {
            str(c): c for c in (DamageType if burning else (MENTAL, PHYSICAL))
        }
        resisted = self.resist is not None

        def allow(on: bool) -> None:
            self.resist = Difficulty.BASIC if on else None

        house, test = self.fight.table.house, f"A {harm.resisted_by(self.note)} Test"
        cause = kit.choice(
            "Cause", causes, Field(self.note, self.setter("note")), 3 if burning else 2
        )
        return [
            kit.text(EFFECTS[self.affliction]),
            kit.stepper(
                "Turns", Field(self.turns, self.setter("turns")), hint="0: until it is ended"
            ),
            *(
                []
                if burning
                else [kit.switch("They may resist", Field(resisted, allow), hint=test)]
            ),
            *([cause] * self.cause_matters),
            *(
                [difficulty_choice(self.resist, self.setter("resist"), house)]
                if self.resist
                else []
            ),
        ]

    def footer(self) -> Controls:
        apply = kit.primary("Apply", partial(self.screen.act, self.rule), ft.Icons.CHECK)
        if self.resist is None:
            return [apply]
        pool = stance(self.fight, self.id).pool(harm.resisted_by(self.note))
        return [
            odds_line({"Resists": pass_chance(pool, self.resist, self.fight.table.house)}),
            apply,
        ]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return harm.afflict(
            fight,
            self.id,
            self.affliction,
            dice,
            note=self.note if self.cause_matters else "",
            turns=self.turns,
            resist=self.resist,
        )


class Hurting(DamageForm, ActorPanel):
    def footer(self) -> Controls:
        taken = self.taken(self.actor.stats, self.fight.table.house)
        apply = self.doing(harm.hurt, self.amount, self.types)
        return [kit.small(str(taken), centred=True), kit.primary(f"Take {taken.value}", apply)]


class Casualties(ActorPanel):
    topic = "groups"

    def __init__(self, screen: "BakuhatsuFight", id: str) -> None:
        super().__init__(screen, id)
        self.fallen = min(self.fight.table.estimates.get(id, 0), self.actor.stats.headcount)

    def title(self) -> str:
        return "Casualties"

    def body(self) -> Controls:
        people = self.actor.stats.headcount
        hint = f"Of {people:,}. The GM decides"
        return [people_stepper("People down", self.fallen, self.setter("fallen"), 0, people, hint)]

    def footer(self) -> Controls:
        return [kit.primary("Confirm", self.doing(harm.count_casualties, self.fallen))]
