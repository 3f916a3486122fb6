"""The lines of a Bakuhatsu Gakuen fight's log."""

from msgspec.structs import replace

from rules.bakuhatsu.checks import Check
from rules.bakuhatsu.healing import Recovery
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import SIDES, Roll, is_mark, shown_faces
from rules.bakuhatsu.terms import Affliction, Bond, DamageType, Difficulty, Subject
from rules.bakuhatsu.tricks import Outcome, Trick, TrickyMove
from rules.core import log
from rules.core.log import DiceLine, Line, Statement
from rules.core.total import Total, count


class Verb(log.Verb):
    TURN = "turn", "{who}'s turn"
    OTHER_ACTION = "action", "{who}: {what}"
    MOVES = "moves", "{who} moves {amount} m"
    STAYS_HELD = "stays-held", "{who} cannot break free of {what}"
    BREAKS_FREE = "breaks-free", "{who} breaks free"
    LETS_GO = "lets-go", "{who} lets go"
    DROPS_PRONE = "drops", "{who} drops Prone"
    TAKES_IN_HAND = "takes", "{who} takes in hand: {what}"
    GUARDS = "guards", "{who} guards {what}"
    SHADOWS = "shadows", "{who} shadows {what}"
    KEEPS_PACE = "keeps-pace", "{who} keeps pace"
    LEFT_BEHIND = "left-behind", "{who} follows for {amount} m, and is left behind"
    DEFENDS = "defends", "{who} defends {what}"
    DEFENDS_SELF = "defends-self", "{who} defends themselves"
    BLOCKS = "blocks", "{who} blocks {what}"
    ASSISTS = "assists", "{who} assists {what}"
    ASSISTED = "assisted", "{amount:more die|more dice} on their next Test"
    FOCUSES = "focuses", "{who} Focuses on {what}"
    STARTS_PROJECT = "starts", "{who} starts a Dedicated Project: {what}"
    FINISHES_PROJECT = "finishes", "{who} finishes {what}"
    ABANDONS_PROJECT = "abandons", "{who} abandons {what}, and all progress on it"
    STAYS_TIED = "stays-tied", "{who} stays tied up"
    ESCAPES = "escapes", "{who} escapes"
    SWINGS_AT_NOTHING = "no-target", "{who} is Confused, and swings at nothing"
    TURNS_ON = "turns-on", "Confusion turns {who} on {what}"
    FUSSES = "fusses", "{who} fusses over {what} in vain"
    LAUNCHED = "launched", "{who} is launched {amount} m"
    HIT_POINTS_LEFT = "hit-points", "{who} has {amount:Hit Point} left"
    KNOCKED_OUT = "out", "{who} is knocked out"
    DESTROYED = "destroyed", "{who} is destroyed"
    SUFFERS = "suffers", "{who}: {what}"
    RESISTS = "resists", "{who} resists being {what}"
    DOES_NOT_BURN = "does-not-burn", "{who} does not burn"
    RESISTANT = "resistant", "Resistance to {what}"
    IMMUNE = "immune", "Immunity to {what}"
    BURNS = "burns", "{who} burns for {amount} damage"
    FEAR_FADES = "fear-fades", "{who} will be Afraid for one more minute"
    MENDED = "mended", "Mended: {what}"
    WAKES_IN_MINUTES = "wakes-minutes", "{who} will wake within {amount:minute}"
    WAKES_IN_HOURS = "wakes-hours", "{who} will wake within {amount:hour}"
    WAKES = "wakes", "{who} wakes with {amount:Hit Point}"


class Did(Statement, frozen=True, tag="did"):
    verb: Verb


class SixSidedDice(DiceLine, frozen=True):
    def counts(self, face: int, house: House) -> bool:
        """Whether this face does any good."""
        return True


class Rolled(SixSidedDice, frozen=True, tag="rolled"):
    """A pool. It has no dice to draw if its Marks were counted by hand."""

    roll: Roll

    @property
    def dice(self) -> tuple[int, ...]:
        return self.roll.faces

    def counts(self, face: int, house: House) -> bool:
        return is_mark(face, house)

    @property
    def outcome(self) -> str:
        return f"{self.roll.purpose}: {count(self.roll.marks, 'Mark')}"

    @property
    def working(self) -> str:
        return f"Dice: {self.roll.size}"

    def __str__(self) -> str:
        return str(self.roll)


class Tested(Rolled, frozen=True, tag="tested"):
    difficulty: Difficulty
    needed: int

    @classmethod
    def of(cls, check: Check) -> "Tested":
        return cls(check.roll, check.difficulty, check.needed)

    @property
    def check(self) -> Check:
        return Check(self.roll, self.difficulty, self.needed)

    @property
    def working(self) -> str:
        return f"{super().working}. {self.check.verdict}"

    def __str__(self) -> str:
        return str(self.check)


class RolledToRecover(SixSidedDice, frozen=True, tag="needs-6"):
    who: str
    affliction: Affliction
    faces: tuple[int, ...] = ()

    @property
    def dice(self) -> tuple[int, ...]:
        return self.faces

    def counts(self, face: int, house: House) -> bool:
        return face == SIDES

    @property
    def outcome(self) -> str:
        return f"{self.who} needs a {SIDES} to stop being {self.affliction}"

    @property
    def working(self) -> str:
        return ""

    def __str__(self) -> str:
        return f"{self.outcome} [{shown_faces(self.faces)}]"


class Restored(SixSidedDice, frozen=True, tag="restored"):
    """Hit Points given back. Only a surgery rolls for them."""

    total: Total
    faces: tuple[int, ...]

    @property
    def dice(self) -> tuple[int, ...]:
        return self.faces

    @property
    def outcome(self) -> str:
        return "A d6 a Mark"

    @property
    def working(self) -> str:
        rolled, *others = self.total.parts
        return str(Total((replace(rolled, label=""), *others))).lstrip()

    def __str__(self) -> str:
        return str(self.total)


class TestTaken(Line, frozen=True, tag="test"):
    who: str
    subject: Subject
    difficulty: Difficulty
    passed: bool

    def __str__(self) -> str:
        verb = "passes" if self.passed else "fails"
        return f"{self.who} {verb} a {self.difficulty} {self.subject} Test"


class Blundered(Line, frozen=True, tag="blundered"):
    who: str
    metres: int
    direction: int  # as on a clock

    def __str__(self) -> str:
        return f"{self.who} moves {self.metres} m, blundering towards {self.direction} o'clock"


class Attacked(Line, frozen=True, tag="attacked"):
    who: str
    weapon: str
    aimed_at: str
    hits: tuple[tuple[str, int], ...]  # each victim, and the damage that they took

    def __str__(self) -> str:
        if not self.hits:
            return f"{self.who} misses {self.aimed_at} ({self.weapon})"
        hits = ", ".join(f"{victim} for {damage}" for victim, damage in self.hits)
        return f"{self.who} hits {hits} ({self.weapon})"


class Targeted(Line, frozen=True, tag="targeted"):
    who: str
    difficulty: Difficulty
    needed: int
    hit: bool

    def __str__(self) -> str:
        needs = f"{self.difficulty} needs {count(self.needed, 'Mark')}"
        return f"{self.who}: {needs}, {'hit' if self.hit else 'missed'}"


class DamageDealt(Line, frozen=True, tag="dealt"):
    damage: Total
    types: tuple[DamageType, ...]

    def __str__(self) -> str:
        return f"Damage ({' and '.join(self.types)}): {self.damage}"


class Hurt(Line, frozen=True, tag="hurt"):
    who: str
    damage: int
    types: tuple[DamageType, ...]

    def __str__(self) -> str:
        return f"{self.who} takes {self.damage} {' and '.join(self.types)} damage"


class MobHit(Line, frozen=True, tag="mob-hit"):
    who: str
    caught: int
    damage: int
    hit_points: int  # of each member

    def __str__(self) -> str:
        each = f"{self.damage} damage each, against {count(self.hit_points, 'Hit Point')}"
        return f"{self.who}: {self.caught:,} of them take {each}"


class CasualtiesCounted(Line, frozen=True, tag="casualties"):
    who: str
    fallen: int
    left: int
    group_size: int

    def __str__(self) -> str:
        left = f"{self.left:,} left, Group Size {self.group_size}"
        return (
            f"{self.who} loses {self.fallen:,}: {left if self.group_size else 'no longer a group'}"
        )


class Tricked(Line, frozen=True, tag="tricked"):
    who: str
    target: str
    trick: Trick
    outcome: Outcome
    throw_range: int

    @classmethod
    def of(cls, move: TrickyMove, outcome: Outcome) -> "Tricked":
        mover, target = move.attack.attacker, move.attack.targets[0]
        return cls(mover.fighter.name, target.name, move.trick, outcome, mover.throw_range)

    def __str__(self) -> str:
        who, target, masterful = self.who, self.target, self.outcome is Outcome.MASTERFUL
        verb = "impede" if self.trick is Trick.IMPEDE else self.trick.lower()
        if self.outcome is Outcome.FAILED:
            return f"{who} fails to {verb}{' from' * (self.trick is Trick.SNATCH)} {target}"
        if self.trick is Trick.SHOVE:
            metres = self.throw_range / (1 if masterful else 2)
            return f"{who} shoves {target} {metres:g} m, to land Prone"
        if self.trick is Trick.SNATCH:
            loot = "any item at all" if masterful else "a held or loose item"
            return f"{who} snatches {loot} from {target}"
        return f"{who} {verb}s {target}"


class Afflicted(Line, frozen=True, tag="afflicted"):
    who: str
    affliction: Affliction
    turns: int  # 0 if it does not end by itself
    distracted: bool  # by Burning

    def __str__(self) -> str:
        lasting = f" for {count(self.turns, 'turn')}" if self.turns else ""
        also = ", and Distracted by it" if self.distracted else ""
        return f"{self.who} is {self.affliction}{lasting}{also}"


class Cured(Line, frozen=True, tag="cured"):
    who: str
    afflictions: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.who} is no longer {' or '.join(self.afflictions)}"


class Treated(Line, frozen=True, tag="treated"):
    who: str
    care: str
    hit_points: int
    cures: tuple[Affliction, ...]

    def __str__(self) -> str:
        recovery = Recovery(Total.of(self.care, self.hit_points), self.cures)
        return f"{self.care} for {self.who}: {recovery.summary}"


class BondSet(Line, frozen=True, tag="bond"):
    who: str
    other: str
    bond: Bond | None  # what the other is to them

    def __str__(self) -> str:
        words = {
            Bond.DEAR: "dear to",
            Bond.HATED: "a Rival or Enemy of",
            None: "nothing special to",
        }
        return f"{self.other} is {words[self.bond]} {self.who}"


LINES = (
    *(Did, Rolled, Tested, RolledToRecover, Restored, TestTaken, Blundered, Attacked, Targeted),
    *(DamageDealt, Hurt, MobHit, CasualtiesCounted, Tricked, Afflicted, Cured, Treated, BondSet),
)
