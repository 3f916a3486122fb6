"""Group tests: two Representatives, their helpers' throws, and Group Damage."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa import outcome, words
from rules.bapa.facts import Noted, SheetFact
from rules.bapa.opposed import Phase, Test
from rules.bapa.sheet import Sheet
from rules.bapa.throws import SEATS, Seat, Throw, other, throw_hands
from rules.bapa.wounds import most_points_against, take_hit
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.total import Total


class Member(Struct, frozen=True):
    who: str
    seat: Seat
    sheet: Sheet
    strike: int = 0  # their base damage; 0 is not striking
    throw: Throw | None = None  # a helper's, against the other side's Representative
    extra: bool = False  # one of the leftover points was placed on them
    reduced: int = 0  # Character Points spent against their share


class Group(Struct, frozen=True):
    names: tuple[str, str]
    members: tuple[Member, ...]
    test: Test  # between the Representatives, who strike only as part of the group
    combat: bool = True

    def member(self, who: str) -> Member:
        return next(member for member in self.members if member.who == who)

    def side(self, seat: Seat) -> list[Member]:
        return [member for member in self.members if member.seat == seat]

    def helpers(self, seat: Seat) -> list[Member]:
        return [member for member in self.side(seat) if member.who != self.test.sides[seat].who]

    def with_member(self, changed: Member) -> "Group":
        members = (changed if member.who == changed.who else member for member in self.members)
        return replace(self, members=tuple(members))

    @property
    def begun(self) -> bool:
        return bool(self.test.steps) or any(member.throw for member in self.members)

    @property
    def alone(self) -> bool:
        """Whether the Representatives have no helpers."""
        return len(self.members) == len(SEATS)

    @property
    def victor(self) -> Seat:
        return self.test.winner

    def throw_winner(self, helper: Member) -> Seat | None:
        """None until they have thrown, and after a tie that must be thrown again."""
        if helper.throw is None:
            return None
        return self.test.tie_winner if helper.throw.winner is None else helper.throw.winner

    def tally(self, seat: Seat) -> int:
        return sum(self.throw_winner(helper) == seat for helper in self.helpers(seat))

    @property
    def effect(self) -> int:
        """The Group Effect. It belongs to the side with the higher tally."""
        return abs(self.tally(0) - self.tally(1))

    def leads(self, seat: Seat) -> bool:
        return self.tally(seat) > self.tally(other(seat))

    def damage(self, seat: Seat) -> Total:
        """What this side deals."""
        total = Total.of("Weapons", sum(member.strike for member in self.side(seat)))
        theirs = "" if self.leads(seat) else "The other side's helpers earned it"
        if seat == self.victor:
            total = total.plus("Critical", self.test.effect)
            return total.plus("Group Effect", self.effect, theirs)
        theirs = "" if self.test.house.losers_add_half else theirs
        return total.plus("Half the Group Effect", self.effect // 2, theirs)

    def spread(self, seat: Seat) -> tuple[int, int]:
        """What each member of this side takes, and the points left over."""
        dealt = self.damage(other(seat)).value if self.combat else 0
        return divmod(dealt, len(self.side(seat)))

    def unplaced(self, seat: Seat) -> int:
        return self.spread(seat)[1] - sum(member.extra for member in self.side(seat))

    def share(self, member: Member) -> Total:
        even = Total.of("Even share", self.spread(member.seat)[0])
        return even.plus("Leftover point", int(member.extra))

    def most_reduced(self, member: Member) -> int:
        return most_points_against(self._after_bids(member), self.share(member))

    def _after_bids(self, member: Member) -> Sheet:
        represents = member.who == self.test.sides[member.seat].who
        spent = self.test.points_spent(member.seat) if represents else 0
        return replace(member.sheet, points=member.sheet.points - spent)

    def charges(self, member: Member) -> list[SheetFact]:
        """Everything that lands on one sheet. All of the damage falls at the same moment."""
        side = self.test.sides[member.seat]
        facts: list[SheetFact] = [Noted(f"Group test: {headline(self)}")]
        if member.who == side.who:
            facts += outcome.charges(self.test, member.seat, member.sheet)
        share = self.share(member)
        if share.value:
            victim, source = self._after_bids(member), self.names[other(member.seat)]
            facts += take_hit(
                victim, share, self.test.house, member.reduced, side.attribute, source
            )
        return facts


def with_test(group: Group, test: Test) -> Group:
    return _unplace(replace(group, test=test))


def helper_throws(group: Group, helper: Member, throw: Throw) -> Group:
    if group.test.phase is not Phase.DONE:
        raise RuleError("The Representatives test first. Their helpers throw afterwards.")
    if helper not in group.helpers(helper.seat):
        raise RuleError("Only a helper makes this throw. A Representative has had theirs.")
    if helper.throw and helper.throw.hands and group.throw_winner(helper) is not None:
        raise RuleError("The app threw that one, and it stands.")
    return _unplace(group.with_member(replace(helper, throw=throw)))


def waiting(group: Group) -> Iterator[Member]:
    """The helpers who have yet to throw."""
    helpers = (helper for seat in SEATS for helper in group.helpers(seat))
    return (helper for helper in helpers if group.throw_winner(helper) is None)


def throw_for_helpers(group: Group, dice: Dice) -> Group:
    while helper := next(waiting(group), None):
        group = helper_throws(group, helper, throw_hands(dice))
    return group


def _unplace(group: Group) -> Group:
    """The totals have changed, so whatever was placed or paid against the old ones is void."""
    members = (replace(member, extra=False, reduced=0) for member in group.members)
    return replace(group, members=tuple(members))


def place(group: Group, member: Member) -> Group:
    """Put a leftover point on someone, or take it off again. Nobody gets two."""
    if not member.extra and group.unplaced(member.seat) < 1:
        raise RuleError("No leftover point is left for that side. Take one off someone first.")
    return group.with_member(replace(member, extra=not member.extra, reduced=0))


def place_rest(group: Group) -> Group:
    """For Representatives who do not mind: on those with the most Hit Points."""
    for seat in SEATS:
        free = (member for member in group.side(seat) if not member.extra)
        fittest = sorted(free, key=lambda member: -member.sheet.hit_points)
        for member in fittest[: group.unplaced(seat)]:
            group = place(group, member)
    return group


def check_finished(group: Group) -> None:
    if group.test.phase is not Phase.DONE:
        raise RuleError("The Representatives have not finished their test.")
    for seat in SEATS:
        if left := group.unplaced(seat):
            raise RuleError(f"Place {left} more on {group.names[seat]}: tap who takes it.")


def headline(group: Group) -> str:
    return words.victory(group.names[group.victor], group.names[other(group.victor)])


def effect_words(group: Group) -> str:
    return words.group_effect(group.names, (group.tally(0), group.tally(1)))
