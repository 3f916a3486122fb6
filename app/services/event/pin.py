"""Setting and entering the PIN that a staff key and the staff records are stored under."""

from math import ceil

from app.journal.documents import STAFF, Signed, event_id
from app.journal.feed import digest
from app.journal.stream import stream_id
from app.services.errors import Refusal
from app.services.event import erasure
from app.services.event.staff import Staff
from app.services.keys import SALT_SIZE, STAFF_DATABASE, Secrets, StaffKey, StoredStaffKey
from app.services.repository import Repository
from app.services.transaction import Transaction

LENGTHS = (6, 9, 12)
FREE_TRIES = 5
PAUSE = 60  # seconds between tries after those
_FIRST_RELEASE_LENGTH = 4


def _stored(staff: Staff) -> StoredStaffKey:
    return staff.repo.get(STAFF_DATABASE, staff.event_id.hex(), StoredStaffKey) or StoredStaffKey()


def length(staff: Staff) -> int:
    """How many digits this device's PIN has. The first release allowed none."""
    stored = _stored(staff)
    return stored.box.digits if stored.box else _FIRST_RELEASE_LENGTH if stored.pin else 0


def keep_staff_key(
    repo: Repository,
    transaction: Transaction,
    organiser: bytes,
    seed: bytes,
    certificate: Signed | None,
    pin: str,
    spare: bytes = b"",
) -> StaffKey:
    """Store a staff key under a PIN, with whatever records of its event are here already.

    `spare` is the secret of those records, sealed to this key.
    """
    event, records_id = event_id(organiser), stream_id(STAFF, organiser)
    secret = records_secret(repo, organiser, seed, spare) or transaction.new_seed()
    salt = repo.random.randbytes(SALT_SIZE)
    secrets = Secrets(seed, secret)
    transaction.put(
        STAFF_DATABASE, event.hex(), repo.vault.put_under(pin, salt, secrets, certificate)
    )
    if not repo.sealed(records_id) and (records := repo.history(records_id)):
        transaction.staged[records_id] = records  # the first release stored them in the clear
        erasure.keep_first_release_erasures(transaction, records)
    return StaffKey(event, repo.crypto.public_key(seed), certificate, secrets)


def records_secret(repo: Repository, organiser: bytes, seed: bytes, spare: bytes) -> bytes | None:
    """What the event's records are stored under here, if there are any. Refuses to lose them."""
    if (sealed := repo.sealed(stream_id(STAFF, organiser))) is None:
        return None
    if (staff_key := repo.staff_key(event_id(organiser))) and staff_key.secrets:
        return staff_key.secrets.records
    for box in (spare, sealed.spare):
        if (secret := repo.vault.from_spare(seed, box)) and repo.crypto.decrypt(secret, sealed.box):
            return secret
    raise Refusal(
        "That code cannot open the records on this device. The organiser must update Tabard, "
        "and then scan this device's code again."
    )


async def set_pin(staff: Staff, pin: str) -> None:
    """Change it, or give a device that the first release left without one its first."""
    stored = _stored(staff)
    await _put_under(staff, pin, staff.staff_key.seed if length(staff) else stored.seed)


async def _put_under(staff: Staff, pin: str, seed: bytes) -> None:
    repo = staff.repo
    async with repo.transaction() as transaction:
        keep_staff_key(
            repo, transaction, staff.event.organiser, seed, staff.staff_key.certificate, pin
        )
    await erasure.finish(staff)


async def unlock(staff: Staff, pin: str) -> None:
    repo, stored, now = staff.repo, _stored(staff), int(staff.repo.now())
    misses, last = repo.get("device", "wrong-pins", tuple[int, int]) or (0, 0)
    if misses >= FREE_TRIES and 0 < (wait := last + PAUSE - now) <= PAUSE:
        raise Refusal(f"Too many wrong PINs. Try again in {ceil(wait)} seconds.")
    if stored.box:
        right = repo.vault.open(stored.box, pin)
    elif right := digest("tabard.pin", stored.seed, pin.encode()) == stored.pin:
        await _put_under(staff, pin, stored.seed)
    if misses or not right:
        await repo.put("device", "wrong-pins", None if right else (misses + 1, now))
    if not right:
        raise Refusal("That is not the PIN.")


def lock(repo: Repository) -> None:
    """Every event on this device then needs its PIN again."""
    repo.vault.lock()
