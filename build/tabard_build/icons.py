"""Material's icon font, cut down to the icons that are used."""

import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import flet as ft
from fontTools import subset
from fontTools.ttLib import TTFont

from tabard_build.client import CLIENT
from tabard_build.tools import BuildError, cached, digest

FONT = "fonts/MaterialIcons-Regular.otf"

# Flutter draws these itself, in the menu over selected text.
_FLUTTERS = {"ARROW_BACK", "MORE_HORIZ", "MORE_VERT"}


def named_in(sources: Iterable[bytes]) -> set[str]:
    return {name.decode() for text in sources for name in re.findall(rb"\bIcons\.(\w+)", text)}


def font(names: set[str]) -> bytes:
    wanted = sorted(names | _FLUTTERS)

    def make(folder: Path) -> None:
        points = code_points()
        if unknown := [name for name in wanted if name not in points]:
            raise BuildError(f"Flet has no Icons.{unknown[0]}.")
        icons = TTFont(CLIENT / "assets" / FONT, recalcTimestamp=False)
        subsetter = subset.Subsetter()
        subsetter.populate(unicodes=[points[name] for name in wanted])
        subsetter.subset(icons)
        icons.save(folder / "icons.otf")

    key = digest(*wanted, metadata.version("flet-web"), metadata.version("fonttools"))
    return (cached("icon-font", key, "Picking the icons in use", make) / "icons.otf").read_bytes()


def code_points() -> dict[str, int]:
    """Flet sends an icon as a place in a list, and only its client says what is in that list."""
    client = (CLIENT / "main.dart.js").read_text(encoding="utf-8")
    points = dict(re.findall(r'^(B\.[\w$]+)=new A\.\w+\(([\de]+),"MaterialIcons"', client, re.M))
    names = dir(ft.Icons)
    for found in re.findall(r"\[(B\.[.\w$,]+)\]", client):
        if len(listed := found.split(",")) == len(names) and listed[0] in points:
            places = {name: getattr(ft.Icons, name) & 0xFFFF for name in names}
            return {name: int(float(points[listed[place]])) for name, place in places.items()}
    raise BuildError("main.dart.js is not the version that this build knows: no list of icons.")
