"""What crosses a link: sync messages cut into packets, and signals of one byte."""

from collections.abc import Iterator
from enum import Enum

from app.codes.envelope import MAX_PAYLOAD
from app.codes.errors import CodeError, Problem
from app.device.network import MAX_PACKET

_HEADER = 4  # the length of the whole message
_ROOM = MAX_PACKET - _HEADER


class Signal(Enum):
    CHANGED = b"C"  # or was unlocked
    LOCKED = b"L"
    UP_TO_DATE = b"U"


def packets_of(message: bytes | Signal) -> Iterator[bytes]:
    if isinstance(message, Signal):
        yield message.value
    else:
        for start in range(0, len(message), _ROOM):
            yield len(message).to_bytes(_HEADER) + message[start : start + _ROOM]


class Reassembly:
    def __init__(self) -> None:
        self._parts, self._length = bytearray(), 0

    @property
    def progress(self) -> float | None:
        return len(self._parts) / self._length if self._parts else None

    def add(self, packet: bytes) -> bytes | Signal | None:
        """None while a message still lacks packets."""
        if len(packet) <= _HEADER:
            try:
                return Signal(packet)
            except ValueError:
                raise CodeError(Problem.NEWER) from None
        length = int.from_bytes(packet[:_HEADER])
        if not 0 < length <= MAX_PAYLOAD:
            raise CodeError(Problem.DAMAGED)
        self._length = length
        self._parts += packet[_HEADER:]
        if len(self._parts) < length:
            return None
        message, self._parts = bytes(self._parts), bytearray()
        return message
