"""Reading the TOML files of the `data` folder."""

import tomllib
from functools import cache
from importlib import resources
from importlib.machinery import PathFinder
from importlib.resources.abc import Traversable
from importlib.util import module_from_spec
from pathlib import Path
from typing import TypeVar

import msgspec

_T = TypeVar("_T")


@cache
def _folder() -> Traversable:
    """The one beside `rules`, on disk or in a zip. `import data` could find a program's own."""
    root = Path(__file__).parents[2]
    spec = PathFinder.find_spec("data", [str(root)])
    if spec is None:
        raise FileNotFoundError(f"Tabard's data folder is missing from {root}.")
    return resources.files(module_from_spec(spec))


def load(name: str, shape: type[_T]) -> _T:
    """Read a file, such as "event/reasons", into a checked value."""
    text = _folder().joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), shape)
