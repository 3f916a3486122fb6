"""Making, changing and removing the characters on this device."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from app.journal.documents import Signed
from app.services import preferences
from app.services.character import Character, CharacterSummary, character_of
from app.services.errors import Refusal
from app.services.repository import Listed, Repository
from app.services.stream_kinds import CHARACTER
from rules.bapa import facts
from rules.bapa.house import House
from rules.bapa.sheet import Sheet
from rules.core import data_files
from rules.core.fact import MAX_NAME, Fact

SheetRule = Callable[[Sheet], Fact | Sequence[Fact]]


def house(repo: Repository) -> House:
    return preferences.house_rules(repo, "bapa", House)


def listed(repo: Repository) -> list[Listed[CharacterSummary]]:
    return repo.listed(CHARACTER, CharacterSummary)


def find(repo: Repository, character_id: bytes) -> Character | None:
    history = repo.history(character_id)
    return character_of(history) if history and history.stream.kind == CHARACTER else None


def get(repo: Repository, character_id: bytes) -> Character:
    if character := find(repo, character_id):
        return character
    raise Refusal("That character is not on this device. Scan its code to bring it here.")


def owns(repo: Repository, character: Character) -> bool:
    return any(key in repo.keys for key in character.history.trust.owners)


def is_staff(repo: Repository, character: Character) -> bool:
    """Whether this device is staff of an event that the character joined."""
    events = character.history.trust.events
    return any(map(repo.staff_key, events))


async def create(repo: Repository, creation: Sequence[Fact]) -> bytes:
    """Start a character from what `rules.bapa.building.create` gives."""
    created, *rest = creation
    async with repo.transaction() as transaction:
        character_id = transaction.found(CHARACTER)
        transaction.write(character_id, [created])
        if rest:
            transaction.write(character_id, rest)
        if repo.get("device", preferences.ATTENDING, Signed):
            from app.services.event import joining

            joining.bring_new(repo, transaction, character_id)
    return character_id


async def act(repo: Repository, character_id: bytes, rule: SheetRule) -> bytes:
    """Record what `rule` makes of the present sheet, and give the action's id."""
    async with repo.transaction() as transaction:
        outcome = rule(character_of(transaction.history(character_id)).sheet)
        return transaction.write(character_id, [outcome] if isinstance(outcome, Fact) else outcome)


async def clone(repo: Repository, character_id: bytes) -> bytes:
    """The same build under a new identity: unhurt, and with none of the history or points."""
    sheet = get(repo, character_id).sheet
    suffix = " (copy)"
    name = sheet.name[: MAX_NAME - len(suffix)] + suffix
    build = (sheet.character_class, sheet.attributes, sheet.traits, sheet.weapons, sheet.armour)
    return await create(repo, [facts.Created(name, *build)])


class _Sample(Struct):
    created: facts.Created
    points: list[facts.Points]


async def sample(repo: Repository) -> bytes:
    """A ready character to look around with. It is made once, and opened again after that."""
    character_id = repo.get("device", "sample", bytes)
    if character_id is None or find(repo, character_id) is None:
        ready = data_files.load("bapa/sample", _Sample)
        character_id = await create(repo, [ready.created, *ready.points])
        await repo.put("device", "sample", character_id)
    return character_id
