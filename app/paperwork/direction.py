"""Right-to-left names in left-to-right lines.

Left alone, such a name takes the numbers and names beside it into its own order: "NAME · 3 of 5"
is drawn as "3 · NAME of 5". Unicode's isolates stop that. They are for drawing, never for storing.
"""

import re

_OPEN, _CLOSE = "\u2067", "\u2069"  # right-to-left isolate, and its end

_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_OVERRIDES = "[\u202a-\u202e\u2066-\u2069]"
_WORD = f"{_RTL}(?:{_RTL}|[\u0300-\u036f\u200c-\u200f])*"
_INITIAL = rf"(?<!{_RTL}){_RTL}\. ?"
# Words joined as one name's are. A comma, a colon or a full stop parts two names.
_NAME = rf"(?:{_INITIAL})*{_WORD}(?:(?:[-'’\"_ \xa0]+|[ -]?\d+[ -]?)(?:{_INITIAL})*{_WORD})*"

_DIRECTED = re.compile(f"{_RTL}|{_OVERRIDES}")
_PARTS = re.compile("( [·→] |\n)")
_PROSE = 10  # right-to-left words for each other word or number


def isolated(text: str) -> str:
    """The text to draw. With nothing right-to-left in it, that is the same text."""
    if text.isascii() or not _DIRECTED.search(text):
        return text
    # An override left open in a name would turn the rest of the line round.
    return "".join(map(_isolated_part, _PARTS.split(re.sub(_OVERRIDES, "", text))))


def _isolated_part(part: str) -> str:
    own = len(re.findall(_WORD, part))
    others = len(re.findall(r"\w+", re.sub(_WORD, " ", part)))
    if own > _PROSE * others:  # a name alone, or a note, with its own punctuation
        return _OPEN + part + _CLOSE
    return re.sub(_NAME, _OPEN + r"\g<0>" + _CLOSE, part)
