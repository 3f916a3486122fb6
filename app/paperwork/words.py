"""Users' text, made fit to show and to compare."""

import re
from unicodedata import normalize

_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\ufeff]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Chinese and Japanese are written without spaces, so each of their characters is a word.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
_COMMON = re.compile("[\x00-\xff–—‘’“”•…−]+")


def tidy(text: str) -> str:
    """One line, with single spaces and nothing unprintable."""
    printable = _UNPRINTABLE.sub("", _TERMINAL_COLOURS.sub("", text))
    return " ".join(normalize("NFC", printable).split())


def uncommon(text: str) -> set[str]:
    """Its characters beyond Western European text, which the app's own typeface may lack."""
    return set() if text.isascii() else set(_COMMON.sub("", text))


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    return _WORD.findall(_ACCENTS.sub("", normalize("NFKD", text).casefold()).translate(_PLAIN))


def folded(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing or punctuation."""
    return "".join(words(text))
