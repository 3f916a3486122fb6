"""Which columns hold each field, by their headings and, where those are vague, their cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping

from app.paperwork.roster import column_uses, statuses
from app.paperwork.roster.headings import Meaning, meaning_of
from app.paperwork.roster.model import NAME_PARTS, Field
from app.paperwork.tables.problems import TableError
from app.paperwork.words import folded, words

Chosen = Mapping[Field, str | None]  # the organiser's heading for a field, or None to leave it out
Cells = Callable[[str], list[str]]  # those that are filled, under a heading

_SHORTEST_ID = 6  # a shorter one counts the rows, and changes when one is added
_FEW = 3  # cells, among which a repeat says nothing
_WORDY = re.compile(r"[^\W\d]{3} | [^\W\d]{3}|^\d+-?[^\W\d][a-z]{2,}$")  # Weekend 2026, 3-day


def match_columns(
    headings: tuple[str, ...], chosen: Chosen, cells: Cells
) -> dict[Field, tuple[str, ...]]:
    """The headings for each field: the chosen one, or else the surest by name."""
    picked = {field: _chosen(name, headings) for field, name in chosen.items() if name is not None}
    meanings = {
        heading: meaning
        for heading in headings
        if heading not in picked.values() and (meaning := _borne_out(heading, cells))
    }
    found: dict[Field, list[str]] = defaultdict(list)
    for heading in sorted(meanings, key=lambda each: _sureness(meanings[each])):
        found[meanings[heading].field].append(heading)

    columns = {field: names[0] for field, names in found.items() if field not in chosen} | picked
    if Field.TICKET not in chosen and Field.ORDER in columns:
        columns.setdefault(Field.TICKET, columns[Field.ORDER])
    if not columns.keys().isdisjoint(NAME_PARTS):
        _settle_names(columns, chosen, meanings)
    elif Field.PLAYER not in columns:
        raise TableError(
            f"No column names the players. The headings are: {', '.join(headings)}. "
            "Head one of them Player, or choose which it is.",
            headings,
        )

    matched: dict[Field, tuple[str, ...]] = {field: (name,) for field, name in columns.items()}
    if chosen.get(Field.CODE, "") is not None:
        codes = (*matched.get(Field.CODE, ()), *found[Field.CODE], *found[Field.TICKET])
        codes += (*matched.get(Field.ORDER, ()), *found[Field.ORDER])
        shown = columns.get(Field.TICKET)
        matched[Field.CODE] = tuple(name for name in dict.fromkeys(codes) if name != shown)
    if Field.STATUS not in chosen:
        matched[Field.STATUS] = _status_columns(found[Field.STATUS], headings, cells)
    return {field: matched[field] for field in Field if matched.get(field)}


def _sureness(meaning: Meaning) -> tuple[bool, bool, int]:
    is_name = meaning.field in (Field.PLAYER, Field.CHARACTER)
    return is_name and meaning.vague, is_name and meaning.hinted, meaning.rank


def _borne_out(heading: str, cells: Cells) -> Meaning | None:
    meaning = meaning_of(heading)
    if meaning and meaning.hinted and column_uses.sensitive([heading], {}):
        return None  # "Number (next of kin)" is no ticket's, for all staff to see
    if meaning and meaning.vague:
        if meaning.field is Field.TICKET and not _are_numbers(cells(heading)):
            return meaning._replace(field=Field.TICKET_TYPE)
        if meaning.field is Field.CODE and not _are_codes(cells(heading)):
            return None
    return meaning


def _are_numbers(cells: list[str]) -> bool:
    """Not types of ticket, which are words that many people share."""
    distinct = set(cells)
    if len(cells) > _FEW and 2 * len(distinct) < len(cells):
        return False
    numbered = [cell for cell in distinct if _has_digit(cell) and not _WORDY.search(cell)]
    if 2 * len(numbered) >= len(distinct):
        return True
    # A series such as "Ticket 7" and "Ticket 8", or letters such as "KQXAB" and "MRTBZ".
    shapes = {
        len(cell) if cell.isupper() and cell.isalnum() else re.sub(r"\d+", "0", cell)
        for cell in distinct
    }
    return len(shapes) == 1 and len(distinct) == len(cells) > 1


def _are_codes(cells: list[str]) -> bool:
    long = all(len(cell) >= _SHORTEST_ID and "@" not in cell for cell in cells)
    return bool(cells) and long and _are_numbers(cells)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _status_columns(titled: list[str], headings: tuple[str, ...], cells: Cells) -> tuple[str, ...]:
    """The surest, any other that holds statuses ("Estado" may be a province), and tick boxes."""
    further = [h for h in titled[1:] if any(statuses.cancels(c) is not None for c in {*cells(h)})]
    ticked = [
        heading
        for heading in headings
        if statuses.cancels(heading) and None not in map(statuses.yes_or_no, {*cells(heading)})
    ]
    return (*titled[:1], *further, *ticked)


def _settle_names(columns: dict[Field, str], chosen: Chosen, meanings: dict[str, Meaning]) -> None:
    """Keep either the whole name or its parts, where a file seems to have both."""
    if (name := columns.get(Field.PLAYER)) is None:
        return
    halves = [columns[part] for part in NAME_PARTS if part in columns]
    is_half = Field.PLAYER not in chosen and (
        meanings[name].vague or (len(halves) == 1 and _differ_in_one_word(name, halves[0]))
    )
    if is_half:  # beside a Surname, Name is the first name, and the other way round
        lacking = [p for p in (Field.FIRST_NAME, Field.LAST_NAME) if p not in (*columns, *chosen)]
        columns |= dict.fromkeys(lacking[:1], name)
    if is_half or (Field.PLAYER not in chosen and any(map(chosen.get, NAME_PARTS))):
        del columns[Field.PLAYER]
    else:
        for part in NAME_PARTS:
            columns.pop(part, None)


def _differ_in_one_word(name: str, half: str) -> bool:
    """As "Nom du participant" and "Prénom du participant" do."""
    own, theirs = set(words(name)) - set(words(half)), set(words(half)) - set(words(name))
    meaning = meaning_of(*own) if len(own) == len(theirs) == 1 else None
    return meaning is not None and meaning.field is Field.PLAYER and meaning.vague


def _chosen(name: str, headings: tuple[str, ...]) -> str:
    if (heading := named(name, headings)) is None:
        raise TableError(
            f"No column is headed {name}. The headings are: {', '.join(headings)}.", headings
        )
    return heading


def named(name: str, names: tuple[str, ...]) -> str | None:
    """The heading or sheet that someone means, however they spell it."""
    alike = (each for each in names if folded(each) == folded(name))
    return name if name in names else next(alike, None)
