"""Tells the second tap of a double tap from a tap that was meant."""

from math import hypot

from app.device.touch import Touch

GAP = 0.35  # seconds: a tap this soon after another was not aimed anew
REACTION = 0.25  # seconds: nor was one this soon after the first was answered, or before
NEAR = 32  # logical pixels. The middles of two buttons are 48 or more apart


class Taps:
    def __init__(self) -> None:
        self._last: Touch | None = None
        self._repeater: object = None
        self._answered = 0.0

    def counts(self, touch: Touch | None, repeater: object = None) -> bool:
        """`repeater` names the control, if it is one that people tap again and again."""
        last, self._last = self._last, touch
        if touch and last and self._follows(touch, last):
            return repeater is not None and repeater == self._repeater
        self._repeater = repeater
        return True

    def answered(self, now: float) -> None:
        self._answered = now

    def _follows(self, touch: Touch, last: Touch) -> bool:
        soon = last.time <= touch.time < max(last.time + GAP, self._answered + REACTION)
        return soon and hypot(touch.x - last.x, touch.y - last.y) <= NEAR
