"""Flet's controls, made in a fraction of the time.

A control has some 60 properties, and Flet's constructor assigns every default through a descriptor
that then discards it. That was a third of the time of every test of a screen. This constructor
assigns only what it is given, and test_hand.py holds it to making the same controls.
"""

import inspect
from dataclasses import MISSING, fields
from functools import wraps

import flet as ft
from flet.controls.value_types import Prop

KINDS = (ft.Column, ft.Container, ft.Icon, ft.Row, ft.Semantics, ft.Stack, ft.Text)


def _constructor(kind):
    signature = inspect.signature(kind)
    allowed = set(signature.parameters) - {"ref"}
    positional = [p.name for p in signature.parameters.values() if p.kind is not p.KEYWORD_ONLY]
    required = {p.name for p in signature.parameters.values() if p.default is p.empty}
    factories = [(f.name, f.default_factory) for f in fields(kind) if f.default_factory != MISSING]
    plain = {
        f.name: f.default
        for f in fields(kind)
        if f.init and f.default is not MISSING
        if not isinstance(inspect.getattr_static(kind, f.name), Prop)
    }

    @wraps(kind.__init__)
    def construct(self, *values, **named):
        given = dict(zip(positional[: len(values)], values, strict=True), **named)
        if len(given) < len(values) + len(named) or not required <= given.keys() <= allowed:
            raise TypeError(f"{kind.__name__} cannot be made from {values} and {named}")
        vars(self).update(plain, **{name: make() for name, make in factories})
        for name, value in given.items():
            setattr(self, name, value)
        self.__post_init__(None)

    return construct


def install(monkeypatch):
    for kind in KINDS:
        monkeypatch.setattr(kind, "__init__", _constructor(kind))
