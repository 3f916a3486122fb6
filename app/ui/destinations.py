"""The places that a screen can ask to go to. `router.py` says which screen each one opens."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from app.ui.handlers import Handler

if TYPE_CHECKING:  # the first screen needs none of these loaded
    import flet as ft

    from app.journal.feed import Head
    from app.services.event.staff import Staff
    from app.services.sync import Arrival
    from rules.core import monsters
    from rules.core.things import Condition, Lot


class Stacked(Protocol):
    """A screen, as far as the app's stack is concerned. `Screen` explains each member."""

    game: str
    staff_event: bytes
    awake: bool
    public: bool
    on_key: Callable[[str], None] | None

    def locked_event(self) -> bytes: ...

    def set_showing(self, showing: bool) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Settings:
    pass


@dataclass(frozen=True)
class Install:
    """`anyway` is what was asked for, for someone who cannot install just now."""

    anyway: Handler | None = None


@dataclass(frozen=True)
class BringFromSafari:
    pass


@dataclass(frozen=True)
class Characters:
    """This device's own, or else other people's."""

    owned: bool


@dataclass(frozen=True)
class NewCharacter:
    """With no game, it asks which, if several have sheets."""

    game: str = ""


@dataclass(frozen=True)
class Sheet:
    """If it is already open, this goes back to it."""

    character_id: bytes


@dataclass(frozen=True)
class Down:
    """The sheet of someone who is bleeding out or dead, over whatever they were doing."""

    character_id: bytes


@dataclass(frozen=True)
class CharacterHistory:
    character_id: bytes


@dataclass(frozen=True)
class Possessions:
    """All that a character holds, or only the thing with this mark."""

    character_id: bytes
    mark: str = ""


@dataclass(frozen=True)
class Deal:
    """The form for giving, trading and looting."""

    character_id: bytes


@dataclass(frozen=True)
class Deals:
    """A character's list of them. If `pending`, and only one is, that one opens instead."""

    character_id: bytes
    pending: bool = False


@dataclass(frozen=True)
class DealReview:
    """Staff completing the deal whose code this is."""

    staff: Staff
    kind: int
    body: bytes


@dataclass(frozen=True)
class Game:
    """A game's front page."""

    game: str


@dataclass(frozen=True)
class Fight:
    fight_id: bytes


@dataclass(frozen=True)
class ScanIntoFight:
    """The fight, and over it the camera that adds characters."""

    fight_id: bytes


@dataclass(frozen=True)
class IntoFight:
    """Asks which fight a monster joins: one from a bestiary, or one that crew play, by its id."""

    game: str
    monster: monsters.Monster | bytes


@dataclass(frozen=True)
class QuickTest:
    """A game's most general test, outside any fight."""

    game: str


@dataclass(frozen=True)
class Keypad:
    label: str
    low: int
    high: int
    on_done: Callable[[int], Awaitable[object] | object]


@dataclass(frozen=True)
class Code:
    """Shows a payload. Its Done button closes it, unless `on_done` is given."""

    payload: bytes
    title: str
    caption: str = ""
    on_done: Handler | None = None
    game: str = ""
    topic: str | None = None


@dataclass(frozen=True)
class CodeThenScan:
    """One half of an exchange. With `must_scan`, scanning is all that it offers.

    With `back`, it returns to the scanner below it instead of opening one.
    """

    payload: bytes
    title: str
    caption: str
    must_scan: bool = False
    back: bool = False


@dataclass(frozen=True)
class StreamsCode:
    """Shows characters or fights. `theirs` is what the other device says that it holds."""

    stream_ids: Sequence[bytes]
    title: str
    caption: str = ""
    theirs: Mapping[bytes, Sequence[Head]] | None = None


@dataclass(frozen=True)
class CharacterCode:
    """Shows a character: at a glance if it is one's own and at an event, or else its history."""

    character_id: bytes


@dataclass(frozen=True)
class Scan:
    """`on_code` gives what opens in the scanner's place, or None for the code's usual preview."""

    prompt: str = ""
    on_code: Callable[[int, bytes], Awaitable[Place | None] | Place | None] | None = None


@dataclass(frozen=True)
class Preview:
    """What a code of any kind would do. Nothing changes until its button is tapped."""

    kind: int
    body: bytes


@dataclass(frozen=True)
class StreamsPreview:
    """As `Preview`, but `then` is given each stream's id once accepted, instead of opening it."""

    body: bytes
    then: Callable[[bytes], object]


@dataclass(frozen=True)
class GlancePreview:
    """The same, for a character that was shown at a glance."""

    body: bytes
    then: Callable[[bytes], object]


@dataclass(frozen=True)
class ArrivalsPreview:
    """For streams that came inside another code. `save` takes all of it in."""

    arrivals: Sequence[Arrival]
    save: Handler
    footnote: Callable[[], list[ft.Control]]


@dataclass(frozen=True)
class GiveToDevice:
    """Offers to make the device whose code this is an owner of the character."""

    body: bytes
    character_id: bytes


@dataclass(frozen=True)
class Unopened:
    """The list of what only a newer release can open."""


@dataclass(frozen=True)
class Events:
    """The ways to create or join an event."""


@dataclass(frozen=True)
class SampleEvent:
    """Its tour. The event is made if this device has none."""


@dataclass(frozen=True)
class Event:
    """An event's first staff screen."""

    staff: Staff


@dataclass(frozen=True)
class Desk:
    """The desk, with this device's copy of a character in front of it."""

    staff: Staff
    character_id: bytes
    leaving: bool = False


@dataclass(frozen=True)
class Monster:
    """Its page in the bestiary."""

    staff: Staff
    id: str


@dataclass(frozen=True)
class Loot:
    """Staff hand it to a player. `mark` is told when they have, and if they undo that."""

    staff: Staff
    lots: tuple[Lot, ...]
    whose: str
    mark: Callable[[bool], Awaitable[None]]


@dataclass(frozen=True)
class ChooseCondition:
    """Staff take one from the catalogue, or make one up."""

    staff: Staff
    title: str
    on_pick: Callable[[Condition], Awaitable[object]]


class PocketTab(StrEnum):
    EVENT = "Event"
    SCHEDULE = "Schedule"
    NEWS = "News"
    NOTEBOOK = "Journal"


@dataclass(frozen=True)
class Pocket:
    """An event's page, and a character's notebook. With no `tab`, it opens on what is unread."""

    event: bytes
    character_id: bytes = b""
    tab: PocketTab | None = None


@dataclass(frozen=True)
class PinPad:
    event_id: bytes
    then: Handler | None = None


Destination = (
    Settings
    | Install
    | BringFromSafari
    | Characters
    | NewCharacter
    | Sheet
    | Down
    | CharacterHistory
    | Possessions
    | Deal
    | Deals
    | DealReview
    | Game
    | Fight
    | ScanIntoFight
    | IntoFight
    | QuickTest
    | Keypad
    | Code
    | CodeThenScan
    | StreamsCode
    | CharacterCode
    | Scan
    | Preview
    | StreamsPreview
    | GlancePreview
    | ArrivalsPreview
    | GiveToDevice
    | Unopened
    | Events
    | SampleEvent
    | Event
    | Desk
    | Monster
    | Loot
    | ChooseCondition
    | Pocket
    | PinPad
)
Place = Destination | Stacked
