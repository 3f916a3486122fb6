"""What a phone downloads: how much, and that nothing it needs was left out."""

import gzip
import io
import json
import re
import zlib

import flet as ft
import pytest
from fontTools.ttLib import TTFont

from tabard_build import icons, python, tools


def release(built):
    return json.loads(re.match(r"const RELEASE = (.*);", (built / "sw.js").read_text())[1])


def packed(built, listing):
    return b"".join((built / f"pieces/{hash}.bin").read_bytes() for hash in listing["pieces"])


@pytest.mark.slow
def test_a_first_visit_fits_in_16_mb(built):
    pieces = sum(len(packed(built, listing)) for listing in release(built)["files"].values())
    page = [built / "index.html", *built.glob("icons/*"), *built.glob("*.js")]
    page.remove(built / "main.dart.js")
    assert pieces + sum(len(gzip.compress(file.read_bytes(), 6)) for file in page) < 16e6


@pytest.mark.slow
def test_the_pieces_of_each_file_make_that_file(built):
    listed = release(built)
    for path, listing in (listed["files"] | listed["fonts"]).items():
        assert zlib.decompress(packed(built, listing)) == (built / path).read_bytes(), path


def test_the_icon_font_has_the_icons_named_even_by_an_alias():
    glyphs = TTFont(io.BytesIO(icons.font({"ADD", "COPY", "FLARE"}))).getGlyphOrder()
    assert {"add_baseline", "content_copy_baseline", "flare_baseline"} < set(glyphs)
    assert "remove_baseline" not in glyphs
    assert not hasattr(ft.Icons, "ADDD")
    with pytest.raises(tools.BuildError, match=r"no Icons\.ADDD"):
        icons.font({"ADDD"})


def test_the_app_names_every_icon_in_full():
    """The build would not see one that is looked up, and it would be drawn as a box."""
    code = {name: text for name, text in python.app_sources().items() if name.endswith(".py")}
    assert not [name for name, text in code.items() if re.search(rb"\bIcons(?![.\w ])", text)]


def test_nothing_on_a_phone_imports_a_module_that_is_left_out():
    left_out = "|".join(map(re.escape, python.LEFT_OUT))
    statement = rf"(?:import|from) (?:{left_out})\b"
    libraries = python.library_files([*filter(python.is_pure, python.requirements("tabard"))])
    # Libraries import some inside functions that the app never calls, such as their `main`.
    groups = {"^": {**python.standard_sources(), **libraries}, "^ *": python.app_sources()}
    assert not [
        name
        for indent, files in groups.items()
        for name, text in files.items()
        if name.endswith(".py") and re.search(indent + statement, text.decode(), re.M)
    ]
