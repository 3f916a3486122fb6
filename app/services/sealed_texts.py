"""Text in a character's history that only its owners' devices can read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from app.codes.errors import CodeError
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.crypto import Crypto
from app.journal.history import History
from app.services.keys import Keyring, StaffKey
from app.services.transaction import Transaction
from rules.core.fact import Fact
from rules.core.things import Id

_LARGEST = 2**20


class Sealed(Fact, frozen=True, tag="sealed"):
    about: Id  # a thing's mark, or a handout's digest
    boxes: tuple[bytes, ...]  # one for each owner


def seal(history: History, about: str, text: str) -> Sealed:
    owners = history.trust.owners | {kept.signed.key for kept in history.glances}
    return seal_to(owners, about, text, history.crypto)


def seal_to(owners: Iterable[bytes], about: str, text: str, crypto: Crypto) -> Sealed:
    boxes = []
    for key in sorted(owners):
        with suppress(ValueError):  # an owner can add any bytes as a key
            boxes.append(crypto.seal(key, squeeze(text.encode())))
    return Sealed(about, tuple(boxes))


@lru_cache(maxsize=4)
def _sealed_in(history: History) -> dict[str, list[Sealed]]:
    """By what they are about, the newest first."""
    found: dict[str, list[Sealed]] = {}
    for action in reversed(history.actions):
        for fact in action.facts:
            if type(fact) is Sealed and action.counts:
                found.setdefault(fact.about, []).append(fact)
    return found


@lru_cache(maxsize=256)
def _unsealed(sealed: Sealed, seed: bytes, crypto: Crypto) -> str | None:
    for squeezed in filter(None, (crypto.unseal(seed, box) for box in sealed.boxes)):
        with suppress(CodeError):
            return unsqueeze(squeezed, _LARGEST).decode(errors="replace")
    return None


def read(history: History, keys: Keyring, facts: Iterable[Sealed]) -> Iterator[str]:
    """Those that this device has an owner's key for."""
    seeds = list(filter(None, (keys.seed_for([key]) for key in history.trust.owners)))
    texts = (_unsealed(fact, seed, history.crypto) for fact in facts for seed in seeds)
    return (text for text in texts if text is not None)


def readings(history: History, keys: Keyring, about: str) -> Iterator[str]:
    """Every such text that this device can open, the newest first."""
    return read(history, keys, _sealed_in(history).get(about, ()))


def opened(history: History, keys: Keyring, about: str) -> str | None:
    return next(readings(history, keys, about), None)


def share_with_owners(
    transaction: Transaction,
    keys: Keyring,
    character_id: bytes,
    known: Mapping[str, str] | None = None,
    staff_key: StaffKey | None = None,
) -> None:
    """Seal anew whatever was sealed before the character had all its owners.

    An owner's device opens the texts. Staff cannot, and give those that are `known` to them.
    """
    history, shared = transaction.history(character_id), []
    if len(owners := history.trust.owners) < 2:
        return
    for about, (newest, *_) in _sealed_in(history).items():
        if len(newest.boxes) < len(owners):
            text = next(read(history, keys, [newest]), (known or {}).get(about))
            anew = newest if text is None else seal_to(owners, about, text, history.crypto)
            shared += [anew] if len(anew.boxes) > len(newest.boxes) else []
    if shared:
        transaction.write(character_id, shared, staff_key=staff_key)
