"""The fonts that a device can add to the app's own, for names in other scripts."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Protocol

from msgspec import Struct


class Coverage(Struct, dict=True):
    """A set of characters, as the lengths of the runs of code points that are out, in, out…"""

    runs: list[int]

    @classmethod
    def of(cls, points: set[int]) -> "Coverage":
        edges = sorted(points ^ {point + 1 for point in points})
        return cls([end - start for start, end in pairwise([0, *edges])])

    @cached_property
    def _edges(self) -> list[int]:
        return list(accumulate(self.runs))

    def __contains__(self, character: str) -> bool:
        return bisect(self._edges, ord(character)) % 2 == 1


class Font(Struct, eq=False):
    name: str
    size: int  # bytes to download
    languages: tuple[str, ...]  # tags, in lower case
    draws: Coverage
    included: bool = False  # it comes with the app


class Catalogue(Struct):
    built_in: Coverage  # what needs none of these fonts
    fonts: tuple[Font, ...]


class FontSource(Protocol):
    async def catalogue(self) -> Catalogue:
        """Raises DeviceError."""

    async def languages(self) -> Sequence[str]:
        """The tags of the languages that the device is set to, the first choice first."""

    async def kept(self) -> Sequence[str]:
        """The names of the fonts that have been fetched."""

    async def fetch(self, name: str, on_progress: Callable[[int], None]) -> None:
        """Download a font and keep it, reporting the bytes so far. Raises DeviceError."""

    def listen(self, on_connection: Callable[[], None]) -> None:
        """Reports when a fetch that failed is worth trying again."""
