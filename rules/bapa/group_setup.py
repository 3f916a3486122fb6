"""Setting a group test up from the fighters of a fight."""

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa.combat import GAME
from rules.bapa.group import Group, Member
from rules.bapa.house import House
from rules.bapa.initiative import teams
from rules.bapa.lineup import UNARMED, Entrant, Kind, Lineup, base_damage, usable_weapons
from rules.bapa.sheet import Attribute, Sheet
from rules.bapa.state import Fight, Fighter, entrant, sheet_of, team_name
from rules.bapa.throws import SEATS, Seat
from rules.core.errors import RuleError


def best_representative(fight: Fight, members: list[Fighter]) -> Entrant:
    """Whom a side would elect for a brawl."""
    entrants = (entrant(fight, member) for member in members)
    return max(
        entrants, key=lambda e: e.sheet.test_value(Attribute.STRENGTH).value if e.sheet else 0
    )


def _by_name(fighter: Fighter) -> tuple[str, int, str]:
    """Thug 2 comes before Thug 10."""
    return fighter.name.rstrip("0123456789 ").casefold(), len(fighter.name), fighter.name


class GroupSetup(Struct, frozen=True):
    lineup: Lineup  # of the Representatives, each of whom brings their side
    absent: tuple[str, ...] = ()
    unarmed_strike: bool = True
    strikes: dict[str, int] = {}  # figures that the referee has changed

    @classmethod
    def of(cls, fight: Fight) -> "GroupSetup":
        sides = list(teams(GAME.standing(fight)).values())
        if len(sides) < 2:
            raise RuleError("A group test needs two sides. Add an opponent first.")
        sides.sort(key=lambda members: (all(f.id != fight.turn for f in members), -len(members)))
        entrants = (best_representative(fight, sides[0]), best_representative(fight, sides[1]))
        return cls(Lineup(entrants, Kind.MELEE, aggressive=True))

    def leader(self, fight: Fight, seat: Seat) -> Fighter:
        return fight.fighters[self.lineup.entrants[seat].who]

    def available(self, fight: Fight, seat: Seat) -> list[Fighter]:
        """By name, since people are looked for here and the turn order does not matter."""
        side = teams(GAME.standing(fight)).get(self.leader(fight, seat).team, [])
        return sorted(side, key=_by_name)

    def _strike(self, sheet: Sheet, house: House) -> int:
        weapon = next(iter(usable_weapons(sheet, self.lineup.kind, house)), None)
        if weapon is None or (weapon.name == UNARMED and not self.unarmed_strike):
            return 0
        return base_damage(sheet, weapon).value

    def group(self, fight: Fight, test_id: str) -> Group:
        members, house = [], fight.table.house
        for seat in SEATS:
            leader = self.leader(fight, seat)
            present = (f for f in self.available(fight, seat) if f.id not in self.absent)
            for fighter in {f.id: f for f in (leader, *present)}.values():
                sheet = sheet_of(fight, fighter)
                strike = self.strikes.get(fighter.id, self._strike(sheet, house))
                members.append(Member(fighter.id, seat, sheet, strike))
        test = self.lineup.preview(test_id, house)
        first, second = (replace(side, damage=None) for side in test.sides)
        names = (team_name(self.leader(fight, 0)), team_name(self.leader(fight, 1)))
        combat = self.lineup.kind is not Kind.PLAIN
        test = replace(test, sides=(first, second), for_group=True)
        return Group(names, tuple(members), test, combat)
