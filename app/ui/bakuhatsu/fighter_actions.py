"""What can be done to a fighter at any time: Afflictions, damage, healing and waking."""

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.actor import Actor, Session
from app.ui.bakuhatsu.care import Treatment
from app.ui.bakuhatsu.checks import difficulty_choice
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.marks import odds_line
from app.ui.bakuhatsu.sheet import affinity_summary
from app.ui.bakuhatsu.status import status
from app.ui.bakuhatsu.turn import Testing
from app.ui.bakuhatsu.weapons import DamageForm
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.panels import Option
from rules.bakuhatsu import harm, turns
from rules.bakuhatsu.afflictions import MENTAL, PHYSICAL
from rules.bakuhatsu.checks import pass_chance
from rules.bakuhatsu.game import GAME
from rules.bakuhatsu.state import Fight, Fighter, Move, stance
from rules.bakuhatsu.terms import Affliction, DamageType, Difficulty, Fate, Kind
from rules.core.dice import Dice

EFFECTS = {
    Affliction.AFRAID: "Must Focus to attack, or to approach what they fear.",
    Affliction.BLOCKED: "No Energy abilities. A 6 at the end of a turn ends it.",
    Affliction.BURNING: "1 damage a turn, and a Partial Grade Penalty.",
    Affliction.CONFUSED: "Must pass a Test to act as meant. A 6 ends it, on two dice if idle.",
    Affliction.DISTRACTED: "Half speed, and a Full Grade Penalty without a Focus.",
    Affliction.IMMOBILE: "No actions. If tied up, a Hunting student can try to escape.",
    Affliction.PRONE: "Half speed, a Full Grade Penalty to Gym, and Trivial to hit.",
}


def details(session: Session, fighter: Fighter) -> Controls:
    """The game's part of a fighter's panel."""
    buttons = [kit.button(label, tap) for label, tap in _offers(Actor(session, fighter.id)).items()]
    summary = affinity_summary(fighter.stats)
    notes = [kit.small(summary)] if summary else []
    return [*status(session, fighter), *notes, kit.grid(buttons, 2, 6)]


def on_condition(session: Session, fighter: Fighter, condition: str) -> Handler | None:
    if condition not in tuple(Affliction):
        return None
    actor, affliction = Actor(session, fighter.id), Affliction(condition)
    if affliction in fighter.conditions:
        return actor.doing(harm.cure, affliction)
    if affliction is Affliction.PRONE:
        return actor.rolling(harm.afflict, affliction)
    return actor.opening(Afflicting, affliction)


def _offers(actor: Actor) -> dict[str, Handler]:
    fighter, stats = actor.fighter, actor.fighter.stats
    offers = {"Damage": actor.opening(Hurting)}
    if stats.kind is Kind.OBJECT:
        return offers
    offers["Test"] = actor.opening(Testing)
    if Affliction.AFRAID in fighter.conditions:
        offers["Fear's source gone"] = actor.doing(harm.fear_fades)
    if stats.kind is Kind.MOB:
        return offers | {"Casualties": actor.opening(Casualties)}
    offers["Heal"] = actor.opening(Treatment)
    if fighter.gone in (Fate.COMA, Fate.DEAD):
        return offers
    if stats.is_down(actor.fight.table.house):
        offers["Wake, or worse"] = actor.menu("Knocked out", _knocked_out(actor))
    elif stats.project:
        endings = [
            Option("Finish it", actor.doing(turns.end_project, True)),
            Option("Abandon it", actor.doing(turns.end_project, False), detail="Work is lost"),
        ]
        offers["End project"] = actor.menu(stats.project, endings)
    else:
        offers["Start a project"] = actor.asking("Dedicated Project", turns.start_project)
    return offers


def _knocked_out(actor: Actor) -> list[Option]:
    attended, alone = (actor.rolling(harm.await_waking, each) for each in (True, False))
    agreed = "Only if both players want it"
    return [
        Option("Attend to them", attended, detail="Awake within d6 minutes"),
        Option("Leave them", alone, detail="Awake within d6 hours"),
        Option("Wake now", actor.doing(harm.wake), detail="With 1 Hit Point"),
        *(Option(fate, actor.doing(GAME.apply_fate, fate), detail=agreed) for fate in Fate),
    ]


class Afflicting(Panel):
    topic = "afflictions"

    def __init__(self, actor: Actor, affliction: Affliction) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.affliction, self.turns = affliction, Field(0)
        self.resist = Field[Difficulty | None](None)
        self.note = Field[str](DamageType.FIRE if affliction is Affliction.BURNING else MENTAL)

    def title(self) -> str:
        return self.affliction

    def subtitle(self) -> str:
        return self.actor.fighter.name

    @property
    def cause_matters(self) -> bool:
        return bool(self.resist.value) or self.affliction in (
            Affliction.BURNING,
            Affliction.CONFUSED,
        )

    def body(self) -> Controls:
        burning = self.affliction is Affliction.BURNING
        causes: dict[str, str] = {
            str(c): c for c in (DamageType if burning else (MENTAL, PHYSICAL))
        }
        resist, house = self.resist, self.actor.fight.table.house
        resists = Field(bool(resist.value), lambda on: resist.set(Difficulty.BASIC if on else None))
        controls = [
            kit.text(EFFECTS[self.affliction]),
            kit.stepper("Turns", self.turns, hint="0: until it is ended"),
        ]
        if not burning:
            test = f"A {harm.resisted_by(self.note.value)} Test"
            controls.append(kit.switch("They may resist", resists, hint=test))
        if self.cause_matters:
            controls.append(kit.choice("Cause", causes, self.note, 3 if burning else 2))
        if resist.value:
            controls.append(difficulty_choice(Field(resist.value, resist.set), house))
        return controls

    def footer(self) -> Controls:
        apply = kit.primary("Apply", self.actor.playing(self.rule), ft.Icons.CHECK)
        if self.resist.value is None:
            return [apply]
        pool = stance(self.actor.fight, self.actor.id).pool(harm.resisted_by(self.note.value))
        return [
            odds_line(
                {"Resists": pass_chance(pool, self.resist.value, self.actor.fight.table.house)}
            ),
            apply,
        ]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return harm.afflict(
            fight,
            self.actor.id,
            self.affliction,
            dice,
            note=self.note.value if self.cause_matters else "",
            turns=self.turns.value,
            resist=self.resist.value,
        )


class Hurting(Panel):
    topic = "damage"

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.form = DamageForm(1)

    def title(self) -> str:
        return "Damage"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        return self.form.controls()

    def footer(self) -> Controls:
        taken = self.form.taken(self.actor.fighter.stats, self.actor.fight.table.house)
        apply = self.actor.doing(harm.hurt, self.form.amount.value, self.form.types.value)
        return [kit.small(str(taken), centred=True), kit.primary(f"Take {taken.value}", apply)]


class Casualties(Panel):
    topic = "groups"

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.fallen = Field(
            min(
                self.actor.fight.table.estimates.get(actor.id, 0),
                self.actor.fighter.stats.headcount,
            )
        )

    def title(self) -> str:
        return "Casualties"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        people = self.actor.fighter.stats.headcount
        hint = f"Of {people:,}. The GM decides"
        return [people_stepper("People down", self.fallen, 0, people, hint)]

    def footer(self) -> Controls:
        return [kit.primary("Confirm", self.actor.doing(harm.count_casualties, self.fallen.value))]
