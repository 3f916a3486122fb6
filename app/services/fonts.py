"""Which fonts this device needs for its names, and fetching them while there is signal."""

import asyncio
import unicodedata
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter

from msgspec import Struct

from app.device.disk import DiskError
from app.device.fonts import Catalogue, Font, FontSource
from app.device.ports import DeviceError
from app.paperwork.words import uncommon
from app.services.repository import Repository
from app.services.stored_names import StoredNames

_DATABASE = "fonts"
_SURVEY_DELAY = 3  # seconds after a start or a save, so that neither is slowed


class _Record(Struct, frozen=True):
    awaited: frozenset[str] = frozenset()  # fonts that were needed before they were here
    rosters_known: bool = False  # those on the device have been read once


def for_languages(fonts: Sequence[Font], tags: Iterable[str]) -> list[Font]:
    """By the longest start of each tag that a font names: zh-Hant-TW, then zh-Hant, then zh."""
    by_tag = {tag: font for font in fonts for tag in font.languages}
    found = []
    for tag in map(str.lower, tags):
        while tag and tag not in by_tag:
            tag = tag.rpartition("-")[0]
        if tag:
            found.append(by_tag[tag])
    return list(dict.fromkeys(found))


def for_characters(
    fonts: Sequence[Font], characters: Iterable[str], preferred: Sequence[Font] = ()
) -> list[Font]:
    """Fonts that draw them: the preferred ones, then whichever draws the most for its size."""
    left = set(characters)
    draws = {font: {each for each in left if each in font.draws} for font in fonts}
    chosen = []
    while useful := [font for font in fonts if draws[font] & left]:
        best = max(useful, key=lambda font: len(draws[font] & left) / font.size)
        chosen.append(next((font for font in preferred if font in useful), best))
        left -= draws[chosen[-1]]
    return chosen


def _is_visible(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f"
    return not is_selector and unicodedata.category(character) not in ("Cc", "Cf", "Zl", "Zp")


class FontLibrary:
    """Works in the background, and calls `on_change` when the screen should be drawn again.

    With no `source`, as in a native package, the system's fonts draw everything.
    """

    def __init__(self, repo: Repository, source: FontSource | None, on_change: Callable[[], None]):
        self._repo, self._source, self._on_change = repo, source, on_change
        self._catalogue: Catalogue | None = None
        self._spoken: list[Font] = []
        self._kept: list[Font] = []
        self._shown: set[str] = set()
        self._stored: set[str] = set()
        self._names = StoredNames(repo, self._record.rosters_known)
        self._saves: int | None = None
        self._survey_timer: asyncio.TimerHandle | None = None
        self._arriving = 0  # bytes of the font on its way
        self.in_use: tuple[str, ...] = ()  # the names of those to draw with, in order
        self.lacks_one = False  # a font that is needed could not be fetched
        self.wants_all = False
        self.failure = ""  # why fetching has stopped
        self.is_watched = False  # a screen shows its progress
        self.tasks: set[asyncio.Task[None]] = set()
        self._choosing: asyncio.Task[None] | None = None
        self._fetching: asyncio.Task[None] | None = None
        self._wanted: list[Font] = []
        if source:
            source.listen(self.retry)

    @property
    def _record(self) -> _Record:
        return self._repo.get(_DATABASE, "record", _Record) or _Record()

    @property
    def is_needed(self) -> bool:
        return self._source is not None

    @property
    def fonts(self) -> Sequence[Font]:
        return self._catalogue.fonts if self._catalogue else ()

    @property
    def size(self) -> int:
        return sum(font.size for font in self.fonts)

    @property
    def missing(self) -> int:
        """Bytes still to fetch, for all of them."""
        return self.size - sum(font.size for font in self._kept) - self._arriving

    @property
    def is_complete(self) -> bool:
        return len(self._kept) == len(self.fonts)

    def show(self, text: str) -> None:
        """This text is about to be drawn."""
        if new := uncommon(text) - self._shown:
            self._shown |= new
            self.refresh()

    def survey_soon(self) -> None:
        """Look through the stored names in a moment, if there may be new ones to read."""
        is_due = self._saves != self._repo.saves or self._names.met_a_lock
        if self._source and is_due and not self._survey_timer:
            self._survey_timer = asyncio.get_running_loop().call_later(_SURVEY_DELAY, self.survey)

    def survey(self) -> None:
        is_first = self._saves is None
        self._saves, self._survey_timer = self._repo.saves, None
        new = uncommon(self._names.unseen()) - self._stored
        if new or is_first:
            self._stored |= new
            self.refresh()

    def fetch_all(self) -> None:
        self.wants_all = True
        self.retry()

    def stop_fetching_all(self) -> None:
        self.wants_all = False

    def retry(self) -> None:
        self.failure = ""
        self.refresh()

    def refresh(self) -> None:
        """Choose again, once the screen that is being drawn is whole."""
        if self._source and not self._choosing:
            self._choosing = self._start(self._choose(self._source))

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _choose(self, source: FontSource) -> None:
        try:
            catalogue = self._catalogue or await self._open(source)
        except DeviceError:
            return
        finally:
            self._choosing = None

        def needed(characters: set[str], preferred: Sequence[Font]) -> list[Font]:
            lacking = (c for c in characters if c not in catalogue.built_in and _is_visible(c))
            return for_characters(catalogue.fonts, lacking, preferred)

        # The reader's own language comes first, as Chinese and Japanese draw some characters apart.
        at_hand = sorted(self._kept, key=lambda font: (font not in self._spoken, font.size))
        preferred = [*at_hand, *self._spoken]
        shown = needed(self._shown, preferred)
        stored = needed(self._stored, [*preferred, *shown])
        self._wanted = list(dict.fromkeys([*shown, *self._spoken, *stored, *self._wanted]))
        if self._next() and not self._fetching and not self.failure:
            self._fetching = self._start(self._fetch(source))
        self._start(self._remember())
        in_use = tuple(font.name for font in at_hand if font in shown or font.name in self.in_use)
        lacks_one = bool(self.failure or self.lacks_one) and not {*self._wanted} <= {*self._kept}
        if (in_use, lacks_one) != (self.in_use, self.lacks_one):
            self.in_use, self.lacks_one = in_use, lacks_one
            self._on_change()
        else:
            self._report()

    async def _open(self, source: FontSource) -> Catalogue:
        catalogue, kept = await source.catalogue(), await source.kept()
        self._spoken = for_languages(catalogue.fonts, await source.languages())
        self._kept = [font for font in catalogue.fonts if font.included or font.name in kept]
        awaited = self._record.awaited
        self._wanted = [font for font in catalogue.fonts if font.name in awaited]
        self._catalogue = catalogue
        return catalogue

    async def _remember(self) -> None:
        """A name met with no signal may not be met again before the next event."""
        old = self._record
        awaited = old.awaited.union(font.name for font in self._wanted if font not in self._kept)
        new = _Record(awaited, old.rosters_known or self._names.has_read_rosters)
        if new != old:
            with suppress(DiskError):
                await self._repo.put(_DATABASE, "record", new)

    def _next(self) -> Font | None:
        rest = sorted(self.fonts, key=attrgetter("size")) if self.wants_all else ()
        return next((font for font in (*self._wanted, *rest) if font not in self._kept), None)

    async def _fetch(self, source: FontSource) -> None:
        """One font. After a failure nothing is fetched until `retry`."""
        try:
            if font := self._next():
                await source.fetch(font.name, self._progressed)
                self._kept.append(font)
        except DeviceError as error:
            self.failure = str(error)
        finally:
            self._fetching, self._arriving = None, 0
        self.refresh()

    def _progressed(self, done: int) -> None:
        if self._fetching:
            self._arriving = done
            self._report()

    def _report(self) -> None:
        if self.is_watched:
            self._on_change()
