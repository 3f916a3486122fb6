"""What staff give in one go: things, coin and abilities, and conditions or their cure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.journal.history import History
from app.services.sealed_texts import Sealed, seal
from rules.core.conditions import Cured
from rules.core.fact import Fact, Note
from rules.core.possessions import Gained
from rules.core.things import Condition, Id, Lot

Secrets = tuple[tuple[Id, Note], ...]  # by mark, for whoever takes a gift
SealedSecrets = tuple[tuple[bytes, Sealed], ...]  # by the start of a character's id


class Exposed(Fact, frozen=True, tag="exposed"):
    """A condition in a grant. It is timed from the taking, so `Afflicted` is beside it."""

    condition: Condition


class SingleTag(Fact, frozen=True, tag="single"):
    """In a grant that only one character may take. The grant's id is the tag's."""


FACTS: tuple[type[Fact], ...] = (Exposed, SingleTag)


@dataclass(frozen=True)
class Gift:
    lots: tuple[Lot, ...] = ()
    conditions: tuple[Condition, ...] = ()
    cures: tuple[str, ...] = ()
    how: str = ""  # for the history, such as "from a tag"
    # For whoever holds the things, by mark. They are never in what is signed.
    secrets: Mapping[str, str] = field(default_factory=dict, compare=False)
    single: bool = False  # it is a tag that only one character may take

    @property
    def facts(self) -> list[Fact]:
        gained = [Gained(self.lots, self.how)] if self.lots else []
        single = [SingleTag()] * self.single
        return [*gained, *map(Exposed, self.conditions), *map(Cured, self.cures), *single]

    @classmethod
    def of(cls, facts: Sequence[Fact], secrets: Mapping[str, str]) -> "Gift | None":
        """None unless these are exactly a gift's facts."""
        gained = next((fact for fact in facts if isinstance(fact, Gained)), Gained(()))
        conditions = tuple(fact.condition for fact in facts if isinstance(fact, Exposed))
        cures = tuple(fact.name for fact in facts if isinstance(fact, Cured))
        gift = cls(gained.lots, conditions, cures, gained.how, secrets, SingleTag() in facts)
        return gift if facts and gift.facts == list(facts) else None

    def sealed_for(self, history: History) -> list[Sealed]:
        marks = dict.fromkeys(lot.thing.mark for lot in self.lots)
        return [seal(history, mark, self.secrets[mark]) for mark in marks if mark in self.secrets]

    def describe(self) -> str:
        cures = (Cured(name).describe() for name in self.cures)
        return ", ".join((*map(str, self.lots), *map(str, self.conditions), *cures))
