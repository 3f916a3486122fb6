"""A player's side of an event: taking its rules, bringing characters to it, and leaving."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.journal.feed import Head
from app.journal.papers import Signed
from app.journal.parcel import Parcel
from app.journal.vocabulary import Left
from app.services import characters, payloads, preferences, sync
from app.services.change import Change
from app.services.core import Core
from app.services.event.plan import Invitation, Plan
from app.services.kinds import CHARACTER
from app.services.payloads import CodeKind

_SHELF, _ATTENDING = "device", preferences.ATTENDING


class Welcome(Struct, frozen=True, array_like=True):
    """The desk's answer to a phone that may not have the event yet."""

    invitation: Signed
    character: Parcel


def attending(core: Core) -> Invitation | None:
    """The event that this device's new characters join."""
    signed = core.get(_SHELF, _ATTENDING, Signed)
    return Invitation.checked(signed, core.crypto) if signed else None


def newest(core: Core, scanned: Invitation) -> Invitation:
    """An old poster does not take back a change of plan."""
    held = attending(core)
    outdated = held and held.event == scanned.event and held.plan.revision > scanned.plan.revision
    return held if held and outdated else scanned


def play_by(change: Change, plan: Plan | None) -> None:
    """Set this device's house rules and weapon list. None gives the rulebook's."""
    change.put(preferences.HOUSE_SHELF, "bapa", plan and plan.players_house)
    change.put(preferences.HOUSE_SHELF, preferences.WEAPONS, (plan and plan.own_weapons) or None)


async def resume(core: Core, plan: Plan) -> bool:
    """Play by the plan again, and say whether this device had strayed from it."""
    rules = (characters.house(core), preferences.weapons(core))
    if strayed := rules != (plan.players_house, plan.weapons):
        async with core.change() as change:
            play_by(change, plan)
    return strayed


def _attend(core: Core, change: Change, invitation: Invitation) -> None:
    invitation = newest(core, invitation)
    change.put(_SHELF, _ATTENDING, invitation.signed)
    play_by(change, invitation.plan)


def bring(change: Change, character_id: bytes, invitation: Invitation) -> None:
    event = change.history(character_id).event
    if event is None or event.organiser != invitation.organiser:
        change.write(character_id, [invitation.joining])


def bring_new(core: Core, change: Change, character_id: bytes) -> None:
    """Unless this device's characters have all checked out: then the event is over for it."""
    if invitation := attending(core):
        own = [each.summary for each in characters.listed(core) if each.owned]
        been = [summary for summary in own if invitation.event in summary.events]
        if not been or any(summary.event == invitation.event for summary in been):
            bring(change, character_id, invitation)


async def join(core: Core, invitation: Invitation, character_ids: Iterable[bytes]) -> None:
    async with core.change() as change:
        _attend(core, change, invitation)
        for character_id in character_ids:
            bring(change, character_id, invitation)


async def leave(core: Core, character_ids: Iterable[bytes]) -> None:
    """Back to casual play, by the rulebook's own rules."""
    async with core.change() as change:
        for character_id in character_ids:
            if event := change.history(character_id).event:
                change.write(character_id, [Left(event.organiser)])
        change.put(_SHELF, _ATTENDING, None)
        play_by(change, None)


def welcome_code(
    core: Core, invitation: Invitation, character_id: bytes, theirs: Mapping[bytes, Sequence[Head]]
) -> bytes:
    (parcel,) = sync.parcels(core, [character_id], theirs)
    return payloads.encode(CodeKind.WELCOME, Welcome(invitation.signed, parcel))


def read_welcome(core: Core, body: bytes) -> tuple[Invitation, list[sync.Arrival]]:
    welcome = sync.decode_shown(body, Welcome)
    if welcome.character.kind != CHARACTER:
        raise CodeError(Problem.DAMAGED)
    invitation = Invitation.checked(welcome.invitation, core.crypto)
    return invitation, sync.receive(core, [welcome.character], sync.MAX_SHOWN_ENTRIES)


async def accept_welcome(
    core: Core, invitation: Invitation, arrivals: Sequence[sync.Arrival]
) -> None:
    async with core.change() as change:
        _attend(core, change, invitation)
        sync.take_in(core, change, arrivals)
