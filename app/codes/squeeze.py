"""Compression inside a body, for the codes that must fit one picture."""

import zlib

from app.codes.errors import CodeError, Problem

_RAW_DEFLATE = -zlib.MAX_WBITS


def squeeze(data: bytes, known: bytes = b"") -> bytes:
    """Whatever it repeats of `known`, which the reader must have too, takes next to no room."""
    deflater = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW_DEFLATE, zdict=known)
    return deflater.compress(data) + deflater.flush()


def unsqueeze(data: bytes, limit: int, known: bytes = b"") -> bytes:
    inflater = zlib.decompressobj(_RAW_DEFLATE, known)
    try:
        whole = inflater.decompress(data, limit + 1)
    except zlib.error as error:
        raise CodeError(Problem.DAMAGED) from error
    if len(whole) > limit:
        raise CodeError(Problem.OVERSIZED, f"The limit is {limit >> 20} MB, decompressed.")
    if not inflater.eof or inflater.unused_data:
        raise CodeError(Problem.DAMAGED)
    return whole
