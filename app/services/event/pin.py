"""Setting and entering the PIN that a staff key and the staff records are stored under."""

from math import ceil

from app.journal.feed import digest
from app.journal.papers import STAFF, Signed, event_id
from app.journal.stream import stream_id
from app.services.change import Change
from app.services.core import Core
from app.services.errors import Refusal
from app.services.event import erasure
from app.services.event.staff import Staff
from app.services.keys import SALT_SIZE, STAFF_SHELF, Badge, Secrets, StoredBadge

LENGTHS = (6, 9, 12)
FREE_TRIES = 5
PAUSE = 60  # seconds between tries after those
_FIRST_RELEASE_LENGTH = 4


def _stored(staff: Staff) -> StoredBadge:
    return staff.core.get(STAFF_SHELF, staff.event_id.hex(), StoredBadge) or StoredBadge()


def length(staff: Staff) -> int:
    """How many digits this device's PIN has. The first release allowed none."""
    stored = _stored(staff)
    return stored.box.digits if stored.box else _FIRST_RELEASE_LENGTH if stored.pin else 0


def keep_badge(
    core: Core,
    change: Change,
    organiser: bytes,
    seed: bytes,
    certificate: Signed | None,
    pin: str,
    spare: bytes = b"",
) -> Badge:
    """Store a staff key under a PIN, with whatever records of its event are here already.

    `spare` is the secret of those records, sealed to this key.
    """
    event, records_id = event_id(organiser), stream_id(STAFF, organiser)
    secret = records_secret(core, organiser, seed, spare) or change.new_seed()
    salt = core.random.randbytes(SALT_SIZE)
    secrets = Secrets(seed, secret)
    change.put(STAFF_SHELF, event.hex(), core.vault.put_under(pin, salt, secrets, certificate))
    if not core.sealed(records_id) and (records := core.history(records_id)):
        change.staged[records_id] = records  # the first release stored them in the clear
        erasure.keep_earlier(change, records)
    return Badge(event, core.crypto.public_key(seed), certificate, secrets)


def records_secret(core: Core, organiser: bytes, seed: bytes, spare: bytes) -> bytes | None:
    """What the event's records are stored under here, if there are any. Refuses to lose them."""
    if (sealed := core.sealed(stream_id(STAFF, organiser))) is None:
        return None
    if (badge := core.badge(event_id(organiser))) and badge.secrets:
        return badge.secrets.records
    for box in (spare, sealed.spare):
        if (secret := core.vault.from_spare(seed, box)) and core.crypto.decrypt(secret, sealed.box):
            return secret
    raise Refusal(
        "That code cannot open the records on this device. The organiser must update Tabard, "
        "and then scan this device's code again."
    )


async def set_pin(staff: Staff, pin: str) -> None:
    """Change it, or give a device that the first release left without one its first."""
    stored = _stored(staff)
    await _put_under(staff, pin, staff.badge.seed if length(staff) else stored.seed)


async def _put_under(staff: Staff, pin: str, seed: bytes) -> None:
    core = staff.core
    async with core.change() as change:
        keep_badge(core, change, staff.event.organiser, seed, staff.badge.certificate, pin)
    await erasure.finish(staff)


async def unlock(staff: Staff, pin: str) -> None:
    core, stored, now = staff.core, _stored(staff), int(staff.core.now())
    misses, last = core.get("device", "wrong-pins", tuple[int, int]) or (0, 0)
    if misses >= FREE_TRIES and 0 < (wait := last + PAUSE - now) <= PAUSE:
        raise Refusal(f"Too many wrong PINs. Try again in {ceil(wait)} seconds.")
    if stored.box:
        right = core.vault.open(stored.box, pin)
    elif right := digest("tabard.pin", stored.seed, pin.encode()) == stored.pin:
        await _put_under(staff, pin, stored.seed)
    if misses or not right:
        await core.put("device", "wrong-pins", None if right else (misses + 1, now))
    if not right:
        raise Refusal("That is not the PIN.")
