"""Files as phones download them: compressed, and cut into pieces named by their hashes.

A download that is cut goes on from its last whole piece, with no help from the host. Range requests
would not do: browsers turn compression off for them.
"""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import TypedDict

from tabard_build.tools import cached

PIECE = 128 * 1024

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Listing(TypedDict):
    """What web/sw.js needs to fetch one file."""

    integrity: str
    type: str
    size: int  # of its pieces together
    pieces: list[str]


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def cut(files: Mapping[str, bytes]) -> tuple[dict[str, Listing], dict[str, bytes]]:
    """A listing for each file, the largest first, and the pieces by their paths."""
    listings: dict[str, Listing] = {}
    pieces: dict[str, bytes] = {}
    for name in sorted(files, key=lambda name: (-len(files[name]), name)):
        packed = compressed(files[name])
        parts = [packed[at : at + PIECE] for at in range(0, len(packed), PIECE)]
        hashes = [hashlib.sha256(part).hexdigest()[:32] for part in parts]
        pieces |= {f"pieces/{hash}.bin": part for hash, part in zip(hashes, parts, strict=True)}
        listings[name] = Listing(
            integrity=integrity(files[name]),
            type=_TYPES.get(PurePath(name).suffix, "application/octet-stream"),
            size=len(packed),
            pieces=hashes,
        )
    return listings, pieces


def compressed(content: bytes) -> bytes:
    """Only the large files of pinned packages are worth a place in the cache."""
    if len(content) < 5e6:
        return zlib.compress(content)

    def make(folder: Path) -> None:
        (folder / "packed").write_bytes(zlib.compress(content, 9))

    key = hashlib.sha256(content).hexdigest()[:20]
    return (cached("packed", key, "Compressing a large file", make) / "packed").read_bytes()
