"""A link between two staff devices on one network, from its two codes to its end."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from app.codes.errors import CodeError
from app.device.disk import DiskError
from app.device.network import Contact, Endpoint, Network
from app.services import payloads
from app.services.errors import Refusal
from app.services.event.link_packets import Reassembly, Signal, packets_of
from app.services.event.link_sync import LinkSync
from app.services.event.staff import Staff
from app.services.event.sync_peers import staff_of
from app.services.payloads import CodeKind
from app.services.repository import Repository

# In seconds.
TO_SCAN = 120  # for the other device to scan this one's code
TO_CONNECT = 5  # once it has
PAUSE = 0.5  # from a save to its sync, so that the tap which made it is answered first
_PROGRESS = 1  # between redraws while a long message arrives

Work = Callable[[], Awaitable[object]]


class LinkCode(Struct, frozen=True, array_like=True):
    """It is not signed, since a link is trusted with nothing: each message on it is."""

    event: Annotated[bytes, Meta(min_length=16, max_length=16)]
    endpoint: Endpoint
    answers: str = ""  # the username in the offer


def read_code(repo: Repository, body: bytes) -> tuple[Staff, LinkCode]:
    code = payloads.decode(body, LinkCode)
    staff = staff_of(repo, code.event)
    staff.signing_key()
    return staff, code


class LinkState(Enum):
    SYNCING = auto()
    UP_TO_DATE = auto()
    LOCKED = auto()
    THEY_ARE_LOCKED = auto()
    SILENT = auto()
    ENDED = auto()


class Link:
    """It is in `links` from when it opens until it is closed.

    `run` does a piece of work between taps, and then redraws. `on_settled` is called once, when the
    link has opened or has failed to.
    """

    def __init__(
        self,
        staff: Staff,
        network: Network,
        links: list["Link"],
        run: Callable[[Work], None],
        on_settled: Work,
    ) -> None:
        self.staff, self._links, self._run, self._on_settled = staff, links, run, on_settled
        self.contact: Contact | None = None  # until it opens
        self.problem = ""  # why it ended, if that is known
        self._channel = network.channel(self._on_contact, self._on_packet)
        self._sync: LinkSync | None = None
        self._offered = self._username = ""
        self._arriving = Reassembly()
        self._timer: asyncio.TimerHandle | None = None
        self._seen: tuple[int, bool] | None = None
        self._drawn = 0.0

    async def offer(self) -> bytes:
        endpoint = await self._channel.offer()
        self._offered = endpoint.username
        return self._code(endpoint)

    async def answer(self, offer: LinkCode) -> bytes:
        return self._code(await self._channel.answer(offer.endpoint), offer.endpoint.username)

    def _code(self, endpoint: Endpoint, answers: str = "") -> bytes:
        if not endpoint.addresses:
            self._end()
            raise Refusal("This device is on no Wi-Fi or hotspot. Join one, or go on by code.")
        self._username = endpoint.username
        self._after(TO_SCAN, partial(self._fail, "The link was not made in time."))
        return payloads.encode(CodeKind.LINK, LinkCode(self.staff.event_id, endpoint, answers))

    @property
    def leads(self) -> bool:
        """Whether this end made the offer."""
        return bool(self._offered)

    def showed(self, code: LinkCode) -> bool:
        """A camera can read its own device's code from the other's viewfinder."""
        return code.endpoint.username == self._username

    def is_answered_by(self, code: LinkCode) -> bool:
        return bool(code.answers) and code.answers == self._offered

    async def connect(self, answer: LinkCode) -> None:
        await self._channel.connect(answer.endpoint)
        why = "The two cannot reach each other. Guest Wi-Fi often keeps devices apart."
        self._after(TO_CONNECT, partial(self._fail, why))

    @property
    def name(self) -> str:
        """The other device's, once it has signed a message."""
        return self._sync.peer.name if self._sync and self._sync.peer else ""

    @property
    def progress(self) -> float | None:
        """How much of a long message has arrived."""
        return self._arriving.progress

    @property
    def state(self) -> LinkState:
        if self.contact is Contact.CLOSED:
            return LinkState.ENDED
        if self.contact is Contact.SILENT:
            return LinkState.SILENT
        if self.staff.locked:
            return LinkState.LOCKED
        if self._sync and self._sync.they_are_locked:
            return LinkState.THEY_ARE_LOCKED
        settled = self._sync and self._sync.up_to_date and self.progress is None
        return LinkState.UP_TO_DATE if settled else LinkState.SYNCING

    def watch(self) -> None:
        """Call whenever something may have been saved, or the device locked or unlocked."""
        now = (self.staff.repo.saves, self.staff.locked)
        if self._sync and self.contact is not Contact.CLOSED and now != self._seen:
            self._seen = now
            self._after(PAUSE, partial(self._guarded, self._sync.look_for_changes))

    def close(self) -> None:
        self._end()
        if self in self._links:
            self._links.remove(self)

    def _end(self, problem: str = "") -> None:
        if self.contact is not Contact.CLOSED:
            self.contact, self.problem, self._arriving = Contact.CLOSED, problem, Reassembly()
            self._cancel_timer()
            self._channel.close()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _after(self, seconds: float, work: Work) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._run, work)

    async def _fail(self, problem: str) -> None:
        if self.contact is None:
            self._end(problem)
            await self._on_settled()

    def _on_contact(self, contact: Contact) -> None:
        self._run(partial(self._set_contact, contact))

    async def _set_contact(self, contact: Contact) -> None:
        if contact is Contact.CLOSED or self.contact is Contact.CLOSED:
            self._end()
            return
        self.contact = contact
        if self._sync is None:
            self._cancel_timer()
            self._sync = LinkSync(self.staff, self._send, self.leads)
            self._links.append(self)
            await self._on_settled()
            await self._guarded(self._sync.look_for_changes)

    def _send(self, message: bytes | Signal) -> None:
        for packet in packets_of(message):
            self._channel.send(packet)

    def _on_packet(self, packet: bytes) -> None:
        try:
            whole = self._arriving.add(packet)
        except CodeError as error:
            self._run(partial(self._refuse, error))
            return
        if whole is not None:
            self._run(partial(self._guarded, partial(self._receive, whole)))
        elif abs((now := self.staff.repo.now()) - self._drawn) >= _PROGRESS:
            self._drawn = now
            self._run(partial(asyncio.sleep, 0))

    async def _refuse(self, error: CodeError) -> None:
        self._end(str(error))

    async def _receive(self, message: bytes | Signal) -> None:
        if sync := self._sync:
            await sync.receive(message)
            for other in [each for each in self._links if each is not self]:
                if other._sync and sync.device and other._sync.device == sync.device:
                    other.close()  # this link replaces it

    async def _guarded(self, work: Work) -> None:
        """Whatever goes wrong ends the link, or the other device would wait for ever."""
        if self.contact is Contact.CLOSED:
            return
        try:
            await work()
        except (Refusal, CodeError, DiskError) as error:
            self._end(str(error))
        except Exception:
            self._end()
            raise
