"""The lines of an Alma Mater fight's log."""

from msgspec import Struct

from rules.alma_mater.health import duration
from rules.alma_mater.options import GUARDS, Manoeuvre, Movement
from rules.alma_mater.rolls import Check
from rules.alma_mater.tables import DamageType, Range
from rules.alma_mater.wounds import Shock
from rules.core import log
from rules.core.log import DiceLine, Line, Statement
from rules.core.total import Total, count, number


class Verb(log.Verb):
    BEGINS = "begins", "The fight begins"
    COURAGE_TIED = "tied", "Courage is tied: no first strike"
    HAS_FIRST_STRIKE = "has-first-strike", "{who} has the first strike"
    PASSES_UP = "passes-up", "{who} passes up the first strike"
    FIRST_STRIKE = "first-strike", "First strike"
    DECLARES = "declares", "{who} has declared"
    LOSES_OPTION = "loses-option", "{who} is stunned, and loses the option"
    HOLDS_BACK = "holds-back", "{who} holds back"
    HIT_VOID = "hit-void", "{who}’s hit is void: {what} is out of the fight"
    BIG_HIT = "big-hit", "No stun or fall check: two thirds of Constitution {amount} or more"
    STILL_DOWN = "still-down", "{who} needs {amount:option} more to stand"
    NO_HOLD = "no-hold", "{what} is out of {who}’s reach: no hold"
    HOLD_BROKEN = "hold-broken", "The hold on {who} is broken"
    LETS_GO = "lets-go", "{who} lets go of {what}"
    REACH_UNCHANGED = "cancel", "Advance and Retreat cancel out"
    BECOMES = "becomes", "{who} is {what}"
    FIRST_AID = "first-aid", "First Aid for {who}"
    BLEEDING_STOPS = "bleeding-stops", "The bleeding stops"
    HEALS_FASTER = "heals-faster", "Type B damage now heals {amount} a day"


class Did(Statement, frozen=True, tag="did"):
    verb: Verb


class OptionRevealed(Line, frozen=True, tag="option"):
    turn: int
    option: int

    def __str__(self) -> str:
        return f"Turn {self.turn}, option {self.option}"


class Moved(Line, frozen=True, tag="moved"):
    who: str
    movement: Movement

    def __str__(self) -> str:
        return f"{self.who}: {self.movement}"


class NamedAttack(Struct, frozen=True, array_like=True):
    """An attack, with its weapon and its target by name."""

    weapon: str
    target: str
    aim: str
    range: Range

    def __str__(self) -> str:
        spot = f"{self.target}’s {self.aim.lower()}" if self.aim else self.target
        distance = "" if self.range is Range.CLOSE else f" at {self.range.lower()} range"
        return f"{self.weapon} at {spot}{distance}"


class NamedDefence(Struct, frozen=True, array_like=True):
    """A defence, with its target, if it has one, by name."""

    kind: Manoeuvre
    target: str
    split: bool
    hold: str

    def __str__(self) -> str:
        if self.kind in GUARDS:
            attacks = "two attacks" if self.split else "one attack"
            return f"{self.kind} {attacks}" + (f" from {self.target}" if self.target else "")
        if self.target and self.kind is Manoeuvre.GRAB:
            return f"Grab {self.target} ({self.hold.lower()})"
        if self.target and self.kind is Manoeuvre.ADVANCE:
            return f"Advance on {self.target}"
        return self.kind.value


class CoordinationRoll(DiceLine, frozen=True):
    check: Check

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.check.face,)

    @property
    def working(self) -> str:
        return str(self.check)


class Attacked(CoordinationRoll, frozen=True, tag="attacked"):
    who: str
    attack: NamedAttack

    @property
    def outcome(self) -> str:
        return f"{self.who}: {self.attack} {'hits' if self.check.success else 'misses'}"


class AttackVoid(Line, frozen=True, tag="void"):
    who: str
    attack: NamedAttack
    too_far: bool  # or else its target has gone

    def __str__(self) -> str:
        why = "out of reach" if self.too_far else "no target"
        return f"{self.who}: {self.attack} is void: {why}"


class Defended(CoordinationRoll, frozen=True, tag="defended"):
    who: str
    defence: NamedDefence

    @property
    def outcome(self) -> str:
        return f"{self.who}: {self.defence} {'succeeds' if self.check.success else 'fails'}"


class DefendedWithoutRoll(Line, frozen=True, tag="unrolled"):
    who: str
    defence: NamedDefence

    def __str__(self) -> str:
        return f"{self.who}: {self.defence}"


class Located(Line, frozen=True, tag="located"):
    who: str
    target: str
    location: str

    def __str__(self) -> str:
        return f"{self.who} hits {self.target}: {self.location.lower()}"


class Damaged(DiceLine, frozen=True, tag="damaged"):
    who: str
    damage: Total  # the d6 comes first
    damage_type: DamageType
    location: str

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.damage.parts[0].amount,)

    @property
    def outcome(self) -> str:
        taken = f"{self.damage.value} type {self.damage_type}"
        return f"{self.who} takes {taken} ({self.location.lower()})"

    @property
    def working(self) -> str:
        return str(self.damage)


class StunCheck(DiceLine, frozen=True, tag="stun"):
    who: str
    face: int
    constitution: int
    options_lost: int

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.face,)

    @property
    def outcome(self) -> str:
        if not self.options_lost:
            return f"{self.who} is not stunned"
        return f"{self.who} is stunned for {count(self.options_lost, 'option')}"

    @property
    def working(self) -> str:
        return f"d20 {self.face} against Constitution {self.constitution}"


class FallCheck(CoordinationRoll, frozen=True, tag="fall"):
    who: str

    @property
    def outcome(self) -> str:
        return f"{self.who} {'stays up' if self.check.success else 'falls'}"


def shock_lines(shock: Shock, who: str) -> tuple[Line, ...]:
    if shock.stun_face is None:
        return (Did(Verb.BIG_HIT, who, amount=shock.constitution),) if shock.damage > 0 else ()
    stun = StunCheck(who, shock.stun_face, shock.constitution, shock.stunned)
    return (stun, FallCheck(shock.footing, who)) if shock.footing else (stun,)


class ConstitutionLeft(Line, frozen=True, tag="constitution"):
    who: str
    left: int
    full: int

    def __str__(self) -> str:
        return f"{self.who} is at Constitution {number(self.left)} of {self.full}"


class TimePassed(Line, frozen=True, tag="time"):
    seconds: int

    def __str__(self) -> str:
        return f"Time passes: {duration(self.seconds)}"


class ConstitutionChanged(Line, frozen=True, tag="changed"):
    who: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.who}: Constitution {number(self.before)} to {number(self.after)}"


LINES = (
    *(Did, OptionRevealed, Moved, Attacked, AttackVoid, Defended, DefendedWithoutRoll, Located),
    *(Damaged, StunCheck, FallCheck, ConstitutionLeft, TimePassed, ConstitutionChanged),
)
