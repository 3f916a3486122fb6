"""What a code can hold. The numbers are a released format."""

from enum import IntEnum
from typing import TypeVar

import msgspec

from app.codes import envelope
from app.codes.errors import CodeError, Problem
from app.journal.feed import UNREADABLE

_T = TypeVar("_T")


class CodeKind(IntEnum):
    STREAMS = 1
    SYNC_REQUEST = 2
    DEVICE = 3
    BACKUP = 4
    # 10 to 19: BAPA at the table.
    CHALLENGE = 10
    TEST_RESULT = 11
    FIGHT_RESULT = 12
    # 20 to 39: events.
    INVITATION = 20
    WELCOME = 21
    GRANT = 22
    CARD = 23
    APPLICATION = 24
    ENROLMENT = 25
    STAFF_SYNC = 26
    ORGANISER_KEY = 27
    EVENT_RECORD = 28


def encode(kind: CodeKind, content: object) -> bytes:
    return envelope.pack(kind, msgspec.msgpack.encode(content))


def opened(payload: bytes) -> tuple[CodeKind, bytes]:
    kind, body = envelope.unpack(payload)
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
