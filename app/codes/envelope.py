"""The wrapping around every body: format version, kind, length, checksums and compression."""

import struct
import zlib
from binascii import crc_hqx

from app.codes.errors import CodeError, Problem

VERSION = 1
MAX_PAYLOAD = 16 * 2**20
MAX_BODY = 32 * 2**20

_FIELDS = struct.Struct(">BBI")  # version, kind, length
# The fields have a check of their own, so that a damaged length is not taken for a cut code,
# nor a damaged version for a newer one.
_HEADER = struct.Struct(f">{_FIELDS.size}sHI")
_DEFLATED = 1 << 31  # a flag in the length field
_RAW_DEFLATE = -zlib.MAX_WBITS


def pack(kind: int, body: bytes) -> bytes:
    """Wrap a body of a kind from 0 to 255. Whatever this returns, `unpack` accepts."""
    deflated = deflate(body)
    flag, data = (_DEFLATED, deflated) if len(deflated) < len(body) else (0, body)
    _check_payload_size(_HEADER.size + len(data))
    fields = _FIELDS.pack(VERSION, kind, flag | len(data))
    return _HEADER.pack(fields, crc_hqx(fields, 0xFFFF), zlib.crc32(data)) + data


def unpack(payload: bytes) -> tuple[int, bytes]:
    """The kind and the body of a payload, or a `CodeError`."""
    _check_payload_size(len(payload))
    if len(payload) < _HEADER.size:
        raise CodeError(Problem.CUT)
    fields, fields_check, data_check = _HEADER.unpack_from(payload)
    version, kind, length = _FIELDS.unpack(fields)
    if crc_hqx(fields, 0xFFFF) != fields_check or version < VERSION:
        raise CodeError(Problem.DAMAGED)
    if version > VERSION:
        raise CodeError(Problem.NEWER)

    data = payload[_HEADER.size :]
    expected = length & ~_DEFLATED
    _check_payload_size(_HEADER.size + expected)
    if len(data) < expected:
        raise CodeError(Problem.CUT, f"Only {len(data):,} of its {expected:,} bytes arrived.")
    if len(data) > expected or zlib.crc32(data) != data_check:
        raise CodeError(Problem.DAMAGED)
    return kind, inflate(data) if length & _DEFLATED else data


def deflate(body: bytes, dictionary: bytes = b"") -> bytes:
    """The dictionary holds what the body is likely to, and `inflate` needs the same one."""
    _check_body_size(len(body))
    deflater = zlib.compressobj(wbits=_RAW_DEFLATE, zdict=dictionary)
    return deflater.compress(body) + deflater.flush()


def inflate(data: bytes, dictionary: bytes = b"") -> bytes:
    inflater = zlib.decompressobj(_RAW_DEFLATE, dictionary)
    try:
        body = inflater.decompress(data, MAX_BODY + 1)
    except zlib.error as error:
        raise CodeError(Problem.DAMAGED) from error
    _check_body_size(len(body))
    if not inflater.eof or inflater.unused_data:
        raise CodeError(Problem.DAMAGED)
    return body


def _check_payload_size(size: int) -> None:
    if size > MAX_PAYLOAD:
        raise CodeError(Problem.OVERSIZED, f"The limit is {MAX_PAYLOAD >> 20} MB, compressed.")


def _check_body_size(size: int) -> None:
    if size > MAX_BODY:
        raise CodeError(Problem.OVERSIZED, f"The limit is {MAX_BODY >> 20} MB, decompressed.")
