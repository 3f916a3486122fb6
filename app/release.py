"""Which release this is: to other devices, and to this device's own caches."""

from functools import cache
from hashlib import blake2b
from importlib import resources
from pathlib import Path

# Travels in codes, so that two devices can tell which is the older. The first release sent none.
# A test holds it above the last release's.
EDITION = 2
FIRST_EDITION = 1

PACKAGES = ("app", "data", "rules")
STAMP = "release.bin"  # a build's fingerprint, since a phone has no sources to work it out from

# No fold can import these, so a release that changes only them leaves every cache good.
_NOT_FOLDS = ("app/ui/", "app/device/", "data/icons/")


def sources() -> dict[str, bytes]:
    return {
        file.relative_to(root.parent).as_posix(): file.read_bytes()
        for root in (Path(str(resources.files(package))) for package in PACKAGES)
        for file in root.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def fingerprint_of(files: dict[str, bytes]) -> bytes:
    digest = blake2b(digest_size=8)
    for name in sorted(files):
        if not name.startswith(_NOT_FOLDS):
            digest.update(f"{name} {len(files[name])} ".encode() + files[name])
    return digest.digest()


@cache
def fingerprint() -> bytes:
    """Differs whenever the code or tables that fold a stream differ."""
    stamp = resources.files("app") / STAMP
    return stamp.read_bytes() if stamp.is_file() else fingerprint_of(sources())
