"""Text in a character's history that only its owners' devices can read."""

from contextlib import suppress

from app.codes.errors import CodeError
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.history import History
from app.services.keys import Keyring
from rules.core.fact import Fact
from rules.core.things import Id

_LARGEST = 2**20


class Sealed(Fact, frozen=True, tag="sealed"):
    about: Id  # a thing's mark, or the id of a handout
    boxes: tuple[bytes, ...]  # one for each owner


def seal(history: History, about: str, text: str) -> Sealed:
    owners = history.trust.owners | {kept.signed.key for kept in history.glances}
    boxes = []
    for key in sorted(owners):
        with suppress(ValueError):  # an owner can add any bytes as a key
            boxes.append(history.crypto.seal(key, squeeze(text.encode())))
    return Sealed(about, tuple(boxes))


def opened(history: History, keys: Keyring, about: str) -> str | None:
    """The newest such text that this device has a key for."""
    seeds = list(filter(None, (keys.seed_for([key]) for key in history.trust.owners)))
    facts = (fact for action in reversed(history.actions) if action.counts for fact in action.facts)
    boxes = (box for f in facts if isinstance(f, Sealed) and f.about == about for box in f.boxes)
    for squeezed in (history.crypto.unseal(seed, box) for box in boxes for seed in seeds):
        with suppress(CodeError):
            if squeezed:
                return unsqueeze(squeezed, _LARGEST).decode(errors="replace")
    return None
