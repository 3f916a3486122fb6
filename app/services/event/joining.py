"""A player's side of an event: taking its rules, bringing characters to it, and leaving."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.journal.documents import Signed
from app.journal.feed import Head
from app.journal.parcel import Parcel
from app.journal.vocabulary import Left
from app.services import characters, confirmed, payloads, preferences, sync
from app.services.event import post
from app.services.event.plan import Invitation, Plan
from app.services.event.post import Delivery, Post
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import game_of
from app.services.transaction import Transaction

_DATABASE, _ATTENDING = "device", preferences.ATTENDING


class Welcome(Struct, frozen=True, array_like=True):
    """The desk's answer to a phone that may not have the event yet."""

    invitation: Signed
    character: Parcel
    post: Post | None = None


def attending(repo: Repository) -> Invitation | None:
    """The event that this device's new characters join."""
    signed = repo.get(_DATABASE, _ATTENDING, Signed)
    return Invitation.checked(signed, repo.crypto) if signed else None


def read_invitation(repo: Repository, body: bytes) -> Invitation:
    return Invitation.checked(payloads.decode(body, Signed), repo.crypto)


def newest(repo: Repository, scanned: Invitation) -> Invitation:
    """An old poster does not take back a change of plan."""
    held = attending(repo)
    outdated = held and held.event == scanned.event and held.plan.revision > scanned.plan.revision
    return held if held and outdated else scanned


def play_by(transaction: Transaction, plan: Plan) -> None:
    """Set this device's house rules and weapon list for the event's game."""
    _set_rules(transaction, plan.game, plan.players_house, plan.own_weapons or None)


def _set_rules(transaction: Transaction, game: str, house: object, weapons: object) -> None:
    """None gives the rulebook's."""
    transaction.put(preferences.HOUSE_DATABASE, game, house)
    transaction.put(preferences.HOUSE_DATABASE, preferences.weapons_name(game), weapons)


async def resume(repo: Repository, plan: Plan) -> bool:
    """Play by the plan again, and say whether this device had strayed from it."""
    rules = (characters.house(repo, plan.game), preferences.weapons(repo, plan.game))
    if strayed := rules != (plan.players_house, plan.weapons):
        async with repo.transaction() as transaction:
            play_by(transaction, plan)
    return strayed


def attend(repo: Repository, transaction: Transaction, invitation: Invitation) -> None:
    invitation = newest(repo, invitation)
    _stop_attending(repo, transaction)
    transaction.put(_DATABASE, _ATTENDING, invitation.signed)
    play_by(transaction, invitation.plan)


def _stop_attending(repo: Repository, transaction: Transaction) -> None:
    if invitation := attending(repo):
        transaction.put(_DATABASE, _ATTENDING, None)
        _set_rules(transaction, invitation.plan.game, None, None)


def bring(transaction: Transaction, character_id: bytes, invitation: Invitation) -> None:
    event = transaction.history(character_id).event
    if event is None or event.organiser != invitation.organiser:
        transaction.write(character_id, [invitation.joining])


def for_new_character(repo: Repository, game: str) -> Invitation | None:
    """The event that one joins. Once this device's characters have all checked out, it is over."""
    invitation = attending(repo)
    if invitation is None or invitation.plan.game != game:
        return None
    own = [each.summary for each in characters.listed(repo) if each.owned]
    been = [summary for summary in own if invitation.event in summary.events]
    over = been and all(summary.event != invitation.event for summary in been)
    return None if over else invitation


async def join(repo: Repository, invitation: Invitation, character_ids: Iterable[bytes]) -> None:
    async with repo.transaction() as transaction:
        attend(repo, transaction, invitation)
        for character_id in character_ids:
            bring(transaction, character_id, invitation)


async def leave(repo: Repository, character_ids: Iterable[bytes]) -> None:
    """Back to casual play, by the rulebook's own rules."""
    async with repo.transaction() as transaction:
        for character_id in character_ids:
            if event := transaction.history(character_id).event:
                transaction.write(character_id, [Left(event.organiser)])
        _stop_attending(repo, transaction)


def welcome_code(
    repo: Repository,
    invitation: Invitation,
    character_id: bytes,
    theirs: Sequence[Head],
    sent: Post | None = None,
) -> bytes:
    parcel = sync.to_show(characters.get(repo, character_id).history.stream, theirs)
    return payloads.encode(
        invitation.kind(CodeKind.WELCOME), Welcome(invitation.signed, parcel, sent)
    )


def read_welcome(repo: Repository, body: bytes) -> tuple[Invitation, list[sync.Arrival], Delivery]:
    welcome = sync.decode_shown(body, Welcome)
    invitation = Invitation.checked(welcome.invitation, repo.crypto)
    if game_of(welcome.character.kind) != invitation.plan.game:
        raise CodeError(Problem.DAMAGED)
    arrivals = sync.receive(repo, [welcome.character], sync.MAX_SHOWN_ENTRIES)
    sent, name = welcome.post or Post(), invitation.plan.name
    return (
        invitation,
        arrivals,
        post.checked(repo, sent, invitation.organiser, name, arrivals[0].after),
    )


async def accept_welcome(
    repo: Repository, invitation: Invitation, arrivals: Sequence[sync.Arrival], delivery: Delivery
) -> None:
    async with repo.transaction() as transaction:
        attend(repo, transaction, invitation)
        sync.take_in(repo, transaction, arrivals)
        post.take(repo, transaction, delivery)
        for arrival in arrivals:
            confirmed.remember(transaction, arrival.stream.id, invitation.event, arrival.theirs)
