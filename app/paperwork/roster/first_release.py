"""How the first release read a row. Never change this: people are stored as it read them.

It took a character's name or a surname for the player, and a type for the ticket. Reading a row its
way finds those people again, and finds the id of someone whom it erased.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from unicodedata import normalize

from app.paperwork.roster.identity import derived_id
from app.paperwork.roster.model import Field, Row
from app.paperwork.tickets import ticket_key
from app.paperwork.words import folded, words

_HEADINGS = {
    Field.PLAYER: """player playername realname attendeename attendee participantname participant
        ticketholder guestname fullname players yourname name names""",
    Field.FIRST_NAME: """playerfirstname attendeefirstname attendeenamegivenname guestfirstname
        firstname givenname forename first""",
    Field.LAST_NAME: """playerlastname attendeelastname attendeesurname attendeenamefamilyname
        guestlastname lastname familyname surname last""",
    Field.CHARACTER: "character charactername charactersname charname pcname pc",
    Field.TICKET: """ticketnumber ticketno ticketid ticketcode ticketreference ticket barcode
        attendeenumber attendeeno bookingreference reference ordercode ordernumber orderno orderid
        order""",
    Field.STATUS: "attendeestatus ticketstatus orderstatus status",
}
_LEFT_OUT = {"cancelled", "canceled", "refunded", "void", "voided", "expired", "notattending"}
_BREAK = re.compile(
    r"[^\w\u0300-\u036f\u3040-\u30ff]"
)  # a vowel sign ended a word, and was dropped


class FirstRelease:
    """Give it each row in turn, since it numbered namesakes."""

    def __init__(self, headings: tuple[str, ...]) -> None:
        by_key = {_key(heading): heading for heading in reversed(headings)}
        self._columns = {
            field: next((by_key[key] for key in keys.split() if key in by_key), "")
            for field, keys in _HEADINGS.items()
        }
        whole, first, last = (
            self._columns[field] for field in (Field.PLAYER, Field.FIRST_NAME, Field.LAST_NAME)
        )
        if not whole or (_key(whole) == "name" and (first or last)):
            self._names = [first or whole, last or whole]
        else:
            self._names = [whole]
        self._namesakes: Counter[tuple[str, str]] = Counter()

    def read(self, cells: Mapping[str, str]) -> Row | None:
        """From a row's cells by heading. None if it left the row out."""
        said = {field: cells.get(heading, "") for field, heading in self._columns.items()}
        player = " ".join(filter(None, map(cells.get, self._names)))
        if not player or folded(said[Field.STATUS]) in _LEFT_OUT:
            return None
        row = Row("", player, said[Field.CHARACTER], said[Field.TICKET])
        seed = " ".join(sorted(_words(player))) or player, ticket_key(row.ticket)
        self._namesakes[seed] += 1
        return replace(row, id=derived_id(*seed, self._namesakes[seed] - 1))


def _words(name: str) -> list[str]:
    return words(_BREAK.sub(" ", normalize("NFKD", name)))


def _key(heading: str) -> str:
    return folded(heading[:60].partition("(")[0].replace("#", "number"))
