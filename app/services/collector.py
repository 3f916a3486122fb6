"""Keeping Python's garbage collector out of the way, as its work grows with all that is held."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """A drawing is thousands of objects, and the usual threshold would collect at every tap."""
    gc.set_threshold(50_000)


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that keeps all that it makes: collecting would only walk it again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
