"""The values that inputs show and change, typed so that mypy checks a form. See docs/screens.md."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import structs

if TYPE_CHECKING:
    # mypy checks the keywords of this one, for a Struct too, and not those of msgspec's own.
    from dataclasses import replace as replace
else:
    replace = structs.replace

_T = TypeVar("_T")
_P = TypeVar("_P")
OnChange = Callable[[_T], object]  # it may be a coroutine


class Field(Generic[_T]):
    """A value that can be set. `on_change` is told of each new one, to save it or to act on it."""

    def __init__(self, value: _T, on_change: OnChange[_T] | None = None) -> None:
        self._value, self._on_change = value, on_change

    @property
    def value(self) -> _T:
        return self._value

    def set(self, value: _T) -> object:
        """Gives what `on_change` gave, so a handler that returns this has it waited for."""
        self._value = value
        return self._on_change(value) if self._on_change else None

    def to(self, value: _T) -> Callable[[], object]:
        """The handler of a button that sets this value."""
        return partial(self.set, value)

    def part(self, pick: Callable[[_T], _P]) -> "Field[_P]":
        """One field of a frozen Struct, such as `weapon.part(lambda w: w.damage)`.

        Setting it sets this one to a changed copy.
        """
        return _Part(self, pick)


class _Names:
    """Stands in for a Struct, to learn which of its fields a function reads."""

    def __getattr__(self, name: str) -> str:
        return name


class _Part(Field[_P]):
    def __init__(self, whole: Field[Any], pick: Callable[[Any], Any]) -> None:
        self._whole, self._name = whole, pick(_Names())
        if self._name not in whole.value.__struct_fields__:
            raise TypeError(f"{self._name} is not a field of {type(whole.value).__name__}")

    @property
    def value(self) -> _P:
        value: _P = getattr(self._whole.value, self._name)
        return value

    def set(self, value: _P) -> object:
        return self._whole.set(structs.replace(self._whole.value, **{self._name: value}))
