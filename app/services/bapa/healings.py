"""A healer's code: showing one, and taking one onto a sheet."""

from app.journal.feed import SHORT
from app.services import corrections, payloads
from app.services.bapa import BapaCode, sheets
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.repository import Repository
from rules.bapa.facts import Healed, Revived
from rules.bapa.healing import Healing
from rules.bapa.sheet import Sheet

MINUTES = 10  # for which a code works at an event, so that a photo of it is soon worthless


async def offer(repo: Repository, healer_id: bytes, amount: int) -> Healing:
    async with repo.transaction() as transaction:
        healer = character_of(transaction.history(healer_id)).sheet_as(Sheet)
        if healer.incapacitated:
            raise Refusal(f"{healer.name} is incapacitated, and cannot act until revived.")
        now = max(0, int(repo.now()))
        healing = Healing(repo.random.randbytes(SHORT), healer.name, amount, now)
        transaction.write(healer_id, [healing.note()], action=healing.id)
    return healing


def code(healing: Healing) -> bytes:
    return payloads.encode(BapaCode.HEALING, healing)


def read(body: bytes) -> Healing:
    return payloads.decode(body, Healing)


def effect(repo: Repository, healing: Healing, character: Character) -> Healed | Revived:
    """What taking it would do to them. If it would do nothing, this raises the reason."""
    sheet, earlier = character.sheet_as(Sheet), character.history.by_id.get(healing.id)
    given = (
        [fact for fact in earlier.facts if isinstance(fact, Healed | Revived)] if earlier else []
    )
    if earlier and not given:
        raise Refusal(f"That is {sheet.name}'s own code. The player who is hurt scans it.")
    if earlier and not earlier.undone_by:
        raise Refusal(f"{sheet.name} has had this already. Each code works once.")
    if character.history.event and abs(repo.now() - healing.time) > 60 * MINUTES:
        raise Refusal(
            f"At an event, a healer's code lasts {MINUTES} minutes. Ask {healing.healer} for a "
            "new one. If this one is new, check the clocks on both phones."
        )
    fresh = healing.given_to(sheet, sheets.house_of(repo, character.id.hex()))
    return given[0] if given else fresh


async def take(repo: Repository, healing: Healing, character_id: bytes) -> Healed | Revived:
    """One that was taken and undone is put back as it was."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        fact = effect(repo, healing, character)
        if healing.id not in character.history.by_id:
            transaction.write(character_id, [fact], action=healing.id)
    await corrections.redo(repo, character_id, healing.id)
    return fact
