"""Printed cards. Paper cannot animate, so a card holds the present sheet, signed by staff."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.codes.text import to_text
from app.journal.documents import Certificate, Checkpoint, Signed, event_id, sign, verified
from app.journal.feed import SHORT, Time
from app.journal.parcel import Key
from app.journal.stream import Draft, Stream, encoded, stream_id
from app.journal.vocabulary import Carded, Certified
from app.paperwork import pages
from app.services import characters, glances, payloads
from app.services.character import Character
from app.services.errors import Refusal
from app.services.event import desk, snapshot
from app.services.event.event import event_of
from app.services.event.staff import Staff
from app.services.games import FIRST_GAME
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import character_kind, kind_named
from rules.core import card as shared
from rules.core.fact import Fact
from rules.core.sheet import AnySheet, Creation, after, level_and_class

MAX_CARD_BYTES = 1100


class _CardCode(Struct, frozen=True, array_like=True):
    founder: Key
    checkpoint: Signed
    certificate: Signed | None
    printed: Time
    game: str = FIRST_GAME


@dataclass(frozen=True)
class Card:
    """One whose signatures have been checked."""

    code: _CardCode
    checkpoint: Checkpoint
    event: bytes
    sheet: AnySheet

    @property
    def character_id(self) -> bytes:
        return self.checkpoint.stream

    @property
    def game(self) -> str:
        return self.code.game

    @property
    def printed(self) -> int:
        return self.code.printed


def code_for(staff: Staff, character: Character) -> bytes:
    """It vouches for the sheet, so it leaves out what was only seen at a glance."""
    repo, staff_key, stream = staff.repo, staff.signing_key(), character.history.stream.shared
    glances.need_history(character)
    earlier = character.history.stand_in
    unseen = (h for h in earlier.checkpoint.heads if not stream.holds(h)) if earlier else ()
    heads, clock = (*stream.heads, *unseen), stream.entries[-1].clock
    sheet, rules = character.recorded, character.rules
    due, printed = _due(staff, character), max(0, int(repo.now()))
    for things in range(min(shared.MOST_THINGS, len(sheet.possessions)), -1, -1):
        restated = encoded([*rules.restated(sheet), *shared.restated(sheet, things)])
        checkpoint = Checkpoint(stream.id, heads, clock, restated, due)
        signed = sign(checkpoint, staff_key.seed, repo.crypto)
        code = _CardCode(stream.founder, signed, staff_key.certificate, printed, character.game)
        if len(payload := payloads.encode_with_game(CodeKind.CARD, code)) <= MAX_CARD_BYTES:
            return payload
    lists = " and ".join(each.title for each in rules.card(sheet).lists).capitalize()
    raise Refusal(f"{sheet.name} is too much for a card's code. Shorten its {lists or 'text'}.")


def _due(staff: Staff, character: Character) -> int | None:
    """What check-in will add to the card's points. None if it has checked in."""
    if desk.approvals(staff, character) or desk.only_on_card(staff, character):
        return None
    return desk.points_to_grant(staff, character, desk.player_of(staff, character))


def page(staff: Staff, character_ids: Iterable[bytes]) -> str:
    return pages.cards_page([_card(staff, characters.get(staff.repo, id)) for id in character_ids])


def _card(staff: Staff, character: Character) -> pages.Card:
    sheet, player = character.recorded, desk.player_of(staff, character)
    due, face = _due(staff, character), character.rules.card(sheet)
    coming = f"+{due} {character.rules.points.unit} at check-in" if due else ""
    return pages.Card(
        name=sheet.name,
        about=" · ".join(filter(None, (level_and_class(sheet), coming))),
        max_hit_points=sheet.max_hit_points,
        damage=sheet.max_hit_points - sheet.hit_points,
        face=replace(face, lists=[*face.lists, *shared.lists(sheet)]),
        code=to_text(code_for(staff, character)),
        player=player.details.player if player else "",
        ticket=player.details.ticket if player else "",
        event=staff.event.plan.name,
    )


def read(repo: Repository, body: bytes) -> Card:
    code = payloads.decode(body, _CardCode)
    checkpoint = verified(code.checkpoint, Checkpoint, repo.crypto)
    certificate = code.certificate and verified(code.certificate, Certificate, repo.crypto)
    certified = not code.certificate or (certificate and certificate.key == code.checkpoint.key)
    kind = character_kind(code.game)
    if not checkpoint or not certified or checkpoint.stream != stream_id(kind, code.founder):
        raise CodeError(Problem.TAMPERED)
    told = kind_named(kind).vocabulary.read(checkpoint.facts)
    if not told or not isinstance(told[0], Creation):
        raise CodeError(Problem.NEWER)
    sheet = after(told[0].sheet(), told)
    return Card(code, checkpoint, event_id((code.certificate or code.checkpoint).key), sheet)


async def take(staff: Staff, card: Card) -> None:
    """Let the card stand in for whatever of its history this device lacks."""
    staff.check_game(card.sheet.name, card.game)
    id, checkpoint, event = card.character_id, card.checkpoint, staff.event
    async with staff.repo.transaction() as transaction:
        held = transaction.held(id)
        carded = Carded(card.code.checkpoint)
        if held and (
            all(map(held.stream.holds, checkpoint.heads))
            or any(fact == carded for _, fact in held.trust_facts)
        ):
            return
        if not event.trusts(card.event):
            raise Refusal(f"That card was not printed by the staff of {event.plan.name}.")
        printers = staff.repo.history(card.event)  # an earlier event's too, if its record is here
        printer = printers and event_of(printers).members.get(card.code.checkpoint.key)
        if printer and printer.revoked:
            raise Refusal(
                f"That card was printed by {printer.name}, which is revoked. "
                "Sync with other staff, or have the desk print it again."
            )
        transaction.merge(Stream(character_kind(card.game), card.code.founder))
        told: list[Fact] = [carded]
        if card.code.certificate:
            told.append(Certified(card.code.certificate))
        if held is None or event.id not in held.trust.events:
            told.append(event.invitation.joining)
        newest = tuple(head.id[:SHORT] for head in checkpoint.heads)
        draft = Draft(told, after=newest, after_clock=checkpoint.clock)
        transaction.append(id, [draft], staff.signing_key())
        snapshot.freeze_others(staff, transaction, held, transaction.history(id))
