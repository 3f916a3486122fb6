"""Users' text, made fit to show and to compare."""

import re
from unicodedata import category, normalize

_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\ufeff]")
# Marks that people write or leave out as they please: accents, the vowel points of Hebrew and
# Arabic, joiners and variation selectors. Any other mark, such as an Indic vowel sign, is spelling.
_OPTIONAL = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d"
    r"\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
# Chinese and Japanese are written without spaces, so each of their characters is a word.
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_COMMON = re.compile("[\x00-\xff–—‘’“”•…−]+")


class _Spelling(dict[int, str]):
    """A table for `str.translate` that fills itself, since `re` has no class for marks."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if _OPTIONAL.match(character):
            self[code] = ""
        elif UNSPACED.match(character):
            self[code] = f" {character} "
        elif character.isalnum() or category(character) in ("Mn", "Mc"):
            self[code] = _PLAIN.get(character, character)
        else:
            self[code] = " "
        return self[code]


_SPELLING = _Spelling()


def tidy(text: str) -> str:
    """One line, with single spaces and nothing unprintable."""
    printable = _UNPRINTABLE.sub("", _TERMINAL_COLOURS.sub("", text))
    return " ".join(normalize("NFC", printable).split())


def tidy_lines(text: str) -> str:
    """The same for each line of a longer text."""
    return "\n".join(map(tidy, text.splitlines())).strip()


def uncommon(text: str) -> set[str]:
    """Its characters beyond Western European text, which the app's own typeface may lack."""
    return set() if text.isascii() else set(_COMMON.sub("", text))


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    return normalize("NFKD", text).casefold().translate(_SPELLING).split()


def folded(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing or punctuation."""
    return "".join(words(text))
