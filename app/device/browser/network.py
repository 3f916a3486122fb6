"""WebRTC data channels, which only the page can make."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

from app.device.browser import sdp
from app.device.browser.bridge import PageError, ask, listen, tell
from app.device.network import Contact, Endpoint
from app.device.ports import DeviceError

_ONCE_OPEN = {
    "connected": Contact.OPEN,
    "disconnected": Contact.SILENT,
    "failed": Contact.CLOSED,
    "closed": Contact.CLOSED,
}


@dataclass
class _Channel:
    number: int
    on_contact: Callable[[Contact], None]
    on_packet: Callable[[bytes], None]
    on_close: Callable[[int], object]
    has_opened: bool = False

    async def _ask(self, call: str, *arguments: str) -> Any:
        try:
            return await ask(call, self.number, *arguments)
        except PageError as error:
            raise DeviceError(f"This browser would not make a link ({error}).") from None

    async def offer(self) -> Endpoint:
        return sdp.endpoint_in(await self._ask("describeChannel"))

    async def answer(self, offer: Endpoint) -> Endpoint:
        theirs = sdp.description_of(offer, offering=True)
        return sdp.endpoint_in(await self._ask("describeChannel", theirs))

    async def connect(self, answer: Endpoint) -> None:
        await self._ask("connectChannel", sdp.description_of(answer, offering=False))

    def send(self, packet: bytes) -> None:
        tell("sendPacket", self.number, packet)

    def close(self) -> None:
        self.on_close(self.number)
        tell("closeChannel", self.number)

    def hear(self, news: str | memoryview) -> None:
        if isinstance(news, memoryview):
            self.on_packet(bytes(news))
        elif news == "open":
            self.has_opened = True
            self.on_contact(Contact.OPEN)
        # Until then a failure means nothing: the other end may not have scanned the answer yet.
        elif self.has_opened and news in _ONCE_OPEN:
            self.on_contact(_ONCE_OPEN[news])


class BrowserNetwork:
    def __init__(self) -> None:
        self._channels: dict[int, _Channel] = {}
        self._numbers = count()
        listen("channel", lambda event: self._hear(*event.to_py()))

    def _hear(self, number: int, news: str | memoryview) -> None:
        if channel := self._channels.get(number):
            channel.hear(news)

    def channel(
        self, on_contact: Callable[[Contact], None], on_packet: Callable[[bytes], None]
    ) -> _Channel:
        channel = _Channel(next(self._numbers), on_contact, on_packet, self._forget)
        self._channels[channel.number] = channel
        return channel

    def _forget(self, number: int) -> None:
        self._channels.pop(number, None)
