"""Using a consumable or an ability: on oneself, or by a code that another player takes."""

from dataclasses import dataclass

from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.documents import Signed, sign, verified
from app.journal.feed import SHORT
from app.journal.glance import EVENT_MARK
from app.journal.vocabulary import Witnessed
from app.services import characters, payloads, sealed_texts
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.thing_facts.use_records import MINUTES, Targeted, Use, UsedOnAnother
from rules.core import using
from rules.core.fact import Fact
from rules.core.things import Thing


@dataclass(frozen=True)
class Shown:
    """A code whose signature has been checked."""

    signed: Signed
    use: Use


def _now(repo: Repository) -> int:
    return max(0, int(repo.now()))


def _owners_seed(repo: Repository, character: Character) -> bytes:
    if seed := repo.keys.seed_for(character.history.trust.owners):
        return seed
    raise Refusal(f"Only {character.sheet.name}'s own player can use their things.")


def holders_text(repo: Repository, character: Character, thing: Thing) -> str | None:
    """None if this device has no key for it."""
    return sealed_texts.opened(character.history, repo.keys, thing.mark)


def _outcome(repo: Repository, character: Character, thing: Thing) -> list[Fact]:
    house = characters.house_of(repo, character)
    return using.outcome(character.rules, character.sheet, thing, house, _now(repo))


def on_oneself(repo: Repository, character: Character, thing: Thing) -> list[Fact]:
    """The facts of one action: what is spent, and then what it does."""
    _owners_seed(repo, character)
    return [using.spend(character.sheet, thing), *_outcome(repo, character, thing)]


async def on_another(repo: Repository, user_id: bytes, thing: Thing) -> Use:
    """It is spent now, since this phone never hears whether the code was taken."""
    async with repo.transaction() as transaction:
        user = character_of(transaction.history(user_id))
        _owners_seed(repo, user)
        spent = using.spend(user.sheet, thing)
        id, event = repo.random.randbytes(SHORT), user.event_id[:EVENT_MARK]
        use = Use(id, user_id, user.sheet.name, event, _now(repo), replace(thing, text=""))
        transaction.write(user_id, [spent, UsedOnAnother(use), Witnessed()], action=id)
    return use


def code(repo: Repository, use: Use) -> bytes:
    seed = _owners_seed(repo, characters.get(repo, use.user))
    return payloads.encode(CodeKind.USE, sign(use, seed, repo.crypto))


def read(repo: Repository, body: bytes) -> Shown:
    signed = payloads.decode(body, Signed)
    use = verified(signed, Use, repo.crypto)
    if use is None or not using.acts_on_someone(use.thing):
        raise CodeError(Problem.TAMPERED)
    return Shown(signed, use)


def outcome(repo: Repository, shown: Shown, target: Character) -> list[Fact]:
    """What taking it would do to them. If they cannot take it, this raises the reason."""
    use, name = shown.use, target.sheet.name
    if target.id == use.user:
        raise Refusal(f"That is {name}'s own code. The other player scans it.")
    _check_untaken(repo, use, target)
    if target.event_id and target.event_id[:EVENT_MARK] != use.event:
        raise Refusal(f"{use.name} is not at the event that {name} is at.")
    if not use.is_fresh(repo.now()):
        raise Refusal(
            f"This code lasted {MINUTES} minutes. If it is new, check the clocks on both phones. "
            f"Staff can give {use.name} back what it cost."
        )
    return _outcome(repo, target, use.thing)


def _check_untaken(repo: Repository, use: Use, target: Character) -> None:
    """By any of this device's own characters. Another phone's is for the audit to find."""
    own = (c.id for c in characters.listed(repo) if c.owned and c.summary.event == target.event_id)
    for id in dict.fromkeys((target.id, *own)):
        character = characters.get(repo, id)
        action, name = character.history.by_id.get(use.id), character.sheet.name
        if action and id == use.user and not action.counts:
            raise Refusal(f"{name} has taken that use back.")
        if action and id != use.user and action.counts:
            raise Refusal(f"{name} has had this already. Each code works once.")
        if action and id == target.id:
            raise Refusal(f"{name} had this, and it was undone. It can be redone in the history.")


async def take(repo: Repository, shown: Shown, target_id: bytes) -> bytes:
    async with repo.transaction() as transaction:
        target = character_of(transaction.history(target_id))
        facts = [Targeted(shown.signed), *outcome(repo, shown, target), Witnessed()]
        return transaction.write(target_id, target.facts_for(facts), action=shown.use.id)
