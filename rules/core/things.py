"""What an event's catalogue describes: things, coin, abilities and conditions.

They travel and are stored whole, so a phone needs no catalogue, and an edit changes no old one.
"""

from enum import IntEnum
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.core.effects import ARMOUR, CONDITION, DAMAGE, RANGED, WEAPON, Clock, Effect, Expiry
from rules.core.fact import Name, Note
from rules.core.total import count, grouped, signed

MAX_AMOUNT = 999_999  # of one thing or currency, moved at once
MAX_STRENGTH = 99  # of damage, armour or healing
MAX_MODIFIER = 9
MAX_LENGTH = 999  # of a condition, in minutes or rounds
MAX_USES = 12

Id = Annotated[str, Meta(max_length=16)]
Strength = Annotated[int, Meta(ge=0, le=MAX_STRENGTH)]
Modifier = tuple[Name, Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]]


class Lasts(IntEnum):
    UNTIL_CURED = 0
    MINUTES = 1
    ROUNDS = 2
    SESSION = 3


class Condition(Struct, frozen=True, array_like=True):
    name: Name
    # Each names `EVERY_TEST`, or one of the game's `SheetRules.tests`.
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=12)] = ()
    lasts: Lasts = Lasts.UNTIL_CURED
    length: Annotated[int, Meta(ge=0, le=MAX_LENGTH)] = 0  # in minutes or rounds
    text: Note = ""

    def effect(self, began: int) -> Effect:
        """`began` is in Unix seconds."""
        expiry = {
            Lasts.MINUTES: Expiry(Clock.SECONDS, began + 60 * self.length, 60 * self.length),
            Lasts.ROUNDS: Expiry(Clock.ROUNDS, self.length),
            Lasts.SESSION: Expiry(Clock.SESSIONS, 1),
        }.get(self.lasts)
        return Effect(self.name, CONDITION, self.text, expiry, dict(self.modifiers))

    @property
    def timed(self) -> bool:
        return self.lasts is Lasts.MINUTES

    @property
    def duration(self) -> str:
        return {
            Lasts.MINUTES: f"for {count(self.length, 'minute')}",
            Lasts.ROUNDS: f"for {count(self.length, 'round')}",
            Lasts.SESSION: "for the session",
        }.get(self.lasts, "until cured")

    def __str__(self) -> str:
        changes = ", ".join(f"{number} {signed(amount)}" for number, amount in self.modifiers)
        return f"{self.name}{f' ({changes})' if changes else ''} {self.duration}"


class Kind(IntEnum):
    PLAIN = 0  # a key, a letter, a gem
    WEAPON = 1
    ARMOUR = 2
    CONSUMABLE = 3
    ABILITY = 4  # held like a thing, but it never changes hands
    COIN = 5
    CONDITION = 6  # never held: staff give its `condition`


class Thing(Struct, frozen=True, array_like=True):
    """Its `mark` covers every field, so a new field needs new facts to carry it."""

    id: Id  # of its place in the catalogue, which outlasts edits
    name: Name
    kind: Kind = Kind.PLAIN
    icon: Annotated[str, Meta(max_length=16)] = ""
    text: Note = ""  # for anyone to read
    unique: bool = False  # there is only one in the world
    has_secret: bool = False  # a text for its holder, which travels apart from it
    damage: Strength = 0  # a weapon's base damage, or the harm that using it does
    ranged: bool = False
    armour: Strength = 0
    heals: Strength = 0
    uses: Annotated[int, Meta(ge=0, le=MAX_USES)] = 0  # of an ability, in each session
    condition: Condition | None = None  # that using it gives
    cures: Name = ""  # the condition that using it ends

    @property
    def mark(self) -> str:
        """Names these very words and numbers, so an altered thing is not the one that was given."""
        return _mark(self)

    @property
    def gear(self) -> Effect | None:
        """What it does for whoever holds it."""
        if self.kind is Kind.WEAPON:
            return Effect(self.name, WEAPON, modifiers={DAMAGE: self.damage, RANGED: +self.ranged})
        if self.kind is Kind.ARMOUR:
            return Effect(self.name, ARMOUR, modifiers={ARMOUR: self.armour})
        return None

    def does(self) -> list[str]:
        """In words, a phrase for each thing."""
        if self.kind is Kind.WEAPON:
            return [f"{'Ranged weapon' if self.ranged else 'Weapon'}, base damage {self.damage}"]
        if self.kind is Kind.ARMOUR:
            return [f"Armour {self.armour}"]
        if self.kind is Kind.CONDITION and (own := self.condition):
            changes = [f"{number} {signed(amount)}" for number, amount in own.modifiers]
            return [*changes, f"Lasts {own.duration}"]
        said = {
            f"{count(self.uses, 'use')} each session": self.uses,
            f"Heals {self.heals} HP": self.heals,
            f"Does {self.damage} damage": self.damage,
            f"Cures {self.cures}": self.cures,
            f"Gives {self.condition}": self.condition,
        }
        return [phrase for phrase, applies in said.items() if applies]


@lru_cache(maxsize=2048)
def _mark(thing: Thing) -> str:
    encoded = msgspec.msgpack.encode(thing)
    return blake2b(encoded, digest_size=8, person=b"tabard.thing").hexdigest()


def currency(name: str) -> Thing:
    """Made from its name alone, so that one event's Gold is the next one's too."""
    id = blake2b(name.casefold().encode(), digest_size=4, person=b"tabard.coin").hexdigest()
    return Thing(id, name, Kind.COIN)


class Lot(Struct, frozen=True, array_like=True):
    thing: Thing
    amount: Annotated[int, Meta(ge=1, le=MAX_AMOUNT)] = 1

    def __str__(self) -> str:
        return quantity(self.thing, self.amount)


def quantity(thing: Thing, amount: int) -> str:
    if thing.kind is Kind.COIN:
        return f"{grouped(amount)} {thing.name}"
    return thing.name if amount == 1 else f"{thing.name} ×{grouped(amount)}"


class Held(Struct, frozen=True):
    """A line of a character's possessions."""

    thing: Thing
    amount: int  # below 0 only when the same one was parted with twice
    ready: bool = False  # a weapon that is in hand
    used: int = 0  # of an ability's uses, in this session

    @property
    def uses_left(self) -> int:
        return max(0, self.thing.uses - self.used)
