"""Keeps time for this device's own characters, whatever screen is open, and ticks countdowns."""

import asyncio
from collections.abc import Callable
from math import ceil, inf
from typing import Protocol

from app.device.ports import Device
from app.services import timekeeping
from app.services.repository import Repository
from app.services.timekeeping import Timers
from app.ui.destinations import Down, Place
from app.ui.handlers import Handler
from rules.core.bleeding import BledOut
from rules.core.conditions import WoreOff

ALARM_EVERY = 30  # seconds of a count. No wait is longer either, since a clock can jump meanwhile


class Host(Protocol):
    """What it asks of the `App`."""

    repo: Repository
    device: Device
    visible: bool

    @property
    def asleep(self) -> bool: ...

    def open(self, place: Place) -> None: ...

    def mention(self, text: str) -> None: ...

    def between_taps(self, work: Handler) -> None: ...

    def redraw(self) -> None: ...


class Timekeeper:
    """With nothing timed, it sets no timer and writes nothing."""

    def __init__(self, app: Host) -> None:
        self._app, self._repo = app, app.repo
        self._saves = app.repo.saves
        self._timers = timekeeping.on_device(app.repo)
        self._checked = dict(self._timers)  # as they were when it last caught up
        self._alarms: dict[bytes, int] = {}  # for each count, how many are yet to come
        self._shown: set[bytes] = set()  # whose count has been brought to the top
        self._waiting = False  # for a catching up to run, or for the time to try a failed one again
        self._wake: asyncio.TimerHandle | None = None
        self._tick: asyncio.TimerHandle | None = None
        self._tick_due = inf  # by the loop's clock. Pyodide's handles do not say

    @property
    def counting(self) -> bool:
        """Whether someone is bleeding out, so that the display must stay on."""
        return any(each.count for each in self._timers.values())

    def watch(self) -> None:
        """Before each drawing, since no timer runs while a phone sleeps."""
        self._refresh()
        if self._wake:
            self._wake.cancel()
        if not self._timers or self._app.asleep:
            return
        now = self._repo.now()
        if not self._waiting and self._behind():
            self._waiting = True
            self._app.between_taps(self._catch_up)
        self._sound_alarms(int(now))
        moments = [timer.at - now for each in self._timers.values() for timer in each.running]
        waits = (wait % ALARM_EVERY or ALARM_EVERY for wait in moments if wait > 0)
        self._wake = _after(min(waits, default=ALARM_EVERY), self._woken)

    def _woken(self) -> None:
        self._waiting = False
        self.watch()

    def _refresh(self) -> None:
        if self._saves != (saves := self._repo.saves):
            self._saves, self._waiting = saves, False
            self._timers = timekeeping.on_device(self._repo)
            self._checked = {
                id: self._checked[id] for id in self._timers.keys() & self._checked.keys()
            }
            self._shown = {id for id in self._shown if self._timers.get(id, Timers()).count}

    def _behind(self) -> list[bytes]:
        now = int(self._repo.now())
        return [
            id
            for id, each in self._timers.items()
            if each != self._checked.get(id)
            or each.due(now)
            or (each.count and id not in self._shown)
        ]

    async def _catch_up(self) -> None:
        self._refresh()
        self._waiting = True
        for id in self._behind():
            watched = self._checked.get(id, Timers()).count
            recorded = await timekeeping.catch_up(self._repo, id, self._timers[id], watched)
            self._refresh()
            self._checked[id] = now_running = self._timers.get(id, Timers())
            if ended := [fact.describe() for fact in recorded if isinstance(fact, WoreOff)]:
                self._app.mention(" · ".join(ended))
            if died := BledOut in map(type, recorded):
                self._app.device.shell.vibrate(alarm=True)
            if died or (now_running.count and id not in self._shown):
                self._shown |= {id} if now_running.count else set()
                self._app.open(Down(id))
        self._waiting = bool(self._behind())

    def _sound_alarms(self, now: int) -> None:
        counts = ((id, each.count) for id, each in self._timers.items())
        alarms = {id: ceil(count.left(now) / ALARM_EVERY) for id, count in counts if count}
        if any(left and left != self._alarms.get(id) for id, left in alarms.items()):
            self._app.device.shell.vibrate(alarm=True)
        self._alarms = alarms

    def redraw_at(self, moment: int) -> None:
        """For a countdown that is being drawn: when, in Unix seconds, it will read otherwise."""
        wait = moment - self._repo.now()
        due = asyncio.get_running_loop().time() + wait
        if self._app.visible and due < self._tick_due:
            if self._tick:
                self._tick.cancel()
            self._tick, self._tick_due = _after(wait, self._ticked), due

    def _ticked(self) -> None:
        self._tick_due = inf
        self._app.redraw()


def _after(seconds: float, then: Callable[[], None]) -> asyncio.TimerHandle:
    """A little late, so that the second has surely turned."""
    return asyncio.get_running_loop().call_later(seconds + 0.02, then)
