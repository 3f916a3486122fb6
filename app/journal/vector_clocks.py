"""What the writer of each entry had seen, kept as vector clocks."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from app.journal.action import Action
from app.journal.feed import SHORT, Entry
from app.journal.stream import Stream


class _Place(NamedTuple):
    number: int  # in the stream's order, from 1
    lane: int  # a feed, or one version of a rewritten feed from where it parts
    seen: "array[int]"  # by lane, the newest number seen. Entries that saw nothing new share it

    def reach(self, lane: int) -> int:
        return self.number if lane == self.lane else self.seen[lane]

    def knew(self, other: "_Place") -> bool:
        return other.number <= self.reach(other.lane)


class VectorClocks:
    def __init__(self, stream: Stream) -> None:
        self._places: dict[bytes, _Place] = {}
        self._tips: dict[bytes, _Place] = {}
        self._nothing = array("I", [0]) * len(stream.feeds)
        self._lanes = self._count = 0
        self._add(stream.entries)

    def followed_by(self, entry: Entry) -> "VectorClocks":
        """With one more entry, which comes last and starts no feed."""
        new = copy(self)
        new._places, new._tips = dict(self._places), dict(self._tips)
        new._add([entry])
        return new

    def _add(self, entries: Sequence[Entry]) -> None:
        tips = self._tips
        for number, entry in enumerate(entries, self._count + 1):
            parents = entry.record.seen
            if tip := tips.pop(entry.previous, None):
                place = _Place(number, tip.lane, tip.seen)
            else:
                place = _Place(number, self._lanes, self._nothing)
                parents = (entry.previous[:SHORT], *parents)
                self._lanes += 1
            if parents:
                place = self._having_seen(place, parents)
            self._places[entry.id[:SHORT]] = tips[entry.id] = place
        self._count += len(entries)

    def _having_seen(self, place: _Place, parents: Iterable[bytes]) -> _Place:
        # Newest first, since it has often seen the rest.
        for parent in sorted(filter(None, map(self._places.get, parents)), reverse=True):
            if not place.knew(parent):
                seen = array("I", map(max, place.seen, parent.seen))
                seen[parent.lane] = parent.number
                place = _Place(place.number, place.lane, seen)
        return place

    def _of(self, action: Action) -> _Place:
        return self._places[action.entry.id[:SHORT]]

    def lane(self, action: Action) -> int:
        """Each action in a lane knew all that the earlier ones there did."""
        return self._of(action).lane

    def knew(self, later: Action, earlier: Action) -> bool:
        return self._of(later).knew(self._of(earlier))

    def clashes(self, actions: Iterable[Action]) -> Iterator[tuple[Action, Action]]:
        """Pairs each action with the earliest unpaired one that its writer had not seen."""
        unpaired: dict[int, list[int]] = {}  # numbers, by lane
        by_number: dict[int, Action] = {}
        for action in actions:
            place = self._of(action)
            unseen = [
                (numbers[position], position, lane)
                for lane, numbers in unpaired.items()
                if (position := bisect_right(numbers, place.reach(lane))) < len(numbers)
            ]
            if unseen:
                number, position, lane = min(unseen)
                del unpaired[lane][position]
                yield by_number.pop(number), action
            else:
                unpaired.setdefault(place.lane, []).append(place.number)
                by_number[place.number] = action
