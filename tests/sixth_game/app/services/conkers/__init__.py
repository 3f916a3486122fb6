"""A dare: a code that asks another phone for a bout."""

from app.services import payloads

DARE = 40
_DATABASE = "conkers"


async def dare(repo, name):
    await repo.put(_DATABASE, "dare", name)


def open_dare(repo):
    return repo.get(_DATABASE, "dare", str)


def code(name):
    return payloads.encode(DARE, name)
