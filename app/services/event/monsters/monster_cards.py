"""A monster's card: signing it, printing it, and playing it on any phone."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.codes.text import to_text
from app.journal.documents import Grant, sign
from app.journal.feed import SHORT, digest
from app.journal.history import History
from app.journal.stream import encoded
from app.journal.vocabulary import Certified, Granted
from app.paperwork import pages
from app.services import characters, monsters, payloads
from app.services.character import Character
from app.services.event import grants
from app.services.event.cards import MAX_CARD_BYTES
from app.services.event.monsters.bestiary import Profile
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.sealed_texts import opened, seal
from app.services.stream_kinds import character_kind, kind_named
from app.services.thing_facts.gift import Secrets
from app.services.transaction import Transaction
from rules.core.fact import Fact
from rules.core.monsters import Briefing, Monster, PlayedAt, PutAway
from rules.core.sheet import level_and_class
from rules.core.sheet_rules import CardList


class _Code(grants.GrantCode, frozen=True):
    """The texts lie beside the grant, which goes into a history that others can read."""

    briefing: Briefing | None = ""  # None: it is in print only
    secrets: Secrets = ()


@dataclass(frozen=True)
class Card:
    """One whose signatures have been checked."""

    code: _Code
    grant: Grant
    monster: Monster
    played_at: PlayedAt


def _signed(staff: Staff, profile: Profile) -> _Code:
    plan, staff_key = staff.event.plan, staff.signing_key()
    played_at = PlayedAt(plan.name, msgspec.msgpack.encode(plan.players_house))
    facts = encoded([profile.monster, played_at])
    # The same monster is the same card, whichever staff device shows it.
    id = digest("tabard.monster", staff.event_id, *map(bytes, facts))[:SHORT]
    grant = sign(Grant(staff.event_id, id, b"", facts), staff_key.seed, staff.repo.crypto)
    secrets = tuple(catalogue.secrets(staff, profile.monster.loot).items())
    return _Code(grant, staff_key.certificate, plan.game, profile.briefing, secrets)


def code_for(staff: Staff, profile: Profile) -> bytes:
    """For a screen, where a long code can move."""
    return payloads.encode(CodeKind.MONSTER_CARD, _signed(staff, profile))


def _for_paper(staff: Staff, profile: Profile) -> tuple[bytes, str]:
    """Its code, if one fits, and what to print under that."""
    whole = _signed(staff, profile)
    for code, words in (
        (whole, "Scan it with Tabard to play it."),
        (replace(whole, briefing=None), "Scan it to play it. The briefing is in print only."),
    ):
        if len(payload := payloads.encode(CodeKind.MONSTER_CARD, code)) <= MAX_CARD_BYTES:
            return payload, words
    return b"", "This monster is too much for a printed code. Scan it from a staff screen."


def page(staff: Staff, profiles: Sequence[Profile]) -> tuple[str, list[str]]:
    """With the names of those that have no code on it."""
    cards = [_printed(staff, each) for each in profiles]
    return pages.monsters_page(cards), [card.name for card in cards if not card.code]


def _printed(staff: Staff, profile: Profile) -> pages.MonsterCard:
    plan, monster = staff.event.plan, profile.monster
    sheet, (payload, footnote) = monster.sheet(), _for_paper(staff, profile)
    face = plan.rules.card(sheet)
    carried = (CardList(title, lines) for title, lines in monster.carried().items())
    return pages.MonsterCard(
        name=sheet.name,
        about=level_and_class(sheet),
        max_hit_points=sheet.max_hit_points,
        scores=[*face.scores, *face.totals],
        lists=[each for each in (*face.lists, *carried) if each.items],
        briefing=profile.briefing,
        code=to_text(payload) if payload else "",
        footnote=footnote,
        event=plan.name,
    )


def read(repo: Repository, body: bytes) -> Card:
    code = payloads.decode(body, _Code)
    grant, _ = grants.genuine(repo, code)
    match kind_named(character_kind(code.game)).vocabulary.read(grant.facts):
        case (Monster() as monster, PlayedAt() as played_at):
            return Card(code, grant, monster, played_at)
    raise CodeError(Problem.NEWER)


def versions(repo: Repository, card: Card) -> tuple[Character | None, list[Character]]:
    """The monster that this device made from this card, and those in play from other versions."""
    held = (each for each in characters.monsters(repo, card.code.game) if each.owned)
    own = [characters.get(repo, c.id) for c in held if c.summary.monster == card.monster.id]
    same = next((each for each in own if card.grant.id in each.history.by_id), None)
    return same, [each for each in own if each is not same and not monsters.is_put_away(each)]


async def play(repo: Repository, card: Card) -> bytes:
    """Gives the monster's character id. Any other version of it is put away."""
    async with repo.transaction() as transaction:
        same, others = versions(repo, card)
        for other in others:
            transaction.write(other.id, [PutAway()])
        id = same.id if same else _found(transaction, card)
        if same and monsters.is_put_away(same):
            transaction.write(id, [PutAway(False)])
        history = transaction.history(id)
        if texts := _new_texts(repo, card, history):
            transaction.write(id, [seal(history, about, text) for about, text in texts.items()])
    return id


def in_play(repo: Repository, card: Card) -> bytes | None:
    """The id of its monster, if playing it again would change nothing."""
    same, others = versions(repo, card)
    if same is None or others or monsters.is_put_away(same) or _new_texts(repo, card, same.history):
        return None
    return same.id


def _new_texts(repo: Repository, card: Card, history: History) -> dict[str, str]:
    """Staff can reword them without changing what is signed."""
    texts = {monsters.BRIEFING: card.code.briefing, **dict(card.code.secrets)}
    return {
        about: text
        for about, text in texts.items()
        if text is not None and text != opened(history, repo.keys, about)
    }


def _found(transaction: Transaction, card: Card) -> bytes:
    id, code = transaction.found(character_kind(card.code.game)), card.code
    facts: list[Fact] = [Granted(code.grant)]
    if code.certificate:
        facts.append(Certified(code.certificate))
    transaction.write(id, facts)
    return id
