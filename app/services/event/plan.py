"""What an organiser decides about an event, and the signed invitation that carries it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import Crypto
from app.journal.documents import Document, Signed, event_id, is_genuine, verified
from app.journal.vocabulary import Joined
from app.services import payloads
from app.services.payloads import CodeKind
from rules.bapa.house import House
from rules.bapa.sheet import Weapon, standard_weapons
from rules.core.fact import Name

MAX_SESSIONS = 12
MAX_WEAPONS = 30


class Plan(Document, frozen=True, tag="plan"):
    name: Name
    sessions: Annotated[tuple[Name, ...], Meta(max_length=MAX_SESSIONS)] = ()
    house: House = House()  # its starting points are the desk's to grant
    own_weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)] = ()
    revision: int = 0
    points_for_returning: bool = False  # otherwise only new characters get starting points

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.own_weapons or standard_weapons()

    @property
    def players_house(self) -> House:
        return replace(self.house, starting_points=0)


@dataclass(frozen=True)
class Invitation:
    """A plan that its organiser is known to have signed."""

    signed: Signed
    plan: Plan

    @classmethod
    def checked(cls, signed: Signed, crypto: Crypto) -> "Invitation":
        if plan := verified(signed, Plan, crypto):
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
