"""Bytes as text that survives a QR code, a chat app and a keyboard-type scanner.

A code is `TBRD`, a letter for its form, base32hex digits and a closing `X`. The digits stop at V,
which leaves W to Z for the marks. There is no punctuation and no Y or Z, because a scanner that
types for another keyboard layout gets those wrong.
"""

import re
from base64 import b32hexencode
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, pairwise
from typing import NamedTuple

from app.codes.errors import CodeError, Problem

MAX_TEXT = 32 * 2**20  # the largest payload, with room for line breaks and quoting

_PREFIX = "TBRD"
_END = "X"
_CODE = re.compile(f"{_PREFIX}([W-Z])([0-9A-V]*+)({_END}?)")
_HEADLESS = re.compile(f"[0-9A-V]{{24,}}+{_END}")
_STRAY = re.compile(f"[^A-Z][0-9A-V]*+{_END}")
# What wrapping and quoting put inside a code: white space, quote bars, hyphens, invisible breaks.
# A file in UTF-16 has a NUL beside each letter.
_FILL = r"\s>|\-\x00\u00ad\u200b-\u200f\u2060\ufeff"
_FILLER = re.compile(f"[{_FILL}]+")
# A whole code's first digit is 0, which tells its start from digits that happen to end in TBRD.
_START = re.compile(f"[{_FILL}]*+".join([*_PREFIX, f"(?:[WYZ]|X(?=[{_FILL}]*+0))"]), re.I)
_DIGITS = re.compile(f"[0-9A-V{_FILL}]*+({_END}?)", re.I)
_TAIL = re.compile(f"(?<![0-9A-Za-z])[0-9A-V]{{80,}}+{_END}")  # of a code whose start is lost
_QUOTED = 60  # characters


class Form(StrEnum):
    """What the digits of a code hold. Y and Z are kept for later versions."""

    WHOLE = "X"
    FRAME = "W"


class Found(NamedTuple):
    text: str  # for `read`, which may still refuse it
    line: int
    after: str  # the last words before it, such as its sender's name


def to_text(payload: bytes) -> str:
    """A payload as one code: for a still QR code, the clipboard or a file."""
    return write(Form.WHOLE, payload)


def write(form: Form, data: bytes) -> str:
    return f"{_PREFIX}{form}{b32hexencode(data).decode().rstrip('=')}{_END}"


def capacity(characters: int) -> int:
    """How many bytes a code of that many characters holds."""
    return (characters - len(to_text(b""))) * 5 // 8


def read(text: str) -> tuple[Form, bytes]:
    """Find the one code in a text, whatever stands around it."""
    if len(text) > MAX_TEXT:
        raise CodeError(Problem.OVERSIZED, f"The limit is {MAX_TEXT >> 20} MB of text.")
    letter, digits = _find(_FILLER.sub("", text).upper())
    # Twenty times as quick as b32hexdecode, which counts for the file of a whole event.
    size, spare_bits = divmod(5 * len(digits), 8)
    return Form(letter), (int(digits or "0", 32) >> spare_bits).to_bytes(size)


def find_all(text: str) -> Iterator[Found]:
    """Every code in a text such as a chat, the broken ones too."""
    if len(text) > MAX_TEXT:
        raise CodeError(Problem.OVERSIZED, f"The limit is {MAX_TEXT >> 20} MB of text.")
    line, counted, words_from = 1, 0, 0
    for start, end, clear in _spans(text):
        line, counted = line + text.count("\n", counted, start), start
        yield Found(text[start:end], line, _last_words(text[words_from:start]))
        words_from = clear


def _spans(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each code starts, how far it may reach, and where words may begin again."""
    for code, following in pairwise(chain([None], _START.finditer(text), [None])):
        reach, rest = following.start() if following else len(text), 0
        if code and (digits := _DIGITS.match(text, code.end(), reach)):
            if not digits[1]:  # it has no end, so what seem to be its digits may be words
                yield code.start(), reach, code.end()
                continue
            yield code.start(), (rest := digits.end()), rest
        for tail in _TAIL.finditer(text, rest, reach):
            yield tail.start(), tail.end(), tail.end()


def _last_words(text: str) -> str:
    lines = text[-10 * _QUOTED :].replace("\x00", "").splitlines()
    words = next((each for line in reversed(lines) if (each := line.strip(" \t>`:"))), "")
    words = "".join(filter(str.isprintable, words.replace("\ufffd", "")))
    if " " not in words and len(words) > _QUOTED // 2:
        return ""  # the digits of a broken code
    return words if len(words) <= _QUOTED else f"…{words[-_QUOTED:]}"


def _find(text: str) -> tuple[str, str]:
    found = None
    problem = Problem.CUT if _HEADLESS.fullmatch(text) else Problem.FOREIGN
    for match in _CODE.finditer(text):
        letter, digits, end = match.groups()
        if letter not in (Form.WHOLE, Form.FRAME):
            problem = Problem.NEWER
        elif not end:
            problem = Problem.DAMAGED if _STRAY.match(text, match.end()) else Problem.CUT
        elif found in (None, (letter, digits)):
            found = letter, digits
        else:
            raise CodeError(Problem.FOREIGN, "It holds several codes: paste one at a time.")
    if found is None:
        raise CodeError(problem)
    return found
