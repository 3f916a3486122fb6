"""Finding a name despite case, accents, typos and word order.

Every word of every name has one bit, and the index holds an int for each letter at each position.
An edit distance is then worked out for all the words at once, in a few hundred operations on
those ints, however many names there are.

People also differ on where the spaces go, as in "de la Cruz" and "Vandenberg". So each name is kept
without its spaces too, once from the start of each of its words, in a sorted list.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Generic, Protocol, TypeVar

from app.paperwork.words import folded, words

MAX_WORDS = 16  # of a name or a query: any more are ignored
MAX_LETTERS = 24  # of a word: any more are ignored
_MOST_JOINED = 4  # words of a query that may be one word of a name
_SHORTEST_RUN = 4  # letters: fewer would run across words by chance

# Korean puts no space after the family name, so any syllable may start a word.
_SYLLABLE = re.compile("(?<=.)(?=[\u1100-\u1112])")

T = TypeVar("T")


class Index(Generic[T]):
    """Items, each with the text to find it by. Build it once, and keep it until they change."""

    def __init__(self, entries: Iterable[tuple[T, str]]) -> None:
        entries = list(entries)
        self._items = [item for item, _ in entries]
        self._everyone = (1 << len(entries)) - 1
        size = MAX_WORDS * len(entries) // 8 + 1
        bitmaps: dict[tuple[int, str], bytearray] = defaultdict(lambda: bytearray(size))
        spellings, pieces = cache(_spellings), cache(_pieces)  # names repeat
        runs = []
        for number, (_, text) in enumerate(entries):
            chunks = text.split()
            indexed = [word for chunk in chunks for word in spellings(chunk)]
            for place, word in enumerate(indexed[:MAX_WORDS]):
                byte, bit = divmod(place * len(entries) + number, 8)
                for letter in enumerate(word[:MAX_LETTERS] + " "):  # a space marks the end
                    bitmaps[letter][byte] |= 1 << bit
            run = ""
            for piece in reversed([each for chunk in chunks for each in pieces(chunk)][:MAX_WORDS]):
                run = (piece + run)[:MAX_LETTERS]
                runs.append((run, number))
        self._runs = sorted(runs)
        self._letters = {key: int.from_bytes(bits, "little") for key, bits in bitmaps.items()}
        self._all_words = 0
        for bits in self._letters.values():
            self._all_words |= bits

    def search(self, query: str, limit: int = 20) -> list[T]:
        """The items in which each word of the query begins a word, give or take a typo or a space.

        Whole words come before beginnings, and both before typos. Equals keep their order.
        """
        typed = words(query)[:MAX_WORDS]
        # For each number of the query's words: the items that match so many, by cost.
        reached: list[dict[int, int]] = [{0: self._everyone}]
        for end, word in enumerate(typed, 1):
            ways = [(reached[-1], *match) for match in enumerate(self._matches(word[:MAX_LETTERS]))]
            for start in range(max(0, end - _MOST_JOINED), end):
                ways.append((reached[start], 1, self._running("".join(typed[start:end]))))
            reached.append(defaultdict(int))
            for so_far, extra, matching in ways:
                for cost, items in so_far.items():
                    if both := items & matching:
                        reached[-1][cost + extra] |= both
        return [self._items[number] for number in islice(_cheapest_first(reached[-1]), limit)]

    def _running(self, letters: str) -> int:
        """The items that have these letters from the start of a word on, spaces aside."""
        if not _SHORTEST_RUN <= len(letters) <= MAX_LETTERS:
            return 0
        first, last = (bisect_left(self._runs, (letters + end,)) for end in ("", "\U0010ffff"))
        bits = bytearray(len(self._items) // 8 + 1)
        for _, number in self._runs[first:last]:
            bits[number >> 3] |= 1 << (number & 7)
        return int.from_bytes(bits, "little")

    def _matches(self, word: str) -> Iterator[int]:
        """Sets of items, each a worse match than the last, with no item in two of them."""
        left = self._everyone
        for by_length in self._within(word, _typos_allowed(word)):
            whole = begun = 0
            for length, bits in by_length.items():
                whole |= bits & self._letters.get((length, " "), 0)
                begun |= bits
            for bits in (whole, begun):
                items = self._owners(bits) & left
                left ^= items
                yield items

    def _within(self, word: str, typos: int) -> list[dict[int, int]]:
        """For 0, 1, ... typos and by length: the words that begin with `word` so misspelt."""
        # By typos, letters of `word` used, and letters of the indexed word used.
        reach: dict[tuple[int, int, int], int] = defaultdict(int)
        reach[0, 0, 0] = self._all_words
        found: list[dict[int, int]] = [{} for _ in range(typos + 1)]
        for made in range(typos + 1):
            for i in range(len(word) + 1):
                for j in range(max(0, i - made), i + made + 1):
                    if not (bits := reach[made, i, j]):
                        continue
                    if i == len(word):
                        found[made][j] = bits
                    reach[made, i + 1, j + 1] |= bits & self._at(j, word[i : i + 1])
                    swapped = self._at(j, word[i + 1 : i + 2]) & self._at(j + 1, word[i : i + 1])
                    reach[made + 1, i + 2, j + 2] |= bits & swapped
                    for step in ((i + 1, j + 1), (i + 1, j), (i, j + 1)):  # wrong, extra, missing
                        reach[made + 1, *step] |= bits
        return found

    def _at(self, position: int, letter: str) -> int:
        return self._letters.get((position, letter), 0)

    def _owners(self, bits: int) -> int:
        """From a set of words to the set of items that hold one."""
        items = 0
        while bits:
            items |= bits & self._everyone
            bits >>= len(self._items)
        return items


def _spellings(chunk: str) -> list[str]:
    """O'Brien and T-042 are found by their parts, and also written as one word."""
    parts = words(chunk)
    return [*parts, "".join(parts)] if len(parts) > 1 else parts


def _pieces(chunk: str) -> list[str]:
    return [piece for word in words(chunk) for piece in _SYLLABLE.split(word)]


def _typos_allowed(word: str) -> int:
    if len(word) < 3 or not word.isalpha():  # a ticket that is one digit off is someone else's
        return 0
    return 1 if len(word) < 7 else 2


def _cheapest_first(by_cost: dict[int, int]) -> Iterator[int]:
    given = 0
    for cost in sorted(by_cost):
        yield from _ones(by_cost[cost] & ~given)
        given |= by_cost[cost]


def _ones(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class _Written(Protocol):
    @property
    def text(self) -> str: ...


_W = TypeVar("_W", bound=_Written)
_folded = lru_cache(maxsize=1024)(folded)


def mentioning(entries: Iterable[_W], query: str) -> list[_W]:
    """For texts too long for an `Index`: those with every word of the query somewhere."""
    if not (wanted := words(query)):
        return [each for each in entries if query in each.text]
    return [each for each in entries if all(word in _folded(each.text) for word in wanted)]
