from random import Random
from uuid import UUID

import msgspec

from app.codes.frames import Frames
from app.device.browser import sdp
from app.device.network import Endpoint
from app.services import payloads
from app.services.event.link import LinkCode

FINGERPRINT = bytes(range(100, 132))
OFFER = f"""v=0
a=fingerprint:sha-256 {FINGERPRINT.hex(":").upper()}
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
a=candidate:0 1 UDP 2122187007 2A00:23C8:1:2::5 40001 typ host
a=candidate:1 1 udp 2122252543 192.168.1.20 40000 typ host generation 0
a=candidate:2 1 TCP 2105524479 192.168.1.20 9 typ host tcptype active
a=ice-pwd:9f1c2b7e5a8d4c3fa0b6e1d27c94f835
a=ice-ufrag:5d1e07ac
""".replace("\n", "\r\n")


def test_only_udp_addresses_travel_and_ipv4_first():
    endpoint = sdp.endpoint_in(OFFER)
    addresses = (("192.168.1.20", 40000), ("2a00:23c8:1:2::5", 40001))
    assert endpoint == Endpoint(
        "5d1e07ac", "9f1c2b7e5a8d4c3fa0b6e1d27c94f835", FINGERPRINT, addresses
    )
    assert sdp.endpoint_in(sdp.description_of(endpoint, offering=True)) == endpoint


def test_a_device_with_many_hidden_addresses_still_shows_a_still_code():
    names = (f"{UUID(bytes=Random(n).randbytes(16))}.local" for n in range(12))
    lines = "".join(f"a=candidate:0 1 udp 1 {name} 50000 typ host\r\n" for name in names)
    code = LinkCode(bytes(range(16)), sdp.endpoint_in(lines + OFFER), "0a1b2c3d")
    assert payloads.decode(msgspec.msgpack.encode(code), LinkCode) == code
    assert Frames(payloads.encode(payloads.CodeKind.LINK, code)).still
