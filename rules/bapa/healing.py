"""One player healing another. The rulebook puts no price on it, so neither of them pays."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bapa import wounds
from rules.bapa.facts import Healed, Noted, Revived
from rules.bapa.house import House
from rules.bapa.sheet import Sheet
from rules.core.fact import Amount, Name

REVIVAL, ALL_WOUNDS = 0, 9999  # amounts


class Healing(Struct, frozen=True, array_like=True):
    """What the healer shows. It names no patient, since the healer's phone learns of none."""

    id: Annotated[bytes, Meta(min_length=8, max_length=8)]  # of the action, on both sheets
    healer: Annotated[Name, Meta(min_length=1)]
    amount: Amount
    time: Annotated[int, Meta(ge=0, le=2**37)]

    @property
    def does(self) -> str:
        if self.amount == REVIVAL:
            return "revive"
        return "heal all wounds" if self.amount == ALL_WOUNDS else f"heal {self.amount} HP"

    def note(self) -> Noted:
        """For the healer's own history, where staff can look for it."""
        return Noted(f"Showed a code to {self.does}")

    def given_to(self, sheet: Sheet, house: House) -> Healed | Revived:
        if self.amount == REVIVAL:
            return replace(wounds.revive(sheet, house), healer=self.healer)
        return replace(wounds.heal(sheet, self.amount), healer=self.healer)
