"""A direct channel to another device on the same network, which needs no server."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Protocol

from msgspec import Meta, Struct

MAX_ADDRESSES = 5  # so many still fit a still code
MAX_PACKET = 16 * 2**10  # every browser takes this much

# These come from a scanned code and go into a session description, so they are held to their form.
_Credential = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9+/]{4,64}\Z")]
_IPV4, _IPV6, _HIDDEN = "[0-9.]{7,15}", "[0-9a-f]{0,4}:[0-9a-f:]{1,38}", r"[0-9a-f-]{36}\.local"
_Host = Annotated[str, Meta(pattern=rf"\A({_IPV4}|{_IPV6}|{_HIDDEN})\Z")]
_Port = Annotated[int, Meta(ge=1, le=65535)]


class Endpoint(Struct, frozen=True, array_like=True):
    """All that the other device needs to reach this end of a channel."""

    username: _Credential
    password: _Credential
    fingerprint: Annotated[bytes, Meta(min_length=32, max_length=32)]
    addresses: Annotated[tuple[tuple[_Host, _Port], ...], Meta(max_length=MAX_ADDRESSES)]


class Contact(Enum):
    OPEN = auto()
    SILENT = auto()  # the other end has stopped answering, and may yet come back
    CLOSED = auto()


class Channel(Protocol):
    """Packets arrive whole, once and in order. One end offers and connects; the other answers."""

    async def offer(self) -> Endpoint:
        """It has no addresses on a device with no network. Raises DeviceError, as do the next."""

    async def answer(self, offer: Endpoint) -> Endpoint: ...

    async def connect(self, answer: Endpoint) -> None:
        """Begin to. The channel reports `Contact.OPEN` if it succeeds."""

    def send(self, packet: bytes) -> None: ...

    def close(self) -> None: ...


class Network(Protocol):
    def channel(
        self, on_contact: Callable[[Contact], None], on_packet: Callable[[bytes], None]
    ) -> Channel: ...
