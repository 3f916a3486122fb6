"""The lines of a BAPA fight's log."""

from msgspec.structs import replace

from rules.bapa import words
from rules.bapa.opposed import Side, Test
from rules.bapa.state import Charge
from rules.core import log
from rules.core.log import Line, Statement
from rules.core.total import Total


class Verb(log.Verb):
    ENDS_TURN = "ends-turn", "{who} ends their turn"
    SURPRISES = "surprises", "Surprise: {who} will go first"
    NO_SURPRISE = "no-surprise", "Nobody is surprised"
    BY_REPRESENTATIVES = "by-representatives", "Initiative by Representatives"
    BY_FIGHTERS = "by-fighters", "Initiative by each fighter"
    REPRESENTS = "represents", "{who} represents their side"
    DROPS_TEST = "drops-test", "{who} against {what}: dropped after the app had thrown"


class Did(Statement, frozen=True, tag="did"):
    verb: Verb


class Ahead(Line, frozen=True, tag="ahead"):
    who: str
    of: str
    on: str  # an attribute, or whatever else decided it

    def __str__(self) -> str:
        return f"{self.who} is ahead of {self.of} on {self.on}"


class Tested(Line, frozen=True, tag="tested"):
    test: Test  # its bids and throws. The sides' working has lines of its own
    damage: int | None = None

    @classmethod
    def of(cls, test: Test, damage: Total | None = None) -> "Tested":
        def bare(side: Side) -> Side:
            dealt = side.damage and Total.of("", side.damage.value)
            return Side(side.name, Total.of("", side.value.value), side.attribute, damage=dealt)

        sides = (bare(test.sides[0]), bare(test.sides[1]))
        return cls(replace(test, sides=sides), damage.value if damage else None)

    def __str__(self) -> str:
        return words.summary(self.test) + ("" if self.damage is None else f": {self.damage} damage")


class GroupWon(Line, frozen=True, tag="group"):
    victor: str
    loser: str
    damage: tuple[int, int] | None = None  # dealt by each, if they fought

    def __str__(self) -> str:
        dealt = ": {} damage against {}".format(*self.damage) if self.damage else ""
        return words.victory(self.victor, self.loser) + dealt


class HelpersThrew(Line, frozen=True, tag="helpers"):
    sides: tuple[str, str]
    tallies: tuple[int, int]

    def __str__(self) -> str:
        first, second = self.tallies
        return f"Helpers {first}–{second}: {words.group_effect(self.sides, self.tallies)}"


class Charged(Line, frozen=True, tag="charged"):
    who: str
    facts: tuple[Charge, ...]
    incapacitated: bool

    def __str__(self) -> str:
        said = [fact.describe() for fact in self.facts] + ["incapacitated"] * self.incapacitated
        return f"{self.who}: {'; '.join(said)}"


LINES = (Did, Ahead, Tested, GroupWon, HelpersThrew, Charged)
