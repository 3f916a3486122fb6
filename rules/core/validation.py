"""Whether a change fits a fight's shape, at a cost that does not grow with the fight."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

_type_of = cache(inspect.type_info)


def fits(state: dict[str, Any], shape: type, changed: Iterable[tuple[str, ...]]) -> bool:
    """`state` must have fitted before these paths were changed."""
    try:
        msgspec.convert(_pruned(state, _type_of(shape), list(changed)), shape)
    except msgspec.ValidationError:
        return False
    return True


def _pruned(value: Any, kind: inspect.Type, changed: list[tuple[str, ...]]) -> Any:
    """Less the items of its maps, and the optional fields, that no change reached."""
    if () in changed or not isinstance(value, dict):
        return value
    below: dict[str, list[tuple[str, ...]]] = {}
    for path in changed:
        below.setdefault(path[0], []).append(path[1:])
    match kind:
        case inspect.UnionType(types=(only, inspect.NoneType())):
            return _pruned(value, only, changed)
        case inspect.DictType():
            kinds = dict.fromkeys(below, kind.value_type)
        case inspect.StructType(tag=None):
            kinds = {f.name: f.type for f in kind.fields if f.required or f.name in below}
        case _:
            return value
    return {k: _pruned(value[k], each, below.get(k, [])) for k, each in kinds.items() if k in value}
