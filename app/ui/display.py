"""Keeps the Flutter client showing the newest drawing, by sending it what differs from the last.

It does the job of Flet's own components, in Flet's protocol, several times as fast: it looks only
at the properties that were given, and validates nothing. See docs/browser.md.
"""

from collections.abc import Hashable, Sequence
from enum import Enum
from functools import cache
from typing import Any
from weakref import ref

import flet as ft
from flet.controls.id_counter import ControlId
from flet.messaging.protocol import Message, MessageAction, PatchControlBody

_REPLACE, _ADD, _REMOVE, _MOVE = range(4)
_SCALARS = frozenset((str, int, float, bool, bytes, type(None), ft.Colors))

Path = tuple[str | int, ...]  # from the root, by the names of properties and the places in lists


class _Node:
    """A control as the client has it. Its id lasts from one drawing to the next."""

    __slots__ = ("children", "control", "id", "lists")

    def __init__(self, id: int, control: Any) -> None:
        self.id, self.control = id, control
        self.children: dict[str, _Node] = {}
        self.lists: dict[str, list[_Node]] = {}


class Display:
    def __init__(self, page: ft.Page) -> None:
        self._session = page.session
        self._host = ft.Container(expand=True)  # as far as Flet knows, it stays empty
        self._root = _Node(self._host._i, None)
        self._edits: list[tuple[Path, list[Any]]] = []
        self._mounted: list[Any] = []
        self._session.components_mode = True  # or Flet compares the whole page after each event
        page.add(self._host)

    def show(self, control: ft.Control) -> None:
        """A control that was in the last drawing, and in the same place, is taken as unchanged."""
        self._set_child(self._root, (), "content", control)
        edits, self._edits, mounted, self._mounted = self._edits, [], self._mounted, []
        if edits:
            body = PatchControlBody(self._root.id, _patch(edits))
            self._session.connection.send_message(Message(MessageAction.PATCH_CONTROL, body))
        for each in mounted:
            each.did_mount()

    def _mount(self, control: Any) -> tuple[_Node, dict[str, Any]]:
        """A new node, and all of it as the client takes it."""
        node = _Node(ControlId.next(), control)
        sent = {"_c": control._c, "_i": node.id}
        if control._internals:
            sent["_internals"] = control._internals
        if _has_hooks(control.__class__):
            self._mounted.append(control)
        self._adopt(node, control)
        for name, value in _properties(control).items():
            if type(value) in _SCALARS:
                sent[name] = value
            elif isinstance(value, ft.BaseControl):
                node.children[name], sent[name] = self._mount(value)
            elif _is_controls(value):
                mounts = [*map(self._mount, value)]
                node.lists[name], sent[name] = [n for n, _ in mounts], [s for _, s in mounts]
            else:
                sent[name] = _plain(value)
        return node, sent

    def _adopt(self, node: _Node, control: Any) -> None:
        """Flet's session finds a control by its id, to hand it events and typed text."""
        node.control, kind = control, control.__class__
        if _has_hooks(kind) or not kind._event_fields.isdisjoint(control._values):
            control._i, control._parent = node.id, ref(self._host)
            self._session.index[node.id] = control
            control.before_update()

    def _update(self, node: _Node, path: Path, control: Any) -> None:
        if control is node.control:
            return
        old = _properties(node.control)
        self._adopt(node, control)
        new = _properties(control)
        for name, value in new.items():
            was = old.get(name)
            if value is was:
                continue
            if isinstance(value, ft.BaseControl):
                self._set_child(node, path, name, value)
            elif name in node.lists and type(value) is list:
                self._update_list(node, (*path, name), name, value)
            elif _is_controls(value):
                mounts = [*map(self._mount, value)]
                self._replace(node, path, name, [sent for _, sent in mounts])
                node.lists[name] = [child for child, _ in mounts]
            elif (plain := _plain(value)) != (None if name in node.children else _plain(was)):
                self._replace(node, path, name, plain)
        for name in old.keys() - new.keys():
            self._replace(node, path, name, None)

    def _replace(self, node: _Node, path: Path, name: str, sent: object) -> None:
        node.children.pop(name, None)
        node.lists.pop(name, None)
        self._edits.append((path, [_REPLACE, name, sent]))

    def _set_child(self, node: _Node, path: Path, name: str, control: Any) -> None:
        child = node.children.get(name)
        if child and _identity(child.control) == _identity(control):
            self._update(child, (*path, name), control)
        else:
            child, sent = self._mount(control)
            self._replace(node, path, name, sent)
            node.children[name] = child

    def _update_list(self, node: _Node, path: Path, name: str, controls: Sequence[Any]) -> None:
        nodes = node.lists[name]
        if [_identity(each.control) for each in nodes] != [*map(_identity, controls)]:
            self._rearrange(nodes, path, controls)
        for place, control in enumerate(controls):
            self._update(nodes[place], (*path, place), control)

    def _rearrange(self, nodes: list[_Node], path: Path, controls: Sequence[Any]) -> None:
        """Remove, add and move nodes until each control has its own in its place."""
        by_role = dict(zip(_roles([each.control for each in nodes]), nodes, strict=True))
        wanted = [by_role.pop(role, None) for role in _roles(controls)]
        staying = set(wanted)
        for place in reversed(range(len(nodes))):
            if nodes[place] not in staying:
                del nodes[place]
                self._edits.append((path, [_REMOVE, place]))
        for place, node in enumerate(wanted):
            if node is None:
                added, sent = self._mount(controls[place])
                nodes.insert(place, added)
                self._edits.append((path, [_ADD, place, sent]))
            elif (found := nodes.index(node)) != place:
                nodes.insert(place, nodes.pop(found))
                self._edits.append((path, [_MOVE, found, place]))


def _identity(control: Any) -> tuple[type, str | None, object]:
    """What a node cannot change. All within it inherit `disabled`, and would not be rebuilt."""
    values = control._values
    return type(control), values.get("key"), values.get("disabled")


def _roles(controls: Sequence[Any]) -> list[Hashable]:
    """One with a key is known by that, and any other by its place among those with none."""
    roles: list[Hashable] = []
    place = 0
    for identity in map(_identity, controls):
        place += identity[1] is None
        roles.append((identity, identity[1] or place))
    return roles


@cache
def _has_hooks(kind: type) -> bool:
    hooks = ("before_update", "did_mount")
    return any(getattr(kind, hook) is not getattr(ft.BaseControl, hook) for hook in hooks)


@cache
def _kept_apart(kind: Any) -> tuple[str, ...]:
    """The fields that Flet does not keep in `_values`, such as a column's `controls`."""
    return (*kind._structural_fields - {"_i", "_c", "_internals"}, *kind._override_props)


def _properties(thing: Any) -> dict[str, Any]:
    values: dict[str, Any] = thing._values
    if apart := _kept_apart(thing.__class__):
        return values | {name: getattr(thing, name) for name in apart}
    return values


def _is_controls(value: object) -> bool:
    return type(value) is list and (not value or isinstance(value[0], ft.BaseControl))


def _plain(value: Any) -> Any:
    """As MessagePack's own types. Of a handler, the client needs to know only that there is one."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Enum):
        return value._value_
    if hasattr(value, "_is_flet_value"):
        return {name: _plain(each) for name, each in _properties(value).items()}
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return True if callable(value) else value


def _patch(edits: list[tuple[Path, list[Any]]]) -> list[Any]:
    """Flet's form: a tree of the paths, each with a number, and edits that name them by it."""
    tree: list[Any] = [0, {}]
    patch, branches = [tree], 0
    for path, (operation, *arguments) in edits:
        branch = tree
        for step in path:
            if step not in branch[1]:
                branch[1][step] = [branches := branches + 1, {}]
            branch = branch[1][step]
        if operation == _MOVE:
            arguments.insert(1, branch[0])
        patch.append([operation, branch[0], *arguments])
    return patch
