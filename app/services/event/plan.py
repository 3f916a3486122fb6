"""What an organiser decides about an event, and the signed invitation that carries it."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import Crypto
from app.journal.documents import Document, Signed, event_id, is_genuine, sign, verified
from app.journal.vocabulary import Joined
from app.services import payloads, preferences
from app.services.games import FIRST_GAME, GAMES, with_sheets
from app.services.payloads import CodeKind
from rules.core.fact import Name
from rules.core.limits import Limits
from rules.core.sheet import SheetHouse
from rules.core.sheet_rules import MAX_WEAPONS, SheetRules
from rules.core.stored import recast

MAX_SESSIONS = 12


class Plan(Struct, frozen=True):
    name: str
    sessions: tuple[str, ...] = ()
    house: SheetHouse = SheetHouse()  # its starting points are the desk's to grant
    own_weapons: tuple[Any, ...] = ()
    revision: int = 0
    points_for_returning: bool = False  # otherwise only new characters get starting points
    game: str = FIRST_GAME  # whose house rules, weapons and limits these are
    own_limits: Limits | None = None

    @property
    def rules(self) -> SheetRules[Any]:
        return GAMES[self.game].sheet_rules

    @property
    def weapons(self) -> tuple[Any, ...]:
        return self.own_weapons or self.rules.standard_weapons()

    @property
    def limits(self) -> Limits:
        return self.own_limits or self.rules.limits()

    @property
    def suits_first_release(self) -> bool:
        return self.game == FIRST_GAME and not self.limits.binding

    @property
    def players_house(self) -> SheetHouse:
        return replace(self.house, starting_points=0)


class _PlainPlan(Document, frozen=True, tag="plan"):
    name: Name
    sessions: Annotated[tuple[Name, ...], Meta(max_length=MAX_SESSIONS)] = ()
    house: Any = field(default_factory=dict)
    own_weapons: Annotated[tuple[Any, ...], Meta(max_length=MAX_WEAPONS)] = ()
    revision: int = 0
    points_for_returning: bool = False


class _AdvisingPlan(_PlainPlan, frozen=True, tag="plan"):
    own_limits: Any = None  # none of them binds, so the first release may pass over this


class _GamePlan(_PlainPlan, frozen=True, tag="game-plan"):
    """With a tag of its own, or the first release would read it as BAPA's, and with no limits."""

    game: str = ""
    own_limits: Any = None


def sign_plan(plan: Plan, seed: bytes, crypto: Crypto) -> Signed:
    shape: type[_PlainPlan] = _GamePlan
    if plan.suits_first_release:
        shape = _AdvisingPlan if plan.own_limits else _PlainPlan
    return sign(recast(plan, shape), seed, crypto)


def verified_plan(signed: Signed, crypto: Crypto) -> Plan | None:
    """None if it is forged, or this release cannot read it."""
    document = verified(signed, _AdvisingPlan, crypto) or verified(signed, _GamePlan, crypto)
    if document is None or (plan := Plan(**asdict(document))).game not in with_sheets():
        return None
    try:
        house = msgspec.convert(plan.house, GAMES[plan.game].house)
        weapons = msgspec.convert(plan.own_weapons, preferences.weapons_shape(plan.game))
        limits = plan.own_limits and msgspec.convert(plan.own_limits, plan.rules.limits)
    except msgspec.ValidationError:
        return None
    return replace(plan, house=house, own_weapons=weapons, own_limits=limits or None)


@dataclass(frozen=True)
class Invitation:
    """A plan that its organiser is known to have signed."""

    signed: Signed
    plan: Plan

    @classmethod
    def checked(cls, signed: Signed, crypto: Crypto) -> "Invitation":
        if plan := verified_plan(signed, crypto):
            return cls(signed, plan)
        raise CodeError(Problem.NEWER if is_genuine(signed, crypto) else Problem.TAMPERED)

    @property
    def organiser(self) -> bytes:
        return self.signed.key

    @property
    def event(self) -> bytes:
        return event_id(self.organiser)

    @property
    def joining(self) -> Joined:
        return Joined(self.organiser, self.plan.name)

    def kind(self, usual: CodeKind) -> int:
        """For a code that carries this plan, which the first release might call tampered with."""
        return usual if self.plan.suits_first_release else usual + payloads.PAST_FIRST_RELEASE

    def payload(self) -> bytes:
        return payloads.encode(self.kind(CodeKind.INVITATION), self.signed)
