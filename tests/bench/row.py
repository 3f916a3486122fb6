import os
from dataclasses import dataclass


def rounds(usual):
    """How often to repeat a measurement. `ROUNDS=1` checks that a benchmark runs."""
    return int(os.environ.get("ROUNDS", usual))


@dataclass(frozen=True)
class Row:
    """`at_most` limits the ratio to the baseline or, with no baseline, the figure itself."""

    what: str
    figure: float
    unit: str
    baseline: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def score(self):
        return self.figure if self.baseline is None else self.figure / self.baseline

    @property
    def met(self):
        return self.at_most is None or self.score <= self.at_most

    def _shown(self, figure):
        return f"{figure:{',.0f' if figure >= 100 else '.3g'}} {self.unit}"

    def __str__(self):
        compared = self.baseline is not None
        unit = "×" if compared else f" {self.unit}"
        cells = [
            self.what,
            self._shown(self.figure),
            *([self._shown(self.baseline), f"{self.score:.2f}×"] if compared else ["", ""]),
        ]
        if self.at_most is not None:
            cells += [f"at most {self.at_most:g}{unit}", "yes" if self.met else "NO"]
        return "| " + " | ".join([*cells, *[""] * (6 - len(cells)), self.note]) + " |"
