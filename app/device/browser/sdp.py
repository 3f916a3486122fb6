"""WebRTC's session descriptions, to and from the little of them that has to travel."""

import re

from app.device.network import MAX_ADDRESSES, Endpoint

_HOST_PRIORITY = 2_122_260_223


def endpoint_in(description: str) -> Endpoint:
    def value(name: str) -> str:
        return str(re.findall(rf"^a={name}(\S+)", description, re.M | re.I)[0])

    found = re.findall(r"^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host", description, re.M | re.I)
    # IPv4 first: a phone has many IPv6 addresses, most of them on its mobile network.
    found.sort(key=lambda address: ":" in address[0])
    addresses = [(host.lower(), int(port)) for host, port in found]
    fingerprint = bytes.fromhex(value("fingerprint:sha-256 ").replace(":", ""))
    return Endpoint(
        value("ice-ufrag:"), value("ice-pwd:"), fingerprint, tuple(addresses[:MAX_ADDRESSES])
    )


def description_of(endpoint: Endpoint, *, offering: bool) -> str:
    # The end that offers begins the handshake. The other is ready long before its answer has been
    # scanned, and would by then be retrying only rarely.
    lines = [
        "v=0",
        "o=- 1 1 IN IP4 0.0.0.0",
        "s=-",
        "t=0 0",
        "a=group:BUNDLE 0",
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        "a=mid:0",
        "a=sctp-port:5000",
        f"a=ice-ufrag:{endpoint.username}",
        f"a=ice-pwd:{endpoint.password}",
        f"a=fingerprint:sha-256 {endpoint.fingerprint.hex(':').upper()}",
        f"a=setup:{'active' if offering else 'passive'}",
        *(
            f"a=candidate:{number} 1 udp {_HOST_PRIORITY - 256 * number} {host} {port} typ host"
            for number, (host, port) in enumerate(endpoint.addresses)
        ),
    ]
    return "".join(f"{line}\r\n" for line in lines)
