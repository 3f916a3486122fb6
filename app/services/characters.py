"""Making, changing and removing the characters on this device."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from app.journal.papers import Signed
from app.services import preferences
from app.services.character import Character, CharacterSummary, character_of
from app.services.core import Core, Listed
from app.services.errors import Refusal
from app.services.kinds import CHARACTER
from rules.bapa import facts
from rules.bapa.house import House
from rules.bapa.sheet import Sheet
from rules.core import data_files
from rules.core.fact import MAX_NAME, Fact

SheetRule = Callable[[Sheet], Fact | Sequence[Fact]]


def house(core: Core) -> House:
    return preferences.house_rules(core, "bapa", House)


def listed(core: Core) -> list[Listed[CharacterSummary]]:
    return core.listed(CHARACTER, CharacterSummary)


def find(core: Core, character_id: bytes) -> Character | None:
    history = core.history(character_id)
    return character_of(history) if history and history.stream.kind == CHARACTER else None


def get(core: Core, character_id: bytes) -> Character:
    if character := find(core, character_id):
        return character
    raise Refusal("That character is not on this device. Scan its code to bring it here.")


def owns(core: Core, character: Character) -> bool:
    return any(key in core.keys for key in character.history.trust.owners)


def is_staff(core: Core, character: Character) -> bool:
    """Whether this device is staff of an event that the character joined."""
    events = character.history.trust.events
    return any(map(core.badge, events))


async def create(core: Core, creation: Sequence[Fact]) -> bytes:
    """Start a character from what `rules.bapa.building.create` gives."""
    created, *rest = creation
    async with core.change() as change:
        character_id = change.found(CHARACTER)
        change.write(character_id, [created])
        if rest:
            change.write(character_id, rest)
        if core.get("device", preferences.ATTENDING, Signed):
            from app.services.event import joining

            joining.bring_new(core, change, character_id)
    return character_id


async def act(core: Core, character_id: bytes, rule: SheetRule) -> bytes:
    """Record what `rule` makes of the present sheet, and give the action's id."""
    async with core.change() as change:
        outcome = rule(character_of(change.history(character_id)).sheet)
        return change.write(character_id, [outcome] if isinstance(outcome, Fact) else outcome)


async def clone(core: Core, character_id: bytes) -> bytes:
    """The same build under a new identity: unhurt, and with none of the history or points."""
    sheet = get(core, character_id).sheet
    suffix = " (copy)"
    name = sheet.name[: MAX_NAME - len(suffix)] + suffix
    build = (sheet.character_class, sheet.attributes, sheet.traits, sheet.weapons, sheet.armour)
    return await create(core, [facts.Created(name, *build)])


class _Sample(Struct):
    created: facts.Created
    points: list[facts.Points]


async def sample(core: Core) -> bytes:
    """A ready character to look around with. It is made once, and opened again after that."""
    character_id = core.get("device", "sample", bytes)
    if character_id is None or find(core, character_id) is None:
        ready = data_files.load("bapa/sample", _Sample)
        character_id = await create(core, [ready.created, *ready.points])
        await core.put("device", "sample", character_id)
    return character_id
