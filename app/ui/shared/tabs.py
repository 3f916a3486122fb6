"""Tabs over one form, each of which keeps what was entered on it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from app.ui.form import Field
from app.ui.screen import Screen, drawing

_Tab = TypeVar("_Tab", bound=Hashable)
_V = TypeVar("_V")
_ENTERED: WeakKeyDictionary[Screen, dict[Hashable, Any]] = WeakKeyDictionary()


def switcher(
    tab: _Tab, value: _V, blank: Callable[[_Tab], _V], on_change: Callable[[_Tab, _V], object]
) -> Field[_Tab]:
    """The choice of tab. `value` is what the present one holds.

    A tab comes back as it was left, for as long as the screen is open, and is `blank` at first.
    """
    entered = _ENTERED.setdefault(drawing.get(), {})

    def switch(to: _Tab) -> object:
        entered[type(tab), tab] = value
        key = (type(to), to)
        return on_change(to, entered[key] if key in entered else blank(to))

    return Field(tab, switch)
