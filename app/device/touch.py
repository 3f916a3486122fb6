"""Where and when a finger made each tap. Flet's click tells neither."""

import asyncio
from collections import deque
from dataclasses import dataclass

_TURNS = 5
_TURN = 0.02  # seconds


@dataclass(frozen=True, eq=False)
class Touch:
    x: float  # logical pixels
    y: float
    time: float  # Unix seconds


class Touches:
    """Each touch comes just ahead of its click, and several may wait while Python is busy."""

    def __init__(self) -> None:
        self._waiting: deque[Touch] = deque()

    def add(self, touch: Touch) -> None:
        self._waiting.append(touch)
        self._expire(touch, _TURNS)

    def take(self) -> Touch | None:
        return self._waiting.popleft() if self._waiting else None

    def _expire(self, touch: Touch, turns: int) -> None:
        """A touch may bring no click. One long timer could run out while Python is busy."""
        if touch not in self._waiting:
            return
        if turns:
            asyncio.get_running_loop().call_later(_TURN, self._expire, touch, turns - 1)
        else:
            self._waiting.remove(touch)
