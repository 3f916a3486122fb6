"""What a code can hold. The numbers are a released format."""

from enum import IntEnum
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from app.codes import envelope
from app.codes.errors import CodeError, Problem
from app.journal.feed import UNREADABLE
from app.services.games import FIRST_GAME, GAMES

_T = TypeVar("_T")
# Added to a kind whose body the first release cannot use, so that it says to update.
PAST_FIRST_RELEASE = 128


class CodeKind(IntEnum):
    """The app's own. A game's are listed on its line of the registry."""

    STREAMS = 1
    SYNC_REQUEST = 2
    DEVICE = 3
    BACKUP = 4
    GLANCE = 5
    # 20 to 39: events.
    INVITATION = 20
    WELCOME = 21
    GRANT = 22
    CARD = 23
    APPLICATION = 24
    ENROLMENT = 25
    SYNC_FILE = 26
    ORGANISER_KEY = 27
    EVENT_RECORD = 28
    STAFF_SYNC = 29
    LINK = 30
    REPLY = 35
    ANSWER = 36
    PARTY_GRANT = 37
    # 100 to 127: things, monsters and what an event tells its players.
    GIFT = 100
    USE = 104
    TAG = 105
    LOOK_ONLY_TAG = 106
    OFFER = 108
    ACCEPTANCE = 109
    COMPLETED_DEAL = 110
    MONSTER_CARD = 115
    PAGE = 119
    POST = 120


def encode(kind: int, content: object) -> bytes:
    return envelope.pack(kind, msgspec.msgpack.encode(content))


def encode_with_game(kind: CodeKind, content: Struct) -> bytes:
    """For content whose last field names a game. The first game goes unnamed."""
    *fields, game = astuple(content)
    return encode(kind, fields if game == FIRST_GAME else content)


def opened(payload: bytes) -> tuple[int, bytes]:
    """The kind is a `CodeKind`, or else one of a game's own numbers."""
    kind, body = envelope.unpack(payload)
    kind %= PAST_FIRST_RELEASE
    if any(kind in game.codes for game in GAMES.values()):
        return kind, body
    try:
        return CodeKind(kind), body
    except ValueError:
        raise CodeError(Problem.NEWER) from None


def decode(body: bytes, shape: type[_T]) -> _T:
    try:
        return msgspec.msgpack.decode(body, type=shape)
    except msgspec.ValidationError as error:
        # It passed its checksum, so it is most likely as its writer meant it.
        raise CodeError(Problem.UNFAMILIAR) from error
    except UNREADABLE as error:
        raise CodeError(Problem.DAMAGED) from error
