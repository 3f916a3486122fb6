"""Keeping two linked devices up to date.

The device that offered the link leads: it opens each exchange, and the other answers every message
once. So the two never send the same news twice by both starting at once.
"""

from collections.abc import Callable

from app.services import payloads
from app.services.errors import Locked, Refusal
from app.services.event import staff_sync, sync_log
from app.services.event.event import Member
from app.services.event.link_packets import Signal
from app.services.event.staff import Staff

_FRUITLESS = 6  # messages in a row with which neither device changed


class LinkSync:
    def __init__(self, staff: Staff, send: Callable[[bytes | Signal], None], leads: bool) -> None:
        self._staff, self._send, self._leads = staff, send, leads
        self.peer: Member | None = None
        self.device = b""  # the peer's
        self.up_to_date = self.they_are_locked = False
        self._told = b""  # the digest of what this device held when it last spoke
        self._is_waiting = self._is_paused = False
        self._digests: list[tuple[bytes, bytes]] = []  # both devices', through this exchange

    async def look_for_changes(self) -> None:
        if self._staff.locked:
            self._pause()
        elif (digest := sync_log.current(self._staff).digest) != self._told:
            self.up_to_date = self._is_paused = False
            if self._leads and not self.they_are_locked:
                await self._open()
            else:
                self._told = digest
                self._send(Signal.CHANGED)

    async def receive(self, message: bytes | Signal) -> None:
        self.they_are_locked = message is Signal.LOCKED
        self.up_to_date = message is Signal.UP_TO_DATE and self.peer is not None
        if message is Signal.LOCKED:
            self._is_waiting = False
        elif message is Signal.CHANGED:
            if self._leads:
                await self._open()
        elif isinstance(message, bytes):
            self._is_waiting = self._is_paused = False
            try:
                await self._answer(message)
            except Locked:
                self._pause()

    def _pause(self) -> None:
        """Without its PIN a device can neither read nor send. It catches up when it is unlocked."""
        self._told = b""
        if not self._is_paused:
            self._is_paused = True
            self._send(Signal.LOCKED)

    async def _open(self) -> None:
        if not self._is_waiting:  # or the answer that is on its way takes the exchange further
            self._digests.clear()
            try:
                self._say(await staff_sync.opening(self._staff, on_screen=False))
            except Locked:
                self._pause()

    def _say(self, outgoing: staff_sync.Outgoing) -> None:
        self._told, self._is_waiting = outgoing.digest, True
        self._send(outgoing.payload)

    async def _answer(self, message: bytes) -> None:
        incoming = staff_sync.read(self._staff.repo, payloads.opened(message)[1])
        if incoming.staff != self._staff:
            raise Refusal("The other device is syncing another event.")
        self.peer, self.device = incoming.sender, incoming.holdings.device
        if self.peer.revoked:
            raise Refusal(f"{self.peer.name} is revoked.")
        await staff_sync.accept(incoming)
        outgoing = await staff_sync.answer(incoming, room=None)
        if not self._leads:
            self._say(outgoing)
        elif outgoing.up_to_date:
            self._told, self.up_to_date = outgoing.digest, True
            self._send(Signal.UP_TO_DATE)
        else:
            self._digests.append((outgoing.digest, incoming.holdings.digest))
            if self._digests.count(self._digests[-1]) > _FRUITLESS:
                raise Refusal("The two still differ after syncing. Update Tabard on both.")
            self._say(outgoing)
