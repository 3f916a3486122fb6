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
from rules.core.sheet import SheetHouse
from rules.core.sheet_rules import MAX_WEAPONS, SheetRules

MAX_SESSIONS = 12


class Plan(Struct, frozen=True):
    name: str
    sessions: tuple[str, ...] = ()
    house: SheetHouse = SheetHouse()  # its starting points are the desk's to grant
    own_weapons: tuple[Any, ...] = ()
    revision: int = 0
    points_for_returning: bool = False  # otherwise only new characters get starting points
    game: str = FIRST_GAME  # whose house rules and weapons those are

    @property
    def rules(self) -> SheetRules[Any]:
        return GAMES[self.game].sheet_rules

    @property
    def weapons(self) -> tuple[Any, ...]:
        return self.own_weapons or self.rules.standard_weapons()

    @property
    def players_house(self) -> SheetHouse:
        return replace(self.house, starting_points=0)


class _FirstGamePlan(Document, frozen=True, tag="plan"):
    name: Name
    sessions: Annotated[tuple[Name, ...], Meta(max_length=MAX_SESSIONS)] = ()
    house: Any = field(default_factory=dict)
    own_weapons: Annotated[tuple[Any, ...], Meta(max_length=MAX_WEAPONS)] = ()
    revision: int = 0
    points_for_returning: bool = False


class _GamePlan(_FirstGamePlan, frozen=True, tag="game-plan"):
    """With a tag of its own, or an older release would take it for the first game's."""

    game: str = ""


def sign_plan(plan: Plan, seed: bytes, crypto: Crypto) -> Signed:
    fields = asdict(plan)
    game = fields.pop("game")
    document = _FirstGamePlan(**fields) if game == FIRST_GAME else _GamePlan(**fields, game=game)
    return sign(document, seed, crypto)


def verified_plan(signed: Signed, crypto: Crypto) -> Plan | None:
    """None if it is forged, or this release cannot read it."""
    document = verified(signed, _FirstGamePlan, crypto) or verified(signed, _GamePlan, crypto)
    if document is None or (plan := Plan(**asdict(document))).game not in with_sheets():
        return None
    try:
        house = msgspec.convert(plan.house, GAMES[plan.game].house)
        weapons = msgspec.convert(plan.own_weapons, preferences.weapons_shape(plan.game))
    except msgspec.ValidationError:
        return None
    return replace(plan, house=house, own_weapons=weapons)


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

    def payload(self) -> bytes:
        return payloads.encode(CodeKind.INVITATION, self.signed)
