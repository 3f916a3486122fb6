"""A rateless code: any enough frames, in any order, give the payload back.

The payload is cut into blocks. The first frames are the blocks themselves, and every later one is
a random linear mix of all of them, so nearly every frame that arrives is of use.
"""

import struct
from binascii import crc_hqx
from hashlib import sha256, shake_128
from typing import NamedTuple, Self

from app.codes import gf256
from app.codes.errors import CodeError, Problem

MAX_LENGTH = 512 * 2**10
# These two bound what a made-up frame can cost a receiver.
MAX_BLOCKS = 4096
MAX_BLOCK_SIZE = 2048

_HEADER = struct.Struct(">4s3sH")  # digest, length, index
_CHECK_SIZE = 2
_INDEXES = 2**16
OVERHEAD = _HEADER.size + _CHECK_SIZE


class Transfer(NamedTuple):
    """What all the frames of one payload have in common."""

    digest: bytes
    length: int
    block_size: int

    @property
    def blocks(self) -> int:
        return -(-self.length // self.block_size)

    def carries(self, payload: bytes) -> bool:
        return (self.length, self.digest) == (len(payload), _digest(payload))

    def coefficients(self, index: int) -> bytes:
        """How much of each block the frame with this index holds."""
        if index < self.blocks:
            return bytes(index) + b"\1" + bytes(self.blocks - index - 1)
        return shake_128(self.digest + index.to_bytes(2)).digest(self.blocks)


class Frame(NamedTuple):
    transfer: Transfer
    number: int
    block: bytes

    def to_bytes(self) -> bytes:
        digest, length, _ = self.transfer
        content = _HEADER.pack(digest, length.to_bytes(3), self.number) + self.block
        return content + _check(content)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        if len(data) <= OVERHEAD:
            raise CodeError(Problem.CUT)
        content, check = data[:-_CHECK_SIZE], data[-_CHECK_SIZE:]
        digest, length, index = _HEADER.unpack_from(content)
        block = content[_HEADER.size :]
        transfer = Transfer(digest, int.from_bytes(length), len(block))
        if check != _check(content) or not transfer.length:
            raise CodeError(Problem.DAMAGED)
        _check_limits(transfer)
        return cls(transfer, index, block)


class Encoder:
    def __init__(self, payload: bytes, frame_size: int) -> None:
        count = -(-len(payload) // (frame_size - OVERHEAD))
        size = -(-len(payload) // count)  # evened out, as a smaller picture is easier to read
        self.transfer = Transfer(_digest(payload), len(payload), size)
        _check_limits(self.transfer)
        self._blocks = [
            int.from_bytes(payload[start : start + size].ljust(size, b"\0"))
            for start in range(0, len(payload), size)
        ]

    def frame(self, index: int) -> Frame:
        index %= _INDEXES
        mix = gf256.combine(zip(self.transfer.coefficients(index), self._blocks, strict=True))
        return Frame(self.transfer, index, mix.to_bytes(self.transfer.block_size))


class Decoder:
    """Gauss-Jordan elimination, a row to a frame, so that no long wait follows the last one."""

    def __init__(self, transfer: Transfer) -> None:
        self._transfer = transfer
        # By pivot column. Little-endian, the coefficients first and then the block.
        self._rows: dict[int, int] = {}

    @property
    def have(self) -> int:
        return len(self._rows)

    def add(self, frame: Frame) -> None:
        coefficients = self._transfer.coefficients(frame.number)
        row = int.from_bytes(coefficients + frame.block, "little") ^ gf256.combine(
            (coefficients[column], known)
            for column, known in self._rows.items()
            if coefficients[column]
        )
        pivot = ((row & -row).bit_length() - 1) // 8
        if not 0 <= pivot < len(coefficients):
            return  # nothing new
        shift = 8 * pivot
        row = gf256.scale(row, gf256.inverse(row >> shift & 255))
        multiples = gf256.multiples(row)
        for column, known in self._rows.items():
            if factor := known >> shift & 255:
                self._rows[column] = known ^ multiples[factor]
        self._rows[pivot] = row

    def payload(self) -> bytes:
        """The payload, once there are as many rows as blocks."""
        digest, length, size = self._transfer
        count = self._transfer.blocks
        blocks = (self._rows[column] >> 8 * count for column in range(count))
        payload = b"".join(block.to_bytes(size, "little") for block in blocks)[:length]
        if _digest(payload) != digest:
            raise CodeError(Problem.DAMAGED, "Its frames do not fit together.")
        return payload


def _digest(payload: bytes) -> bytes:
    return sha256(payload).digest()[:4]


def _check(content: bytes) -> bytes:
    return crc_hqx(content, 0xFFFF).to_bytes(_CHECK_SIZE)


def _check_limits(transfer: Transfer) -> None:
    if (
        transfer.length > MAX_LENGTH
        or transfer.blocks > MAX_BLOCKS
        or transfer.block_size > MAX_BLOCK_SIZE
    ):
        raise CodeError(Problem.OVERSIZED, f"A moving code carries at most {MAX_LENGTH >> 10} KB.")
