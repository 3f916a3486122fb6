"""Codes that characters take for themselves: a broadcast, or an award or a gift to a few."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.documents import PARTY_MARK, Certificate, Grant, Signed, event_id, sign, verified
from app.journal.feed import SHORT, digest
from app.journal.glance import EVENT_MARK
from app.journal.stream import encoded
from app.journal.trust import ORGANISER
from app.journal.vocabulary import Certified, Granted, Linked
from app.services import characters, payloads
from app.services.character import Blast, Character, character_of
from app.services.errors import Refusal
from app.services.event import answers
from app.services.event.staff import Staff
from app.services.event.staff_records import Announced, Gifted
from app.services.games import FIRST_GAME
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import character_kind, kind_named
from app.services.thing_facts.dictionary import THINGS
from app.services.thing_facts.gift import Gift, SealedSecrets, Secrets
from app.services.transaction import Transaction
from rules.core.conditions import Afflicted, afflict
from rules.core.fact import Fact
from rules.core.possessions import gain
from rules.core.sheet import Points, SessionBegan

Effect = Points | SessionBegan | Blast | Gift
_LARGEST = 2**20


class GrantCode(Struct, frozen=True, array_like=True):
    grant: Signed
    certificate: Signed | None
    game: str = FIRST_GAME


class GiftCode(GrantCode, frozen=True):
    secrets: Secrets = ()  # if it is for anyone
    sealed: SealedSecrets = ()  # if it names its takers


class _SqueezedCode(NamedTuple):
    event: bytes  # the start of its id
    squeezed: bytes


@dataclass(frozen=True)
class Offer:
    """A grant whose signatures have been checked."""

    code: GrantCode
    grant: Grant
    effect: Effect
    role: str

    def payload(self) -> bytes:
        is_gift = isinstance(self.effect, Gift)
        if not (self.grant.party or is_gift):
            return payloads.encode_with_game(CodeKind.GRANT, self.code)
        organiser = (self.code.certificate or self.code.grant).key
        squeezed = squeeze(msgspec.msgpack.encode(self.code), _known_at(organiser))
        kind = CodeKind.GIFT if is_gift else CodeKind.PARTY_GRANT
        return payloads.encode(kind, (self.grant.event[:EVENT_MARK], squeezed))

    @property
    def facts(self) -> Sequence[Fact]:
        """Those that staff signed."""
        return _facts(self.effect)

    @property
    def record(self) -> Announced:
        """For the staff records, from which it is shown again, and outlasts a revoked signer."""
        code = self.code
        if isinstance(code, GiftCode) and isinstance(self.effect, Gift):
            return Gifted(code.grant, code.certificate, code.secrets, code.sealed)
        return Announced(code.grant, code.certificate)

    def taken_by(self, character: Character) -> bool:
        action = character.history.by_id.get(self.grant.id)
        return action is not None and any(isinstance(fact, Granted) for fact in action.facts)

    def is_for(self, character: Character) -> bool:
        """The characters that it names, or any that is at its event."""
        if character.game != self.code.game:
            return False
        if self.grant.addressed:
            return self.grant.admits(character.id)
        return character.event_id == self.grant.event

    def outcome(self, repo: Repository, character: Character, spent: int = 0) -> Sequence[Fact]:
        """What follows from the effect for this character. `spent` points soften a blast."""
        sheet, rules = character.sheet, character.rules
        house = characters.house(repo, character.game)
        match self.effect:
            case Blast(damage, source):
                return rules.blasted(sheet, damage, source, house, spent)
            case Points(amount) if house.points_cap and amount > 0:
                over = min(amount, sheet.points + amount - house.points_cap)
                if over > 0:
                    return [rules.points(-over, f"Over the cap of {house.points_cap}")]
            case Gift(_, conditions):
                return [Afflicted(condition, int(repo.now())) for condition in conditions]
        return []

    def embedded(self, repo: Repository, character: Character, spent: int = 0) -> list[Fact]:
        """All that the character writes to take it, in one entry. Refuses what has no room."""
        code, history = self.code, character.history
        facts = [Granted(code.grant), *self.outcome(repo, character, spent)]
        if isinstance(gift := self.effect, Gift) and isinstance(code, GiftCode):
            gain(character.sheet, gift.lots)
            for condition in gift.conditions:
                afflict(character.sheet, condition, 0)
            facts += gift.sealed_for(history)
            facts += (text for whose, text in code.sealed if character.id.startswith(whose))
        carried = [fact for _, fact in history.trust_facts]
        if code.certificate and Certified(code.certificate) not in carried:
            facts.append(Certified(code.certificate))
        return facts


def _facts(effect: Effect) -> Sequence[Fact]:
    return effect.facts if isinstance(effect, Gift) else [effect]


def offered(
    staff: Staff, effect: Effect, id: bytes, audience: bytes = b"", party: Sequence[bytes] = ()
) -> Offer:
    """Sign a grant for anyone, for one character or for a party. Nothing is recorded."""
    repo, staff_key = staff.repo, staff.signing_key()
    marks = b"".join(each[:PARTY_MARK] for each in party)
    grant = Grant(staff.event_id, id, audience, encoded(_facts(effect)), marks)
    signed = sign(grant, staff_key.seed, repo.crypto), staff_key.certificate, staff.event.plan.game
    if not isinstance(effect, Gift):
        return checked(repo, GrantCode(*signed))
    if not grant.addressed:
        return checked(repo, GiftCode(*signed, secrets=tuple(effect.secrets.items())))
    sealed = tuple(
        (taker[:PARTY_MARK], text)
        for taker in party or [audience]
        for text in effect.sealed_for(characters.get(repo, taker).history)
    )
    return checked(repo, GiftCode(*signed, sealed=sealed))


async def announce(staff: Staff, effect: Effect, audience: bytes = b"") -> Offer:
    """Sign a grant, and keep it where any staff device can show it again."""
    repo = staff.repo
    if isinstance(effect, SessionBegan) and effect.name:
        # Any referee may open a session, and it still begins once.
        id = digest("tabard.session", staff.event_id, effect.name.encode())[:SHORT]
    else:
        id = repo.random.randbytes(SHORT)
    offer = offered(staff, effect, id, audience)
    async with repo.transaction() as transaction:
        if all(fact.grant != offer.code.grant for _, fact in staff.records.announced):
            staff.record(transaction, offer.record)
    return offer


async def award_party(
    staff: Staff,
    effect: Effect,
    character_ids: Sequence[bytes],
    id: bytes = b"",
    noted: Iterable[Fact] = (),
) -> Offer:
    """It counts at once in this device's copies, and one code gives it to all their phones.

    Undoing the grant's id in the staff records takes it back from all of them, and with it
    whatever is `noted` there.
    """
    repo = staff.repo
    offer = offered(staff, effect, id or repo.random.randbytes(SHORT), party=character_ids)
    async with repo.transaction() as transaction:
        told = offer.record, Linked(tuple(character_ids)), *noted
        staff.record(transaction, *told, action=offer.grant.id)
        _embed(repo, transaction, offer, [(id, 0) for id in character_ids], staff)
    return offer


def announced(staff: Staff) -> list[tuple[int, Offer]]:
    """Each with its time, the newest first."""
    offers, game = {}, staff.event.plan.game
    for action, fact in staff.records.announced:
        code = GrantCode(fact.grant, fact.certificate, game)
        if isinstance(fact, Gifted):
            code = GiftCode(fact.grant, fact.certificate, game, fact.secrets, fact.sealed)
        offer = checked(staff.repo, code)
        offers[offer.grant.id] = (action.entry.record.time, offer)
    return list(reversed(offers.values()))


def read(repo: Repository, body: bytes) -> Offer:
    return checked(repo, payloads.decode(body, GrantCode))


def _known_at(organiser: bytes) -> bytes:
    return THINGS + msgspec.msgpack.encode(["grant", "certificate", event_id(organiser), organiser])


def read_squeezed(repo: Repository, body: bytes) -> Offer:
    """An award to a party, or a gift."""
    event, squeezed = payloads.decode(body, _SqueezedCode)
    for each in characters.listed(repo):
        if any(id.startswith(event) for id in each.summary.events):
            organiser = answers.organiser_of(characters.get(repo, each.id).history, event)
            if organiser:
                whole = unsqueeze(squeezed, _LARGEST, _known_at(organiser))
                return checked(repo, payloads.decode(whole, GiftCode))
    raise Refusal("That code is for players to take, and none of your characters is at its event.")


def genuine(repo: Repository, code: GrantCode) -> tuple[Grant, str]:
    """With the name of the staff who signed it."""
    grant = verified(code.grant, Grant, repo.crypto)
    certificate = code.certificate and verified(code.certificate, Certificate, repo.crypto)
    certified = not code.certificate or (certificate and certificate.key == code.grant.key)
    if not grant or not certified or event_id((code.certificate or code.grant).key) != grant.event:
        raise CodeError(Problem.TAMPERED)
    return grant, certificate.name if certificate else ORGANISER


def checked(repo: Repository, code: GrantCode) -> Offer:
    grant, role = genuine(repo, code)
    match kind_named(character_kind(code.game)).vocabulary.read(grant.facts) or ():
        case (Points() | SessionBegan() | Blast() as effect,):
            return Offer(code, grant, effect, role)
        case facts if isinstance(code, GiftCode) and (gift := Gift.of(facts, dict(code.secrets))):
            return Offer(code, grant, gift, role)
    raise CodeError(Problem.NEWER)


def candidates(repo: Repository, offer: Offer) -> list[Character]:
    """This device's own characters that the grant is for, whether or not they have taken it."""
    own = (each.id for each in characters.listed(repo) if each.owned and not each.summary.retired)
    found = filter(None, (characters.find(repo, id) for id in own))
    return [character for character in found if offer.is_for(character)]


async def take(
    repo: Repository,
    offer: Offer,
    spends: Iterable[tuple[bytes, int]],
    staff: Staff | None = None,
) -> None:
    """Embed it in each character, with the points that each spends against a blast."""
    async with repo.transaction() as transaction:
        _embed(repo, transaction, offer, spends, staff)


def _embed(
    repo: Repository,
    transaction: Transaction,
    offer: Offer,
    spends: Iterable[tuple[bytes, int]],
    staff: Staff | None,
) -> None:
    for character_id, spent in spends:
        character = character_of(transaction.history(character_id))
        if not offer.is_for(character):
            raise Refusal(f"That code is not for {character.sheet.name}.")
        if offer.taken_by(character):
            continue
        facts = offer.embedded(repo, character, spent)
        if staff:
            staff.write(transaction, character_id, facts)
        else:
            transaction.write(character_id, facts)
