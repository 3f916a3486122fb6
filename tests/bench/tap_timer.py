"""From the finger lifting to the frame that shows the result, and where that time goes."""

from pathlib import Path
from statistics import median
from typing import NamedTuple

SCRIPT = Path(__file__).with_name("tap_timer.js").read_text()
RIPPLE = 0.6  # seconds until the last tap's has faded


class Split(NamedTuple):
    """Milliseconds. Transport includes a packet's wait for a frame that Flutter is drawing."""

    total: float
    python: float
    storage: float
    transport: float
    flutter: float

    @classmethod
    def of(cls, marks):
        """The marks are those of tap_timer.js, from both threads."""
        began, shown = (dict(marks)[name] for name in ("began", "shown"))

        def times(name):
            return [time for what, time in marks if what == name and began <= time <= shown]

        sent, arrived = times("tap sent")[0], times("tap arrived")[0]
        answers = times("answer arrived")
        answered = times("answer sent")[len(answers) - 1]
        saves = zip(times("saving"), times("saved"), strict=False)
        storage = sum(end - start for start, end in saves if end <= answered)
        transport = arrived - sent + answers[-1] - answered
        flutter = sent - began + shown - answers[-1]
        return cls(shown - began, answered - arrived - storage, storage, transport, flutter)

    @classmethod
    def typical(cls, splits):
        return cls(*map(median, zip(*splits, strict=True)))

    def __str__(self):
        return ", ".join(f"{name} {getattr(self, name):.0f}" for name in self._fields[1:])


class TapTimer:
    """For a phone that has started, and has no worker left but Python's."""

    def __init__(self, phone):
        self.phone = phone
        (self._worker,) = (w for w in phone.page.workers if w.url.endswith("worker.js"))
        for thread, part in ((phone.page, "inPage"), (self._worker, "inWorker")):
            thread.evaluate(f"() => {{ {SCRIPT} tapTimer.{part}(); }}")

    def tap(self, button, result):
        at = self.phone._reach("control", button)
        return Split.of(self._marks(lambda: self.phone._click(*at), "pointerup", result))

    def time(self, act, event, result):
        """Milliseconds from the `event` in the page that `act` causes."""
        marks = dict(self._marks(act, event, result))
        return marks["shown"] - marks["began"]

    def _marks(self, act, event, result):
        page = self.phone.page
        self.phone.pause(RIPPLE)
        page.evaluate("([text, from]) => tapTimer.watch(text, from)", [result, event])
        act()
        page.evaluate("tapTimer.shown")  # nothing polls meanwhile
        return [mark for each in (page, self._worker) for mark in each.evaluate("tapTimer.take()")]
