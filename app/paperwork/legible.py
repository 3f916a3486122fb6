"""Text that looks like nothing, or that no file or code could hold."""

import re
from unicodedata import category

# Half of a character that UTF-16 stores as a pair, or the mark that a browser sends in its place.
_BROKEN = re.compile("[\ud800-\udfff\ufffd]")
# Letters and marks that are drawn as nothing: fillers, variation selectors and blank Braille.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def is_invisible(text: str) -> bool:
    """Whether it is more than spaces, and still shows nothing."""
    unseen = (c.isspace() or category(c) in ("Cc", "Cf") or _BLANK.match(c) for c in set(text))
    return bool(text.strip()) and all(unseen)


def without_broken(text: str) -> str:
    return _BROKEN.sub("", text)
