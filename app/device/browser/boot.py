"""Readies the browser's interpreter before anything else is imported. web/python.js calls this."""

import gc
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location


class _Extensions:
    """Compiled modules cannot load from a zip, so they lie beside it under their full names."""

    def __init__(self, names: frozenset[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, f"/{name}.so") if name in self._names else None


def find_extensions(*names: str) -> None:
    sys.meta_path.insert(0, _Extensions(frozenset(names)))


def preload() -> None:
    """Import all that a memory snapshot can hold: whatever does not need the page."""
    import flet

    for name in flet.__all__:
        getattr(flet, name)
    for package in ("app", "rules"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            with suppress(ImportError):
                import_module(module.name)
    gc.collect()
    gc.freeze()  # later collections skip all of it
