"""A character in one still picture: showing it, and keeping it in place of its history."""

from dataclasses import dataclass

from app.codes.errors import CodeError, Problem
from app.codes.frames import fits
from app.journal.documents import Signed, is_genuine, sign, verified
from app.journal.glance import EVENT_MARK, Glance, reach_of
from app.journal.history import History
from app.journal.stream import Stream, stream_id
from app.journal.vocabulary import Carded, Undone
from app.release import EDITION
from app.services import characters, glance_sheets, payloads, sync
from app.services.character import Character
from app.services.errors import Refusal
from app.services.games import FIRST_GAME, with_sheets
from app.services.keys import StaffKey
from app.services.payloads import CodeKind
from app.services.pocket import marks
from app.services.repository import Repository
from app.services.stream_kinds import character_kind
from app.services.transaction import Transaction
from rules.core.fact import MAX_NAME
from rules.core.sheet import AnySheet

_SHORT_HISTORY = 40  # entries: more would never fit one picture, so they are not packed to see
_MOST_HEARD = 7
# Tried in turn until it fits: how many feeds and actions are listed, and the letters in a name.
_STEPS = (
    *((listed, MAX_NAME) for listed in (24, 16, 8)),
    *((8, letters) for letters in (24, 16, 12, 9, 7)),
    *((4, letters) for letters in (7, 5, 3, 1, 0)),
)


@dataclass(frozen=True)
class Shown:
    """A glance whose signature has been checked."""

    signed: Signed
    glance: Glance
    game: str
    sheet: AnySheet

    @property
    def founder(self) -> bytes:
        return self.glance.founder or self.signed.key

    @property
    def character_id(self) -> bytes:
        return stream_id(character_kind(self.game), self.founder)

    @property
    def edition(self) -> int:
        return self.glance.edition


def code_for(repo: Repository, character: Character) -> bytes | None:
    """Only an owner has one to show, and only at an event."""
    history, game = character.history, character.game
    stream, owners, card = history.stream.shared, history.trust.owners, history.stand_in
    seed = repo.keys.seed_for(owners)
    if seed is None or not character.event_id:
        return None
    founder = None if repo.crypto.public_key(seed) == stream.founder else stream.founder
    last = stream.entries[-1]
    own = next((entry for entry in reversed(stream.entries) if entry.key in owners), last)
    carded = [head for head in card.checkpoint.heads if not stream.holds(head)] if card else []
    unverified = sum(line.points.amount for line in character.ledger if line.unverified)
    whole = glance_sheets.abridged(game, character.sheet, MAX_NAME)
    heard = [] if character.monster else marks.heard(repo, character)
    for listed, letters in _STEPS:
        sheet = glance_sheets.abridged(game, whole, letters)
        glance = Glance(
            founder,
            "" if game == FIRST_GAME else game,
            EDITION,
            character.event_id[:EVENT_MARK],
            last.clock,
            last.record.time,
            reach_of(stream, own, history.actions, carded, listed),
            glance_sheets.packed(game, sheet),
            sheet != whole,
            unverified,
            len(character.flags),
            character.monster,
            marks.of(heard, min(_MOST_HEARD, listed - 2)),
        )
        payload = payloads.encode(CodeKind.GLANCE, sign(glance, seed, repo.crypto))
        if fits(payload):
            break
    # A number can grow past what its game can send. Then only the history will do.
    return payload if glance_sheets.unpacked(game, glance.sheet) else None


def history_first(repo: Repository, character: Character) -> bool:
    """Until its event's staff write to it, a code may be for checking in, which takes the history.

    One that would not be a still picture is left for the desk to ask for.
    """
    history, event = character.history, character.event_id
    met_staff = any(history.trust.role(feed.key, event) for feed in history.stream.feeds)
    short = len(history.stream.entries) <= _SHORT_HISTORY and not character.monster
    return short and not met_staff and fits(sync.code_for(repo, [character.id]))


def read(repo: Repository, body: bytes) -> Shown:
    """Nothing changes until it is kept."""
    signed = payloads.decode(body, Signed)
    if (glance := verified(signed, Glance, repo.crypto)) is None:
        raise CodeError(Problem.UNFAMILIAR if is_genuine(signed, repo.crypto) else Problem.TAMPERED)
    game = glance.game or FIRST_GAME
    sheet = glance_sheets.unpacked(game, glance.sheet) if game in with_sheets() else None
    if sheet is None:
        raise CodeError(Problem.NEWER)
    return Shown(signed, glance, game, sheet)


def check_usable(repo: Repository, shown: Shown) -> None:
    """An owner's other device needs the history, and so does one that does not know the signer."""
    held = characters.find(repo, shown.character_id)
    if held is None:
        usable = shown.founder not in repo.keys
    else:
        known = shown.signed.key in held.history.trust.owners or not held.history.stream.founded
        usable = known and not characters.owns(repo, held)
    if not usable:
        raise sync.BaseMissing(sync.request_for(repo, shown.character_id))


def keep(transaction: Transaction, shown: Shown, staff_key: StaffKey | None = None) -> History:
    history = transaction.merge(Stream(character_kind(shown.game), shown.founder))
    if any(kept.signed == shown.signed for kept in history.glances):
        return history
    return transaction.set_aside(shown.character_id, [Carded(shown.signed)], staff_key)


def give_up_on(
    transaction: Transaction,
    character_id: bytes,
    staff_key: StaffKey,
    actions: list[bytes] | None = None,
) -> None:
    """These glances stop standing in for history, or else all that still wait for theirs."""
    if actions is None:
        actions = [g.action.id for g in transaction.history(character_id).glances if not g.met]
    if actions:
        transaction.set_aside(character_id, list(map(Undone, actions)), staff_key)


def need_history(character: Character) -> None:
    if character.glance and character.created is None:
        raise Refusal(
            f"This device has seen {character.sheet.name} only at a glance. "
            "Sync with the desk first."
        )
