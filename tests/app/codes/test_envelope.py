import random
import struct
import tracemalloc
import zlib
from binascii import crc_hqx

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.codes.envelope import MAX_BODY, MAX_PAYLOAD, pack, unpack
from app.codes.errors import CodeError, Problem

DEFLATED = 1 << 31
SAMPLES = [pack(7, b"stored as it is"), pack(7, b"deflated " * 30)]


def forge(data, *, version=1, flag=0, length=None):
    fields = struct.pack(">BBI", version, 7, flag | (len(data) if length is None else length))
    return fields + struct.pack(">HI", crc_hqx(fields, 0xFFFF), zlib.crc32(data)) + data


def problem(payload):
    with pytest.raises(CodeError) as refusal:
        unpack(payload)
    return refusal.value.problem


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 255), st.binary(), st.integers(1, 9))
def test_a_body_comes_back_and_never_grows_past_the_header(kind, part, repeats):
    payload = pack(kind, part * repeats)
    assert unpack(payload) == (kind, part * repeats)
    assert len(payload) <= len(part) * repeats + 12


def test_a_whole_event_fits():
    body = random.Random(1).randbytes(1000) * 10_000
    payload = pack(1, body)
    assert len(payload) < len(body) / 10
    assert unpack(payload) == (1, body)


@pytest.mark.parametrize("payload", SAMPLES)
def test_every_truncation_is_cut(payload):
    assert {problem(payload[:size]) for size in range(len(payload))} == {Problem.CUT}


@pytest.mark.parametrize("payload", SAMPLES)
def test_every_flipped_bit_is_damage_and_so_is_an_extra_byte(payload):
    number = int.from_bytes(payload)
    flipped = [(number ^ 1 << bit).to_bytes(len(payload)) for bit in range(8 * len(payload))]
    assert set(map(problem, [*flipped, payload + b"\0"])) == {Problem.DAMAGED}


def test_a_later_version_is_newer():
    assert problem(forge(b"?", version=2)) is Problem.NEWER


def test_a_bad_deflate_stream_under_a_good_checksum_is_damage():
    stream = zlib.compress(b"abc" * 50, wbits=-15)
    for data in (b"\xff\xff", stream[:-1], stream + b"!", b""):
        assert problem(forge(data, flag=DEFLATED)) is Problem.DAMAGED


def test_sizes_past_the_limits_are_refused():
    assert problem(forge(b"", length=MAX_PAYLOAD)) is Problem.OVERSIZED
    assert problem(bytes(MAX_PAYLOAD + 1)) is Problem.OVERSIZED
    with pytest.raises(CodeError, match="32 MB, decompressed"):
        pack(1, bytes(MAX_BODY + 1))


def test_a_gigabyte_bomb_is_refused_in_bounded_memory():
    deflater = zlib.compressobj(wbits=-15)
    megabyte = deflater.compress(bytes(2**20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    bomb = forge(megabyte * 1024 + deflater.flush(), flag=DEFLATED)
    tracemalloc.start()
    try:
        assert problem(bomb) is Problem.OVERSIZED
        assert tracemalloc.get_traced_memory()[1] < 2.5 * MAX_BODY
    finally:
        tracemalloc.stop()


def test_a_message_gives_the_problem_then_the_detail_then_the_remedy():
    assert len({str(CodeError(problem)) for problem in Problem}) == len(Problem)
    assert str(CodeError(Problem.TAMPERED, "a signature is wrong")) == (
        "This code has been tampered with. A signature is wrong. Ask its owner for a fresh one."
    )
