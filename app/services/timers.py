"""What the index says is timed on this device's own characters. Reading it folds nothing."""

from contextlib import suppress
from dataclasses import dataclass

from app.codes.errors import CodeError
from app.services import characters, preferences
from app.services.character import CharacterSummary
from app.services.repository import Repository
from rules.core.effects import Clock, Expiry
from rules.core.sheet import SheetHouse

_SLACK = 60  # seconds by which two clocks may differ, and neither be wrong


@dataclass(frozen=True)
class Timers:
    conditions: tuple[Expiry, ...] = ()
    count: Expiry | None = None  # of bleeding out, while it runs
    to_begin: int = 0  # the length of a count that should be running, and is not

    @property
    def running(self) -> tuple[Expiry, ...]:
        return (*self.conditions, self.count) if self.count else self.conditions

    def due(self, now: int) -> bool:
        wrong = (not each.left(now) or lies_ahead(each, now) for each in self.running)
        return bool(self.to_begin) or any(wrong)


def lies_ahead(timer: Expiry, now: int) -> bool:
    """It has yet to begin, so the clock was set back."""
    return timer.at - now > timer.length + _SLACK


def on_device(repo: Repository) -> dict[bytes, Timers]:
    """Only of the characters that have any."""
    found = {each.id: _timers(repo, each.summary) for each in characters.own(repo)}
    return {id: timers for id, timers in found.items() if timers != Timers()}


def _timers(repo: Repository, summary: CharacterSummary) -> Timers:
    count = summary.count
    down = not (summary.hit_points or count or summary.dead or summary.retired or summary.monster)
    running = count if count and count.clock is Clock.SECONDS else None
    return Timers(summary.timers, running, 60 * _minutes(repo, summary) if down else 0)


def _minutes(repo: Repository, summary: CharacterSummary) -> int:
    """An event's rule is for its characters alone, whatever the device's house rules now say."""
    house = repo.get(preferences.HOUSE_DATABASE, summary.game, SheetHouse) or SheetHouse()
    if not (summary.event or house.bleed_minutes):
        return 0
    from app.services.event import limits  # a casual start is quicker without an event's code

    with suppress(CodeError):  # a later release stored the event's rules
        rules = {each.event: each.plan.house.bleed_minutes for each in limits.invitations(repo)}
        if summary.event or any(rules.values()):
            return rules.get(summary.event, 0)
    return house.bleed_minutes
