"""Two shortcuts in Flet, which leave what it does unchanged. See docs/browser.md.

A control has some 60 properties, and Flet's constructor assigns every default through a descriptor
that then discards it. And for each event, Flet reads all the annotations of its control.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import flet as ft
from flet.controls import base_control
from flet.controls.control_event import get_event_field_type
from flet.controls.id_counter import ControlId

KINDS = (ft.Column, ft.Container, ft.Icon, ft.Row, ft.Semantics, ft.Stack, ft.Text)

_event_types: dict[tuple[type, str], Any] = {}


def _constructor(kind: Any) -> Callable[..., None]:
    """It keeps what it is given, and takes the rest from one control that Flet made."""
    parameters = inspect.signature(kind).parameters.values()
    positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
    required = [each.name for each in parameters if each.default is each.empty]
    blank, defaults = vars(kind(**dict.fromkeys(required))), kind._prop_defaults
    has_list, next_id = "controls" in blank, ControlId._counter.__next__

    @wraps(kind.__init__)
    def construct(self: Any, *values: object, **named: object) -> None:
        if values:
            named.update(zip(positional, values, strict=False))
        self.__dict__ = own = {**blank, "_i": next_id(), "_dirty": {}}
        if has_list:
            own["controls"] = named.pop("controls", [])
        try:
            own["_values"] = {name: v for name, v in named.items() if v is not defaults[name]}
        except KeyError as name:
            raise TypeError(f"{kind.__name__} takes no {name}") from None

    return construct


def _event_type(control: object, name: str) -> Any:
    if (key := (type(control), name)) not in _event_types:
        _event_types[key] = get_event_field_type(control, name)
    return _event_types[key]


def install() -> None:
    for kind in KINDS:
        kind.__init__ = _constructor(kind)  # type: ignore[method-assign]
    base_control.get_event_field_type = _event_type  # type: ignore[attr-defined,assignment]
