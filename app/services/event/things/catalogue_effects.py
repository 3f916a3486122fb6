"""A spreadsheet's Effect, such as "Heals 3 HP, twice a session", as the columns that it means."""

import re
from collections.abc import Iterator

from app.paperwork.tables.cells import plain

_CLAUSES = re.compile(r"[;,\n·]|\.(?: |$)| and |(?<![Ll]asts)(?= for (?:\d|the )| until cured)")
_OFTEN = {"once": "1", "twice": "2"}
_N = r"(\d{1,3})"
_HP = r" ?(?:hp|hits?|hit points?|health)"
# The first that fits a clause has it. Its one group is the cell.
_MEANINGS = [
    (column, re.compile(pattern, re.IGNORECASE))
    for column, pattern in (
        ("Heals", rf"heals? {_N}(?:{_HP})?"),
        ("Heals", rf"(?:restores? |regains? |\+){_N}{_HP}"),
        ("Damage", rf"(?:does |deals |causes |inflicts )?{_N} (?:damage|dmg)"),
        ("Damage", rf"(?:base )?(?:damage|dmg):? {_N}"),
        ("Armour", rf"armou?r:? \+?{_N}"),
        ("Armour", rf"\+?{_N} armou?r"),
        ("Uses", r"(\d\d?|once|twice) ?(?:x|uses?|times?)? ?(?:/|per |a |each ) ?session"),
        ("Cures", r"(?:cures?|removes?) (.+)"),
        ("Gives", r"(?:gives?|causes?|inflicts?|grants?) (.+)"),
        ("Lasts", r"(?:lasts )?((?:for|until) .+)"),
        ("Lasts", r"lasts (.+)"),
        ("Modifiers", r"([-+] ?\d .+|.+ [-+] ?\d)"),
    )
]


def clauses(effect: str) -> Iterator[tuple[str, str, str]]:
    """Each as it is written, with a column and its cell. Mere words have neither."""
    for clause in filter(None, map(str.strip, _CLAUSES.split(plain(effect)))):
        fits = ((column, pattern.fullmatch(clause)) for column, pattern in _MEANINGS)
        column, cell = next(((column, fit[1]) for column, fit in fits if fit), ("", ""))
        yield clause, column, _OFTEN.get(cell.casefold(), cell)
